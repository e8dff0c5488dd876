// Replaces, deletes or inserts beside one declaration. The old text is parsed once, and so is the
// new: that parse also tells which of the new lines lie in a string, and what they declare.

import { type Applied, type LineRange, toView } from '@forge/edit-engine'
import {
  type CodeSymbol,
  overloadKey,
  type Selected,
  selectSymbol,
  selectSymbols,
} from '@forge/symbols'
import type { ChangeSet } from '../change-set.ts'
import { badRequest, ChangeError, missingFile } from '../error.ts'
import { linesInStrings, type Parsed, parse } from '../parsed.ts'
import { applyLineSteps, type Edited } from '../text-edit.ts'
import type { TextFile } from '../text-file.ts'
import { decoratorsLacking, directivesLacking } from './attachments.ts'
import { declarationAt, opensComment } from './indent.ts'
import { refuseDisplacement } from './neighbours.ts'
import { insertion, type Placed, replacement } from './placing.ts'
import { removalOf } from './spacing.ts'
import {
  indentOf,
  isFilled,
  type SymbolSpan,
  spanOf,
  trusted,
  trustedSpan,
  withoutComments,
} from './span.ts'

export interface SymbolEdit {
  /** A name, or a signature where several declarations share one: `put(String)`. */
  symbol: string
  edit: 'replace' | 'delete' | 'insert_before' | 'insert_after'
  /** A whole declaration, at any depth. */
  content?: string | undefined
  /** By default the comment is part of the symbol, but in a `replace` whose content has none. */
  includeLeadingComment?: boolean | undefined
  encoding?: string | undefined
}

/** The file that is being edited. */
interface Target {
  changes: ChangeSet
  file: TextFile
  parsed: Parsed
}

/** An edit that is not in the change set yet. */
interface Trial {
  edited: Applied
  parsed: Parsed
  /** Where the content stands. */
  lines: LineRange
  /** The outermost symbols that the content declares. */
  added: CodeSymbol[]
  notes: string[]
}

/** A guess at which lines lie in strings is checked by the parse. The second is nearly always right. */
const MAX_GUESSES = 4
const IMPORT =
  /^\s*(?:import|export(?= +(?:type +)?\{)|from|(?:pub\S* +)?use|using|#include)\b(?:[^{(\n]*[{(][^})]*)?.*/gm
/** Among the members of a class, a grammar may read `if (ready) {}` as a method. */
const STATEMENT =
  /^(?:if|for|foreach|while|switch|synchronized|lock|using|catch)\s*\(|^(?:return|throw)\b|^(?:await|yield) |^(?:try|do|else|finally)\s*\{/

export async function editSymbol(
  changes: ChangeSet,
  path: string,
  request: SymbolEdit,
): Promise<Edited> {
  const { symbol: name, edit, content, includeLeadingComment } = request
  if (edit !== 'delete' && content === undefined) throw badRequest(`edit "${edit}" needs content.`)
  const file = await changes.read(path, request.encoding)
  if (file.bytes === null) throw missingFile(file.file)
  const target = { changes, file, parsed: await parse(changes, file) }
  const code = withoutFence(file.file, toView(content ?? '')).replace(/\n$/, '')

  if (edit === 'replace' && isFilled(code)) return replace(target, code, request)
  const span = trustedSpan(target.parsed, name, includeLeadingComment ?? true)
  if (edit === 'insert_before' || edit === 'insert_after') {
    const trial = await attempt(target, span, code, (lines) =>
      insertion(target.parsed, span, edit, lines),
    )
    refuseDisplacement(target.parsed, span, trial, false)
    return accept(target, span.symbol, trial)
  }
  const edited = applyLineSteps(file, [removalOf(target.parsed, span)])
  const directives =
    includeLeadingComment === false ? [] : directivesLacking(target.parsed, span.symbol, '')
  const gone = [...directives, ...decoratorsLacking(target.parsed, span.symbol, '')]
  return accept(target, span.symbol, { edited, notes: removalNote(gone) })
}

/** In a script, a Markdown fence would parse as template strings, and hide the code in it. */
function withoutFence(path: string, content: string): string {
  if (/\.(?:mdx?|markdown|ipynb)$/i.test(path)) return content
  return /^\s*```[\w+#-]*\n([\s\S]*\n)[ \t]*```\s*$/.exec(content)?.[1] ?? content
}

function accept(
  { changes, file: old }: Target,
  { qualifiedName: symbol }: CodeSymbol,
  { edited, notes }: Pick<Trial, 'edited' | 'notes'>,
): Edited {
  const file = changes.setText(old, edited.text, { mustParse: true })
  for (const message of notes) changes.findings.push({ kind: 'note', file: file.file, message })
  const reports = edited.reports.map((report) => ({ ...report, symbol }))
  return { status: 'applied', file, applied: reports.length, reports: async () => reports }
}

const removalNote = (gone: string[]) =>
  gone.length > 0 ? [`Removed with it: ${gone.join(', ')}`] : []

async function replace(target: Target, code: string, request: SymbolEdit): Promise<Edited> {
  const namesakes = selectSymbols(target.parsed, request.symbol)
  const [first] = namesakes as [Selected]
  const pairs =
    namesakes.length > 1
      ? await paired(target, namesakes, code, request)
      : [{ symbol: first, code }]
  const reports: Applied['reports'] = []
  const notes: string[] = []
  let { file } = target
  // From the bottom up, so that the lines of those still to come stay where they are.
  for (const pair of pairs.toSorted((a, b) => b.symbol.from - a.symbol.from)) {
    const trial = await replaceOne({ ...target, file }, pair.symbol, pair.code, request)
    if (!trial) continue
    const { text } = trial.edited
    const growth =
      trial.parsed.lines.lineOf(trial.parsed.text.length) - file.view.split('\n').length
    for (const { newRange } of reports) {
      if (newRange)
        Object.assign(newRange, { start: newRange.start + growth, end: newRange.end + growth })
    }
    reports.unshift(...trial.edited.reports)
    notes.push(...trial.notes)
    file = { ...file, text, view: trial.parsed.text }
  }
  return accept(target, first, { edited: { status: 'applied', text: file.text, reports }, notes })
}

/** Which of several declarations of one name each part of the content is a new version of. */
async function paired(target: Target, namesakes: Selected[], code: string, { symbol }: SymbolEdit) {
  const old = target.parsed
  const asRead = namesakes.map((each) => wholeLinesOf(old, spanOf(old, each, true)))
  if (asRead.includes(code) || asRead.join('\n\n') === code) return []

  const first = trusted(old, namesakes[0] as Selected)
  const span = spanOf(old, first, false)
  const { parsed, added } = await attempt(target, span, code, (lines) =>
    replacement(old, span, lines),
  )
  const own = added.filter(({ name }) => name === first.name)
  const matchOf = (part: CodeSymbol, at: number) => {
    const fitting = [
      namesakes.filter(({ signature }) => signature === part.signature),
      namesakes.filter((each) => overloadKey(old, each) === overloadKey(parsed, part)),
    ].find((each) => each.length > 0)
    if (fitting?.length === 1) return fitting[0]
    return own.length === namesakes.length ? namesakes[at] : undefined
  }
  const matches = own.map(matchOf)
  const isPaired = own.length > 0 && new Set(matches.filter(Boolean)).size === own.length
  // Throws, with the name of each.
  if (!isPaired || (own.length > 1 && own.length < added.length)) selectSymbol(old, symbol)
  return own.map((part, at) => {
    const hasComment = at > 0 || opensComment(old.path, code)
    const piece = own.length === 1 ? code : wholeLinesOf(parsed, spanOf(parsed, part, hasComment))
    return { symbol: matches[at] as Selected, code: piece }
  })
}

const wholeLinesOf = ({ text, lines }: Parsed, { start, end }: SymbolSpan) =>
  text.slice(lines.startOf(start), lines.endOf(end))

/** `undefined` if the content is the symbol as it stands. */
async function replaceOne(
  target: Target,
  symbol: Selected,
  code: string,
  request: SymbolEdit,
): Promise<Trial | undefined> {
  const old = target.parsed
  const { includeLeadingComment: asked } = request
  if (asked !== false && wholeLinesOf(old, spanOf(old, symbol, true)) === code) return undefined
  const withComment = asked ?? opensComment(old.path, code)
  const span = spanOf(old, trusted(old, symbol), withComment)
  const directives = withComment ? directivesLacking(old, symbol, code) : []
  const content = asked ? code : withDirectives(old.path, code, directives)
  const trial = await attempt(target, span, content, (lines) => replacement(old, span, lines))

  const { implementation, qualifiedName, name } = symbol
  const own = trial.added.filter((each) => each.name === name)
  if (implementation && own.length > 0 && !own.some((each) => each.forward)) {
    if (own[0] === trial.added[0]) return replaceOne(target, implementation, code, request)
    throw badRequest(
      `content would part ${qualifiedName} from its overload signatures. Start it with ${name}, or include the signatures.`,
    )
  }
  // Once the head is gone, a call in a C++ body reads as a prototype, and a local may bear the name.
  const isDeclared = own.some(
    (each) =>
      (!each.forward || symbol.forward) &&
      (isValue(symbol.kind) || !isValue(each.kind)) &&
      !mayBeCall(span, trial, each),
  )
  if (!isDeclared) trial.notes.push(...successorNote(span, trial))
  refuseDisplacement(old, span, trial, true)
  trial.notes.push(
    ...removalNote([...(asked ? directives : []), ...decoratorsLacking(old, symbol, code)]),
  )
  if (!asked && directives.length > 0) {
    trial.notes.push(`Kept, though content lacks it: ${directives.join(', ')}`)
  }
  return trial
}

/** Puts directives between the content's comment and its declaration. */
function withDirectives(path: string, code: string, directives: readonly string[]): string {
  if (directives.length === 0) return code
  const comment = /^(?:\s*(?:\/\*[\s\S]*?\*\/|.+))/y
  let end = 0
  while (opensComment(path, code.slice(end))) end += comment.exec(code.slice(end))?.[0].length ?? 1
  const rest = code.slice(end).replace(/^[ \t]*\n/, '')
  return [code.slice(0, end), ...directives.map((each) => indentOf(rest) + each), rest].join('\n')
}

const isValue = (kind: string) => kind === 'variable' || kind === 'field' || kind === 'object'

/** Among Dart's members, `a.b(c);` reads as a constructor. Where a body stood, it is one of its calls. */
function mayBeCall({ symbol, text }: SymbolSpan, { parsed }: Trial, each: CodeSymbol): boolean {
  const [, first] =
    /^([\w$]+)(?:\.[\w$]+)*\s*\([^{]*\);$/.exec(parsed.text.slice(each.from, each.to)) ?? []
  const owners = symbol.qualifiedName.split('.').slice(0, -1)
  return first !== undefined && text.endsWith('}') && !owners.includes(first)
}

/** Content without the symbol's name may rename or import it. Anything else has lost the declaration. */
function successorNote(span: SymbolSpan, trial: Trial): string[] {
  const { symbol } = span
  const { added, parsed, lines } = trial
  const { name, qualifiedName, kind } = symbol
  const owner = parsed.symbols.findLast(
    (each) => each.level < symbol.level && each.from < symbol.from,
  )
  const isStatement = (each: CodeSymbol) =>
    STATEMENT.test(parsed.text.slice(each.from, each.to)) || mayBeCall(span, trial, each)
  const successors = added.filter(
    (each) =>
      (isValue(kind) || !isValue(each.kind)) &&
      (symbol.forward || !each.forward) &&
      !isStatement(each) &&
      (each.name !== owner?.name || each.kind === 'method'),
  )
  // Statements beside them show that this is the old symbol's body.
  const edges = [
    parsed.lines.startOf(lines.start),
    ...added.flatMap(({ from, to }) => [from, to]),
    parsed.lines.endOf(lines.end),
  ]
  const loose = edges
    .map((from, at) => (at % 2 ? '' : withoutComments(parsed, from, edges[at + 1] ?? from)))
    .join('\n')
  const isWhole = !span.opensLine || !span.closesLine || !/[\w{]/.test(loose.replace(IMPORT, ''))
  const isValueOrPrototype = (each: CodeSymbol) =>
    isValue(each.kind) || (each.nameFrom > each.from && !added.some(isStatement))
  if (isWhole && added.some((each) => each.name === name && isValueOrPrototype(each))) return []
  if (isWhole && successors.length > 0) {
    return [
      `${qualifiedName} is gone; content declares ${successors.map((each) => each.name).join(', ')}.`,
    ]
  }
  if (isWhole && added.length === 0 && loose.includes(name) && loose.match(IMPORT)) return []
  const cause = `content does not declare ${name}, whose whole declaration it would replace.`
  throw new ChangeError(
    'NOT_A_DECLARATION',
    `${cause} Start it as the old one starts: ${symbol.signature}`,
  )
}

async function attempt(
  { changes, file }: Target,
  span: SymbolSpan,
  code: string,
  place: (lines: string[]) => Placed,
): Promise<Trial> {
  const given = code.split('\n')
  const lead = Math.max(0, given.findIndex(isFilled))
  let lines = declarationAt({ lines: given, inString: new Set() }, span, file.file)
  for (let guess = 1; guess <= MAX_GUESSES; guess++) {
    const { step, line } = place(lines)
    const edited = applyLineSteps(file, [step])
    const parsed = await parse(changes, { file: file.file, view: toView(edited.text) })
    const inString = linesInStrings(parsed, line - lead, given.length)
    const next = declarationAt({ lines: given, inString }, span, file.file)
    if (next.every((each, at) => each === lines[at])) {
      const end = line - lead + given.findLastIndex(isFilled)
      return {
        edited,
        parsed,
        lines: { start: line, end },
        added: declaredIn(parsed, span, line, end),
        notes: [],
      }
    }
    lines = next
  }
  const cause = 'It is unclear which lines of content lie in a string.'
  throw new ChangeError('UNCLEAR_INDENTATION', `${cause} Indent it as it shall stand in the file.`)
}

/** Throws unless they are whole: a parser may stop at an older error, and so miss a new one. */
function declaredIn(parsed: Parsed, { symbol }: SymbolSpan, start: number, end: number) {
  const onLines = parsed.symbols.filter(
    (each) => each.startLine >= start && each.startLine <= end && each.level >= symbol.level,
  )
  const [error] = parsed.errors.filter(({ line }) => line >= start)
  if (
    onLines.some((each) => !each.clean || (error && each.endLine > end)) ||
    (error && error.line <= end && onLines.length === 0)
  ) {
    const where = error
      ? `, at its new line ${error.line}: ${error.message.replace(/\.$/, '')}`
      : ''
    throw new ChangeError(
      'SYNTAX_ERROR',
      `This would add a syntax error to ${parsed.path}${where}.`,
    )
  }
  const level = onLines.reduce((least, each) => Math.min(least, each.level), Infinity)
  return onLines.filter((each) => each.level === level)
}
