// Uses that are not renamed by putting one word in place of another. Each is a candidate.
import { languageOf, spellingsOf, traitsOf } from '@forge/symbols'
import type { Definition, Use } from '../../places.ts'
import { type Plan, refusal } from '../plan.ts'
import type { Sheet } from '../sheet.ts'

/** Plans those of `uses`, and gives the others. */
export async function planOtherSpellings(
  plan: Plan,
  { name: old, kind, file: home }: Definition,
  name: string,
  uses: readonly Use[],
): Promise<Use[]> {
  // `<price-tag>`, and `[Audit]` for `AuditAttribute`.
  const [before, after] = [spellingsOf(old), spellingsOf(name)]
  const spellings = new Map(
    Object.values(before).map((one, at) => [one, Object.values(after)[at] ?? name]),
  )
  spellings.set(before.getter.replace(/^get/, 'is'), after.getter.replace(/^get/, 'is'))
  spellings.delete(old)
  const others: Use[] = []
  for (const use of uses) {
    const sheet = plan.sheet(use.file)
    const { markup } = traitsOf(use.file) ?? {}
    const isShort = markup && (await sheet.names()).standingOf?.(use.from) === 'shorthand'
    const spelled = use.confidence === 'candidate' && spellings.get(use.name)
    if (spelled && sheet.modules === 'java' && use.name === before.property)
      plan.ask(sheet, use, () => renameAccess(sheet, use, old, name))
    else if (spelled) plan.ask(sheet, use, () => sheet.replace(use, spelled))
    else if (isShort && use.name === old) {
      const isProp = kind === 'field' || kind === 'method' || use.role === 'key'
      const [key, value] = isProp && use.file !== home ? [name, old] : [old, name]
      const braces = Number(sheet.text[use.from - 1] === '{')
      const pair = languageOf(use.file) === 'vue' ? `${key}="${value}"` : `${key}={${value}}`
      const span = { from: use.from - braces, to: use.to + braces }
      plan.ask(sheet, use, () => sheet.replace(span, pair))
    } else others.push(use)
  }
  return others
}

/** Kotlin reads `cart.total` by Java's `getTotal`. It writes by `setTotal`, if there are both. */
function renameAccess(sheet: Sheet, use: Use, old: string, name: string): void {
  if (use.role === 'write')
    throw refusal(
      'UNPROVED',
      `This needs a getter and a setter of one name. Call the setter first.`,
      [use],
    )
  if (old.startsWith('get'))
    sheet.replace(use, (name.startsWith('get') && spellingsOf(name).property) || `${name}()`)
}
