import { type FileSet, GraphIndex } from '@forge/graph'
import { preloadEdges } from '@forge/wiring'
import { type Workspace, workspaceResource } from '../core/workspace.ts'
import { fileSetOf, searchOf } from './search.ts'

export const graphOf = workspaceResource(
  (workspace) =>
    new GraphIndex({
      root: workspace.root,
      files: filesOf(workspace),
      cacheDir: workspace.cacheDir('graph'),
      moreEdges: preloadEdges,
      workers: workspace.settings.astWorkers,
      parser: async () => (await import('./code.ts')).parserOf(workspace),
    }),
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
