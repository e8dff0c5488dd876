import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { builtProgram, scratchProgram } from './support.ts'

/** No variable is inherited, since any of them could lead to the user's own configuration. */
function userWith(...folders) {
  const program = scratchProgram({ 'a.txt': 'a' })
  const home = join(program.base, 'home')
  for (const folder of ['', ...folders]) mkdirSync(join(home, folder), { recursive: true })
  const env = { HOME: home, USERPROFILE: home, FORGE_DATA_DIR: program.dataDir, FORGE_DAEMON: '0' }
  return { ...program, home, env, setup: (...args) => program.run(['setup', ...args], { env }) }
}

it('finds the agents, shows its plan, and writes only when told to', () => {
  const { setup, home } = userWith('.claude', '.codex')
  for (const flags of [[], ['--check']]) {
    expect(setup(...flags)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^Claude Code.*hooks\.PreToolUse.*^Codex/ms),
    })
  }
  expect(readdirSync(home, { recursive: true })).toHaveLength(2)
  expect(setup('--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('/hooks') })
  expect(setup('--check')).toMatchObject({
    status: 0,
    stdout: 'Claude Code: set up\nCodex: set up\n',
  })
  expect(setup('--remove', '--yes').status).toBe(0)
  expect(readdirSync(home, { recursive: true })).toHaveLength(2)
})

it('goes on past an agent whose file cannot be made', () => {
  assume('posix')
  const { setup, home } = userWith()
  symlinkSync('nowhere/at-all', join(home, '.gemini'))
  expect(setup('gemini', 'pi', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Gemini CLI: '),
  })
  expect(setup('pi', '--check').status).toBe(0)
})

it('says so when there is no agent', () => {
  expect(userWith().setup()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Name one'),
  })
})

it('writes a hook that can warn, but never block', () => {
  assume('posix')
  const { setup, home, root, env } = userWith()
  setup('claude', '--yes')
  const { command } = JSON.parse(readFileSync(join(home, '.claude/settings.json'), 'utf8')).hooks
    .PreToolUse[0].hooks[0]
  const event = JSON.stringify({
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
  })
  const hook = (line, input, more = {}) =>
    spawnSync('/bin/sh', ['-c', line], {
      cwd: root,
      input,
      env: { ...env, PATH: process.env.PATH, ...more },
      encoding: 'utf8',
    })
  expect(hook(command, event)).toMatchObject({ status: 0, stdout: '', stderr: '' })
  expect(hook(command, '[').status).toBe(1)
  expect(hook(command, event, { FORGE_INDEXER: 'nonsense' }).status).toBe(1)
  expect(hook(`/uninstalled${command}`, event).status).toBe(1)
})

it('says what to do in a sandbox where the data folder is read-only', () => {
  assume('linux')
  const { root, env, read, run } = scratchProgram({ 'a.txt': 'a' })
  const sandbox = [
    '--ro-bind',
    '/',
    '/',
    '--dev',
    '/dev',
    '--bind',
    root,
    root,
    process.execPath,
    builtProgram,
  ]
  for (const _ of ['no ledger yet', 'a ledger']) {
    for (const args of [
      ['edit', 'a.txt', '--find', 'a', '--replace-with', 'b'],
      ['run', '--', 'rm', 'a.txt'],
    ]) {
      const { stderr } = spawnSync('bwrap', [...sandbox, ...args], {
        cwd: root,
        env,
        encoding: 'utf8',
      })
      expect(stderr).toMatch(
        /Nothing was written: the data folder .* sandbox\. Use Forge's MCP tools/,
      )
    }
    run(['checkpoint'])
  }
  expect(read('a.txt')).toBe('a')
})
