// Symbol edits with known answers. The outline says where a declaration is; the answer is made
// from whole lines of the file, with none of the code that plans an edit.
import { type CodeSymbol, createParser, type Outline } from '@forge/symbols'
import type { SourceFile } from '../../../edit-engine/test/generator/cases.ts'
import { demand, Random, Unsuitable } from '../../../edit-engine/test/generator/random.ts'
import { editSymbol, type SymbolEdit } from '../../src/index.ts'
import type { Case } from './case.ts'

/** A declaration that has its lines to itself. Lines count from 0, and `end` is exclusive. */
interface Subject {
  lines: string[]
  outline: Outline
  symbol: CodeSymbol
  top: number
  start: number
  end: number
  inString(line: number): boolean
}

interface Made extends Pick<SymbolEdit, 'symbol' | 'edit'> {
  before: string[]
  after?: string[]
  /** Each line, and whether it lies in a string. */
  content?: [string, boolean][]
}

const parser = createParser()
const outlines = new WeakMap<SourceFile, Promise<Outline>>()
const indentOf = (line = '') => /^[ \t]*/.exec(line)?.[0] ?? ''
/** Comments that speak to a tool have rules of their own, and tests of their own. */
const PLAIN_COMMENT = /^\s*(?:\/\/\/?|\/\*\*?|\*\/?|#|---?)(?: [\w ,.'`()]*)?(?:\*\/)?$/

async function subjectIn(file: SourceFile, random: Random): Promise<Subject> {
  const text = file.text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n')
  if (!outlines.has(file))
    outlines.set(
      file,
      parser.outline({ path: file.path, text }).catch(() => Promise.reject(new Unsuitable())),
    )
  const outline = await (outlines.get(file) as Promise<Outline>)
  demand(outline.errors.length === 0 && text.endsWith('\n'))
  const symbol = random.pick(outline.symbols)
  demand(isPlain(outline, symbol))
  const lines = text.slice(0, -1).split('\n')
  const [start, end] = [symbol.startLine - 1, symbol.endLine]
  const top = (symbol.commentStartLine ?? symbol.startLine) - 1
  demand(lines.slice(start, end).join('\n').trim() === text.slice(symbol.from, symbol.to).trim())
  const comment = lines.slice(top, start)
  demand(
    comment.every(
      (line) =>
        PLAIN_COMMENT.test(line) && !/Copyright|region|generated|noqa|nosec|NOLINT/i.test(line),
    ),
  )
  demand(top === start || indentOf(comment[0]) === indentOf(lines[start]))
  const lineOf = (offset: number) => text.slice(0, offset).split('\n').length - 1
  const strings = outline.strings
    .filter(({ from, doc }) => !doc && from >= symbol.from && from < symbol.to)
    .map(({ from, to }) => [lineOf(from), lineOf(to)] as const)
  const inString = (line: number) => strings.some(([first, last]) => first < line && line <= last)
  return { lines, outline, symbol, top, start, end, inString }
}

function isPlain({ symbols }: Outline, symbol: CodeSymbol): boolean {
  const isUnique = symbols.every(
    (each) => each === symbol || each.qualifiedName !== symbol.qualifiedName,
  )
  // An item of a list is named by its place, which an edit changes.
  return isUnique && !/^\d+$/.test(symbol.name) && symbol.clean && !symbol.shared && !symbol.listed
}

const contentOf = ({ inString }: Subject, lines: string[], from: number, to: number) =>
  lines.slice(from, to).map((line, at): [string, boolean] => [line, inString(from + at)])

function replacement(subject: Subject, random: Random): Made {
  const { lines, symbol, top, start, end } = subject
  const at = random.between(start, end - 1)
  const { 0: number, index } = random.pick([
    ...(lines[at] ?? '').matchAll(/(?<=[ (,])\d(?=[ ),;]|$)|(?<=")[a-z]+(?=[ "])/g),
  ])
  const line = lines[at] ?? ''
  const after = lines.with(
    at,
    line.slice(0, index) + (/\d/.test(number) ? '42' : 'other') + line.slice(index + number.length),
  )
  const content = contentOf(subject, after, random.pick([top, start]), end)
  return { symbol: symbol.qualifiedName, edit: 'replace', before: lines, after, content }
}

/** The file without the symbol, where all of its siblings stand evenly apart. */
function without({ lines, outline, symbol, top, end }: Subject) {
  const parent = outline.symbols.findLast(
    (each) => each.level < symbol.level && each.from < symbol.from,
  )
  const siblings = outline.symbols.filter(
    (each) =>
      each.level === symbol.level &&
      each.from >= (parent?.from ?? 0) &&
      each.to <= (parent?.to ?? Infinity),
  )
  const index = siblings.indexOf(symbol)
  const [previous, next] = [siblings[index - 1], siblings[index + 1]]
  demand(previous && next)
  const topOf = (each: CodeSymbol) => (each.commentStartLine ?? each.startLine) - 1
  const gap = top - previous.endLine
  const isGap = (from: number, to: number) =>
    to - from === gap && lines.slice(from, to).join('') === ''
  demand(gap >= 0 && isGap(previous.endLine, top) && isGap(end, topOf(next)))
  const isEven = siblings
    .slice(1)
    .every((each, at) => isGap(siblings[at]?.endLine ?? 0, topOf(each)))
  return { rest: lines.toSpliced(top, end - top + gap), previous, next, isEven }
}

function deletion(subject: Subject): Made {
  const { symbol, lines, outline, top, end } = subject
  // Lines next to it may stand in gofmt's columns, which the benchmark checks with gofmt itself.
  demand(outline.language !== 'go' || (lines[top - 1] === '' && lines[end] === ''))
  return {
    symbol: symbol.qualifiedName,
    edit: 'delete',
    before: lines,
    after: without(subject).rest,
  }
}

function insertion(subject: Subject, random: Random): Made {
  const { lines, outline, top, start, end } = subject
  const { rest, previous, next, isEven } = without(subject)
  const [edit, anchor] = random.pick([
    ['insert_after', previous],
    ['insert_before', next],
  ] as const)
  demand(
    isEven &&
      isPlain(outline, anchor) &&
      indentOf(lines[anchor.startLine - 1]) === indentOf(lines[start]),
  )
  // Among one-line neighbours, nothing shows how the file spaces a longer declaration.
  demand(end - top === 1 || anchor.endLine > (anchor.commentStartLine ?? anchor.startLine))
  const content = contentOf(subject, lines, top, end)
  return { symbol: anchor.qualifiedName, edit, before: rest, after: lines, content }
}

function trap(spoil: (content: [string, boolean][]) => [string, boolean][]) {
  return (subject: Subject): Made => {
    const { lines, symbol, start, end, outline } = subject
    demand(
      /function|method/.test(symbol.kind) &&
        end - start > 3 &&
        /^\s*\};?$/.test(lines[end - 1] ?? '') &&
        lines[start]?.endsWith('{'),
    )
    demand(outline.symbols.every((each) => each.from <= symbol.from || each.from >= symbol.to))
    const content = spoil(contentOf(subject, lines, start, end))
    return { symbol: symbol.qualifiedName, edit: 'replace', before: lines, content }
  }
}

const EDITS = { replacement, deletion, insertion }
const TRAPS = {
  onlyBody: trap((content) => content.slice(1, -1)),
  cutOff: trap((content) => content.slice(0, -1)),
  placeholder: trap((content) =>
    content.toSpliced(1, content.length - 2, ['// ... rest unchanged', false]),
  ),
}

/** How a model lays content out. None of these changes what is meant. */
const LAYOUTS: Record<string, (line: string, margin: string, at: number, level: string) => string> =
  {
    asRead: (line) => line,
    flush: (line, margin) => line.slice(margin.length),
    deeper: (line, _, __, level) => level + line,
    fromFirstWord: (line, _, at) => (at === 0 ? line.trimStart() : line),
  }

function laidOut(content: [string, boolean][], layout: string): string {
  const margin = indentOf(content[0]?.[0])
  const code = content.filter(([line, inString]) => line !== '' && !inString).map(([line]) => line)
  // With a line further left than the first, or of blanks alone, the true depths cannot be told.
  demand(
    layout === 'asRead' ||
      code.every((line) => line.startsWith(margin) && line.trim() !== '' && !line.startsWith('#')),
  )
  const unit = code.some((line) => line.startsWith('\t')) ? '\t' : '    '
  return content
    .map(([line, inString], at) =>
      inString || line === '' ? line : LAYOUTS[layout]?.(line, margin, at, unit),
    )
    .join('\n')
}

/** Every fourth seed gives a trap. */
export async function generateSymbolEdit(
  languages: readonly (readonly SourceFile[])[],
  seed: number,
): Promise<Case> {
  const random = new Random(seed)
  const [kind, make] = random.pick(Object.entries(seed % 4 === 3 ? TRAPS : EDITS))
  const layout = random.pick(Object.keys(LAYOUTS))
  for (;;) {
    try {
      const file = random.pick(random.pick(languages))
      const { before, after, content, ...edit } = make(await subjectIn(file, random), random)
      const request = content ? laidOut(content, layout) + random.pick(['', '\n']) : undefined
      const [mark, ending] = [
        random.pick(['', '', '', '\ufeff']),
        random.pick(['\n', '\n', '\r\n']),
      ]
      const path = `a${/\.\w+$/.exec(file.path)?.[0]}`.replace(
        'a.',
        file.path.endsWith('.d.ts') ? 'a.d.' : 'a.',
      )
      const fileOf = (lines: string[]) => ({ [path]: mark + lines.join(ending) + ending })
      return {
        ...{
          seed,
          labels: [kind, layout, file.path, edit.symbol, edit.edit],
          request: request ?? '',
        },
        before: fileOf(before),
        ...(after && { after: fileOf(after) }),
        run: (changes) => editSymbol(changes, path, { ...edit, content: request }),
      }
    } catch (error) {
      if (!(error instanceof Unsuitable)) throw error
    }
  }
}
