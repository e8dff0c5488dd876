import type { Code } from '@forge/code'
import type { Parser, SymbolIndex } from '@forge/symbols'
import type { ToolContext } from '../core/tool.ts'
import { workspaceResource } from '../core/workspace.ts'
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

/** What names mean and what changes break, with the language servers behind it. */
export const codeOf = workspaceResource(
  async (workspace): Promise<Code> => {
    const [{ Code }, { graphOf }] = await Promise.all([import('@forge/code'), import('./graph.ts')])
    const { types } = workspace.settings
    return new Code({
      root: workspace.root,
      files: fileSetOf(workspace),
      parser: await parserOf(workspace),
      symbols: await symbolsOf(workspace),
      graph: await graphOf(workspace),
      types,
    })
  },
  (code) => code.close(),
)

/** A host that approves or confines each command has not allowed a server to run any. */
export function leaveOf({ workspace, host, signal }: ToolContext) {
  return { signal, mayRunCode: workspace.settings.allowEval && !host.authorizeCommand }
}
