// `ff_trace`: a target is answered from the import graph or the wiring, as titled rows that are paged.

import { diagnosticsOf, type Graph, partOf } from '@forge/graph'
import { asLines, counted, type Part, pageLine, present, some } from '@forge/output-budget'
import { answerWiring, readDeclarations } from '@forge/wiring'
import { graphPath, resolveForRead, scanGraph } from '@forge/workspace'
import { LRUCache } from 'lru-cache/raw'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import {
  answerFile,
  answerImpact,
  answerPath,
  caveatsOf,
  scopeLine,
  unknownFile,
  type WalkAnswer,
} from './answers.ts'
import {
  fitValue,
  leadingRows,
  pageAt,
  type Report,
  resume,
  rowRange,
  type TraceValue,
} from './report.ts'
import { endsOf, isPageable, parseTarget, type TraceArguments } from './tool.ts'

type Question = ReturnType<typeof questionOf>

const STALE =
  'Stale: the workspace has changed, and these rows are from before. Repeat without cursor for current ones.'

export async function runTrace(
  args: TraceArguments,
  context: ToolContext,
): Promise<ToolResult<TraceValue>> {
  const { workspace, signal, budget } = context
  const resumed = args.cursor === undefined ? undefined : resume(args, args.cursor, context)
  const question = questionOf(resumed?.listing.args ?? args, context)
  const { compileCommands, kind } = question
  const capture = !resumed && args.capture === true
  const scanned = await scanGraph(workspace, { compileCommands, capture, signal })
  const { fingerprint } = scanned.graph
  const answer = await answerTo(question, scanned.graph)
  const report = resumed?.listing.report ?? reportOf(question, scanned, answer, context)
  const resultOf = (lines: Part[], fields: Partial<TraceValue>) => {
    const text = asLines(...lines)
    const value = fitValue({ ...report.value, text, ...fields }, budget)
    return { value, text, negative: !value.found }
  }
  const { opening, closing, sections } = report
  if (!resumed && (!isPageable(kind) || answer.unpaged || !answer.found)) {
    const { analysis } = answer
    return resultOf([opening, leadingRows(report, budget), closing], present({ analysis }))
  }

  const position = resumed ?? { listing: { args, fingerprint, report }, offset: 0 }
  // Once the workspace has changed, the stored rows are all there is.
  const stale = fingerprint !== position.listing.fingerprint
  const page = pageAt(position, stale, context)
  const start = position.offset
  const end = page ? start + page.returned : Number.POSITIVE_INFINITY
  const analysis = !stale && answer.analysis && partOf(answer.analysis, start, end)
  const rows = rowRange(sections, start, end)
  // The first page has said what the rows are and what limits them.
  const lines = start === 0 ? [opening, rows, closing] : [rows]
  const ending = page && pageLine(start, page.returned, counted(page.total, 'row'), page.nextCursor)
  return resultOf([...lines, stale && STALE, ending], present({ analysis, page }))
}

/** A checked call. Checking comes first, so that a mistake costs no scan. */
function questionOf(args: TraceArguments, context: ToolContext) {
  const { kind, value } = parseTarget(args.target)
  const written = kind === 'path' ? endsOf(value) : [value]
  const takesFiles = kind === 'file' || kind === 'impact' || kind === 'path'
  const place = (path: string | undefined) =>
    path === undefined ? undefined : resolveForRead(context, path)
  return {
    args,
    kind,
    value,
    /** The target's files, as the graph spells them. */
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

/** Each further page needs its answer again, and a graph lasts for as long as nothing changes. */
const recentAnswers = new WeakMap<Graph, LRUCache<string, WalkAnswer>>()

async function answerTo(question: Question, graph: Graph): Promise<WalkAnswer> {
  const { args, kind, paths } = question
  // Other kinds, and a file of declarations, read what the graph does not vouch for.
  if (paths.length === 0 || args.declarations !== undefined) return workOut(question, graph)
  const recent = recentAnswers.get(graph) ?? new LRUCache({ max: 8 })
  recentAnswers.set(graph, recent)
  const key = JSON.stringify([kind, paths, args.edgeMode, args.format])
  const answer = recent.get(key) ?? (await workOut(question, graph))
  recent.set(key, answer)
  return answer
}

async function workOut(question: Question, graph: Graph): Promise<WalkAnswer> {
  const { kind, value, paths } = question
  const { edgeMode = 'all' } = question.args
  const [source = '', destination = ''] = paths
  const query = { ...question.query, graph }
  const miss = paths.map((path) => unknownFile(graph, path)).find(Boolean)
  if (miss) return miss
  if (kind === 'file') return answerFile(source, edgeMode, query)
  if (kind === 'impact') return answerImpact(source, edgeMode, query)
  if (kind === 'path') return answerPath(graph, source, destination, edgeMode)
  return answerWiring(kind, value, query)
}

function reportOf(
  { args, kind, paths, query }: Question,
  { graph, snapshot, capture }: Awaited<ReturnType<typeof scanGraph>>,
  answer: WalkAnswer,
  { budget }: ToolContext,
): Report {
  const { found, headline, sections, analysis } = answer
  const diagnostics = diagnosticsOf(graph, kind === 'file' ? paths[0] : undefined, answer.issues)
  const scope = scopeLine(graph, diagnostics)
  const closing = caveatsOf(kind, graph, answer, diagnostics, query.declarations)
  if (capture?.persisted) {
    const gaps = capture.omitted ? ` Not captured: ${some(capture.omitted, 5)}.` : ''
    closing.push(
      `Captured ${counted(capture.files, 'file')}: snapshotId "${snapshot.snapshotId}".${gaps}`,
    )
  } else if (capture) closing.push(`The capture was not saved: ${capture.saveError}.`)

  const asked = { found, target: args.target, edgeMode: args.edgeMode ?? 'all', ...answer.value }
  const scan = { snapshot, ...present({ capture }), ...graph.coverage }
  const incomplete = scan.incomplete || diagnostics.issuesTotal > 0 || analysis?.complete === false
  const decls = query.declarations.status
  const value = fitValue({ ...asked, ...scan, incomplete, decls, diagnostics }, budget)
  return found
    ? { opening: [headline], closing: [scope, ...closing], sections, value }
    : { opening: [scope, headline], closing, sections, value }
}
