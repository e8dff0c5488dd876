import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { readSettings } from '@forge/tools'
import { isCall, readTrace } from '@forge/trace-format'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { McpServer } from '@modelcontextprotocol/server'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { isRunning } from '../../repl/test/shell/support.ts'
import { scratchFolder } from '../../tools/test/support.ts'
import {
  AgentGate,
  connectRuntime,
  openRecorder,
  serveConsoles,
  serveOverHttp,
} from '../src/index.ts'
import { listen } from '../src/listener.ts'

const eventually = (check) => vi.waitFor(check, { timeout: 30_000 })
const caller = (signal = new AbortController().signal) => ({
  signal,
  emit() {},
  ask: async () => ({ granted: true }),
})
const callsIn = async (file) => (await Array.fromAsync(readTrace(file))).filter(isCall)

async function connect(options) {
  const runtime = await connectRuntime(options)
  onTestFinished(() => runtime.close())
  return runtime
}

/** Attaches, and gives what the person sees and the means to leave. */
async function watch({ agent }, ask = caller().ask) {
  const leave = new AbortController()
  const seen = []
  const onActivity = (activity) => seen.push(activity.kind)
  const ended = agent.watch({ signal: leave.signal, ask, onActivity }).catch((error) => error)
  await eventually(() => expect(seen).toEqual(['attached']))
  return { seen, ended, leave: () => leave.abort() }
}

describe('a host that runs the calls itself', () => {
  async function host() {
    const { root, dataDir } = scratchFolder()
    const gate = new AgentGate()
    const call = async (tool) => ({ content: `ran ${tool}`, is_error: false })
    const openRuntime = () => ({ root, call, listTools: async () => [] })
    const endpoint = await serveConsoles({ dataDir, root, gate, openRuntime, name: 'session-1' })
    onTestFinished(() => endpoint.close())
    return { gate, endpoint, dataDir, runtime: await connect({ root, dataDir, server: 'sess' }) }
  }

  it('is found by name, through a listing that only its owner reads', async () => {
    assume('posix')
    const { runtime, dataDir } = await host()
    expect((await runtime.call('own', {}, caller())).content).toBe('ran own')
    const [listing] = readdirSync(join(dataDir, 'servers'))
    expect(statSync(join(dataDir, 'servers', listing)).mode & 0o077).toBe(0)
  })

  it('is held call by call, and goes on when the person detaches', async () => {
    const { gate, runtime } = await host()
    const { seen, leave } = await watch(runtime)
    const passed = []
    const calls = ['a', 'b'].map((tool) => gate.before(tool, {}).then(() => passed.push(tool)))
    await eventually(() => expect(seen).toEqual(['attached', 'held', 'held']))
    await runtime.agent.steer('step')
    expect(passed).toEqual(['a'])
    leave()
    await Promise.all(calls)
    expect((await watch(runtime)).seen).toEqual(['attached'])
  })

  it('gets no answer from a person who leaves during the question', async () => {
    const { gate, runtime } = await host()
    const { leave } = await watch(runtime, () => new Promise(() => leave()))
    expect(await gate.ask({ kind: 'command', subject: 'x' })).toBeUndefined()
  })

  it('ends the watch when it stops', async () => {
    const { endpoint, runtime } = await host()
    const { ended } = await watch(runtime)
    await endpoint.close()
    expect((await ended).message).toMatch(/connection .* lost/)
  })

  it('records its own tools as base tools, whose text is not to be compared', async () => {
    const { root, base } = scratchFolder()
    const recorder = await openRecorder(join(base, 't.jsonl'), { root, origin: 'test' })
    recorder.begin('grep', { pattern: 'a', include: '*.ts' }).end({ content: '', is_error: false })
    recorder.close()
    expect(await callsIn(join(base, 't.jsonl'))).toMatchObject([
      { tool: 'Grep', arguments: { pattern: 'a', glob: '*.ts' }, imported: true },
    ])
  })
})

describe('Forge over HTTP', () => {
  async function server(settings = {}) {
    const folder = scratchFolder()
    const { root, dataDir, base } = folder
    const record = join(base, 'run.jsonl')
    const http = await serveOverHttp({
      root,
      record,
      settings: readSettings({}, { dataDir, ...settings }),
    })
    onTestFinished(() => http.close())
    return { ...folder, ...http, record }
  }

  it('cancels one call and keeps the connection, and ends a console’s processes with it', async () => {
    assume('posix')
    const { root, dataDir, read } = await server()
    const runtime = await connectRuntime({ root, dataDir })
    const cancel = new AbortController()
    const command = (file) => ({ command: `echo $$ > ${file}; sleep 600` })
    const alive = (file) => isRunning(Number(read(file)) || Number.NaN)
    const running = runtime.call('Bash', command('a'), caller(cancel.signal))
    await eventually(() => expect(alive('a')).toBe(true))
    cancel.abort()
    await expect(running).rejects.toThrow(/cancelled/)
    await eventually(() => expect(alive('a')).toBe(false))

    await runtime.call('exec_command', command('b'), caller())
    await eventually(() => expect(alive('b')).toBe(true))
    await runtime.close()
    expect(alive('b')).toBe(false)
  })

  it('refuses a sandbox that it cannot give', async () => {
    const { root, dataDir } = await server()
    await expect(connectRuntime({ root, dataDir, sandbox: 'jail' })).rejects.toThrow(/no sandbox/)
  })

  it('marks a call that it would not run, so that no replay runs it', async () => {
    const { url, token, record } = await server({ surface: 'retrieval' })
    const client = new Client({ name: 'test', version: '1.0.0' })
    const requestInit = { headers: { authorization: `Bearer ${token}` } }
    await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }))
    await client.callTool({ name: 'ff_file', arguments: { action: 'remove', path: 'a' } })
    await client.close()
    expect(await callsIn(record)).toMatchObject([{ not_run: expect.stringMatching(/no tool/) }])
  })
})

it('drives an MCP server that is not Forge, and asks before a tool that may write', async () => {
  const createServer = () => {
    const server = new McpServer({ name: 'other', version: '1.0.0' })
    const reply = () => ({ content: [{ type: 'text' as const, text: 'hello' }] })
    server.registerTool('greet', {}, reply)
    server.registerTool('look', { annotations: { readOnlyHint: true } }, reply)
    return server
  }
  const { origin, close } = await listen([{ path: '/tools', token: 't', createServer }])
  onTestFinished(close)
  const { root, dataDir } = scratchFolder()
  const runtime = await connect({ root, dataDir, server: `${origin}/tools`, token: 't' })
  expect(await runtime.listTools()).toMatchObject([{ name: 'greet' }, { name: 'look' }])
  expect(await runtime.call('greet', {}, caller())).toMatchObject({
    content: 'hello',
    is_error: false,
  })
  const denying = { ...caller(), ask: async () => ({ granted: false }) }
  expect((await runtime.call('greet', {}, denying)).content).toBe('Approval denied.')
  expect((await runtime.call('look', {}, denying)).content).toBe('hello')
})
