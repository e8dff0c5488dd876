// Uses that are not renamed by putting one word in place of another. Each is a candidate.
import { languageOf, spellingsOf, traitsOf } from '@forge/symbols'
import type { Definition, Use } from '../../places.ts'
import type { Plan } from '../plan.ts'

/** Plans those of `uses`, and gives the others. */
export async function planOtherSpellings(
  plan: Plan,
  { name: old, kind, file: home }: Definition,
  name: string,
  uses: readonly Use[],
): Promise<Use[]> {
  // `<price-tag>`, and `[Audit]` for `AuditAttribute`.
  const after = Object.values(spellingsOf(name))
  const spellings = new Map(
    Object.values(spellingsOf(old)).map((one, at) => [one, after[at] ?? name]),
  )
  const others: Use[] = []
  for (const use of uses) {
    const sheet = plan.sheet(use.file)
    const { markup, respelled } = traitsOf(use.file) ?? {}
    const isShort = markup && (await sheet.names()).standingOf?.(use.from) === 'shorthand'
    const spelled = respelled && use.confidence === 'candidate' && spellings.get(use.name)
    if (spelled) plan.ask(sheet, use, () => sheet.replace(use, spelled))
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
