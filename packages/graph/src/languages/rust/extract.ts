import type { Capture } from '@forge/symbols'
import type { Language } from '../../language.ts'
import { excerpt, lineFinder } from '../../text.ts'
import type { Binding, Reference } from '../../types.ts'
import { placeOf, spanIn } from '../place.ts'
import {
  type Block,
  firstOfEach,
  type Match,
  type Parsed,
  runQuery,
  scopeFinder,
  siteFinder,
  withoutSpaces,
} from '../query.ts'

const QUERY = `
(mod_item name: (identifier) @module body: (_)? @body) @statement
(function_item name: (identifier) @function body: (_) @function.body)
(use_declaration argument: (_) @use) @statement
(call_expression function: (scoped_identifier) @path)
(scoped_type_identifier) @path
(macro_invocation macro: (_) @macro (token_tree) @tokens) @statement
(macro_rule right: (token_tree) @tokens)
(attribute arguments: (token_tree) @tokens)
`
/** Inside a macro the grammar sees only tokens. This skips comments and strings, and finds items. */
const IN_MACRO =
  /\/\/.*|\/\*[\s\S]*?\*\/|r(#+)"[\s\S]*?"\1|'\\?"'|"[^"\\]*(?:\\[\s\S][^"\\]*)*"|\bmod\s+(?<module>(?:r#)?\w+)\s*;|\buse\s+(?<use>[\w\s:{},*]+);|\binclude(?:_str|_bytes)?!\s*(?<included>\(\s*r?#*"[^"]+"#*\s*\))/dg
const INCLUDE = /(?:^|::)include(?:_str|_bytes)?$/
const PATH_ATTRIBUTE = /\bpath\s*=\s*r?#*"([^"]+)"/g
const ONE_STRING = /^.\s*r?#*"([^"]+)"#*\s*,?\s*.$/s

/** A `mod` item, as a file's `declares` holds it. */
export interface ModuleItem {
  name: string
  /** The inline modules around it. */
  scope: string[]
  inline?: true
  /** The value of `#[path]`. */
  path?: string
}

export const extract: Language['extract'] = async (file, parser) => {
  const { text } = file
  const parsed = await runQuery(file, parser, QUERY)
  const hidden = itemsInMacros(parsed.all('tokens'), text)
  const modules = [...parsed.matches, ...hidden].flatMap(({ module, body, statement }) =>
    module ? [{ module, body, statement, attributes: attributesBefore(text, module.from) }] : [],
  )
  modules.sort((a, b) => a.module.from - b.module.from)

  const blocks = (only: (attributes: string) => boolean): Block[] =>
    modules.flatMap(({ module, body, attributes }) =>
      body && only(attributes) ? [{ name: nameOf(module), from: body.from, to: body.to }] : [],
    )
  const scopeAt = scopeFinder(blocks(() => true))
  const conditionsAt = scopeFinder(blocks(isConditional))
  const siteOf = siteFinder(parsed.matches)
  const place: Place = (capture, conditional = false) => {
    const scope = scopeAt(capture.from).join('::')
    const mayBeAbsent =
      conditional || capture.name === IN_TOKENS || conditionsAt(capture.from).length > 0
    return {
      ...siteOf(capture),
      ...(scope && { scope }),
      ...(mayBeAbsent && { conditional: true }),
    }
  }

  const placeInclude: Place = (capture) =>
    place(capture, isInConditionalItem(capture, parsed, text))

  const items: ModuleItem[] = []
  const references = [...uses(parsed, hidden, place), ...includes(parsed, hidden, placeInclude)]
  for (const { module, body, statement, attributes } of modules) {
    const item = { name: nameOf(module), scope: scopeAt(module.from) }
    const site = place(module, isConditional(attributes))
    for (const path of pathsOf(attributes)) {
      items.push({ ...item, ...(body && { inline: true }), ...(path && { path }) })
      if (body) continue
      const written = path ? text.lastIndexOf(`"${path}"`, module.from) + 1 : 0
      const at = placeOf(path ? { from: written, to: written + path.length } : module, statement)
      references.push({ spec: path ?? item.name, kind: path ? 'mod_path' : 'mod', at, ...site })
    }
  }
  return parsed.facts(
    references,
    items.map((item) => JSON.stringify(item)),
  )
}

type Place = (
  capture: Capture,
  conditional?: boolean,
) => Pick<Reference, 'line' | 'within' | 'scope' | 'conditional'>

/** The name of a capture that was found among a macro's tokens. */
const IN_TOKENS = 'in_tokens'

function itemsInMacros(bodies: readonly Capture[], source: string): Match[] {
  const lineAt = lineFinder(source)
  return bodies.flatMap((body) =>
    [...body.text.matchAll(IN_MACRO)].flatMap(({ 0: whole, index, groups = {}, indices }) => {
      const [name, text] = Object.entries(groups).find(([, found]) => found) ?? []
      if (!name || !text) return []
      const capture = (text: string, offset: number): Capture => {
        const from = body.from + offset
        return { name: IN_TOKENS, text, from, to: from + text.length, line: lineAt(from) }
      }
      return [
        {
          [name]: capture(text, indices?.groups?.[name]?.[0] ?? 0),
          statement: capture(whole, index),
        },
      ]
    }),
  )
}

function nameOf({ text }: Capture): string {
  return text.replace(/^r#/, '')
}

/** The text since the end of the item before, without comments. It also works inside a macro. */
function attributesBefore(text: string, offset: number): string {
  const before = text
    .slice(Math.max(0, offset - 2000), offset)
    .replace(/^\s*\/\/.*|\/\*[\s\S]*?\*\//gm, '')
  return before.slice(Math.max(...[';', '{', '}'].map((mark) => before.lastIndexOf(mark))) + 1)
}

function isConditional(attributes: string): boolean {
  return /#\[\s*(cfg\s*\(|test\s*\])|#\[\s*cfg_attr\b[^\]]*\bpath\s*=/.test(attributes)
}

/** Whether its own item, or a function around it, is compiled only under some condition. */
function isInConditionalItem({ from, to }: Capture, parsed: Parsed, text: string): boolean {
  // In `#[doc = include_str!(…)]`, the item's other attributes may follow.
  const after = /^\](?:\s*#\[.*)*/.exec(text.slice(to, to + 2000))?.[0] ?? ''
  const functions = parsed.matches.flatMap(({ function: name, 'function.body': body }) =>
    name && body && body.from < from && to < body.to ? [attributesBefore(text, name.from)] : [],
  )
  return [attributesBefore(text, from) + after, ...functions].some(isConditional)
}

/** `undefined` stands for the usual place, which a `cfg_attr` leaves possible. */
function pathsOf(attributes: string): (string | undefined)[] {
  const paths = Array.from(attributes.matchAll(PATH_ATTRIBUTE), ([, path]) => path)
  return /#\[\s*path\s*=/.test(attributes) ? paths : [undefined, ...paths]
}

function uses(parsed: Parsed, hidden: readonly Match[], place: Place): Reference[] {
  const declarations = [...parsed.matches, ...hidden].flatMap(({ use, statement }) => {
    if (!use) return []
    const tree = use.text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '')
    const at = placeOf(use, statement)
    return { spec: excerpt(tree), kind: 'use', at, bindings: leavesOf(tree), ...place(use) }
  })
  const paths = parsed.all('path').flatMap((capture) => {
    // Modules are in lower case, so the path to one ends before the first capital or the last name.
    const spec = /^(?:[a-z_][a-z\d_]*::)+/.exec(withoutSpaces(capture.text))?.[0].slice(0, -2)
    if (!spec || /^(std|core|alloc)\b/.test(spec)) return []
    return [{ spec, kind: 'path', ...place(capture) }]
  })
  return [...declarations, ...firstOfEach(paths)]
}

/** Flattens `a::{b as c, d::*}` into full paths. */
function leavesOf(tree: string): Binding[] {
  const leaves: Binding[] = []
  const prefixes: string[] = []
  for (const [, written = '', mark] of tree.matchAll(/([^{},]*)([{},]|$)/g)) {
    const [path = '', alias] = written
      .split(/\s+as\s+/)
      .map((part) => withoutSpaces(part).replaceAll('r#', ''))
    if (mark === '{') prefixes.push(path)
    else if (path !== '') {
      const imported = (prefixes.join('') + path).replace(/::self$/, '')
      const local = alias ?? imported.slice(imported.lastIndexOf(':') + 1)
      leaves.push(local === '*' ? { imported } : { imported, local })
    }
    if (mark === '}') prefixes.pop()
  }
  return leaves
}

function includes(parsed: Parsed, hidden: readonly Match[], place: Place): Reference[] {
  return [...parsed.matches, ...hidden].flatMap(
    ({ macro, tokens, included, statement }): Reference[] => {
      const argument = INCLUDE.test(macro?.text ?? '') ? tokens : included
      if (!argument) return []
      const literal = ONE_STRING.exec(argument.text)?.[1]
      const spec = literal ?? argument.text.slice(1, -1)
      const site = {
        kind: 'include',
        at: placeOf(spanIn(argument, spec), statement),
        ...place(argument),
      }
      return [literal ? { spec, ...site } : { spec: excerpt(spec), ...site, computed: true }]
    },
  )
}
