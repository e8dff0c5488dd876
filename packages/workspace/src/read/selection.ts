// The lines that a file, a range or a symbol stands for.

import type { Outlined } from '@forge/symbols'
import { LRUCache } from 'lru-cache/raw'
import type { Caller } from '../core/caller.ts'
import { BAD_ARGUMENTS, WorkspaceError } from '../core/error.ts'
import { type ResolvedPath, resolveForRead } from '../core/paths.ts'
import { workspaceResource } from '../core/workspace.ts'
import { parserOf, symbolsOf } from '../libraries/symbols.ts'

export interface Selection {
  path: string
  symbol?: string | undefined
  startLine?: number | undefined
  endLine?: number | undefined
}

const RECENT_CHARACTERS = 8 * 1024 * 1024

/** An agent reads one symbol after another from the same files. */
const recentOutlines = workspaceResource(
  () =>
    new LRUCache<string, Outlined>({
      maxSize: RECENT_CHARACTERS,
      sizeCalculation: ({ text, symbols }) => text.length + 300 * (symbols.length + 1),
    }),
)

/** A selection for each definition of a name, in any file. A prototype counts only without a body. */
export async function selectionsNamed({ workspace, signal }: Caller, name: string) {
  const { definitions, coverage } = await (await symbolsOf(workspace)).definitions(name, { signal })
  const bodies = definitions.filter(({ forward }) => !forward)
  const found = new Map(
    (bodies.length > 0 ? bodies : definitions).map(({ file: path, qualifiedName: symbol }) => [
      `${path}#${symbol}`,
      { path, symbol },
    ]),
  )
  return { selections: [...found.values()], coverage }
}

/** The lines that a selection means. A symbol comes with its leading comment. */
export async function rangeOf(
  context: Caller,
  path: ResolvedPath,
  { symbol, startLine, endLine }: Selection,
): Promise<{ startLine: number; endLine: number; isInDoubt?: boolean }> {
  if (symbol === undefined) {
    const range = { startLine: startLine ?? 1, endLine: endLine ?? Infinity }
    if (range.startLine >= 1 && range.endLine >= range.startLine) return range
    throw new WorkspaceError(
      BAD_ARGUMENTS,
      `Lines count from 1, and endLine is not before startLine: ${startLine}-${endLine} is no range.`,
    )
  }
  if (startLine !== undefined || endLine !== undefined) {
    throw new WorkspaceError(
      BAD_ARGUMENTS,
      'symbol excludes startLine and endLine. Send one or the other.',
    )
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
export async function withNamesakes(context: Caller, selection: Selection) {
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

async function outlined({ workspace }: Caller, { real, file }: ResolvedPath) {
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
