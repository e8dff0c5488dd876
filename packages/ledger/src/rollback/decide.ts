// What becomes of one file: restored, merged around later work, deleted, left alone, or in conflict.
import { type FoundFile, hashOf } from '../disk/files.ts'
import { knownFile } from '../store/known.ts'
import type { Store } from '../store/store.ts'
import { type LineRange, merge } from '../text/merge.ts'
import { type FileState, isLink, sameState } from '../types.ts'
import type { Goal, Version } from './goals.ts'

export type Action = 'restore' | 'merge' | 'delete' | 'skip' | 'conflict'

export interface Decision {
  action: Action
  detail: string
  /** What the file becomes; `undefined` leaves it alone. */
  to?: Version | null
  /** Some of the change stays in the file, for this reason. */
  unreachable?: string | undefined
  /** Of a conflict: the change that cannot be taken out, and the lines of the file where it is. */
  blocked?: Goal
  lines?: LineRange[]
}

export type Content = Pick<FoundFile, 'state' | 'bytes'>

/** Takes out the goal's change and then each older one, from what the one before has left. */
export function decideInTurn(store: Store, newest: Goal, found: Content | null): Decision {
  let outcome: Decision = { ...decide(store, newest, found), blocked: newest }
  let { unreachable } = outcome
  for (let goal = newest.older; goal && outcome.action !== 'conflict'; goal = goal.older) {
    const { to } = outcome
    const left = to && { state: to, bytes: bytesOf(store, to) }
    const next = decide(store, goal, left === undefined ? found : left)
    unreachable ??= next.unreachable
    if (next.action !== 'skip') outcome = { ...next, blocked: goal }
  }
  const endsAsItIs = outcome.to !== undefined && sameState(outcome.to, found?.state ?? null)
  return { ...(endsAsItIs ? ALREADY_THERE : outcome), unreachable }
}

export function decide(store: Store, goal: Goal, found: Content | null): Decision {
  const { target, base } = goal
  const current = found?.state ?? null
  if (target === undefined) {
    const detail = `its content before ${goal.node} was never recorded`
    return { action: 'skip', detail, unreachable: detail }
  }
  if (base === undefined) return discardLater(store, goal.file, target, current)
  if ([current, base, target].some(isLink)) {
    if (sameState(current, target)) return ALREADY_THERE
    return sameState(current, base) ? replace(store, target) : conflict('it has changed since')
  }

  // A mode set since is later work too, and stays.
  const mode = current && base && current.mode !== base.mode ? current.mode : target?.mode
  const wanted = target && { ...target, mode: mode ?? target.mode }
  if (sameState(current, wanted) || (sameState(base, target) && !goal.redo)) return ALREADY_THERE
  if (current?.hash === base?.hash || current?.hash === wanted?.hash) return replace(store, wanted)
  if (!found) return conflict('it has been deleted since')
  if (!base) return conflict('another file has been created there since')
  if (!wanted) return conflict('it has changed since it was created')
  const merged = mergeAround(store, base, wanted, found)
  // With the node's change in place already, only dropping later work could give its `after`.
  return merged.action === 'skip' && goal.redo ? conflict('it has later changes') : merged
}

const ALREADY_THERE: Decision = { action: 'skip', detail: 'already in that state' }

function discardLater(
  store: Store,
  file: string,
  target: FileState | null,
  current: FileState | null,
): Decision {
  if (sameState(current, target)) return ALREADY_THERE
  const unrecorded = (knownFile(store, file)?.hash ?? null) !== (current?.hash ?? null)
  const warning = 'also undoes changes made outside Forge, which are recorded first'
  return replace(store, target, unrecorded ? warning : undefined)
}

export function bytesOf(store: Store, { bytes, hash }: Version): Buffer {
  return bytes ?? store.snapshots.read(hash)
}

export function replace(store: Store, target: Version | null, warning?: string): Decision {
  if (!target) return { action: 'delete', detail: warning ?? 'it did not exist then', to: null }
  // Read now, so that a plan never promises a snapshot that has been lost.
  const length = target.bytes?.length ?? store.snapshots.verifiedSize(target.hash)
  const detail = isLink(target)
    ? `symbolic link to ${store.snapshots.read(target.hash)}`
    : `${length} bytes, mode ${target.mode.toString(8)}`
  return { action: 'restore', detail: warning ? `${detail}; ${warning}` : detail, to: target }
}

function mergeAround(store: Store, base: FileState, wanted: Version, found: Content): Decision {
  const read = (version: Version) => bytesOf(store, version)
  const result =
    base.hash === wanted.hash
      ? ({ kind: 'merged', bytes: found.bytes } as const)
      : merge(read(base), read(wanted), found.bytes)
  if (result.kind === 'binary')
    return conflict('it has changed since, and cannot be merged as text')
  if (result.kind === 'conflict') {
    return { ...conflict(`later changes collide at ${name(result.lines)}`), lines: result.lines }
  }

  const to = { hash: hashOf(result.bytes), bytes: result.bytes, mode: wanted.mode }
  if (sameState(to, found.state)) return { action: 'skip', detail: 'already taken out' }
  return { action: 'merge', detail: 'later changes are kept', to }
}

export function conflict(detail: string): Decision {
  return { action: 'conflict', detail }
}

function name(ranges: readonly LineRange[]): string {
  const shown = ranges
    .slice(0, 10)
    .map((r) => (r.start === r.end ? r.start : `${r.start}-${r.end}`))
  const noun = shown.length === 1 && typeof shown[0] === 'number' ? 'line' : 'lines'
  const rest =
    ranges.length > shown.length ? ` and ${ranges.length - shown.length} more places` : ''
  return `${noun} ${shown.join(', ')}${rest}`
}
