// The first pass: BM25 over the index, by code, comments, declared names and path.
import type { FileKind } from '@forge/source'
import { nameHash, postingsOf, type Segment, Use } from '../store/segment.ts'
import type { Shelf } from '../store/store.ts'
import type { Lexicon } from '../text/lexicon.ts'
import type { Question } from './question.ts'
import { COMMENT_WEIGHT, kindFactors } from './weights.ts'

type Shelves = readonly Pick<Shelf, 'segment' | 'live'>[]

/** BM25's saturation and length correction, for all uses of a term and for declared names. */
const BM25 = { k: 2, b: 0.8, nameK: 1, nameB: 0.4 }
const BONUS = { inName: 0.4, inFileName: 0.3, inFolder: 0.15, declaresName: 0.4 }

/** A concept as this codebase has it. */
export interface Weighed {
  word: string
  /** By term, its share of the whole question: greater for a rarer and a surer one. */
  terms: Map<number, number>
  /** The greatest of those, or 0 if no file holds any. */
  share: number
}

export interface Candidate {
  path: string
  stamp: string
  /** Before the factor for its kind. */
  score: number
  factor: number
}

export function shortlist(shelves: Shelves, lexicon: Lexicon, question: Question, size: number) {
  const { count, meanLength } = sizeOf(shelves)
  const concepts = weigh(question, lexicon, (term) =>
    tellingOf(shelves, lexicon.hashes[term] as number, count),
  )
  const factors = kindFactors(question)
  const best: Candidate[] = []
  let least = 0
  let total = 0
  for (const { segment, live } of shelves) {
    const scores = scoresOf(segment, concepts, lexicon, meanLength)
    for (const [name, weight] of question.names) {
      for (const place of declarersOf(segment, name))
        (scores[place] as number) += weight * BONUS.declaresName
    }
    for (let place = 0; place < scores.length; place++) {
      const score = scores[place] as number
      if (score === 0 || !live[place]) continue
      total += 1
      const kind = segment.kinds[place] as FileKind
      const factor = factors[kind]
      if (score * factor < least) continue
      const [path, stamp] = [segment.paths[place] as string, segment.stamps[place] as string]
      best.push({ path, stamp, score, factor })
      if (best.length < 4 * size) continue
      best.sort(byScore).length = size
      least = finalOf(best[size - 1] as Candidate)
    }
  }
  return { concepts, total, candidates: best.sort(byScore).slice(0, size) }
}

function finalOf({ score, factor }: Candidate): number {
  return score * factor
}

export function byScore(a: Candidate, b: Candidate): number {
  return finalOf(b) - finalOf(a) || (a.path < b.path ? -1 : 1)
}

function sizeOf(shelves: Shelves) {
  let [count, tokens] = [0, 0]
  for (const { segment, live } of shelves) {
    for (let place = 0; place < live.length; place++) {
      const length = live[place] ? (segment.lengths[place] as number) : 0
      count += Math.sign(length)
      tokens += length
    }
  }
  return { count, meanLength: tokens / count }
}

/**
 * How much a term tells, from how rare it is. A word that files repeat and put into names is a
 * subject. One that turns up once here and there, as `perhaps` does, is rare too, but only talk.
 */
function tellingOf(shelves: Shelves, hash: number, fileCount: number): number {
  let [holders, uses, isNamed] = [0, 0, false]
  for (const { segment, live } of shelves) {
    const postings = postingsOf(segment, hash)
    for (let at = 0; at < postings.length; at++) {
      const posting = postings[at] as number
      if (!live[posting >> 16]) continue
      holders += 1
      uses +=
        countOf(posting, Use.code) + countOf(posting, Use.comment) + countOf(posting, Use.name) || 1
      isNamed ||= (posting & 0xffff) >= 1 << Use.name.shift
    }
  }
  if (holders === 0) return 0
  const rarity = Math.log(1 + (fileCount - holders + 0.5) / (holders + 0.5)) + 0.2
  return (rarity * (uses / holders) ** 0.2 * (isNamed ? 1 : 0.8)) ** 0.8
}

function countOf(posting: number, { shift, most }: { shift: number; most: number }): number {
  return (posting >> shift) & most
}

/** Another word for a concept never counts for more than the word that was asked. */
function weigh(
  { concepts }: Question,
  lexicon: Lexicon,
  rarityOf: (term: number) => number,
): Weighed[] {
  const asked = new Set(concepts.map(({ word }) => lexicon.termOf(word)))
  const weighed = concepts.map(({ word, weight, forms }) => {
    const own = lexicon.termOf(word)
    const ownRarity = rarityOf(own)
    const terms = new Map<number, number>()
    for (const [form, sureness] of forms) {
      const term = lexicon.termOf(form)
      if (term !== own && asked.has(term)) continue
      const rarity =
        term === own ? ownRarity : Math.min(rarityOf(term), ownRarity || Number.POSITIVE_INFINITY)
      if (rarity > 0) terms.set(term, Math.max(weight * sureness * rarity, terms.get(term) ?? 0))
    }
    return { word, terms, share: Math.max(0, ...terms.values()) }
  })
  const whole = weighed.reduce((sum, { share }) => sum + share, 0) || 1
  return weighed.map(({ word, terms, share }) => ({
    word,
    terms: new Map(Array.from(terms, ([term, part]) => [term, part / whole])),
    share: share / whole,
  }))
}

/** A file gets, for each concept, the worth of the best of its terms. */
function scoresOf(
  segment: Segment,
  concepts: readonly Weighed[],
  lexicon: Lexicon,
  meanLength: number,
) {
  const scores = new Float64Array(segment.paths.length)
  const best = new Float64Array(scores.length)
  for (const { terms } of concepts) {
    for (const [term, share] of terms) {
      const postings = postingsOf(segment, lexicon.hashes[term] as number)
      for (let at = 0; at < postings.length; at++) {
        const posting = postings[at] as number
        const place = posting >> 16
        const worth = share * worthOf(posting, (segment.lengths[place] as number) / meanLength)
        if (worth > (best[place] as number)) best[place] = worth
      }
    }
    for (let place = 0; place < scores.length; place++)
      (scores[place] as number) += best[place] as number
    best.fill(0)
  }
  return scores
}

function worthOf(posting: number, relativeLength: number): number {
  const name = countOf(posting, Use.name)
  const uses = countOf(posting, Use.code) + COMMENT_WEIGHT * countOf(posting, Use.comment) + name
  const damping = BM25.k * (1 - BM25.b + BM25.b * relativeLength)
  const nameDamping = BM25.nameK * (1 - BM25.nameB + BM25.nameB * relativeLength)
  const inPath =
    posting & Use.inFileName ? BONUS.inFileName : posting & Use.inFolder ? BONUS.inFolder : 0
  return uses / (uses + damping) + (BONUS.inName * name) / (name + nameDamping) + inPath
}

function declarersOf({ names, nameEnds }: Segment, name: string): Set<number> {
  const hash = nameHash(Buffer.from(name))
  const places = new Set<number>()
  let place = 0
  for (let at = names.indexOf(hash); at !== -1; at = names.indexOf(hash, at + 1)) {
    while ((nameEnds[place] as number) <= at) place++
    places.add(place)
  }
  return places
}
