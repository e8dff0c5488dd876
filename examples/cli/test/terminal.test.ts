import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { spawn } from '@lydell/node-pty'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { isRunning } from '../../../packages/repl/test/shell/support.ts'
import { assume } from '../../../scripts/platforms/assume.ts'
import { builtProgram, scratchProgram } from './support.ts'

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

/** The built program on a pseudo-terminal. */
function onTerminal({ root, env }, args) {
  assume('posix')
  const { NO_COLOR: _, ...rest } = env
  const options = { cwd: root, cols: 200, env: { ...rest, FORCE_COLOR: '1' } }
  const pty = spawn(process.execPath, [builtProgram, ...args], options)
  let raw = ''
  let running = true
  pty.onData((text) => {
    raw += text
  })
  const exited = new Promise((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode)))
  exited.then(() => {
    running = false
  })
  onTestFinished(async () => {
    if (running) pty.kill('SIGKILL')
    await exited
  })
  const shows = (pattern) =>
    eventually(() => expect(stripVTControlCharacters(raw)).toMatch(pattern))
  return {
    pty,
    exited,
    shows,
    raw: () => raw,
    /** Types the keys, and waits until the output that follows matches. */
    type(keys, pattern) {
      raw = ''
      pty.write(keys)
      return shows(pattern)
    },
  }
}

describe('the console on a terminal', () => {
  it('hints, completes, asks and cancels', async () => {
    const program = scratchProgram({ 'notes.md': 'hello' })
    const trace = join(program.base, 'run.jsonl')
    const repl = onTerminal(program, ['repl', '--approve', 'ask', '--record', trace])
    await repl.shows('workspace K > ')

    repl.pty.write('Rea')
    await eventually(() => expect(repl.raw()).toContain('Rea\x1b[90md'))
    await repl.type('\t\t', /--file_path.*--offset.*--limit/s)
    await repl.type('\t\rno\t\r', /Read \[ok\]\s+hello/)

    await repl.type("Bash 'touch made' --justification why\r", /touch made.*reason: why.*Allow\?/s)
    await repl.type('n\r', /Bash \[ERR\]/)
    expect(existsSync(join(program.root, 'made'))).toBe(false)

    await repl.type("Bash 'echo $$ > pid; sleep 600' --timeout_sec 600\r", 'Allow?')
    repl.pty.write('y\r')
    await eventually(() => expect(program.read('pid')).toMatch(/\n/))
    await repl.type('\x03', /cancelled.*K > /s)
    expect(isRunning(program.read('pid').trim())).toBe(false)

    await repl.type('half a line\x03', /\^C\s+workspace K > /)
    await repl.type('approve auto\r', 'workspace A > ')
    repl.pty.write('\x04')
    expect(await repl.exited).toBe(0)

    // What the person denied or cancelled stays undone in a replay that grants everything.
    const { stdout } = program.run(['replay', '--verify', '--approve', 'auto', trace])
    expect(stdout).toContain('1 passed, 0 failed, 2 skipped')
    expect(existsSync(join(program.root, 'made'))).toBe(false)
  })

  it.each(['quit', 'SIGHUP', 'SIGTERM', 'SIGKILL'])(
    'leaves no process behind on %s',
    async (how) => {
      const program = scratchProgram()
      const repl = onTerminal(program, ['repl'])
      await repl.shows('A > ')
      const command = (file) => `'trap "" HUP; sleep 600 & echo $! > ${file}; wait'`
      await repl.type(`exec_command ${command('a')}\r`, '"session_id": 1')
      await repl.type(`exec_command ${command('b')} --tty false\r`, '"session_id": 2')
      const daemon = "setsid sh -c 'echo $$ > c; exec sleep 600' &"
      await repl.type(`Bash ${JSON.stringify({ command: daemon })}\r`, 'exit=0')
      const running = () => ['a', 'b', 'c'].map((file) => isRunning(program.read(file).trim()))
      await eventually(() => expect(running()).toEqual([true, true, true]))

      if (how === 'quit') repl.pty.write('quit\r')
      else repl.pty.kill(how)
      await repl.exited
      await eventually(() => expect(running()).toEqual([false, false, false]))
    },
  )
})

describe('a console and a server', () => {
  async function httpServer(program, ...args) {
    const server = onTerminal(program, ['mcp', '--http', ...args])
    await server.shows('to step in')
    const [, url, token] = /url: (\S+)\s+token: (\w+)/.exec(stripVTControlCharacters(server.raw()))
    return { url, token }
  }

  it('serves loopback only to a client with the token', async () => {
    const { url, token } = await httpServer(scratchProgram())
    const headers = { authorization: `Bearer ${token}` }
    const statusWith = async (more) => (await fetch(url, { method: 'POST', headers: more })).status
    expect(new URL(url).hostname).toBe('127.0.0.1')
    expect(await statusWith({})).toBe(401)
    expect(await statusWith({ authorization: 'Bearer wrong' })).toBe(401)
    expect(await statusWith({ ...headers, origin: 'https://example.com' })).toBe(403)

    const client = new Client({ name: 'test', version: '1.0.0' })
    await client.connect(
      new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
    )
    const names = (await client.listTools()).tools.map(({ name }) => name)
    await client.close()
    expect(names).toContain('ff_edit')
    expect(names.filter((name) => !name.startsWith('ff_'))).toEqual([])
  })

  it('replays the same traces in the server’s process', async () => {
    const program = scratchProgram({ 'names.txt': 'pear\napple\n' })
    const { url, token } = await httpServer(program)
    const trace = join(import.meta.dirname, 'fixtures', 'traces', 'shell-approval.jsonl')
    const args = ['repl', '--connect', url, '--trace', trace, '--replay-all', '--verify']
    const run = (...more) => program.run([...args, ...more], { cwd: program.base })
    expect(run().status).toBe(1)
    expect(run('--approve', 'auto').stdout).toContain('2 passed, 0 failed, 0 skipped')

    // Another user's console has no listing to read: it needs the token, and gets no shell by it.
    const guest = scratchProgram()
    expect(guest.run(args).stderr).toMatch(/--token/)
    const { stdout } = guest.run([...args, '--token', token, '--approve', 'auto'])
    expect(stdout).toMatch(/shell_command \[skipped\].*Read \[ok\]/s)
  })

  it('holds a live agent, takes its approvals, and lets it go on when the person is gone', async () => {
    const files = { a: 'old', 'f.mjs': 'export const f = () => 1\n' }
    const program = scratchProgram(files)
    const trace = join(program.base, 'run.jsonl')
    const agent = await program.connect(['--attachable', '--allow-eval', '--record', trace])
    const text = async (name, args) =>
      (await agent.callTool({ name, arguments: args })).content[0].text
    await agent.listTools()
    const repl = onTerminal(program, ['repl', '--attach'])
    await repl.shows('paused > ')

    const reading = text('ff_read', { files: ['a'] })
    await repl.shows('agent held ff_read {"files":["a"]}')
    await repl.type('Write a new\r', 'overwritten')
    await repl.type('/step\r', 'agent ff_read [ok]')
    expect(await reading).toContain('new')

    await repl.type('/resume\r', 'live > ')
    const evaluating = text('ff_edit', { action: 'eval', path: 'f.mjs', sourceSymbol: 'f' })
    await repl.shows(/The agent wants to run:\s+Run f in f.mjs.*Allow\?/s)
    await repl.type('n\r', 'agent ff_edit [ERR]')
    expect(await evaluating).toMatch(/denied/)

    await repl.type('/pause\r', 'paused > ')
    const held = text('ff_read', { files: ['a'] })
    await repl.shows('agent held')
    repl.pty.kill('SIGKILL')
    expect(await held).toContain('new')

    // The recording has the person's write too, and does not run what they denied.
    const { stdout } = scratchProgram(files).run(['replay', '--verify', '--approve', 'auto', trace])
    expect(stdout).toContain('3 passed, 0 failed, 1 skipped')
  })
})
