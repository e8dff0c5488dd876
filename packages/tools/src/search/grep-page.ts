// The part of a search's answer that fits a page: lines, or files with or without their counts.
import { type Budget, countFitting } from '@forge/output-budget'
import { byPath, type FileCount, type GrepResult } from '@forge/search'
import { type FileItem, itemOf, notesOn, renderItems, shrunkToFit } from './grep-items.ts'
import { overviewOf } from './grep-overview.ts'
import type { GrepArguments } from './tools.ts'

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
    const overview = hasOverview ? overviewOf(found.files) : undefined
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
