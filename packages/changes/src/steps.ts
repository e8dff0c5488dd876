// The edit engine knows text alone. This adds what the file's language says about indentation.

import {
  type Applied,
  applyEdit,
  type EditOptions,
  type EditResult,
  type LineRange,
  type Step,
  toView,
} from '@forge/edit-engine'
import { LineIndex } from '@forge/source'
import { hasSymbols, isUnread, languageOf, SymbolsError, traitsOf } from '@forge/symbols'
import type { ChangeSet } from './change-set.ts'
import { linesInStrings, parse, type Strings } from './parsed.ts'
import type { TextFile } from './text-file.ts'

export async function applySteps(
  changes: ChangeSet,
  { file, text }: Pick<TextFile, 'file' | 'text'>,
  steps: readonly Step[],
  options: EditOptions,
): Promise<EditResult> {
  const result = applyEdit(text, steps, { ...options, offside: traitsOf(file)?.offside })
  if (result.status !== 'applied') return result
  const step = await shiftedString(changes, { file, text }, steps, result).catch(
    (error: unknown) => {
      if (!(error instanceof SymbolsError)) throw error
    },
  )
  if (step === undefined) return result
  const message =
    'find lacks the indentation of the file, so the string in replaceWith may lack it too, which ' +
    "would change its value. Send both texts with the file's indentation."
  return { status: 'refused', code: 'unclear_indentation', step, message }
}

/** A heredoc that keeps its margin, and a string in triple quotes. */
const LONG_STRING = /<<["']?([A-Za-z_]\w*)["']?.*\n(?:.*\n)*?[ \t]*\1$|("""|''')[\s\S]*?\2/gm
const SQL_TOKEN = /--.*|\/\*[\s\S]*?\*\/|'[^']*'/g

/** Code that no grammar reads goes by the forms that many languages share. */
async function stringsIn(changes: ChangeSet, path: string, text: string): Promise<Strings> {
  if (hasSymbols(path, text) || languageOf(path) === 'toml')
    return parse(changes, { file: path, view: text })
  const found = isUnread(path, text)
    ? text.matchAll(/\.sql$/i.test(path) ? SQL_TOKEN : LONG_STRING)
    : []
  const strings = [...found]
    .filter(([token]) => !token.startsWith('/*'))
    .map(({ 0: token, index }) => ({ from: index, to: index + token.length }))
  return { path, text, strings, lines: new LineIndex(text) }
}

/** The step, if any, that indents the inside of a string although its `find` shows no such need. */
async function shiftedString(
  changes: ChangeSet,
  { file, text }: Pick<TextFile, 'file' | 'text'>,
  steps: readonly Step[],
  edited: Applied,
): Promise<number | undefined> {
  const parses: Promise<Strings>[] = []
  /** The lines of a range that lie in a string, and are not in `written` as they stand. */
  const movedIn = async (side: 0 | 1, range: LineRange | undefined, written: string) => {
    if (!range) return 0
    parses[side] ??= stringsIn(changes, file, toView(side ? edited.text : text))
    const parsed = await parses[side]
    const given = new Set(
      toView(written)
        .split('\n')
        .map((line) => line.trimEnd()),
    )
    return [...linesInStrings(parsed, range.start, range.end - range.start + 1)].filter((at) => {
      const line = parsed.lines.textOf(range.start + at).trimEnd()
      return line !== '' && !given.has(line)
    }).length
  }
  for (const { index, indentShifted, newRange, originalRange } of edited.reports) {
    const step = steps[index]
    if (!indentShifted || !step || !('find' in step)) continue
    if (!/(?:["'`]|<<|\[=*\[|%\w?[({[]).*\n/.test(step.replaceWith)) continue
    const isGuess =
      (await movedIn(1, newRange, step.replaceWith)) > 0 &&
      (await movedIn(0, originalRange, step.find)) === 0
    if (isGuess) return index
  }
  return undefined
}
