import type { FileSet, GraphIndex } from '@forge/graph'
import { type Workspace, workspaceResource } from '../core/workspace.ts'
import { fileSetOf, searchOf } from './search.ts'
import { parserOf } from './symbols.ts'

export const graphOf = workspaceResource(
  async (workspace): Promise<GraphIndex> => {
    const [{ GraphIndex }, { preloadEdges }] = await Promise.all([
      import('@forge/graph'),
      import('@forge/wiring'),
    ])
    return new GraphIndex({
      root: workspace.root,
      files: filesOf(workspace),
      cacheDir: workspace.cacheDir('graph'),
      moreEdges: preloadEdges,
      workers: workspace.settings.astWorkers,
      parser: () => parserOf(workspace),
    })
  },
  (index) => index.close(),
)

/** The shared file set, which also tells the graph what it could not list. */
function filesOf(workspace: Workspace): FileSet {
  let unreadable: ReturnType<NonNullable<FileSet['unreadable']>> = []
  return {
    ...fileSetOf(workspace),
    unreadable: () => unreadable,
    async list() {
      const listed = await (await searchOf(workspace)).list()
      unreadable = listed.unreadable
      return listed.paths
    },
  }
}
