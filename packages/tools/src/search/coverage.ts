import { counted, nextPage, shorten, some } from '@forge/output-budget'
import type { Coverage, Limits, Scope, Search } from '@forge/search'
import type { ToolContext } from '../core/tool.ts'

const TIME_LIMIT_MS = 30_000

/** A person at a terminal can press Ctrl-C; an agent would wait for ever. */
export function limitsOf({ signal, person }: ToolContext): Limits {
  return { signal, timeoutMs: person ? undefined : TIME_LIMIT_MS }
}

/** Why an answer may lack something. Empty when it is whole. */
export function gapsOf({
  timedOut,
  unreadable,
}: Pick<Coverage, 'timedOut' | 'unreadable'>): string[] {
  const gaps = timedOut ? ['Incomplete: the search ran out of time. Narrow it with path.'] : []
  const [first] = unreadable
  if (first === undefined) return gaps
  const paths = some(
    unreadable.map(({ path }) => shorten(path || '.', 60).text),
    2,
  )
  const count = counted(unreadable.length, 'path')
  return [
    ...gaps,
    `Incomplete: could not read ${count}: ${paths}. ${shorten(first.reason, 60).text}.`,
  ]
}

/** For a miss: what was not looked at, if anything. */
export async function ignoredNotes(search: Search, options: Scope & Limits): Promise<string[]> {
  const { path, paths: places, signal, timeoutMs } = options
  const { paths, complete } = await search.ignored({ path, paths: places, signal, timeoutMs })
  if (paths.length === 0)
    return complete ? [] : ['Ignored files are left out, unless named in path.']
  const names = paths.slice(0, 4).map((one) => shorten(one, 40).text)
  const more = paths.length > names.length || !complete ? ', …' : ''
  return [
    `Ignored files were passed over (${names.join(', ')}${more}); name one in path to search it.`,
  ]
}

/** The value's `note`, if there is anything to say. */
export function noteOf(notes: readonly string[]): { note?: string } {
  return notes.length === 0 ? {} : { note: notes.join(' ') }
}

/** The last line of a page that is not the whole answer. */
export function pageLine(offset: number, count: number, total: string, cursor?: string): string {
  const shown = `${offset + 1}-${offset + count} of ${total}.`
  return cursor === undefined ? shown : `${shown} ${nextPage(cursor)}`
}
