import type { Bench } from '../bench.ts'
import { killSharedProcess } from '../shell/kills.ts'

const KILLS = 1000

/** The run throws at the first fault, so the row is printed only on success. */
export default async function shellSoak(bench: Bench): Promise<void> {
  const { edits, served } = await killSharedProcess(bench.scratch(), KILLS)
  bench.figure(
    `SIGKILL of the background process at ${KILLS} random moments, under eight clients`,
    `${edits} edits kept once each; it answered ${served} calls`,
    { target: 'none lost, repeated or wrong', met: true },
  )
}
