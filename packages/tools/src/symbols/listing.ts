// What the views share: where they look, a symbol as a line, how far they got, and their pages.

import {
  asLines,
  asWords,
  counted,
  type Page,
  type Part,
  pageLine,
  paginate,
  present,
  shorten,
  some,
} from '@forge/output-budget'
import { escapeRegex } from '@forge/source'
import {
  type Coverage,
  type ListedSymbol,
  type LookupOptions,
  SYMBOL_KINDS,
  type SymbolKind,
} from '@forge/symbols'
import { symbolsOf } from '@forge/workspace'
import { filesWithin } from '@forge/workspace/symbols'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { scopeOf } from '../search/repair.ts'
import type { SymbolsArguments } from './tool.ts'

export type LookupArguments = SymbolsArguments & { symbol: string }

export type SymbolItem = Omit<ListedSymbol, 'local' | 'forward'> & {
  file?: string
  /** Present on a prototype or an overload's signature. */
  forward?: true
}

export const DEFAULT_LIMIT = 50
/** How many files that were not understood get their reason, and how many their name. */
const MAX_NAMED = 2
const MAX_LISTED = 40

export function kindsOf(kind = ''): SymbolKind[] | undefined {
  const names: string[] = kind.toLowerCase().match(/[^\s,]+/g) ?? []
  const unknown = names.find((name) => !SYMBOL_KINDS.includes(name as SymbolKind))
  if (unknown !== undefined) {
    throw badArguments(
      `There is no kind ${JSON.stringify(unknown)}. Choose from: ${SYMBOL_KINDS.join(', ')}.`,
    )
  }
  return names.length > 0 ? SYMBOL_KINDS.filter((known) => names.includes(known)) : undefined
}

export function lookupOptions(
  { path, glob }: LookupArguments,
  context: ToolContext,
): LookupOptions {
  const { signal } = context
  if (path === undefined && glob === undefined) return { signal }
  return { signal, within: filesWithin(context, scopeOf(context, path), glob?.trim().split(/\s+/)) }
}

export function itemOf({ local: _local, forward, ...item }: ListedSymbol): SymbolItem {
  return forward ? { ...item, forward } : item
}

/** Its lines, its signature with `shownName` in place of the name, and the kind unless it says that itself. */
export function describe(
  { name, kind, signature, qualifiedName, forward, startLine, endLine }: SymbolItem,
  shownName = qualifiedName,
): string {
  const lines = startLine === endLine ? startLine : `${startLine}-${endLine}`
  if (kind === 'section') return `${lines} ${/^#+/.exec(signature)?.[0] ?? '#'} ${name}`
  const escaped = escapeRegex(name)
  const ownName = new RegExp(
    `(?<![\\w$])(?:[\\w$]+(?:<[^<>]*>)?(?:\\.|::?))*${escaped}(?![\\w$]|<[^<>]*>::)`,
  )
  const text = ownName.test(signature)
    ? // What stands before a name that has no owner is its receiver, as in `fun String.toRate()`.
      signature.replace(ownName, (written) => (qualifiedName === name ? written : shownName))
    : `${shownName}: ${signature}`
  const saysKind = new RegExp(`^(?:\\w+ )*${kind}\\b`).test(text)
  return `${lines} ${saysKind ? '' : `${kind} `}${text}${forward ? ';' : ''}`
}

/** `query` is what selects the rows beside the arguments, and `content` changes whenever they might. */
export function pageOf<Item>(
  rows: readonly Item[],
  { cursor, limit, view, symbol, path, glob, kind }: SymbolsArguments,
  { workspace, budget }: ToolContext,
  { query = [view, symbol, path, glob, kindsOf(kind)] as unknown, content = rows as unknown } = {},
): Page<Item> {
  const scope = { query: [workspace.root, 'ff_symbols', query], content }
  return paginate(rows, { ...scope, cursor, limit, defaultLimit: DEFAULT_LIMIT, budget })
}

/** A page as a result: its lines, then its notes, then the way on. */
export function listed<Item, Fields>(
  page: Page<Item>,
  fields: Fields,
  lines: Part[],
  notes: Part[],
) {
  const { items, offset, total, nextCursor, oversized } = page
  const note = asWords(...notes)
  return {
    value: { ...fields, items, total, ...present({ nextCursor, note }) },
    text: asLines(
      ...lines,
      note,
      pageLine(offset, oversized ? 1 : items.length, total, nextCursor),
    ),
    negative: total === 0,
  }
}

export function statsOf({ candidates, parsed, unsearched, skipped }: Coverage) {
  const complete = unsearched === 0 && skipped.length === 0
  return { candidates, parsed, skipped: skipped.length, timedOut: unsearched > 0, complete }
}

export function coverageNote({ candidates, unsearched, skipped }: Coverage): string {
  const reasons = skipped
    .slice(0, MAX_NAMED)
    .map(({ file, reason }) => shorten(reason.includes(file) ? reason : `${file}: ${reason}`).text)
  const others = skipped.slice(MAX_NAMED).map(({ file }) => file)
  if (others.length > 0) reasons.push(`also ${some(others, MAX_LISTED - MAX_NAMED)}`)
  return asWords(
    unsearched > 0 &&
      `Incomplete: time ran out with ${unsearched} of ${candidates} files to go. Repeat the call to go on, or narrow path.`,
    skipped.length > 0 &&
      `Incomplete: skipped ${counted(skipped.length, 'file')} (${reasons.join('; ')}); use ff_grep there.`,
  )
}

export function placeOf({ path, glob }: LookupArguments): string {
  return `${path ? ` in ${path}` : ''}${glob ? ` matching ${glob}` : ''}`
}

/** What to try after a miss. */
export async function missAdvice(
  { workspace }: ToolContext,
  symbol: string,
  options: LookupOptions,
) {
  const index = await symbolsOf(workspace)
  const suggestions = (await index.suggest(symbol, options)).filter((name) => name.length <= 200)
  const advice =
    suggestions.length > 0
      ? `Near names: ${suggestions.join(', ')}.`
      : 'Names are exact; ff_grep searches all text.'
  return { suggestions, advice }
}
