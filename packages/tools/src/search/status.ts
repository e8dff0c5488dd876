import { counted } from '@forge/output-budget'
import type { SearchStatus } from '@forge/search'
import { searchOf } from '@forge/workspace'
import type { StatusSection, ToolContext } from '../core/tool.ts'

/** Opening the search loads the addon, but reads and watches nothing. */
export async function searchSection({ workspace }: ToolContext): Promise<StatusSection> {
  const status = (await searchOf(workspace)).status()
  const native = status.engine === 'addon'
  const lines = native
    ? ['Native search: on', `Search index: ${health(status, workspace.settings.contentIndex)}`]
    : [`Native search: off, so ripgrep runs for each search (${status.reason})`]
  return { value: { search: { native, ...status } }, lines }
}

export async function rescanSearch({ workspace }: ToolContext): Promise<string> {
  const search = await searchOf(workspace)
  search.rescan()
  return `Search: rescanned ${counted((await search.list()).paths.length, 'file')}.`
}

function health(status: SearchStatus, hasContentIndex: boolean): string {
  const { freshness, reason, files, indexedFiles, pendingFiles, indexBytes } = status
  if (freshness === 'scan') return `none, each search scans (${reason})`
  if (freshness === 'unloaded') return 'not started'
  if (freshness === 'loading') return 'loading; searches scan meanwhile'
  const kept = freshness === 'watch' ? 'watched' : `checked on disk for each search (${reason})`
  const contents = hasContentIndex
    ? `${indexedFiles} indexed in ${Math.ceil(indexBytes / 2 ** 20)} MB, ${pendingFiles} waiting`
    : 'contents not indexed (FORGE_CONTENT_INDEX)'
  // A host's own grep and glob list files by other rules, and those are not counted.
  return `${files > 0 ? counted(files, 'file') : 'files'} ${kept}; ${contents}`
}
