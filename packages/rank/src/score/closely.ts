// The second pass, over the text of a few files: whether the question's words stand together, in one
// declaration, one sentence, one name or the file's own path.
import { Declares } from '../text/declaration.ts'
import type { Lexicon } from '../text/lexicon.ts'
import { type Declaration, Part, type Scan } from '../text/scanner.ts'
import { Meanings, type Mention } from './meanings.ts'
import { pathSignals } from './path.ts'
import type { Question } from './question.ts'
import type { Weighed } from './shortlist.ts'
import type { Signals } from './weights.ts'

export interface Text extends Scan {
  bytes: Buffer
}

/** A declaration with its comment, and all that follows until the next. */
export interface Unit {
  declaration: Declaration
  worth: number
  /** What its name alone is worth. */
  name: number
  /** Above 0 if the question holds its very name. */
  exactness: number
}

export interface Reading {
  signals: Signals
  /** Those that match, best first. */
  units: Unit[]
  mentions: Mention[]
}

/** In tokens. */
const SIZES = { sentence: 12, opening: 60, unit: 100, file: 20_000 }
const BEST_UNITS = 3
const NAME_IN_UNIT = 0.3
/** A file with this many functions and types does more than pass on those of others. */
const ENOUGH_DECLARATIONS = 8
const EXACTNESS = { [Declares.type]: 1, [Declares.function]: 0.8, [Declares.value]: 0.6 } as Record<
  number,
  number
>

export class CloseReader {
  readonly meanings: Meanings
  readonly #question: Question

  constructor(question: Question, concepts: readonly Weighed[], lexicon: Lexicon) {
    this.#question = question
    this.meanings = new Meanings(concepts, lexicon)
  }

  read(path: string, text: Text): Reading {
    const { meanings } = this
    const mentions = meanings.mentionsIn(text)
    const units = this.#unitsOf(text, mentions)
    const most = (worthOf: (unit: Unit) => number) =>
      units.reduce((best, unit) => Math.max(best, worthOf(unit)), 0)
    const declared = text.declarations.filter(({ declares }) => declares !== Declares.value).length
    const signals = {
      units: units.slice(0, BEST_UNITS).reduce((sum, unit) => sum + unit.worth, 0) / BEST_UNITS,
      typeName: most((unit) => (unit.declaration.declares === Declares.type ? unit.name : 0)),
      exactName: most((unit) => unit.exactness),
      sentence: this.#bestSentence(mentions),
      phrases: this.#phrases(mentions),
      opening: meanings.worthOf(
        mentions.filter(({ at, part }) => at < SIZES.opening && part === Part.comment),
      ),
      coverage: meanings.worthOf(mentions),
      substance:
        Math.log1p(Math.min(declared, ENOUGH_DECLARATIONS)) / Math.log1p(ENOUGH_DECLARATIONS),
      brevity: Math.log(SIZES.file / Math.min(text.tokens.length + 100, SIZES.file)) / 10,
      ...pathSignals(path, meanings),
    }
    return {
      signals,
      mentions,
      units: units.sort((a, b) => b.exactness + b.worth - a.exactness - a.worth),
    }
  }

  #unitsOf(text: Text, mentions: readonly Mention[]): Unit[] {
    const { declarations, lineEnds } = text
    const units: Unit[] = []
    let next = 0
    for (const [index, declaration] of declarations.entries()) {
      const { firstLine } = declaration
      const endLine = declarations[index + 1]?.firstLine ?? lineEnds.length
      while (next < mentions.length && (mentions[next] as Mention).line < firstLine) next++
      const first = next
      while (next < mentions.length && (mentions[next] as Mention).line < endLine) next++
      if (next === first) continue
      const own = mentions.slice(first, next)
      const length = (lineEnds[endLine - 1] ?? 0) - (lineEnds[firstLine - 1] ?? 0)
      const name = this.#nameWorth(text, declaration, own)
      const worth = this.meanings.worthOf(own, (1 + length / SIZES.unit) / 2) + NAME_IN_UNIT * name
      units.push({ declaration, worth, name, exactness: this.#exactness(text, declaration) })
    }
    return units.sort((a, b) => b.worth - a.worth)
  }

  /** Less for a name that has other words too. */
  #nameWorth(
    { tokens, lineEnds }: Scan,
    { line }: Declaration,
    mentions: readonly Mention[],
  ): number {
    const inName = mentions.filter(({ part }) => part === Part.name)
    if (inName.length === 0) return 0
    let length = 0
    for (let at = lineEnds[line - 1] ?? 0; at < (lineEnds[line] as number); at++) {
      if (((tokens[at] as number) & 3) === Part.name) length += 1
    }
    return this.meanings.worthOf(inName) * Math.sqrt(Math.min(inName.length / length, 1))
  }

  /** A leading `$` or `_` is often left out when a name is asked for. */
  #exactness({ bytes }: Text, { from, to, declares }: Declaration): number {
    if (this.#question.names.size === 0) return 0
    const name = bytes.toString('latin1', from, to)
    const { names } = this.#question
    return (
      (names.get(name) ?? names.get(name.replace(/^[$_]/, '')) ?? 0) * (EXACTNESS[declares] ?? 0)
    )
  }

  /** The most of the question that a few neighbouring tokens hold. */
  #bestSentence(mentions: readonly Mention[]): number {
    let best = 0
    let first = 0
    const shares = new Float64Array(this.meanings.concepts.length)
    for (let last = 0; last < mentions.length; last++) {
      while ((mentions[last] as Mention).at - (mentions[first] as Mention).at >= SIZES.sentence)
        first++
      let worth = 0
      for (let index = first; index <= last; index++) {
        const { concept, share } = mentions[index] as Mention
        if (share <= (shares[concept] as number)) continue
        worth += share - (shares[concept] as number)
        shares[concept] = share
      }
      for (let index = first; index <= last; index++)
        shares[(mentions[index] as Mention).concept] = 0
      best = Math.max(best, worth)
    }
    return best
  }

  /** Neighbours in the question that are neighbours in the file. */
  #phrases(mentions: readonly Mention[]): number {
    const pairs: Mention[] = []
    for (let index = 1; index < mentions.length; index++) {
      const a = mentions[index - 1] as Mention
      const b = mentions[index] as Mention
      if (b.at === a.at || b.at - a.at > 2 || Math.abs(a.concept - b.concept) !== 1) continue
      const concept = Math.min(a.concept, b.concept)
      pairs.push({
        at: a.at,
        line: a.line,
        part: Part.code,
        concept,
        share: Math.sqrt(a.share * b.share),
      })
    }
    return this.meanings.worthOf(pairs, 1)
  }
}
