import { createHash } from 'node:crypto'
import { mkdirSync, mkdtempSync, realpathSync, rmdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { BAD_ARGUMENTS, errorCode, WorkspaceError } from './error.ts'
import type { Settings } from './settings.ts'

/** Another process, which reads for this one. `sharing.ts` has the questions. */
export interface SharedProcess {
  /** `undefined` means that the asker is to do the work. */
  ask(question: unknown, signal?: AbortSignal): Promise<{ answer: unknown } | undefined>
  close(): unknown
}

/** Finds the process that reads for the workspace at `root`, if one may be used. */
export type Sharing = (root: string) => SharedProcess | undefined

/** One folder that tools work on, and whatever has been opened for it. */
export class Workspace {
  /** The real path, which is the workspace's identity. */
  readonly root: string
  readonly settings: Settings
  /** Runs the calls that write, one at a time. */
  readonly writes = pLimit(1)
  readonly shared: SharedProcess | undefined
  /** When the latest call began, by `performance.now`. Work ahead of need gives way to calls. */
  calledAt = 0
  readonly #cleanups: (() => unknown)[] = []
  #disposed = false

  constructor(root: string, settings: Settings, sharing?: Sharing) {
    if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
      throw new WorkspaceError(
        BAD_ARGUMENTS,
        `The workspace ${JSON.stringify(root)} is not a folder. Name one that exists.`,
      )
    }
    this.root = realpathSync.native(root)
    this.settings = settings
    this.shared = sharing?.(this.root)
    this.onDispose(() => this.shared?.close())
  }

  /** A private folder for this workspace that may be deleted at any time. Created on each call. */
  cacheDir(name: string): string {
    const folder = this.cachePath(name)
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 })
    } catch {
      // The data folder is read-only or full. A cache does without, and anything else says so.
    }
    return folder
  }

  /** Where `cacheDir` is, for a reader that must create nothing. */
  cachePath(name: string): string {
    return join(cacheFolderOf(this.settings.dataDir, this.root), name)
  }

  get disposed(): boolean {
    return this.#disposed
  }

  /** Cleanups run newest first, so a resource closes before those that it was built on. */
  onDispose(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup)
  }

  async dispose(): Promise<void> {
    this.#disposed = true
    const failures: unknown[] = []
    for (const cleanup of this.#cleanups.splice(0).reverse()) {
      try {
        await cleanup()
      } catch (error) {
        failures.push(error)
      }
    }
    if (failures.length > 0) throw failures[0]
  }
}

/** Holds all the caches of the workspace at `root`. */
export function cacheFolderOf(dataDir: string, root: string): string {
  return join(dataDir, 'cache', createHash('sha256').update(root).digest('hex').slice(0, 16))
}

export interface WorkspaceResource<Value> {
  (workspace: Workspace): Promise<Value>
  /** The value if something has opened it already. Status and hints start nothing. */
  ifOpen(workspace: Workspace): Value | undefined
}

/** Something opened once for each workspace, on first need. A failed opening is tried again. */
export function workspaceResource<Value>(
  open: (workspace: Workspace) => Value | Promise<Value>,
  close?: (value: Value) => unknown,
): WorkspaceResource<Value> {
  const openings = new WeakMap<Workspace, Promise<Value>>()
  const values = new WeakMap<Workspace, Value>()

  async function openFor(workspace: Workspace): Promise<Value> {
    const value = await open(workspace)
    if (workspace.disposed) {
      await close?.(value)
      throw new Error('Forge was shut down during this call')
    }
    values.set(workspace, value)
    workspace.onDispose(() => {
      values.delete(workspace)
      openings.delete(workspace)
      return close?.(value)
    })
    return value
  }

  function resource(workspace: Workspace): Promise<Value> {
    let opening = openings.get(workspace)
    if (opening === undefined) {
      opening = openFor(workspace)
      openings.set(workspace, opening)
      opening.catch(() => openings.delete(workspace))
    }
    return opening
  }

  return Object.assign(resource, { ifOpen: (workspace: Workspace) => values.get(workspace) })
}

/** Making a folder on a read-only mount may fail with the last. */
const FORBIDDEN = ['EROFS', 'EACCES', 'EPERM', 'ENOENT']

/**
 * Whether this process may not write in the data folder.
 * Only trying tells: some sandboxes are invisible to `access`.
 */
export function isOutOfReach(dataDir: string): boolean {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    rmdirSync(mkdtempSync(join(dataDir, 'probe-')))
    return false
  } catch (error) {
    return FORBIDDEN.includes(errorCode(error) ?? '')
  }
}
