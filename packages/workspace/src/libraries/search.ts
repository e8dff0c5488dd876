// The libraries as a workspace holds them: each is opened on first need, once. Search's file set and
// change feed keep all the others current.

import type { Scope, Search } from '@forge/search'
import type { FileSet } from '@forge/source'
import { type Workspace, workspaceResource } from '../core/workspace.ts'
import { sharedSearch } from './shared-search.ts'

export const searchOf = workspaceResource(
  async (workspace): Promise<Search> => {
    const { Search } = await import('@forge/search')
    const { searchNative, addonPath, resident, contentIndex } = workspace.settings
    const search = new Search({
      root: workspace.root,
      addon: { enabled: searchNative, path: addonPath },
      resident,
      contentIndex,
      // Naming the folder takes a hash, and most searches never need it.
      get dataDir() {
        return workspace.cachePath('frecency')
      },
    })
    return workspace.shared ? sharedSearch(workspace, search) : search
  },
  (search) => search.dispose(),
)

/** `scope` narrows `containing` alone. */
export function fileSetOf(
  workspace: Workspace,
  scope?: Scope,
): Required<Omit<FileSet, 'unreadable'>> {
  return {
    async list() {
      const search = await searchOf(workspace)
      return (await search.list()).paths
    },
    async changesSince(mark) {
      const search = await searchOf(workspace)
      return search.changesSince(mark)
    },
    async eventsSince(mark) {
      // The watched folders would take longer to cross from another process than they save.
      if (workspace.shared) return { mark: '', paths: undefined, watched: new Set() }
      const search = await searchOf(workspace)
      return search.eventsSince(mark)
    },
    async containing(word, { signal, ignoreCase } = {}) {
      const search = await searchOf(workspace)
      const { paths, unreadable } = await search.filesContaining(word, {
        ...scope,
        case: ignoreCase ? 'insensitive' : 'sensitive',
        signal,
      })
      // A file that could not be read may hold the word. The caller's own read will say why not.
      return [...paths, ...unreadable.map(({ path }) => path)]
    },
  }
}
