// The part of a search's answer that fits a page: lines, or files with or without their counts.
import { type Budget, counted, countFitting, shorten } from '@forge/output-budget'
import {
  byPath,
  type FileCount,
  type GrepResult,
  type KindOverview,
  overviewOf,
} from '@forge/search'
import { type FileItem, itemOf, notesOn, renderItems, shrunkToFit } from './grep-items.ts'
import type { GrepArguments } from './tools.ts'

const LONGEST_PATH = 90

interface PageRequest {
  output: GrepArguments['output']
  fuzzy: boolean
  offset: number
  limit: number | undefined
}

/** An answer that fits one page is in the order of its paths. Any other opens with an overview. */
export function pageOf(found: GrepResult, request: PageRequest, budget: Budget) {
  const { output, fuzzy, offset, limit = Number.POSITIVE_INFINITY } = request
  const total = output === 'lines' ? found.total : found.fileCount
  const fit = <Item extends FileItem>(all: Item[]) => {
    const isWhole = all.length === total && countFitting(all, budget) === total
    if (isWhole) return { items: fuzzy ? all : all.sort((a, b) => byPath(a.file, b.file)), budget }
    const hasOverview = offset === 0 && !fuzzy && found.fileCount > 1
    const overview = hasOverview ? overviewOf(found.files).map(withShortPaths) : undefined
    const taken = overview ? Buffer.byteLength(JSON.stringify(overview)) : 0
    const rest = {
      ...budget,
      page: budget.page - taken,
      item: Math.min(budget.item, budget.page - taken),
    }
    return { items: all.slice(0, countFitting(all, rest)), overview, budget: rest }
  }

  if (output === 'lines') {
    const all = found.hits.map(itemOf)
    const { items: fitting, overview, budget: rest } = fit(all)
    const items =
      fitting.length > 0 ? fitting : all.slice(0, 1).map((item) => shrunkToFit(item, rest))
    return { items, total, overview, rows: renderItems(items), warnings: notesOn(items) }
  }
  const toItem = ({ path, count }: FileCount): FileItem =>
    output === 'count' ? { file: path, count } : { file: path }
  const { items, overview } = fit(found.files.slice(offset, offset + limit).map(toItem))
  const rows = items.map(({ file, count }) => (count === undefined ? file : `${file}: ${count}`))
  return { items, total, overview, rows: rows.join('\n'), warnings: [] }
}

function withShortPaths(kind: KindOverview): KindOverview {
  const short = ({ path, count }: FileCount) => ({ path: shorten(path, LONGEST_PATH).text, count })
  return { ...kind, folders: kind.folders.map(short), top: kind.top.map(short) }
}

export function renderOverview(overview: readonly KindOverview[]): string {
  const list = (rows: readonly FileCount[]) =>
    rows.map(({ path, count }) => `${path} ${count}`).join(', ')
  return overview
    .map(({ kind, lines, files, folders, top }) => {
      const head = `${kind}: ${counted(lines, 'line')} in ${counted(files, 'file')}`
      if (folders.length === 0) return `${head}: ${list(top)}`
      return `${head}: ${list(folders)}${top.length > 0 ? `\n  most in ${list(top)}` : ''}`
    })
    .join('\n')
}
