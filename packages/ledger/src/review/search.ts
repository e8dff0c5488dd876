// One query over all that a batch is: its number, reason, prompt, author and kind, its paths, the
// lines that it changed, and the symbols around those. Every word must be somewhere, in any order.
import { setImmediate as breathe } from 'node:timers/promises'
import { requireBatch } from '../store/batches.ts'
import type { Scope } from '../store/scope.ts'
import type { Store } from '../store/store.ts'
import { align, splitLines } from '../text/align.ts'
import type { Batch, BatchNode } from '../types.ts'
import { textAt } from './origins.ts'

/** A page ends after this long, so that a long history is searched in steps. */
const PAGE_MS = 400
const MAX_FILE_BYTES = 4 * 2 ** 20
const EXCERPT_LENGTH = 160

export interface SearchOptions {
  limit?: number
  /** The `next` of the page before. */
  below?: number | undefined
  /** The name of the innermost symbol at each line, from 1. Without it, symbols are not searched. */
  symbolsAt?(file: string, text: string, lines: number[]): Promise<(string | undefined)[]>
}

/** A file in which a word was found: in its path, or else in this symbol or changed line. */
export interface FileMatch {
  file: string
  symbol?: string
  line?: string
}

export interface SearchPage {
  /** Newest first. */
  hits: { batch: Batch; matches: FileMatch[] }[]
  /** Older batches remain. A page may end before it is full. */
  next?: number
  /** Batches that did not match, but have a text that is too large or lost. */
  unsearched: number[]
}

/** `ids` are the batches to look in, oldest first. */
export async function search(
  store: Store,
  scope: Scope,
  ids: readonly number[],
  query: string,
  { limit = 20, below = Number.POSITIVE_INFINITY, symbolsAt }: SearchOptions,
): Promise<SearchPage> {
  const { words, numbers } = termsOf(query)
  const page: SearchPage = { hits: [], unsearched: [] }
  const deadline = performance.now() + PAGE_MS
  const chosen = ids.filter((id) => id < below && (numbers.length === 0 || numbers.includes(id)))
  for (const [seen, id] of chosen.reverse().entries()) {
    if (page.hits.length === limit || (seen > 0 && performance.now() > deadline))
      return { ...page, next: id + 1 }
    const batch = scope.view(requireBatch(store, id))
    const { matches, missing, isWhole } = await examine(store, batch, words, symbolsAt)
    if (missing.size === 0) page.hits.push({ batch, matches })
    else if (!isWhole) page.unsearched.push(id)
    if (seen % 100 === 99) await breathe()
  }
  return page
}

/** `#5` is a batch, quotes keep words together, and a path may be typed as a shell has it. */
function termsOf(query: string): { words: string[]; numbers: number[] } {
  const terms = query.toLowerCase().match(/"[^"]+"|\S+/g) ?? []
  const isNumber = (term: string) => /^#\d+$/.test(term)
  return {
    numbers: terms.filter(isNumber).map((term) => Number(term.slice(1))),
    words: terms.filter((term) => !isNumber(term)).map((term) => term.replace(/^"(.+)"$/s, '$1')),
  }
}

async function examine(
  store: Store,
  batch: Batch,
  words: readonly string[],
  symbolsAt: SearchOptions['symbolsAt'],
) {
  const { id, reason, turn, actor, kind, nodes, folders = [], unstored = [] } = batch
  const heading = [reason, turn?.prompt, actor, kind, ...new Set(nodes.map(({ op }) => op))]
  const paths = [...folders, ...unstored].map(({ path }) => path)
  const told = [...heading, ...paths].join('\n').toLowerCase()
  const missing = new Set(words.filter((word) => !told.includes(word) && word !== `b${id}`))
  const matches: FileMatch[] = []
  for (const { file } of nodes) {
    const found = words.filter((word) => file.toLowerCase().includes(asPath(word)))
    for (const word of found) missing.delete(word)
    if (found.length > 0) matches.push({ file })
  }

  let isWhole = true
  const sought = [...missing]
  for (const node of sought.length > 0 ? nodes : []) {
    if (node.sealed) continue
    const sizes = [node.before, node.after].map((hash) => (hash ? store.snapshots.size(hash) : 0))
    if (sizes.some((size) => size === undefined || size > MAX_FILE_BYTES)) {
      isWhole = false
      continue
    }
    const found = await inChange(store, node, sought, symbolsAt)
    for (const word of found.keys()) missing.delete(word)
    if (found.size > 0) matches.unshift(Object.assign({ file: node.file }, ...found.values()))
  }
  const distinct = Map.groupBy(matches, ({ file }) => file)
  return { matches: [...distinct.values()].flatMap((same) => same.slice(0, 1)), missing, isWhole }
}

function asPath(word: string): string {
  return word.replaceAll('\\', '/').replace(/^\.\/(?=.)/, '')
}

/** Where each of `words` is in what a node changed. */
async function inChange(
  store: Store,
  { file, before, after }: BatchNode,
  words: readonly string[],
  symbolsAt: SearchOptions['symbolsAt'],
): Promise<Map<string, Omit<FileMatch, 'file'>>> {
  const found = new Map<string, Omit<FileMatch, 'file'>>()
  const [oldText = '', newText = ''] = [textAt(store, before), textAt(store, after)]
  const both = `${oldText}\n${newText}`.toLowerCase()
  // A qualified name is not spelled out in the text, but its parts are.
  const possible = words.filter((word) => word.split(/[.:#]+/).every((part) => both.includes(part)))
  if (possible.length === 0) return found

  const [oldLines, newLines] = [splitLines(oldText), splitLines(newText)]
  const { edits } = align(oldLines, newLines)
  const between = (from: number, to: number) =>
    Array.from({ length: to - from }, (_, step) => from + step + 1)
  const sides = [
    { text: newText, lines: newLines, changed: edits.flatMap((e) => between(e.newFrom, e.newTo)) },
    { text: oldText, lines: oldLines, changed: edits.flatMap((e) => between(e.from, e.to)) },
  ]
  const note = (texts: (string | undefined)[], as: (text: string, at: number) => object) => {
    for (const word of possible.filter((one) => !found.has(one))) {
      const text = texts.find((one) => one?.toLowerCase().includes(word))
      if (text) found.set(word, as(text, text.toLowerCase().indexOf(word)))
    }
  }
  note(
    sides.flatMap(({ lines, changed }) => changed.map((line) => lines[line - 1])),
    (text, at) => {
      const from = Math.max(0, at - EXCERPT_LENGTH / 2)
      return {
        line: text
          .slice(from, from + EXCERPT_LENGTH)
          .trim()
          .toWellFormed(),
      }
    },
  )
  for (const { text, changed } of sides) {
    if (symbolsAt && found.size < possible.length && changed.length > 0)
      note(await symbolsAt(file, text, changed), (symbol) => ({ symbol }))
  }
  return found
}
