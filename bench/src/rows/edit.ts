import { appendFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { applyEdit } from '@forge/edit-engine'
import { Forge, readSettings } from '@forge/tools'
import { generateCase, judge } from '../../../packages/edit-engine/test/generator/cases.ts'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { type Engine, peerEngines } from '../edits/peers.ts'
import { realSources } from '../edits/sources.ts'

const CASES = 10_000
const LINES = 100_000

function forge(text: string, find: string, replaceWith: string): string | undefined {
  const result = applyEdit(text, [{ find, replaceWith }])
  return result.status === 'applied' ? result.text : undefined
}

export default async function edit(bench: Bench): Promise<void> {
  const peers = await peerEngines(bench.scratch())
  await accuracy(bench, peers)
  const { 'exact and unique': _strict, ...tolerant } = peers
  await tolerantMatch(bench, tolerant)
  await growth(bench)
  await rangeOfLargeFile(bench)
}

async function accuracy(bench: Bench, peers: Record<string, Engine>): Promise<void> {
  const languages = realSources()
  const cases = Array.from({ length: CASES }, (_, seed) => generateCase(languages, seed))
  const score = async (engine: Engine) => {
    const counts = { right: 0, missed: 0, wrong: 0 }
    for (const each of cases) {
      const run = async () => engine(each.before, each.find, each.replaceWith)
      counts[judge(each, await run().catch(() => undefined))]++
    }
    const share = (count: number) => `${((100 * count) / CASES).toFixed(1)}%`
    return {
      ...counts,
      text: `${share(counts.right)} / ${counts.wrong === 0 ? 'none' : `${share(counts.wrong)} (${counts.wrong})`}`,
    }
  }

  const ours = await score(forge)
  for (const [name, engine] of Object.entries(peers)) {
    bench.figure('10,000 imperfect edits: exactly right / wrong writes', ours.text, {
      peer: `${name} ${(await score(engine)).text}`,
      target: '99% / none',
      met: ours.right >= CASES * 0.99 && ours.wrong === 0,
    })
  }
}

/** Real Go with one marked block near the end. `find` has stray trailing space, which all forgive. */
async function tolerantMatch(bench: Bench, peers: Record<string, Engine>): Promise<void> {
  const go = realSources()
    .flat()
    .filter(({ path }) => path.endsWith('.go'))
  // One peer normalises the whole file when it matches loosely, so the file is normal already.
  const real = go
    .flatMap(({ text }) => text.split('\n'))
    .filter((line) => !/[^\t -~]|\s$/.test(line))
  const lines = Array.from({ length: LINES }, (_, at) => real[at % real.length] ?? '')
  // Another re-indents what it writes, so the block is flush.
  const block = ['if err != nil {', 'return nil, err', '}', 'attempts := 3']
  lines.splice(LINES * 0.9, block.length, ...block)
  const text = `${lines.join('\n')}\n`
  const find = block
    .map((line) => `${line} `)
    .join('\n')
    .trimEnd()
  const replaceWith = block.join('\n').replace('3', '5')

  const run = (engine: Engine) => () => engine(text, find, replaceWith)
  await bench.compare({
    name: 'Tolerant match, 100,000 lines',
    forge: run(forge),
    peers: Object.fromEntries(Object.entries(peers).map(([name, engine]) => [name, run(engine)])),
    target: 2,
  })
}

/** Ten times the input should take about ten times as long. */
async function growth(bench: Bench): Promise<void> {
  const inputs: Record<string, (scale: number) => [text: string, find: string]> = {
    'a miss in 100,000 lines': (scale) => [
      Array.from({ length: 10_000 * scale }, (_, at) => `  total += item${at}.price\n`).join(''),
      '  total += item.price\n  count++',
    ],
    'a miss in one line of 10 MB': (scale) => [
      'ab '.repeat(333_333 * scale),
      `${'ab '.repeat(1000 * scale)}c`,
    ],
    'a loose match in 100,000 equal lines': (scale) => [
      '  tick()\n'.repeat(10_000 * scale),
      '\ttick()\n'.repeat(1000 * scale),
    ],
  }
  for (const [name, make] of Object.entries(inputs)) {
    const sides = [make(1), make(10)].map(
      ([text, find]) =>
        () =>
          forge(text, find, 'x'),
    )
    const [tenth = 0, whole = 0] = await timeInTurn(sides, 5)
    bench.figure(`Growth: ${name}`, milliseconds(whole), {
      peer: `a tenth of the size ${milliseconds(tenth)}`,
      target: 'under 20 times as long',
      met: whole < tenth * 20,
    })
  }
}

async function rangeOfLargeFile(bench: Bench): Promise<void> {
  const root = bench.scratch()
  for (let part = 0; part < 100; part++) {
    const line = (_: unknown, at: number) =>
      `${`request ${part * 10_000 + at} served`.padEnd(93, '.')}\n`
    appendFileSync(join(root, 'big.log'), Array.from({ length: 10_000 }, line).join(''))
  }
  const tools = new Forge({ root, settings: readSettings({}, { dataDir: bench.scratch() }) })
  bench.defer(() => tools.dispose())
  await bench.compare({
    name: 'Lines 500,001–500,005 of a 94 MB log',
    async forge() {
      const result = await tools.call('ff_read', { files: ['big.log:500001-500005'] })
      const [item] = result.isError ? [] : result.value.read.items
      return item && 'text' in item ? item.text.trimEnd() : result.text
    },
    peers: {
      'loading it whole': async () =>
        (await readFile(join(root, 'big.log'), 'utf8'))
          .split('\n')
          .slice(500_000, 500_005)
          .join('\n'),
    },
    target: 1,
  })
}
