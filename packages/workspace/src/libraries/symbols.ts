import { LineIndex } from '@forge/source'
import type { Parser, SymbolIndex } from '@forge/symbols'
import { type Workspace, workspaceResource } from '../core/workspace.ts'
import { fileSetOf } from './search.ts'

/** The parser pool, for text in memory. Symbols, edits and the graph share it. */
export const parserOf = workspaceResource(
  async ({ settings }): Promise<Parser> => {
    const { createParser } = await import('@forge/symbols')
    return createParser({
      native: { enabled: settings.parseNative, path: settings.addonPath },
      grammarDir: settings.grammarDir,
      workers: settings.astWorkers,
    })
  },
  (parser) => parser.close(),
)

/** Cached outlines, and lookups across the workspace's files. */
export const symbolsOf = workspaceResource(async (workspace): Promise<SymbolIndex> => {
  const { createSymbolIndex } = await import('@forge/symbols')
  return createSymbolIndex({
    root: workspace.root,
    files: fileSetOf(workspace),
    parser: await parserOf(workspace),
    cacheDir: workspace.cacheDir('symbols'),
  })
})

/** The innermost symbol at each line of a text, from 1. A text that cannot be outlined has none. */
export async function symbolsAt(
  workspace: Workspace,
  source: { path: string; text: string },
  lines: readonly number[],
): Promise<(string | undefined)[]> {
  const { hasSymbols } = await import('@forge/symbols')
  if (lines.length === 0 || !hasSymbols(source.path)) return []
  const index = new LineIndex(source.text)
  const offsets = lines.map((line) => index.startOf(line))
  return (await parserOf(workspace)).enclosingNames(source, offsets).catch(() => [])
}
