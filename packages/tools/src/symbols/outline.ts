import { statSync } from 'node:fs'
import { counted } from '@forge/output-budget'
import type { FileOutline, ListedSymbol, SymbolKind } from '@forge/symbols'
import { resolveForRead, symbolsOf } from '@forge/workspace'
import { badArguments, ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import {
  describe,
  itemOf,
  joined,
  kindsOf,
  linesOf,
  oversizedNote,
  pageLine,
  pageOf,
  type SymbolItem,
} from './items.ts'
import type { SymbolsArguments } from './tool.ts'

export interface Filters {
  scope: 'declarations' | 'all'
  kind?: SymbolKind[]
  depth?: number
}

export async function outline(args: SymbolsArguments, context: ToolContext) {
  const filters = filtersOf(args)
  const { file, real } = fileOf(args.path, context)
  const found = await (await symbolsOf(context.workspace)).outline(file)
  await context.host.observe?.([real])

  const rows = found.symbols.filter((symbol) => passes(symbol, filters)).map(itemOf)
  const page = pageOf(rows, args, context, { query: [file, filters], content: found.hash })
  const { items, oversized, ...position } = page
  const available = found.symbols.length
  const note = joined(' ', errorNote(found), oversizedNote(oversized), scopeNote(found, filters))
  const count =
    rows.length === available
      ? counted(available, 'symbol')
      : `${rows.length} of ${counted(available, 'symbol')}`
  return {
    value: {
      view: 'outline' as const,
      lang: found.language,
      items,
      page: {
        path: file,
        snapshot: found.hash,
        filters,
        available,
        returned: items.length,
        ...position,
      },
      ...(note && { note }),
    },
    text: joined(
      '\n',
      `${file}: ${count} (${describeFilters(filters)})`,
      linesFor(items),
      note,
      pageLine(page),
    ),
    negative: rows.length === 0,
  }
}

function fileOf(path: string | undefined, context: ToolContext) {
  if (path === undefined)
    throw badArguments('view "outline" needs path. Send {"path": "src/app.ts"}.')
  const resolved = resolveForRead(context, path)
  const stats = statSync(resolved.real, { throwIfNoEntry: false })
  if (stats === undefined) {
    throw new ToolError(
      'ENOENT',
      `${resolved.file} does not exist. ff_find locates a file by an approximate name.`,
    )
  }
  if (stats.isFile()) return resolved
  throw new ToolError(
    'NOT_A_FILE',
    `${resolved.file} is not a file. Name one, or send view "map" for a folder.`,
  )
}

function filtersOf({ kind, scope, depth }: SymbolsArguments): Filters {
  const kinds = kindsOf(kind)
  return {
    scope: scope ?? (kinds ? 'all' : 'declarations'),
    ...(kinds && { kind: kinds }),
    ...(depth && { depth }),
  }
}

function passes({ local, kind, level }: ListedSymbol, filters: Filters): boolean {
  if (local && filters.scope === 'declarations') return false
  return level <= (filters.depth ?? level) && (filters.kind?.includes(kind) ?? true)
}

function describeFilters({ scope, kind, depth }: Filters): string {
  return joined(
    ', ',
    `scope ${scope}`,
    kind && `kind ${kind.join(',')}`,
    depth !== undefined && `depth ${depth}`,
  )
}

/** A bundle or a test file may declare everything inside one function. */
function scopeNote({ symbols }: FileOutline, { scope }: Filters): string | undefined {
  const hidesAll =
    scope === 'declarations' && symbols.length > 0 && symbols.every(({ local }) => local)
  return hidesAll ? 'All are inside functions: send scope "all".' : undefined
}

function errorNote({ errorCount, firstError, unreadLine }: FileOutline): string | undefined {
  if (unreadLine !== undefined) {
    return `The grammar cannot read line ${unreadLine}, which may well be valid. Symbols there may be missing.`
  }
  if (firstError === undefined) return undefined
  const where = `${errorCount > 1 ? 'the first ' : ''}at line ${firstError.line}`
  return `${counted(errorCount, 'parse error')}, ${where} (${firstError.message}). Symbols there may be missing.`
}

/** A namespace that is on the page is not repeated in its members' names. */
function linesFor(items: readonly SymbolItem[]): string {
  let namespace: SymbolItem | undefined
  const lines = items.map((item) => {
    const isInside =
      namespace && item.level > namespace.level && item.startLine <= namespace.endLine
    const prefix = isInside ? (namespace?.qualifiedName.length ?? 0) : 0
    const shownName =
      prefix > 0 ? item.qualifiedName.slice(prefix).replace(/^(?:\.|::)/, '') : item.qualifiedName
    if (item.kind === 'module') namespace = item
    return `${' '.repeat(item.level - 1)}${linesOf(item)} ${describe(item, shownName)}`
  })
  return lines.join('\n')
}
