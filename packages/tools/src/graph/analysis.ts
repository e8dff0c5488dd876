import type { Edge, Evidence, WalkOptions } from '@forge/graph'
import { shorten, some } from '@forge/output-budget'
import type { Answer } from '@forge/wiring'

export type EdgeMode = NonNullable<WalkOptions['edgeMode']>

export interface EdgeItem {
  from: string
  to: string
  line: number
  /** The enclosing function. */
  within?: string
  kind: string
  imports?: string[]
  /** Where the imported names are declared, if `to` only passes them on. */
  origins?: { name: string; path: string; line: number }[]
  evidence: Evidence
}

export interface Analysis {
  kind: 'file' | 'impact' | 'path'
  source: string
  destination?: string
  edgeMode: EdgeMode
  /** The traversal finished, and no file that was not analysed names the source. */
  complete: boolean
  unanalysed?: string[]
  /** The lists here hold less than the traversal found. */
  truncated: boolean
  visitedFiles: number
  totalFiles: number
  totalPages: number
  distance?: number
  files: { path: string; depth: number }[]
  edges: EdgeItem[]
  pages: string[]
}

export interface WalkAnswer extends Answer {
  /** Files that name the source and were not understood. */
  unanalysed?: string[]
  /** The analysis of the rows from `start` to `end`, counted through all sections. */
  analysis?(start: number, end: number): Analysis
}

const PLAIN_KINDS = new Set(['import', 'from', 'include', 'use'])

export function edgeItem({ from, to, line, within, kind, bindings, evidence }: Edge): EdgeItem {
  // An answer may have thousands, and spreading is slow in code that has not warmed up.
  const item: EdgeItem = { from, to, line, kind, evidence }
  if (within) item.within = within
  if (bindings?.length) item.imports = bindings.map(({ imported }) => imported)
  return item
}

/** What follows an edge's place in a row: its kind unless plain, its function, its names, and any doubt. */
export function edgeDetails({ kind, within, imports, evidence }: EdgeItem): string {
  let details = PLAIN_KINDS.has(kind) ? '' : ` ${kind}`
  if (within) details += ` in ${shorten(within).text}`
  if (imports) details += ` {${shorten(some(imports, 6)).text}}`
  return evidence.confidence === 'certain' ? details : `${details} [candidate: ${evidence.basis}]`
}

export function within(edgeMode: EdgeMode): (edge: Edge) => boolean {
  return ({ evidence }) => edgeMode === 'all' || evidence.confidence === 'certain'
}
