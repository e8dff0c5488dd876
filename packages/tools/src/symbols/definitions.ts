import { setTimeout as delay } from 'node:timers/promises'
import type { Coverage, Definition, LookupOptions, SymbolIndex } from '@forge/symbols'
import { symbolsOf, workspaceResource } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import {
  describe,
  itemOf,
  joined,
  kindsOf,
  linesOf,
  oversizedNote,
  pageLine,
  pageOf,
} from './items.ts'
import {
  coverageNote,
  type LookupArguments,
  lookupOptions,
  missAdvice,
  placeOf,
  statsOf,
} from './lookup.ts'

export async function definitions(args: LookupArguments, context: ToolContext) {
  const kinds = kindsOf(args.kind)
  const options = lookupOptions(args, context)
  const index = await symbolsOf(context.workspace)
  const { definitions: all, coverage } = await index.definitions(args.symbol, options)
  const rows = all.filter(({ kind }) => kinds?.includes(kind) ?? true).map(itemOf)
  const query = ['definitions', args.symbol, args.path, args.glob, kinds]
  const page = pageOf(rows, args, context, { query, content: rows })

  const miss =
    rows.length === 0 ? await explainMiss(args, { all, coverage, index, options }) : undefined
  const note = joined(' ', miss?.advice, coverageNote(coverage), oversizedNote(page.oversized))
  const lines = page.items.map((item) => `${item.file}:${linesOf(item)} ${describe(item)}`)
  await keepWarm(index, context)
  return {
    value: {
      view: 'definitions' as const,
      items: page.items,
      total: page.total,
      stats: statsOf(coverage),
      ...(miss && { suggestions: miss.suggestions }),
      ...(page.nextCursor && { nextCursor: page.nextCursor }),
      ...(note && { note }),
    },
    text: joined('\n', lines.join('\n'), note, pageLine(page)),
    negative: rows.length === 0,
  }
}

interface Lookup {
  /** The definitions of every kind. */
  all: Definition[]
  coverage: Coverage
  index: SymbolIndex
  options: LookupOptions
}

async function explainMiss(args: LookupArguments, { all, coverage, index, options }: Lookup) {
  if (all.length > 0) {
    const kinds = [...new Set(all.map(({ kind }) => kind))].join(', ')
    return {
      suggestions: [],
      advice: `${args.symbol} is defined only with another kind: ${kinds}.`,
    }
  }
  if (coverage.unsearched > 0) {
    return { suggestions: [], advice: `Could not tell yet where ${args.symbol} is defined.` }
  }
  const { suggestions, advice } = await missAdvice(index, args.symbol, options)
  const error = await index.hidingError(args.symbol, options)
  const doubt =
    error && `A parse error at ${error.file}:${error.line} (${error.message}) may hide one.`
  const miss = `No definition of ${args.symbol} found${placeOf(args)}.`
  return { suggestions, advice: joined(' ', miss, doubt, advice) }
}

/** Calls that follow one another this closely are one burst, which parsing ahead would slow. */
const BUSY_MS = 50

const preloadOf = workspaceResource(
  () => ({ lookups: 0, stop: new AbortController() }),
  ({ stop }) => stop.abort(),
)

/** From its second lookup on, a running server parses ahead, so that a new name costs no parse. */
async function keepWarm(index: SymbolIndex, { workspace }: ToolContext): Promise<void> {
  if (!workspace.settings.resident) return
  const preload = await preloadOf(workspace)
  const giveWay = async () => {
    if (performance.now() - workspace.calledAt < BUSY_MS) await delay(BUSY_MS, 0, { ref: false })
  }
  // Lookups do not depend on it, and report for themselves whatever makes it fail.
  if (++preload.lookups > 1) index.preload(preload.stop.signal, giveWay).catch(() => undefined)
}
