import { posix } from 'node:path'
import type { Graph, Issue, Unresolved } from '@forge/graph'
import { counted, shorten } from '@forge/output-budget'
import type { Answer, LoadedDeclarations } from '@forge/wiring'
import type { Target } from './target.ts'

export interface Diagnostics {
  unresolved: Unresolved[]
  issues: Issue[]
  /** External packages included, although only `file:` lists them. */
  unresolvedTotal: number
  externalTotal: number
  issuesTotal: number
  truncated: boolean
}

const SHOWN_ISSUES = 3
const FOLDED_FROM = 3

/** `file` narrows the unresolved references to one file. Issues always cover the whole scan. */
export function diagnosticsOf(
  graph: Graph,
  file: string | undefined,
  more: readonly Issue[] = [],
): Diagnostics {
  const { shown, total, external } = file === undefined ? everywhere(graph) : inFile(graph, file)
  const keyOf = ({ path, reason }: Issue) => `${reason} ${path}`
  const known = new Set(more.length > 0 ? graph.issues.map(keyOf) : [])
  const issues = [...more.filter((issue) => !known.has(keyOf(issue))), ...graph.issues]
  return {
    unresolved: [...shown],
    // The file that was asked about comes first, so that no cut hides its own problem.
    issues: issues.sort((a, b) => Number(b.path === file) - Number(a.path === file)),
    unresolvedTotal: total,
    externalTotal: external,
    issuesTotal: issues.length,
    truncated: false,
  }
}

const isInside = ({ reason }: Unresolved) => reason !== 'external_package'

function inFile(graph: Graph, file: string) {
  const shown = graph.unresolved(file)
  return { shown, total: shown.length, external: shown.length - shown.filter(isInside).length }
}

/** A graph lasts for as long as nothing changes, and this visits all its references. */
const unresolvedByGraph = new WeakMap<Graph, ReturnType<typeof inFile>>()

function everywhere(graph: Graph) {
  const known = unresolvedByGraph.get(graph)
  if (known) return known
  const all = graph.sources.flatMap((path) => graph.unresolved(path))
  const shown = all.filter(isInside)
  const counted = { shown, total: all.length, external: all.length - shown.length }
  unresolvedByGraph.set(graph, counted)
  return counted
}

export function scopeLine({ coverage }: Graph, { issuesTotal }: Diagnostics): string {
  const pages = coverage.pages > 0 ? `, ${counted(coverage.pages, 'page')}` : ''
  const incomplete = coverage.incomplete || issuesTotal > 0 ? '; the scan is incomplete' : ''
  return `Scope: ${counted(coverage.scanned, 'source file')}${pages}${incomplete}.`
}

/** What limits this kind of answer, one sentence each. */
export function caveatsOf(
  { kind }: Target,
  { coverage }: Graph,
  answer: Answer,
  diagnostics: Diagnostics,
  declarations: LoadedDeclarations,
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
