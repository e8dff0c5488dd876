import { type Reading, Snapshot } from '@forge/source'
import { LIMITS } from './limits.ts'
import type { Graph, Issue } from './types.ts'

/** A graph, with the hash of the very bytes that it was made from. */
export interface Capture {
  graph: Graph
  /** SHA-256 by path, of the sources, the project metadata and the files that they refer to. */
  hashes: ReadonlyMap<string, string>
  bytes: number
  /** Files that could not be captured. They do not spoil the rest. */
  omitted: readonly Issue[]
  /** Why the capture as a whole cannot be trusted, if it cannot. */
  spoiled?: string
}

/** A view that hashes what is read through it, and notices a file that changes meanwhile. */
export class CapturingView extends Snapshot {
  readonly hashes = new Map<string, string>()
  readonly omitted = new Map<string, Issue>()
  bytes = 0
  spoiled: string | undefined

  override mayReadFromDisk(): boolean {
    return false
  }

  override read(path: string, maxBytes: number): Reading {
    const reading = super.read(path, maxBytes)
    if ('issue' in reading) {
      this.omitted.set(path, reading.issue)
      return reading
    }
    const { bytes } = reading.file
    if (this.hasMoved(path)) {
      this.spoiled ??= `capture_unstable: ${path} changed while it was being read`
      return { issue: { path, reason: 'capture_unstable', message: 'changed while being read' } }
    }
    if (!this.hashes.has(path)) this.bytes += bytes.length
    if (this.bytes > LIMITS.captureBytes) {
      this.spoiled ??= `the files exceed the limit of ${LIMITS.captureBytes / 2 ** 20} MiB a capture`
    } else {
      this.hashes.set(path, reading.file.version)
    }
    return reading
  }

  /** Adds the resources that sources refer to, and sums up. */
  finish(graph: Graph): Capture {
    for (const path of graph.files) {
      if (!this.hashes.has(path) && graph.referrers(path).length > 0) graph.read(path)
    }
    if (graph.coverage.truncated) this.spoiled ??= `there are over ${LIMITS.files} source files`
    const { bytes, spoiled } = this
    const omitted = [...this.omitted.values()]
    return { graph, hashes: new Map(this.hashes), bytes, omitted, ...(spoiled && { spoiled }) }
  }
}
