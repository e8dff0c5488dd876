import { equal } from 'node:assert/strict'
import { Ledger } from '@forge/ledger'
import { launchBrowser, startForgeUi } from '../../../packages/ledger-ui/test/browser.ts'
import { type Bench, milliseconds } from '../bench.ts'
import { longHistory } from '../histories.ts'

const BATCHES = 100_000
const DIFF_LINES = 10_000
const ROUNDS = 5

/** From navigation to the painted frame, each time in a new tab and on a new `forge ui`. */
export default async function ui(bench: Bench): Promise<void> {
  const { root, dataDir } = await longHistory(bench, BATCHES)
  const block = await recordChange(root, dataDir, 'block.ts', { changed: DIFF_LINES / 2, every: 1 })
  const scattered = await recordChange(root, dataDir, 'scattered.ts', {
    changed: DIFF_LINES / 8,
    every: 10,
  })
  const browser = await launchBrowser()
  bench.defer(() => browser.close())

  async function timeOnce(fragment: string, selector: string, count: number): Promise<number> {
    const { url, stop } = await startForgeUi(root, dataDir)
    const page = await browser.newPage()
    try {
      await page.goto(url + fragment, { waitUntil: 'commit' })
      const time = await page.evaluate(
        async (wanted) => {
          while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame)
          await new Promise(requestAnimationFrame)
          return performance.now()
        },
        selector === '.entry' ? selector : '.diff .token',
      )
      equal(await page.locator(selector).count(), count)
      return time
    } finally {
      await page.close()
      await stop()
    }
  }

  for (const [name, fragment, selector, count] of [
    ['First page at 100,000 batches', '#tab=timeline', '.entry', 50],
    ['10,000-line diff, one hunk', `#batch=${block}`, '.hunk-heading', 1],
    ['10,000-line diff, 1,250 hunks', `#batch=${scattered}`, '.hunk-heading', 1250],
  ] as const) {
    const times: number[] = []
    while (times.length < ROUNDS) times.push(await timeOnce(fragment, selector, count))
    const median = times.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)] ?? 0
    bench.figure(`${name} (page)`, milliseconds(median), {
      target: 'under 1 s',
      met: median < 1000,
    })
  }
}

/** Changes one line in `every`, `changed` times, and gives the batch's id. */
async function recordChange(
  root: string,
  dataDir: string,
  file: string,
  { changed, every }: { changed: number; every: number },
) {
  const sourceWith = (factor: number) => {
    const lines = Array.from({ length: changed * every }, (_, index) => {
      const value = index % every === Math.floor(every / 2) ? factor : 1
      return `export const price${index} = (net: number) => round(net * ${value}, 'cents')\n`
    })
    return Buffer.from(lines.join(''))
  }
  const ledger = new Ledger({ root, dataDir })
  const changes = [{ file, before: sourceWith(2), after: sourceWith(3) }]
  const { batch } = await ledger.record({ reason: `Change ${file}`, changes })
  ledger.close()
  return batch?.id
}
