// A file as a refactoring works on it: its text, the same text with only code left in it, and the
// splices so far. All splices refer to the text as it was, so their order does not matter.
import type { Splice } from '@forge/changes'
import { escapeRegex, LineIndex, type Span } from '@forge/source'
import { type Parser, traitsOf } from '@forge/symbols'
import type { FileNames } from '../names/file-names.ts'
import { startsModule } from '../names/languages/python.ts'
import { isShape, reaches, type Scope } from '../names/scopes.ts'

const WORD = String.raw`[\p{ID_Continue}$]`

/** Not after a dot that selects a member. Three dots spread. */
const UNQUALIFIED = String.raw`(?<!(?<!\.)\.\s*)`

/** Finds `name` as a whole word. `before` and `after` are further assertions, as regex source. */
export function wordPattern(name: string, before = '', after = ''): RegExp {
  // The look ahead comes first, or a look behind would cross each run of blanks from each of its places.
  return new RegExp(
    `(?=${escapeRegex(name)})${before}(?<!${WORD})${escapeRegex(name)}(?!${WORD})${after}`,
    'gu',
  )
}

export function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
    from: index,
    to: index + found.length,
  }))
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.from <= inner.from && inner.to <= outer.to
}

interface Readers {
  parser(): Promise<Parser>
  names(): Promise<FileNames>
}

export class Sheet {
  readonly file: string
  /** With no BOM and LF line ends. */
  readonly text: string
  #lines: LineIndex | undefined
  #splices = new Map<string, Splice>()
  readonly #retired: Span[] = []
  readonly #readers: Readers
  #names: Promise<FileNames> | undefined

  constructor(file: string, text: string, readers: Readers) {
    this.file = file
    this.text = text
    this.#readers = readers
  }

  get lines(): LineIndex {
    this.#lines ??= new LineIndex(this.text)
    return this.#lines
  }

  /** A script without an extension has that of its `#!` line. */
  get modules() {
    return traitsOf(this.file, this.text)?.modules
  }

  get splices(): Splice[] {
    return [...this.#splices.values()]
  }

  names(): Promise<FileNames> {
    this.#names ??= this.#readers.names()
    return this.#names
  }

  /** The text with comments and the insides of strings blanked, at the same offsets. */
  async code(): Promise<string> {
    return this.text === '' ? '' : (await this.names()).code
  }

  /** Whether code has this name anywhere but after a dot. */
  async mentions(name: string): Promise<boolean> {
    return this.text.includes(name) && wordPattern(name, UNQUALIFIED).test(await this.code())
  }

  /** Whether any scope of the file binds this name, as other than a member. */
  async binds(name: string): Promise<boolean> {
    if (!this.text.includes(name)) return false
    const { bindings } = await this.names()
    return [...bindings.values()].some((one) => one.name === name && one.scope.kind !== 'class')
  }

  /** Where the bare name means what the file's top level, or an import, makes of it. */
  async freeUses(name: string): Promise<Span[]> {
    if (!this.text.includes(name)) return []
    const names = await this.names()
    const { dialect, code } = names
    // After Python's `global`, an assignment declares nothing.
    const isPassed = (scope: Scope) =>
      scope.names.get(name)?.some(({ kind }) => kind === 'nonlocal')
    const hides = (scope: Scope, at: number) =>
      reaches(scope, at) &&
      (!isShape(scope) || (dialect?.classScope === 'own' && scope === names.scopeAt(at))) &&
      !isPassed(scope) &&
      scope.names
        .get(name)
        ?.some(
          ({ kind, visibleFrom }) => kind !== 'import' && (visibleFrom <= at || dialect?.hoists),
        )
    return spansOf(code, wordPattern(name, UNQUALIFIED)).filter(({ from, to }) => {
      const binding = names.bindings.get(from)
      // `{ total }` is a key, and a use too.
      const isShorthand =
        names.scopeAt(from).kind === 'literal' && /^\s*[,}]/.test(code.slice(to, to + 200))
      const isOwn = binding
        ? binding.kind !== 'import' && binding.scope !== names.top && !isPassed(binding.scope)
        : names.keys.has(from) || names.destructured.has(from)
      if ((isOwn && !isShorthand) || startsModule(names, from)) return false
      for (let scope = names.scopeAt(from); scope.parent; scope = scope.parent)
        if (hides(scope, from)) return false
      return true
    })
  }

  /** The matches of a tree-sitter query, each as its captures by name. */
  async query(query: string) {
    const { matches } = await (await this.#readers.parser()).query(
      { path: this.file, text: this.text },
      query,
    )
    return matches.map(({ captures }) => Object.fromEntries(captures.map((one) => [one.name, one])))
  }

  replace({ from, to }: Span, text: string): void {
    if (this.text.slice(from, to) === text) return
    // Several insertions may stand at one place, but only one replacement.
    this.#splices.set(from === to ? `${from} ${text}` : `${from}-${to}`, { from, to, text })
  }

  insert(at: number, text: string): void {
    this.replace({ from: at, to: at }, text)
  }

  /** As `insert`, but ahead of whatever else is inserted there. */
  insertFirst(at: number, text: string): void {
    this.#splices = new Map([[`${at} ${text}`, { from: at, to: at, text }], ...this.#splices])
  }

  /** Counts a span as changed, for a change that is made after the sheet is written. */
  retire(span: Span): void {
    this.#retired.push(span)
  }

  isChanged({ from, to }: Span): boolean {
    return [...this.#splices.values(), ...this.#retired].some(
      (splice) => splice.from < to && from < splice.to,
    )
  }

  /** The text of `span` with the splices inside it, which are taken off the sheet. */
  lift(span: Span): string {
    let text = ''
    let copied = span.from
    const inside = [...this.#splices].filter(([, splice]) => holds(span, splice))
    for (const [key, splice] of inside.sort(([, a], [, b]) => a.from - b.from || a.to - b.to)) {
      text += this.text.slice(copied, splice.from) + splice.text
      copied = splice.to
      this.#splices.delete(key)
    }
    return text + this.text.slice(copied, span.to)
  }

  /** Removes a statement, with its lines if it has them to itself, and leaves no doubled gap. */
  removeStatement(span: Span): void {
    const { text } = this
    let from = this.lines.lineStart(span.from)
    const rest = /[ \t]*;?[ \t]*((?:\/\/|#).*)?(\n|$)/y
    rest.lastIndex = span.to
    if (text.slice(from, span.from).trim() !== '' || !rest.test(text)) {
      const [end = ''] = /^[ \t]*;?[ \t]*/.exec(text.slice(span.to, span.to + 80)) ?? []
      this.replace({ from: span.from, to: span.to + end.length }, '')
      return
    }
    let to = rest.lastIndex
    const gapAbove =
      from === 0
        ? Infinity
        : (/\n*$/.exec(text.slice(Math.max(0, from - 4), from))?.[0].length ?? 1) - 1
    for (let gap = gapAbove; gap > 0 && text[to] === '\n'; gap--) to++
    if (to === text.length) while (text[from - 1] === '\n' && text[from - 2] === '\n') from--
    // Its neighbour may have been removed, and have taken the gap between them.
    for (const other of this.splices.filter((splice) => splice.text === '')) {
      if (other.from < from && other.to > from) from = other.to
      if (other.from < to && other.to > to) to = other.from
    }
    this.replace({ from, to }, '')
  }
}
