import type { Command } from '@forge/run'

/** One file of a write that is about to happen. */
export interface PlannedWrite {
  /** Absolute. */
  path: string
  op: 'create' | 'update' | 'delete'
  /** The caller need not have read the file: it confirmed a plan for this content, or wrote it. */
  unseen?: true
}

/** What a host decides for one call: who is calling, and what they may do. */
export interface Host {
  /** The session that the ledger names as a batch's author. */
  actor: string
  /** Has outside changes recorded before each call that writes or reads history. */
  catchesUp?: boolean | undefined
  /** Grants reads outside the workspace, beyond `allowRead`. The path is absolute and real. */
  mayRead?(path: string): boolean
  /** Told the absolute paths whose content a result shows, for a read-before-write rule. */
  observe?(paths: readonly string[]): Promise<void>
  /** Runs `write` under the host's locks, or throws to refuse it. Every write comes through here. */
  guardWrite?<Result>(files: readonly PlannedWrite[], write: () => Promise<Result>): Promise<Result>
  /**
   * Gives leave to run workspace code: asks for approval, and returns the command wrapped in the
   * host's sandbox, or throws to refuse. Without it, `allowEval` alone decides.
   */
  authorizeCommand?(command: Command, reason: string): Promise<Command>
}

/** The actor of a person's commands. It is no one session, so its `latest` is anybody's newest action. */
export const COMMAND_LINE = 'cli'

export const anonymousHost: Host = { actor: 'unknown' }
