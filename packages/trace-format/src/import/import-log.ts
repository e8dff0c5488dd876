import { readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { placed, TraceError } from '../errors.ts'
import { readTrace } from '../reader.ts'
import { headerOf, headerRecord, isCall, isEvent, sessionOf, type TraceRecord } from '../records.ts'
import { AGENT_DEFAULTS, toBaseCalls } from './base-calls.ts'
import { claude } from './claude.ts'
import { codex } from './codex.ts'
import { codexExec } from './codex-exec.ts'
import { dsh } from './dsh.ts'
import { type Fields, readEntries } from './entries.ts'
import { gemini } from './gemini.ts'
import type { Importer, ImportOptions, LogFormat } from './importer.ts'
import { opencode } from './opencode.ts'
import { pi } from './pi.ts'
import { whyNotRun } from './refusals.ts'

const IMPORTERS: Record<LogFormat, Importer> = {
  pi,
  dsh,
  codex,
  'codex-exec': codexExec,
  gemini,
  opencode,
  claude,
}
/** How many records are searched for the format and the root. */
const HEAD_RECORDS = 1000
const DSH_LOG = /^session(?:\.v(\d+))?\.jsonl(?:\.zstd)?$/

/**
 * Streams another agent's log as a trace of base-tool calls. `path` is the log, or a
 * DSH session's folder. A file that is a trace already passes through.
 */
export async function* importLog(
  path: string,
  options: ImportOptions = {},
): AsyncGenerator<TraceRecord> {
  const file = await chooseFile(path, options)
  const { importer, root } = await readHead(file, options.format)
  if (!importer) return yield* passThrough(file, options)

  const { origin } = importer
  let seq = 1
  yield { seq, ...headerRecord({ root, origin, imported: true, defaults: AGENT_DEFAULTS }) }
  for await (const logged of importer.calls(file, options)) {
    const { id, name, result } = logged
    for (const call of toBaseCalls(logged, root)) {
      const not_run = whyNotRun(logged, call.tool)
      const source = { tool: name, id }
      yield { seq: ++seq, kind: 'tool_call', ...call, result, not_run, source }
    }
  }
  if (seq > 1) return
  for await (const { fields } of readEntries(file)) {
    if (!importer.isTurn(fields)) continue
    return options.onWarning?.(placed(file, `read as a ${origin} log, it holds no call`))
  }
  throw new TraceError('UNKNOWN_FORMAT', file, `read as a ${origin} log, it holds no conversation`)
}

/** Any JSON line passes for a trace's record, so a log of another kind would read as an empty trace. */
async function* passThrough(file: string, options: ImportOptions): AsyncGenerator<TraceRecord> {
  let isTrace = false
  for await (const record of readTrace(file, options)) {
    isTrace ||= isCall(record) || isEvent(record) || Boolean(sessionOf(record) ?? headerOf(record))
    yield record
  }
  if (!isTrace) throw unknownFormat(file)
}

function unknownFormat(file: string): TraceError {
  const problem = 'not a trace, nor a log of Claude Code, Codex, Gemini CLI, opencode, pi or DSH'
  return new TraceError('UNKNOWN_FORMAT', file, problem)
}

/** DSH keeps a session's older formats beside the newest, and only the newest grows. */
async function chooseFile(path: string, options: ImportOptions): Promise<string> {
  const inFolder = await newestDshLog(path)
  if (inFolder) return inFolder
  if (!DSH_LOG.test(basename(path))) return path
  const newest = await newestDshLog(dirname(path))
  if (!newest || versionOf(newest) <= versionOf(path)) return path
  options.onWarning?.(placed(path, `reading the newer ${basename(newest)} beside it`))
  return newest
}

async function newestDshLog(folder: string): Promise<string | undefined> {
  const names = await readdir(folder).catch(() => [])
  const logs = names.filter((name) => DSH_LOG.test(name)).sort()
  const newest = logs.sort((a, b) => versionOf(a) - versionOf(b)).at(-1)
  return newest && join(folder, newest)
}

function versionOf(file: string): number {
  return Number(DSH_LOG.exec(basename(file))?.[1] ?? 0)
}

/** No importer means a trace, or a file in which the trace reader will name the first bad line. */
async function readHead(file: string, format: LogFormat | undefined) {
  let importer = format && IMPORTERS[format]
  let seen = 0
  for await (const { fields } of readEntries(file)) {
    if (!importer && isTraceRecord(fields) && !gemini.recognises(fields)) return {}
    importer ??= Object.values(IMPORTERS).find((each) => each.recognises(fields))
    const root = importer?.rootOf(fields)
    if (root) return { importer, root }
    if (++seen === HEAD_RECORDS) break
  }
  if (importer || seen === 0) return { importer }
  throw unknownFormat(file)
}

function isTraceRecord({ type, kind, meta, seq }: Fields): boolean {
  return type === undefined ? (kind ?? meta ?? seq) !== undefined : kind === 'tool_call'
}
