// The check that every write gets: which syntax errors does it add?
import { toView } from '@forge/edit-engine'
import {
  changedPart,
  languageOf,
  type Parser,
  SymbolsError,
  type SyntaxProblem,
} from '@forge/symbols'
import type { ChangedFile, ChangeSet, Finding } from './change-set.ts'

export interface SyntaxChange {
  /** Errors that the file did not have before. An `unsure` one is a line that no longer parses. */
  added: SyntaxProblem[]
  /** Errors that it has kept. */
  kept: SyntaxProblem[]
  wasBroken: boolean
  /** Why a file in a supported language could not be checked. */
  unchecked?: string
}

const CLEAN: SyntaxChange = { added: [], kept: [], wasBroken: false }
/** Keeps the parser's threads busy, without queueing a copy of every file. */
const FILES_AT_ONCE = 64

/** What a change does to a file's syntax. The old text is parsed only if the new one has errors. */
export async function syntaxChange(
  parser: Parser,
  path: string,
  { before, after }: { before: string; after: string },
): Promise<SyntaxChange> {
  if (languageOf(path, after) === undefined) return CLEAN
  try {
    const now = await parser.syntaxProblems({ path, text: after })
    if (now.length === 0) return CLEAN
    const old = before === '' ? [] : await parser.syntaxProblems({ path, text: before })
    const fresh = addedErrors({ text: before, errors: old }, { text: after, errors: now })
    // That a line ceases to parse is evidence. That a new file has such a line is little.
    const added = fresh.some(isSure) || before === '' ? fresh.filter(isSure) : fresh
    const kept = now.filter((error) => isSure(error) && !fresh.includes(error))
    const unread = added.length + kept.length === 0 && now.find(changedIn(before, after))
    return {
      added,
      kept,
      wasBroken: old.some(isSure),
      ...(unread && { unchecked: `could not tell whether ${path}:${unread.line} is valid` }),
    }
  } catch (error) {
    if (error instanceof SymbolsError) return { ...CLEAN, unchecked: error.message }
    throw error
  }
}

const isSure = ({ unsure }: SyntaxProblem) => !unsure

/** Whether a problem lies between the first and the last character that changed. */
function changedIn(before: string, after: string): (problem: SyntaxProblem) => boolean {
  const most = Math.min(before.length, after.length)
  let [same, sameAtEnd] = [0, 0]
  while (same < most && before[same] === after[same]) same++
  while (same + sameAtEnd < most && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd))
    sameAtEnd++
  return ({ from, to }) => same <= to && from <= after.length - sameAtEnd
}

/** At most one finding for each file. With `isStrict`, breaking a file that parsed refuses. */
export async function checkSyntax(
  changes: ChangeSet,
  isStrict: boolean,
  signal?: AbortSignal,
): Promise<Finding[]> {
  // A file that starts with `#!` says for itself what it is.
  const files = changes.files.filter(
    ({ file, after, keepsSyntax }) =>
      after && !keepsSyntax && (languageOf(file) || (after[0] === 0x23 && after[1] === 0x21)),
  )
  const check = async (changed: ChangedFile) => {
    const texts = changes.textsOf(changed)
    if (texts.before === texts.after) return []
    const parser = await changes.parser()
    if (await partParses(parser, changed, texts)) return []
    const change = await syntaxChange(parser, changed.file, texts)
    return findingOf(changed, change, isStrict && !change.wasBroken) ?? []
  }
  const findings: Finding[] = []
  for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
    if (at > 0) signal?.throwIfAborted()
    findings.push(...(await Promise.all(files.slice(at, at + FILES_AT_ONCE).map(check))).flat())
  }
  return findings
}

async function partParses(
  parser: Parser,
  { file: path, places }: ChangedFile,
  { before, after }: { before: string; after: string },
): Promise<boolean> {
  const language = languageOf(path)
  if (!places || !language) return false
  const old = { text: before, places: places.before }
  const text = changedPart(language, old, { text: after, places: places.after })
  if (text === undefined) return false
  return (await parser.syntaxErrors({ path, text }).catch(() => undefined))?.length === 0
}

function findingOf(
  { file, mustParse }: ChangedFile,
  { added, kept, wasBroken, unchecked }: SyntaxChange,
  isStrict: boolean,
): Finding | undefined {
  if (unchecked !== undefined) {
    const message = `The syntax was not checked: ${unchecked}.`
    return { kind: isStrict ? 'syntax_error' : 'unchecked', file, message, refuses: isStrict }
  }
  const error = added[0] ?? kept[0]
  if (!error) return undefined
  const { line } = error
  const place = `line ${line}: ${error.message}`
  if (added.length === 0) {
    const message = `The file still has a syntax error from before, at ${place}`
    return { kind: 'old_syntax_error', file, line, message }
  }
  const unless = error.unsure ? ', unless it is a macro or syntax that the grammar lacks' : ''
  if (mustParse || isStrict) {
    const message = `This would add a syntax error to ${file}, at its new ${place}${unless}`
    return { kind: 'syntax_error', file, line, message, refuses: true }
  }
  const more = added.length > 1 ? ` (and ${added.length - 1} more)` : ''
  const earlier = wasBroken ? '. The file had errors before, too' : ''
  return {
    kind: 'syntax_error',
    file,
    line,
    message: `New syntax error at ${place}${more}${unless}${earlier}`,
  }
}

interface Parsed {
  text: string
  errors: readonly SyntaxProblem[]
}

/** An error is old if the same one stood on a line with the same text, or if its line was edited. */
function addedErrors(before: Parsed, after: Parsed): SyntaxProblem[] {
  const [oldLines, newLines] = [toView(before.text).split('\n'), toView(after.text).split('\n')]
  const keyer = (own: string[], other: string[]) => {
    const shared = new Set(other.map((line) => line.trim()))
    return ({ line, message, unsure }: SyntaxProblem) => {
      const text = own[line - 1]?.trim() ?? ''
      // A grammar's message quotes the text, which an edit may have changed.
      return `${unsure} ${message.replace(/^Cannot parse .*/, '')}\n${shared.has(text) ? text : '\0'}`
    }
  }
  const left = new Map<string, number>()
  for (const key of before.errors.map(keyer(oldLines, newLines)))
    left.set(key, (left.get(key) ?? 0) + 1)
  const keyOf = keyer(newLines, oldLines)
  return after.errors.filter((error) => {
    const count = left.get(keyOf(error)) ?? 0
    left.set(keyOf(error), count - 1)
    return count <= 0
  })
}
