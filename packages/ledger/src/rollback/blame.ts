// Says what an undo has collided with: which later batch or hand edit, and its lines.
import { decode } from '@forge/source'
import { type NodeRow, requireHeader, sideOf, toNode } from '../store/batches.ts'
import type { Store } from '../store/store.ts'
import { lineCodecOf } from '../text/layout.ts'
import { type LineRange, linesOf } from '../text/merge.ts'
import { type Batch, type FileState, PERSON } from '../types.ts'
import { type Content, decide } from './decide.ts'
import type { Goal } from './goals.ts'

const VERSIONS_TRIED = 50
const PLACES_SHOWN = 5
const LINES_SHOWN = 12
const LINE_LENGTH = 200

export interface Collision {
  /** The later batch. Without it, the file has been changed by hand since the last checkpoint. */
  with?: Pick<Batch, 'id' | 'actor' | 'reason'>
  /** The colliding lines as they are now, unless the file is sealed. A long place is cut short. */
  places: (LineRange & { lines: string[] })[]
}

export function collisionOf(
  store: Store,
  goal: Goal,
  found: Content | null,
  ranges: readonly LineRange[] = [],
): Collision {
  const isText = found && !goal.sealed && lineCodecOf(found.bytes)
  const lines = isText && ranges.length > 0 ? linesOf(decode(found.bytes)) : []
  const places = (lines.length > 0 ? ranges : []).slice(0, PLACES_SHOWN).map(({ start, end }) => ({
    ...{ start, end },
    lines: lines
      .slice(start - 1, Math.min(end, start - 1 + LINES_SHOWN))
      .map((line) => line.replace(/[\r\n]+$/, '').slice(0, LINE_LENGTH)),
  }))
  const batch = culpritOf(store, goal)
  if (batch === undefined) return { places }
  const { id, actor, reason } = requireHeader(store, batch)
  return { with: { id, actor, reason: reason.slice(0, LINE_LENGTH) }, places }
}

export function nameOf({ with: batch }: Collision): string {
  if (!batch) return 'a hand edit that is not recorded yet'
  return batch.actor === PERSON
    ? `b${batch.id}, a hand edit`
    : `b${batch.id} by ${batch.actor}: ${batch.reason.split('\n')[0]}`
}

/** Walks back through the file's versions, to the last from which the change could be taken out. */
function culpritOf(store: Store, goal: Goal): number | undefined {
  const later = store.database.all<NodeRow>(
    'SELECT * FROM nodes WHERE file = ? AND batch > ? ORDER BY batch DESC LIMIT ?',
    ...[goal.file, goal.batch, VERSIONS_TRIED],
  )
  const collides = (state: FileState | null) => {
    const bytes = state && store.snapshots.tryRead(state.hash)
    return decide(store, goal, state && bytes ? { state, bytes } : null).action === 'conflict'
  }
  let culprit: number | undefined
  for (const row of later) {
    if (!collides(sideOf(toNode(row), 'after') ?? null)) break
    culprit = row.batch
  }
  return culprit
}
