// Imports of scripts that give no edge: those whose path is put together at run time, and those in
// a component's markup. What is written of the path still tells which files each may load.
import { mayHoldUnreadCode, unreadCodeIn } from '@forge/symbols/languages'
import { isMarkup } from './languages/markup-files.ts'
import { folderOf, joinPath } from './paths.ts'
import type { Graph, Unresolved } from './types.ts'

export interface LooseImport {
  file: string
  /** Tests a path from the root. */
  loads: RegExp
}

const CALL =
  /\b(?:import|require)\s*\(\s*(?:\/\*.*?\*\/\s*)*((?:`[^`]*`|'[^'\n]*'|"[^"\n]*"|[^()'"`,]){1,400})/g
const STRING = /`([^`]*)`?|'([^']*)'?|"([^"]*)"?|[^\s+`'"]+/g
const SCRIPT = String.raw`\.[cm]?[jt]sx?`
/** Stands for a part that is not known. */
const HOLE = '*'

/** `holders` are the files that may have an import outside their scripts. */
export function looseImportsOf(
  graph: Graph,
  unresolved: readonly Unresolved[],
  holders: Iterable<string>,
): LooseImport[] {
  const computed = unresolved
    .filter(
      ({ path, reason }) => reason === 'non_literal' && graph.modulesOf(path) === 'javascript',
    )
    .map(({ path, spec }) => ({ file: path, argument: spec }))
  const inMarkup = [...holders].flatMap((file) =>
    [...outsideScripts(graph, file).matchAll(CALL)].map(([, argument = '']) => ({
      file,
      argument,
    })),
  )
  return [...computed, ...inMarkup].flatMap(({ file, argument }) => {
    const loads = patternOf(file, argument)
    return loads ? { file, loads } : []
  })
}

export const mayHideImports = (graph: Graph, file: string): boolean =>
  graph.facts(file)?.scripts !== undefined || mayHoldUnreadCode(file)

function outsideScripts(graph: Graph, file: string): string {
  const text = graph.read(file)?.text ?? ''
  if (!isMarkup(file)) return unreadCodeIn(file, text).join('\n')
  let [markup, at] = ['', 0]
  for (const { inline } of graph.facts(file)?.scripts ?? []) {
    if (!inline) continue
    markup += text.slice(at, inline.start)
    at = inline.end
  }
  return markup + text.slice(at)
}

/** `undefined` if the argument says nothing of the path, or names a package. */
function patternOf(file: string, argument: string): RegExp | undefined {
  const parts = [...argument.replace(/\/\*.*?\*\//g, '').matchAll(STRING)].map(
    ([, template, single, double]) =>
      template?.replace(/\$\{(?:[^{}]|\{[^{}]*\})*\}?/g, HOLE) ?? single ?? double ?? HOLE,
  )
  // A long argument is kept only in part.
  const spec = parts.join('').replace(/…$/, HOLE).replace(/\?.*/, '')
  const isRelative = /^\.\.?\//.test(spec)
  // An alias or a computed start may stand for any folder.
  const path = isRelative ? joinPath(folderOf(file), spec) : /\/(?:\.\.?\/)*(.*)/.exec(spec)?.[1]
  if (path === undefined) return undefined
  const isAliased = /^[@~$#]/.test(spec)
  if (!isRelative && !isAliased && !/[^*/]/.test(path.replace(/\.\w+$/, ''))) return undefined
  const stem = path.replace(new RegExp(`${SCRIPT}$`), '')
  const body = stem.replace(/[^\w*/]/g, '\\$&').replace(/\*+/g, '.*')
  const ending = stem === path ? `(?:(?:/index)?(?:${SCRIPT}|\\.json))?` : SCRIPT
  return new RegExp(`${isRelative ? '^' : '(?:^|/)'}${body}${ending}$`)
}
