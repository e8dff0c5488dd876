import { createReadStream } from 'node:fs'
import { resolve } from 'node:path'
import { decodeChunks } from '@forge/source'
import type { ContextLine, Hit, Page, Range, Unreadable } from './types.ts'

/** Cuts long lines and adds context, in place. Returns the files whose context could not be read. */
export async function presentHits(root: string, hits: Hit[], page: Page): Promise<Unreadable[]> {
  const {
    context = 0,
    before = context,
    after = context,
    maxLineLength = Number.POSITIVE_INFINITY,
  } = page
  for (const hit of hits) {
    if (hit.text.length > maxLineLength) centreOnMatch(hit, maxLineLength)
  }
  if (before + after === 0) return []

  const unreadable: Unreadable[] = []
  for (const [path, fileHits] of Map.groupBy(hits, (hit) => hit.file)) {
    const wanted = fileHits.map((hit): Range => [hit.line - before, hit.line + after])
    try {
      const lines = await readLines(
        resolve(root, path),
        wanted.toSorted(([a], [b]) => a - b),
        maxLineLength,
      )
      for (const hit of fileHits) {
        const around = linesAround(hit.line, before, Math.min(after, lines.size))
        hit.context = contextOf(hit, around, lines, maxLineLength)
      }
    } catch (error) {
      unreadable.push({ path, reason: (error as Error).message })
    }
  }
  return unreadable
}

function centreOnMatch(hit: Hit, length: number): void {
  const clipped = hit.excerpt?.from ?? 0
  const margin = Math.max(Math.floor((length - (hit.to - hit.from)) / 2), 0)
  const centred = Math.max(Math.min(hit.from - clipped - margin, hit.text.length - length), 0)
  const start = splitsPair(hit.text, centred) ? centred + 1 : centred
  const text = cutAt(hit.text.slice(start), length)
  const more = hit.excerpt?.more === true || start + text.length < hit.text.length
  hit.excerpt = { from: clipped + start, more }
  hit.text = text
}

function splitsPair(text: string, offset: number): boolean {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff
}

function cutAt(text: string, length: number): string {
  return text.slice(0, splitsPair(text, length) ? length - 1 : length)
}

function linesAround(line: number, before: number, after: number): number[] {
  const first = Math.max(line - before, 1)
  const all = Array.from({ length: line + after - first + 1 }, (_, index) => first + index)
  return all.filter((near) => near !== line)
}

function contextOf(hit: Hit, around: number[], lines: Map<number, string>, maxLength: number) {
  return around.flatMap((line): ContextLine[] => {
    const text = lines.get(line)
    if (text === undefined) return []
    const before = line < hit.line
    if (text.length <= maxLength) return [{ line, text, before }]
    return [{ line, text: cutAt(text, maxLength), before, cut: true }]
  })
}

/** Reads no further than it must, and keeps only enough of a line to tell that it is too long. */
async function readLines(path: string, wanted: readonly Range[], maxLength: number) {
  const lines = new Map<number, string>()
  let line = 1
  let range = 0
  let text = ''
  for await (const chunk of decodeChunks(createReadStream(path))) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf('\n', start)
      const end = newline === -1 ? chunk.length : newline
      const isWanted = line >= (wanted[range] as Range)[0]
      if (isWanted && text.length <= maxLength + 1) text += chunk.slice(start, end)
      if (newline === -1) break
      if (isWanted) lines.set(line, text.replace(/\r$/, ''))
      while (wanted[range]?.[1] === line) range += 1
      if (range === wanted.length) return lines
      line += 1
      text = ''
      start = end + 1
    }
  }
  return text === '' ? lines : lines.set(line, text)
}
