import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Readable, Writable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { zstdCompressSync } from 'node:zlib'
import { runRepl } from '@forge/repl'
import { ConsoleRuntime } from '@forge/repl/shell'
import { Forge, readSettings } from '@forge/tools'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { builtProgram } from '../interfaces.ts'

const LOG_BYTES = 2 ** 30
const REPLAYED_CALLS = 5000
/** Linux's `maxRSS` starts at the parent's, so there the process's own peak is read. */
const REPORT_MEMORY = `data:text/javascript,${encodeURIComponent(`
  import { readFileSync } from 'node:fs'
  const ownPeak = () => /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
  const peak = () => (process.platform === 'linux' ? ownPeak() : process.resourceUsage().maxRSS)
  process.on('exit', () => console.error(peak()))
`)}`

/** The lines of one call and its result. */
type Exchange = (id: number, output: string) => object[]

const LOGS: Record<string, { file: string; first: object; exchange: Exchange }> = {
  'Claude Code': {
    file: 'claude.jsonl',
    first: { type: 'user', uuid: 'result-0', cwd: '/w' },
    exchange(id, content) {
      const use = { type: 'tool_use', id: `toolu_${id}`, name: 'Read', input: { file_path: 'a' } }
      const result = { type: 'tool_result', tool_use_id: use.id, content }
      const call = { type: 'assistant', uuid: `call-${id}`, parentUuid: `result-${id - 1}` }
      const answer = { type: 'user', uuid: `result-${id}`, parentUuid: call.uuid }
      return [
        { ...call, message: { content: [use] } },
        { ...answer, message: { content: [result] } },
      ]
    },
  },
  Codex: {
    file: 'codex.jsonl',
    first: { type: 'session_meta', payload: { cwd: '/w' } },
    exchange: (id, output) =>
      [
        { type: 'function_call', call_id: `${id}`, name: 'shell', arguments: '{"command":["ls"]}' },
        { type: 'function_call_output', call_id: `${id}`, output },
      ].map((payload) => ({ type: 'response_item', payload })),
  },
  'DSH, compressed': {
    file: 'session.v4.jsonl.zstd',
    first: { type: 'session', version: 4, cwd: '/w' },
    exchange: (id, content) => [
      {
        type: 'tool/call',
        data: { callId: `${id}`, name: 'read', arguments: '{"file_path":"a"}' },
      },
      { type: 'tool/result', data: { message: { toolCallId: `${id}`, content } } },
    ],
  },
}

export default async function traces(bench: Bench): Promise<void> {
  await replayOverhead(bench)
  for (const [agent, { file, first, exchange }] of Object.entries(LOGS)) {
    const log = join(bench.scratch(), file)
    const calls = writeLog(log, first, exchange)
    const { megabytes, seconds } = await importLog(log, calls)
    rmSync(log)
    const figure = `${megabytes} MB, ${seconds} s`
    bench.figure(`Import a 1 GB log (${agent})`, figure, {
      target: 'under 200 MB',
      met: megabytes < 200,
    })
  }
}

async function replayOverhead(bench: Bench): Promise<void> {
  const root = bench.scratch()
  const content = 'a line of text\n'.repeat(200)
  writeFileSync(join(root, 'a.txt'), content)
  const call = { kind: 'tool_call', tool: 'Read', arguments: { file_path: 'a.txt' } }
  const trace = join(bench.scratch(), 'trace.jsonl')
  const header = `${JSON.stringify({ meta: { root: '/elsewhere' } })}\n`
  const line = `${JSON.stringify({ ...call, result: { content } })}\n`
  writeFileSync(trace, header + line.repeat(REPLAYED_CALLS))

  await using forge = new Forge({ root, settings: readSettings({}, { dataDir: bench.scratch() }) })
  const runtime = new ConsoleRuntime(forge)
  const caller = {
    signal: new AbortController().signal,
    emit() {},
    ask: async () => ({ granted: false }),
  }
  async function direct(): Promise<void> {
    for (let done = 0; done < REPLAYED_CALLS; done++)
      await runtime.call(call.tool, call.arguments, caller)
  }
  async function replayed(): Promise<void> {
    const output = new Writable({ write: (_chunk, _encoding, done) => done() })
    const streams = { input: Readable.from([]), output }
    const code = await runRepl({ ...streams, runtime, trace, replayAll: true, verify: true })
    if (code !== 0) throw new Error('the replay did not verify')
  }

  const [bare = 0, whole = 0] = await timeInTurn([direct, replayed], 5)
  const added = (whole - bare) / REPLAYED_CALLS
  bench.figure('Replay: added to a call by reading, verifying and printing', milliseconds(added), {
    peer: `the call alone ${milliseconds(bare / REPLAYED_CALLS)}`,
    target: 'under 1 ms',
    met: added < 1,
  })
}

/** Results of 100 bytes to 10 KB, and a few of 1 MB. Returns the number of calls. */
function writeLog(file: string, first: object, exchange: Exchange): number {
  const descriptor = openSync(file, 'w')
  const write = (records: object[]) => {
    const lines = Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(''))
    writeSync(descriptor, file.endsWith('.zstd') ? zstdCompressSync(lines) : lines)
    return lines.length
  }
  let calls = 0
  for (let bytes = write([first]); bytes < LOG_BYTES; ) {
    const batch = Array.from({ length: 10 }, () => {
      const lines = ++calls % 2000 === 0 ? 50_000 : 5 + ((calls * 37) % 500)
      return exchange(calls, 'const one = "→ 1";\n'.repeat(lines))
    })
    bytes += write(batch.flat())
  }
  closeSync(descriptor)
  return calls
}

async function importLog(log: string, calls: number) {
  const start = performance.now()
  const child = spawn(process.execPath, ['--import', REPORT_MEMORY, builtProgram, 'import', log])
  let records = 0
  const lines = createInterface(child.stdout).on('line', () => records++)
  const [kilobytes] = await Promise.all([text(child.stderr), once(lines, 'close')])
  if (records !== calls + 1) throw new Error(`${records - 1} of ${calls} calls: ${kilobytes}`)
  const seconds = Math.round((performance.now() - start) / 1000)
  return { megabytes: Math.round((Number(kilobytes) * 1024) / 1e6), seconds }
}
