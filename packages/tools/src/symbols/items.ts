// What the views share: the `kind` filter, a symbol as an item and as a line, and paging.
import { nextPage, type Page, paginate } from '@forge/output-budget'
import { type ListedSymbol, SYMBOL_KINDS, type SymbolKind } from '@forge/symbols'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import type { SymbolsArguments } from './tool.ts'

export type SymbolItem = Omit<ListedSymbol, 'local' | 'forward'> & {
  file?: string
  /** Present on a prototype or an overload's signature. */
  forward?: true
}

export function kindsOf(kind: string | undefined): SymbolKind[] | undefined {
  const names =
    kind
      ?.toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean) ?? []
  const unknown = names.find((name) => !SYMBOL_KINDS.includes(name as SymbolKind))
  if (unknown !== undefined) {
    throw badArguments(
      `There is no kind ${JSON.stringify(unknown)}. Choose from: ${SYMBOL_KINDS.join(', ')}.`,
    )
  }
  return names.length > 0 ? SYMBOL_KINDS.filter((known) => names.includes(known)) : undefined
}

export function itemOf({ local: _local, forward, ...item }: ListedSymbol): SymbolItem {
  return forward ? { ...item, forward } : item
}

export function linesOf({ startLine, endLine }: Pick<SymbolItem, 'startLine' | 'endLine'>): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`
}

/** The signature with `shownName` in place of the name, and the kind unless it says that itself. */
export function describe(
  { name, kind, signature, qualifiedName, forward }: SymbolItem,
  shownName = qualifiedName,
): string {
  if (kind === 'section') return `${/^#+/.exec(signature)?.[0] ?? '#'} ${name}`
  const escaped = name.replace(/[^\w\s]/g, '\\$&')
  const ownName = new RegExp(
    `(?<![\\w$])(?:[\\w$]+(?:<[^<>]*>)?(?:\\.|::?))*${escaped}(?![\\w$]|<[^<>]*>::)`,
  )
  const text = ownName.test(signature)
    ? // What stands before a name that has no owner is its receiver, as in `fun String.toRate()`.
      signature.replace(ownName, (written) => (qualifiedName === name ? written : shownName))
    : `${shownName}: ${signature}`
  const saysKind = new RegExp(`^(?:\\w+ )*${kind}\\b`).test(text)
  return `${saysKind ? '' : `${kind} `}${text}${forward ? ';' : ''}`
}

const DEFAULT_LIMIT = 50

/** `query` is what selects the rows, and `content` changes whenever they might. */
export function pageOf<Item>(
  rows: readonly Item[],
  { cursor, limit }: SymbolsArguments,
  { workspace, budget }: ToolContext,
  { query, content }: { query: unknown; content: unknown },
): Page<Item> {
  return paginate(rows, {
    query: [workspace.root, 'ff_symbols', query],
    content,
    cursor,
    limit,
    defaultLimit: DEFAULT_LIMIT,
    budget,
  })
}

/** The last line of a page that is not the whole list. */
export function pageLine({
  items,
  offset,
  total,
  nextCursor,
  oversized,
}: Page<unknown>): string | undefined {
  if (offset === 0 && nextCursor === undefined) return undefined
  const range = `${offset + 1}-${offset + (oversized ? 1 : items.length)} of ${total}`
  return nextCursor === undefined
    ? `${range}, the last page.`
    : `${range}, incomplete. ${nextPage(nextCursor)}`
}

export function oversizedNote(symbol: SymbolItem | undefined): string | undefined {
  if (symbol === undefined) return undefined
  const place = `${symbol.file ? `${symbol.file}, ` : ''}lines ${symbol.startLine}-${symbol.endLine}`
  return `A ${symbol.kind} at ${place} has a name too long for a page. Read those lines.`
}

export function joined(separator: string, ...parts: (string | undefined | false)[]): string {
  return parts.filter(Boolean).join(separator)
}
