import { statSync } from 'node:fs'
import { type Ranked, rankFiles } from '@forge/graph'
import {
  CursorError,
  counted,
  decodeCursor,
  encodeCursor,
  jsonBytes,
  nextPage,
} from '@forge/output-budget'
import {
  hasSymbols,
  type ListedSymbol,
  type SymbolIndex,
  type SymbolKind,
  SymbolsError,
} from '@forge/symbols'
import { graphOf, symbolsOf } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { graphPath } from '../graph/subject.ts'
import { describe, joined, kindsOf, linesOf, type SymbolItem } from './items.ts'
import type { SymbolsArguments } from './tool.ts'

const DEFAULT_LIMIT = 50
const SYMBOLS_PER_FILE = 5

interface MappedFile {
  file: string
  dependants: number
  items: SymbolItem[]
  /** Top-level symbols that are not shown. */
  more: number
}

/** The `map` view of `ff_symbols`: a folder's most depended-on files, and their most wanted symbols. */
export async function mapFolder(args: SymbolsArguments, context: ToolContext) {
  const { workspace, signal } = context
  const folder = graphPath(context, args.path ?? '.')
  if (!statSync(`${workspace.root}/${folder}`).isDirectory()) {
    throw badArguments(
      `view "map" needs a folder, and ${folder} is a file. Use view "outline" for it.`,
    )
  }
  const kinds = kindsOf(args.kind)
  const graph = await (await graphOf(workspace)).current({ signal })
  const ranked = rankFiles(graph, folder === '.' ? '' : folder)

  const scope = { query: [workspace.root, 'map', folder, kinds], content: graph.fingerprint }
  const [offset = 0, limit = args.limit ?? DEFAULT_LIMIT] = args.cursor
    ? decodeCursor(scope, args.cursor)
    : []
  if (args.limit !== undefined && args.limit !== limit) throw new CursorError('CURSOR_LIMIT')
  const files = await pageOf(ranked.slice(offset), limit, kinds, context)
  const next = offset + files.length
  const nextCursor = next < ranked.length ? encodeCursor(scope, [next, limit]) : undefined

  const heading =
    ranked.length === 0
      ? `${folder} has no source files in a language of the import graph. List it with ff_find.`
      : `${folder}: ${counted(ranked.length, 'source file')}, the most depended-on first`
  const range = `Files ${offset + 1}-${next} of ${ranked.length}`
  return {
    value: {
      view: 'map' as const,
      items: files.flatMap(({ items }) => items),
      files: files.map(({ file, dependants }) => ({ file, dependants })),
      total: ranked.length,
      incomplete: graph.coverage.incomplete,
      ...(nextCursor && { nextCursor }),
    },
    text: joined(
      '\n',
      offset === 0 && heading,
      ...files.flatMap(linesFor),
      nextCursor && `${range}. ${nextPage(nextCursor)}`,
    ),
    negative: ranked.length === 0,
  }
}

/** Whole files until `limit` symbols or the budget are used up. A file without symbols counts as one. */
async function pageOf(
  ranked: readonly Ranked[],
  limit: number,
  kinds: SymbolKind[] | undefined,
  { workspace, budget, signal }: ToolContext,
) {
  const index = await symbolsOf(workspace)
  const files: MappedFile[] = []
  let rows = 0
  let bytes = 0
  for (const entry of ranked) {
    signal.throwIfAborted()
    const wanted = (await wantedSymbols(entry, index)).filter(
      ({ kind }) => kinds?.includes(kind) ?? true,
    )
    const items = wanted
      .slice(0, Math.min(SYMBOLS_PER_FILE, limit - rows))
      .filter((item) => jsonBytes(item) < budget.item / SYMBOLS_PER_FILE)
    const file = {
      file: entry.path,
      dependants: entry.dependants,
      items,
      more: wanted.length - items.length,
    }
    bytes += jsonBytes(file)
    if (bytes > budget.page && files.length > 0) break
    files.push(file)
    rows += Math.max(1, items.length)
    if (rows >= limit) break
  }
  return files
}

/** The top-level symbols: those that imports ask for most, then other exports, then the rest. */
async function wantedSymbols(
  { path: file, demand }: Ranked,
  index: SymbolIndex,
): Promise<SymbolItem[]> {
  const outline = hasSymbols(file) ? await index.outline(file).catch(unlessUnparsed) : undefined
  const counts = demand()
  return outermost(outline?.symbols ?? [])
    .filter(({ local, kind, occurrence }) => !local && kind !== 'impl' && occurrence === 1)
    .sort((a, b) => (counts.get(b.name) ?? -1) - (counts.get(a.name) ?? -1))
    .map(
      ({ name, qualifiedName, kind, signature, startLine, endLine }) =>
        ({ file, name, qualifiedName, kind, signature, startLine, endLine }) as SymbolItem,
    )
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

function linesFor({ file, dependants, items, more }: MappedFile): string[] {
  const rest = more > 0 ? `, ${counted(more, 'more symbol')}` : ''
  return [
    `${file} (${counted(dependants, 'dependant')}${rest})`,
    ...items.map((item) => `  ${linesOf(item)} ${describe(item)}`),
  ]
}
