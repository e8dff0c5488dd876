import { some } from '@forge/output-budget'
import { type Wiring, wiringOf } from '../electron/index.ts'
import type { WiringQuery } from './query.ts'

/** The workspace's wiring, in which the declared roles' globals count as bridges. */
export function linked({ graph, declarations, cacheDir, signal }: WiringQuery): Promise<Wiring> {
  return wiringOf(graph, {
    globals: Object.values(declarations.declared?.roleGlobals ?? {}),
    cacheDir,
    signal,
  })
}

export function unreadCaveat({ issues }: Wiring): string[] {
  const paths = [...new Set(issues.map(({ path }) => path))]
  return paths.length > 0 ? [`May hold more, but ignored or not parsed: ${some(paths, 3)}`] : []
}
