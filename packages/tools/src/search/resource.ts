import type { Search } from '@forge/search'
import { workspaceResource } from '../core/workspace.ts'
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
