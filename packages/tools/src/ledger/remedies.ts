import { BAD_ARGUMENTS, codeOf, explain, type Remedies, ToolError } from '../core/error.ts'

const FIND_BATCH = 'ff_history (forge log) lists the batches.'
const SEE_STATUS = 'See forge status.'

const REMEDIES: Remedies = {
  FILE_CHANGED: 'Read the file again, and repeat the call.',
  FILE_TOO_LARGE: 'Change it by other means.',
  SYMBOLIC_LINK: 'Put a regular file or folder in its place, or leave that path out.',
  NOT_A_FILE: 'Choose another path.',
  WRITE_FAILED: 'Check free space and permissions, then repeat the call.',
  LOCK_TIMEOUT: 'Wait for that process, or end it, then repeat the call.',
  RECOVERY_PENDING: 'Mend the cause, then run forge status recover.',
  RECOVERY_BLOCKED:
    'The user can put those files back, or keep them as they are with forge status recover confirm=yes.',
  STORE_DAMAGED:
    'Writes are blocked. The user can restore that folder from a backup, move it aside, or erase it with forge status purge.',
  STORE_TOO_NEW: 'Upgrade Forge.',
  STORE_FAILED: 'Check the free space and permissions of the data folder (FORGE_DATA_DIR).',
  SNAPSHOT_UNREADABLE: `Leave that file out, by path or node. ${SEE_STATUS}`,
  RECORD_UNREADABLE: SEE_STATUS,
  NO_LEDGER: 'There is no batch to name yet.',
  UNKNOWN_BATCH: FIND_BATCH,
  UNKNOWN_NODE: FIND_BATCH,
  NOTHING_MATCHES: FIND_BATCH,
  LATEST_UNCLEAR: 'Nothing was written. Name the batch, or use throughBatch for all of them.',
  PLAN_CHANGED: 'Plan again, and send the new planId.',
  UNKNOWN_PROJECT: 'ff_project action "list" gives the ids.',
  UNKNOWN_TASK: 'ff_project action "get" with detail "tasks" gives the ids.',
  UNKNOWN_REPORT: 'ff_project action "get" with detail "reports" gives the ids.',
  REVISION_CONFLICT: 'Read the project again, and send its current revision.',
  ARCHIVED: 'Choose another, or restore it with ff_project.',
  TASKS_UNFINISHED: 'Finish or delete those tasks, or use status "review".',
}

/** Runs `work`, adding what to do next to any failure of the ledger or of projects. */
export async function withRemedies<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work()
  } catch (error) {
    const code = codeOf(error) ?? ''
    if (code === 'INVALID_ARGUMENT') {
      throw new ToolError(BAD_ARGUMENTS, `${(error as Error).message}.`, { cause: error })
    }
    throw code in REMEDIES ? explain(error, REMEDIES) : error
  }
}
