// A language's query tells of names with these captures:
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
import { countUpTo, type Span } from '@forge/source'
import type { Analysis } from '@forge/symbols'

export const KINDS = [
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

export type Captures = Record<string, Span | undefined>

export interface Captured {
  matches: Captures[]
  /** All of each name. */
  spans: Record<string, Span[]>
}

/** Keeps these captures apart from those of the outline, which shares the parse. */
const PREFIX = 'n.'
export const prefixed = (query: string) => `\n${query.replace(/(?<=\s)@(?=\w)/g, `@${PREFIX}`)}`

export function capturedIn(analysis: Analysis): Captured {
  const { matches, spans }: Captured = { matches: [], spans: {} }
  // Cutting the prefix off once for each name, not for each capture, keeps the keys interned.
  const ownNames = new Map([['comment', 'comment']])
  for (const { captures } of analysis.matches) {
    let own: Captures | undefined
    for (const span of captures) {
      const full = span.name
      if (!ownNames.has(full))
        ownNames.set(full, full.startsWith(PREFIX) ? full.slice(PREFIX.length) : '')
      const name = ownNames.get(full)
      if (!name) continue
      own ??= {}
      own[name] = span
      spans[name] ??= []
      spans[name].push(span)
    }
    if (own) matches.push(own)
  }
  return { matches, spans }
}

export type Coverage = (at: number) => boolean

export function coverage(spans: Span[] = []): Coverage {
  const starts = spans.sort((a, b) => a.from - b.from).map(({ from }) => from)
  return (at) => at < (spans[countUpTo(starts, at) - 1]?.to ?? 0)
}

/** The text without its comments and strings. Also notes each string's start under its end. */
export function codeOf(
  text: string,
  spans: Record<string, Span[]>,
  strings: Map<number, number>,
): string {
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
