// Prints the hits of `forge grep` as they come, in ripgrep's form or as one JSON value.
import type { FileItem, GrepItem, GrepSummary } from '@forge/tools'
import { caller } from '../../caller.ts'
import { inert, paint, print, printError, printJson } from '../../output.ts'

export interface Layout {
  json?: boolean
  quiet?: boolean
  lineNumber?: boolean
  filename?: boolean
  column?: boolean
  heading?: boolean
  null?: boolean
  trim?: boolean
  color?: string
  /** Puts `--` between lines that are not neighbours. */
  contextSeparator?: boolean | undefined
  nameOf?: ((file: string) => string) | undefined
  /** Gives each file with its number of items, in their place. */
  countsItems?: boolean | undefined
}

type Item = GrepItem | FileItem

interface Printer {
  take(items: Item[]): Promise<void>
  end(summary: GrepSummary): void | Promise<void>
}

interface Line {
  line: number
  text: string
  col?: number
}

export function printerFor(layout: Layout): Printer {
  if (layout.quiet) return { async take() {}, end() {} }
  const printer = layout.json ? jsonPrinter() : rowPrinter(layout)
  const named = layout.nameOf ? renaming(printer, layout.nameOf) : printer
  return layout.countsItems ? counting(named) : named
}

function renaming({ take, end }: Printer, nameOf: (file: string) => string): Printer {
  return { take: (items) => take(items.map((item) => ({ ...item, file: nameOf(item.file) }))), end }
}

function counting(printer: Printer): Printer {
  const counts = new Map<string, number>()
  return {
    async take(items) {
      for (const { file } of items) counts.set(file, (counts.get(file) ?? 0) + 1)
    },
    async end(summary) {
      await printer.take(Array.from(counts, ([file, count]) => ({ file, count })))
      await printer.end(summary)
    },
  }
}

function rowPrinter(layout: Layout): Printer {
  const { filename = true, lineNumber = true, heading, contextSeparator } = layout
  const nul = layout.null ? '\0' : undefined
  let file = ''
  let last = 0
  /** Context after the latest hit. It waits, since the next hit may be one of these lines. */
  let after: Line[] = []
  let rows = ''
  let batches = 0
  let hasBegun = false

  function add({ line, text, col }: Line, mark: ':' | '-'): void {
    if (heading && filename && last === 0) {
      rows += `${hasBegun ? '\n' : ''}${paint('magenta', file)}${nul ?? '\n'}`
    } else if (contextSeparator && hasBegun && (last === 0 || line > last + 1)) rows += '--\n'
    if (filename && !heading) rows += paint('magenta', file) + (nul ?? mark)
    if (lineNumber) rows += paint('green', `${line}`) + mark
    if (layout.column && col !== undefined) rows += col + mark
    const shown = layout.trim ? text.trimStart() : text
    rows += `${mark === ':' ? inert(shown) : paint('dim', shown)}\n`
    last = line
    hasBegun = true
  }

  function addHit(hit: GrepItem): void {
    for (const near of after) if (hit.file !== file || near.line < hit.line) add(near, '-')
    if (hit.file !== file) last = 0
    file = hit.file
    const { context = [] } = hit
    for (const near of context) if (near.before && near.line > last) add(near, '-')
    add(hit, ':')
    after = context.filter((near) => !near.before)
  }

  function addFile({ file, count }: FileItem): void {
    const name = paint('magenta', file)
    rows +=
      count === undefined
        ? name + (nul ?? '\n')
        : `${filename ? name + (nul ?? ':') : ''}${count}\n`
  }

  return {
    async take(items) {
      for (const item of items) {
        if ('line' in item) addHit(item)
        else addFile(item)
      }
      if (rows !== '') caller().write(rows)
      rows = ''
      // Most searches have one batch, which then leaves together with the exit code.
      if (++batches > 1) await caller().drained()
    },
    end({ note }) {
      for (const near of after) add(near, '-')
      print(rows)
      if (note === undefined) return
      printError(note.replaceAll('regex: true', '-E').replaceAll('multiline: true', '-U'))
    },
  }
}

function jsonPrinter(): Printer {
  const all: Item[] = []
  let opening = '{"items":['
  return {
    async take(items) {
      if (caller().isTerminal) for (const item of items) all.push(item)
      else if (items.length > 0) {
        caller().write(opening + JSON.stringify(items).slice(1, -1))
        opening = ','
        await caller().drained()
      }
    },
    end(summary) {
      if (opening === ',') print(`],${JSON.stringify(summary).slice(1)}`)
      else printJson({ items: all, ...summary })
    },
  }
}
