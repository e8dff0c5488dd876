// What a search passed over: the entries on disk, near its start, that its listing lacks.
import { type Dirent, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Engine, type EngineScope, unpackPaths } from './engine.ts'
import { listAll } from './merge.ts'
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
  const whole = walks.map((scope) => ({ ...scope, filters: [] }))
  const listed = unpackPaths((await listAll(root, engine, whole, false, stop)).paths)
  if (stop.aborted) return { paths: [], complete: false }

  const paths = new Set<string>()
  const folders = walks.map((scope) => scope.path && `${scope.path}/`)
  for (const [visited, folder] of folders.entries()) {
    if (visited >= MOST_FOLDERS || paths.size >= MOST_PATHS)
      return { paths: [...paths], complete: false }
    for (const entry of entriesOf(resolve(root, folder))) {
      const name = entry.isDirectory() ? `${entry.name}/` : entry.name
      const path = folder + name
      const next = firstFrom(listed, path)
      if (entry.isFile() ? next === path : next?.startsWith(path)) {
        if (entry.isDirectory()) folders.push(path)
      } else if (entry.isFile() || entriesOf(resolve(root, path)).length > 0) {
        paths.add(path)
      }
    }
  }
  return { paths: [...paths], complete: true }
}

/** The first of the sorted paths that is not before `path`. */
function firstFrom(sorted: readonly string[], path: string): string | undefined {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (byPath(sorted[middle] as string, path) < 0) low = middle + 1
    else high = middle
  }
  return sorted[low]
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
