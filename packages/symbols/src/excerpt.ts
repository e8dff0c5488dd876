// Cuts a script down to the statements around some offsets, which leaves the symbols there the same.
import { countUpTo } from '@forge/source'

export interface Excerpt {
  text: string
  offsets: number[]
}

/** `statements` is what the addon's `scriptStatements` gave for the text. */
export function excerptOf(whole: Excerpt, statements: Uint32Array): Excerpt {
  const elsewhere = runsWithout(toBytes(whole.text, whole.offsets), statements)
  return cutOut(whole, toUnits(whole.text, elsewhere))
}

/** The start and end of each run of siblings that holds none of the sorted `offsets`. */
function runsWithout(offsets: number[], statements: Uint32Array): number[] {
  const runs: number[] = []
  let listOfRun: number | undefined
  for (let at = 0; at < statements.length; at += 3) {
    const from = statements[at] as number
    if (from < (runs.at(-1) ?? 0)) continue
    const to = statements[at + 1] as number
    const list = statements[at + 2]
    const holdsOffset = countUpTo(offsets, to) > countUpTo(offsets, from - 1)
    if (!holdsOffset && list === listOfRun) runs[runs.length - 1] = to
    else if (!holdsOffset) runs.push(from, to)
    listOfRun = holdsOffset ? undefined : list
  }
  return runs
}

/** Replaces each of the ranges in `elsewhere` with an empty statement, and moves `offsets` along. */
function cutOut({ text, offsets }: Excerpt, elsewhere: readonly number[]): Excerpt {
  const moved = [...offsets]
  let kept = ''
  let at = 0
  for (let index = 0; index < elsewhere.length; index += 2) {
    const [from, to] = elsewhere.slice(index, index + 2) as [number, number]
    kept += `${text.slice(at, from)};`
    offsets.forEach((offset, which) => {
      if (offset >= from) moved[which] = kept.length + Math.max(-1, offset - to)
    })
    at = to
  }
  return { text: kept + text.slice(at), offsets: moved }
}

function toBytes(text: string, offsets: number[]): number[] {
  let bytes = 0
  return offsets
    .toSorted((a, b) => a - b)
    .map((offset, index, sorted) => {
      bytes += Buffer.byteLength(text.slice(sorted[index - 1] ?? 0, offset))
      return bytes
    })
}

function toUnits(text: string, sorted: number[]): number[] {
  const encoded = Buffer.from(text)
  if (encoded.length === text.length) return sorted
  let units = 0
  return sorted.map((offset, index) => {
    units += encoded.toString('utf8', sorted[index - 1] ?? 0, offset).length
    return units
  })
}
