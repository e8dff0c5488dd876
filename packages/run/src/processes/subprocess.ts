import type { Readable } from 'node:stream'
import { onExit } from 'signal-exit'
import { startProcess } from './child.ts'
import { killGroup, killTree } from './process-tree.ts'

export interface Command {
  argv: readonly string[]
  cwd: string
  /** Added to this process's environment. `undefined` removes a variable. */
  env?: Readonly<Record<string, string | undefined>>
}

/** The start and the end of a stream. A verdict is at the end, however much was logged before it. */
export interface Capture {
  head: Buffer
  tail: Buffer
  bytes: number
}

export interface Exit {
  exitCode: number | null
  signal: string | null
  timedOut: boolean
  durationMs: number
  stdout: Capture
  stderr: Capture
}

export interface RunOptions {
  input?: string
  timeoutMs: number
  signal?: AbortSignal | undefined
  /** Bytes to keep of each end of the streams. Default: 1 MiB. */
  keep?: { stdout: number; stderr: number }
}

/** How long to wait for output that a process outside the tree may be holding open. */
const DRAIN_MS = 500

/** Runs a command to its end. A timeout or a cancellation ends it with all that it started. */
export async function runCommand(command: Command, options: RunOptions): Promise<Exit> {
  const { keep = { stdout: 2 ** 20, stderr: 2 ** 20 } } = options
  options.signal?.throwIfAborted()
  const started = performance.now()
  const launch = { ...command, env: { ...process.env, ...command.env } }
  const child = await startProcess(launch, options.input)
  const { pid } = child
  const stdout = capture(child.stdout, keep.stdout)
  const stderr = capture(child.stderr, keep.stderr)

  const timeout = AbortSignal.timeout(options.timeoutMs)
  const stop = options.signal ? AbortSignal.any([timeout, options.signal]) : timeout
  const kill = () => killTree(pid)
  stop.addEventListener('abort', kill)
  // In a group of its own, the child would outlive a Ctrl+C that ends Forge.
  const release = onExit(kill)
  if (stop.aborted) kill()
  const ending = {
    ...(await child.exited),
    timedOut: timeout.aborted,
    durationMs: Math.round(performance.now() - started),
  }
  stop.removeEventListener('abort', kill)
  release()

  killGroup(pid)
  await child.drained(DRAIN_MS)
  child.stdout.destroy()
  child.stderr.destroy()
  options.signal?.throwIfAborted()
  return { ...ending, stdout: stdout(), stderr: stderr() }
}

function capture(stream: Readable, keep: number): () => Capture {
  const head: Buffer[] = []
  let tail: Buffer[] = []
  let tailBytes = 0
  let bytes = 0
  stream.on('data', (chunk: Buffer) => {
    if (bytes < keep) head.push(chunk)
    bytes += chunk.length
    tail.push(chunk)
    tailBytes += chunk.length
    if (tailBytes <= 2 * keep) return
    tail = [Buffer.concat(tail).subarray(-keep)]
    tailBytes = keep
  })
  return () => ({
    head: Buffer.concat(head).subarray(0, keep),
    tail: Buffer.concat(tail).subarray(-keep),
    bytes,
  })
}
