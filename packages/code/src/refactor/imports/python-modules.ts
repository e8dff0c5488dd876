// Python's import statements, and the way between a module's dotted name and its path. A module's
// path is that of its file without the extension, or that of its package's folder.
import type { Graph } from '@forge/graph'
import type { Span } from '@forge/source'
import { folderOf, isWithin, joined, nameOf, wayTo } from '../paths.ts'
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'

export const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u

export interface Imported extends Span {
  name: string
  alias?: string | undefined
}

export interface PythonImport {
  kind: string
  spec: string
  at: Span
  statement: Span
  /** Undefined for a module outside the workspace. */
  module: string | undefined
  /** Where an absolute name counts from. */
  root: string | undefined
  /** Of `from`: the names. Of `import`: the module itself, with its alias. */
  names: Imported[]
}

export function moduleOf(file: string): string {
  return file.replace(/(^|\/)__init__\.pyi?$|\.pyi?$/, '')
}

export async function pythonImports({ graph }: Plan, sheet: Sheet): Promise<PythonImport[]> {
  const code = await sheet.code()
  const edges = graph.dependencies(sheet.file)
  return (graph.facts(sheet.file)?.references ?? []).flatMap(({ kind, spec, at, computed }) => {
    if (!at || computed) return []
    const [from, to, start, end] = at
    const edge = edges.find((one) => one.at?.[0] === from)
    const found =
      edge &&
      (edge.evidence.basis === 'submodule' ? folderOf(moduleOf(edge.to)) : moduleOf(edge.to))
    const [, dots = '', name = ''] = /^(\.*)(.*)$/.exec(spec) ?? []
    const tail = name.replaceAll('.', '/')
    const module = dots
      ? joined(folderOf(sheet.file), '../'.repeat(dots.length - 1), tail)
      : (found ?? ownModule(sheet.file, tail))
    const root =
      !dots && `/${module}`.endsWith(`/${tail}`)
        ? joined(module?.slice(0, -tail.length) ?? '')
        : undefined
    const listStart = kind === 'from' ? code.indexOf('import', to) + 'import'.length : from
    const list = Array.from(
      code
        .slice(listStart, end)
        .matchAll(/([\p{ID_Continue}.]+|\*)(?:[\s\\]+as[\s\\]+(\p{ID_Continue}+))?/gu),
      (match) => ({
        name: match[1] ?? '',
        alias: match[2],
        from: listStart + match.index,
        to: listStart + match.index + match[0].length,
      }),
    )
    const names = kind === 'from' ? list : list.slice(0, kind === 'import' ? 1 : 0)
    return {
      kind,
      spec,
      at: { from, to },
      statement: { from: start, to: end },
      module,
      root,
      names,
    }
  })
}

/** The graph has no edge from a file to itself, as when `pkg/__init__.py` imports from `pkg`. */
function ownModule(file: string, tail: string): string | undefined {
  return file.endsWith('__init__.py') && `/${moduleOf(file)}`.endsWith(`/${tail}`)
    ? moduleOf(file)
    : undefined
}

/** The folder above the outermost package that holds `folder`; `folder` itself if it is none. */
export function rootAbove(files: Graph['files'], folder: string): string {
  const isPackage = folder !== '' && files.has(`${folder}/__init__.py`)
  return isPackage ? rootAbove(files, folderOf(folder)) : folder
}

/** The dotted name of a module, from `root` if that can reach it. Undefined if it can have none. */
export function absoluteName(
  files: Graph['files'],
  module: string,
  root?: string,
): string | undefined {
  const own = rootAbove(files, folderOf(module))
  const isOwnProject = nameOf(own) === 'src' || files.has(joined(own, 'pyproject.toml'))
  const base = root !== undefined && isWithin(root, module) && !isOwnProject ? root : own
  const parts = wayTo(base, module).split('/')
  return parts.every((part) => IDENTIFIER.test(part)) ? parts.join('.') : undefined
}

/** Undefined where the way would lead through a folder above the file's outermost package. */
export function relativeName(
  files: Graph['files'],
  file: string,
  module: string,
): string | undefined {
  const parts = wayTo(folderOf(file), module).split('/').filter(Boolean)
  const ups = parts.filter((part) => part === '..').length
  const top = joined(folderOf(file), '../'.repeat(ups))
  const isInPackage = (folder: string): boolean =>
    files.has(joined(folder, '__init__.py')) || (folder !== '' && isInPackage(folderOf(folder)))
  // Without any `__init__.py`, the file is in a namespace package, which reaches to the root.
  if (!isInPackage(top) && (top === '' || isInPackage(folderOf(file)) || nameOf(top) === 'src'))
    return undefined
  const names = parts.slice(ups)
  return names.every((name) => IDENTIFIER.test(name))
    ? '.'.repeat(ups + 1) + names.join('.')
    : undefined
}

export function spelled({ name, alias }: Pick<Imported, 'name' | 'alias'>): string {
  return alias ? `${name} as ${alias}` : name
}

/** Puts a statement after another, at its depth. */
export function addAfter(sheet: Sheet, statement: Span, text: string): void {
  const before = sheet.text.slice(sheet.lines.lineStart(statement.from), statement.from)
  if (before.trim() === '') sheet.insert(sheet.lines.lineEnd(statement.to), `\n${before}${text}`)
  else sheet.insert(statement.to, `; ${text}`)
}

/** Python's `__all__` offers a name in a string. */
export function isListed({ text }: Sheet, name: string): boolean {
  return [...text.matchAll(/^__all__[^\])]*/gm)].some(([list]) => list.split(/['"]/).includes(name))
}

/** Whether `from … import *` may take the name. An `__all__` that is computed may hold any. */
export function isStarred(sheet: Sheet, name: string): boolean {
  const uses = sheet.text.match(/\b__all__\b/g)?.length ?? 0
  if (uses === 0) return !name.startsWith('_')
  const isPlain = uses === 1 && /^__all__ = [[(](?:\s*['"]\w+['"],?)*\s*[\])]$/m.test(sheet.text)
  return !isPlain || isListed(sheet, name)
}
