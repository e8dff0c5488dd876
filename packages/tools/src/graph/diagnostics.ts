import { posix } from 'node:path'
import type { Graph, Issue, Unresolved } from '@forge/graph'
import { shorten } from '@forge/output-budget'
import type { Answer, LoadedDeclarations } from '@forge/wiring'
import { counted } from '../core/wording.ts'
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
  const all = (file === undefined ? graph.sources : [file]).flatMap((path) =>
    graph.unresolved(path),
  )
  const inside = all.filter(({ reason }) => reason !== 'external_package')
  const known = new Set(graph.issues.map(({ path, reason }) => `${reason} ${path}`))
  const issues = [
    ...more.filter(({ path, reason }) => !known.has(`${reason} ${path}`)),
    ...graph.issues,
  ]
  return {
    unresolved: file === undefined ? inside : all,
    // The file that was asked about comes first, so that no cut hides its own problem.
    issues: issues.sort((a, b) => Number(b.path === file) - Number(a.path === file)),
    unresolvedTotal: all.length,
    externalTotal: all.length - inside.length,
    issuesTotal: issues.length,
    truncated: false,
  }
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
