// Files by approximate name. Every word of the query must be spelt, more or less, by a file's path.
import { basename } from 'node:path/posix'
import { setImmediate } from 'node:timers/promises'
import { byPath } from '../paths.ts'
import type { NameMatch } from '../types.ts'
import { MOST_LETTERS, SEPARATORS, Term } from './term.ts'

/** A few milliseconds of work, after which the event loop has its turn. */
const FILES_A_TURN = 10_000
/** Rows beyond the limit that may yet rise by being spelt exactly, separators and all. */
const SPARE_ROWS = 50
/** Of two names that hold the query, the shorter is the likelier. A share of the score. */
const LENGTH_COST = 0.002
const POINTS_A_CHARACTER = { exact: 2, substring: 1, fuzzy: 0 }
/** What a compiler or an editor puts after a file's name. */
const POSITION = /(?<=\S)(:\d+){1,2}$/

interface Ranking {
  limit: number
  /** Points for recent use, by path. */
  frecency: ReadonlyMap<string, number>
  stop: AbortSignal
}

/** A list of paths, laid out for many queries. */
export class Names {
  readonly #text: string
  /** By file. One more start stands for the end of the last. */
  readonly #starts = [0]
  readonly #nameStarts: number[] = []
  /** A number that neighbours in one folder share. */
  readonly #folders: number[] = []

  /** Each of `paths` is ended by NUL. */
  constructor(paths: string) {
    this.#text = paths
    let folder: string | undefined
    for (let from = 0; from < paths.length; ) {
      const to = paths.indexOf('\0', from)
      const own = paths.slice(from, from + paths.slice(from, to).lastIndexOf('/') + 1)
      this.#nameStarts.push(from + own.length)
      this.#folders.push(own === folder ? (this.#folders.at(-1) as number) : from)
      folder = own
      from = to + 1
      this.#starts.push(from)
    }
  }

  async rank(typed: string, { limit, frecency, stop }: Ranking) {
    const query = typed.trim().replace(POSITION, '')
    const terms = termsOf(query)
    const count = this.#nameStarts.length
    const [files, scores]: [number[], number[]] = [[], []]
    let from = 0
    for (; from < count && !stop.aborted; from += FILES_A_TURN) {
      if (from > 0) await setImmediate()
      const to = Math.min(from + FILES_A_TURN, count)
      if (terms.length > 0) this.#match(terms, from, to, files, scores)
      else this.#matchAsItStands(query, from, to, files, scores)
    }

    const least = new Float64Array(scores).sort().at(-limit - SPARE_ROWS) ?? 0
    const matches: NameMatch[] = []
    files.forEach((file, row) => {
      const isContender = (scores[row] as number) >= least
      if (!isContender && frecency.size === 0) return
      const path = this.#pathOf(file)
      const recent = frecency.get(path) ?? 0
      if (!isContender && recent === 0) return
      const match = kindOf(query, path)
      const spelling = (scores[row] as number) + POINTS_A_CHARACTER[match] * query.length
      matches.push({ path, score: spelling + recent, match, frecency: recent })
    })
    const best = matches.sort(byRank).slice(0, limit)
    for (const match of best) match.score = Math.round(match.score)
    return { matches: best, total: files.length, isCut: from < count }
  }

  #match(terms: Term[], first: number, end: number, files: number[], scores: number[]): void {
    const text = this.#text
    for (let file = first; file < end; file++) {
      const from = this.#starts[file] as number
      const nameStart = this.#nameStarts[file] as number
      const to = (this.#starts[file + 1] as number) - 1
      const folder = this.#folders[file] as number
      let sum = 0
      for (const term of terms) {
        const score = term.score(text, folder, from, nameStart, to)
        sum = score === 0 ? 0 : sum + score
        if (sum === 0) break
      }
      if (sum === 0) continue
      files.push(file)
      scores.push(sum * (1 - LENGTH_COST * Math.min(to - nameStart, 100)))
    }
  }

  /** For a query of separators alone. */
  #matchAsItStands(query: string, first: number, end: number, files: number[], scores: number[]) {
    for (let file = first; file < end; file++) {
      if (!this.#pathOf(file).includes(query)) continue
      files.push(file)
      scores.push(1)
    }
  }

  #pathOf(file: number): string {
    return this.#text.slice(this.#starts[file], (this.#starts[file + 1] as number) - 1)
  }
}

/** The longest first, since it rules out the most. A word too long for one term is cut evenly. */
function termsOf(query: string): Term[] {
  const pieces = (query.match(/[^\s/]+\/?/g) ?? []).flatMap((word) => {
    const letters = word.replace(SEPARATORS, '')
    const length = Math.ceil(letters.length / MOST_LETTERS)
    const startOf = (piece: number) => Math.round((piece * letters.length) / length)
    return Array.from({ length }, (_, piece) => ({
      letters: letters.slice(startOf(piece), startOf(piece + 1)),
      isFolder: word.endsWith('/'),
    }))
  })
  return pieces
    .sort((a, b) => b.letters.length - a.letters.length)
    .map(({ letters, isFolder }) => new Term(letters, isFolder))
}

function kindOf(query: string, path: string): NameMatch['match'] {
  const wanted = query.toLowerCase()
  const lowerPath = path.toLowerCase()
  if (!lowerPath.includes(wanted)) return 'fuzzy'
  const name = basename(lowerPath)
  return [lowerPath, name, name.replace(/\.[^.]*$/, '')].includes(wanted) ? 'exact' : 'substring'
}

function byRank(a: NameMatch, b: NameMatch): number {
  return b.score - a.score || a.path.length - b.path.length || byPath(a.path, b.path)
}
