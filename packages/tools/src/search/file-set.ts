import type { FileSet } from '@forge/source'
import type { Workspace } from '../core/workspace.ts'
import { searchOf } from './resource.ts'

export function fileSetOf(workspace: Workspace): Required<Omit<FileSet, 'unreadable'>> {
  return {
    async list() {
      const search = await searchOf(workspace)
      return (await search.list()).paths
    },
    async changesSince(mark) {
      const search = await searchOf(workspace)
      return search.changesSince(mark)
    },
    async containing(word, { signal, ignoreCase } = {}) {
      const search = await searchOf(workspace)
      const { paths, unreadable } = await search.filesContaining(word, {
        case: ignoreCase ? 'insensitive' : 'sensitive',
        signal,
      })
      // A file that could not be read may hold the word. The caller's own read will say why not.
      return [...paths, ...unreadable.map(({ path }) => path)]
    },
  }
}
