/**
 * Makes edit requests with known answers from real source. It imports nothing from the engine:
 * each answer is built from the true edit before the request is spoiled.
 */
import {
  type Draft,
  fileOf,
  indentOf,
  isFilled,
  kept,
  levelOf,
  requestOf,
  sideOf,
  squash,
  timesInFile,
} from './draft.ts'
import { FAULTS } from './faults.ts'
import { demand, Random, Unsuitable } from './random.ts'
import { TRAPS } from './traps.ts'
import { rename, TRUE_EDITS } from './true-edits.ts'

export interface SourceFile {
  path: string
  text: string
}

export interface EditCase {
  seed: number
  path: string
  before: string
  find: string
  replaceWith: string
  /** Absent for a trap. */
  after?: string
  /** The trap, if any, and the faults. */
  labels: string[]
}

export type Verdict = 'right' | 'missed' | 'wrong'

/** `written` is the file after an engine has run, or `undefined` if it refused. */
export function judge(edit: EditCase, written: string | undefined): Verdict {
  if (written === undefined || written === edit.before)
    return edit.after === undefined ? 'right' : 'missed'
  return written === edit.after ? 'right' : 'wrong'
}

/** Faults that leave a trap a trap. The others could, by chance, make the request true again. */
const TRAP_FAULTS = [
  'loseMargin',
  'otherLevel',
  'strayTrailingSpace',
  'pad',
  'crlfRequest',
  'crlfFile',
  'byteOrderMark',
  'escapeTwice',
]
/** Two texts that are misindented in different ways, or two faults in one gap, have no one meaning. */
const CLASHES = [
  ...['gainMargin', 'otherLevel', 'loseMargin', 'flushFirstLine', 'elide'].map((name) => [
    'flushFind',
    name,
  ]),
  ['compactFind', 'inventBlankLine'],
]
const ATTEMPTS = 400

/** Every fourth seed gives a trap. `languages` holds one list of files for each language. */
export function generateCase(
  languages: readonly (readonly SourceFile[])[],
  seed: number,
): EditCase {
  const random = new Random(seed)
  for (;;) {
    // The labels are drawn first and a place is found for them, so that easy ones are not favoured.
    const trap = seed % 4 === 3 ? random.pick(Object.keys(TRAPS)) : undefined
    const count = random.pick(trap ? [0, 0, 1, 2] : [1, 1, 1, 2, 2, 3, 4])
    const drawn = Array.from({ length: count }, () =>
      random.pick(trap ? TRAP_FAULTS : Object.keys(FAULTS)),
    )
    const faults = Object.keys(FAULTS).filter((name) => drawn.includes(name))
    if (CLASHES.some((pair) => pair.every((name) => faults.includes(name)))) continue
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        return { seed, ...build(random.pick(random.pick(languages)), trap, faults, random) }
      } catch (error) {
        if (!(error instanceof Unsuitable)) throw error
      }
    }
  }
}

function build(file: SourceFile, trap: string | undefined, faults: string[], random: Random) {
  const draft = draftOf(file, random)
  for (let edits = random.pick([1, 1, 2]); edits > 0; edits--)
    random.pick(TRUE_EDITS)(draft, random)
  const [before, after] = [sideOf(draft, 'before'), sideOf(draft, 'after')]
  demand(
    isFilled(after[0]) && isFilled(after.at(-1)) && squash(before.join()) !== squash(after.join()),
  )
  demand(timesInFile(draft, before) === 1)
  if (random.chance(0.3)) addLookalike(draft, random)

  if (trap) TRAPS[trap]?.(draft, random)
  for (const name of faults) FAULTS[name]?.(draft, random)
  // Faults that cancel out leave an exact request, whose new lines must be written as they are.
  const misindented = draft.rows.filter(
    (row) =>
      isFilled(row.find) &&
      row.find.trim() !== '...' &&
      indentOf(row.find) !== indentOf(row.before ?? ''),
  )
  const flushOnly =
    misindented.length === 1 &&
    faults.includes('flushFirstLine') &&
    misindented[0] === draft.rows.find((row) => row.find)
  demand(
    !faults.includes('otherLevel') ||
      (misindented.length > 0 && !(flushOnly && faults.includes('gainMargin'))),
  )
  return {
    path: file.path,
    before: fileOf(draft, 'before'),
    find: requestOf(draft, 'find'),
    replaceWith: requestOf(draft, 'replace'),
    ...(!trap && { after: fileOf(draft, 'after') }),
    labels: trap ? [trap, ...faults] : faults,
  }
}

/** A copy of the block with one other word, earlier in the file, to draw a loose matcher. */
function addLookalike(draft: Draft, random: Random): void {
  const lines = sideOf(draft, 'before')
  const at = random.between(0, lines.length - 1)
  draft.above.unshift(...lines.with(at, rename(lines[at] ?? '', random)), '')
  demand(timesInFile(draft, lines) === 1)
}

const linesByFile = new WeakMap<SourceFile, string[]>()
const levelsByFile = new WeakMap<SourceFile, string | undefined>()

function draftOf(file: SourceFile, random: Random): Draft {
  const lines =
    linesByFile.get(file) ??
    file.text
      .replace(/^\ufeff/, '')
      .trimEnd()
      .split(/\r\n?|\n/)
  if (!linesByFile.has(file)) levelsByFile.set(file, levelOf(lines))
  linesByFile.set(file, lines)
  const start = random.between(0, lines.length - 1)
  const block = lines.slice(start, start + random.pick([1, 1, 2, 3, 3, 4, 5, 6, 8, 12]))
  demand(isFilled(block[0]) && isFilled(block.at(-1)))
  demand(block.every((line) => line === line.trimEnd() && line.length < 300))
  const level = levelOf(lines.slice(Math.max(0, start - 100), start + 100))
  // A few lines of a table can belie the rest of the file.
  demand(level && level === levelsByFile.get(file))
  return {
    above: lines.slice(0, start),
    rows: block.map(kept),
    below: lines.slice(start + block.length),
    level,
    comment: /\.(?:py|ya?ml|sh|rb|toml)$/.test(file.path) ? '#' : '//',
    ending: '\n',
    bom: false,
    finalNewline: true,
    finishes: [],
  }
}
