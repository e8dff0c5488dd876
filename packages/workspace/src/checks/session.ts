// All that is broken now and was not when the session began, whoever broke it.

import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { ChangedFile, CheckName } from '@forge/code'
import { hashOf, type Ledger, LINK_MODE } from '@forge/ledger'
import type { Caller } from '../core/caller.ts'
import { COMMAND_LINE } from '../core/host.ts'
import { takeLate } from '../core/inbox.ts'
import { catchUp } from '../history/catch-up.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { compared } from './batch.ts'
import { type Inputs, type Report, unchecked } from './report.ts'
import { touchedSince } from './unrecorded.ts'

/** A person's commands belong to no session. Their sitting ends with a pause this long. */
const PAUSE_MS = 4 * 3_600_000

export async function checkSession(
  context: Caller,
  given: number | undefined,
  checks: readonly CheckName[],
): Promise<{ report: Report; inputs: Inputs }> {
  const { workspace, host } = context
  await catchUp(context, { wait: 'never' })
  const ledger = await ledgerOf(workspace)
  const { lastBatch } = ledger.head()
  const since = given ?? startOf(ledger, host.actor)
  if (lastBatch === 0 && !ledger.hasBaseline) {
    const why =
      'Forge has recorded nothing here yet. Name a path, or take a checkpoint before the work'
    return { report: unchecked({ since }, 'not_run', why), inputs: {} }
  }

  const earlier = new Map<string, ChangedFile['before']>()
  for (const reviewed of lastBatch > 0 ? ledger.review({ throughBatch: since }).files : []) {
    const { before } = reviewed.sides() ?? {}
    if (reviewed.sealed || before?.mode === LINK_MODE) continue
    if (reviewed.from) earlier.set(reviewed.file, null)
    earlier.set(
      reviewed.from ?? reviewed.file,
      reviewed.unknownBefore ? undefined : (before?.bytes ?? null),
    )
  }
  if (!ledger.hasBaseline && since < lastBatch) {
    const began = Date.parse(ledger.batch(since + 1).ts)
    for (const file of await touchedSince(workspace, began))
      if (!earlier.has(file) && !ledger.batchIds({ file }).some((id) => id > since))
        earlier.set(file, undefined)
  }
  const files = [...earlier].map(([file, before]) => ({
    file,
    before,
    after: onDisk(join(workspace.root, file)),
  }))
  const subject = { since, files: [...earlier.keys()] }
  if (files.length === 0)
    return { report: unchecked(subject, 'not_run', 'no file has changed'), inputs: {} }
  const result = await compared(
    context,
    subject,
    files,
    checks,
    Object.fromEntries(files.map(({ file, after }) => [file, after && hashOf(after)])),
  )
  // This has said all that a receipt left for later.
  if (checks.includes('types')) takeLate(workspace, host.actor)
  return result
}

/** The last batch before the session's first. */
function startOf(ledger: Ledger, actor: string): number {
  const [first] = actor === COMMAND_LINE ? [] : ledger.batchIds({ actor })
  if (first !== undefined) return first - 1
  let [start, later] = [ledger.head().lastBatch, Number.NaN]
  for (const id of ledger.batchIds({}).toReversed()) {
    const time = Date.parse(ledger.batch(id).ts)
    if (later - time > PAUSE_MS) break
    start = id - 1
    later = time
  }
  return start
}

function onDisk(path: string): Buffer | null {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : null
}
