// The other files whose types a change can break.
import { posix } from 'node:path'
import type { Edge, Graph } from '@forge/graph'
import { wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import { type Change, type ChangedFile, textOf } from './change.ts'

export interface Reach {
  /** Files that depend on the change and spell a name that it touched, or take all names. */
  near: string[]
  /** The other files that depend on it, nearest first. */
  far: string[]
  graph?: Graph
}

const MAX_TOUCHED_NAMES = 200

export async function reachOf(change: Change, files: readonly ChangedFile[]): Promise<Reach> {
  const all = await Promise.all(
    files.map(async (one) => ({ ...one, ...(await change.extentOf(one)) })),
  )
  const outward = all.filter(({ breaks }) => breaks === 'spellers' || breaks === 'dependants')
  if (outward.length === 0) return { near: [], far: [] }

  const graph = await change.current()
  const isGone = outward.some(({ before, after }) => !before || !after)
  const graphs = isGone
    ? await change.graphs().then(({ before, after }) => [before, after])
    : [graph]
  const system = traitsOf(files[0]?.file ?? '')?.modules
  const reached = new Set(outward.map(({ file }) => file))
  const names = [
    ...new Set((await Promise.all(outward.map((changed) => changed.names()))).flat()),
  ].slice(0, MAX_TOUCHED_NAMES)
  const addAll = (paths: Iterable<string>) => {
    for (const path of paths) if (traitsOf(path)?.modules === system) reached.add(path)
  }
  // Files of one package, and scripts that are no modules, use each other without an import.
  const folders = new Set(
    system === 'go' || system === 'java' ? outward.map(({ file }) => posix.dirname(file)) : [],
  )
  if (folders.size > 0) addAll(graph.sources.filter((path) => folders.has(posix.dirname(path))))
  const isGlobal = ({ file, before, after }: ChangedFile) =>
    system === 'javascript' &&
    (!graphs.some((one) => one.facts(file)?.esm) ||
      /declare (?:global|module)/.test(textOf(before) + textOf(after)))
  if (outward.some(isGlobal))
    for (const name of names.slice(0, 20)) addAll(await graph.containing(name))
  for (const path of reached) for (const one of graphs) addAll(one.referrers(path))
  for (const { file } of files) reached.delete(file)

  const direct = new Set(
    isGone ? outward.flatMap(({ file }) => graphs.flatMap((one) => one.referrers(file))) : [],
  )
  const holders =
    names.length <= 8
      ? new Set((await Promise.all(names.map((name) => graph.containing(name)))).flat())
      : undefined
  const spells = (path: string) => {
    const text = holders?.has(path) === false ? '' : (graph.read(path)?.text ?? '')
    return names.some((name) => wordOffsets(text, name).length > 0)
  }
  const isFarReaching = outward.some(({ breaks }) => breaks === 'dependants')
  // `export *` and `import * as all` take a new name without spelling it.
  const sources = new Set([...reached, ...files.map(({ file }) => file)])
  const isWhole = ({ to, bindings = [] }: Edge) =>
    sources.has(to) && (bindings.length === 0 || bindings.some(({ imported }) => imported === '*'))
  const takesWhole = (path: string) =>
    !isFarReaching && system === 'javascript' && graph.dependencies(path).some(isWhole)
  const { near = [], far = [] } = Object.groupBy(reached, (path) =>
    direct.has(path) || spells(path) || takesWhole(path) ? 'near' : 'far',
  )
  return { near, far: isFarReaching ? far : [], graph }
}
