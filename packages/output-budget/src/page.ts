import { type Budget, defaultBudget, jsonBytes } from './budget.ts'
import { CursorError, type CursorScope, decodeCursor, encodeCursor } from './cursor.ts'

/** An array, or anything that can make some of its rows on demand. */
export interface Rows<Item> {
  readonly length: number
  slice(start: number, end: number): readonly Item[]
}

export interface PageRequest extends CursorScope {
  cursor?: string | undefined
  /** Rows a page. With a cursor it is the same as before, or left out. */
  limit?: number | undefined
  /** Applies without `limit`, unless the budget is unlimited. */
  defaultLimit: number
  budget?: Budget
}

export interface Page<Item> {
  items: Item[]
  offset: number
  total: number
  /** True on the last page. */
  complete: boolean
  nextCursor?: string
  /** A row over the item budget. It is passed over, and the caller says how else to read it. */
  oversized?: Item
}

/** The page of `rows` that the request asks for. Following `nextCursor` reaches every row once. */
export function paginate<Item>(rows: Rows<Item>, request: PageRequest): Page<Item> {
  const { budget = defaultBudget } = request
  const total = rows.length
  const { offset, limit } = startOf(request, Number.isFinite(budget.page) ? undefined : total)

  const candidates = rows.slice(offset, Math.min(offset + limit, total))
  const items = candidates.slice(0, countFitting(candidates, budget))
  const oversized = items.length === 0 ? candidates[0] : undefined
  const next = offset + (oversized === undefined ? items.length : 1)

  const page: Page<Item> = { items, offset, total, complete: next >= total }
  if (!page.complete) page.nextCursor = encodeCursor(request, [next, limit])
  if (oversized !== undefined) page.oversized = oversized
  return page
}

/** How many leading items make one page. 0 means that there are none, or the first is oversized. */
export function countFitting(items: readonly unknown[], budget: Budget = defaultBudget): number {
  if (!Number.isFinite(budget.page)) return items.length
  let used = '['.length
  for (const [count, item] of items.entries()) {
    used += jsonBytes(item) + ','.length
    if (used > (count === 0 ? budget.item : budget.page)) return count
  }
  return items.length
}

/** The leading items that fit in `bytes` of JSON. */
export function leading<Item>(items: readonly Item[], bytes: number): Item[] {
  return items.slice(0, countFitting(items, { ...defaultBudget, page: bytes, item: bytes }))
}

/** Where the page starts, and its limit: for rows that are not cut by their size alone. */
export function startOf(
  request: PageRequest,
  everything?: number,
): { offset: number; limit: number } {
  const { cursor, limit } = request
  if (limit !== undefined && !(Number.isInteger(limit) && limit >= 1)) {
    throw new RangeError(`limit must be a whole number from 1, not ${limit}`)
  }
  if (cursor === undefined) return { offset: 0, limit: limit ?? everything ?? request.defaultLimit }

  const [offset = 0, firstLimit = 1] = decodeCursor(request, cursor)
  if (limit !== undefined && limit !== firstLimit) throw new CursorError('CURSOR_LIMIT')
  return { offset, limit: firstLimit }
}

/** An object within a value, and how much each byte of its lists weighs. */
type Owner = readonly [owner: { truncated?: boolean } | undefined, weight: number]

/**
 * Cuts the lists of `owners` to `most` items, and then the heaviest until `value` fits in `bytes`.
 * Each owner is changed: it gets copies of its lists, and `truncated` if one was cut.
 */
export function fitLists(
  value: unknown,
  owners: readonly Owner[],
  { bytes, most = Infinity }: { bytes: number; most?: number },
): void {
  const lists = owners.flatMap(([owner = {}, weight]) =>
    Object.entries(owner).flatMap(([key, list]: [string, unknown]) => {
      if (!Array.isArray(list)) return []
      const items = list.slice(0, most)
      Object.assign(owner, { [key]: items }, items.length < list.length && { truncated: true })
      return { owner, items, weight, bytes: jsonBytes(items) }
    }),
  )
  for (let excess = jsonBytes(value) - bytes; excess > 0; ) {
    const [heaviest] = lists
      .filter(({ items }) => items.length > 0)
      .sort((a, b) => b.bytes * b.weight - a.bytes * a.weight)
    if (!heaviest) break
    const freed = jsonBytes(heaviest.items.pop())
    heaviest.bytes -= freed
    heaviest.owner.truncated = true
    excess -= freed
  }
}
