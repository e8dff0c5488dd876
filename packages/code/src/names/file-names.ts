// What one version of one file says about names, from one parse: its scopes, what each binds, and
// where the type or value of each binding is written. Nothing here looks at another file.
//
// A language's query says it with these captures:
//   @block @function @lambda @class @literal @namespace   a scope of that kind
//   @start       where the names of a @function begin to count, if not in its header
//   @outside     the first iterable of a comprehension, which belongs to the scope around it
//   @local @hoisted @func @type @module @import @nonlocal   a name that is bound
//   @declaration the node that binds it; the name belongs to the scope around that node
//   @after       the name counts only after this node
//   @later       the same for all the names in a pattern
//   @property    a parameter that declares a member too
//   @is @value @item   its type; its value; a collection of which it is an item
//   @source      for an import, the name that it renames; @passed: an import that binds nothing
//   @field       an attribute that a method assigns to `self`
//   @super @embedded @owner   what a class extends, holds or adds members to
//   @opened      an import of everything in a module
//   @key         names a member of what the brackets around it build
//   @keyword     a word that is no name here; @token: a word in a macro
//   @destructured @pattern   a name taken out of a value, and the brackets that take it
//   @prose @code @annotation @assigned @var @ambient   spans that change what is in them
import { countUpTo, type LineIndex, type Span } from '@forge/source'
import { type Analysis, type CodeSymbol, wordOffsets } from '@forge/symbols'
import { Expressions } from './expressions.ts'
import type { Dialect } from './meaning.ts'

/** Of two with one span, the earlier kind is the outer: a Python class may be one method long. */
const SCOPES = ['namespace', 'class', 'function', 'lambda', 'block', 'literal'] as const
const KINDS = [
  'import',
  'passed',
  'nonlocal',
  'type',
  'module',
  'func',
  'field',
  'hoisted',
  'local',
] as const

export interface Scope extends Span {
  kind: (typeof SCOPES)[number]
  parent?: Scope
  start?: number | undefined
  outside?: Span
  names: Map<string, Binding[]>
  opened?: Span[]
  /** The class or namespace that ends this block. */
  body?: Scope
  supers?: Span[]
  /** The type that it adds members to, when that is declared elsewhere. */
  owner?: Span | undefined
  declaration?: Binding
}

export interface Binding {
  file: FileNames
  name: string
  at: number
  kind: 'value' | 'func' | 'type' | 'module' | 'import' | 'nonlocal'
  scope: Scope
  visibleFrom: number
  /** For a function, the type that it returns. */
  is?: Span | undefined
  value?: Span | undefined
  item?: Span | undefined
  source?: Span | undefined
  body?: Scope | undefined
}

type Captures = Record<string, Span | undefined>

/** Keeps these captures apart from those of the outline, which shares the parse. */
const PREFIX = 'n.'
export const prefixed = (query: string) => `\n${query.replace(/(?<=\s)@(?=\w)/g, `@${PREFIX}`)}`

export class FileNames {
  readonly path: string
  readonly dialect: Dialect | undefined
  readonly lines: LineIndex
  readonly symbols: CodeSymbol[]
  readonly flaws: Span[]
  /** For a language without a dialect. */
  readonly usesOf: Analysis['usesOf']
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
  #scopes: Scope[]
  readonly #starts: number[]
  readonly #ambient: Span[]
  readonly #masked: string
  readonly #keywords = new Set<number>()
  #holders: Map<number | undefined, Binding> | undefined
  readonly #shorthands: readonly number[]

  constructor(path: string, analysis: Analysis, dialect: Dialect | undefined) {
    const { lines, matches } = analysis
    this.path = path
    this.dialect = dialect
    this.lines = lines
    this.symbols = analysis.symbols
    this.flaws = analysis.flaws
    this.usesOf = analysis.usesOf
    this.#masked = analysis.masked
    this.#shorthands = analysis.shorthands

    const spans: Record<string, Span[]> = {}
    const declared: Captures[] = []
    const delayed: { later: Span; after: Span }[] = []
    this.top = { kind: 'namespace', from: 0, to: Infinity, names: new Map() }
    this.#scopes = []
    for (const { captures } of matches) {
      let own: Captures | undefined
      for (const { name: full, from, to } of captures) {
        const name =
          full === 'comment' ? full : full.startsWith(PREFIX) && full.slice(PREFIX.length)
        if (!name) continue
        own ??= {}
        own[name] = { from, to }
        spans[name] ??= []
        spans[name].push({ from, to })
      }
      if (!own) continue
      const found = own
      for (const kind of SCOPES) {
        const span = found[kind]
        if (span) this.#scopes.push({ ...span, kind, start: own.start?.from, names: new Map() })
      }
      if (own.later && own.after) delayed.push({ later: own.later, after: own.after })
      if (own.pattern && (own.is || !this.patterns.has(own.pattern.from)))
        this.patterns.set(own.pattern.from, { is: own.is, value: own.value })
      if (KINDS.some((kind) => found[kind])) declared.push(own)
    }

    const strings = new Map<number, number>()
    this.code = dialect ? codeOf(analysis.code, spans, strings) : analysis.code
    this.expressions = new Expressions(this.code, strings, dialect)
    this.#ambient = spans.ambient ?? []
    this.#nest()
    this.#starts = this.#scopes.map(({ from }) => from)
    for (const { from } of spans.keyword ?? []) this.#keywords.add(from)
    for (const { from } of spans.key ?? []) this.keys.add(from)
    for (const span of spans.token ?? []) if (this.#isField(span)) this.keys.add(span.from)
    for (const { from } of spans.destructured ?? []) this.destructured.add(from)
    this.#attach(spans)
    const hoists = coverage(spans.var)
    const isAssigned = coverage(spans.assigned)
    // A pattern that knows the declaring node tells the scope, so it goes first.
    declared.sort((a, b) => Number(!a.declaration) - Number(!b.declaration))
    for (const captures of declared) this.#bind(captures, hoists, isAssigned)
    for (const { from } of spans.property ?? []) this.#promote(from)
    for (const { later, after } of delayed) {
      const first = this.scopeAt(later.from)
      for (const [word] of this.slice(later).matchAll(/\w+/g)) {
        const binding = first.names.get(word)?.find(({ at }) => later.from <= at && at < later.to)
        if (binding) binding.visibleFrom = after.to
      }
    }
  }

  get text(): string {
    return this.lines.text
  }

  scopeAt(at: number): Scope {
    let scope = this.#scopes[countUpTo(this.#starts, at) - 1] ?? this.top
    while (scope.to <= at && scope.parent) scope = scope.parent
    return scope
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
    if (this.#masked[at] !== this.text[at] || this.#shorthands.includes(at)) return true
    const { lines } = this
    return this.flaws.some(({ from, to }) => lines.lineStart(from) <= at && at <= lines.lineEnd(to))
  }

  /** What is declared there merges with declarations elsewhere. */
  isAmbient(at: number): boolean {
    return this.#ambient.some(({ from, to }) => from <= at && at < to)
  }

  symbolAt(at: number): CodeSymbol | undefined {
    return this.symbols.findLast(
      ({ from, to, nameFrom }) => from <= at && at < to && nameFrom !== at,
    )
  }

  slice({ from, to }: Span): string {
    return this.code.slice(from, to)
  }

  #nest(): void {
    this.#scopes.sort(
      (a, b) => a.from - b.from || b.to - a.to || SCOPES.indexOf(a.kind) - SCOPES.indexOf(b.kind),
    )
    let last = this.top
    // The body of a namespace is a block too.
    const isTwin = (scope: Scope, before?: Scope) =>
      before?.kind === 'namespace' && before.from === scope.from && before.to === scope.to
    this.#scopes = this.#scopes.filter((scope, index, all) => !isTwin(scope, all[index - 1]))
    for (const scope of this.#scopes) {
      while (last.to < scope.to && last.parent) last = last.parent
      scope.parent = last
      const isBody = scope.kind === 'class' || scope.kind === 'namespace'
      if (isBody && last.kind === 'block' && last.to === scope.to) last.body = scope
      last = scope
    }
  }

  #attach(spans: Record<string, Span[]>): void {
    for (const span of [...(spans.super ?? []), ...(spans.embedded ?? [])]) {
      let around = this.scopeAt(span.from)
      while (around.from >= span.from && around.to <= span.to && around.parent)
        around = around.parent
      const body = around.kind === 'class' ? around : around.body
      if (body) body.supers = [...(body.supers ?? []), span]
    }
    for (const span of spans.owner ?? []) {
      const around = this.scopeAt(span.from)
      if (around.body) around.body.owner = span
    }
    for (const span of spans.outside ?? []) this.scopeAt(span.from - 1).outside ??= span
    for (const span of spans.opened ?? []) {
      const scope = this.scopeAt(span.from)
      scope.opened = [...(scope.opened ?? []), span]
    }
  }

  /** In a macro the grammar sees only tokens, so `Point { x: 1, y }` is told by its shape. */
  #isField({ from, to }: Span): boolean {
    const { expressions } = this
    if (!/^(?::(?!:)|[,}])/.test(expressions.after(to)) || !/[{,]$/.test(expressions.before(from)))
      return false
    const open = expressions.opening(from)
    return (
      this.code[open] === '{' &&
      /(?<!\b(?:enum|match|if|in|->)\s+)\b[A-Z]\w*$/.test(expressions.before(open))
    )
  }

  /** A parameter that declares a member too is one binding in both scopes. */
  #promote(at: number): void {
    const binding = this.bindings.get(at)
    const body = binding?.scope.body ?? binding?.scope.parent
    if (!binding || body?.kind !== 'class' || binding.scope === body) return
    binding.scope = body
    insert(body.names, binding)
    insert(this.members, binding)
  }

  #bind(captures: Captures, hoists: Coverage, isAssigned: Coverage): void {
    const role = KINDS.find((kind) => captures[kind]) as (typeof KINDS)[number]
    const { from: at, to } = captures[role] as Span
    const { declaration, is, value, item, source, after, owner } = captures
    if (isAssigned(at)) return
    const kind =
      role === 'passed'
        ? 'import'
        : /local|hoisted|field/.test(role) && role !== 'nonlocal'
          ? 'value'
          : role
    const known = this.bindings.get(at)
    if (known) {
      // Several patterns may each tell a part.
      if (kind === 'func') known.kind = kind
      known.is ??= is
      known.value ??= value
      known.item ??= item
      if (after) known.visibleFrom = after.to
      return
    }

    let scope = this.scopeAt(at)
    let body: Scope | undefined
    while (
      declaration &&
      scope.kind !== 'class' &&
      scope.parent &&
      scope.from >= declaration.from &&
      scope.to <= declaration.to
    ) {
      body ??= scope.body
      scope = scope.parent
    }
    if (role === 'hoisted' || hoists(at) || (this.dialect?.hoists && role !== 'local')) {
      while (scope.kind === 'block' && scope.parent) scope = scope.parent
    }
    if (role === 'field') while (scope.kind !== 'class' && scope.parent) scope = scope.parent
    if (role === 'field' && scope.kind !== 'class') return
    // Go writes a method apart from its type.
    if (owner) scope = { kind: 'class', from: at, to, parent: scope, names: new Map(), owner }

    const name = this.text.slice(at, to)
    const visibleFrom = role === 'field' ? Infinity : (after?.to ?? 0)
    const binding = {
      file: this,
      name,
      at,
      kind,
      scope,
      visibleFrom,
      is,
      value,
      item,
      source,
      body,
    } as Binding
    this.bindings.set(at, binding)
    if (source && source.from < at) this.bindings.set(source.from, binding)
    if (body) body.declaration = binding
    if (role === 'passed') return
    insert(scope.names, binding)
    if (isShape(scope)) insert(this.members, binding)
  }
}

/** Whether the names of a scope around `at` count there. */
export const reaches = ({ start = 0, outside }: Scope, at: number) =>
  at >= start && !(outside && outside.from <= at && at < outside.to)

export const isShape = ({ kind }: Scope) => kind === 'class' || kind === 'literal'

/** Matches come as their nodes end, so the order of the text is restored here. */
function insert(names: Map<string, Binding[]>, binding: Binding): void {
  const list = names.get(binding.name)
  if (!list) names.set(binding.name, [binding])
  else list.splice(list.findLastIndex(({ at }) => at < binding.at) + 1, 0, binding)
}

type Coverage = (at: number) => boolean

function coverage(spans: Span[] = []): Coverage {
  const starts = spans.sort((a, b) => a.from - b.from).map(({ from }) => from)
  return (at) => at < (spans[countUpTo(starts, at) - 1]?.to ?? 0)
}

/** Also notes each string's start under its end. */
function codeOf(text: string, spans: Record<string, Span[]>, strings: Map<number, number>): string {
  const units = new Uint16Array(text.length)
  const bytes = Buffer.from(units.buffer)
  bytes.write(text, 'utf16le')
  const isAnnotation = coverage(spans.annotation)
  const tagged = (name: string) => (spans[name] ?? []).map((span) => ({ ...span, name }))
  const all = [...tagged('comment'), ...tagged('prose'), ...tagged('code')]
  for (const { from, to, name } of all.sort((a, b) => a.from - b.from || b.to - a.to)) {
    if (name === 'code') {
      bytes.write(text.slice(from, to), from * 2, 'utf16le')
      continue
    }
    // A type in quotes is code all the same.
    const isType =
      name === 'prose' &&
      isAnnotation(from) &&
      !/(Literal|Annotated)\[[^\]]*$/.test(text.slice(Math.max(0, from - 200), from))
    for (let at = from; at < to; at++) {
      if (units[at] !== 10 && (!isType || at === from || at === to - 1)) units[at] = 32
    }
    if (name === 'comment' || isType) continue
    units[from] = units[to - 1] = 34
    strings.set(to, from)
  }
  return bytes.toString('utf16le')
}
