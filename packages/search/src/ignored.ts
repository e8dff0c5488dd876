// What a search passed over: the entries on disk, near its start, that its listing lacks.
import { type Dirent, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Engine, EngineScope } from './engine.ts'
import { byPath } from './paths.ts'
import type { Ignored } from './types.ts'

const MOST_FOLDERS = 100
const MOST_PATHS = 20

export async function ignoredIn(
  root: string,
  engine: Engine,
  scopes: readonly EngineScope[],
  stop: AbortSignal,
): Promise<Ignored> {
  const walks = scopes.filter((scope) => !scope.isFile && scope.ignore !== 'never')
  let listed = '\0'
  for (const scope of walks)
    listed += (await engine.list({ ...scope, filters: [] }, false, stop)).paths
  if (stop.aborted) return { paths: [], complete: false }

  const paths = new Set<string>()
  const folders = walks.map((scope) => scope.path && `${scope.path}/`)
  for (const [visited, folder] of folders.entries()) {
    if (visited >= MOST_FOLDERS || paths.size >= MOST_PATHS)
      return { paths: [...paths], complete: false }
    const seen = namesIn(listed, folder)
    for (const entry of entriesOf(resolve(root, folder))) {
      const name = entry.isDirectory() ? `${entry.name}/` : entry.name
      const path = folder + name
      if (seen.has(name)) {
        if (entry.isDirectory()) folders.push(path)
      } else if (entry.isFile() || entriesOf(resolve(root, path)).length > 0) {
        paths.add(path)
      }
    }
  }
  return { paths: [...paths], complete: true }
}

/** The names of the files, and with `/` of the folders, that the listing has in `folder`. */
function namesIn(listed: string, folder: string): Set<string> {
  const names = new Set<string>()
  const start = `\0${folder}`
  let last = ''
  for (let at = listed.indexOf(start); at !== -1; at = listed.indexOf(start, at + 1)) {
    const from = at + start.length
    if (last.endsWith('/') && listed.startsWith(last, from)) continue
    last = /^[^/]*\/?/.exec(listed.slice(from, listed.indexOf('\0', from)))?.[0] ?? ''
    names.add(last)
  }
  return names
}

/** Files and folders that a search could look at. An unreadable folder is the search's to report. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.name !== '.git' && (entry.isFile() || entry.isDirectory()))
      .sort((a, b) => byPath(a.name, b.name))
  } catch {
    return []
  }
}
