import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { builtProgram, scratchProgram } from './support.ts'

it('gives back every file that a command removed, with its mode, without Git', () => {
  assume('posix')
  const folder = scratchProgram({ 'src/run.sh': '#!/bin/sh\r\n', 'src/deep/key': '\0secret' })
  const modes = { 'src/run.sh': 0o755, 'src/deep/key': 0o600 }
  for (const [file, mode] of Object.entries(modes)) chmodSync(join(folder.root, file), mode)

  const ran = folder.run(['run', '--', 'sh', '-c', 'rm -r src; echo out; exit 3'])
  expect(ran).toMatchObject({
    status: 3,
    stdout: 'out\n',
    stderr: expect.stringContaining('first checkpoint'),
  })
  const unasked = folder.run(['undo'])
  expect(unasked).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('src/run.sh'),
    stderr: expect.stringContaining('--yes'),
  })
  expect(existsSync(join(folder.root, 'src'))).toBe(false)

  expect(folder.run(['undo', '--yes'])).toMatchObject({ status: 0, stderr: '' })

  expect([folder.read('src/run.sh'), folder.read('src/deep/key')]).toEqual([
    '#!/bin/sh\r\n',
    '\0secret',
  ])
  for (const [file, mode] of Object.entries(modes)) {
    expect(statSync(join(folder.root, file)).mode & 0o777).toBe(mode)
  }
})

it('asks on a terminal', () => {
  assume('posix')
  const folder = scratchProgram({ a: 'old' })
  folder.run(['run', '--', 'rm', 'a'])
  const terminal = 'import pty, sys; pty.spawn(sys.argv[1:])'
  const answer = (input) =>
    spawnSync('python3', ['-c', terminal, process.execPath, builtProgram, 'undo'], {
      cwd: folder.root,
      env: folder.env,
      input,
      encoding: 'utf8',
    })

  expect(answer('n\n').stdout).toContain('Apply?')
  expect(existsSync(join(folder.root, 'a'))).toBe(false)
  answer('y\n')
  expect(folder.read('a')).toBe('old')
})

it('records a shell command through the hook, and prints it as a patch that git takes back', () => {
  const folder = scratchProgram({ 'a.txt': 'one\r\ntwo', empty: '' })
  const hook = (event) => {
    const input = JSON.stringify({
      hook_event_name: event,
      session_id: 's1',
      tool_input: { command: 'fmt' },
    })
    return folder.run(['checkpoint', '--hook'], { input })
  }
  expect(hook('PreToolUse')).toMatchObject({ status: 0, stdout: '', stderr: '' })
  folder.write('a.txt', 'one\r\n2')
  folder.write('new and empty', '')
  hook('PostToolUse')

  const { items } = JSON.parse(folder.run(['log', '--json']).stdout)
  expect(items).toMatchObject([{ kind: 'external', actor: 's1', reason: 'ran: fmt' }])
  const git = ['-c', 'core.autocrlf=false', 'apply', '--reverse']
  spawnSync('git', git, { cwd: folder.root, input: folder.run(['diff']).stdout })
  expect(folder.read('a.txt')).toBe('one\r\ntwo')
  expect(existsSync(join(folder.root, 'new and empty'))).toBe(false)
  // Exit code 2 would make Claude Code block the command.
  expect(folder.run(['checkpoint', '--hook'], { input: 'no JSON' }).status).toBe(1)
})

it('keeps later work unless forced', () => {
  assume('posix')
  const folder = scratchProgram({ a: '1\n' })
  folder.run(['run', '--', 'sh', '-c', 'echo 2 > a'])
  folder.write('a', '3\n')

  expect(folder.run(['undo', '1', '--yes'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('line 1'),
  })
  expect(folder.read('a')).toBe('3\n')
  expect(folder.run(['undo', '1', '--yes', '--force']).status).toBe(0)
  expect(folder.read('a')).toBe('1\n')
})

it('manages a project by the first letters of its ids', () => {
  const { run } = scratchProgram()
  const id = run(['project', 'create', 'Ship']).stdout.slice(0, 6)
  const task = run(['project', 'task-add', id, 'Write it']).stdout.slice(0, 6)
  run(['project', 'task-update', id, task, '--status', 'done'])
  run(['project', 'report', id, 'Shipped', '--status', 'accepted'])
  expect(run(['project']).stdout).toMatch(/accepted +Ship .*1\/1 tasks done/)
})

it.each([
  [['log'], 1],
  [['undo', '--yes'], 1],
  [['diff', 'x'], 2],
  [['undo', '1', '--through', '0'], 2],
  [['status', 'wipe'], 2],
  [['status'], 0],
  [['run', '--', 'no-such-program'], 127],
])('exits from %j with %i', (args, status) => {
  expect(scratchProgram().run(args).status).toBe(status)
})
