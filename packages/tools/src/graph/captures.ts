import { hash, randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Capture } from '@forge/graph'
import { codeOf, ToolError } from '../core/error.ts'
import type { Workspace } from '../core/workspace.ts'

const FORMAT = 1
const LIFETIME_MS = 24 * 60 * 60_000
const MOST_CAPTURES = 20
const MOST_BYTES = 128 * 1024 * 1024
/** The time of saving in base 36, which sorts by age, then random digits. */
const CAPTURE_ID = /^cap-([0-9a-z]{9})[0-9a-f]{8}$/
const OBSERVED = 'obs-'

interface SavedCapture {
  format: number
  /** A `null` hash marks a file that was there and was not captured. */
  files: Record<string, string | null>
}

export interface CaptureReport {
  files: number
  bytes: number
  persisted: boolean
  path?: string
  evicted?: number
  saveError?: string
  /** Files that could not be captured. */
  omitted?: string[]
}

export function observedId(fingerprint: string): string {
  return OBSERVED + fingerprint
}

/** Saves a complete capture. The id is undefined when it was not saved. */
export function saveCapture(
  workspace: Workspace,
  capture: Capture,
): { id?: string; report: CaptureReport } {
  const omitted = capture.omitted.map(({ path }) => path)
  const totals = {
    files: capture.hashes.size,
    bytes: capture.bytes,
    ...(omitted.length > 0 && { omitted }),
  }
  const unsaved = (saveError: string) => ({ report: { ...totals, persisted: false, saveError } })
  if (capture.spoiled) return unsaved(capture.spoiled)

  const uncovered = Array.from(capture.graph.files, (path) => [path, null] as const)
  const saved: SavedCapture = {
    format: FORMAT,
    files: Object.fromEntries([...uncovered, ...capture.hashes]),
  }
  const id = `cap-${Date.now().toString(36).padStart(9, '0')}${randomBytes(4).toString('hex')}`
  try {
    const folder = workspace.cacheDir('captures')
    const path = join(folder, `${id}.json`)
    writeFileSync(`${path}.part`, JSON.stringify(saved), { mode: 0o600 })
    renameSync(`${path}.part`, path)
    const evicted = evict(folder)
    return { id, report: { ...totals, persisted: true, path, ...(evicted > 0 && { evicted }) } }
  } catch (error) {
    return unsaved((error as Error).message)
  }
}

/** Throws unless each file, as it is about to be changed or read, is as the capture found it. */
export function assertCaptured(
  workspace: Workspace,
  snapshotId: string,
  files: readonly { file: string; before: Uint8Array | null }[],
): void {
  const captured = load(workspace, snapshotId).files
  for (const { file, before } of files) {
    const expected = Object.hasOwn(captured, file) ? captured[file] : undefined
    if (before === null) {
      if (expected !== undefined)
        throw refusal('drift', `${file} was removed after capture ${snapshotId}`)
    } else if (!expected) {
      const cause = `capture ${snapshotId} does not cover ${file}, which is new, ignored, too large or not a source`
      throw refusal('not_covered', cause, 'Capture again, or leave snapshotId out.')
    } else if (hash('sha256', before) !== expected) {
      throw refusal('drift', `${file} changed after capture ${snapshotId}`)
    }
  }
}

function refusal(
  code: string,
  cause: string,
  remedy = 'Call ff_trace with capture: true and use its snapshotId.',
) {
  return new ToolError(code, `Refused (${code}): ${cause}. Nothing was written. ${remedy}`)
}

function load(workspace: Workspace, id: string): SavedCapture {
  if (id.startsWith(OBSERVED))
    throw refusal('observed_only', `${id} comes from an ordinary query, which hashes no file`)
  const unavailable = (why: string) =>
    refusal('unavailable', `snapshot_unavailable, as the capture ${why}`)
  if (!CAPTURE_ID.test(id)) throw unavailable('id is not one that ff_trace gave')
  if (isExpired(id)) throw unavailable('is over 24 hours old')

  let saved: Partial<SavedCapture> | null
  try {
    saved = JSON.parse(readFileSync(join(workspace.cacheDir('captures'), `${id}.json`), 'utf8'))
  } catch (error) {
    throw unavailable(
      codeOf(error) === 'ENOENT' ? 'was evicted or belongs to another workspace' : 'is corrupt',
    )
  }
  if (!saved?.files) throw unavailable('is corrupt')
  if (saved.format !== FORMAT) throw unavailable('was saved by another version of Forge')
  return { format: FORMAT, files: saved.files }
}

function isExpired(name: string): boolean {
  return (
    Date.now() - Number.parseInt(name.slice('cap-'.length, 'cap-'.length + 9), 36) > LIFETIME_MS
  )
}

/** Removes the expired captures and the oldest of those over the limits, and counts them. */
function evict(folder: string): number {
  let bytes = 0
  const newestFirst = readdirSync(folder).sort().reverse()
  const doomed = newestFirst.filter((name, rank) => {
    bytes += statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0
    return rank > 0 && (rank >= MOST_CAPTURES || bytes > MOST_BYTES || isExpired(name))
  })
  for (const name of doomed) rmSync(join(folder, name), { force: true })
  return doomed.length
}
