// Queries drawn from a corpus by a seed, so that none is chosen to suit Forge.
import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'

const SAMPLED_FILES = 400

export class Sample {
  readonly files: readonly string[]
  readonly fileSet: ReadonlySet<string>
  /** The identifiers of some files, from the one in most of those files to the one in fewest. */
  readonly words: readonly string[]
  readonly lines: readonly string[]
  #draws = 0

  constructor(root: string, files: readonly string[]) {
    this.files = [...files].sort()
    this.fileSet = new Set(files)
    const texts = Array.from({ length: SAMPLED_FILES }, () =>
      readFileSync(join(root, this.pick(this.files)), 'utf8').slice(0, 50_000),
    ).filter((text) => !/[\0\ufffd]/.test(text))
    const fileCounts = new Map<string, number>()
    for (const word of texts.flatMap((text) => [...new Set(text.match(/\b[A-Za-z]\w{3,39}\b/g))])) {
      fileCounts.set(word, (fileCounts.get(word) ?? 0) + 1)
    }
    this.words = [...fileCounts].sort(([, a], [, b]) => b - a).map(([word]) => word)
    this.lines = texts
      .flatMap((text) => text.split(/\r?\n/))
      .filter((line) => line.trim().length > 8)
  }

  below(bound: number): number {
    const seed = `${process.env.SEED ?? 1} ${this.#draws++}`
    return createHash('sha256').update(seed).digest().readUInt32LE() % bound
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item
  }

  /** A word whose rank lies between two shares of the list: 0 is the commonest, 1 the rarest. */
  word(from: number, to: number): string {
    const [start = 0, end = 0] = [from, to].map((share) => Math.floor(share * this.words.length))
    return this.words[start + this.below(end - start)] as string
  }

  /** A file's name without its extension, punctuation and one letter. */
  misspeltName(): string {
    return this.misspelling().typed
  }

  /** The same, with the way to tell a path that has the name which was meant. */
  misspelling(): { typed: string; isMeant(path: string): boolean } {
    const name = lettersOfName(this.pick(this.files))
    if (name.length < 8) return this.misspelling()
    const dropped = 1 + this.below(name.length - 2)
    const typed = name.slice(0, dropped) + name.slice(dropped + 1)
    return { typed, isMeant: (path) => lettersOfName(path) === name }
  }
}

function lettersOfName(path: string): string {
  return path
    .replace(/^.*\//, '')
    .replace(/\..*|[^a-z\d]/gi, '')
    .slice(0, 20)
}
