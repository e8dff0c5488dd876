// What a user sees of the background process: the same answers, sooner.

import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { spawn as spawnOnTerminal } from '@lydell/node-pty'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { CLIENTS, eventually, sharingProgram } from './support.ts'

const FILES = {
  'src/store.ts': 'export class Store {\n  save() {\n    return "needle \x1b[2J"\n  }\n}\n',
  'src/app.ts': "import { Store } from './store.ts'\nnew Store().save()\n",
}
const MANY = { 'many.txt': 'needle in é haystack\n'.repeat(60_000) }

const outcome = ({ status, stdout, stderr }) => ({ status, stdout, stderr })

it('is left behind by the first command, shown by status and ended by stop', async () => {
  const { run, status, up, root } = sharingProgram(FILES)
  expect(run(['status']).stdout).toContain('Background process: not running')
  expect(await status()).toBe('absent')

  const pid = await up()
  expect(run(['status']).stdout).toContain(`Background process: pid ${pid} for ${root}`)
  expect(run(['stop']).stdout).toContain('Stopped')

  expect(await status()).toBe('absent')
  expect(run(['stop'])).toMatchObject({ status: 0, stdout: expect.stringContaining('There is no') })
})

it('answers every command that only reads with no Node, as that command does alone', async () => {
  const { alone, served, up, root, base } = sharingProgram(FILES)
  await up()
  alone(['edit', 'src/app.ts', '--find', 'new Store()', '--replace-with', 'new Store( )'])

  for (const [args, options] of [
    [['grep', 'needle', '-C', '1']],
    [['grep', 'nedle']],
    [['grep', '-E', 'a(']],
    [['grep', 'Store'], { cwd: join(root, 'src') }],
    [['--cwd', root, 'grep', 'Store', '--json'], { cwd: base }],
    [['find', 'stor']],
    [['def', 'Store.save']],
    [['refs', 'Store']],
    [['outline', 'src/store.ts']],
    [['read', 'src/store.ts#Store.save', 'missing.ts']],
    [['trace', 'impact:src/store.ts', '--tree']],
    [['log']],
    [['diff']],
    [['call', 'ff_grep', '-'], { input: '{"pattern":"save"}' }],
    [['grep', '--no-such-flag']],
    [['--version']],
  ]) {
    expect(outcome(served(args, options)), args.join(' ')).toEqual(outcome(alone(args, options)))
  }
})

it('records a hook with no Node, and sees at once what a command of its own wrote', async () => {
  const { run, served, up, write, read } = sharingProgram(FILES)
  await up()
  const hook = (name) => {
    const event = { hook_event_name: name, session_id: 's', tool_name: 'Bash', tool_use_id: 't' }
    const input = JSON.stringify({ ...event, tool_input: { command: 'make it' } })
    expect(served(['checkpoint', '--hook'], { input })).toMatchObject({ status: 0, stderr: '' })
  }

  hook('PreToolUse')
  write('src/app.ts', 'made\n')
  hook('PostToolUse')
  expect(served(['log']).stdout).toContain('make it')
  expect(run(['undo', '1', '--yes']).status).toBe(0)

  expect(read('src/app.ts')).toBe(FILES['src/app.ts'])
  expect(served(['grep', '-l', 'new Store']).stdout).toBe('src/app.ts\n')
})

it('starts the Node that a host names, with none on PATH', () => {
  assume('posix')
  const { served } = sharingProgram(FILES)

  expect(served(['grep', 'save'])).toMatchObject({
    status: 127,
    stderr: expect.stringContaining('Put Node'),
  })
  expect(served(['--node', process.execPath, 'grep', '-l', 'needle']).stdout).toBe('src/store.ts\n')
})

it('leaves a nested repository, and other ignore rules, to a process of their own', async () => {
  const { run, up, root, base, status } = sharingProgram({ ...FILES, 'inner/a.txt': 'needle\n' })
  await up()
  mkdirSync(join(root, 'inner/.git'))
  mkdirSync(join(base, 'git'))
  writeFileSync(join(base, 'git/ignore'), '*.ts\n')

  const inner = run(['grep', 'needle'], { cwd: join(root, 'inner') })
  run(['stop'], { cwd: join(root, 'inner') })
  const ignoring = run(['grep', '-l', 'Store'], { env: { XDG_CONFIG_HOME: base } })

  expect([inner.stdout, ignoring.stdout]).toEqual(['a.txt:1:needle\n', ''])
  expect(await status()).toHaveProperty('pid')
})

it('reads for every MCP server, and they go on when it is killed', async () => {
  const { connect, status, read } = sharingProgram(FILES)
  const agents = [await connect(), await connect()]
  const call = async (agent, name, args) =>
    (await agent.callTool({ name, arguments: args })).content[0].text
  const grep = (agent, pattern) => call(agent, 'ff_grep', { pattern })

  for (const agent of agents) expect(await grep(agent, 'needle')).toContain('src/store.ts')
  const { pid, calls, startedAt } = await status()
  expect(calls).toBeGreaterThanOrEqual(2)
  process.kill(pid, 'SIGKILL')
  const edit = { path: 'src/store.ts', find: 'needle', replaceWith: 'thread', reason: 'test' }
  await call(agents[0], 'ff_edit', edit)

  expect(read('src/store.ts')).toContain('thread')
  expect(await grep(agents[1], 'thread')).toContain('src/store.ts')
  await eventually(async () => expect((await status()).startedAt).toBeGreaterThan(startedAt))
})

it('drops its caches above the ceiling, and still answers', async () => {
  const { served, up } = sharingProgram(FILES, { variables: { FORGE_MEMORY_MB: '1' } })
  await up()

  await eventually(() => {
    expect(served(['grep', '-l', 'needle']).stdout).toBe('src/store.ts\n')
    expect(served(['status']).stdout).toContain('each search scans')
  })
})

describe.each(Object.entries(CLIENTS))('the %s client', (_, client) => {
  async function ready(files, variables = {}) {
    const program = sharingProgram(files, { client, variables })
    return { ...program, pid: await program.up() }
  }

  it('passes input, output and exit codes, also with a data folder of a long name', async () => {
    const { base } = sharingProgram()
    const { run, status } = await ready(FILES, { FORGE_DATA_DIR: join(base, 'long'.repeat(40)) })
    const { calls } = await status()

    expect(run(['call', 'ff_grep', '-'], { input: '{"pattern":"needle"}' }).stdout).toContain('3:')
    expect(run(['grep', '-F', 'nowhere'])).toMatchObject({ status: 1, stdout: '' })
    expect(run(['grep'])).toMatchObject({ status: 2, stderr: expect.stringContaining('pattern') })
    expect(await status()).toMatchObject({ calls: calls + 3 })
  })

  it('ends quietly on a closed pipe, and by the signal on Ctrl-C', async () => {
    assume('posix')
    const { start, status, pid } = await ready(MANY)
    const [piped, interrupted] = [start(['grep', 'needle']), start(['grep', 'needle'])]
    const ends = Promise.all([text(piped.stderr), once(piped, 'close'), once(interrupted, 'exit')])

    await Promise.all([once(piped.stdout, 'data'), once(interrupted.stdout, 'readable')])
    piped.stdout.destroy()
    interrupted.kill('SIGINT')

    expect(await ends).toEqual(['', [0, null], [null, 'SIGINT']])
    expect(await status()).toMatchObject({ pid })
  })

  it('colours a terminal and keeps escape codes from it, unless NO_COLOR is set', async () => {
    assume('posix')
    const { env, root, status } = await ready(FILES)
    const { calls } = await status()
    const shown = (more) => {
      const [command, ...first] = client
      const { NO_COLOR: _, CI: __, FORCE_COLOR: ___, ...rest } = env
      const options = { cwd: root, env: { ...rest, ...more }, name: 'xterm-256color' }
      const terminal = spawnOnTerminal(command, [...first, 'grep', 'needle'], options)
      let raw = ''
      terminal.onData((data) => {
        raw += data
      })
      return eventually(() => expect(raw).toContain('\n')).then(() => raw)
    }

    expect(await shown({})).toContain('\x1b[35msrc/store.ts\x1b[39m:')
    expect(await shown({ NO_COLOR: '1' })).toBe('src/store.ts:3:    return "needle \\x1b[2J"\r\n')
    expect(await status()).toMatchObject({ calls: calls + 2 })
  })

  it('prints each line once if the process is killed midway, or says that it cannot', async () => {
    const { start, alone, up, write } = await ready(MANY)
    const whole = alone(['grep', 'needle']).stdout
    const interrupted = async (meanwhile) => {
      const pid = await up()
      const child = start(['grep', 'needle'])
      await once(child.stdout, 'readable')
      process.kill(pid, 'SIGKILL')
      meanwhile()
      return Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    }

    const [printed, ...rest] = await interrupted(() => {})
    expect([printed === whole, ...rest]).toEqual([true, '', [0, null]])
    const [, complaint, [code]] = await interrupted(() => write('a.txt', 'needle\n'))
    expect([complaint, code]).toEqual([expect.stringContaining('not whole'), 1])
  })
})
