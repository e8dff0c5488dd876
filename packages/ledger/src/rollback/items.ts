import type { Collision } from './blame.ts'
import type { Action } from './decide.ts'

/** One line of a plan. */
export interface RollbackItem {
  /** A folder's path ends with `/`. */
  file: string
  action: Action
  detail: string
  /**
   * It will not be as it was before. `minor` is what can be built or installed again, or a new file
   * that is kept to be safe.
   */
  left?: 'lost' | 'minor'
  /** Of a conflict, or of a file that was skipped for one. */
  collision?: Collision
  /** The person's batches, whose changes to this file go too. */
  personal?: number[]
  sealed?: true
}
