import { LedgerError } from '../errors.ts'
import {
  type Authorship,
  type Batch,
  type BatchKind,
  type BatchNode,
  type FileState,
  type FolderChange,
  type HeadMove,
  type Notice,
  PERSON,
} from '../types.ts'
import { isSealed } from './seals.ts'
import { readTurn, turnOf } from './sessions.ts'
import type { Store } from './store.ts'

export const IN_PASSING = {
  kind: 'external',
  actor: PERSON,
  reason: 'changed outside Forge',
  inPassing: true,
} as const satisfies BatchHeader

export interface BatchHeader extends Authorship {
  kind: BatchKind
  inPassing?: boolean
  reverted?: number
  /** Of a rollback: the batches that it takes back. */
  reverts?: readonly { batch: number; wholly: boolean }[]
}

/** One file going from one state to another. `before` is `undefined` when nobody saw it. */
export interface Transition {
  file: string
  before: FileState | null | undefined
  after: FileState | null
  /** One side is sealed content, whatever holds for the path today. */
  sealed?: boolean | undefined
}

/** A notice, with what an undo needs to tell that the thing is still as the batch left it. */
export interface StoredNotice extends Notice {
  identity: string
  signature: string
  /** Of a file that was stored until this change. */
  before?: FileState | undefined
}

/** All that one batch holds. */
export interface Changes {
  files: readonly Transition[]
  folders?: readonly FolderChange[] | undefined
  notices?: readonly StoredNotice[] | undefined
  head?: HeadMove | undefined
}

type Nullable<Fields> = { [Key in keyof Fields]: Fields[Key] | null }

interface BatchRow
  extends Pick<Batch, 'id' | 'ts' | 'kind' | 'reason' | 'actor'>,
    Nullable<Record<'reverted' | 'turn' | 'inPassing' | 'partOf', number>>,
    Nullable<Record<'project' | 'task' | 'head', string>> {}

export interface NodeRow extends Omit<BatchNode, 'id' | 'bom' | 'sealed'> {
  batch: number
  position: number
  bom: number
  sealed: number
}

interface NoticeRow
  extends Omit<StoredNotice, 'isFolder' | 'movedTo' | 'before'>,
    Nullable<{ isFolder: number; movedTo: string; before: string; beforeMode: number }> {}

/** The tables whose rows belong to one batch, named in their `batch` column. */
const BATCH_TABLES = ['nodes', 'folder_changes', 'notices'] as const

/** Appends a batch, whose snapshots are stored already, and gives its id. */
export function appendBatch(store: Store, header: BatchHeader, changes: Changes): number {
  const { database } = store
  const id = store.lastBatchId() + 1
  const { kind, reason, reverted, attribution, inPassing = false } = header
  const actor = header.actor || 'unknown'
  database.run(
    'INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, 0)',
    ...[id, new Date().toISOString(), kind, actor, reverted ?? null],
    ...[attribution?.projectId ?? null, attribution?.taskId ?? null, reason.toLowerCase(), reason],
    ...[
      turnOf(store, actor) ?? null,
      Number(inPassing),
      changes.head ? JSON.stringify(changes.head) : null,
    ],
  )
  for (const [position, transition] of changes.files.entries()) {
    const { file, before, after, sealed } = transition
    const layout = database.get<{ size: number; eol: string; bom: number }>(
      'SELECT size, eol, bom FROM snapshots WHERE hash = ?',
      (after ?? before)?.hash ?? null,
    )
    database.run(
      'INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[id, position, file, opOf(kind, transition), before?.hash ?? null, after?.hash ?? null],
      ...[after ? (layout?.size ?? 0) : 0, layout?.eol ?? 'none', layout?.bom ?? 0],
      ...[before?.mode ?? null, after?.mode ?? null, Number(sealed || isSealed(store, file))],
    )
  }
  for (const { path, beforeMode, mode } of changes.folders ?? []) {
    database.run('INSERT INTO folder_changes VALUES (?, ?, ?, ?)', id, path, beforeMode, mode)
  }
  for (const [position, notice] of (changes.notices ?? []).entries()) {
    const { path, why, isFolder, change, movedTo = null, identity, signature, before } = notice
    database.run(
      'INSERT INTO notices VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[id, position, path, why, Number(isFolder), change, movedTo, identity, signature],
      ...[before?.hash ?? null, before?.mode ?? null],
    )
  }
  for (const { batch, wholly } of header.reverts ?? []) {
    database.run('INSERT INTO reverts VALUES (?, ?, ?)', batch, id, Number(wholly))
  }
  return id
}

function opOf(kind: BatchKind, { before, after }: Transition): BatchNode['op'] {
  if (after === null) return 'delete'
  if (before === null) return 'create'
  return kind === 'external' ? 'external' : 'update'
}

export function deleteBatches(store: Store, first: number, last: number): void {
  const { database } = store
  for (const table of [...BATCH_TABLES, 'reverts']) {
    database.run(`DELETE FROM ${table} WHERE batch BETWEEN ? AND ?`, first, last)
  }
  database.run('DELETE FROM reverts WHERE rollback BETWEEN ? AND ?', first, last)
  database.run('DELETE FROM batches WHERE id BETWEEN ? AND ?', first, last)
  store.startGeneration()
}

export function requireBatch(store: Store, id: number): Batch {
  const header = requireHeader(store, id)
  const { folders, notices } = surroundingsOf(store, id)
  const unstored = notices.map(({ identity: _, signature: __, before: ___, ...notice }) => notice)
  const undone = undoneBy(store, id)
  return {
    ...header,
    nodes: nodesOf(store, id),
    ...(folders.length > 0 && { folders }),
    ...(unstored.length > 0 && { unstored }),
    ...(undone && { undone }),
  }
}

export function requireHeader(store: Store, id: number): Omit<Batch, 'nodes'> {
  const row = store.database.get<BatchRow>('SELECT * FROM batches WHERE id = ?', id)
  if (!row) throw unknownBatch(store, id)
  const { ts, kind, reason, actor, reverted, project, task, inPassing, partOf, head } = row
  const turn = row.turn === null ? undefined : readTurn(store, row.turn)
  return {
    ...{ id, ts, kind, reason, actor },
    ...(turn && { turn }),
    ...(inPassing === 1 && { inPassing: true }),
    ...(partOf !== null && { partOf }),
    ...(head !== null && { head: JSON.parse(head) }),
    ...(reverted !== null && { reverted }),
    ...(project !== null && { attribution: { projectId: project, ...(task && { taskId: task }) } }),
  }
}

export function nodesOf(store: Store, id: number): BatchNode[] {
  return store.database
    .all<NodeRow>('SELECT * FROM nodes WHERE batch = ? ORDER BY position', id)
    .map(toNode)
}

/** What a batch holds beside its files. */
function surroundingsOf(
  store: Store,
  id: number,
): { folders: FolderChange[]; notices: StoredNotice[] } {
  const { database } = store
  const folders = database
    .all<FolderChange>('SELECT path, beforeMode, mode FROM folder_changes WHERE batch = ?', id)
    .map((row) => ({ ...row }))
  const notices = database
    .all<NoticeRow>('SELECT * FROM notices WHERE batch = ? ORDER BY position', id)
    .map(({ path, why, isFolder, change, movedTo, identity, signature, before, beforeMode }) => ({
      ...{ path, why, isFolder: isFolder === 1, change, identity, signature },
      ...(movedTo !== null && { movedTo }),
      ...(before !== null && beforeMode !== null && { before: { hash: before, mode: beforeMode } }),
    }))
  return { folders, notices }
}

export function changesOf(store: Store, id: number): Changes {
  const files = nodesOf(store, id).map((node) => ({
    file: node.file,
    before: sideOf(node, 'before'),
    after: sideOf(node, 'after') ?? null,
    sealed: node.sealed,
  }))
  return { files, ...surroundingsOf(store, id), head: requireHeader(store, id).head }
}

/** A rollback counts until it is wholly undone itself. */
export function undoneBy(
  store: Store,
  id: number,
  answers = new Map<number, Batch['undone']>(),
): Batch['undone'] {
  if (answers.has(id)) return answers.get(id)
  const sql =
    'SELECT rollback, wholly FROM reverts WHERE batch = ? ORDER BY wholly DESC, rollback DESC'
  const row = store.database
    .all<{ rollback: number; wholly: number }>(sql, id)
    .find(({ rollback }) => !undoneBy(store, rollback, answers)?.wholly)
  answers.set(id, row && { by: row.rollback, wholly: row.wholly === 1 })
  return answers.get(id)
}

export function unknownBatch(store: Store, id: number): LedgerError {
  const last = store.lastBatchId()
  if (last === 0) return new LedgerError('NO_LEDGER', 'Nothing has been recorded in this workspace')
  const pruned = id <= (store.meta<number>('prunedThrough') ?? -1)
  const why = pruned ? 'has been pruned' : `does not exist; the newest is ${last}`
  return new LedgerError('UNKNOWN_BATCH', `Batch ${id} ${why}`)
}

/** The node addressed `b<batch>:n<index>`, in the batch that `read` gives. */
export function requireNode(
  id: string,
  read: (batch: number) => Batch,
): { batch: Batch; node: BatchNode } {
  const [, batchId, index] = /^b(\d+):n(\d+)$/.exec(id) ?? []
  if (index === undefined) {
    const message = `${JSON.stringify(id)} is not a node id, which looks like b12:n0`
    throw new LedgerError('INVALID_ARGUMENT', message)
  }
  const batch = read(Number(batchId))
  const node = batch.nodes.find((one) => one.id === `b${batch.id}:n${Number(index)}`)
  if (node) return { batch, node }
  const last = batch.nodes.at(-1)?.id.split(':')[1]
  const message = `Node ${id} does not exist; batch ${batch.id} ${last ? `ends at ${last}` : 'has no files'}`
  throw new LedgerError('UNKNOWN_NODE', message)
}

export function toNode({ batch, position, bom, sealed, ...fields }: NodeRow): BatchNode {
  return {
    id: `b${batch}:n${position}`,
    ...fields,
    bom: bom === 1,
    ...(sealed === 1 && { sealed: true }),
  }
}

/** One side of a node. `undefined` is the unknown `before` of a file first seen after its change. */
export function sideOf(node: BatchNode, side: 'before' | 'after'): FileState | null | undefined {
  const hash = node[side]
  const mode = side === 'before' ? node.beforeMode : node.mode
  if (hash !== null && mode !== null) return { hash, mode }
  return side === 'before' && node.op === 'external' ? undefined : null
}
