// The views of what is declared: a name's definitions, a file's outline, and a folder's map.

import { statSync } from 'node:fs'
import {
  asLines,
  asWords,
  counted,
  encodeCursor,
  jsonBytes,
  pageLine,
  present,
  startOf,
} from '@forge/output-budget'
import type { Coverage, Definition, FileOutline } from '@forge/symbols'
import { graphPath, resolveForRead, symbolsOf } from '@forge/workspace'
import { mapOf, parseAhead } from '@forge/workspace/symbols'
import { badArguments, noSuchFile, ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import {
  coverageNote,
  DEFAULT_LIMIT,
  describe,
  itemOf,
  kindsOf,
  type LookupArguments,
  listed,
  lookupOptions,
  missAdvice,
  pageOf,
  placeOf,
  type SymbolItem,
  statsOf,
} from './listing.ts'
import type { SymbolsArguments } from './tool.ts'

const SYMBOLS_PER_FILE = 5

export async function definitions(args: LookupArguments, context: ToolContext) {
  const kinds = kindsOf(args.kind)
  const options = lookupOptions(args, context)
  const found = await (await symbolsOf(context.workspace)).definitions(args.symbol, options)
  const rows = found.definitions.filter(({ kind }) => kinds?.includes(kind) ?? true).map(itemOf)
  const page = pageOf(rows, args, context)
  const miss = rows.length === 0 ? await explainMiss(args, found, context) : undefined
  await parseAhead(context.workspace)
  const fields = { view: 'definitions' as const, stats: statsOf(found.coverage) }
  return listed(
    page,
    { ...fields, ...present({ suggestions: miss?.suggestions }) },
    page.items.map((item) => `${item.file}:${describe(item)}`),
    [miss?.advice, coverageNote(found.coverage), oversizedNote(page.oversized)],
  )
}

async function explainMiss(
  args: LookupArguments,
  { definitions: ofAnyKind, coverage }: { definitions: Definition[]; coverage: Coverage },
  context: ToolContext,
) {
  const { symbol } = args
  const kinds = [...new Set(ofAnyKind.map(({ kind }) => kind))].join(', ')
  if (kinds)
    return { suggestions: [], advice: `${symbol} is defined only with another kind: ${kinds}.` }
  if (coverage.unsearched > 0)
    return { suggestions: [], advice: `Could not tell yet where ${symbol} is defined.` }
  const options = lookupOptions(args, context)
  const { suggestions, advice } = await missAdvice(context, symbol, options)
  const error = await (await symbolsOf(context.workspace)).hidingError(symbol, options)
  const doubt =
    error && `A parse error at ${error.file}:${error.line} (${error.message}) may hide one.`
  const miss = `No definition of ${symbol} found${placeOf(args)}.`
  return { suggestions, advice: asWords(miss, doubt, advice) }
}

function oversizedNote(symbol: SymbolItem | undefined): string | undefined {
  if (symbol === undefined) return undefined
  const place = `${symbol.file ? `${symbol.file}, ` : ''}lines ${symbol.startLine}-${symbol.endLine}`
  return `A ${symbol.kind} at ${place} has a name too long for a page. Read those lines.`
}

export async function outline(args: SymbolsArguments, context: ToolContext) {
  const { path, depth } = args
  const kind = kindsOf(args.kind)
  const scope = args.scope ?? (kind ? 'all' : 'declarations')
  const filters = { scope, ...present({ kind, depth }) }
  if (path === undefined)
    throw badArguments('view "outline" needs path. Send {"path": "src/app.ts"}.')
  const { file, real } = resolveForRead(context, path)
  const stats = statSync(real, { throwIfNoEntry: false })
  if (!stats) throw noSuchFile(file)
  if (!stats.isFile()) {
    const remedy = 'Name one, or send view "map" for a folder.'
    throw new ToolError('NOT_A_FILE', `${file} is not a file. ${remedy}`)
  }
  const found = await (await symbolsOf(context.workspace)).outline(file)
  await context.host.observe?.([real])

  const inScope = found.symbols.filter(({ local }) => !local || scope === 'all')
  const rows = inScope
    .filter((one) => one.level <= (depth ?? one.level) && (kind?.includes(one.kind) ?? true))
    .map(itemOf)
  const page = pageOf(rows, args, context, { query: [file, filters], content: found.hash })
  const { items, oversized, ...position } = page
  const available = found.symbols.length
  const count = `${rows.length < available ? `${rows.length} of ` : ''}${counted(available, 'symbol')}`
  const chosen = Object.entries(filters).map(([name, value]) => `${name} ${value}`)
  // A bundle or a test file may declare everything inside one function.
  const hidesAll = available > 0 && inScope.length === 0
  const { value, ...result } = listed(
    page,
    {},
    [`${file}: ${count} (${chosen.join(', ')})`, outlineLines(items)],
    [
      errorNote(found),
      oversizedNote(oversized),
      hidesAll && 'All are inside functions: send scope "all".',
    ],
  )
  const about = { path: file, snapshot: found.hash, filters, available, returned: items.length }
  const fields = { view: 'outline' as const, lang: found.language, page: { ...about, ...position } }
  return { ...result, value: { ...fields, items, ...present({ note: value.note }) } }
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
function outlineLines(items: readonly SymbolItem[]): string[] {
  let namespace: SymbolItem | undefined
  return items.map((item) => {
    const isInside =
      namespace && item.level > namespace.level && item.startLine <= namespace.endLine
    const prefix = isInside ? (namespace?.qualifiedName.length ?? 0) : 0
    const shownName =
      prefix > 0 ? item.qualifiedName.slice(prefix).replace(/^(?:\.|::)/, '') : item.qualifiedName
    if (item.kind === 'module') namespace = item
    return `${' '.repeat(item.level - 1)}${describe(item, shownName)}`
  })
}

/** Whole files until `limit` symbols or the budget are used up. A file without symbols counts as one. */
export async function map(args: SymbolsArguments, context: ToolContext) {
  const { workspace, budget, signal } = context
  const folder = graphPath(context, args.path ?? '.')
  if (!statSync(`${workspace.root}/${folder}`).isDirectory()) {
    throw badArguments(
      `view "map" needs a folder, and ${folder} is a file. Use view "outline" for it.`,
    )
  }
  const kinds = kindsOf(args.kind)
  const { files: ranked, fingerprint, incomplete } = await mapOf(context, folder)
  const scope = { query: [workspace.root, 'map', folder, kinds], content: fingerprint }
  const { offset, limit } = startOf({ ...args, ...scope, defaultLimit: DEFAULT_LIMIT })

  const files: { file: string; dependants: number }[] = []
  const [items, lines]: [SymbolItem[], string[]] = [[], []]
  let [rows, bytes] = [0, 0]
  for (const { symbols, ...entry } of ranked.slice(offset)) {
    signal.throwIfAborted()
    const { file, dependants } = entry
    const wanted = (await symbols()).filter(({ kind }) => kinds?.includes(kind) ?? true)
    const shown = wanted
      .slice(0, Math.min(SYMBOLS_PER_FILE, limit - rows))
      .map(
        ({ name, qualifiedName, kind, signature, startLine, endLine }) =>
          ({ file, name, qualifiedName, kind, signature, startLine, endLine }) as SymbolItem,
      )
      .filter((item) => jsonBytes(item) < budget.item / SYMBOLS_PER_FILE)
    bytes += jsonBytes({ ...entry, items: shown })
    if (bytes > budget.page && files.length > 0) break
    const more = wanted.length - shown.length
    const rest = more > 0 ? `, ${counted(more, 'more symbol')}` : ''
    lines.push(`${file} (${counted(dependants, 'dependant')}${rest})`)
    lines.push(...shown.map((item) => `  ${describe(item)}`))
    files.push(entry)
    items.push(...shown)
    rows += Math.max(1, shown.length)
    if (rows >= limit) break
  }

  const [next, total] = [offset + files.length, ranked.length]
  const nextCursor = next < total ? encodeCursor(scope, [next, limit]) : undefined
  const heading =
    total === 0
      ? `${folder} has no source files in a language of the import graph. List it with ff_find.`
      : `${folder}: ${counted(total, 'source file')}, the most depended-on first`
  const ending = pageLine(offset, files.length, counted(total, 'file'), nextCursor)
  return {
    value: { view: 'map' as const, items, files, total, incomplete, ...present({ nextCursor }) },
    text: asLines(offset === 0 && heading, lines, ending),
    negative: total === 0,
  }
}
