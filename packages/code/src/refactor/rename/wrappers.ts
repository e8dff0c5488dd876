// `take = curry(lib.take)` offers a symbol again under its own name. It may be meant to follow.
import { definitionAt } from '../../places.ts'
import { isMember, type Plan } from '../plan.ts'
import { wordPattern } from '../sheet.ts'
import { planRename, type Renaming } from './rename.ts'

export async function offerWrappers(plan: Plan, { definition, name, certain }: Renaming) {
  const { name: old, file: home } = definition
  if (isMember(definition)) return
  for (const { file, from, symbol } of certain) {
    if (file === home || symbol !== old) continue
    const sheet = plan.sheet(file)
    const names = await sheet.names()
    const variable = names.top.names
      .get(old)
      ?.find(({ value }) => value && value.from <= from && from < value.to)
    if (!variable || names.scopeAt(from) !== names.top) continue
    const draft = plan.draft()
    await planRename(draft, definitionAt(names, variable.at, old), name)
    const sheets = draft.outcome.edited.map((path) => draft.sheet(path))
    // The new name is checked against capture only for the symbol that was asked for.
    if (sheets.some(({ text }) => wordPattern(name).test(text))) continue
    const include = () => {
      for (const { file: path, splices } of sheets)
        for (const one of splices.filter((each) => !plan.sheet(path).isChanged(each)))
          plan.sheet(path).replace(one, one.text)
    }
    const own = { from: variable.at, to: variable.at + old.length }
    plan.ask(sheet, own, include, 'rename this wrapper and its uses too')
  }
}
