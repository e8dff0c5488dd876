// One replacement across many files. A matcher gives the splices for each file's view, so every
// kind of pattern keeps encodings and line ends in the same way.
import { createContext, Script } from 'node:vm'
import { toView } from '@forge/edit-engine'
import { LineIndex, PlainText, SourceError } from '@forge/source'
import type { ChangeSet } from '../change-set.ts'
import { badRequest, ChangeError } from '../error.ts'
import { type Splice, spliceText } from '../text-edit.ts'
import { looseView, type TextFile } from '../text-file.ts'
import { compileRegex } from './regex.ts'
import { syntaxMatcher } from './syntax.ts'

export interface Replacement {
  find: string
  replaceWith: string
  /** Default `text`. */
  match?: 'text' | 'regex' | 'syntax' | undefined
  /** For the files that are neither UTF-8 nor marked by a BOM. */
  encoding?: string | undefined
  signal?: AbortSignal | undefined
}

/** Gives at least the files that hold `word`, which is ASCII, and all of them if it is empty. */
export type FileFinder = (word: string, ignoreCase: boolean) => Promise<readonly string[]>

export interface Example {
  file: string
  line: number
  /** The lines around one place. */
  before: string
  after: string
}

export interface Replaced {
  places: number
  /** Places that matched, but hold the new text already. */
  unchanged: number
  /** The first place of each of the commonest kinds of change. */
  examples: Example[]
  /** Files and places that match, or may, and are left as they are. */
  skipped: { file: string; line?: number; reason: string }[]
}

/**
 * A file's splices in order, with the matches that must be left and the lines of comments that the
 * splices drop. Or why it cannot be searched.
 */
export type Found =
  { splices: Splice[]; left?: { line: number; reason: string }[]; dropped?: number[] } | string

export interface Matcher {
  /** Text that every match holds. */
  literal: string
  ignoresCase?: boolean
  match(files: readonly Pick<TextFile, 'file' | 'view'>[]): Promise<Found[]>
}

const FILES_AT_ONCE = 128
const MAX_PLACES = 5_000_000
const MAX_NEW_TEXT = 2 ** 28
/** A sound pattern reads well over 50 MB a second. */
const TIME_LIMIT = { startMs: 3000, msPerCharacter: 1 / 5000 }
const MAX_EXAMPLES = 4
const MAX_NAMED = 20
const MAX_KINDS = 1000

/** Replaces every match in the files. A new syntax error in any of them refuses the commit. */
export async function replaceInFiles(
  changes: ChangeSet,
  files: readonly string[] | FileFinder,
  replacement: Replacement,
): Promise<Replaced> {
  const matcher = await matcherFor(changes, replacement)
  // A notebook escapes quotes and backslashes, and an encoding may change all that is not ASCII.
  const [word = ''] = (matcher.literal.match(/[ !#-.0-[\]-~]+/g) ?? []).sort(
    (a, b) => b.length - a.length,
  )
  const paths =
    typeof files === 'function' ? await files(word, matcher.ignoresCase ?? false) : files
  const tally = new Tally()
  const done = new Set<string>()
  for (let at = 0; at < paths.length; at += FILES_AT_ONCE) {
    replacement.signal?.throwIfAborted()
    const opened: Opened[] = []
    for (const path of paths.slice(at, at + FILES_AT_ONCE)) {
      const { file, real } = changes.locate(path)
      if (done.has(real)) continue
      done.add(real)
      const text = await open(changes, file, replacement.encoding).catch(reasonOf)
      if (typeof text === 'string') tally.skipped.push({ file, reason: text })
      else opened.push(text)
    }
    for (const [index, found] of (await matcher.match(opened)).entries()) {
      const file = opened[index] as Opened
      const reason = change(changes, file, found, tally)
      if (reason) tally.skipped.push({ file: file.file, reason })
      changes.release(file.file)
    }
  }
  const { places, unchanged, skipped, dropped } = tally
  if (dropped[0]) {
    const named = dropped.slice(0, MAX_NAMED).map(({ file, line }) => `${file}:${line}`)
    const more = dropped.length > MAX_NAMED ? ` and ${dropped.length - MAX_NAMED} more` : ''
    const message = `A comment inside the match goes with it at ${named.join(', ')}${more}.`
    changes.findings.push({ kind: 'note', file: dropped[0].file, message })
  }
  return { places, unchanged, skipped, examples: tally.examples() }
}

async function matcherFor(changes: ChangeSet, replacement: Replacement): Promise<Matcher> {
  const { find, replaceWith, match = 'text' } = replacement
  if (find === '') throw badRequest('find is empty, so it names no place.')
  const [wanted, text] = [toView(find), toView(replaceWith)]
  if (match === 'syntax') return syntaxMatcher(await changes.parser(), wanted, text)
  if (match === 'regex') {
    const { splicesIn, ...rest } = compileRegex(wanted, text)
    return { ...rest, match: withinLimits(splicesIn) }
  }
  if (wanted === text) throw badRequest('find and replaceWith are the same.')
  function* splicesIn(view: string) {
    for (let at = view.indexOf(wanted); at !== -1; at = view.indexOf(wanted, at + wanted.length)) {
      yield { from: at, to: at + wanted.length, text }
    }
  }
  return { literal: wanted, match: withinLimits(splicesIn) }
}

/** Only a script's timeout can stop a regular expression that is running. */
function withinLimits(splicesIn: (view: string) => Iterable<Splice>): Matcher['match'] {
  const [script, context] = [new Script('work()'), createContext()]
  let [timeLeft, places, size] = [TIME_LIMIT.startMs, 0, 0]
  return async (files) => {
    let current = ''
    context.work = () =>
      files.map(({ file, view }) => {
        current = file
        const splices: Splice[] = []
        for (const splice of splicesIn(view)) {
          size += splice.text.length
          if (++places > MAX_PLACES || size > MAX_NEW_TEXT) throw tooLarge()
          splices.push(splice)
        }
        return { splices }
      })
    for (const { view } of files) timeLeft += view.length * TIME_LIMIT.msPerCharacter
    const start = performance.now()
    try {
      return script.runInContext(context, { timeout: Math.max(1, Math.ceil(timeLeft)) })
    } catch (error) {
      if (error instanceof ChangeError) throw error
      const cause = `The pattern backtracks too much, and was stopped in ${current}.`
      const remedy = 'Avoid a repeat inside a repeat, such as (a+)+, and start it with fixed text.'
      throw new ChangeError('PATTERN_TOO_SLOW', `${cause} ${remedy}`, { cause: error })
    } finally {
      timeLeft -= performance.now() - start
    }
  }
}

function tooLarge(): ChangeError {
  const cause = 'One replacement changes at most 5,000,000 places, to 256 MiB of new text.'
  return new ChangeError('TOO_LARGE', `${cause} Narrow the pattern or the path.`)
}

/** A file that cannot be written is still searched, to tell whether leaving it out matters. */
type Opened = TextFile | { file: string; view: string; obstacle: string }

async function open(changes: ChangeSet, file: string, encoding?: string): Promise<Opened> {
  try {
    return await changes.read(file).catch((error: unknown) => {
      if (encoding === undefined) throw error
      return changes.read(file, encoding)
    })
  } catch (error) {
    if (!(error instanceof SourceError)) throw error
    const view = looseView(file, changes.bytes(file))
    const notText = encoding ? `not valid ${encoding}` : 'not UTF-8; name its encoding'
    return { file, view, obstacle: error.code === 'BINARY_FILE' ? 'binary' : notText }
  }
}

function reasonOf(error: unknown): string {
  const { code } = error as { code?: string }
  if (code === 'FILE_TOO_LARGE') return 'over 64 MiB'
  if (code === 'EACCES' || code === 'EPERM' || code === 'NOT_A_FILE') return 'cannot be read'
  throw error
}

/** Gives the reason if the file must be left out. */
function change(changes: ChangeSet, file: Opened, found: Found, tally: Tally) {
  if (typeof found === 'string') return found
  for (const place of found.left ?? []) tally.skipped.push({ file: file.file, ...place })
  const matches = 'notebook' in file ? insideCells(file, found.splices) : found.splices
  const splices = matches.filter(({ from, to, text }) => file.view.slice(from, to) !== text)
  tally.unchanged += matches.length - splices.length
  if (splices.length === 0) return undefined
  if ('obstacle' in file) return file.obstacle
  spliceText(changes, file, splices)
  tally.add(file, splices)
  for (const line of found.dropped ?? []) tally.dropped.push({ file: file.file, line })
  return undefined
}

/** The headings between a notebook's cells are not its text. */
function insideCells({ notebook, text, view }: TextFile, splices: Splice[]): Splice[] {
  const plain = new PlainText(text)
  return splices.filter(({ from, to, text: written }) => {
    // A cell's last line end may go only with its whole line, or the next heading would join it.
    const reach = written.endsWith('\n') || (written === '' && view[from - 1] === '\n') ? 1 : 0
    const [start, end] = [plain.toOriginal(from), plain.toOriginal(to)]
    // An empty cell has no line: its place is that of the next heading.
    return notebook?.cells.some(
      (cell) =>
        cell.from < cell.to && cell.from <= start && start <= cell.to && end <= cell.to + reach,
    )
  })
}

/** Counts places, and sorts them into kinds so that the examples differ. */
class Tally {
  places = 0
  unchanged = 0
  readonly skipped: Replaced['skipped'] = []
  readonly dropped: { file: string; line: number }[] = []
  readonly #kinds = new Map<string, { count: number; example: Example }>()

  add({ file, view }: TextFile, splices: readonly Splice[]): void {
    this.places += splices.length
    const lines = new LineIndex(view)
    for (const { from, to, text } of splices.slice(0, MAX_KINDS)) {
      // What stands beside a match tells a call from an import, or from part of a longer word.
      const key = view.slice(Math.max(0, from - 1), Math.min(to + 1, from + 200))
      const shape = `${/\w/.test(view[from - 1] ?? '')} ${/\w/.test(view[to] ?? '')} ${key.replace(/[\w$]+/g, 'w').replace(/\s*\n\s*/g, '\n')}`
      const kind = this.#kinds.get(shape)
      if (kind) kind.count++
      if (kind || this.#kinds.size === MAX_KINDS) continue
      const head = view.slice(Math.max(lines.lineStart(from), from - 40), from).trimStart()
      const tail = view.slice(to, Math.min(lines.lineEnd(to), to + 30))
      const around = (part: string) => (head + brief(part) + tail).trim().toWellFormed()
      const example = {
        file,
        line: lines.lineOf(from),
        before: around(view.slice(from, to)),
        after: around(text),
      }
      this.#kinds.set(shape, { count: 1, example })
    }
  }

  /** The commonest kinds. A match inside a longer word is the likeliest surprise, so it is among them. */
  examples(): Example[] {
    const kinds = [...this.#kinds].sort((a, b) => b[1].count - a[1].count)
    const chosen = kinds.slice(0, MAX_EXAMPLES)
    const inWord = kinds.find(([shape]) => !shape.startsWith('false false'))
    if (inWord && !chosen.includes(inWord)) chosen[MAX_EXAMPLES - 1] = inWord
    return chosen.map(([, { example }]) => example)
  }
}

function brief(text: string): string {
  const line = text.slice(0, 2000).replace(/\s*\n\s*/g, '⏎')
  return line.length > 100
    ? `${line.slice(0, 70)}…${text
        .slice(-200)
        .replace(/\s*\n\s*/g, '⏎')
        .slice(-25)}`
    : line
}
