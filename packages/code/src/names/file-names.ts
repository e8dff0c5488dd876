// What one version of one file says about names, from one parse: its scopes, what each binds, and
// where the type or value of each binding is written. Nothing here looks at another file.
import { countUpTo, type LineIndex, type Span } from '@forge/source'
import { type Analysis, type CodeSymbol, wordOffsets } from '@forge/symbols'
import { bindAll } from './binder.ts'
import { capturedIn, codeOf } from './captures.ts'
import { Expressions } from './expressions.ts'
import type { Dialect } from './meaning.ts'
import { type Binding, isShape, SCOPES, type Scope, Scopes } from './scopes.ts'

export class FileNames {
  readonly path: string
  readonly dialect: Dialect | undefined
  readonly lines: LineIndex
  readonly symbols: CodeSymbol[]
  readonly flaws: Span[]
  /** For a language without a dialect. */
  readonly usesOf: Analysis['usesOf']
  readonly standingOf: Analysis['standingOf']
  /** The text with comments blanked, and each string as two quotes around blanks. */
  readonly code: string
  readonly expressions: Expressions
  readonly top: Scope
  /** By the offset of a name that is bound, or that an import renames. */
  readonly bindings = new Map<number, Binding>()
  readonly members = new Map<string, Binding[]>()
  readonly keys = new Set<number>()
  readonly destructured = new Set<number>()
  /** What is taken apart, by the offset of the pattern's bracket. */
  readonly patterns = new Map<number, Pick<Binding, 'is' | 'value'>>()
  readonly #scopes: Scopes
  readonly #ambient: Span[]
  readonly #masked: string
  readonly #keywords = new Set<number>()
  #starts: number[] | undefined
  #named: Map<number, CodeSymbol> | undefined
  #holders: Map<number | undefined, Binding> | undefined

  constructor(path: string, analysis: Analysis, dialect: Dialect | undefined) {
    this.path = path
    this.dialect = dialect
    this.lines = analysis.lines
    this.symbols = analysis.symbols
    this.flaws = analysis.flaws
    this.usesOf = analysis.usesOf
    this.#masked = analysis.masked
    this.standingOf = analysis.standingOf

    const captured = capturedIn(analysis)
    const { spans } = captured
    const scopes: Scope[] = []
    for (const own of captured.matches) {
      for (const kind of SCOPES) {
        const span = own[kind]
        if (span)
          scopes.push({
            from: span.from,
            to: span.to,
            kind,
            start: own.start?.from,
            names: new Map(),
          })
      }
      if (own.pattern && (own.is || !this.patterns.has(own.pattern.from)))
        this.patterns.set(own.pattern.from, { is: own.is, value: own.value })
    }
    this.#scopes = new Scopes(scopes)
    this.top = this.#scopes.top

    const strings = new Map<number, number>()
    this.code = dialect ? codeOf(analysis.code, spans, strings) : analysis.code
    this.expressions = new Expressions(this.code, strings, dialect)
    this.#ambient = spans.ambient ?? []
    for (const { from } of spans.keyword ?? []) this.#keywords.add(from)
    for (const { from } of spans.key ?? []) this.keys.add(from)
    for (const span of spans.token ?? []) if (this.#isField(span)) this.keys.add(span.from)
    for (const { from } of spans.destructured ?? []) this.destructured.add(from)
    bindAll(this, captured)
  }

  get text(): string {
    return this.lines.text
  }

  scopeAt(at: number): Scope {
    return this.#scopes.at(at)
  }

  /** The class or object literal that starts at `from`. */
  literalAt(from: number): Binding | undefined {
    const scope = this.scopeAt(from)
    return scope.from === from && isShape(scope) ? this.declarationOf(scope) : undefined
  }

  /** The variable or field whose value is the object literal that starts at `from`. */
  holderOf(from: number): Binding | undefined {
    this.#holders ??= new Map([...this.bindings.values()].map((one) => [one.value?.from, one]))
    const holder = this.#holders.get(from)
    return holder?.value?.to === this.expressions.closing(from) + 1 ? holder : undefined
  }

  /** A scope that no name declares stands for itself. */
  declarationOf(body: Scope): Binding {
    const scope = body.parent ?? this.top
    body.declaration ??= {
      file: this,
      name: '',
      at: body.from,
      kind: 'type',
      scope,
      visibleFrom: 0,
      body,
    }
    return body.declaration
  }

  /** Where `name` stands as a whole word, in code or not. */
  occurrences(name: string): number[] {
    return wordOffsets(this.text, name).filter(
      (at) => !/[$#]/.test(this.text[at - 1] ?? '') && !this.#keywords.has(at),
    )
  }

  declares(name: string, at: number): boolean {
    if (!this.dialect) return this.symbols.some((symbol) => symbol.name === name)
    for (let scope: Scope | undefined = this.scopeAt(at); scope; scope = scope.parent) {
      if (scope.names.has(name) && (!isShape(scope) || this.dialect.classScope === 'members'))
        return true
    }
    return false
  }

  isCode(at: number): boolean {
    return this.code[at] === this.text[at]
  }

  /** The grammar stumbled there or did not see it, so nothing is proved. */
  isDoubtful(at: number): boolean {
    if (
      this.#masked[at] !== this.text[at] ||
      /^(?:doubtful|shorthand)$/.test(this.standingOf?.(at) ?? '')
    )
      return true
    const { lines } = this
    return this.flaws.some(({ from, to }) => lines.lineStart(from) <= at && at <= lines.lineEnd(to))
  }

  /** What is declared there merges with declarations elsewhere. */
  isAmbient(at: number): boolean {
    return this.#ambient.some(({ from, to }) => from <= at && at < to)
  }

  symbolAt(at: number): CodeSymbol | undefined {
    this.#starts ??= this.symbols.map(({ from }) => from)
    for (let index = countUpTo(this.#starts, at) - 1; index >= 0; index--) {
      const symbol = this.symbols[index] as CodeSymbol
      if (symbol.from <= at && at < symbol.to && symbol.nameFrom !== at) return symbol
    }
    return undefined
  }

  /** The symbol whose name stands at `at`. */
  declaredAt(at: number): CodeSymbol | undefined {
    this.#named ??= new Map(this.symbols.toReversed().map((one) => [one.nameFrom, one]))
    return this.#named.get(at)
  }

  slice({ from, to }: Span): string {
    return this.code.slice(from, to)
  }

  /** In a macro the grammar sees only tokens, so `Point { x: 1, y }` is told by its shape. */
  #isField({ from, to }: Span): boolean {
    const { expressions } = this
    if (
      !/^(?::(?!:)|[,}])/.test(expressions.after(to)) ||
      !/[{,](?:\s*(?:ref|mut)\b)*$/.test(expressions.before(from))
    )
      return false
    const open = expressions.opening(from)
    return (
      this.code[open] === '{' &&
      /(?<!\b(?:enum|match|if|in|->)\s+)\b[A-Z]\w*$/.test(expressions.before(open))
    )
  }
}
