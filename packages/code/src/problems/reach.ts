// How far a change can be felt. Most edits stay inside the body of a function whose type is written
// out, and then no other file needs a look.
import { posix } from 'node:path'
import type { Graph } from '@forge/graph'
import { hasSymbols, type Parser, wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import { type Change, type ChangedFile, textOf } from './change.ts'

export interface Reach {
  /** Files that depend on the change and spell a name that it touched. */
  near: string[]
  /** The other files that depend on it, nearest first. */
  far: string[]
  graph?: Graph
}

/** What lets a line matter to other files: it imports, exports, decorates or assigns an attribute. */
const OUTWARD =
  /\b(?:import|require|use|include|exports?|global|impl)\b|^\s*(?:@|#\[)|\b(?:self|this)\.\w+\s*(?::[^=\n]+)?=(?!=)/m
const MAX_TOUCHED_NAMES = 200

/** The old and the new text, each with the span in which it differs from the other. */
function sidesOf({ file: path, before, after }: ChangedFile) {
  const [old, now] = [textOf(before), textOf(after)]
  const shortest = Math.min(old.length, now.length)
  let [head, tail] = [0, 0]
  while (head < shortest && old[head] === now[head]) head++
  while (tail < shortest - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++
  return hasSymbols(path)
    ? [old, now].map((text) => ({ path, text, from: head, to: text.length - tail }))
    : []
}

/** The signature of the function whose body holds the whole change, if one does. */
async function bodyOf(parser: Parser, changed: ChangedFile): Promise<string | undefined> {
  const signatures = sidesOf(changed).map(async ({ from, to, ...source }) => {
    const { text } = source
    const lines = text.slice(
      text.lastIndexOf('\n', from - 1) + 1,
      text.indexOf('\n', to) + 1 || text.length,
    )
    if (from === 0 || OUTWARD.test(lines)) return undefined
    // A body in Python ends with its last character.
    const ends = [from - 1, /^\s*$/.test(text[to] ?? '') ? Math.max(from, to) - 1 : to]
    const around = await parser.enclosing(source, ends).catch(() => [])
    const [first, last] = around.map((symbols) => symbols.findLast(({ local }) => !local))
    const isBody = first && first === last && /function|method/.test(first.kind)
    return isBody && !first.signature.endsWith('…') ? first.signature : undefined
  })
  const [was, is] = await Promise.all(signatures)
  return was === is ? is : undefined
}

/** The names of the declarations that the change lies in or covers. */
async function namesOf(parser: Parser, changed: ChangedFile): Promise<string[]> {
  const names = sidesOf(changed).map(async ({ from, to, ...source }) => {
    const { symbols = [] } = await parser.outline(source).catch(() => ({ symbols: undefined }))
    const touched = symbols.filter((one) => !one.local && one.from <= to && from <= one.to)
    const last = touched.at(-1)
    // Who calls a method spells its name. Who builds an object spells that of the class.
    const isInMethod =
      last?.kind === 'method' && last.from <= from && !/constructor|__init__/.test(last.name)
    return (isInMethod ? [last] : touched).map(({ name }) => name)
  })
  return (await Promise.all(names)).flat()
}

/** Whether any import, export or declaration can have changed. */
export async function touchesNames({ files, project }: Change): Promise<boolean> {
  for (const changed of files) {
    const { file, before, after } = changed
    if (
      !traitsOf(file)?.modules &&
      before &&
      after &&
      !/\.(?:json|toml|mod|work|ya?ml|cfg)$/.test(file)
    )
      continue
    if (!(await bodyOf(project.parser, changed))) return true
  }
  return false
}

export async function reachOf(change: Change, files: readonly ChangedFile[]): Promise<Reach> {
  const { parser } = change.project
  const bodies = await Promise.all(files.map((changed) => bodyOf(parser, changed)))
  const outward = files.filter(({ file }, index) => {
    const signature = bodies[index]
    // A script's function may leave its type to be inferred from its body.
    const mayInfer = traitsOf(file)?.modules === 'javascript'
    return !signature || (mayInfer && !/\)\s*:[^)]|^constructor/.test(signature))
  })
  if (outward.length === 0) return { near: [], far: [] }

  const graph = await change.current()
  const isGone = outward.some(({ before, after }) => !before || !after)
  const graphs = isGone
    ? await change.graphs().then(({ before, after }) => [before, after])
    : [graph]
  const system = traitsOf(files[0]?.file ?? '')?.modules
  const reached = new Set(outward.map(({ file }) => file))
  const names = [
    ...new Set((await Promise.all(outward.map((changed) => namesOf(parser, changed)))).flat()),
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
  const { near = [], far = [] } = Object.groupBy(reached, (path) =>
    direct.has(path) || spells(path) ? 'near' : 'far',
  )
  return { near, far, graph }
}
