// The views of one definition's uses. A name that several symbols share is answered for each.

import type { Definition, Use } from '@forge/code'
import { counted, some, textBytes } from '@forge/output-budget'
import { symbolsOf } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import { namedWithin } from './gaps.ts'
import { joined, kindsOf, pageLine, pageOf } from './items.ts'
import {
  coverageNote,
  type LookupArguments,
  lookupOptions,
  missAdvice,
  placeOf,
  statsOf,
} from './lookup.ts'
import { addressOf, basisNote, meantBy, tooMany } from './meant.ts'

export interface ReferenceItem extends Omit<Use, 'from' | 'to' | 'name' | 'role'> {
  role?: Use['role']
  /** Which of several namesakes it is a use of. */
  definition?: string
}

interface Found {
  rows: ReferenceItem[]
  definitions: Definition[]
  stats: ReturnType<typeof statsOf>
  notes: (string | false | undefined)[]
  /** The files that hold the name and could not be read as code. */
  gaps?: string[]
}

/** An answer with more rows than this opens with counts by file. */
const LARGE = 50
/** Of the first page. */
const GAPS_SHARE = 0.6
const COUNTED_FILES = 10

export async function references(args: LookupArguments, context: ToolContext) {
  const view = args.view === 'callers' ? 'callers' : 'references'
  const meant = await meantBy(args, context)
  const refusal = tooMany(args, meant.definitions)
  if (refusal) return refusal
  const {
    rows,
    definitions,
    stats,
    notes,
    gaps = [],
  } = meant.definitions.length > 0 ? await usesOf(args, meant) : await usesOfName(args, context)
  const query = [view, args.symbol, args.path, args.glob, kindsOf(args.kind)]
  const { budget } = context
  const unread =
    gaps.length > 0 &&
    args.cursor === undefined &&
    `Incomplete: the name is also in ${namedWithin(gaps, budget.page * GAPS_SHARE)}, which could not be read as code; use ff_grep there.`
  const room = { ...budget, page: budget.page - textBytes(unread || '') }
  const page = pageOf(rows, args, { ...context, budget: room }, { query, content: rows })
  const noun = view === 'callers' ? 'call' : 'use'
  const note = joined(
    ' ',
    rows.length === 0 &&
      !stats.timedOut &&
      `No ${noun} of ${args.symbol} found in code${placeOf(args)}.`,
    ...notes,
    unread,
    page.oversized &&
      `The use at ${page.oversized.file}:${page.oversized.line} is too big for a page.`,
  )
  const isFirst = page.offset === 0
  return {
    value: {
      view,
      items: page.items,
      total: page.total,
      definitions: definitions.map(addressOf),
      stats,
      ...(page.nextCursor && { nextCursor: page.nextCursor }),
      ...(note && { note }),
    },
    text: joined(
      '\n',
      rows.length > 0 && `${counted(rows.length, noun)} of ${args.symbol}: ${splitOf(rows)}`,
      isFirst && rows.length > LARGE && countsByFile(rows),
      linesFor(page.items, rows),
      note,
      pageLine(page),
    ),
    negative: rows.length === 0,
  }
}

async function usesOf(
  args: LookupArguments,
  { code, definitions, options }: Awaited<ReturnType<typeof meantBy>>,
): Promise<Found> {
  const answers = await code.usesOfEach(definitions, options)
  const rows = answers.flatMap(({ definition, uses }) => {
    const wanted = uses.filter(({ role }) => args.view !== 'callers' || role === 'call')
    const rank = ({ confidence, via }: Use) =>
      confidence === 'candidate' ? 2 : Number(via !== undefined)
    if (wanted.length > LARGE) wanted.sort((a, b) => rank(a) - rank(b))
    return wanted.map(
      ({ from: _from, to: _to, name: _name, ...item }): ReferenceItem => ({
        ...item,
        ...(answers.length > 1 && { definition: addressOf(definition) }),
      }),
    )
  })
  const gaps = [...new Set(answers.flatMap((answer) => answer.gaps))]
  const unreached = Math.max(...answers.map((answer) => answer.unreached ?? 0))
  const unused = answers.filter(
    ({ definition }) => !rows.some((row) => row.definition === addressOf(definition)),
  )
  const searched = Math.max(...answers.map((answer) => answer.searched))
  return {
    rows,
    definitions: answers.map(({ definition }) => definition),
    gaps: unreached === 0 ? gaps.sort() : [],
    stats: {
      candidates: searched,
      parsed: searched - gaps.length,
      skipped: gaps.length,
      timedOut: unreached > 0,
      complete: gaps.length === 0,
    },
    notes: [
      answers.length > 1 &&
        rows.length > 0 &&
        unused.length > 0 &&
        `None of ${some(
          unused.map(({ definition }) => addressOf(definition)),
          5,
        )}.`,
      rows.some(({ confidence }) => confidence === 'candidate') &&
        basisNote(answers.find(({ noServer }) => noServer)),
      unreached > 0 &&
        `Incomplete: ${counted(unreached, 'file')} not reached. Repeat the call to go on, or narrow path.`,
    ],
  }
}

/** A name that nothing here defines, such as a local's or a library's. */
async function usesOfName(args: LookupArguments, context: ToolContext): Promise<Found> {
  const options = lookupOptions(args, context)
  const index = await symbolsOf(context.workspace)
  const name = args.symbol.replace(/^.*\.\w+#/, '')
  const found =
    name === args.symbol
      ? await index.references(name, { ...options, kinds: kindsOf(args.kind) })
      : undefined
  const isWanted = ({ text }: { text: string }) =>
    args.view !== 'callers' || text.includes(`${name.replace(/.*[.:]/, '')}(`)
  const rows = (found?.references ?? [])
    .filter(isWanted)
    .map(({ qualifier: _qualifier, shadowed: _shadowed, ...item }) => item)
  const coverage = found?.coverage ?? { candidates: 0, parsed: 0, unsearched: 0, skipped: [] }
  const advice = rows.length === 0 && (await missAdvice(index, name, options)).advice
  return {
    rows,
    definitions: [],
    stats: statsOf(coverage),
    notes: [!found && `That file does not define ${name}.`, advice, coverageNote(coverage)],
  }
}

function splitOf(rows: readonly ReferenceItem[]): string {
  const candidates = rows.filter(({ confidence }) => confidence === 'candidate').length
  const split =
    candidates > 0
      ? `${rows.length - candidates} certain, ${candidates} candidate (marked ?)`
      : 'all certain'
  const namesakes = new Set(rows.map(({ definition }) => definition)).size
  return namesakes > 1 ? `${split}, of ${namesakes} definitions` : split
}

function countsByFile(rows: readonly ReferenceItem[]): string {
  const files = [...Map.groupBy(rows, ({ file }) => file)].sort(
    ([, a], [, b]) => b.length - a.length,
  )
  const most = files.slice(0, COUNTED_FILES).map(([file, inFile]) => `${file} ${inFile.length}`)
  return `In ${counted(files.length, 'file')}: ${most.join(', ')}${files.length > most.length ? ', …' : ''}`
}

function linesFor(items: readonly ReferenceItem[], rows: readonly ReferenceItem[]): string {
  const groups = Map.groupBy(rows, ({ definition }) => definition)
  return items
    .flatMap(({ file, line, col, text, symbol, confidence, via, definition }, index) => {
      const previous = items[index - 1]?.definition === definition ? items[index - 1] : undefined
      const place = `${line}:${col}${confidence === 'candidate' ? '?' : ''}`
      if (previous?.file === file && previous.line === line && previous.text === text)
        return `  ${place}`
      const row = joined(' ', `  ${place}`, symbol && `[${symbol}]`, text, via && `(via ${via})`)
      const heading =
        definition && !previous ? [`${definition}: ${groups.get(definition)?.length}`] : []
      return previous?.file === file ? row : [...heading, file, row]
    })
    .join('\n')
}
