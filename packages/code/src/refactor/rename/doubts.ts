// Checking the types of hundreds of files takes far longer than to rename in them, and mostly proves
// nothing new: where every place of a name gets one fresh name, each use still means what it did. An
// error comes from where the old name is left, so a wide rename checks just that before it is written.
import type { ChangeSet } from '@forge/changes'
import type { Place } from '../../places.ts'
import type { Doubts } from '../checks/problems.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan } from '../plan.ts'
import { wordPattern } from '../sheet.ts'
import { isPlainName } from './new-name.ts'
import type { Renaming } from './rename.ts'
import { isAmong, keyMeaning, lookalikes } from './shapes.ts'

const WIDE_RENAME_FILES = 20

export const isWide = ({ certain }: Renaming) =>
  new Set(certain.map(({ file }) => file)).size > WIDE_RENAME_FILES

/** Undefined if everything is to be checked. `isTaken` says that the new name is not fresh. */
export async function doubtsAbout(
  plan: Plan,
  changes: ChangeSet,
  renaming: Renaming,
  isTaken: boolean,
): Promise<Doubts | undefined> {
  const { definition, name, declarations, lookups } = renaming
  const hasMoved = plan.moves.size > 0 || changes.files.some(({ after }) => after === null)
  if (!isWide(renaming) || hasMoved) return undefined
  for (const changed of isPlainName(name) ? changes.files : []) {
    const { splices } = plan.sheet(changed.file)
    if (changed.file !== definition.file && splices.every(({ text }) => text === name))
      changed.keepsSyntax = true
  }
  if (isTaken || (await meetsLibraries(plan, renaming))) return undefined

  const isLeft = (place: Pick<Place, 'file' | 'from' | 'to'>) =>
    !plan.sheet(place.file).isChanged(place)
  const keys = await possibleKeys(plan, renaming)
  const doubts = [...lookups, ...keys].filter(isLeft).map(({ file }) => file)
  const ties = isMember(definition) ? await lookalikes(plan.code, definition, declarations) : []
  for (const { file, at, scope } of ties) {
    if (!isLeft({ file: file.path, from: at, to: at + 1 })) continue
    // Two types with names may meet wherever both are known.
    if (scope.declaration?.name || scope.owner) return undefined
    doubts.push(file.path, ...plan.graph.referrers(file.path))
  }
  return [...new Set(doubts)]
}

/** A library's value may serve as an interface, and a Go type a library's, with no trace of the name. */
async function meetsLibraries(plan: Plan, { definition, declarations }: Renaming) {
  if (!isMember(definition) || !isIn('javascript', definition.file))
    return isMember(definition) && isIn('go', definition.file)
  for (const { file, from } of declarations) {
    const { symbols } = await plan.sheet(file).names()
    if (!symbols.some((one) => one.kind === 'class' && one.from < from && from < one.to))
      return true
  }
  return false
}

/** The strings that a type may hold to the names of members: `keyof Cart`, `pick(cart, 'total')`. */
async function possibleKeys(plan: Plan, { definition, declarations, strings }: Renaming) {
  if (strings.length === 0 || !isIn('javascript', definition.file)) return []
  const owner = definition.qualifiedName.split('.').at(-2)
  if (owner === undefined) return strings
  for (const text of [`keyof ${owner}`, `keyof typeof ${owner}`]) {
    const files = await plan.graph.containing(text)
    if (files.some((file) => wordPattern(text).test(plan.code.textOf(file) ?? ''))) return strings
  }
  const keys: Place[] = []
  for (const place of strings) {
    const { expressions } = await plan.sheet(place.file).names()
    if (!/[(,[<|]$/.test(expressions.before(place.from - 1))) continue
    const isTyped = wordPattern(owner, '(?<=<)').test(expressions.before(place.from, 200))
    if (isTyped || isAmong(await keyMeaning(plan.code, place), declarations)) keys.push(place)
  }
  return keys
}
