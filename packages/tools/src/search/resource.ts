import type { Search } from '@forge/search'
import { workspaceResource } from '../core/workspace.ts'

export const searchOf = workspaceResource(
  async (workspace): Promise<Search> => {
    const { Search } = await import('@forge/search')
    const { searchNative, addonPath, resident, contentIndex } = workspace.settings
    return new Search({
      root: workspace.root,
      addon: { enabled: searchNative, path: addonPath },
      resident,
      contentIndex,
      // Naming the folder takes a hash, and most searches never need it.
      get dataDir() {
        return workspace.cachePath('frecency')
      },
    })
  },
  (search) => search.dispose(),
)
