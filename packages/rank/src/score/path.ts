// What a file's path says of it.
import { namePartsOf } from '../store/segment.ts'
import { stemOf } from '../text/lexicon.ts'
import { wordsOf } from '../text/words.ts'
import type { Meanings } from './meanings.ts'

/** How surely a part of a word means the same as a whole one. */
const PARTIAL = 0.7

/** Kept for old callers, or only declaring what another file does. */
const ASIDE = /(^|\/)_?(deprecated|legacy|compat|old|archived?)\/|\.d\.[cm]?ts$|\.pyi$/
const VERSIONED = /^(.*\/|)v(\d+)\//

export function pathSignals(path: string, meanings: Meanings) {
  const { name, folder } = namePartsOf(path)
  const words = wordsOf(name).map((word) => matchOf(word, meanings))
  const covered = words.reduce((sum, word) => sum + word.covered, 0) / (words.length || 1)
  return {
    path: meanings.worthOf(wordsOf(folder + name).flatMap((word) => meanings.of(word))),
    fileName: covered * meanings.worthOf(words.flatMap((word) => word.found)),
  }
}

/** Whether a file stands behind others for the same job: `v1/a.ts` does where `v2/` is a rival. */
export function isAside(
  path: string,
  rivals: readonly string[],
  words: readonly string[],
): boolean {
  const [, parent, version] = VERSIONED.exec(path) ?? []
  const isNewer = (rival: string) => {
    const [, itsParent, itsVersion] = VERSIONED.exec(rival) ?? []
    return itsParent === parent && Number(itsVersion) > Number(version)
  }
  if (version !== undefined && !words.includes(`v${version}`) && rivals.some(isNewer)) return true
  const [mark, , folder = ''] = ASIDE.exec(path) ?? []
  return mark !== undefined && !words.includes(folder)
}

/** File names run words together, as `httpcache` does, and cut them short. */
function matchOf(word: string, meanings: Meanings) {
  const whole = meanings.of(word)
  if (whole.length > 0) {
    const sureness = whole.map(
      ({ concept, share }) => share / (meanings.concepts[concept]?.share ?? 1),
    )
    return { found: whole, covered: Math.max(...sureness) }
  }
  const parts = [...meanings.concepts.entries()].filter(([, concept]) => isPart(concept.word, word))
  const letters = parts.reduce((sum, [, concept]) => sum + concept.word.length, 0)
  return {
    found: parts.map(([concept, { share }]) => ({ concept, share: share * PARTIAL })),
    covered: Math.min(letters / word.length, 1) * PARTIAL,
  }
}

function isPart(asked: string, word: string): boolean {
  if (word.length >= 3 && asked.startsWith(word)) return true
  const stem = stemOf(asked).replace(/i$/, '')
  return stem.length > 3
    ? word.includes(stem)
    : stem.length === 3 && (word.startsWith(stem) || word.endsWith(stem))
}
