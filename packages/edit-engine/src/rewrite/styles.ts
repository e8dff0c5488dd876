import type { Source } from '../source.ts'
import { indentOf, isBlank } from '../text.ts'
import { levelSize } from './layout.ts'
import type { Styles } from './mappings.ts'

/** Lines on each side of a match that show the file's habits. */
const REACH = 100
/** Matches within this many lines share one survey, which keeps `replaceAll` quick. */
const STRIDE = 20
const CLEAR_SHARE = 0.9

interface Habits {
  level: number | undefined
  /** `undefined` where the file has no clear habit. */
  usesTabs: boolean | undefined
}

interface Texts {
  /** The matched lines, in the file and in `find`, and the replacement's lines. */
  actual: readonly string[]
  written: readonly string[]
  lines: readonly string[]
}

const isIndented = (line: string) => /^(?:\t| {2})/.test(line) && !isBlank(line)
const hasTab = (line: string) => !isBlank(line) && indentOf(line).includes('\t')

export function stylesOf(source: Source, line: number, { actual, written, lines }: Texts): Styles {
  const habits = habitsNear(source, line - (line % STRIDE))
  const request = [...written, ...lines]
  const fileUsesTabs = actual.some(isIndented)
    ? actual.some(hasTab)
    : (habits.usesTabs ?? request.some(hasTab))
  return {
    isAligned: actual.every((each) => isOffLevel(each, habits)),
    fileUsesTabs,
    fileLevel: habits.level,
    writtenUsesTabs: request.some(isIndented) ? request.some(hasTab) : fileUsesTabs,
    writtenLevel: levelSize(lines) ?? levelSize(written),
  }
}

function isOffLevel(line: string, { level, usesTabs }: Habits): boolean {
  const spaces = indentOf(line.replace(/ (?=\*(?:[ /]|$))/, '')).replaceAll('\t', '').length
  return spaces > 0 && (usesTabs === true || level === 8 || spaces % (level ?? 1) !== 0)
}

const lastSurvey = new WeakMap<Source, Habits & { line: number }>()

function habitsNear(source: Source, line: number): Habits {
  const last = lastSurvey.get(source)
  if (last?.line === line) return last
  let habits = survey(source.lines(line - REACH, line + STRIDE + REACH))
  // A licence or a list of imports shows no level, so the code after it has to.
  if (habits.level === undefined && line < 10 * REACH) habits = survey(source.lines(0, 20 * REACH))
  lastSurvey.set(source, { ...habits, line })
  return habits
}

function survey(lines: readonly string[]): Habits {
  const indented = lines.filter(isIndented)
  const tabShare = indented.filter(hasTab).length / indented.length
  const level = levelSize(lines)
  const isClear = tabShare > CLEAR_SHARE || tabShare < 1 - CLEAR_SHARE
  // Blocks that step by eight columns among tabs are tabbed, however comments are aligned.
  const stepsByTabs = level === 8 && tabShare > 0
  if (isClear || stepsByTabs) return { level, usesTabs: isClear ? tabShare > CLEAR_SHARE : true }
  // Blocks that step by fewer columns than a tab has are spaced, whatever else is tabbed.
  return { level, usesTabs: level === undefined || level > 8 ? undefined : false }
}
