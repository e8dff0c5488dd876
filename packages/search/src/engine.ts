import type { NativeChanges, NativeQuery, NativeScope } from '@forge/native'
import type { Coverage, Hit, Range, SearchStatus } from './types.ts'

export interface EngineScope extends NativeScope {
  /** A file that is named outright is searched whatever the globs say, even if it is binary. */
  isFile: boolean
}

export interface EngineCoverage extends Pick<Coverage, 'source' | 'unreadable'> {
  stopped: boolean
}

export interface EngineListing extends EngineCoverage {
  /** Each ended by NUL. */
  paths: string
}

export interface EngineMatches extends EngineListing {
  /** A hit's `excerpt.from` tells how much of its line's start is missing. */
  hits: Hit[]
  total: number
  /** For each of `paths`, which are all the files with a hit. */
  counts: ArrayLike<number>
  digest: number
}

export interface EngineEvents extends Pick<NativeChanges, 'sequence' | 'paths'> {
  watched: ReadonlySet<string>
}

/** The addon or the ripgrep program. On `stop`, a query resolves with what it has found so far. */
export interface Engine {
  list(scope: EngineScope, oldestFirst: boolean, stop: AbortSignal): Promise<EngineListing>
  /** Whether the default file set has a file in `folder`, other than one that only keeps it in Git. */
  sees(folder: string, stop: AbortSignal): Promise<boolean>
  grep(scope: EngineScope, query: NativeQuery, stop: AbortSignal): Promise<EngineMatches>
  /** `undefined` when the engine keeps nothing between calls. */
  changesSince(sequence: number | undefined): Promise<NativeChanges | undefined>
  /** `undefined` when the engine watches nothing. */
  eventsSince(sequence: number | undefined): Promise<EngineEvents | undefined>
  settle(): Promise<void>
  reset(): void
  status(): SearchStatus
  close(): void
}

export function packPaths(paths: readonly string[]): string {
  return paths.map((path) => `${path}\0`).join('')
}

/** A hit at its line's first match. A line without one, as `invert` gives, has it at its start. */
export function hitAt(
  file: string,
  line: number,
  text: string,
  ranges: Range[],
  keepsRanges: boolean,
): Hit {
  const [from, to] = ranges[0] ?? [0, 0]
  return keepsRanges ? { file, line, from, to, text, ranges } : { file, line, from, to, text }
}

export function unpackPaths(paths: string): string[] {
  const list = paths.split('\0')
  list.pop()
  return list
}
