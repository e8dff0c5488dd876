// The answers to `file:`, `impact:` and `path:` as titled rows, and what limits any answer.

import { statSync } from 'node:fs'
import { posix } from 'node:path'
import {
  type Analysis,
  analyseFile,
  analyseImpact,
  analysePath,
  type Diagnostics,
  type EdgeItem,
  type EdgeMode,
  type Graph,
  type Issue,
  shortestPath,
  type Unresolved,
} from '@forge/graph'
import { asLines, asWords, counted, shorten, some } from '@forge/output-budget'
import { type Answer, isBinaryPath, type WiringQuery, wiringOfFile } from '@forge/wiring'
import type { Kind } from './tool.ts'

export interface WalkAnswer extends Answer {
  /** Its edges are the first of the rows, counted through all sections. */
  analysis?: Analysis
}

const PLAIN_KINDS = new Set(['import', 'from', 'include', 'use'])
const MAX_UNANALYSED = 40
const SHOWN_ISSUES = 3
const FOLDED_FROM = 3

/** What follows an edge's place in a row: its kind unless plain, its function, its names, and any doubt. */
export function edgeDetails({ kind, within, imports, evidence }: EdgeItem): string {
  let details = PLAIN_KINDS.has(kind) ? '' : ` ${kind}`
  if (within) details += ` in ${shorten(within).text}`
  if (imports) details += ` {${shorten(some(imports, 6)).text}}`
  return evidence.confidence === 'certain' ? details : `${details} [candidate: ${evidence.basis}]`
}

export const importerRow = (edge: EdgeItem) => `${edge.from}:${edge.line}${edgeDetails(edge)}`

/** The miss for a path of which the graph knows nothing; undefined if it does know it. */
export function unknownFile(graph: Graph, path: string): Answer | undefined {
  if (graph.files.has(path) || graph.referrers(path).length > 0) return undefined
  const stats = statSync(`${graph.root}/${path}`, { throwIfNoEntry: false })
  // Binaries are built, so they are nearly always ignored.
  if (stats?.isFile() && isBinaryPath(path)) return undefined
  const miss = (headline: string) => ({ found: false, headline, sections: [] })
  if (stats?.isDirectory())
    return miss(`${path} is a folder. Name a file, or map the folder with ff_symbols.`)
  if (stats)
    return miss(`${path} is ignored, so it was not analysed, and no analysed file refers to it.`)

  const stem = (file: string) => posix.parse(file).name.toLowerCase()
  const wanted = stem(path)
  const namesakes = [...graph.files].filter((file) => stem(file) === wanted)
  return miss(
    `There is no file ${path}. ${namesakes.length > 0 ? `Similar: ${some(namesakes, 5)}` : 'ff_find locates a file by an approximate name.'}`,
  )
}

export async function answerFile(
  source: string,
  edgeMode: EdgeMode,
  query: WiringQuery,
): Promise<WalkAnswer> {
  const { graph } = query
  const { analysis, dependencies, dependants, indirect } = analyseFile(graph, source, edgeMode)
  const wiring = await wiringOfFile(source, query)
  const problem = graph.issues.find(({ path }) => path === source)
  const own = graph.facts(source)
    ? `depends on ${counted(new Set(dependencies.map(({ to }) => to)).size, 'file')}`
    : `not parsed for references${problem ? ` (${problem.message})` : ''}`
  const referrers = new Set(dependants.map(({ from }) => from)).size
  const headline = asLines(
    `${source}: ${own}; ${counted(referrers, 'file refers', 'files refer')} to it.`,
    analysis.pages.length > 0 && `Loaded by pages: ${some(analysis.pages, 10)}`,
  )
  const indirectRows = indirect.map((edge) => `${importerRow(edge)} via ${edge.to}`)
  const sections = [
    { title: 'Dependencies', rows: dependencies.map(dependencyRow) },
    { title: 'Dependants', rows: dependants.map(importerRow) },
    { title: 'Dependants through re-exports', rows: indirectRows },
    { title: 'Unresolved', rows: unresolvedRows(graph.unresolved(source)) },
    ...wiring.sections,
  ]
  return { ...wiring, found: true, headline, sections, analysis }
}

function dependencyRow(edge: EdgeItem): string {
  const byFile = Map.groupBy(edge.origins ?? [], ({ path }) => path)
  const places = [...byFile].map(([path, origins]) => {
    const names = origins.map(({ name }) => name)
    return `${some(names, 3)} in ${path}`
  })
  return `L${edge.line} ${edge.to}${edgeDetails(edge)}${places.length > 0 ? `; declared: ${some(places, 3)}` : ''}`
}

/** External packages are expected, and share one row. */
function unresolvedRows(unresolved: readonly Unresolved[]): string[] {
  const isExternal = ({ reason }: Unresolved) => reason === 'external_package'
  const packages = [...new Set(unresolved.filter(isExternal).map(({ spec }) => spec))]
  const rows = unresolved.filter((entry) => !isExternal(entry)).map(unresolvedRow)
  return packages.length > 0 ? [...rows, `external_package: ${some(packages, 30)}`] : rows
}

function unresolvedRow({ line, within, spec, reason, detail, config }: Unresolved): string {
  const why = [detail, config && `see ${config}`].filter(Boolean).join('; ')
  const place = within ? ` in ${within}` : ''
  return `L${line} ${shorten(spec).text}${place}: ${reason}${why && ` (${why})`}`
}

export async function answerImpact(
  source: string,
  edgeMode: EdgeMode,
  { graph, signal }: WiringQuery,
): Promise<WalkAnswer> {
  const analysis = await analyseImpact(graph, source, edgeMode, signal)
  const { files, edges, pages, unanalysed } = analysis
  const direct = files.filter(({ depth }) => depth === 1).length
  // The file that a row leads to has a row of its own, so its name is enough unless others share it.
  const byName = Map.groupBy(files, ({ path }) => posix.basename(path))
  const rows = edges.map(({ imports: _, ...edge }, index) => {
    const name = posix.basename(edge.to)
    const through = index < direct ? '' : ` -> ${byName.get(name)?.length === 1 ? name : edge.to}`
    return `${files[index]?.depth} ${edge.from}:${edge.line}${through}${edgeDetails(edge)}`
  })
  const summary = `A change to ${source} reaches ${counted(files.length, 'file')} (${direct} directly).`
  const headline = asLines(
    files.length > 0 ? summary : `No analysed file depends on ${source}.`,
    pages.length > 0 && `Pages affected: ${some(pages, 10)}`,
  )
  const answer = { found: true, headline, sections: [{ title: 'Dependants by distance', rows }] }
  if (!unanalysed) return { ...answer, analysis }
  const caveat = `Incomplete: ${counted(unanalysed.length, 'file')} may depend on it in a way that was not analysed: ${some(unanalysed, MAX_UNANALYSED)}`
  const named = unanalysed.slice(0, MAX_UNANALYSED)
  return { ...answer, caveats: [caveat], analysis: { ...analysis, unanalysed: named } }
}

export function answerPath(
  graph: Graph,
  source: string,
  destination: string,
  edgeMode: EdgeMode,
): WalkAnswer {
  const analysis = analysePath(graph, source, destination, edgeMode)
  const { distance, edges } = analysis
  const rows = edges.map((edge) => `${edge.from}:${edge.line} -> ${edge.to}${edgeDetails(edge)}`)
  const found = distance !== undefined
  const headline = found
    ? `${source} reaches ${destination} in ${counted(distance, 'step')}.`
    : noChain(graph, source, destination, edgeMode)
  return { found, headline, sections: [{ title: 'Chain', rows }], analysis }
}

function noChain(graph: Graph, source: string, destination: string, edgeMode: EdgeMode): string {
  const none = `No chain of ${edgeMode === 'certain' ? 'certain' : 'analysed'} references leads from ${source} to ${destination}.`
  if (edgeMode === 'certain' && shortestPath(graph, source, destination).chain) {
    return `${none} There is one through candidates.`
  }
  const back = shortestPath(graph, destination, source, { edgeMode }).chain
  return asWords(none, back && 'There is one the other way.')
}

export function scopeLine({ coverage }: Graph, { issuesTotal }: Diagnostics): string {
  const pages = coverage.pages > 0 ? `, ${counted(coverage.pages, 'page')}` : ''
  const incomplete = coverage.incomplete || issuesTotal > 0 ? '; the scan is incomplete' : ''
  return `Scope: ${counted(coverage.scanned, 'source file')}${pages}${incomplete}.`
}

/** What limits this kind of answer, one sentence each. */
export function caveatsOf(
  kind: Kind,
  { coverage }: Graph,
  answer: Answer,
  diagnostics: Diagnostics,
  declarations: WiringQuery['declarations'],
): string[] {
  const isWalk = kind === 'file' || kind === 'impact' || kind === 'path'
  const gaps = diagnostics.unresolvedTotal - diagnostics.externalTotal
  const gapsMatter = kind === 'impact' || (kind === 'path' && !answer.found)
  const { compilation } = coverage
  const caveats = [
    ...(answer.caveats ?? []),
    coverage.truncated &&
      'The limit on the number of files was reached, and the rest were left out.',
    gapsMatter &&
      gaps > 0 &&
      `${counted(gaps, 'unresolved reference')} in the workspace could hide an edge.`,
    isWalk && compilation?.status === 'failed' && `${compilation.path} was not used.`,
    isWalk &&
      compilation?.status === 'partial' &&
      `${compilation.unsupported} of ${compilation.entries} commands in ${compilation.path} are unsupported.`,
    declarations.status === 'failed' && `The declarations were not used: ${declarations.message}.`,
    ...issueLines(diagnostics.issues),
  ]
  return caveats.filter((caveat) => typeof caveat === 'string')
}

function issueLines(issues: readonly Issue[]): string[] {
  const groups = Map.groupBy(issues, ({ path, reason }) => `${reason} in ${posix.dirname(path)}/`)
  const entries = [...groups].flatMap(([label, group]) => {
    if (group.length >= FOLDED_FROM)
      return [{ count: group.length, text: `${label}: ${group.length} files` }]
    return group.map(({ path, line, reason, message }) => ({
      count: 1,
      text: `${reason} ${path}${line ? `:${line}` : ''}: ${shorten(message, 120).text}`,
    }))
  })
  const rest = entries.slice(SHOWN_ISSUES).reduce((sum, { count }) => sum + count, 0)
  const lines = entries.slice(0, SHOWN_ISSUES).map(({ text }) => `Issue: ${text}`)
  return rest > 0 ? [...lines, `${counted(rest, 'more issue')}.`] : lines
}
