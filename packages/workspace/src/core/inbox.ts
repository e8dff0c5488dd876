// What is found after a call has answered waits here for that session's next result. It lies on the
// disk, since the process that finds it need not be the one that serves the next call.
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Workspace } from './workspace.ts'

/** By then it speaks of files that have long moved on. */
const LIFETIME_MS = 30 * 60_000

const nameOf = (actor: string) => Buffer.from(actor).toString('hex').slice(0, 200)

export function postLate(workspace: Workspace, actor: string, text: string): void {
  try {
    appendFileSync(join(workspace.cacheDir('inbox'), nameOf(actor)), `${text}\n`, { mode: 0o600 })
  } catch {
    // The receipt has said that `verify` would tell.
  }
}

export function takeLate(workspace: Workspace, actor: string): string | undefined {
  const file = join(workspace.cachePath('inbox'), nameOf(actor))
  if (!existsSync(file)) return undefined
  const taken = `${file}.${process.pid}`
  try {
    renameSync(file, taken)
    const isFresh = Date.now() - statSync(taken).mtimeMs < LIFETIME_MS
    const text = readFileSync(taken, 'utf8').trimEnd()
    rmSync(taken)
    return isFresh ? text : undefined
  } catch {
    // Another call of the session took it first.
    return undefined
  }
}
