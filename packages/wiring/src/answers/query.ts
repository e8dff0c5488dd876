import { isAbsolute, posix, relative } from 'node:path'
import type { Graph } from '@forge/graph'
import type { LoadedDeclarations } from './declarations.ts'

export interface WiringQuery {
  graph: Graph
  declarations: LoadedDeclarations
  format?: 'auto' | 'summary' | 'detail' | undefined
  /** Where the linked wiring outlives the process. */
  cacheDir?: string
  signal: AbortSignal
}

/** A path, or the end of one, as the graph spells it. */
export function spelled({ root }: Graph, path: string): string {
  return posix.normalize((isAbsolute(path) ? relative(root, path) : path).replaceAll('\\', '/'))
}
