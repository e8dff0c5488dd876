// The specifiers of JavaScript, TypeScript, components and pages after a move. Each keeps its style:
// relative or aliased, with the file's extension, with that of its output, or with none.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Edge, Reference } from '@forge/graph'
import type { Move } from '../move.ts'
import { dottedWayTo, folderOf, folderWith, joined, nameOf, wayTo } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import { Aliases } from './script-aliases.ts'
import { isRelative, respelled, standsFor, stemOf } from './script-paths.ts'

/** Specifiers that tools resolve as they would an import, and that are no edges of the graph. */
const LIKE_IMPORTS =
  /(?:\b(?:vi|jest|mock)\s*\.\s*(?:\w*[mM]ock\w*|\w+Actual|module)(?:<.*?>)?\(|\b(?:require|import\.meta)\.resolve\(|\bimport\(|@import\b.*\bfrom|@import)\s*(['"`])([^'"`\n$]+)\1|\bnew URL\(\s*(['"`])([^'"`\n$:]+)\3\s*,\s*import\.meta\.url/dg
/** The fixed folder at the start of a computed import or a glob. */
const COMPUTED =
  /\b(?:import|require|import\.meta\.glob(?:<.*?>)?|require\.context)\(\s*\[?\s*['"`](\.\.?(?:\/[^'"`\n$*{/]+)*)(?=\/[^'"`\n/]*(?:[$*{]|['"`]\s*\+))/dg

/** A path from the file's own folder, in plain strings. */
const FROM_OWN_FOLDER =
  /\b(?:join|resolve)\(\s*(?:__dirname|import\.meta\.dirname)\s*,\s*((['"])[^'"\n]*\2(?:\s*,\s*\2[^'"\n]*\2)*)\s*\)/dg

const AFTER_OWN_FOLDER =
  /(?:\b__dirname\s*\+\s*['"]|\$\{(?:__dirname|import\.meta\.dirname)\})\/([^'"`$\n]+)(?=['"`])/dg

export async function mendScripts(move: Move): Promise<void> {
  const { plan } = move
  const { graph } = plan
  for (const file of move.movedIn('javascript')) refuseRival(move, file)
  const aliases = new Aliases(move)
  const affected = new Set(
    [...plan.moves.keys()].flatMap((file) => [file, ...graph.referrers(file)]),
  )
  for (const file of [...affected].filter((path) => isScript(move, path))) {
    const edges = new Map<number | undefined, Edge>()
    for (const edge of graph.dependencies(file).toReversed()) edges.set(edge.at?.[0], edge)
    for (const reference of graph.facts(file)?.references ?? []) {
      if (!reference.at || reference.computed) continue
      const edge = edges.get(reference.at[0])
      if (move.isMoved(file) || (edge && move.isMoved(edge.to)))
        mend(move, aliases, file, reference, edge)
    }
  }

  const names = [
    ...move.folders.keys(),
    ...[...plan.moves.keys()].filter((file) => !move.folders.size || !move.isMoved(folderOf(file))),
  ]
  const words = names.map((path) => nameOf(stemOf(path).replace(/\/index$/, '')))
  const files = [
    ...affected,
    ...(await Promise.all(words.map((word) => graph.containing(word)))).flat(),
  ]
  for (const file of [...new Set(files)].filter((path) => isScript(move, path))) {
    mendLookalikes(move, aliases, file)
    mendJoinedPaths(move, file)
    askAboutAliases(move, file)
  }
}

function isScript({ plan }: Move, file: string): boolean {
  return plan.graph.modulesOf(file) === 'javascript' && plan.graph.facts(file) !== undefined
}

/** `./a` would mean another file than before. */
function refuseRival(move: Move, file: string): void {
  const { graph } = move.plan
  const place = move.placeOf(file)
  const stem = stemOf(place).replace(/\/index$/, '')
  const rivals = ['', '/index'].flatMap((end) =>
    ['.ts', '.tsx', '.js', '.jsx'].map((extension) => stem + end + extension),
  )
  const rival = rivals.find((path) => graph.files.has(path) && !move.isMoved(path))
  if (rival === undefined || place.endsWith('.d.ts')) return
  const isVague = (target: string) =>
    graph
      .dependants(target)
      .some(
        ({ spec }) =>
          nameOf(spec) !== nameOf(target) &&
          (stemOf(rival) === stemOf(place) || !/\.\w+$|\/index$/.test(spec)),
      )
  // A file wins over a folder's index, and the loser's importers are the ones that go wrong.
  const losers =
    stemOf(rival) === stemOf(place) ? [rival, file] : stemOf(rival) === stem ? [] : [rival]
  if (losers.some(isVague)) {
    throw refusal(
      'CLASH',
      `An import of ${stem} could mean both ${place} and ${rival}. Choose another name.`,
    )
  }
}

function mend(
  move: Move,
  aliases: Aliases,
  file: string,
  reference: Reference,
  edge: Edge | undefined,
) {
  const sheet = move.plan.sheet(file)
  const [from = 0, to = 0] = reference.at ?? []
  // A page's `src` and a `<reference path>` are relative without saying so.
  const isPath =
    ['script', 'reference'].includes(reference.kind) && !/^(\w+:|\/)/.test(reference.spec)
  const span = reference.kind === 'reference' ? { from, to } : move.specifierOf(file, reference)
  const [, spec = '', query = ''] = /^(.[^?#]*)(.*)$/s.exec(sheet.text.slice(from, to)) ?? []
  if (isRelative(spec) || isPath)
    return sheet.replace(span, relative(move, file, spec, edge?.to) + query)
  if (!edge) return
  const renamed = spec.startsWith('/')
    ? served(move, spec, edge.to)
    : aliases.specifierFor(file, spec, edge)
  if (renamed !== undefined) return sheet.replace(span, renamed + query)

  const [place, target] = [move.placeOf(file), move.placeOf(edge.to)]
  const packageOf = (path: string) =>
    folderWith((name) => move.filesAfter.has(name), path, 'package.json')
  if (packageOf(place) !== packageOf(target)) {
    const cause = `No alias or package export would lead to ${target}, which another package imports. Add one first.`
    throw refusal('UNREACHABLE', cause, [siteOf(sheet, from)])
  }
  const usual = move.plan.graph
    .dependencies(file)
    .find((other) => other.kind !== 'reference' && isRelative(other.spec))
  const ending =
    /\.[cm]?[jt]sx?$/.exec(spec)?.[0] ?? /\.[cm]?[jt]s$/.exec(usual?.spec ?? '')?.[0] ?? ''
  const written = stemOf(edge.to) + (stemOf(edge.to) === edge.to ? '' : ending)
  sheet.replace(
    span,
    dottedWayTo(
      folderOf(place),
      respelled(move, ending ? written : written.replace(/\/index$/, ''), edge.to),
    ) + query,
  )
}

/** `target` is the file that the specifier means, if that is known. */
function relative(move: Move, file: string, spec: string, target: string | undefined): string {
  const written = joined(folderOf(file), spec)
  const path = target === undefined ? move.placeOf(written) : respelled(move, written, target)
  const folder = folderOf(move.placeOf(file))
  if (wayTo(folder, path) === wayTo(folderOf(file), written)) return spec
  // `../a` for the file `a.ts` beside this file's folder `a`: a bare `.` would mean the folder.
  const isAbove = /^(\.\.\/?)*$/.test(wayTo(folder, path))
  const isFolder = target === undefined || folderOf(move.placeOf(target)) === path
  if (isAbove && !isFolder) return `${dottedWayTo(folder, folderOf(path))}/${nameOf(path)}`
  const way = isRelative(spec) ? dottedWayTo(folder, path) : wayTo(folder, path)
  return spec.endsWith('/') && isFolder ? `${way}/` : way
}

/** A path that counts from the folder that a server takes for `/`. */
function served(move: Move, spec: string, target: string): string | undefined {
  if (!`/${target}`.endsWith(spec)) return undefined
  const way = wayTo(move.placeOf(joined(target.slice(0, 1 - spec.length))), move.placeOf(target))
  return way.startsWith('..') ? undefined : `/${way}`
}

function mendLookalikes(move: Move, aliases: Aliases, file: string): void {
  const sheet = move.plan.sheet(file)
  const known = new Set(
    move.plan.graph
      .facts(file)
      ?.references.flatMap(({ at, computed }) => (computed ? [] : at?.[0])),
  )
  for (const { 2: module, 4: url, indices } of sheet.text.matchAll(LIKE_IMPORTS)) {
    const [from = 0, to = 0] = indices?.[2] ?? indices?.[4] ?? []
    const spec = module ?? url ?? ''
    if (known.has(from)) continue
    if (!isRelative(spec) && module) {
      sheet.replace({ from, to }, aliases.renamed(spec) ?? spec)
      continue
    }
    const written = joined(folderOf(file), spec)
    const target = fileMeantBy(move, written)
    // Text that only looks like an import, as in a test's fixture, leads to no file.
    if (target !== undefined || (url && isRelative(url)))
      sheet.replace({ from, to }, relative(move, file, spec, target))
  }
  for (const { 1: folder = '', indices } of sheet.text.matchAll(COMPUTED)) {
    const [from = 0, to = 0] = indices?.[1] ?? []
    if (!sheet.isChanged({ from, to }))
      sheet.replace({ from, to }, relative(move, file, folder, undefined))
    const base = joined(folderOf(file), folder)
    if (
      !move.isMoved(base) &&
      [...move.plan.moves.keys()].some((path) => folderOf(path) === base)
    ) {
      move.plan.notes.add(
        `Not proved: ${file}:${siteOf(sheet, from).line} computes an import in ${base || '.'}.`,
      )
    }
  }
}

/** `join(__dirname, 'worker.js')` and `__dirname + '/worker.js'` */
function mendJoinedPaths(move: Move, file: string): void {
  const sheet = move.plan.sheet(file)
  const found = [FROM_OWN_FOLDER, AFTER_OWN_FOLDER].flatMap((one) => [...sheet.text.matchAll(one)])
  for (const { 1: list = '', 2: quote = '', indices } of found) {
    const parts = quote ? list.split(quote).filter((_, index) => index % 2 === 1) : [list]
    const written = joined(folderOf(file), ...parts)
    // What is not there is made at run time, or is counted from the compiled file's place.
    if (
      !existsSync(join(move.plan.graph.root, written)) ||
      parts.some((part) => /^\/|\\/.test(part))
    )
      continue
    const way = wayTo(folderOf(move.placeOf(file)), move.placeOf(written)) || '.'
    if (way === (wayTo(folderOf(file), written) || '.')) continue
    const isDotted = parts[0]?.startsWith('./') && !way.startsWith('.')
    const now = parts.length > 1 ? way.split('/') : [isDotted ? `./${way}` : way]
    if (!quote && list.endsWith('/')) now[0] += '/'
    const [from = 0, to = 0] = indices?.[1] ?? []
    sheet.replace({ from, to }, now.map((part) => quote + part + quote).join(', '))
  }
}

function fileMeantBy({ plan }: Move, written: string): string | undefined {
  const endings = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.d.ts']
  const stems = [written.replace(/\.[cm]?jsx?$/, ''), `${written}/index`]
  const forms = [written, ...stems.flatMap((stem) => endings.map((ending) => stem + ending))]
  return forms.find((path) => plan.graph.files.has(path))
}

/** A bundler's alias, which no manifest defines, may end in the path of what moves. */
function askAboutAliases(move: Move, file: string): void {
  const { plan } = move
  const unknown = plan.graph
    .unresolved(file)
    .filter(({ reason }) => /^(unsupported|ambiguous)/.test(reason))
  for (const reference of plan.graph.facts(file)?.references ?? []) {
    const [, head, tail] = /^([@~$#][^/]*\/|[^./][^/]*\/)(.+)$/.exec(reference.spec) ?? []
    if (!tail || !reference.at || !unknown.some(({ spec }) => spec === reference.spec)) continue
    for (const target of plan.moves.keys()) {
      const bases = target.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'))
      const base = bases.find((folder) => standsFor(joined(folder, tail), target))
      if (base === undefined) continue
      const [sheet, span] = [plan.sheet(file), move.specifierOf(file, reference)]
      const path = respelled(move, joined(base, tail), target)
      const way = wayTo(move.placeOf(base), path)
      const spec = way.startsWith('..')
        ? dottedWayTo(folderOf(move.placeOf(file)), path)
        : head + way
      if (spec !== reference.spec) plan.ask(sheet, span, () => sheet.replace(span, spec), spec)
    }
  }
}
