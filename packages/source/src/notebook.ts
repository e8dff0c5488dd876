// A Jupyter notebook as the source of its cells, each under a line such as `# %% [markdown] cell 2`.
// Writing that text back changes only the `source` of the cells that differ.
import { SourceError } from './error.ts'
import type { Span } from './lines.ts'

export interface NotebookView {
  text: string
  /** Where each cell's source is in `text`, after its heading. `type` is `code`, `markdown` or `raw`. */
  cells: (Span & { type: string })[]
  /** The notebook's JSON for a new text, and the numbers of the cells that are gone from it. */
  write(text: string): { json: string; removed: number[] }
}

interface Cell extends Span {
  type: string
  source: string
  sourceAt: Span
}

interface Section {
  type: string
  number: number | undefined
  source: string
}

export const isNotebook = (path: string) => /\.ipynb$/i.test(path)

/** `undefined` for anything but a notebook of format 4. */
export function notebookView(json: string): NotebookView | undefined {
  const cells = cellsOf(json)
  if (!cells) return undefined
  let mark = '# %%'
  // A cell's own lines must never read as headings.
  while (
    cells.some(({ source }) => source.split(/\r\n?|\n/).some((line) => line.startsWith(mark)))
  ) {
    mark += '%'
  }
  let text = ''
  const spans = cells.map(({ type, source }, at) => {
    text += `${mark}${type === 'code' ? '' : ` [${type}]`} cell ${at + 1}\n`
    const from = text.length
    if (source !== '') text += `${source}\n`
    return { from, to: from + source.length, type }
  })
  return { text, cells: spans, write: (changed) => rewrite(json, cells, sectionsOf(changed, mark)) }
}

function cellsOf(json: string): Cell[] | undefined {
  let given: { cell_type?: unknown; source?: unknown }[]
  try {
    given = JSON.parse(json.replace(/^\ufeff/, '')).cells
    if (
      !given.every(
        ({ cell_type, source }) => /^\w+$/.test(cell_type as string) && source !== undefined,
      )
    )
      return
  } catch {
    return undefined
  }
  const list = membersOf(json, json.indexOf('{')).findLast(({ key }) => key === 'cells')
  return membersOf(json, list?.from ?? 0).map(({ from, to }, at) => ({
    ...{
      from,
      to,
      type: String(given[at]?.cell_type),
      source: [given[at]?.source].flat().join(''),
    },
    sourceAt: membersOf(json, from).findLast(({ key }) => key === 'source') as Span,
  }))
}

/** The strings, lists and objects directly inside the list or object that opens at `start`. */
function membersOf(json: string, start: number): (Span & { key?: string | undefined })[] {
  const members: (Span & { key?: string | undefined })[] = []
  const token = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[[\]{}]/g
  let [depth, from] = [0, 0]
  let key: string | undefined
  token.lastIndex = start + 1
  for (let found = token.exec(json); found && depth >= 0; found = token.exec(json)) {
    const [whole, string, colon] = found
    if (depth === 0) from = found.index
    if (string === undefined) depth += '[{'.includes(whole) ? 1 : -1
    if (depth === 0 && colon) key = JSON.parse(string ?? '')
    else if (depth === 0) members.push({ from, to: token.lastIndex, key })
  }
  return members
}

function sectionsOf(text: string, mark: string): Section[] {
  const [before = '', ...parts] = text.split(new RegExp(`^(${mark}.*)(?:\\r?\\n|$)`, 'm'))
  const sections: Section[] = before.trim()
    ? [{ type: 'code', number: undefined, source: before }]
    : []
  for (let at = 0; at < parts.length; at += 2) {
    const heading = parts[at] ?? ''
    const [whole, type = 'code', number] =
      /^(?: \[(\w+)\])?(?: cell(?: (\d+)| new)?| new cell)?\s*$/.exec(heading.slice(mark.length)) ??
      []
    if (whole === undefined || !/^(?:code|markdown|raw)$/.test(type)) {
      const message = `"${heading}" is not a cell's heading. Leave headings as they are; a line "${mark}" or "${mark} [markdown]" starts a new cell.`
      throw new SourceError('BAD_NOTEBOOK', message)
    }
    sections.push({
      type,
      number: number ? Number(number) : undefined,
      source: parts[at + 1] ?? '',
    })
  }
  return sections.map((section) => ({ ...section, source: section.source.replace(/\n$/, '') }))
}

/** The cell that each section continues. Its source is surer proof than a number, which may be retyped. */
function originsOf(cells: readonly Cell[], sections: readonly Section[]): (Cell | undefined)[] {
  const origins: (Cell | undefined)[] = sections.map(() => undefined)
  const free = new Set(cells)
  const numbered = ({ number = 0 }: Section) => cells[number - 1]
  const rules: ((section: Section, at: number) => Cell | undefined)[] = [
    (section) => (numbered(section)?.source === section.source ? numbered(section) : undefined),
    ({ source, number }) => (number ? [...free].find((cell) => cell.source === source) : undefined),
    numbered,
    ({ number }, at) => (number ? cells[at] : undefined),
  ]
  for (const rule of rules) {
    for (const [at, section] of sections.entries()) {
      const cell = origins[at] ? undefined : rule(section, at)
      if (cell?.type === section.type && free.delete(cell)) origins[at] = cell
    }
  }
  return origins
}

function rewrite(json: string, cells: readonly Cell[], sections: readonly Section[]) {
  const origins = originsOf(cells, sections)
  const removed = cells.flatMap((cell, at) => (origins.includes(cell) ? [] : at + 1))
  const list = membersOf(json, json.indexOf('{')).findLast(({ key }) => key === 'cells') as Span
  const [, lineEnd = '', level = ''] = /\{(\r?\n)([ \t]*)/.exec(json.slice(0, 100)) ?? []
  const lineAt = (depth: number) => lineEnd + level.repeat(depth)
  const hasIds =
    Number(
      /"nbformat_minor"\s*:\s*(\d+)/.exec(json.slice(list.to) + json.slice(0, list.from))?.[1],
    ) >= 5

  const texts = sections.map(({ type, source }, at) => {
    const cell = origins[at]
    if (!cell)
      return JSON.stringify(newCell(type, source, hasIds), null, level).replaceAll('\n', lineAt(2))
    const { from, to } = cell.sourceAt
    if (source === cell.source) return json.slice(cell.from, cell.to)
    const written =
      json[from] === '"' ? JSON.stringify(source) : sourceList(json, cell.sourceAt, source, lineAt)
    return json.slice(cell.from, from) + written + json.slice(to, cell.to)
  })
  const inner = joined(json, list, cells, texts, [lineAt(2), lineAt(1)])
  return { json: json.slice(0, list.from) + inner + json.slice(list.to), removed }
}

const linesOf = (source: string) => source.match(/[^\n]*\n|[^\n]+/g) ?? []

/** A line that stays keeps its spelling, escapes and all. */
function sourceList(json: string, list: Span, source: string, lineAt: (depth: number) => string) {
  const items = membersOf(json, list.from)
  const spellings = new Map(
    items.map(({ from, to }) => [JSON.parse(json.slice(from, to)), json.slice(from, to)]),
  )
  const lines = linesOf(source).map((line) => spellings.get(line) ?? JSON.stringify(line))
  return joined(json, list, items, lines, [lineAt(4), lineAt(3)])
}

/** A list of new items, laid out as its `old` ones were, or else with the given white space. */
function joined(
  json: string,
  list: Span,
  old: readonly Span[],
  items: string[],
  usual: [string, string],
) {
  if (items.length === 0) return old.length === 0 ? json.slice(list.from, list.to) : '[]'
  const [first, last] = [old[0], old.at(-1)]
  const opening = first ? json.slice(list.from + 1, first.from) : usual[0]
  const closing = last ? json.slice(last.to, list.to - 1) : usual[1]
  const gapAfter = (at: number) => {
    const [left, right] = [old[at], old[at + 1]]
    return left && right ? json.slice(left.to, right.from) : `,${opening}`
  }
  return `[${opening}${items.map((item, at) => (at === 0 ? item : gapAfter(at - 1) + item)).join('')}${closing}]`
}

/** With its keys in Jupyter's order. */
function newCell(type: string, source: string, hasId: boolean) {
  const isCode = type === 'code'
  return {
    cell_type: type,
    ...(isCode && { execution_count: null }),
    ...(hasId && { id: crypto.randomUUID().slice(0, 8) }),
    metadata: {},
    ...(isCode && { outputs: [] }),
    source: linesOf(source),
  }
}

/** What is read, parsed and edited of a file: of a notebook, its cells. */
export function sourceTextOf(path: string, text: string): string {
  return (isNotebook(path) ? notebookView(text)?.text : undefined) ?? text
}
