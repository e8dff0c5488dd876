import type { Host } from './host.ts'
import type { Workspace } from './workspace.ts'

/** A written file, whole, for a host's diff card. It never enters a result's value. */
export interface FileDiff {
  path: string
  oldText: string | null
  newText: string
}

/** Who asks a workspace for something, and how to reach them meanwhile. */
export interface Caller {
  workspace: Workspace
  host: Host
  signal: AbortSignal
  /** Hears how far a checkpoint has come. */
  onProgress?: ((progress: { done: number; total: number; first: boolean }) => void) | undefined
  /** Present when the host shows diff cards. */
  showDiffs?: ((diffs: readonly FileDiff[]) => void) | undefined
}
