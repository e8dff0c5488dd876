import type { Caller } from '../core/caller.ts'
import { sharedWork } from '../core/sharing.ts'
import { searchOf } from './search.ts'

/** Ranks each edited file higher for the query that lately showed it. It never fails a write. */
export async function creditEdits(context: Caller, files: readonly string[]): Promise<void> {
  try {
    await giveCredit(context, files)
  } catch {
    // Only a ranking hint is lost.
  }
}

/** Runs where `ff_find` does, which remembers what it showed. */
export const giveCredit = sharedWork('credit', async ({ workspace }, files: readonly string[]) =>
  (await searchOf(workspace)).noteEdited(files),
)
