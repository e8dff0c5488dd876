import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Outlined } from '@forge/symbols'
import { parserOf, type ResolvedPath, resolveForRead, workspaceResource } from '@forge/workspace'
import { LRUCache } from 'lru-cache/raw'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import type { Selection } from './tool.ts'

/** What an entry of `files` stands for: each of a name's definitions or overloads is a selection. */
export async function selectionsOf(
  context: ToolContext,
  entry: string | Selection,
): Promise<Selection[]> {
  const { root } = context.workspace
  const isName = typeof entry === 'string' && /^#./.test(entry) && !existsSync(resolve(root, entry))
  const named = isName
    ? await (await import('./by-name.ts')).definitionsOf(context, entry.slice(1))
    : [parseSelection(root, entry)]
  return (await Promise.all(named.map((one) => withNamesakes(context, one)))).flat()
}

/** Reads `path`, `path#Symbol` and `path:10-20`. A file that really has such a name wins. */
function parseSelection(root: string, entry: string | Selection): Selection {
  if (typeof entry !== 'string') return entry
  const isFile = (path: string) => {
    try {
      return statSync(resolve(root, path)).isFile()
    } catch {
      return false
    }
  }
  if (isFile(entry)) return { path: entry }

  const [, path, first, last] = /^(.+)(?::L?|#L)(\d+)(-L?\d*)?$/.exec(entry) ?? []
  if (path !== undefined) {
    const end = last === undefined ? first : last.replace(/\D/g, '')
    return { path, startLine: Number(first), ...(end && { endLine: Number(end) }) }
  }
  // Both a file's name and a private member's may hold a `#`.
  const marks = [...entry.matchAll(/(?<=.)#(?=.)/g)].map((mark) => mark.index)
  const mark = marks.find((at) => isFile(entry.slice(0, at))) ?? marks[0]
  return mark === undefined
    ? { path: entry }
    : { path: entry.slice(0, mark), symbol: entry.slice(mark + 1) }
}

/** The lines that a selection means. A symbol comes with its leading comment. */
export async function rangeOf(
  context: ToolContext,
  path: ResolvedPath,
  { symbol, startLine, endLine }: Selection,
): Promise<{ startLine: number; endLine: number; isInDoubt?: boolean }> {
  if (symbol === undefined) {
    const range = { startLine: startLine ?? 1, endLine: endLine ?? Infinity }
    if (range.startLine >= 1 && range.endLine >= range.startLine) return range
    throw badArguments(
      `Lines count from 1, and endLine is not before startLine: ${startLine}-${endLine} is no range.`,
    )
  }
  if (startLine !== undefined || endLine !== undefined) {
    throw badArguments('symbol excludes startLine and endLine. Send one or the other.')
  }
  const { selectSymbol } = await loadSymbols()
  const found = selectSymbol(await outlined(context, path), symbol)
  return {
    startLine: found.commentStartLine ?? found.startLine,
    endLine: found.endLine,
    isInDoubt: !found.clean,
  }
}

/** Overloads and accessors of one name become a selection each, named by signature. */
async function withNamesakes(context: ToolContext, selection: Selection) {
  if (selection.symbol === undefined) return [selection]
  const { addressOf, selectSymbols } = await loadSymbols()
  try {
    const file = await outlined(context, resolveForRead(context, selection.path))
    const found = selectSymbols(file, selection.symbol)
    if (found.length === 1) return [selection]
    return found.map((symbol) => ({ ...selection, symbol: addressOf(file, symbol) }))
  } catch {
    // It fails again in its turn on the page, where the cause is shown.
    return [selection]
  }
}

async function outlined({ workspace }: ToolContext, { real, file }: ResolvedPath) {
  const { readSource } = await loadSymbols()
  const source = { path: file, text: await readSource(real) }
  const recent = await recentOutlines(workspace)
  const known = recent.get(file)
  if (known?.text === source.text) return known
  const { symbols } = await (await parserOf(workspace)).outline(source)
  recent.set(file, { ...source, symbols })
  return { ...source, symbols }
}

let library: Promise<typeof import('@forge/symbols')> | undefined

/** Each `import()` resolves its path again, which takes as long as reading a symbol does. */
function loadSymbols() {
  library ??= import('@forge/symbols')
  return library
}

/** An agent reads one symbol after another from the same few files. */
const recentOutlines = workspaceResource(
  () =>
    new LRUCache<string, Outlined>({
      maxSize: RECENT_CHARACTERS,
      sizeCalculation: ({ text }) => text.length + 1,
    }),
)

const RECENT_CHARACTERS = 4_000_000
