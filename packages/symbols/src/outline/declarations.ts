// Reads the captures of a query file. `queries/README.md` says what each means.

import type { Span } from '@forge/source'
import { keyOf, type RawMatch, spansNamed } from '../captures.ts'
import { titleOf } from '../documents/markdown.ts'
import { MASKED_NAME } from '../masks/blank.ts'
import { readDeclarator, tidyName } from './declarator.ts'
import { SYMBOL_KINDS, type SymbolKind } from './symbol.ts'
import { settleValues } from './values.ts'

export interface Declaration extends Span {
  pattern: number
  kind: SymbolKind
  name: string
  nameFrom: number
  /** The parts of its qualified name that it spells out itself, such as a Go receiver. */
  owner: string[]
  bodyFrom: number | undefined
  forward: boolean
  listed: boolean
  shared: boolean
  /** A key of an object literal, which means nothing without a named object around it. */
  key: boolean
  /** It comes from a C declarator, so a type in its span is declared beside it, not in it. */
  declarator: boolean
  /** What is assigned to it. */
  value: Span | undefined
  /** It is a symbol only if its value is a function, a class or an object. */
  assigned: boolean
  /** A named function or class expression. */
  expression: boolean
  /** A constructor's parameter that declares a member of the class. */
  promoted: boolean
}

/** The texts are of one length: `masked` is what was parsed. */
export interface Texts {
  text: string
  masked: string
}

const KINDS: ReadonlySet<string> = new Set(SYMBOL_KINDS)

export function readDeclarations(matches: readonly RawMatch[], texts: Texts): Declaration[] {
  const byName = new Map<number, Declaration>()
  const positions = positionsIn(matches)
  for (const match of matches) {
    const found = readMatch(match, texts, positions)
    if (!found) continue
    const rival = byName.get(found.nameFrom)
    if (!rival || found.pattern < rival.pattern) byName.set(found.nameFrom, found)
    else if (found.pattern === rival.pattern) {
      rival.bodyFrom ??= found.bodyFrom
      rival.value ??= found.value
    }
  }
  const declarations = markShared(settleValues([...byName.values()], matches))
  const listed = new Set(spansNamed(matches, 'listed').map(keyOf))
  for (const declaration of declarations) declaration.listed = listed.has(keyOf(declaration))
  widen(declarations, matches)
  return declarations
}

/** The index of each item in its list, which is its name. */
function positionsIn(matches: readonly RawMatch[]): Map<number, number> {
  const positions = new Map<number, number>()
  const lengths = new Map<number, number>()
  for (const { captures } of matches) {
    const item = captures.find(({ name }) => name === 'item')
    const list = item && captures.find(({ name }) => name === 'list')
    if (!list) continue
    const position = lengths.get(keyOf(list)) ?? 0
    positions.set(keyOf(item), position)
    lengths.set(keyOf(list), position + 1)
  }
  return positions
}

function readMatch(
  { pattern, captures }: RawMatch,
  texts: Texts,
  positions: Map<number, number>,
): Declaration | undefined {
  const node = captures.find(({ name }) => KINDS.has(name))
  if (!node) return undefined
  const capture = (wanted: string) => captures.find(({ name }) => name === wanted)
  const textOf = (span: Span | undefined) => (span ? texts.text.slice(span.from, span.to) : '')
  const name = capture('name')
  const declaration: Declaration = {
    pattern,
    kind: node.name as SymbolKind,
    from: node.from,
    to: capture('rest') ? texts.text.length : node.to,
    name: name
      ? textOf(name).replace(/^(['"`])(.*)\1$/s, '$2')
      : String(positions.get(keyOf(node)) ?? ''),
    nameFrom: name?.from ?? node.from,
    owner: pathOf(textOf(capture('owner')).replace(/"([^"]*)"/g, '$1')),
    bodyFrom: capture('body')?.from ?? capture('head')?.to,
    forward: capture('forward') !== undefined,
    listed: false,
    shared: capture('shared') !== undefined,
    key: capture('key') !== undefined,
    declarator: false,
    value: capture('value'),
    assigned: capture('assigned') !== undefined,
    expression: capture('expression') !== undefined,
    promoted: capture('promoted') !== undefined,
  }
  if (name && declaration.kind === 'method' && /^:[^:'"]/.test(declaration.name)) {
    // A symbol literal, as in `attr_reader :items`.
    declaration.name = declaration.name.slice(1)
    declaration.nameFrom++
  }
  if (declaration.kind === 'section') declaration.name = titleOf(textOf(name))
  const keyword = capture('operator')
  if (keyword) {
    const [, gap = '', operator = ''] =
      /^(\s*)([^\w\s(`]*?)(?=<\w|[\s(])/.exec(texts.text.slice(keyword.to, keyword.to + 40)) ?? []
    Object.assign(declaration, {
      name: /^[\p{S}\p{P}]+$/u.test(operator) ? operator : '',
      nameFrom: keyword.to + gap.length,
    })
  }
  const suffix = capture('suffix')
  if (name && suffix) declaration.name = tidyName(textOf({ from: name.from, to: suffix.to }))
  const path = capture('path')
  if (path) nameByPath(declaration, path.from, textOf(path))
  const declarator = capture('declarator')
  if (declarator) nameByDeclarator(declaration, declarator, texts.masked)
  return declaration.name === '' ? undefined : declaration
}

/** The names in `a::b<T>::c`, `*a.b` or `&'a mut b`. */
function pathOf(text: string): string[] {
  if (text === '') return []
  const names = withoutTypeArguments(text)
    .replace(/^(?:[\s&*(]|'\w+|(?:mut|const|dyn)\s)+(?=[\p{L}_])/u, '')
    .split(/\s*(?:::|[.:\\])\s*/)
  return names.filter((name) => name !== '' && name !== 'prototype')
}

function withoutTypeArguments(text: string): string {
  const shorter = text.replace(/(?<=\w\s*)(?:<[^<>]*>|\[[^[\]]*\])/g, '')
  return shorter === text ? text.replace(/\s+/g, ' ') : withoutTypeArguments(shorter)
}

function nameByPath(declaration: Declaration, from: number, text: string): void {
  const names = pathOf(text)
  declaration.name = names.pop() ?? ''
  // `impl a::B` extends B wherever that lives; `namespace a::B` declares a.B.
  if (declaration.kind !== 'impl') declaration.owner = names
  if (text.includes('.prototype.')) declaration.kind = 'field'
  const head = text.split('<')[0] as string
  declaration.nameFrom = from + Math.max(0, head.lastIndexOf(declaration.name))
}

function nameByDeclarator(declaration: Declaration, span: Span, masked: string): void {
  const declarator = readDeclarator(masked.slice(span.from, span.to))
  if (!declarator || declarator.name === MASKED_NAME) return
  declaration.name = declarator.name
  declaration.nameFrom = span.from + declarator.nameOffset
  declaration.owner = pathOf(declarator.owner)
  declaration.declarator = true
  if (declaration.kind === 'variable') {
    declaration.forward = declarator.isFunction || masked.startsWith('extern ', declaration.from)
    if (declarator.isFunction) declaration.kind = 'function'
  }
  if (declaration.kind === 'function' && declaration.owner.length > 0) declaration.kind = 'method'
}

/** Several names on one node share it. The same name twice is one symbol: `typedef struct a {} a`. */
function markShared(declarations: Declaration[]): Declaration[] {
  const byNode = new Map<number, Declaration>()
  return declarations
    .sort((a, b) => a.pattern - b.pattern)
    .filter((declaration) => {
      const first = byNode.get(keyOf(declaration))
      if (!first) return byNode.set(keyOf(declaration), declaration)
      if (first.name === declaration.name) return false
      first.shared = true
      declaration.shared = true
      return true
    })
}

/** Grows each span over the nodes that wrap it, such as `const` and then `export`. */
function widen(declarations: Declaration[], matches: readonly RawMatch[]): void {
  const wrappers = new Map<number, Span>()
  const counts = new Map<number, number>()
  const groups = new Set(spansNamed(matches, 'group').map(keyOf))
  for (const { captures } of matches) {
    const wrapper = captures.find(({ name }) => name === 'wrapper')
    const wrapped = wrapper && captures.find(({ name }) => name === 'wrapped')
    if (!wrapped || keyOf(wrapped) === keyOf(wrapper) || wrappers.has(keyOf(wrapped))) continue
    if (groups.has(keyOf(wrapper))) continue
    wrappers.set(keyOf(wrapped), wrapper)
    counts.set(keyOf(wrapper), (counts.get(keyOf(wrapper)) ?? 0) + 1)
  }
  for (const declaration of declarations) {
    for (let outer = wrappers.get(keyOf(declaration)); outer; outer = wrappers.get(keyOf(outer))) {
      declaration.shared ||= counts.get(keyOf(outer)) !== 1
      // Each of `a = 1, b = 2` keeps to its own part, so that its members nest under it alone.
      if (counts.get(keyOf(outer)) !== 1) break
      declaration.from = outer.from
      declaration.to = outer.to
    }
  }
}
