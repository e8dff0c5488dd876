// What the ranking knows of language: words that say nothing, and words that say the same.
import { stemOf } from '../text/lexicon.ts'
import { SAME, SIMILAR } from './thesaurus.ts'

const list = (text: string) => text.trim().split(/\s+/)

export const FILLER = new Set(
  list(`
    a about actually after again against all also am an and another any anything are as at be because
    been before being behind between both but by can cannot could did didn do does doesn doing don done
    down during each either else even ever every everything for from had happen happened happens has
    have having here how i if in inside into is isn it its itself just like may me might more most much
    must my no not of off on onto or other our out over own really same several shall should so some
    someone something still such than that the their them then there these they thing things this those
    through to too under until up upon us very via was way we were what whatever when whenever where
    whether which while who whom whose why will with within without would you your`),
)

/** Chinese has no spaces, so these are taken out before the question is cut into words. */
export const FILLER_PHRASES =
  /在?哪里|在哪儿?|哪[个些]|如何|怎[么样]样?|为什么|什么|是否|是不是|请问|一个|这个|那个|时候|代码|[的了吗呢是在被把和与]|(?<=\p{sc=Han}{2})化/gu

/** Stems that a question uses to ask, and that code uses for anything. */
export const WEAK = new Set(
  list(`
    code file function method class module logic implement implementation define definition handle
    work use make get set run call find know decide determine turn put take give keep let become come
    go end need mean support provide main core internal live responsible happen one two many
    instead automatically like part piece place tell say ask want try see look together past once
    currently quickly properly correctly always never usually real actual certain particular specific
    different various general overall whole entire available possible enough good simple easy little
    new back away around across along among toward per kind stuff exactly simply`).map(stemOf),
)

type Relative = [word: string, sureness: number]

const GROUPS: [text: string, sureness: number][] = [
  [SAME, 0.9],
  [SIMILAR, 0.5],
]

let relatives: Map<string, Relative[]> | undefined

/** The words that may stand for a stem, or for two stems with a space between, and how surely. */
export function relativesOf(stems: string): Relative[] {
  relatives ??= readThesaurus()
  return relatives.get(stems) ?? []
}

function readThesaurus(): Map<string, Relative[]> {
  const table = new Map<string, Relative[]>()
  for (const [groups, sureness] of GROUPS) {
    for (const group of groups
      .trim()
      .split(/\s*[,\n]\s*/)
      .map(list)) {
      const words = group
        .filter((word) => !word.includes('-'))
        .map((word): Relative => [word, sureness])
      for (const key of group.map((entry) => entry.split('-').map(stemOf).join(' '))) {
        table.set(key, [...(table.get(key) ?? []), ...words])
      }
    }
  }
  return table
}
