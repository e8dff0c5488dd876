import type { CodeSymbol } from '@forge/symbols'
import type { Command, Exit } from '../processes/subprocess.ts'

export type Status =
  | 'returned'
  | 'threw'
  | 'unserializable'
  | 'timeout'
  | 'process_failed'
  | 'sandbox_unavailable'
  | 'source_changed'
  | 'passed'
  | 'failed'
  | 'build_failed'
  | 'not_executed'

/** A value with its type, so that what JSON cannot say survives. A string key is not tagged. */
export interface Tagged {
  type: string
  value?: string | number | boolean | null
  items?: Tagged[]
  entries?: [string | Tagged, Tagged][]
}

export interface Outcome {
  status: Status
  value?: Tagged
  error?: { name: string; message: string; stack?: string }
  /** Where it threw. */
  phase?: 'import' | 'setup' | 'call'
  message?: string
  /** The runtime's own rendering of a value that is unserializable. */
  preview?: string
}

/** All that is kept of one run. */
export interface Evidence extends Outcome {
  path: string
  symbol: string
  /** Of the file, when the run began. */
  sourceHash: string
  exitCode?: number | null
  signal?: string
  durationMs?: number
  stdout: string
  stderr: string
  /** False after a timeout, or when logs were cut. */
  evidenceComplete: boolean
}

/** The declaration to run. */
export interface Target {
  /** Workspace-relative, and the real path. */
  file: string
  path: string
  root: string
  language: 'javascript' | 'typescript' | 'tsx' | 'python' | 'rust'
  text: string
  symbol: CodeSymbol
}

/** How one language runs a target. */
export interface Plan {
  command: Command
  input: string
  defaultTimeoutMs: number
  /** `logBytes` is how much of standard output is the code's own. */
  interpret(exit: Exit): { outcome: Outcome; logBytes: number }
}

/** Writes a tagged value the way a person would type it. */
export function literalOf({ type, value, items, entries }: Tagged): string {
  if (entries) {
    const keyOf = (key: string | Tagged) =>
      typeof key === 'string' ? JSON.stringify(key) : literalOf(key)
    return `{${entries.map(([key, item]) => `${keyOf(key)}: ${literalOf(item)}`).join(', ')}}`
  }
  if (items) {
    const list = items.map(literalOf).join(', ')
    if (type === 'tuple') return `(${list}${items.length === 1 ? ',' : ''})`
    return type.endsWith('set') ? `${type}([${list}])` : `[${list}]`
  }
  if (type === 'string') return JSON.stringify(value)
  if (type === 'bytes') return `bytes.fromhex("${value}")`
  return type === 'bigint' ? `${value}n` : String(value)
}
