// `ff_edit`'s eval action. `@forge/run` runs the code; here are the leave to do so, and the pages.

import { hash } from 'node:crypto'
import { asLines, jsonBytes, Records, shorten, takeFragment, textBytes } from '@forge/output-budget'
import { type Evidence, evaluate, literalOf } from '@forge/run/eval'
import { parserOf, resolveForRead } from '@forge/workspace'
import { badArguments, explain, ToolError } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import type { EvalArguments } from './parameters.ts'

const PREVIEW_LENGTH = 320
const MAX_RUNS = 16

const RUN_PARAMETERS = [
  'path',
  'sourceSymbol',
  'line',
  'args',
  'kwargs',
  'setup',
  'runtime',
  'timeoutMs',
  'testTarget',
] as const

interface StoredEvidence {
  resultId: string
  expiresAt: string
  text: string
}

export async function evalAction(context: ToolContext, given: EvalArguments): Promise<WriteResult> {
  const { workspace, host, signal } = context
  const args = withoutDefaults(given)
  const { resultId, offset, path, sourceSymbol } = args
  if (resultId !== undefined) {
    const isDefault = (name: string) => name === 'timeoutMs' && args.timeoutMs === 5000
    const extra = RUN_PARAMETERS.filter((name) => args[name] !== undefined && !isDefault(name))
    if (extra.length === 0) return evidencePage(context, resultId, offset ?? 0)
    throw badArguments(`Leave out ${extra.join(', ')} with resultId, which reads stored evidence.`)
  }

  if (path === undefined || sourceSymbol === undefined) {
    throw badArguments('eval needs path and sourceSymbol, or resultId alone.')
  }
  if (offset) throw badArguments('Leave out offset without resultId.')
  const { file, inside } = resolveForRead(context, path)
  if (!inside) {
    const rule = "eval runs only the workspace's own files."
    throw new ToolError('OUTSIDE_WORKSPACE', `${file} is outside the workspace. ${rule}`)
  }
  const options = {
    root: workspace.root,
    parser: await parserOf(workspace),
    authorize: host.authorizeCommand?.bind(host),
    signal,
  }
  const evidence = await evaluate({ ...args, path, sourceSymbol }, options).catch((error) => {
    throw signal.aborted ? error : explain(error, { SYMBOL_NOT_FOUND: 'ff_symbols lists them.' })
  })
  return runResult(context, evidence)
}

/** The documented defaults, which a model that must fill every field sends along. */
function withoutDefaults(args: EvalArguments): EvalArguments {
  return {
    ...args,
    args: args.args?.trim() === '[]' ? undefined : args.args,
    kwargs: args.kwargs?.trim() === '{}' ? undefined : args.kwargs,
  }
}

/** A session's runs. They are on disk, as the command line starts a process a call. */
function recordsOf({ workspace, host }: ToolContext): Records {
  return new Records({
    folder: workspace.cachePath('eval-1'),
    prefix: 'e',
    lifetimeMs: 30 * 60_000,
    most: MAX_RUNS,
    mostBytes: 16 * 2 ** 20,
    owner: hash('sha256', host.actor).slice(0, 16),
  })
}

function storedAs(
  records: Records,
  resultId: string,
  text = records.read(resultId),
): StoredEvidence {
  const expiry = records.expiryOf(resultId)
  if (expiry && text) return { resultId, expiresAt: new Date(expiry).toISOString(), text }
  throw new ToolError(
    'EVIDENCE_UNAVAILABLE',
    `The resultId is unknown or has expired: a session keeps its last ${MAX_RUNS} runs for 30 minutes. Run the eval again.`,
  )
}

/** Stores the evidence, and returns it whole if it fits or else a preview. */
function runResult(context: ToolContext, evidence: Evidence): WriteResult {
  const records = recordsOf(context)
  const json = JSON.stringify(evidence)
  const stored = storedAs(records, records.save(json).id, json)
  const whole = describe(evidence)
  const { item, page } = context.budget
  const fits = jsonBytes(evidence) <= item && textBytes(whole) <= page
  const preview = shorten(whole, PREVIEW_LENGTH).text
  const evaluation = {
    ...summaryOf(stored, evidence),
    resultComplete: fits,
    ...(fits ? { result: evidence } : { preview }),
  }
  const rest = `${evaluation.evidenceBytes} bytes of evidence; read it with ${readCall(stored.resultId, 0)}`
  return {
    value: { status: evidence.status, evaluation },
    text: fits ? whole : `${preview}\n${rest}`,
    negative: evidence.status !== 'returned' && evidence.status !== 'passed',
  }
}

function evidencePage(context: ToolContext, resultId: string, offset: number): WriteResult {
  const stored = storedAs(recordsOf(context), resultId)
  if (offset > stored.text.length) {
    throw badArguments(
      `offset ${offset} is past the end of the evidence (${stored.text.length}). Send the last nextOffset.`,
    )
  }
  const evidence: Evidence = JSON.parse(stored.text)
  const { end, ...fragment } = takeFragment(stored.text, offset, context.budget.page)
  const evaluation = {
    ...summaryOf(stored, evidence),
    resultComplete: fragment.complete && offset === 0,
    ...fragment,
    ...(!fragment.complete && { nextOffset: end }),
  }
  const next = fragment.complete ? 'complete' : `next: ${readCall(resultId, end)}`
  return {
    value: { status: evidence.status, evaluation },
    text: `${fragment.text}\n[${offset}-${end} of ${fragment.total}; ${next}]`,
  }
}

function summaryOf(
  { resultId, expiresAt, text }: StoredEvidence,
  { status, evidenceComplete }: Evidence,
) {
  return { resultId, status, evidenceBytes: textBytes(text), evidenceComplete, expiresAt }
}

function readCall(resultId: string, offset: number): string {
  return JSON.stringify({ action: 'eval', resultId, ...(offset > 0 && { offset }) })
}

function describe(evidence: Evidence): string {
  const { status, error, preview, stdout, stderr } = evidence
  // What Cargo prints around a test that passed says nothing more.
  const logs = { stdout, stderr: status === 'passed' ? withoutProgress(stderr) : stderr }
  return asLines(
    headline(evidence),
    error?.stack,
    preview,
    ...Object.entries(logs).map(
      ([name, log]) => log.trim() && `${name}:\n${log.replace(/^\n+/, '').trimEnd()}`,
    ),
    !evidence.evidenceComplete && status !== 'timeout' && 'The logs were cut.',
  )
}

function withoutProgress(log: string): string {
  return log.replace(/^ +(Compiling|Finished|Running|Locking) .*\r?\n/gm, '')
}

function headline({ status, value, error, phase, message, exitCode, signal }: Evidence): string {
  if (status === 'returned' && value) return `returned ${literalOf(value)}`
  if (status === 'threw' && error) {
    return `threw${phase === 'call' ? '' : ` during ${phase}`} ${error.name}: ${error.message}`
  }
  const hasEnded = status === 'process_failed' && exitCode !== undefined
  const ending = hasEnded ? ` (${signal ?? `exit code ${exitCode}`})` : ''
  return message ? `${status}: ${message}${ending}` : status
}
