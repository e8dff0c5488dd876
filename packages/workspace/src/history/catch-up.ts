// A host without hooks has outside changes recorded before each call that writes or reads history.

import { setTimeout as sleep } from 'node:timers/promises'
import type { Caller } from '../core/caller.ts'
import { sharedWork } from '../core/sharing.ts'
import type { Workspace } from '../core/workspace.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { checkpoint } from './checkpoint.ts'

/** How long after its start a baseline may still hold up an edit. */
const BASELINE_PATIENCE_MS = 3000

export interface CatchUp {
  /** If there is no baseline yet: wait `through` it, wait `briefly` for it, or `never` build one. */
  wait: 'through' | 'briefly' | 'never'
}

const baselines = new WeakMap<Workspace, { done: Promise<unknown>; timeUp: Promise<unknown> }>()

/** Gives the batch that it has recorded in passing, if any. */
export const catchUp = sharedWork('catchUp', recordOutsideChanges)

async function recordOutsideChanges(
  context: Caller,
  { wait }: CatchUp,
): Promise<number | undefined> {
  const { workspace } = context
  const take = (signal: AbortSignal) =>
    checkpoint({ ...context, signal, onProgress: undefined }, { automatic: true })
  const ledger = await ledgerOf(workspace)
  if (!ledger.hasBaseline && wait !== 'never') {
    const baseline = baselines.get(workspace) ?? {
      // It outlives this call, so it has a signal of its own. One that cannot fit is not tried again.
      done: take(new AbortController().signal).then(
        ({ status }) => status === 'paused' || baselines.delete(workspace),
        () => baselines.delete(workspace),
      ),
      timeUp: sleep(BASELINE_PATIENCE_MS, undefined, { ref: false }),
    }
    baselines.set(workspace, baseline)
    await (wait === 'through' ? baseline.done : Promise.race([baseline.done, baseline.timeUp]))
  }
  return ledger.hasBaseline ? (await take(context.signal)).batch : undefined
}
