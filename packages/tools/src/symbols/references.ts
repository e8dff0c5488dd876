import type { Reference } from '@forge/symbols'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { counted } from '../core/wording.ts'
import { tieReferences } from '../graph/certain.ts'
import { joined, kindsOf, pageLine, pageOf } from './items.ts'
import {
  coverageNote,
  type LookupArguments,
  lookupOptions,
  missAdvice,
  placeOf,
  statsOf,
} from './lookup.ts'
import { symbolsOf } from './resource.ts'

export type ReferenceItem = Omit<Reference, 'qualifier' | 'shadowed'>

export async function references(args: LookupArguments, context: ToolContext): Promise<ToolResult> {
  const kinds = kindsOf(args.kind)
  const options = lookupOptions(args, context)
  const index = await symbolsOf(context.workspace)
  const found = await index.references(args.symbol, { ...options, kinds })
  const tied = await tieReferences(found, { index, options, args, kinds }, context)
  const rows = tied.map(
    ({ qualifier: _qualifier, shadowed: _shadowed, ...item }): ReferenceItem => item,
  )
  const query = ['references', args.symbol, args.path, args.glob, kinds]
  const page = pageOf(rows, args, context, { query, content: rows })

  const isUnknown = rows.length === 0 && found.definitions.length === 0
  const note = joined(
    ' ',
    rows.length === 0 &&
      found.coverage.unsearched === 0 &&
      `No use of ${args.symbol} found in code${placeOf(args)}.`,
    isUnknown && (await missAdvice(index, args.symbol, options)).advice,
    coverageNote(found.coverage),
    page.oversized &&
      `The use at ${page.oversized.file}:${page.oversized.line} is too big for a page.`,
  )
  return {
    value: {
      view: 'references',
      items: page.items,
      total: page.total,
      stats: statsOf(found.coverage),
      ...(page.nextCursor && { nextCursor: page.nextCursor }),
      ...(note && { note }),
    },
    text: joined('\n', heading(args.symbol, rows), linesFor(page.items), note, pageLine(page)),
    negative: rows.length === 0,
  }
}

function heading(symbol: string, rows: readonly ReferenceItem[]): string | undefined {
  if (rows.length === 0) return undefined
  const candidates = rows.filter(({ confidence }) => confidence === 'candidate').length
  const split =
    candidates > 0
      ? `${rows.length - candidates} certain, ${candidates} candidate (marked ?)`
      : 'all certain'
  return `${counted(rows.length, 'use')} of ${symbol}: ${split}`
}

function linesFor(items: readonly ReferenceItem[]): string {
  return items
    .flatMap(({ file, line, col, text, symbol, confidence }, index) => {
      const previous = items[index - 1]
      const place = `${line}:${col}${confidence === 'candidate' ? '?' : ''}`
      if (previous?.file === file && previous.line === line && previous.text === text)
        return `  ${place}`
      const row = joined(' ', `  ${place}`, symbol && `[${symbol}]`, text)
      return previous?.file === file ? row : [file, row]
    })
    .join('\n')
}
