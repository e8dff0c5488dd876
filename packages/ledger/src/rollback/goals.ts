import { LedgerError } from '../errors.ts'
import { type NodeRow, requireBatch, requireNode, sideOf, toNode } from '../store/batches.ts'
import { byAge, type Range } from '../store/ranges.ts'
import type { Store } from '../store/store.ts'
import { type BatchNode, type FileState, PERSONAL_ACTORS, sameState } from '../types.ts'

/** A state of a file. It carries its content if that is no snapshot. */
export type Version = FileState & { bytes?: Buffer }

export interface RollbackSelection extends Range {
  /** Keeps only the files whose path contains this. */
  pathContains?: string | undefined
  /** Keeps only these files. */
  files?: readonly string[] | undefined
  node?: string | undefined
  /** The side of `node` to restore. Default `before`. */
  version?: 'before' | 'after' | undefined
  /** Only this much of one file's change, as `ReviewedFile.selectHunk` gives it. */
  part?: Goal | undefined
}

/** Where a rollback wants one file. */
export interface Goal {
  file: string
  /** `undefined` when that state was never seen. */
  target: Version | null | undefined
  /** The state that the change to take out led to. Without it, all later changes go. */
  base?: FileState | null
  /** The node that the goal comes from, and the last batch of its change. */
  node: string
  batch: number
  sealed: boolean
  /** The batches among those going that are the person's. */
  personal?: number[]
  /** The target is the node's `after`. */
  redo?: boolean
  /** An older change to the same file, to take out next. */
  older?: Goal
}

/** One goal for each file that the batches `ids`, oldest first, have changed. */
export function goalsOf(
  store: Store,
  ids: readonly number[],
  selection: RollbackSelection,
): Goal[] {
  const { batch, latest, throughBatch, node, version, pathContains } = selection
  const refuse = (message: string) => new LedgerError('INVALID_ARGUMENT', message)
  if (node !== undefined && batch === undefined && !latest)
    throw refuse('node selects within one batch, so it goes only with batch')
  if (version !== undefined && (batch === undefined || node === undefined || pathContains)) {
    throw refuse('version needs batch and node, and takes no path')
  }
  if (selection.part) return [selection.part]
  if (throughBatch !== undefined) return boundaryGoals(store, throughBatch)
  if (node === undefined) {
    return chained(
      ids.flatMap((id) => requireBatch(store, id).nodes.map((one) => goalOf(id, one, 'before'))),
    )
  }
  const chosen = requireNode(node, (id) => requireBatch(store, id))
  if (ids.includes(chosen.batch.id))
    return [goalOf(chosen.batch.id, chosen.node, version ?? 'before')]
  throw new LedgerError(
    'UNKNOWN_NODE',
    `Node ${node} belongs to batch ${chosen.batch.id}, not to batch ${batch ?? ids.at(-1)}`,
  )
}

function goalOf(batch: number, node: BatchNode, wanted: 'before' | 'after'): Goal {
  return {
    ...{ file: node.file, node: node.id, batch, sealed: node.sealed === true },
    target: sideOf(node, wanted),
    base: sideOf(node, wanted === 'after' ? 'before' : 'after'),
    redo: wanted === 'after',
  }
}

/** One goal for each file. A change that follows straight on from another is one change with it. */
function chained(oldestFirst: readonly Goal[]): Goal[] {
  const byFile = new Map<string, Goal>()
  for (const goal of oldestFirst) {
    const older = byFile.get(goal.file)
    const follows = older?.target !== undefined && goal.target !== undefined
    const joined = follows && sameState(older.base ?? null, goal.target ?? null)
    const sealed = goal.sealed || older?.sealed === true
    byFile.set(
      goal.file,
      joined
        ? { ...older, base: goal.base, batch: goal.batch, sealed }
        : { ...goal, older, sealed },
    )
  }
  return [...byFile.values()]
}

export function oldestOf(goal: Goal): Goal {
  let oldest = goal
  while (oldest.older) oldest = oldest.older
  return oldest
}

function boundaryGoals(store: Store, boundary: number): Goal[] {
  // With min(), SQLite takes the other columns from the row that holds the minimum. The plus sign
  // keeps it from walking the whole index of files instead of only the later batches.
  const firstLater = store.database.all<NodeRow & { seals: number; personal: string }>(
    `SELECT min(batch) AS batch, position, file, op, before, after, bytes, eol, bom, beforeMode, mode,
       sealed, sum(sealed) AS seals,
       json_group_array(batch) FILTER (WHERE actor IN (SELECT value FROM json_each(?))) AS personal
     FROM nodes CROSS JOIN batches ON id = batch WHERE batch > ? GROUP BY +file ORDER BY +file`,
    ...[JSON.stringify(PERSONAL_ACTORS), boundary],
  )
  const isOutOfOrder = store.database.get('SELECT 1 FROM batches WHERE absorbed') !== undefined
  return firstLater.map(({ seals, personal, ...row }) => {
    const [earlier, later = toNode(row)] = isOutOfOrder
      ? nodesAround(store, row.file, boundary)
      : [lastNodeOf(store, row.file, boundary)]
    const target = earlier ? sideOf(earlier, 'after') : sideOf(later, 'before')
    return {
      file: later.file,
      node: later.id,
      batch: row.batch,
      target,
      sealed: seals > 0,
      personal: JSON.parse(personal),
    }
  })
}

/** By age, the file's last node up to the boundary and its first one after it. */
function nodesAround(store: Store, file: string, boundary: number): (BatchNode | undefined)[] {
  const rows = store.database.all<NodeRow>('SELECT * FROM nodes WHERE file = ?', file)
  const byBatch = new Map(rows.map((row) => [row.batch, toNode(row)]))
  const ids = byAge(store, [...byBatch.keys()])
  return [ids.findLast((id) => id <= boundary), ids.find((id) => id > boundary)].map((id) =>
    byBatch.get(id ?? 0),
  )
}

function lastNodeOf(store: Store, file: string, boundary: number): BatchNode | undefined {
  const row = store.database.get<NodeRow>(
    'SELECT * FROM nodes WHERE file = ? AND batch <= ? ORDER BY batch DESC LIMIT 1',
    ...[file, boundary],
  )
  return row && toNode(row)
}
