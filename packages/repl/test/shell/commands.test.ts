import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../../scripts/platforms/assume.ts'
import { isRunning, scratchConsole } from './support.ts'

const PATIENT = { timeout_ms: 60_000 }
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 })

beforeEach(() => assume('posix'))

describe('shell_command', () => {
  it('gives stdout, stderr, the exit code and the label', async () => {
    const { ok, fails } = scratchConsole({ 'sub/a': '' })
    const label = '[subprocess shell (sandbox=off)]'
    expect(await ok('Bash', { cmd: 'echo e >&2; ls', cwd: 'sub' })).toBe(`a\ne\n\nexit=0\n${label}`)
    expect(await fails('shell_command', { command: 'exit 3' })).toBe(`\nexit=3\n${label}`)
  })

  it('bounds its output and its time', async () => {
    const { ok, fails } = scratchConsole()
    const flood = await ok('shell_command', { command: 'yes | head -c 5000000', ...PATIENT })
    expect(flood.indexOf('\n… truncated')).toBe(256 * 1024)
    expect(await fails('shell_command', { command: 'sleep 600', timeout_sec: 0.05 })).toMatch(
      /timed out/,
    )
  })

  it('runs nothing that is denied', async () => {
    const { fails, root } = scratchConsole()
    for (const tool of ['shell_command', 'exec_command']) {
      expect(await fails(tool, { cmd: 'touch x' }, { answer: { granted: false } })).toMatch(
        /denied/,
      )
    }
    expect(existsSync(join(root, 'x'))).toBe(false)
  })

  it('records what a command changed as one batch', async () => {
    const { ok, history, runtime } = scratchConsole({ a: '1', b: '2' })
    await ok('shell_command', { command: 'echo > a; rm b; touch c' })
    expect(await history()).toMatchObject([
      { kind: 'external', actor: runtime.actor, files: ['a', 'b', 'c'] },
    ])
  })

  it('ends a cancelled command with its children', async () => {
    const { fails, read } = scratchConsole()
    const cancel = new AbortController()
    const command = 'sleep 600 & echo $! > pid; wait'
    const running = fails('shell_command', { command, ...PATIENT }, { signal: cancel.signal })
    await eventually(() => expect(read('pid')).toMatch(/\n/))
    cancel.abort()
    expect(await running).toMatch(/cancelled/)
    await eventually(() => expect(isRunning(read('pid').trim())).toBe(false))
  })

  it('leaves nothing behind when the console closes, daemons included', async () => {
    assume('linux')
    const { ok, read, runtime } = scratchConsole()
    const daemon = `require('child_process').spawn('sleep', ['600'], {detached: true, stdio: 'ignore'})`
    const script = `const child = ${daemon}; child.unref(); String(child.pid)`
    const command = `sleep 600 & echo $! > pids; "${process.execPath}" -p "${script}" >> pids`
    await ok('shell_command', { command, ...PATIENT })
    const pids = read('pids').trim().split('\n')
    expect(pids.map(isRunning)).toEqual([true, true])
    await runtime.close()
    await eventually(() => expect(pids.map(isRunning)).toEqual([false, false]))
  })
})

describe('exec_command and write_stdin', () => {
  const PATIENTLY = { yield_time_ms: 30_000 }

  it('run on a terminal, take input, and report the end once', async () => {
    const { call, fails } = scratchConsole()
    const started = await call('exec_command', {
      cmd: 'test -t 0 && read line && echo "got $line"',
    })
    expect(started.structured).toMatchObject({ session_id: 1, output: '' })
    expect(started.content).toBe(JSON.stringify(started.structured, null, 2))
    const ended = await call('write_stdin', { session_id: 1, chars: 'hi\n', ...PATIENTLY })
    expect(ended.structured).toMatchObject({ exit_code: 0, output: 'hi\r\ngot hi\r\n' })
    expect(await fails('write_stdin', { session_id: 1 })).toMatch(/has ended/)
    expect(await fails('write_stdin', { session_id: 2 })).toMatch(/no session 2/)
  })

  it('take no input without a terminal, but end on an interrupt that is ignored', async () => {
    const { ok, fails, runtime } = scratchConsole()
    await ok('exec_command', { cmd: "trap '' INT; sleep 600", tty: false })
    expect(await runtime.listProcesses()).toMatchObject([{ id: 1, tty: false }])
    expect(await fails('write_stdin', { session_id: 1, chars: 'x' })).toMatch(/no tty/)
    await fails('write_stdin', { session_id: 1, chars: '\u0003' })
    expect(await runtime.listProcesses()).toEqual([])
  })

  it('fail on a non-zero exit, and cut the middle out of long output', async () => {
    const { fails } = scratchConsole()
    const args = { cmd: 'seq 1000; exit 1', tty: false, max_output_tokens: 2, ...PATIENTLY }
    expect(JSON.parse(await fails('exec_command', args))).toMatchObject({
      exit_code: 1,
      original_token_count: 974,
      output: '1\n2\n\n… 972 tokens truncated …\n000\n',
    })
  })
})

describe('sandboxes', () => {
  it('restricted clears the environment', async () => {
    vi.stubEnv('PRIVATE_VALUE', 'visible')
    onTestFinished(() => vi.unstubAllEnvs())
    const command = 'echo "[$PRIVATE_VALUE]"'
    expect(await scratchConsole().ok('Bash', { command })).toContain('[visible]')
    expect(await scratchConsole({}, { sandbox: 'restricted' }).ok('Bash', { command })).toContain(
      '[]',
    )
  })

  it('restricted still ends the jobs that a shell on a terminal has left', async () => {
    assume('linux')
    const { ok, read, runtime } = scratchConsole({}, { sandbox: 'restricted' })
    const cmd = "trap '' HUP; set -m; sleep 600 & echo $! > pid"
    await ok('exec_command', { cmd, shell: 'bash', yield_time_ms: 30_000 })
    expect(isRunning(read('pid').trim())).toBe(true)
    await runtime.close()
    await eventually(() => expect(isRunning(read('pid').trim())).toBe(false))
  })

  it('bwrap leaves only the workspace writable, unless leaving it is approved', async () => {
    assume('linux')
    const { ok, fails, call, base, read, requests } = scratchConsole({}, { sandbox: 'bwrap' })
    const outside = join(base, 'outside')
    await ok('Bash', { command: 'echo in > inside' })
    expect(read('inside')).toBe('in\n')
    await fails('Bash', { command: 'touch ../outside' })
    await call('exec_command', { cmd: 'touch ../outside', yield_time_ms: 30_000 })
    const escalated = { command: 'touch ../outside', sandbox_permissions: 'require_escalated' }
    await fails('Bash', escalated, { answer: { granted: false } })
    expect([existsSync(outside), requests.at(-1).unsandboxed]).toEqual([false, true])
    await ok('Bash', escalated)
    expect(existsSync(outside)).toBe(true)
  })

  it('refuse a mode that is unknown or unavailable', () => {
    expect(() => scratchConsole({}, { sandbox: 'jail' })).toThrow(/no sandbox "jail"/)
    vi.stubEnv('PATH', '')
    onTestFinished(() => vi.unstubAllEnvs())
    expect(() => scratchConsole({}, { sandbox: 'bwrap' })).toThrow(/unavailable/)
  })

  it('are tightened by a trace, never loosened', async () => {
    const { runtime } = scratchConsole()
    await runtime.applySession({ sandbox_policy: 'restricted', cwd: '/' })
    await runtime.applySession({ sandbox_policy: 'off' })
    expect(await runtime.getSession()).toMatchObject({
      sandbox_policy: 'restricted',
      cwd: runtime.root,
    })
  })
})
