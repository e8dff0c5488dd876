// Whether a rename changes what any name means. The renamed files are resolved again: the symbol must
// have the places that it had, no more and no fewer.
import type { ChangeSet } from '@forge/changes'
import { traitsOf } from '@forge/symbols'
import type { Definition, Place } from '../../places.ts'
import { GoImports } from '../imports/go-imports.ts'
import { isIn } from '../move.ts'
import { folderOf } from '../paths.ts'
import { isMember, type Plan, refusal, siteOf } from '../plan.ts'
import { wordPattern } from '../sheet.ts'
import { isWide } from './doubts.ts'
import type { Renaming } from './rename.ts'
import { sharesType } from './shapes.ts'

/** Returns whether the new name is in use already, though harmlessly. */
export async function refuseClashes(
  plan: Plan,
  changes: ChangeSet,
  renaming: Renaming,
): Promise<boolean> {
  const { definition, name, certain } = renaming
  const isComponent = ({ file, from }: Place) =>
    /\.([jt]sx|vue|svelte|astro|mdx)$/.test(file) &&
    /<\/?$/.test(plan.sheet(file).text.slice(from - 2, from))
  const tags =
    /^[a-z]/.test(name) && /^[A-Z]/.test(definition.name) && !/interface|type/.test(definition.kind)
      ? certain.filter(isComponent)
      : []
  if (tags.length > 0)
    throw refusal(
      'CLASH',
      `<${name}> would be an element of HTML. A component needs a capital.`,
      tags,
    )
  // Resolving again parses every changed file, and a script's member clashes only within a type.
  const isTaken =
    isWide(renaming) && isMember(definition) && isIn('javascript', definition.file)
      ? await sharesType(plan.code, definition, name)
      : await isInUse(plan, definition, name)
  if (!isTaken) return false
  await refuseRivalImports(plan, definition, name, certain)
  const after = await plan.code.with(
    new Map(changes.files.map(({ file, after: bytes }) => [file, bytes])),
  )
  /** For each file, the spans of its new text that the rename wrote. */
  const written = (file: string) => {
    let shift = 0
    return plan
      .sheet(file)
      .splices.sort((a, b) => a.from - b.from)
      .map(({ from, to, text }) => {
        const start = from + shift
        shift += text.length - (to - from)
        return { old: to, from: start - (text === '' ? name.length : 0), to: start + text.length }
      })
  }
  const originOf = (file: string) =>
    [...plan.moves].find(([, place]) => place === file)?.[0] ?? file
  const endOf = ({ file, to }: Pick<Place, 'file' | 'to'>) =>
    written(file).find(({ old }) => old >= to)
  const own = endOf({ file: definition.file, to: definition.nameFrom + definition.name.length })
  const file = plan.placeOf(definition.file)
  const renamed = own && (await after.resolve(file, own.to - name.length))
  if (typeof renamed !== 'object') return true

  const { uses, declarations } = await after.uses(renamed)
  const isOld = (place: Place) =>
    !written(originOf(place.file)).some(
      ({ from, to }) => from <= place.to - name.length && place.to <= to,
    )
  const rivals = declarations.filter(isOld)
  if (rivals.length > 0) throw refusal('CLASH', `${name} is declared there already.`, rivals)
  const captured = uses.filter(
    (use) =>
      use.confidence === 'certain' && use.name === name && isOld(use) && use.role !== 'import',
  )
  const wasAlias = await Promise.all(
    captured.map(async (use) => {
      const shift = written(originOf(use.file)).findLast(({ to }) => to <= use.from)
      const meant = await plan.code.resolve(
        originOf(use.file),
        use.from - (shift ? shift.to - shift.old : 0),
      )
      return (
        typeof meant === 'object' &&
        meant.file === definition.file &&
        meant.nameFrom === definition.nameFrom
      )
    }),
  )
  const taken = captured.filter((_, index) => !wasAlias[index])
  if (taken.length > 0)
    throw refusal(
      'CLASH',
      `${name} means something else here, and would come to mean ${definition.qualifiedName}.`,
      taken,
    )

  // In `x = y`, one of two names on a line may be lost.
  const kept = Map.groupBy([...uses, ...declarations], (place) => `${place.file}:${place.line}`)
  const lost = [...Map.groupBy(certain, (place) => `${plan.placeOf(place.file)}:${place.line}`)]
    .filter(
      ([line, places]) =>
        (kept.get(line)?.length ?? 0) < new Set(places.map(({ from }) => from)).size,
    )
    .flatMap(([, places]) => places.slice(0, 1))
  if (lost.length > 0)
    throw refusal('CLASH', `Another ${name} would hide ${definition.qualifiedName} here.`, lost)
  return true
}

/** Where a name is both imported and declared, it means neither, so resolving again would not tell. */
async function refuseRivalImports(
  plan: Plan,
  definition: Definition,
  name: string,
  certain: readonly Place[],
) {
  const { graph } = plan
  const clash = (file: string, at: number) =>
    refusal('CLASH', `${name} is imported or declared here already.`, [
      siteOf(plan.sheet(file), at),
    ])
  for (const { file, from } of certain.filter((place) =>
    plan.sheet(place.file).text.includes(name),
  )) {
    const binding = (await plan.sheet(file).names()).bindings.get(from)
    const rivals = binding?.at === from ? (binding.scope.names.get(name) ?? []) : []
    const rival = rivals.find(({ kind }) => kind === 'import' || binding?.kind === 'import')
    if (rival) throw clash(file, rival.at)
  }
  if (definition.qualifiedName !== definition.name) return
  for (const file of graph.sources.filter(
    (path) => isIn('go', path) && folderOf(path) === folderOf(definition.file),
  )) {
    const rival = new GoImports(plan, plan.sheet(file)).all.find(({ local }) => local === name)
    if (rival) throw clash(file, rival.at.from)
  }
  // A module that passes on all of two others cannot pass on a name that both have.
  const barrels = new Set(isIn('javascript', definition.file) ? [definition.file] : [])
  for (const file of barrels) {
    if (!['found', 'module'].includes(graph.origin(file, definition.name).kind)) continue
    if (['found', 'module'].includes(graph.origin(file, name).kind))
      throw refusal('CLASH', `${file} exports ${name} already.`)
    for (const other of graph.referrers(file))
      if (graph.facts(other)?.exports?.some(({ from }) => from)) barrels.add(other)
  }
}

/** A name that no code of the language has in such a place can clash with nothing. */
async function isInUse(plan: Plan, definition: Definition, name: string): Promise<boolean> {
  const { file } = definition
  // A parent outside the workspace, or a Rust trait, brings members that no file here declares.
  const isOwnMember =
    isMember(definition) &&
    !isIn('rust', file) &&
    (await plan.code.parentsOf(definition)).foreign.length === 0
  const word = wordPattern(name)
  for (const path of await plan.graph.containing(name)) {
    if (
      traitsOf(path)?.modules !== traitsOf(file)?.modules ||
      (plan.graph.read(path)?.text ?? '').search(word) === -1
    )
      continue
    const names = await plan.code.namesIn(path)
    const isBound = isOwnMember && names?.dialect && names.dialect.classScope !== 'members'
    if (isBound ? names.members.has(name) : names?.code.search(word) !== -1) return true
  }
  return false
}
