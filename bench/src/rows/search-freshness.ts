import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Search } from '@forge/search'
import type { Bench } from '../bench.ts'
import { places, ripgrepIn } from '../search/peers.ts'
import { installedCommand } from '../shell/command.ts'

const ROUNDS = 10_000
/** Folders that are changed and searched side by side, since a round is mostly waiting. */
const LANES = 10
const WAYS = ['watch', 'sweep']
const SHELL = 'shell client'

export default async function searchFreshness(bench: Bench): Promise<void> {
  const lanes = await Promise.all(Array.from({ length: LANES }, () => runLane(bench)))
  for (const way of [...WAYS, SHELL]) {
    const stale = lanes.flat().filter((failed) => failed === way).length
    const about = { peer: 'ripgrep', target: 'none', met: stale === 0 }
    bench.figure(
      `${bench.rounds ?? ROUNDS} rounds of change, then query (${way})`,
      `${stale} stale`,
      about,
    )
  }
}

/**
 * Another process changes something and names some words. Forge is asked at once; ripgrep is asked
 * afterwards, while nothing changes, for the right answer. Returns the way of each wrong answer.
 */
async function runLane(bench: Bench): Promise<string[]> {
  const root = bench.scratch()
  const changer = fork(join(import.meta.dirname, '../search/changer.ts'), [root])
  bench.defer(() => changer.kill())
  await once(changer, 'message')
  const ripgrep = ripgrepIn(root)
  const searches = WAYS.map((way) => new Search({ root, watch: way === 'watch' }))
  for (const search of searches) {
    bench.defer(() => search.dispose())
    await search.warmUp()
  }

  const forge = installedCommand(bench, root)
  await forge.settle()

  const failures: string[] = []
  for (let round = 1; round <= (bench.rounds ?? ROUNDS) / LANES; round++) {
    changer.send(round)
    const [{ change, words }] = await once(changer, 'message')
    const [printed, answers] = await Promise.all([
      forge.grep({ patterns: words }),
      Promise.all(searches.map((search) => search.grep(words))),
    ])
    const expected = places(await ripgrep.grep({ patterns: words }))
    if (!isDeepStrictEqual(places(printed), expected)) failures.push(SHELL)
    for (const [index, way] of WAYS.entries()) {
      const answer = answers[index]
      const isAsMeant = answer?.source === 'index' && searches[index]?.status().freshness === way
      if (isAsMeant && isDeepStrictEqual(places(answer.hits), expected)) continue
      failures.push(way)
      console.error(`round ${round}, ${change}: stale, or not answered by ${way} and index`)
    }
  }
  return failures
}
