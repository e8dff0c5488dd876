// A question as concepts: each of its telling words, with the other ways in which code may say it.
import { stemOf } from '../text/lexicon.ts'
import { wordsOf } from '../text/words.ts'
import { FILLER, FILLER_PHRASES, relativesOf, WEAK } from './vocabulary.ts'

export interface Concept {
  word: string
  /** Below 1 for a word that says little in any question. */
  weight: number
  /** By word, how surely it means the same. The concept's own word is the first. */
  forms: Map<string, number>
}

export interface Question {
  concepts: Concept[]
  /** Words that may be declared names, with how much each looks like one. */
  names: Map<string, number>
  /** The word that may name the kind of file that is asked for. */
  wanted: string | undefined
}

const MOST_CONCEPTS = 32
const WEAK_WEIGHT = 0.5
/** How surely another form of a word means the same. */
const SURENESS = { joined: 1, kin: 0.7, root: 0.5, cutShort: 0.4 }
/** How much a word looks like a declared name. */
const NAME_LIKENESS = { alone: 1, compound: 0.6, capital: 0.3 }
/** "Tests for retries" and "which example shows…" ask for a kind of file. */
const WANTED_KIND =
  /^\W*(?:(?:where (?:is|are) )?(?:the |an? )?(?:unit )?(\w+) (?:for|of|about|on)|which (\w+))\b/i

export function parseQuestion(text: string): Question {
  const all = wordsOf(text.replace(/['’](s|t|re|ve|ll|d)\b/g, '').replace(FILLER_PHRASES, ' '))
  const telling = all.filter((word) => !FILLER.has(word))
  const byStem = new Map<string, Concept>()
  for (const word of telling.length > 0 ? telling : all) {
    const stem = stemOf(word)
    if (byStem.has(stem) || byStem.size === MOST_CONCEPTS) continue
    byStem.set(stem, { word, weight: WEAK.has(stem) ? WEAK_WEIGHT : 1, forms: formsOf(word) })
  }
  // "log in" may be `login`, and "shut down" may be `close`.
  for (const [at, second] of all.slice(1).entries()) {
    const first = all[at] as string
    const own = [first, second].flatMap((word) => byStem.get(stemOf(word)) ?? [])
    const joined: [string, number][] = [
      [first + second, SURENESS.joined],
      ...relativesOf(`${stemOf(first)} ${stemOf(second)}`),
    ]
    for (const { forms } of own) addForms(forms, joined)
  }
  const [, before, after] = WANTED_KIND.exec(text) ?? []
  return {
    concepts: [...byStem.values()],
    names: namesIn(text),
    wanted: (before ?? after)?.toLowerCase(),
  }
}

function formsOf(word: string): Map<string, number> {
  const forms = new Map([[word, 1]])
  addForms(forms, relativesOf(stemOf(word)))
  if (!/^[a-z]+$/.test(word)) return forms
  // The stemmer keeps `parser` apart from `parse`.
  const stem = stemOf(word)
  const base = word.replace(/(ing|ed|es|e|s|ions?)$/, '')
  const kin = /[eo]rs?$/.test(word)
    ? [word.replace(/[eo]rs?$/, 'ing')]
    : [`${base}er`, `${stem}er`, `${base}or`]
  addForms(forms, word.length > 3 ? kin.map((one) => [one, SURENESS.kin]) : [])
  // `widest` is about what `wide` is, and `unregister` about what `register` is.
  for (const root of rootsOf(word)) {
    const relatives = relativesOf(stemOf(root)).map(([one, sureness]): [string, number] => [
      one,
      sureness * SURENESS.kin,
    ])
    addForms(forms, [
      [root, SURENESS.root],
      ...relatives.filter(([, sureness]) => sureness <= SURENESS.root),
    ])
  }
  // Code cuts words short.
  for (let length = 4; length <= Math.min(word.length - 3, 6); length++) {
    addForms(forms, [[word.slice(0, length), SURENESS.cutShort]])
  }
  return forms
}

function rootsOf(word: string): string[] {
  const [, prefixed] = /^(?:re|un|sub|pre|non|auto|multi)(.{4,})$/.exec(word) ?? []
  const [, compared] = /^(.{3,})est$/.exec(word) ?? []
  return [...(prefixed ? [prefixed] : []), ...(compared ? [compared, `${compared}e`] : [])]
}

function addForms(forms: Map<string, number>, more: Iterable<[string, number]>): void {
  for (const [word, weight] of more) forms.set(word, Math.max(weight, forms.get(word) ?? 0))
}

function namesIn(text: string): Map<string, number> {
  const words = (text.match(/[A-Za-z_$][\w$]*/g) ?? []).slice(0, MOST_CONCEPTS)
  const isAlone = !/\s/.test(text.trim())
  const names = new Map<string, number>()
  for (const [at, word] of words.entries()) {
    if (isAlone || /[a-z][A-Z]|[A-Z]{2}[a-z]{2}|\w_\w/.test(word))
      names.set(word, isAlone ? NAME_LIKENESS.alone : NAME_LIKENESS.compound)
    else if (at > 0 && /^[A-Z][a-z]/.test(word)) names.set(word, NAME_LIKENESS.capital)
  }
  return names
}
