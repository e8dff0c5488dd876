// `ff_trace`: a target is answered from the import graph or the wiring, as titled rows that are paged.

import { EXTRACTOR_VERSION, type Graph } from '@forge/graph'
import { counted, some } from '@forge/output-budget'
import { answerWiring, readDeclarations, type WiringQuery } from '@forge/wiring'
import {
  type CaptureReport,
  graphOf,
  observedId,
  resolveForRead,
  saveCapture,
} from '@forge/workspace'
import { LRUCache } from 'lru-cache/raw'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import type { WalkAnswer } from './analysis.ts'
import { caveatsOf, diagnosticsOf, scopeLine } from './diagnostics.ts'
import { answerFile } from './file.ts'
import { type Position, pageAt, pageLines, resume } from './paging.ts'
import { fitValue, leadingRows, type Report, rowRange, type TraceValue } from './report.ts'
import { graphPath } from './subject.ts'
import { parseTarget, type Target } from './target.ts'
import { isPageable, type TraceArguments } from './tool.ts'
import { answerImpact, answerPath, endsOf } from './walks.ts'

interface Scanned {
  graph: Graph
  capture?: { id?: string; report: CaptureReport }
}

/** A checked call. Checking comes first, so that a mistake costs no scan. */
interface Question {
  args: TraceArguments
  target: Target
  /** The target's files, as the graph spells them. */
  paths: string[]
  compileCommands: string | undefined
  query: Omit<WiringQuery, 'graph'>
}

export async function runTrace(
  args: TraceArguments,
  context: ToolContext,
): Promise<ToolResult<TraceValue>> {
  if (args.cursor !== undefined) return nextPage(resume(args, args.cursor, context), context)

  const question = questionOf(args, context)
  const scanned = await scan(question, args.capture === true, context)
  const answer = await answerTo(question, scanned.graph)
  const report = reportOf(question, scanned, answer, context)
  if (!isPageable(question.target.kind) || answer.unpaged || !answer.found) {
    const analysis = answer.analysis?.(0, Number.POSITIVE_INFINITY)
    return resultOf(
      report,
      leadingRows(report, context.budget),
      [],
      analysis && { analysis },
      context,
    )
  }
  const listing = { args, fingerprint: scanned.graph.fingerprint, report }
  return pageResult({ listing, offset: 0 }, answer, context)
}

async function nextPage(position: Position, context: ToolContext) {
  const question = questionOf(position.listing.args, context)
  const { graph } = await scan(question, false, context)
  const isCurrent = graph.fingerprint === position.listing.fingerprint
  return pageResult(position, isCurrent ? await answerTo(question, graph) : undefined, context)
}

function questionOf(args: TraceArguments, context: ToolContext): Question {
  const target = parseTarget(args.target)
  const { kind, value } = target
  const written = kind === 'path' ? endsOf(value) : [value]
  const takesFiles = kind === 'file' || kind === 'impact' || kind === 'path'
  const place = (path: string | undefined) =>
    path === undefined ? undefined : resolveForRead(context, path)
  return {
    args,
    target,
    paths: takesFiles ? written.map((path) => graphPath(context, path)) : [],
    compileCommands: place(args.compileCommands)?.file,
    query: {
      declarations: readDeclarations(place(args.declarations)?.real),
      format: args.format,
      cacheDir: context.workspace.cacheDir('graph'),
      signal: context.signal,
    },
  }
}

async function scan(
  { compileCommands }: Question,
  captures: boolean,
  { workspace, signal }: ToolContext,
): Promise<Scanned> {
  const index = await graphOf(workspace)
  if (!captures) return { graph: await index.current({ compileCommands, signal }) }
  const capture = await index.capture({ compileCommands, signal })
  return { graph: capture.graph, capture: saveCapture(workspace, capture) }
}

/** Each further page needs its answer again, and a graph lasts for as long as nothing changes. */
const recentAnswers = new WeakMap<Graph, LRUCache<string, WalkAnswer>>()

async function answerTo(question: Question, graph: Graph): Promise<WalkAnswer> {
  const { args, target, paths } = question
  // Other kinds, and a file of declarations, read what the graph does not vouch for.
  if (paths.length === 0 || args.declarations !== undefined) return workOut(question, graph)
  const recent = recentAnswers.get(graph) ?? new LRUCache({ max: 8 })
  recentAnswers.set(graph, recent)
  const key = JSON.stringify([target.kind, paths, args.edgeMode, args.format])
  const answer = recent.get(key) ?? (await workOut(question, graph))
  recent.set(key, answer)
  return answer
}

async function workOut(
  { args, target, paths, query }: Question,
  graph: Graph,
): Promise<WalkAnswer> {
  const { edgeMode = 'all' } = args
  const [source = '', destination = ''] = paths
  switch (target.kind) {
    case 'file':
      return answerFile(source, edgeMode, { ...query, graph })
    case 'impact':
      return answerImpact(graph, source, edgeMode, query.signal)
    case 'path':
      return answerPath(graph, [source, destination], edgeMode)
    default:
      return answerWiring(target.kind, target.value, { ...query, graph })
  }
}

function reportOf(
  { args, target, paths, query }: Question,
  { graph, capture }: Scanned,
  answer: WalkAnswer,
  { budget }: ToolContext,
): Report {
  const diagnostics = diagnosticsOf(
    graph,
    target.kind === 'file' ? paths[0] : undefined,
    answer.issues,
  )
  const scope = scopeLine(graph, diagnostics)
  const caveats = caveatsOf(target, graph, answer, diagnostics, query.declarations)
  const closing = [...caveats, ...captureLines(capture)]
  const { text: _text, ...value } = fitValue(
    {
      found: answer.found,
      target: args.target,
      edgeMode: args.edgeMode ?? 'all',
      text: '',
      ...answer.value,
      snapshot: {
        snapshotId: capture?.id ?? observedId(graph.fingerprint),
        configKey: graph.configKey,
        strength: capture?.id ? 'content-bound' : 'observed',
        provider: 'forge',
        providerVersion: EXTRACTOR_VERSION,
        files: capture?.report.files ?? graph.sources.length,
      },
      ...(capture && { capture: capture.report }),
      ...graph.coverage,
      incomplete:
        graph.coverage.incomplete ||
        diagnostics.issuesTotal > 0 ||
        Boolean(answer.unanalysed?.length),
      decls: query.declarations.status,
      diagnostics,
    },
    budget,
  )
  return answer.found
    ? { opening: [answer.headline], closing: [scope, ...closing], sections: answer.sections, value }
    : { opening: [scope, answer.headline], closing, sections: answer.sections, value }
}

function captureLines(capture: Scanned['capture']): string[] {
  if (!capture) return []
  const { files, saveError, omitted } = capture.report
  if (!capture.id) return [`The capture was not saved: ${saveError}.`]
  const gaps = omitted ? ` Not captured: ${some(omitted, 5)}.` : ''
  return [`Captured ${counted(files, 'file')}: snapshotId "${capture.id}".${gaps}`]
}

/** Without `answer`, the workspace has changed and the stored rows are all there is. */
function pageResult(position: Position, answer: WalkAnswer | undefined, context: ToolContext) {
  const { report } = position.listing
  const page = pageAt(position, answer === undefined, context)
  const start = position.offset
  const end = page ? start + page.returned : Number.POSITIVE_INFINITY
  const analysis = answer?.analysis?.(start, end)
  // The first page has said what the rows are and what limits them.
  const framed = start === 0 ? report : { ...report, opening: [], closing: [] }
  const fields = { ...(analysis && { analysis }), ...(page && { page }) }
  return resultOf(
    framed,
    rowRange(report.sections, start, end),
    page ? pageLines(page) : [],
    fields,
    context,
  )
}

function resultOf(
  report: Report,
  rows: readonly string[],
  ending: readonly string[],
  fields: Partial<TraceValue> | undefined,
  { budget }: ToolContext,
): ToolResult<TraceValue> {
  const text = [...report.opening, ...rows, ...report.closing, ...ending].join('\n')
  return {
    value: fitValue({ ...report.value, text, ...fields }, budget),
    text,
    negative: !report.value.found,
  }
}
