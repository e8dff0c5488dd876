// Putting Forge's entries into a configuration's text, and taking them out again. Each change is
// noted twice: as a value, which says what its undoing must mean, and as a splice, which gives back
// the same bytes for as long as it still means that.
import { isDeepStrictEqual } from 'node:util'
import { type Fields, fieldsOf, isFields, listOf } from '../fields.ts'
import { type Format, type Path, spliced, valueAt, withValue } from './formats.ts'

export interface Place {
  at: readonly string[]
  /** `at` is a list that others share, and the entry is Forge's item in it. */
  inList?: boolean | undefined
}

export interface Entry extends Place {
  /** What belongs there, given what is there. */
  value(current: unknown): unknown
}

export interface Change extends Place {
  /** Absent if there was none. */
  previous?: unknown
  /** How many keys of `at` lead to something that was there before. It stays, even if empty. */
  kept: number
  splice?: { offset: number; removed: string; inserted: string }
}

export const HOOK_WORDS = 'checkpoint --hook'
/** Claude Code has no matcher for the one event that tells of a failed edit, which follows every call. */
export const ONLY_AFTER_A_MISS = `e=$(grep -F 'to replace not found') || exit 0; printf %s "$e" | `

/** A command line that also runs something else is the user's. */
export function isForgesHook({ command }: Fields): boolean {
  const words = `${command}`
    .replace(ONLY_AFTER_A_MISS, '')
    .replace(/^& | \|\| exit 1$|\\'|'[^']*'|"[^"]*"/g, '')
  return `${words} `.includes(` ${HOOK_WORDS} `) && !/[;&|\n]/.test(words)
}

/** The user, or the host's menu, has put another hook into the group of Forge's. */
export function isSharedGroup(item: unknown): boolean {
  const hooks = listOf(fieldsOf(item).hooks)
  return hooks.some(isForgesHook) && !hooks.every(isForgesHook)
}

function isForges(item: unknown): boolean {
  if (!isFields(item)) return item === 'mcp__forge' || item === 'forge-dsh'
  const own = listOf(item.hooks).filter(isForgesHook)
  // A hook that names no host was added by hand, perhaps to a group with too narrow a matcher.
  if (isSharedGroup(item)) return own.some(({ command }) => / --hook \w/.test(`${command}`))
  return own.length > 0 || (item.id === 'forge' && 'config' in item)
}

function pathOf(root: unknown, { at, inList }: Place): Path {
  if (!inList) return at
  const list = valueAt(root, at)
  const index = Array.isArray(list) ? list.findLastIndex(isForges) : 0
  return [...at, index === -1 ? Object(list).length : index]
}

export function entryIn(root: unknown, place: Place): unknown {
  return valueAt(root, pathOf(root, place))
}

/** Gives no change if the entry is there already. */
export function addEntry(
  format: Format,
  text: string,
  entry: Entry,
): { text: string; change?: Change } {
  const root = format.parse(text)
  const path = pathOf(root, entry)
  const previous = valueAt(root, path)
  let value = entry.value(previous)
  if (isDeepStrictEqual(value, previous)) return { text }

  let depth = 0
  for (; depth < path.length; depth++) {
    const container = valueAt(root, path.slice(0, depth))
    if (container === undefined) break
    const wantsList = typeof path[depth] === 'number'
    if (wantsList ? Array.isArray(container) : isFields(container)) continue
    const name = path.slice(0, depth).join('.') || 'its content'
    throw new SyntaxError(`${name} is not ${wantsList ? 'a list' : 'an object'}`)
  }
  for (const key of path.slice(depth).reverse())
    value = typeof key === 'number' ? [value] : { [key]: value }
  const edited = checkedWrite(format, text, path.slice(0, depth), value)
  const { at, inList } = entry
  return {
    text: edited,
    change: { at, inList, previous, kept: depth - 1, splice: spliceOf(text, edited) },
  }
}

export function undoChange(format: Format, text: string, change: Change): string {
  const root = format.parse(text)
  let path = pathOf(root, change)
  // Somebody has removed the entry, and does not want an older one in its place.
  const present = valueAt(root, path)
  if (present === undefined) return text
  let { previous } = change
  if (isSharedGroup(present)) {
    path = [...path, 'hooks', listOf(fieldsOf(present).hooks).findIndex(isForgesHook)]
    previous = listOf(fieldsOf(previous).hooks).find(isForgesHook)
  }
  const isOnlyChild = () => Object.keys(Object(valueAt(root, path.slice(0, -1)))).length === 1
  while (previous === undefined && path.length - 1 > change.kept && isOnlyChild()) {
    path = path.slice(0, -1)
  }

  const meant = withValue(root, path, previous)
  for (const candidate of unspliced(text, change)) {
    if (means(format, candidate, meant)) return candidate
  }
  return checkedWrite(
    format,
    text,
    path.length === 0 ? pathOf(root, change).slice(0, 1) : path,
    previous,
  )
}

function* unspliced(text: string, { splice }: Change): Generator<string> {
  if (splice === undefined) return
  const { offset, removed, inserted } = splice
  const undoAt = (at: number) => spliced(text, at, at + inserted.length, removed)
  if (text.startsWith(inserted, offset)) yield undoAt(offset)
  if (inserted === '') return
  for (let at = text.indexOf(inserted); at !== -1; at = text.indexOf(inserted, at + 1))
    yield undoAt(at)
}

/** No library's slip may change another setting. */
function checkedWrite(format: Format, text: string, path: Path, value: unknown): string {
  const edited = format.write(text, path, value)
  if (means(format, edited, withValue(format.parse(text), path, value))) return edited
  throw new SyntaxError(`${path.join('.')} cannot be changed without touching other settings`)
}

function means(format: Format, text: string, value: unknown): boolean {
  try {
    return isDeepStrictEqual(format.parse(text), value)
  } catch {
    return false
  }
}

function spliceOf(before: string, after: string) {
  const shorter = Math.min(before.length, after.length)
  let offset = 0
  while (offset < shorter && before[offset] === after[offset]) offset++
  let tail = 0
  while (tail < shorter - offset && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const middleOf = (text: string) => text.slice(offset, text.length - tail)
  return { offset, removed: middleOf(before), inserted: middleOf(after) }
}

/** Sets these fields of an object, and keeps the others that the user has given it. */
export function withFields(
  at: readonly string[],
  fields: (current: Record<string, unknown>) => object,
): Entry {
  return { at, value: (current) => ({ ...fieldsOf(current), ...fields(fieldsOf(current)) }) }
}
