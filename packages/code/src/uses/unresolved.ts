// Where syntax did not lead a name to the symbol: the ways in which it could mean it all the same.
import { posix } from 'node:path'
import { hasAutoImports } from '@forge/graph'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { isBound, type Meaning } from '../names/meaning.ts'
import { spaceAt } from '../names/resolver.ts'
import { liesIn } from '../names/scopes.ts'
import { isPrivate, type Subject } from './subject.ts'

const PRELUDE = /^(?:None|Some|Ok|Err|drop)$/

export function mayBe(
  subject: Subject,
  file: FileNames,
  name: string,
  at: number,
  meaning: Meaning,
): boolean {
  const [first] = subject.own
  const expression = file.expressions.endingAt(at + name.length)
  const isKey = file.keys.has(at) || file.destructured.has(at)
  const isQualified = expression?.kind === 'member'
  // `Display::fmt(a)` names a foreign trait, and calls our method.
  const isOfTrait = isQualified && expression.path && first?.scope.owner && first.scope.supers
  // A Rust macro may put a bare argument that names nothing here behind a path or a dot.
  const { expressions } = file
  const isArgument = () =>
    (/[(,]$/.test(expressions.before(at)) && /^[,)]/.test(expressions.after(at + name.length))) ||
    (!isQualified &&
      meaning === 'missing' &&
      /\w!$/.test(expressions.before(expressions.opening(at))))
  if (subject.isMember && file.dialect?.usesPaths && !PRELUDE.test(name) && isArgument())
    return true
  // What a macro declares, no scope binds.
  if (
    subject.isMember &&
    file.dialect?.usesPaths &&
    /\b(?:fn|type|const)$/.test(expressions.before(at))
  )
    return true
  if (meaning === 'foreign') return isQualified && (Boolean(isOfTrait) || extendsForeign(subject))
  if (!first) return subject.isMember ? isQualified || isKey : !isKey
  const { dialect } = file
  const isPath = isQualified && expression.path

  if (subject.isMember) {
    if (file !== subject.home && isPrivate(first) && subject.system !== 'csharp') return false
    if (
      dialect?.structural &&
      /^[^\p{Lu}]/u.test(name) &&
      posix.dirname(file.path) !== posix.dirname(subject.home.path)
    )
      return false
    if (isKey)
      return first.kind !== 'func' || subject.system === 'javascript' || subject.system === 'java'
    // `Iterator<Item = u8>`
    const isBinding = /^=(?![=>])/.test(file.expressions.after(at + name.length))
    if (dialect?.usesPaths && first.kind === 'type' && isBinding) return true
    const space = spaceAt(file, expression)
    const fits =
      isPath ||
      !dialect?.fits ||
      (space !== 'call' && space !== 'value') ||
      dialect.fits(first, space) ||
      isGivenToMacro(subject)
    if (isQualified || file.standingOf?.(at) === 'member') return fits
    return (
      fits &&
      (dialect?.classScope === 'members' || (first.kind === 'type' && meaning === undefined))
    )
  }

  if (isKey && dialect?.structural) return isBound(subject.resolver.lookUp(file, name, at, 'any'))
  if (isKey)
    return (
      subject.system === 'javascript' &&
      file.code[file.expressions.opening(at)] === '{' &&
      mayHoldModule(subject, file)
    )
  if (!isQualified)
    return (
      meaning === undefined ||
      file.flaws.length > 0 ||
      dialect?.usesPaths === true ||
      isGlobal(subject) ||
      (meaning === 'missing' && (isImported(file, name) || mayBeProvided(subject, file)))
    )
  if (subject.isLocal || (meaning === 'missing' && !isGlobal(subject))) return false
  if (dialect?.usesPaths) return isPath
  if (!dialect?.structural) return dialect?.classScope === 'members' || mayHoldModule(subject, file)
  return (
    expression.of?.kind === 'name' &&
    !isBound(subject.resolver.meaningOf(file, expression.of, 'any'))
  )
}

/** A Rust macro among the items may make a method of a field's name. */
function isGivenToMacro({ home, definition, resolver, system }: Subject): boolean {
  const { expressions } = home
  const isArgument = (at: number) =>
    /\w!$/.test(expressions.before(expressions.opening(at))) &&
    !liesIn(home.scopeAt(at), /function/)
  const look = () => home.occurrences(definition.name).some(isArgument)
  return system === 'rust' && resolver.once(home, `given ${definition.name}`, look) === true
}

/** An import that leads to no such export is served in some other way, as by a package's types. */
const isImported = (file: FileNames, name: string) =>
  file.top.names.get(name)?.some(({ kind }) => kind === 'import') ?? false

/** Whether a value of unknown type in this file could be a module that offers the symbol. */
export function mayHoldModule(subject: Subject, file: FileNames): boolean {
  const { graph } = subject.resolver
  const [first] = subject.own
  if (isGlobal(subject) || !first) return true
  if (subject.system === 'javascript') {
    const isExported = graph
      .facts(subject.home.path)
      ?.exports?.some(({ name, local = name }) => local === first.name)
    if (!isExported || /\.[cm]?tsx?$/.test(file.path))
      return isExported === true || first.scope !== subject.home.top
  }
  const isWhole = ({ bindings }: { bindings?: { imported: string }[] }) =>
    bindings?.some(({ imported }) => imported === '*') ?? true
  const near = (path: string) =>
    path === subject.home.path ||
    graph.dependencies(path).some(({ to }) => to === subject.home.path)
  const holds = () =>
    graph.dependencies(file.path).some((edge) => isWhole(edge) && near(edge.to)) ||
    graph.unresolved(file.path).some(({ reason }) => reason !== 'external_package')
  return subject.resolver.once(file, `holds ${subject.home.path}`, holds) ?? true
}

/** A framework can hand an export to a component, or to any script, with no import. */
function mayBeProvided(subject: Subject, { path }: FileNames): boolean {
  if (subject.system !== 'javascript' || subject.isLocal) return false
  return traitsOf(path)?.markup !== undefined || hasAutoImports(subject.resolver.graph, path)
}

/** A script that is no module declares its names for all others. */
function isGlobal(subject: Subject): boolean {
  const [first] = subject.own
  if (subject.system !== 'javascript' || !first) return false
  const facts = subject.resolver.graph.facts(subject.home.path)
  return (
    first.file.isAmbient(first.at) ||
    (first.scope === subject.home.top && !facts?.esm && !facts?.exports)
  )
}

/** A trait, an extension method or an augmentation gives members to types that are not ours. */
function extendsForeign(subject: Subject): boolean {
  const [first] = subject.own
  if (!first) return subject.isMember
  if (!subject.isMember) return false
  if (subject.system === 'csharp')
    return /^(<[^(]*>)?\(\s*this\b/.test(first.file.expressions.after(first.at + first.name.length))
  if (subject.system !== 'rust') return first.file.isAmbient(first.at)
  return subject.lineOf(first).members.some(({ kind, scope }) => kind === 'func' && !scope.owner)
}
