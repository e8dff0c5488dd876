import { equal } from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Ledger } from '@forge/ledger'
import { launchBrowser, startForgeUi } from '../../../packages/ledger-ui/test/browser.ts'
import { type Bench, milliseconds } from '../bench.ts'

const BATCHES = 1000
const FILES = 500
const FUNCTIONS = 40
const BATCHES_A_TURN = 10
const ROUNDS = 5
const FRAMES = 300
/** 2,400 px a second at 60 frames: a brisk turn of the wheel. */
const PIXELS_A_FRAME = 40

/** The page on one long session, each time in a new tab and on a new `forge ui`. */
export default async function review(bench: Bench): Promise<void> {
  const { root, dataDir } = await longSession(bench)
  const browser = await launchBrowser()
  bench.defer(() => browser.close())

  async function visit() {
    const { url, stop } = await startForgeUi(root, dataDir)
    const page = await browser.newPage()
    const paintOf = (selector: string) =>
      page.evaluate(async (wanted) => {
        while (!document.querySelector(wanted)) await new Promise(requestAnimationFrame)
        await new Promise(requestAnimationFrame)
        return performance.now()
      }, selector)
    try {
      await page.goto(url, { waitUntil: 'commit' })
      const [totals, diff] = await Promise.all([paintOf('.tree .item'), paintOf('.diff .token')])
      const shown = await page.locator('.totals > :is(strong, .line-counts)').allTextContents()
      equal(shown.join(' '), `${FILES} files +${BATCHES} −${BATCHES}`)
      const frames = await page.evaluate(
        async ([count = 0, pixels = 0]) => {
          const times: number[] = []
          while (times.length <= count) {
            document.querySelector('.scroller')?.scrollBy(0, pixels)
            times.push(await new Promise<number>(requestAnimationFrame))
          }
          return times.slice(1).map((time, at) => time - (times[at] ?? 0))
        },
        [FRAMES, PIXELS_A_FRAME],
      )
      return { totals, diff, frames }
    } finally {
      await page.close()
      await stop()
    }
  }

  const visits: Awaited<ReturnType<typeof visit>>[] = []
  while (visits.length < ROUNDS) visits.push(await visit())
  const quantile = (times: number[], share: number) =>
    times.sort((a, b) => a - b)[Math.floor(times.length * share)] ?? 0
  const frames = visits.flatMap((one) => one.frames)
  for (const [name, time, limit] of [
    [
      'net change',
      quantile(
        visits.map(({ totals }) => totals),
        0.5,
      ),
      1000,
    ],
    [
      'first highlighted diff',
      quantile(
        visits.map(({ diff }) => diff),
        0.5,
      ),
      undefined,
    ],
    ['median frame while scrolling', quantile(frames, 0.5), 20],
    ['95th percentile frame', quantile(frames, 0.95), 34],
  ] as const) {
    const goal = limit && { target: `under ${limit} ms`, met: time < limit }
    bench.figure(`1,000 batches over 500 files: ${name}`, milliseconds(time), goal)
  }
}

/** Each batch changes one function of a file of 200 lines. */
async function longSession(bench: Bench) {
  const [root, dataDir] = [bench.scratch(), bench.scratch()]
  const ledger = new Ledger({ root, dataDir })
  const sourceOf = (file: number, edits: number) => {
    const functions = Array.from({ length: FUNCTIONS }, (_, at) => {
      const rate = at % 20 === 7 && at < edits * 20 ? 'rates.reduced' : '0.2'
      return `export function price${file}x${at}(net: number): number {\n  const tax = net * ${rate}\n  return round(net + tax, 'cents')\n}\n`
    })
    return Buffer.from(functions.join('\n'))
  }
  for (let batch = 0; batch < BATCHES; batch++) {
    if (batch % BATCHES_A_TURN === 0)
      ledger.beginTurn({ session: 'agent', prompt: `Step ${batch}` })
    const [index, edits] = [batch % FILES, Math.floor(batch / FILES)]
    const file = `src/part-${index % 25}/file-${index}.ts`
    const change = { file, before: sourceOf(index, edits), after: sourceOf(index, edits + 1) }
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), change.after)
    await ledger.record({ reason: `Change ${batch}`, actor: 'agent', changes: [change] })
  }
  ledger.close()
  return { root, dataDir }
}
