// `take = curry(lib.take)` offers a symbol again under its own name. It may be meant to follow. So
// may any namesake, where Python goes through a module's names and could compare them.
import { type Definition, definitionAt } from '../../places.ts'
import { listingOf } from '../imports/python-reflection.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan } from '../plan.ts'
import { holds, wordPattern } from '../sheet.ts'
import { planRename, type Renaming } from './rename.ts'

export async function offerWrappers(plan: Plan, { definition, name, certain }: Renaming) {
  const { name: old, file: home } = definition
  if (isMember(definition)) return
  const listing = await listingOf(plan, definition)
  if (listing)
    plan.notes.add(
      `Not proved: ${listing.file}:${listing.line} goes through the module's names at run time.`,
    )
  const wrapping = certain.filter(({ symbol }) => symbol === old)
  const files = listing
    ? (await plan.code.holders(old)).filter((file) => isIn('python', file))
    : new Set(wrapping.map(({ file }) => file))
  for (const file of files) {
    const names = await plan.sheet(file).names()
    const own = (file === home ? [] : (names.top.names.get(old) ?? [])).find(({ kind, value }) =>
      listing
        ? kind !== 'import'
        : wrapping.some(
            (use) =>
              use.file === file &&
              value &&
              holds(value, use) &&
              names.scopeAt(use.from) === names.top,
          ),
    )
    if (own) await offer(plan, definitionAt(names, own.at, old), name)
  }
}

async function offer(plan: Plan, other: Definition, name: string): Promise<void> {
  const draft = plan.draft()
  await planRename(draft, other, name)
  const sheets = draft.outcome.edited.map((path) => draft.sheet(path))
  // The new name is checked against capture only for the symbol that was asked for.
  if (sheets.some(({ text }) => wordPattern(name).test(text))) return
  const include = () => {
    for (const { file, splices } of sheets)
      for (const one of splices.filter((each) => !plan.sheet(file).isChanged(each)))
        plan.sheet(file).replace(one, one.text)
  }
  const own = { from: other.nameFrom, to: other.nameFrom + other.name.length }
  plan.ask(plan.sheet(other.file), own, include, 'rename this and its uses too')
}
