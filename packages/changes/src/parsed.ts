import { LineIndex } from '@forge/source'
import { languageOf, type Outline, type Outlined } from '@forge/symbols'
import type { ChangeSet } from './change-set.ts'
import type { TextFile } from './text-file.ts'

/** A version of a file with its outline. `text` is the view, which all offsets refer to. */
export type Parsed = Outlined &
  Pick<Outline, 'errors' | 'strings' | 'comments'> & { lines: LineIndex }

export type Strings = Pick<Parsed, 'path' | 'text' | 'strings' | 'lines'>

export async function parse(
  changes: ChangeSet,
  { file, view }: Pick<TextFile, 'file' | 'view'>,
): Promise<Parsed> {
  const source = { path: file, text: view }
  const { symbols, errors, strings, comments } = await (await changes.parser()).outline(source)
  return { ...source, symbols, errors, strings, comments, lines: new LineIndex(view) }
}

/** Which of `count` lines from line `start` begin inside a string, counted from 0. */
export function linesInStrings(
  { strings, lines, path, text }: Strings,
  start: number,
  count: number,
) {
  const inside = new Set<number>()
  for (const { from, to, doc } of strings) {
    const last = Math.min(lines.lineOf(to), start + count - 1)
    if (doc) continue
    for (let line = Math.max(lines.lineOf(from) + 1, start); line <= last; line++) {
      inside.add(line - start)
    }
  }
  // The shell joins a continued line as it stands, so a margin would part a word.
  for (let at = 1; at < count && languageOf(path, text) === 'bash'; at++) {
    if (/\S\\$/.test(lines.textOf(start + at - 1))) inside.add(at)
  }
  return inside
}
