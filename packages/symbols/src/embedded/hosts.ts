// Where each kind of page and component keeps its code.
import type { Span } from '@forge/source'
import { withoutLiterals } from '../documents/markdown.ts'
import { blank } from '../masks/blank.ts'
import { CodeView, type Embedded, type EmbeddedScript } from './code.ts'
import { type Dialect, Markup } from './markup.ts'

const SERVER_VALUE = /\{\{.*?\}\}|<%=.*?%>|<\?=.*?\?>/g
const SERVER_STATEMENT = /\{%[\s\S]*?%\}|\{#.*?#\}|<%[\s\S]*?%>|<\?[\s\S]*?\?>/g

const TAGS = String.raw`(?<=\{\{)[^{}]+|(?<=\{%)[^%]+|(?<=<%)[^%]+`
const IN_VALUE = new RegExp(String.raw`${TAGS}|(?<=^\s*javascript:)[^]+`, 'gi')
/** Angular's blocks, such as `@if (ready()) {`. */
const IN_TEXT = new RegExp(
  String.raw`${TAGS}|(?<=@(?:if|else if|for|switch|case|defer) ?\().+|(?<=@let )[^;]+`,
  'g',
)
/** A template that a script element holds for later. */
const IN_TEMPLATE = new RegExp(String.raw`${TAGS}|(?<=\s(?:[:@]|on|v-)[\w:.-]{1,40}=")[^"]+`, 'g')

export function codeOfPage(text: string): Embedded {
  const keepMatches = (view: CodeView, { from, to }: Span, pattern: RegExp) => {
    for (const { 0: code, index } of text.slice(from, to).matchAll(pattern))
      view.keepNames(from + index, from + index + code.length)
  }
  const page = new Markup(text, {
    isRaw: ({ name }) => name === 'textarea' || name === 'title',
    attribute({ view }, name, value) {
      // Also Angular's `(click)`, `[value]` and `*ngIf`, and the directives of Vue and Alpine.
      if (value && /^(?:on|[([*:@]|[vx]-|(?:data-)?ng-|hx-on|data-bind$)/i.test(name.value))
        view.keepNames(value.from, value.to)
      else if (value) keepMatches(view, value, IN_VALUE)
    },
    raw({ view }, { name }, content) {
      if (name !== 'style') keepMatches(view, content, IN_TEMPLATE)
    },
    text: ({ view }, span) => keepMatches(view, span, IN_TEXT),
    interpolation({ view }, at) {
      const inside = mustacheAt(text, at)
      if (inside) view.keepNames(inside.from, inside.to)
      return inside?.to ?? at + 1
    },
  }).read()
  const code = page.code
    .replace(SERVER_VALUE, (value) => '_'.repeat(value.length))
    .replace(SERVER_STATEMENT, blank)
    .replace(/<!--|^[ \t]*-->/gm, blank)
  return { ...page, code, lenient: code !== page.code || /^[ \t]*@[\w{]|\$\{\w+\};/m.test(code) }
}

function mustacheAt(text: string, at: number): Span | undefined {
  if (text[at + 1] !== '{') return undefined
  const length = text.slice(at, at + 4000).search(/\}\}(?!\})/)
  return length === -1 ? undefined : { from: at + 2, to: at + length }
}

const VUE: Dialect = {
  component: true,
  isRaw: ({ name, attributes }, depth) =>
    attributes.has('v-pre') ||
    (depth === 0 && (name !== 'template' || (attributes.get('lang')?.value ?? 'html') !== 'html')),
  raw({ text, view }, { name, attributes }, { from, to }) {
    const content = text.slice(from, to)
    // In another template language, such as Pug, or in CoffeeScript, any word may be a name.
    const names =
      name === 'template' || (name === 'script' && attributes.has('lang'))
        ? /[\w$.]+/dg
        : /(?<=\bv-bind\(\s*['"]?)[\w$.]+/dg
    for (const { 0: word, index } of content.matchAll(names))
      view.keepNames(from + index, from + index + word.length)
  },
  interpolation(markup, at) {
    const inside = mustacheAt(markup.text, at)
    if (inside) markup.expression(inside.from, inside.to)
    return inside ? inside.to + 2 : at + 1
  },
  // Without `setup`, a template sees the members of its component and nothing of its script.
  standing: (scripts) =>
    scripts.some(({ attributes }) => attributes.has('setup')) ? 'member' : 'doubtful',
  attribute(markup, name, value) {
    if (value && name.value === 'generic') markup.view.keepNames(value.from, value.to)
    if (value && name.value === 'ref') {
      markup.name(value.from, value.value)
      markup.standings.set(value.from, 'doubtful')
    }
    if (!/^(?:v-|[:@#.])/.test(name.value)) return
    const computed = /\[([\w$.]+)\]/.exec(name.value)
    if (computed) markup.name(name.from + computed.index + 1, computed[1] as string)
    if (!value) {
      const same = /^(?:v-bind)?:(?=[\w$]+$)/.exec(name.value)?.[0].length
      if (same === undefined) return
      markup.name(name.from + same, name.value.slice(same))
      markup.standings.set(name.from + same, 'shorthand')
    } else if (/^(?:#|v-slot|v-for)/.test(name.value)) {
      const source = name.value === 'v-for' && /\s(?:in|of)\s/.exec(value.value)
      const from = source ? value.from + source.index + source[0].length : value.to
      markup.binding(value.from, from)
      markup.expression(from, value.to)
    } else {
      const isStatements = /^(?:@|v-on:)/.test(name.value) && /;|^\s*if\b|\n/.test(value.value)
      const isFunction = /^\s*(?:async\s+)?function\b/.test(value.value)
      markup.expression(value.from, value.to, isStatements && !isFunction ? '{}' : '()')
    }
  },
}

export const codeOfVue = (text: string): Embedded => new Markup(text, VUE).read()

const SVELTE: Dialect = {
  component: true,
  braces: 'plain',
  block(markup, { from, to }) {
    const code = markup.text.slice(from, to)
    const opener = /^\s*(?:[#@]\w+|:else(?:\s+if\b)?|:\w+|(?:const|let)(?=\s))/.exec(code)?.[0]
    if (!opener) return false
    const start = Math.min(to, from + opener.length + 1)
    const rest = markup.text.slice(start, to)
    // What these bind is a pattern, which is no expression.
    let length = rest.length
    if (/snippet|then|catch/.test(opener)) length = 0
    else if (/each/.test(opener)) length = /^[\s\S]*(?=\sas\s)/.exec(rest)?.[0].length ?? length
    else if (/await/.test(opener)) length = /\s(?:then|catch)(?:\s|$)/.exec(rest)?.index ?? length
    else if (/const|let/.test(opener)) {
      const value = start + (/^(?:\{[\s\S]*?\}|[^=]*?)[^=]*=(?!>)/.exec(rest)?.[0].length ?? length)
      markup.binding(start, value)
      markup.expression(value, to)
      return true
    }
    markup.expression(start, start + length)
    const skipped = /^\s(?:then|catch)\b/.exec(rest.slice(length))?.[0].length ?? Number(length > 0)
    markup.binding(start + length + skipped, to)
    return true
  },
  attribute(markup, name, value) {
    if (value && name.value === 'generics') markup.view.keepNames(value.from, value.to)
    if (name.value.startsWith('let:'))
      markup.binding(value?.from ?? name.from + 4, (value ?? name).to)
    const [, directive, used = ''] =
      /^(use|transition|in|out|animate|bind|class|style):([\w$.]+)(?:\||$)/.exec(name.value) ?? []
    const isShorthand = /bind|class|style/.test(directive ?? '')
    if (!directive || (isShorthand && value)) return
    markup.name(name.from + directive.length + 1, used)
    if (isShorthand) markup.standings.set(name.from + directive.length + 1, 'shorthand')
  },
}

export const codeOfSvelte = (text: string): Embedded => new Markup(text, SVELTE).read()

const JSX: Dialect = {
  component: true,
  braces: 'jsx',
  isRaw: ({ attributes }) => attributes.has('is:raw'),
}

function bareScript(body: Span, syntax: EmbeddedScript['syntax']): EmbeddedScript {
  return { ...body, syntax, tag: { from: body.from, to: body.from }, attributes: new Map() }
}

export function codeOfAstro(text: string): Embedded {
  const markup = new Markup(text, JSX)
  const found = /^((?:\s|<!--[\s\S]*?-->)*---)([\s\S]*?[\r\n][ \t]*)---/.exec(text)
  const [whole = '', fence = '', code = ''] = found ?? []
  if (found) {
    const body = { from: fence.length, to: fence.length + code.length }
    markup.scripts.push(bareScript(body, 'ts'))
    markup.keepScript(body, 3)
  }
  const page = markup.read(whole.length)
  const scripts = page.scripts.map((script) => ({ ...script, syntax: 'ts' as const }))
  return { ...page, scripts, language: 'typescript' }
}

/** A paragraph that starts with `import` or `export`, and any indented or closing ones after it. */
const MODULE_BLOCK =
  /(?=(?:import|export)\s)(?<=^|\n[ \t\r]*\n|^\s*\n)[\s\S]+?(?=\r?\n[ \t\r]*\n(?!\s{0,200}(?:(?<=[ \t])\S|[)\]}]))|$)/g

export function codeOfMdx(text: string): Embedded {
  const view = new CodeView(text)
  const scripts: EmbeddedScript[] = []
  const prose = withoutLiterals(text)
    .replace(MODULE_BLOCK, (block, from: number) => {
      scripts.push(bareScript({ from, to: from + block.length }, 'jsx'))
      view.keep(from, from + block.length)
      return blank(block)
    })
    .replace(/\\[{<]|\{#[\w-]+\}|(?=`)(?<![{=`])(`+)(?!`).*?(?<!`)\1(?!`)/g, blank)
  const markup = new Markup(prose, JSX, view)
  markup.scripts.push(...scripts)
  // Plugins add syntax of their own, such as formulas.
  return { ...markup.read(), lenient: true }
}
