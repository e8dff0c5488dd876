// Finds the code in HTML and its dialects: scripts, and each expression of a template as a statement
// of its own. No HTML parser will do, since `on:click={() => a > b}` is no HTML.
import type { Span } from '@forge/source'
import {
  type Attribute,
  CodeView,
  type Embedded,
  type EmbeddedScript,
  type Standing,
} from './code.ts'

export interface Dialect {
  /** Scripts are the component's own code, and a tag with a capital is a name. */
  component?: boolean
  /** `{…}` is an expression, in text and in tags. With `jsx`, it may hold markup in turn. */
  braces?: 'plain' | 'jsx'
  /** Takes a `{…}` that is more than an expression. */
  block?(markup: Markup, inside: Span): boolean
  attribute?(markup: Markup, name: Attribute, value: Attribute | undefined): void
  /** What starts at `{` in text, if braces are no expressions. Returns where it ends. */
  interpolation?(markup: Markup, at: number): number
  /** Takes the text between tags. */
  text?(markup: Markup, span: Span): void
  /** Takes the content of an element that is no markup, and of a script that is no JavaScript. */
  raw?(markup: Markup, tag: Tag, content: Span): void
  isRaw?(tag: Tag, depth: number): boolean
  /** Of any name in the template that has none of its own. */
  standing?(scripts: EmbeddedScript[]): Standing
}

export interface Tag extends Span {
  name: string
  attributes: Map<string, Attribute>
  closed: boolean
}

const SCRIPT_TYPE =
  /^(|module|(text|application)\/(x-)?(javascript|ecmascript|typescript|babel|jsx))$/
/** A browser runs no script inside these, and a component's own scripts stand outside them. */
const INERT = /^(?:template|noscript|svelte:head)$/
/** What stands before a prop's name in an attribute. */
const PROP = /^(?:(?:v-bind|v-model|bind)?:|(?![\w-]+:))(?=[\w$])/
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/
/** Markup in expressions in markup… nests this deep only in text that is neither. */
const MAX_DEPTH = 40

export class Markup {
  readonly text: string
  readonly view: CodeView
  readonly scripts: EmbeddedScript[] = []
  readonly standings = new Map<number, Standing>()
  /** The names that the template binds, and that may then mean that anywhere in it. */
  readonly #bound = new Set<string>()
  readonly #dialect: Dialect
  /** How many expressions are open. Inside one, markup is an array of its own expressions. */
  #nesting = 0
  #inert = 0
  /** Set by the first `{` that is never closed, after which no other is tried. */
  #isUnbalanced = false

  /** `text` may have parts blanked that are no markup. */
  constructor(text: string, dialect: Dialect, view = new CodeView(text)) {
    this.text = text
    this.view = view
    this.#dialect = dialect
  }

  read(from = 0): Embedded {
    this.#content(from)
    const { scripts } = this
    const usual = this.#dialect.standing?.(scripts)
    const standingOf = (at: number) => {
      if (scripts.some(({ from, to }) => from <= at && at < to)) return undefined
      if (this.standings.has(at) || code[at] !== this.text[at]) return this.standings.get(at)
      if (/[^.]\./.test(code.slice(at - 2, at))) return undefined
      return this.#bound.has(this.#match(/[\w$]*/y, at)) ? 'doubtful' : usual
    }
    const code = String(this.view)
    const has = (syntax: string) => scripts.some((script) => script.syntax === syntax)
    const typed = has('ts') ? 'typescript' : 'javascript'
    return { language: has('tsx') ? 'tsx' : typed, code, scripts, standingOf }
  }

  /** Keeps an expression, in brackets that take the place of the characters around it. */
  expression(from: number, to: number, [open, close]: string = '()'): void {
    const code = this.text.slice(from, to)
    if (isEmpty(code)) return
    const hasRoom = this.text[from - 1] !== '\n' && this.text[to] !== '\n'
    if (!hasRoom || /&\w+;|(?:^|\s)\/\/.*$/.test(code)) {
      this.view.keepNames(from, to)
      return
    }
    this.view.separate(from - 1)
    this.view.put(from - 1, open + code + close)
  }

  /** Keeps a pattern, such as the `{ id }` of `v-for="{ id } in rows"`. */
  binding(from: number, to: number): void {
    this.view.keepNames(from, to)
    const names = this.text.slice(from, to).replace(/=[^,})]*|\)\s*\(.*|(?<=[\w$}\]])\s+\(.*/gs, '')
    for (const [name] of names.matchAll(/[\w$]+/g)) this.#bound.add(name)
  }

  /** A name that a tag or a directive uses. */
  name(from: number, name: string): void {
    if (!/^[A-Za-z_$][\w$]*(?:\.[\w$]+)*$/.test(name)) return
    if (this.#nesting === 0) this.view.keepNames(from, from + name.length)
    else {
      this.view.separate(from, ',')
      this.view.put(from, name)
    }
  }

  /** Keeps a script's body as whole statements. */
  keepScript({ from, to }: Span, room: number): void {
    this.view.separate(from)
    this.view.keep(from, to)
    // A bare `;` would become the end of the last statement. U+2028 ends a comment but no line.
    const lastLine = this.text.slice(this.text.lastIndexOf('\n', to - 1) + 1, to)
    if (room >= 2)
      this.view.put(to, lastLine.trim() === '' ? '0;' : lastLine.includes('//') ? '\u2028;' : ';')
  }

  /** Reads to the end of the text or, in an expression, to the end of the elements that start here. */
  #content(from: number): number {
    const next = /<!--|<\/?(?=[A-Za-z>])|\{/g
    let depth = 0
    let at = from
    let textFrom = from
    for (;;) {
      next.lastIndex = at
      const found = next.exec(this.text)
      if (found?.[0] !== '{')
        this.#dialect.text?.(this, { from: textFrom, to: found?.index ?? this.text.length })
      if (!found) return this.text.length
      const { 0: opener, index } = found
      if (opener === '{') at = this.#inText(index)
      else if (opener === '<!--') at = this.#after('-->', index + 2)
      else if (opener === '</') {
        const name = this.#match(/[^\s>]*/y, index + 2)
        this.#component(index + 2, name)
        if (INERT.test(name) && this.#inert > 0) this.#inert--
        depth--
        at = this.#after('>', index)
      } else {
        const tag = this.#tag(index)
        const end = tag.closed ? undefined : this.#raw(tag, depth)
        if (!tag.closed && end === undefined && !VOID.test(tag.name)) depth++
        if (!tag.closed && end === undefined && INERT.test(tag.name)) this.#inert++
        at = end ?? tag.to
      }
      if (opener !== '{') textFrom = at
      if (this.#nesting > 0 && depth <= 0 && !this.#match(/\s*<[A-Za-z!>]/y, at)) return at
    }
  }

  #inText(at: number): number {
    if (this.#dialect.braces) return this.#braces(at)
    return this.#dialect.interpolation?.(this, at) ?? at + 1
  }

  #component(from: number, name: string): void {
    if (this.#dialect.component && /^[A-Z]|\./.test(name)) this.name(from, name)
  }

  #tag(from: number): Tag {
    const written = this.#match(/[^\s/>{]*/y, from + 1)
    this.#component(from + 1, written)
    const { component, braces } = this.#dialect
    const attributes = new Map<string, Attribute>()
    let at = from + 1 + written.length
    for (;;) {
      at += this.#match(braces ? /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/|\/)*/y : /[\s/]*/y, at).length
      if (at >= this.text.length || this.text[at] === '>') break
      if (braces && this.text[at] === '{') {
        if (this.#match(/\{[\w$]+\}/y, at)) this.standings.set(at + 1, 'shorthand')
        at = this.#braces(at)
        continue
      }
      const name = this.#attribute(at, this.#match(/.[^\s=/>]*/sy, at))
      const equals = this.#match(/\s*=\s*/y, name.to)
      const value = equals ? this.#value(name.to + equals.length) : undefined
      const key = name.value.toLowerCase()
      if (!attributes.has(key)) attributes.set(key, value ?? this.#attribute(name.to, ''))
      const prop = PROP.exec(name.value)?.[0].length
      if (component && prop !== undefined && /^[A-Z]|[.-]|^component$/.test(written))
        this.standings.set(name.from + prop, 'prop')
      this.#dialect.attribute?.(this, name, value)
      at = value ? value.to + Number(/["']/.test(this.text[value.from - 1] ?? '')) : name.to
    }
    const closed = component === true && this.text[at - 1] === '/'
    const name = component ? written : written.toLowerCase()
    return { name, attributes, closed, from, to: Math.min(at + 1, this.text.length) }
  }

  #attribute(from: number, value: string): Attribute {
    return { from, to: from + value.length, value }
  }

  #value(start: number): Attribute {
    const { braces } = this.#dialect
    const quote = /["']/.exec(this.text[start] ?? '')?.[0]
    const from = quote ? start + 1 : start
    if (braces && this.text[start] === '`') {
      return this.#attribute(start, this.text.slice(start, this.#braces(start - 1, true)))
    }
    const holdsCode = braces === 'plain' || (braces && !quote)
    const run = quote
      ? `[^${quote}${holdsCode ? '{' : ''}]*`
      : holdsCode
        ? '(?:[^\\s>{/]|/(?!>))*'
        : '[^\\s>]*'
    let at = from
    for (const pattern = new RegExp(run, 'y'); ; at = this.#braces(at)) {
      at += this.#match(pattern, at).length
      if (this.text[at] !== '{') return this.#attribute(from, this.text.slice(from, at))
    }
  }

  /** Where the element ends, if its content is no markup. */
  #raw(tag: Tag, depth: number): number | undefined {
    const { name } = tag
    if (name !== 'script' && name !== 'style' && !this.#dialect.isRaw?.(tag, depth))
      return undefined
    const closer = new RegExp(`</${name.replace(/\W/g, '\\$&')}(?=[\\s/>])`, 'gi')
    closer.lastIndex = tag.to
    const content = { from: tag.to, to: closer.exec(this.text)?.index ?? this.text.length }
    if (name === 'script') this.#script(tag, content)
    else this.#dialect.raw?.(this, tag, content)
    return this.#after('>', content.to)
  }

  #script(tag: Tag, body: Span): void {
    const { attributes } = tag
    const type = attributes.get('type')?.value.replace(/;.*/, '').trim().toLowerCase() ?? ''
    const syntax = syntaxOf(attributes.get('lang')?.value.toLowerCase(), type)
    if (!SCRIPT_TYPE.test(type) || !syntax) {
      this.#dialect.raw?.(this, tag, body)
      return
    }
    this.scripts.push({ ...body, syntax, tag, attributes, inert: this.#inert > 0 })
    if (attributes.has('src')) return
    if (this.#nesting === 0) this.keepScript(body, this.text.length - body.to)
    else {
      // In an expression, statements need a function around them.
      this.view.put(tag.from + 1, ',()=>{')
      this.view.keep(body.from, body.to)
      this.view.put(body.to, '\u2028}')
    }
  }

  /** Keeps the expression after the `{` at `open`, and returns where it ends. */
  #braces(open: number, isOneLiteral = false): number {
    const isSvelte = this.#dialect.braces === 'plain'
    if (isSvelte && this.#match(/\{\/\w+\s*\}/y, open)) return this.#after('}', open)
    if (this.#isUnbalanced) return open + 1
    const elements: Span[] = []
    const close = isOneLiteral ? this.#template(open + 2, elements) : this.#code(open + 1, elements)
    if (close >= this.text.length) {
      this.#isUnbalanced = true
      return open + 1 + Number(isOneLiteral)
    }
    const inside = { from: open + 1, to: close }
    if (this.#dialect.block?.(this, inside)) return close + 1
    const code = this.text.slice(inside.from, close)
    if (isEmpty(code)) return close + 1
    const [before, after] = isOneLiteral
      ? [this.#nesting > 0 ? ',' : ';', '']
      : /^\s*\.\.\./.test(code)
        ? '[]'
        : '()'
    if (!isOneLiteral) this.view.separate(open, this.#nesting > 0 ? ',' : ';')
    this.view.put(open, before as string)
    let at = inside.from
    for (const element of [...elements, { from: close, to: close }]) {
      this.view.keep(at, element.from)
      at = element.to
    }
    this.view.put(close, after as string)
    return isOneLiteral ? close : close + 1
  }

  /** The offset of the `}` that ends this code. The markup in it is read, and listed in `elements`. */
  #code(from: number, elements: Span[]): number {
    const token =
      /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?=\/)(?<=[(,=:[!&|?]\s*)\/(?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\\\n])+\/|(?=<)(?<=(?:[({[,?:&|=]|=>|\breturn|\*\/)\s*|^\s*\/\/.*\s*)<(?=[A-Za-z>])|[{}`]/gm
    let depth = 0
    token.lastIndex = from
    for (let found = token.exec(this.text); found; found = token.exec(this.text)) {
      const { 0: mark, index } = found
      if (mark === '{') depth++
      else if (mark === '}' && depth-- === 0) return index
      else if (mark === '`') token.lastIndex = this.#template(index + 1, elements)
      else if (mark === '<' && this.#dialect.braces === 'jsx') {
        token.lastIndex = this.#nested(() => this.#content(index))
        this.view.put(index, '[')
        this.view.put(token.lastIndex - 1, ']')
        elements.push({ from: index, to: token.lastIndex })
      }
    }
    return this.text.length
  }

  /** Where the template literal whose text starts at `from` ends. */
  #template(from: number, elements: Span[]): number {
    const token = /\\[\s\S]|`|\$\{/g
    token.lastIndex = from
    for (let found = token.exec(this.text); found; found = token.exec(this.text)) {
      if (found[0] === '`') return token.lastIndex
      if (found[0] === '${')
        token.lastIndex = this.#nested(() => this.#code(token.lastIndex, elements))
    }
    return this.text.length
  }

  #nested(read: () => number): number {
    const end = ++this.#nesting > MAX_DEPTH ? this.text.length : read()
    this.#nesting--
    return end
  }

  #match(sticky: RegExp, at: number): string {
    sticky.lastIndex = at
    return sticky.exec(this.text)?.[0] ?? ''
  }

  #after(closer: string, from: number): number {
    const at = this.text.indexOf(closer, from)
    return at === -1 ? this.text.length : at + closer.length
  }
}

function isEmpty(code: string): boolean {
  return code.replace(/\/\*[\s\S]*?\*\/|^[ \t]*\/\/.*/gm, '').trim() === ''
}

function syntaxOf(lang: string | undefined, type: string) {
  if (lang === 'tsx') return 'tsx'
  if (lang === 'ts' || lang === 'typescript' || type.endsWith('typescript')) return 'ts'
  if (lang === 'jsx' || /babel|jsx/.test(type)) return 'jsx'
  return lang === 'coffee' ? undefined : 'js'
}
