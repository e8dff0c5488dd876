// What the routes reply, beside `ok`. The components import only these types of the server.

import type {
  Batch,
  BatchNode,
  FileMatch,
  Notice,
  ReviewedFile,
  SessionSummary,
  TurnSummary,
  Verdict,
} from '@forge/ledger'
import type { Evidence, Membership, Overview, Project } from '@forge/projects'
import type { RollbackValue, Surface } from '@forge/tools'

export interface ConfigState {
  surface: Surface
  hideBuiltinWrites: boolean
}

export interface Check {
  id: string
  recorded: Verdict
  /** The verdict for the files as they are now. */
  effective: Verdict
  applicable: boolean
  drifted: string[]
  finishedAt: string
}

export interface BatchSummary extends Omit<Batch, 'nodes'> {
  files: Pick<BatchNode, 'file' | 'op' | 'bytes'>[]
  membership?: Membership
  check?: Check
}

export interface TimelineReply {
  workspace: string
  batches: BatchSummary[]
  total: number
  returned: number
  nextCursor?: string
  /** `records` counts the checks on this page. */
  verification: { revision: number; records: number }
  /** Changes whenever history changes in any way other than by growing. */
  generation: string
}

export interface SearchReply {
  batches: (BatchSummary & { matches?: FileMatch[] })[]
  /** Give this as `before` for older ones. With a query, a page may end before it is full. */
  next?: number
  /** Without a query: all that pass the filters. */
  total?: number
  /** How many batches have a text that could not be searched. */
  unsearched: number
}

export interface SessionsReply {
  /** Last active first. */
  sessions: SessionSummary[]
}

/** Exactly one of these. `since` is everything after that batch. */
export interface ReviewRange {
  batch?: number | undefined
  turn?: number | undefined
  session?: string | undefined
  since?: number | undefined
  projectId?: string | undefined
}

export interface LineTotals {
  added: number
  deleted: number
}

export interface ChangedFile
  extends LineTotals,
    Pick<
      ReviewedFile,
      'file' | 'status' | 'from' | 'version' | 'sealed' | 'unknownBefore' | 'mixed'
    >,
    Pick<NodeDiff, 'unreadable' | 'link' | 'modes'> {
  binary?: true
  image?: true
  /** The lines and headings of its diff. */
  rows: number
  /** The person changed it too in that time. */
  personal?: true
  /** Its change, when the range is one batch. */
  node?: string
}

/** Something that a write or a check found broken. */
export interface Problem {
  batch: number
  message: string
  file?: string
  line?: number
  /** The files have changed since, so it may have been mended. */
  stale: boolean
}

/** The newest of some batches, and how many there are. */
export interface SomeBatches {
  batches: BatchSummary[]
  total: number
}

export interface ReviewReply {
  files: ChangedFile[]
  unstored: Notice[]
  problems: Problem[]
  session?: string
  /** Of a session, or the one turn. Oldest first. */
  turns: TurnSummary[]
  /** The range's batches, but for those of a session's turns. */
  steps: SomeBatches
  /** What the person did meanwhile. Of a turn or a session, it is no part of `files`. */
  personal: SomeBatches
  /** Of one batch: those before and after it. */
  neighbours?: { older?: number; newer?: number }
}

export interface ShownHunk {
  id: string
  /** From its `@@` line on. */
  text: string
  /** The innermost symbol around its first change. */
  symbol?: string
}

export interface FileReply {
  version: string
  hunks: ShownHunk[]
  truncated: boolean
  /** Of an image: each side as a `data:` address, unless it is absent or over 8 MiB. */
  pictures?: Partial<Record<Side, string>>
}

export interface OriginsReply {
  /** Newest first. Empty if the lines are older than the history. */
  batches: BatchSummary[]
}

export interface NodeDiff {
  node: string
  file: string
  op: BatchNode['op']
  diff: string
  added: number
  deleted: number
  binary: boolean
  truncated: boolean
  unreadable?: true
  /** Git ignores the file, so its content is never shown. */
  sealed?: true
  /** The file was changed elsewhere before the ledger had a copy of it. */
  beforeUnknown?: true
  /** On one side or both it is a symbolic link, whose text is its target. */
  link?: true
  /** Its permission bits in octal, if they changed. */
  modes?: { before: string; after: string }
}

export interface BatchReply {
  batch: BatchSummary
  nodes: NodeDiff[]
}

export type Side = 'before' | 'after'

export interface Snapshot {
  node: string
  file: string
  side: Side
  hash: string | null
  status: 'text' | 'absent' | 'binary' | 'unreadable' | 'sealed'
  bytes: number
  /** This and the offsets count UTF-16 units. */
  total: number
  offset: number
  nextOffset: number | null
  text?: string
}

export interface Selection {
  batch?: number
  latest?: boolean
  throughBatch?: number
  turn?: number
  session?: string
  projectId?: string
  /** Only these files. */
  files?: string[]
  /** Only this hunk of the one file in `files`. */
  hunk?: string
  node?: string
  version?: Side
  pathContains?: string
}

export interface PreviewReply {
  token: string
  /** Milliseconds since 1970. */
  expiresAt: number
  preview: RollbackValue
  diffs: PlannedDiff[]
  /** No checkpoint has been taken, so `throughBatch` covers only the files that Forge wrote. */
  uncovered: boolean
}

export interface PlannedDiff extends LineTotals {
  file: string
  /** From the file as it is to what it becomes. In a conflict, the change that cannot be made. */
  patch: string
  /** Of a conflict: what has changed at those lines since. */
  since?: string
  binary: boolean
  /** It was left out, as the preview's diffs are over 4 Mi characters. */
  omitted: boolean
}

/** What became of a token. After this reply, one that was `unused` can no longer be used. */
export type OutcomeReply =
  { outcome: 'applied'; result: RollbackValue } | { outcome: 'unused' | 'unknown' }

export interface ProjectsReply {
  projects: Project[]
  /** The workspaces whose projects could not be read. */
  unreadable?: string[]
}

export interface ProjectReply {
  project: Project
  overview: Overview
}

export interface EvidenceReply {
  evidence: Evidence
}

export interface GitEntry {
  /** From the top of the repository. */
  path: string
  origPath: string | null
  status: 'M' | 'A' | 'D' | 'R' | 'U'
  /** Git's letters for the index and the working tree. */
  x: string
  y: string
  kind: 'ordinary' | 'renamed' | 'unmerged' | 'untracked'
  /** `null` where Git counts no lines. */
  added: number | null
  removed: number | null
  binary: boolean
  modes?: NodeDiff['modes']
}

export interface GitBranch {
  head: string | null
  oid: string | null
  upstream: string | null
  ahead: number
  behind: number
  /** The upstream branch no longer exists. */
  gone: boolean
  detached: boolean
  initial: boolean
}

export interface GitRepository {
  isRepo: true
  root: string
  toplevel: string
  prefix: string
  branch: GitBranch
  remotes: string[]
  staged: GitEntry[]
  changes: GitEntry[]
  conflicts: GitEntry[]
  total: number
  truncated: boolean
}

export interface GitSide {
  exists: boolean
  binary: boolean
  oversized: boolean
  sealed?: true
  text: string
  bytes: number
}

export interface GitDiff {
  path: string
  before: GitSide
  after: GitSide
  /** Empty unless both sides are whole text. */
  patch: string
}
