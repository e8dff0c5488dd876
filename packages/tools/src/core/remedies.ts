/** Libraries state facts under a code. A tool adds what to do next, keyed by that code. */
export type Remedies = Readonly<Record<string, string>>

const FIND_BATCH = 'ff_history (forge log) lists the batches.'
const SEE_STATUS = 'See forge status.'
const CAPTURE = 'Call ff_trace with capture: true and use its snapshotId.'
const START_AGAIN = 'Repeat the call without cursor.'
const CHECK_PERMISSIONS = "Check that file's permissions."

export const COMMON_REMEDIES: Remedies = {
  CURSOR_INVALID: 'Send it with the arguments of the first page, or start again without it.',
  CURSOR_EXPIRED: START_AGAIN,
  CURSOR_STALE: START_AGAIN,
  CURSOR_LIMIT: 'Leave limit out when you send a cursor.',
  ENOENT: 'Check the path; ff_find locates a file by an approximate name.',
  BAD_PATH: 'Send a folder, a file or globs; ff_find locates a file by an approximate name.',
  ENOTDIR: 'Check the path: a part of it is a file, not a folder.',
  EISDIR: 'Name a file, not a folder.',
  ELOOP: 'Name the real file, not a loop of links.',
  ENAMETOOLONG: 'Check the path.',
  EACCES: CHECK_PERMISSIONS,
  EPERM: CHECK_PERMISSIONS,
  ENOSPC: 'Free some disk space and try again.',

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

  drift: CAPTURE,
  observed_only: CAPTURE,
  unavailable: CAPTURE,
  not_covered: 'Capture again, or leave snapshotId out.',
}
