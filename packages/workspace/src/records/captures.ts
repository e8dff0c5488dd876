// The graph as it is now, and the captures of its files' hashes that an edit can require.

import { hash } from 'node:crypto'
import type { Capture, Graph } from '@forge/graph'
import { Records } from '@forge/output-budget'
import { WorkspaceError } from '../core/error.ts'
import type { Workspace } from '../core/workspace.ts'
import { graphOf } from '../libraries/graph.ts'

const FORMAT = 1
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

export interface GraphSnapshot {
  snapshotId: string
  configKey: string
  strength: 'observed' | 'content-bound'
  provider: string
  providerVersion: string
  files: number
}

/** The current graph. With `capture` its files are hashed, and an edit can require the snapshot. */
export async function scanGraph(
  workspace: Workspace,
  {
    capture,
    ...query
  }: { capture: boolean; compileCommands: string | undefined; signal: AbortSignal },
): Promise<{ graph: Graph; snapshot: GraphSnapshot; capture: CaptureReport | undefined }> {
  const index = await graphOf(workspace)
  const taken = capture ? await index.capture(query) : undefined
  const graph = taken?.graph ?? (await index.current(query))
  const { id, report } = taken ? saveCapture(workspace, taken) : {}
  const snapshot = {
    snapshotId: id ?? OBSERVED + graph.fingerprint,
    configKey: graph.configKey,
    strength: id ? 'content-bound' : 'observed',
    provider: 'forge',
    providerVersion: (await import('@forge/graph')).EXTRACTOR_VERSION,
    files: report?.files ?? graph.sources.length,
  } as const
  return { graph, snapshot, capture: report }
}

/** Saves a complete capture. The id is undefined when it was not saved. */
function saveCapture(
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
  try {
    const { id, path, evicted } = recordsOf(workspace).save(JSON.stringify(saved))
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
      throw refusal('not_covered', cause)
    } else if (hash('sha256', before) !== expected) {
      throw refusal('drift', `${file} changed after capture ${snapshotId}`)
    }
  }
}

function refusal(code: string, cause: string) {
  return new WorkspaceError(code, `Refused (${code}): ${cause}. Nothing was written.`)
}

function load(workspace: Workspace, id: string): SavedCapture {
  if (id.startsWith(OBSERVED))
    throw refusal('observed_only', `${id} comes from an ordinary query, which hashes no file`)
  const unavailable = (why: string) =>
    refusal('unavailable', `snapshot_unavailable, as the capture ${why}`)
  const records = recordsOf(workspace)
  const expiry = records.expiryOf(id)
  if (expiry === undefined) throw unavailable('id is not one that a trace gave')
  if (expiry <= Date.now()) throw unavailable('is over 24 hours old')
  const text = records.read(id)
  if (text === undefined) throw unavailable('was evicted or belongs to another workspace')

  let saved: Partial<SavedCapture> | null
  try {
    saved = JSON.parse(text)
  } catch {
    throw unavailable('is corrupt')
  }
  if (!saved?.files) throw unavailable('is corrupt')
  if (saved.format !== FORMAT) throw unavailable('was saved by another version of Forge')
  return { format: FORMAT, files: saved.files }
}

function recordsOf(workspace: Workspace): Records {
  return new Records({
    folder: workspace.cachePath('captures'),
    prefix: 'cap-',
    lifetimeMs: 24 * 3_600_000,
    most: 20,
    mostBytes: 128 * 2 ** 20,
    owner: 'json',
  })
}
