import { readFileSync, statSync } from 'node:fs'
import { type FileChange, MAX_FILE_BYTES } from '@forge/ledger'
import type { Forge } from '@forge/tools'
import type { ToolContext } from '@forge/tools/kit'
import { explain, ToolError } from '@forge/tools/kit'
import { resolveForWrite } from '@forge/workspace'
import { recordWrite } from '@forge/workspace/history'

/** A Forge call may be waiting for a person, and recording must not hold up the host's own write. */
const PATIENCE_MS = 2000

/** Of one file. `failure` is the code of the error that kept it out of the ledger. */
export interface Recorded {
  failure?: string
}

/** The files that one call of a host's own tool writes. No method throws. */
export class HostWrites {
  readonly #context: ToolContext
  readonly #reason: string
  readonly #release: () => void
  readonly #announced = new Map<string, Omit<FileChange, 'after'> | Error>()
  readonly #written = new Map<string, FileChange | Error>()

  /** Waits for the workspace's other writes. Later ones wait until `record`, which must follow. */
  static async begin(forge: Forge, context: ToolContext, reason: string): Promise<HostWrites> {
    const turn = Promise.withResolvers<void>()
    const done = Promise.withResolvers<void>()
    void forge.exclusively(() => {
      turn.resolve()
      return done.promise
    })
    const timer = setTimeout(turn.resolve, PATIENCE_MS)
    await turn.promise
    clearTimeout(timer)
    return new HostWrites(context, reason, done.resolve)
  }

  private constructor(context: ToolContext, reason: string, release: () => void) {
    this.#context = context
    this.#reason = reason
    this.#release = release
  }

  /** The tool is about to write this absolute path. */
  before(path: string): void {
    if (this.#announced.has(path)) return
    const read = () => ({ file: resolveForWrite(this.#context, path).file, before: bytesOf(path) })
    this.#announced.set(path, orError(read))
  }

  /** The tool has written it. Synchronous, so that nobody else's change is taken for the tool's. */
  after(path: string): void {
    const announced = this.#announced.get(path)
    if (announced === undefined) return
    const change =
      announced instanceof Error
        ? announced
        : orError(() => ({ ...announced, after: bytesOf(path) }))
    this.#written.set(path, change)
  }

  async record(): Promise<Recorded[]> {
    const outcomes: Recorded[] = []
    for (const change of this.#written.values()) {
      try {
        if (change instanceof Error) throw change
        const { batch } = await recordWrite(this.#context, { ...change, reason: this.#reason })
        if (batch !== undefined) outcomes.push({})
      } catch (error) {
        outcomes.push({ failure: explain(error).code })
      }
    }
    this.#release()
    return outcomes
  }
}

function bytesOf(path: string): Buffer | null {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) return null
  if (stats.size > MAX_FILE_BYTES) throw new ToolError('FILE_TOO_LARGE', `${path} is too large.`)
  return readFileSync(path)
}

function orError<Value>(read: () => Value): Value | Error {
  try {
    return read()
  } catch (error) {
    return explain(error)
  }
}
