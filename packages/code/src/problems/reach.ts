// How far a change can be felt. Most edits stay inside the body of a function whose type is written
// out, and then no other file needs a look.
import { posix } from 'node:path'
import type { Graph } from '@forge/graph'
import { type CodeSymbol, hasSymbols, type Parser, wordOffsets } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import { type Change, type ChangedFile, textOf } from './change.ts'

export interface Reach {
  /** Files that depend on the change and spell a name that it touched. */
  near: string[]
  /** The other files that depend on it, nearest first. */
  far: string[]
  graph?: Graph
}

/** Words by which a body can matter to other files: it imports, or gives a class an attribute. */
const OUTWARD =
  /\b(?:import|require|use|include|exports|global|impl)\b|\b(?:self|this)\.\w+\s*(?::[^=\n]+)?=(?!=)/
const MAX_TOUCHED_NAMES = 200

interface Difference {
  /** The names of the declarations that it lies in or that it covers. */
  names: string[]
  /** It lies wholly in one function's body. */
  body?: CodeSymbol | undefined
}

async function differenceOf(
  parser: Parser,
  { file: path, before, after }: ChangedFile,
): Promise<Difference> {
  const texts = [textOf(before), textOf(after)] as const
  const [old, now] = texts
  if (!hasSymbols(path)) return { names: [] }
  const shortest = Math.min(old.length, now.length)
  let [head, tail] = [0, 0]
  while (head < shortest && old[head] === now[head]) head++
  while (tail < shortest - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++

  const sides = texts.map(async (text) => {
    const [from, to] = [head, text.length - tail]
    const symbols = await parser.outline({ path, text }).then(
      (outline) => outline.symbols,
      () => [],
    )
    const touched = symbols.filter(
      (symbol) => !symbol.local && symbol.from <= to && from <= symbol.to,
    )
    const lines = text.slice(
      text.lastIndexOf('\n', from - 1) + 1,
      (text.indexOf('\n', to) + 1 || text.length + 1) - 1,
    )
    const last = touched.at(-1)
    const isInside =
      last &&
      /function|method/.test(last.kind) &&
      last.from < from &&
      to <= last.to &&
      touched.every((one) => one.from <= last.from && last.to <= one.to)
    // A class around a member is touched only in that member.
    const names = touched.filter(
      (one) =>
        one === last ||
        !(
          last &&
          one.from < last.from &&
          one.from < from &&
          /[{:]/.test(text.slice(one.nameFrom, from))
        ) ||
        /constructor|__init__/.test(last.name) ||
        last.kind === 'field',
    )
    return {
      names: names.map(({ name }) => name),
      body: isInside && !OUTWARD.test(lines) ? last : undefined,
    }
  })
  const [was, is] = (await Promise.all(sides)) as [Difference, Difference]
  const isSame =
    was.body &&
    was.body.signature === is.body?.signature &&
    !was.body.signature.endsWith('…') &&
    old.slice(was.body.from, was.body.nameFrom) === now.slice(is.body.from, is.body.nameFrom)
  return { names: [...was.names, ...is.names], body: isSame ? is.body : undefined }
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
    if (!(await differenceOf(project.parser, changed)).body) return true
  }
  return false
}

export async function reachOf(change: Change, files: readonly ChangedFile[]): Promise<Reach> {
  const differences = await Promise.all(
    files.map((changed) => differenceOf(change.project.parser, changed)),
  )
  // A script's function may leave its type to be inferred from its body.
  const isSealed = ({ body }: Difference, index: number) =>
    body &&
    (traitsOf(files[index]?.file ?? '')?.modules !== 'javascript' ||
      /\)\s*:[^)]|^constructor/.test(body.signature))
  const outward = files.filter((_, index) => !isSealed(differences[index] as Difference, index))
  if (outward.length === 0) return { near: [], far: [] }

  const graph = await change.current()
  const isGone = outward.some(({ before, after }) => !before || !after)
  const graphs = isGone
    ? await change.graphs().then(({ before, after }) => [before, after])
    : [graph]
  const system = traitsOf(files[0]?.file ?? '')?.modules
  const reached = new Set(outward.map(({ file }) => file))
  const names = [...new Set(differences.flatMap((difference) => difference.names))].slice(
    0,
    MAX_TOUCHED_NAMES,
  )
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
