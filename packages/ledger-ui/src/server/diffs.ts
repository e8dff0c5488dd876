// What every route that gives a diff needs.

import { LINK_MODE } from '@forge/ledger'
import { explain } from '@forge/tools'
import type { NodeDiff } from '../protocol.ts'

/** In UTF-16 units. What is over is flagged, and can be read in the snapshots. */
export const MAX_FILE_DIFF = 4 * 2 ** 20

export function modeFactsOf(
  beforeMode: number | null,
  mode: number | null,
): Pick<NodeDiff, 'link' | 'modes'> {
  if (beforeMode === LINK_MODE || mode === LINK_MODE) return { link: true }
  if (beforeMode === null || mode === null || beforeMode === mode) return {}
  return { modes: { before: beforeMode.toString(8), after: mode.toString(8) } }
}

/** `undefined` if a snapshot is missing or damaged. */
export function unlessLost<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (explain(error).code === 'SNAPSHOT_UNREADABLE') return undefined
    throw error
  }
}
