// The syntaxes of hosts' configuration files, each edited so that comments and layout stay.
import { isDeepStrictEqual } from 'node:util'
import * as toml from '@decimalturn/toml-patch'
import * as jsonc from 'jsonc-parser'
import { isSeq, parseDocument } from 'yaml'
import { isFields } from '../fields.ts'

export type Path = readonly (string | number)[]

export interface Format {
  /** Throws on bad syntax. A file with nothing in it is `undefined`. */
  parse(text: string): unknown
  /** `undefined` removes the value. The parent exists, and an index past a list's end appends. */
  write(text: string, path: Path, value: unknown): string
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value == null ? undefined : Object(value)[key]), root)
}

/** What parsing must give after `write`. */
export function withValue(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value
  const inner = withValue(valueAt(root, [key]), rest, value)
  if (Array.isArray(root))
    return root.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]))
  const { [key]: _, ...others } = Object(root)
  return inner === undefined ? others : { ...Object(root), [key]: inner }
}

export const JSON_FORMAT: Format = {
  parse(text) {
    const errors: jsonc.ParseError[] = []
    const value = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
    if (errors[0] === undefined) return structuredClone(value)
    const line = text.slice(0, errors[0].offset).split('\n').length
    throw new SyntaxError(`${jsonc.printParseErrorCode(errors[0].error)} in line ${line}`)
  },
  write(text, path, value) {
    const eol = lineEndOf(text)
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
    const printed = (depth: number) =>
      JSON.stringify(value, null, indent).replaceAll('\n', eol + indent.repeat(depth))
    const tree = jsonc.parseTree(text)
    if (tree === undefined) return `${ended(text)}${printed(0)}${eol}`

    const node = jsonc.findNodeAtLocation(tree, [...path])
    if (value === undefined) return node ? withoutNode(text, node) : text
    if (node && isFields(value) && node.type === 'object') {
      // Field by field, so that comments inside the entry stay too.
      const old = jsonc.getNodeValue(node)
      return Object.keys({ ...old, ...value })
        .filter((key) => JSON.stringify(old[key]) !== JSON.stringify(value[key]))
        .reduce((edited, key) => this.write(edited, [...path, key], value[key]), text)
    }
    if (node?.type === 'array' && Array.isArray(value) && value.length === node.children?.length) {
      const old = jsonc.getNodeValue(node)
      return [...value.keys()]
        .filter((at) => JSON.stringify(old[at]) !== JSON.stringify(value[at]))
        .reduce((edited, at) => this.write(edited, [...path, at], value[at]), text)
    }
    if (node) return spliced(text, node.offset, node.offset + node.length, printed(path.length))

    // The library's own insertion would lay out the neighbours anew, and move their comments.
    const parent = jsonc.findNodeAtLocation(tree, path.slice(0, -1)) as jsonc.Node
    const name = parent.type === 'object' ? `${JSON.stringify(path.at(-1))}: ` : ''
    const member = `${eol}${indent.repeat(path.length)}${name}${printed(path.length)}`
    const close = parent.offset + parent.length - 1
    const end = text.slice(0, close).trimEnd().length
    const last = parent.children?.at(-1)
    const closing = end === close ? eol + indent.repeat(path.length - 1) : ''
    if (last === undefined) return spliced(text, end, end, member + closing)
    const lastEnd = last.offset + last.length
    if (commaAfter(text, lastEnd) !== undefined) return spliced(text, end, end, `${member},`)
    return spliced(spliced(text, end, end, member), lastEnd, lastEnd, ',')
  },
}

/** The library's own removal would take the neighbours' comments along. */
function withoutNode(text: string, node: jsonc.Node): string {
  const member = node.parent?.type === 'property' ? node.parent : node
  const siblings = member.parent?.children ?? []
  const previous = siblings[siblings.indexOf(member) - 1]
  const end = member.offset + member.length
  const ownComma = commaAfter(text, end)
  const rest = ownComma === undefined ? text : spliced(text, ownComma, ownComma + 1, '')
  const endsLine = /^[ \t]*\r?\n/.test(rest.slice(end, end + 200))
  const from = endsLine ? text.slice(0, member.offset).trimEnd().length : member.offset
  const removed = spliced(rest, from, end, '')
  if (ownComma !== undefined || previous === undefined) return removed
  const comma = commaAfter(removed, previous.offset + previous.length)
  return comma === undefined ? removed : spliced(removed, comma, comma + 1, '')
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = jsonc.createScanner(text, true)
  scanner.setPosition(offset)
  scanner.scan()
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined
}

export const TOML_FORMAT: Format = {
  parse: (text) => structuredClone(toml.parse(text)),
  write(text, path, value) {
    const root = toml.parse(text)
    const meant = withValue(root, path, value)
    if (value === undefined) {
      const rest = withoutTables(text, path)
      if (isDeepStrictEqual(tomlIn(rest), structuredClone(meant))) return rest
    }
    const appended = valueAt(root, path) === undefined && withTables(text, path, value)
    return appended || toml.patch(text, meant)
  },
}

function tomlIn(text: string): unknown {
  try {
    return TOML_FORMAT.parse(text)
  } catch {
    return undefined
  }
}

/** The library would also remove the comments that follow a section, which speak of the next. */
function withoutTables(text: string, path: Path): string {
  let rest = ''
  let comments = ''
  let isInside = false
  for (const line of text.split(/(?<=\n)/)) {
    if (/^\s*(?:#|$)/.test(line)) {
      comments += line
      continue
    }
    const heading = /^\s*\[/.test(line) ? tomlIn(line) : undefined
    if (heading !== undefined) isInside = valueAt(heading, path) !== undefined
    if (!isInside) rest += comments + line
    else if (heading !== undefined && comments.trim() !== '') rest += comments
    comments = ''
  }
  return rest + comments
}

/** The library would write a new table inline, where the host's own commands expect a section. */
function withTables(text: string, path: Path, value: unknown): string | undefined {
  const section = (at: Path, table: unknown): string[] => {
    const members = Object.entries(Object(table))
    const lines = members.flatMap(([key, inner]) =>
      isFields(inner) ? [] : `${key} = ${JSON.stringify(inner)}`,
    )
    const below = members.flatMap(([key, inner]) =>
      isFields(inner) ? section([...at, key], inner) : [],
    )
    return [...(lines.length > 0 ? ['', `[${at.join('.')}]`, ...lines] : []), ...below]
  }
  const lines = section(path, value).slice(text === '' ? 1 : 0)
  const appended = ended(text) + [...lines, ''].join(lineEndOf(text))
  // An inline table cannot be continued in a section.
  return tomlIn(appended) === undefined ? undefined : appended
}

export const YAML_FORMAT: Format = {
  parse(text) {
    const document = parseDocument(text)
    if (document.errors[0]) throw document.errors[0]
    return document.toJS() ?? undefined
  },
  write(text, path, value) {
    const document = parseDocument(text)
    if (value === undefined) document.deleteIn(path)
    else document.setIn(path, document.createNode(value))
    if (isSeq(document.contents) && document.contents.items.length === 1)
      document.contents.flow = false
    return document.toString({ lineWidth: 0 }).replace(/\r?\n/g, lineEndOf(text))
  },
}

function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}

function ended(text: string): string {
  return text === '' || text.endsWith('\n') ? text : text + lineEndOf(text)
}

export function spliced(text: string, from: number, to: number, inserted: string): string {
  return text.slice(0, from) + inserted + text.slice(to)
}
