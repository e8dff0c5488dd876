// A folder at a glance: its most depended-on files, and their most wanted symbols.

import type { Ranked } from '@forge/graph'
import { hasSymbols, type ListedSymbol, type SymbolIndex, SymbolsError } from '@forge/symbols'
import type { Caller } from '../core/caller.ts'
import { graphOf } from '../libraries/graph.ts'
import { symbolsOf } from '../libraries/symbols.ts'

/** `folder` is relative, or `.`. A file is outlined only when its `symbols` are asked for. */
export async function mapOf({ workspace, signal }: Caller, folder: string) {
  const { rankFiles } = await import('@forge/graph')
  const graph = await (await graphOf(workspace)).current({ signal })
  const index = await symbolsOf(workspace)
  const files = rankFiles(graph, folder === '.' ? '' : folder).map((ranked) => ({
    file: ranked.path,
    dependants: ranked.dependants,
    symbols: () => wantedSymbols(ranked, index),
  }))
  return { files, fingerprint: graph.fingerprint, incomplete: graph.coverage.incomplete }
}

/** The top-level symbols: those that imports ask for most, then other exports, then the rest. */
async function wantedSymbols({ path: file, demand }: Ranked, index: SymbolIndex) {
  const outline = hasSymbols(file) ? await index.outline(file).catch(unlessUnparsed) : undefined
  const counts = demand()
  return outermost(outline?.symbols ?? [])
    .filter(({ local, kind, occurrence }) => !local && kind !== 'impl' && occurrence === 1)
    .sort((a, b) => (counts.get(b.name) ?? -1) - (counts.get(a.name) ?? -1))
}

/** The symbols that have nothing but namespaces around them. */
function outermost(symbols: readonly ListedSymbol[]): ListedSymbol[] {
  let openLevel = Number.POSITIVE_INFINITY
  return symbols.filter(({ kind, level }) => {
    if (level > openLevel) return false
    openLevel = kind === 'module' ? Number.POSITIVE_INFINITY : level
    return kind !== 'module'
  })
}

/** A file that cannot be outlined keeps its place in the ranking. */
function unlessUnparsed(error: unknown): undefined {
  if (error instanceof SymbolsError && error.code !== 'GRAMMAR_UNAVAILABLE') return undefined
  throw error
}
