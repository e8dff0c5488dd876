// A declaration may assign to a variable of its file, or need others there while the file needs it.
// Where two files could not do that, those helpers go too: unasked if nothing else uses them.
import { ChangeError } from '@forge/changes'
import { some } from '@forge/output-budget'
import type { Span } from '@forge/source'
import type { CodeSymbol } from '@forge/symbols'
import { type Definition, definitionAt } from '../../places.ts'
import { isIn } from '../move.ts'
import { type Plan, refusal } from '../plan.ts'
import { holds, type Sheet, wordPattern } from '../sheet.ts'
import { assignmentsAmong } from './cycles.ts'
import { moveDeclaration } from './declaration.ts'

/** Returns the steps that are left for when the caller has chosen, if there are any. */
export async function moveWithHelpers(plan: Plan, definition: Definition, to: string) {
  const { file, qualifiedName, nameFrom } = definition
  if (isIn('go', file)) return moveDeclaration(plan, definition, to)
  const obstacle = await moveDeclaration(plan.draft(), definition, to).catch((error) => {
    if (error instanceof ChangeError && ['CYCLE', 'ASSIGNED'].includes(error.code)) return error
    throw error
  })
  if (!obstacle) return moveDeclaration(plan, definition, to)

  const sheet = plan.sheet(file)
  const { helpers, isShared } = await helpersOf(sheet, qualifiedName)
  if (helpers.length === 0) throw obstacle
  const isImported = plan.graph
    .referrers(file)
    .some((user) => helpers.some((name) => wordPattern(name).test(plan.sheet(user).text)))
  let isAllowed = !isShared && !isImported
  if (!isAllowed) {
    const allow = () => {
      isAllowed = true
    }
    plan.ask(
      sheet,
      { from: nameFrom, to: nameFrom },
      allow,
      `take ${some(helpers, 8)} along, as it cannot go alone`,
    )
  }
  return async () => {
    if (!isAllowed) throw obstacle
    // In the order of their file, since one may need another while it loads.
    const going = [...helpers, qualifiedName]
    const declared = (await sheet.names()).symbols.map((one) => one.qualifiedName)
    const order = [...new Set(declared)].filter((name) => going.includes(name))
    for (const [index, name] of order.entries()) {
      await plan.follow(async (next) => {
        const names = await next.sheet(file).names()
        const symbol = names.symbols.find((one) => one.qualifiedName === name)
        if (!symbol) throw refusal('UNPROVED', `${name} cannot be taken along.`)
        await moveDeclaration(
          next,
          definitionAt(names, symbol.nameFrom, symbol.name),
          to,
          order.slice(index + 1),
        )
      })
    }
    plan.notes.add(`Took along, as it cannot go alone: ${some(helpers, 8)}.`)
    return undefined
  }
}

/** What a declaration needs of its file, and what assigns to that. `isShared` if the rest uses any. */
async function helpersOf(sheet: Sheet, start: string) {
  const top = (await sheet.names()).symbols.filter(
    ({ level, name }) => level === 1 && name !== '__all__',
  )
  const byName = Map.groupBy(top, ({ qualifiedName }) => qualifiedName)
  const uses = new Map(
    await Promise.all(
      [...byName.keys()].map(async (name) => [name, await sheet.freeUses(name)] as const),
    ),
  )
  const spansOf = (names: readonly string[]): CodeSymbol[] =>
    names.flatMap((name) => byName.get(name) ?? [])
  const liesIn = (name: string, places: readonly Span[]) =>
    places.some((use) => spansOf([name]).some((own) => holds(own, use)))
  const assignments = new Map<string, Span[]>()
  for (const [name, places] of uses)
    assignments.set(name, await assignmentsAmong(sheet, name, places))
  const seen = new Set<string>()
  const order: string[] = []
  const visit = (name: string) => {
    seen.add(name)
    for (const [other, places] of uses) {
      const isNeeded = liesIn(name, places) || liesIn(other, assignments.get(name) ?? [])
      if (isNeeded && !seen.has(other)) visit(other)
    }
    order.push(name)
  }
  visit(start)
  const [moving, helpers] = [spansOf(order), order.slice(0, -1)]
  // One that is named only in its declaration goes just because it assigns, which its caller would not expect.
  const isShared = helpers.some((name) => {
    const places = uses.get(name) ?? []
    return places.length < 2 || places.some((use) => !moving.some((own) => holds(own, use)))
  })
  return { helpers, isShared }
}
