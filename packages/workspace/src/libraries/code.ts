import type { Code } from '@forge/code'
import type { Caller } from '../core/caller.ts'
import { workspaceResource } from '../core/workspace.ts'
import { graphOf } from './graph.ts'
import { fileSetOf } from './search.ts'
import { parserOf, symbolsOf } from './symbols.ts'

/** What names mean and what changes break, with the language servers behind it. */
export const codeOf = workspaceResource(
  async (workspace): Promise<Code> => {
    const { Code } = await import('@forge/code')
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
export function leaveOf({ workspace, host, signal }: Caller) {
  return { signal, mayRunCode: workspace.settings.allowEval && !host.authorizeCommand }
}
