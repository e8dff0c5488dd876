export type BatchKind = 'edit' | 'rollback' | 'external'

export interface Attribution {
  projectId: string
  taskId?: string
}

/** One file's change within a batch. */
export interface BatchNode {
  /** `b<batch>:n<index>`. */
  id: string
  file: string
  /** `external` is a change of content made elsewhere; its `before` is `null` when unknown. */
  op: 'create' | 'update' | 'delete' | 'external'
  /** SHA-256 of the whole file, or `null` for absent. */
  before: string | null
  after: string | null
  /** Size after the change. */
  bytes: number
  eol: 'lf' | 'crlf' | 'cr' | 'mixed' | 'none'
  bom: boolean
  /** Permission bits on each side; `null` for absent, and `LINK_MODE` for a symbolic link. */
  beforeMode: number | null
  mode: number | null
  /** Git ignores the file. Undo restores it, but its content is never shown: each hash reads `sealed`. */
  sealed?: true
}

/** A folder that was made, removed or given another mode. `null` is absent. */
export interface FolderChange {
  path: string
  beforeMode: number | null
  mode: number | null
}

/** Why something is noticed but not stored. `bulk` is installed packages or build output. */
export type WhyUnstored = 'bulk' | 'cache' | 'repository' | 'too large' | 'no room' | 'unreadable'

/** What became of something that the ledger does not store. */
export interface Notice {
  path: string
  why: WhyUnstored
  isFolder: boolean
  change: 'created' | 'changed' | 'replaced' | 'moved' | 'gone'
  movedTo?: string
}

/** Without `branch` it is detached, and without `commit` the branch is unborn. */
export interface GitHead {
  branch?: string
  commit?: string
}

export interface HeadMove {
  before: GitHead
  after: GitHead
}

/** One prompt of a session, and all that the agent did about it. */
export interface Turn {
  id: number
  ts: string
  prompt?: string
}

/** The actor of every change that no session made. */
export const PERSON = 'system:external'

/** The actor of what the person does on the ledger page. */
export const PAGE = 'forge-ledger-http'

export const PERSONAL_ACTORS: readonly string[] = [PERSON, PAGE]

export interface Batch {
  id: number
  /** ISO 8601. */
  ts: string
  kind: BatchKind
  reason: string
  /** The session that made it, or `PERSON`. */
  actor: string
  turn?: Turn
  /** Nobody's action: it was found and recorded on the way to something else. */
  inPassing?: true
  /** A command's changes are in several batches if others wrote meanwhile. This is its last. */
  partOf?: number
  nodes: BatchNode[]
  folders?: FolderChange[]
  unstored?: Notice[]
  head?: HeadMove
  /** The rollback that has taken it back, wholly or in part, and has not been undone itself. */
  undone?: { by: number; wholly: boolean }
  /** Of a rollback: the batch that it took back, or the boundary that it returned to. */
  reverted?: number
  attribution?: Attribution
}

/** A file as it was read, and as it shall be. `null` is absent. */
export interface FileChange {
  /** Relative to the workspace, with `/`. */
  file: string
  before: Uint8Array | null
  after: Uint8Array | null
  /** Permission bits to set. By default a file keeps its own, and a new one follows the umask. */
  mode?: number
}

/** Who writes, and why. */
export interface Authorship {
  reason: string
  /** The session. Default `unknown`. */
  actor?: string
  attribution?: Attribution
}

export interface Committed {
  /** Absent when no file would have changed. */
  batch?: Batch
  /** Records what had changed in these files since the ledger last saw them. */
  externalBatch?: number
}

/** The mode of a symbolic link, as in Git. Its content is the path that it points to. */
export const LINK_MODE = 0o120000

export function isLink(state: { mode?: number } | null | undefined): boolean {
  return state?.mode === LINK_MODE
}

/** A file that exists. `null` stands for one that does not. */
export interface FileState {
  hash: string
  mode: number
}

export function sameState(a: FileState | null, b: FileState | null): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode
}
