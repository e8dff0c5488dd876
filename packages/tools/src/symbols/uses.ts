// The views of what one definition has to do with other code. The uses of a name that several symbols
// share are answered for each.

import { posix } from 'node:path'
import type { Code, Definition, UsesOptions } from '@forge/code'
import {
  asLines,
  asWords,
  counted,
  type Part,
  sharedFolder,
  some,
  textBytes,
} from '@forge/output-budget'
import { simpleName } from '@forge/symbols'
import { symbolsOf } from '@forge/workspace'
import {
  addressOf,
  type FoundUse,
  MAX_NAMESAKES,
  meantBy,
  usesOfMeant,
} from '@forge/workspace/symbols'
import type { ToolContext } from '../core/tool.ts'
import {
  coverageNote,
  kindsOf,
  type LookupArguments,
  listed,
  lookupOptions,
  missAdvice,
  pageOf,
  placeOf,
  statsOf,
} from './listing.ts'

type Meant = Awaited<ReturnType<typeof meantBy>>

/** An answer with more rows than this opens with counts by file. */
const LARGE = 50
/** Of the first page. */
const GAPS_SHARE = 0.6
const COUNTED_FILES = 10
const LISTED_NAMESAKES = 40
const FILE_PART = /^.*\.\w+#/

function meaningOf(args: LookupArguments, context: ToolContext): Promise<Meant> {
  const [{ symbol }, { person }, kinds] = [args, context, kindsOf(args.kind)]
  return meantBy(context, { symbol, kinds, person, ...lookupOptions(args, context) })
}

function tooMany({ symbol, view }: LookupArguments, definitions: readonly Definition[]) {
  const addresses = definitions.slice(0, LISTED_NAMESAKES).map(addressOf)
  const isCut = addresses.length < definitions.length
  const note = `${isCut ? 'Many' : definitions.length} symbols are called ${symbol}. Send one as symbol:`
  return {
    value: { view, items: [], total: 0, definitions: addresses, note },
    text: asLines(note, addresses, isCut && '… view "definitions" lists them all.'),
    negative: true,
  }
}

const basisNote = (answer: object) =>
  'noServer' in answer && answer.noServer ? `From syntax alone: ${answer.noServer}.` : undefined
const mark = (confidence: string) => (confidence === 'candidate' ? '?' : '')

export async function references(args: LookupArguments, context: ToolContext) {
  const view = args.view === 'callers' ? 'callers' : 'references'
  const meant = await meaningOf(args, context)
  if (meant.definitions.length > MAX_NAMESAKES) return tooMany(args, meant.definitions)
  const { rows, notes, gaps, ...fields } =
    meant.definitions.length > 0 ? await usesOf(args, meant) : await usesOfName(args, context)
  const { budget } = context
  const unread =
    gaps.length > 0 &&
    args.cursor === undefined &&
    `Incomplete: the name is also in ${namedWithin(gaps, budget.page * GAPS_SHARE)}, which could not be read as code; use ff_grep there.`
  const room = { ...budget, page: budget.page - textBytes(unread || '') }
  const page = pageOf(rows, args, { ...context, budget: room })
  const { items, offset, oversized } = page
  const noun = view === 'callers' ? 'call' : 'use'
  const isNone = rows.length === 0 && !fields.stats.timedOut
  const lines = [
    rows.length > 0 && `${counted(rows.length, noun)} of ${args.symbol}: ${splitOf(rows)}`,
    offset === 0 && rows.length > LARGE && countsByFile(rows),
    useLines(items, rows, simpleName(args.symbol.replace(FILE_PART, '')), context.person),
  ]
  return listed(page, { view, ...fields }, lines, [
    isNone &&
      `No ${noun} of ${args.symbol} found in ${gaps.length > 0 ? 'the code that could be read' : 'code'}${placeOf(args)}.`,
    notes,
    unread,
    oversized && `The use at ${oversized.file}:${oversized.line} is too big for a page.`,
  ])
}

async function usesOf({ view }: LookupArguments, meant: Meant) {
  const role = view === 'callers' ? 'call' : undefined
  const found = await usesOfMeant(meant, { role, sortedFrom: LARGE })
  const { uses: rows, definitions, gaps, unreached, searched } = found
  const unused = definitions.filter((one) => !rows.some((row) => row.definition === one))
  const hasUnused = definitions.length > 1 && rows.length > 0 && unused.length > 0
  const counts = { candidates: searched, parsed: searched - gaps.length, skipped: gaps.length }
  return {
    rows,
    definitions,
    gaps: unreached === 0 ? gaps : [],
    stats: { ...counts, timedOut: unreached > 0, complete: gaps.length === 0 },
    notes: [
      hasUnused && `None of ${some(unused, 5)}.`,
      rows.some(({ confidence }) => confidence === 'candidate') && basisNote(found),
      unreached > 0 &&
        `Incomplete: ${counted(unreached, 'file')} not reached. Repeat the call to go on, or narrow path.`,
    ],
  }
}

/** A name that nothing here defines, such as a local's or a library's. */
async function usesOfName(args: LookupArguments, context: ToolContext) {
  const options = lookupOptions(args, context)
  const index = await symbolsOf(context.workspace)
  const name = args.symbol.replace(FILE_PART, '')
  const found =
    name === args.symbol
      ? await index.references(name, { ...options, kinds: kindsOf(args.kind) })
      : undefined
  const isWanted = ({ text }: { text: string }) =>
    args.view !== 'callers' || text.includes(`${name.replace(/.*[.:]/, '')}(`)
  const rows = (found?.references ?? [])
    .filter(isWanted)
    .map(({ qualifier: _qualifier, shadowed: _shadowed, ...item }): FoundUse => item)
  const coverage = found?.coverage ?? { candidates: 0, parsed: 0, unsearched: 0, skipped: [] }
  const advice = rows.length === 0 && (await missAdvice(context, name, options)).advice
  const notes = [!found && `That file does not define ${name}.`, advice, coverageNote(coverage)]
  return { rows, definitions: [], gaps: [], stats: statsOf(coverage), notes }
}

function splitOf(rows: readonly FoundUse[]): string {
  const candidates = rows.filter(({ confidence }) => confidence === 'candidate').length
  const split =
    candidates > 0
      ? `${rows.length - candidates} certain, ${candidates} candidate (marked ?)`
      : 'all certain'
  const namesakes = new Set(rows.map(({ definition }) => definition)).size
  return namesakes > 1 ? `${split}, of ${namesakes} definitions` : split
}

function countsByFile(rows: readonly FoundUse[]): string {
  const files = [...Map.groupBy(rows, ({ file }) => file)].sort(
    ([, a], [, b]) => b.length - a.length,
  )
  const most = files.slice(0, COUNTED_FILES).map(([file, inFile]) => `${file} ${inFile.length}`)
  return `In ${counted(files.length, 'file')}: ${most.join(', ')}${files.length > most.length ? ', …' : ''}`
}

/** A person's editor jumps to a whole path and a column. A model reads the line, and pays for both. */
function useLines(
  items: readonly FoundUse[],
  rows: readonly FoundUse[],
  name: string,
  person: boolean,
): string[] {
  const groups = Map.groupBy(rows, ({ definition }) => definition)
  const folder = person ? '' : sharedFolder(items.map(({ file }) => file))
  const lines = items.flatMap((item, index) => {
    const { file, line, col, text, symbol, confidence, via, definition } = item
    const previous = items[index - 1]?.definition === definition ? items[index - 1] : undefined
    const isRepeat = previous?.file === file && previous.line === line && previous.text === text
    const isOnlyOne = !person && !isRepeat && text.split(name).length === 2
    const place = `  ${line}${isOnlyOne ? '' : `:${col}`}${mark(confidence)}`
    if (isRepeat) return place
    const owner = via?.endsWith(`.${name}`) && !person ? via.slice(0, -name.length - 1) : via
    const row = asWords(place, symbol && `[${symbol}]`, text, owner && `(via ${owner})`)
    const heading =
      definition && !previous ? [`${definition}: ${groups.get(definition)?.length}`] : []
    return previous?.file === file ? row : [...heading, file.slice(folder.length), row]
  })
  return folder ? [`These paths are in ${folder}`, ...lines] : lines
}

/**
 * The sorted `paths` in at most `bytes`: whole, or with each folder said once, or the first of those.
 * A file that was not read and is not named cannot be searched in turn, so all are named if they fit.
 */
function namedWithin(paths: readonly string[], bytes: number): string {
  const whole = paths.join(', ')
  if (textBytes(whole) <= bytes) return whole
  const folders = [...Map.groupBy(paths, (path) => posix.dirname(path))].flatMap(([folder, own]) =>
    own.length === 1 || folder === '.'
      ? own.map((path) => ({ text: path, count: 1 }))
      : { text: `${folder}/{${own.map((path) => posix.basename(path))}}`, count: own.length },
  )
  let left = bytes
  const named = folders.filter(({ text }) => {
    const fits = textBytes(text) + 2 <= left
    if (fits) left -= textBytes(text) + 2
    return fits
  })
  if (named.length === 0) return some(paths, 1)
  const rest = named.reduce((sum, { count }) => sum - count, paths.length)
  const more = rest > 0 ? ` (+${rest} more; narrow path to see them)` : ''
  return named.map(({ text }) => text).join(', ') + more
}

interface Listing {
  noun: string
  rows: { item: object; text: string; file?: string }[]
  notes: Part[]
}

type View = (code: Code, definition: Definition, options: UsesOptions) => Promise<Listing>

const VIEWS = {
  async callees(code, definition, options) {
    const { callees, foreign, unknown, ...basis } = await code.callees(definition, options)
    return {
      noun: 'callee',
      rows: callees.map(({ nameFrom: _, ...item }) => ({
        item,
        text: `${item.file}:${item.line} ${item.qualifiedName} (called at ${some(item.lines.map(String), 5)})`,
      })),
      notes: [
        foreign.length > 0 && `Outside the workspace: ${some(foreign, 20)}.`,
        unknown.length > 0 && asWords(`Could not tell: ${some(unknown, 20)}.`, basisNote(basis)),
      ],
    }
  },
  async implementations(code, definition, options) {
    const { implementations, ...basis } = await code.implementations(definition, options)
    return {
      noun: 'implementation',
      rows: implementations.map(({ nameFrom: _, ...item }) => ({
        item,
        text: `${item.file}:${item.line}${mark(item.confidence)} ${item.qualifiedName}`,
      })),
      notes: [basisNote(basis)],
    }
  },
  async tests(code, definition, options) {
    const { tests, isCut, ...basis } = await code.tests(definition, options)
    return {
      noun: 'test',
      rows: tests.map(({ file, line, title, through, confidence }) => ({
        item: { file, line, title, through, confidence },
        file,
        text: asWords(
          `  ${line}${mark(confidence)}`,
          title ?? '(outside any test)',
          through.length > 0 && `(through ${through.join(' > ')})`,
        ),
      })),
      notes: [isCut && 'It has too many callers for all to be followed.', basisNote(basis)],
    }
  },
} satisfies Record<string, View>

export async function relations(
  view: keyof typeof VIEWS,
  args: LookupArguments,
  context: ToolContext,
) {
  const { code, definitions, options } = await meaningOf(args, context)
  const named = definitions.filter((one) =>
    [one.qualifiedName, addressOf(one)].includes(args.symbol),
  )
  // A field may share the name of its accessor.
  const exact = named.filter(({ kind }) => named.length === 1 || kind !== 'field')
  const [definition] = exact.length === 1 ? exact : definitions
  if (exact.length !== 1 && definitions.length > 1) return tooMany(args, definitions)
  if (!definition) {
    const name = args.symbol.replace(FILE_PART, '')
    const { advice } = await missAdvice(context, name, { signal: context.signal })
    return listed(
      pageOf([], args, context),
      { view },
      [],
      [`No definition of ${args.symbol} found.`, advice],
    )
  }

  const { noun, rows, notes }: Listing = await VIEWS[view](code, definition, options)
  const items = rows.map(({ item }) => item)
  const page = pageOf(items, args, context)
  const lines = rows
    .slice(page.offset, page.offset + page.items.length)
    .flatMap(({ file, text }, index, shown) =>
      file && file !== shown[index - 1]?.file ? [file, text] : text,
    )
  const address = addressOf(definition)
  const heading = `${counted(rows.length, noun)} of ${address}`
  return listed(page, { view, definitions: [address] }, [heading, lines], notes)
}
