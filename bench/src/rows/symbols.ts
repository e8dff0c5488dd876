// Accuracy against other parsers, agreement of Forge's two parsers, and their memory.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { createParser, type Parser, readSource, traitsOf } from '@forge/symbols'
import type { Bench } from '../bench.ts'
import { outputOf } from '../interfaces.ts'
import { score } from '../symbols/accuracy.ts'
import { CORPORA, type Corpus, sample } from '../symbols/corpora.ts'
import { seed } from '../symbols/seeded-errors.ts'

const LEAST_ACCURACY = 0.99
const MOST_BROKEN = 0.005
const EXAMPLES = 8
/** A regex for the names of the corpora to measure. Memory is measured only over all. */
const ONLY = process.env.FORGE_BENCH_LANGUAGES
const FILES_TO_BREAK = 40
const FILES_FOR_MEMORY = 20
const MEMORY_TARGETS_MB = { native: 200, wasm: 600 }

const percent = (share: number) => `${(100 * share).toFixed(2)}%`

export default async function symbols(bench: Bench): Promise<void> {
  await using native = createParser()
  await using wasm = createParser({ native: { enabled: false } })
  if (native.engine.name !== 'native') throw new Error(`no addon: ${native.engine.reason}`)
  const someOfEach: string[] = []
  for (const corpus of CORPORA.filter(({ name }) =>
    new RegExp(`^(?:${ONLY ?? '.*'})$`).test(name),
  )) {
    const files = sample(corpus.folders(bench), corpus.glob).filter(
      corpus.oracle.accepts ?? Boolean,
    )
    if (files.length === 0) continue
    if (traitsOf(files[0] ?? '')?.native) someOfEach.push(...files.slice(0, FILES_FOR_MEMORY))
    await accuracy(bench, corpus, native, files)
    const { lexicon, validate } = traitsOf(files[0] ?? '') ?? {}
    if (lexicon || validate) await seededErrors(bench, corpus, native, files)
    if (traitsOf(files[0] ?? '')?.native) await agreement(bench, corpus, [native, wasm], files)
  }
  if (ONLY === undefined) await memory(bench, someOfEach)
}

async function accuracy(bench: Bench, { name, oracle }: Corpus, parser: Parser, files: string[]) {
  const { expected, found, missed, extra, clean, uncompared, broken, unread } = await score(
    parser,
    oracle,
    files,
  )
  const recall = 1 - missed.length / expected
  const precision = 1 - extra.length / found
  const figures = `recall ${percent(recall)}, precision ${percent(precision)}, editable ${percent(clean / found)}, called broken ${percent(broken.length / files.length)}, not all read ${percent(unread.length / files.length)}`
  bench.figure(`${name}, ${files.length} files`, figures, {
    peer: `${oracle.name}: ${expected} symbols${uncompared ? `, and ${uncompared} more on lines that it left out` : ''}`,
    target: `${100 * LEAST_ACCURACY}%, and under ${100 * MOST_BROKEN}% broken`,
    met:
      Math.min(recall, precision) >= LEAST_ACCURACY && broken.length / files.length < MOST_BROKEN,
  })
  for (const [what, all] of Object.entries({ missed, extra, broken, unread })) {
    const step = Math.ceil(all.length / EXAMPLES)
    for (const one of all.filter((_, at) => at % step === 0)) console.error(`  ${what}: ${one}`)
  }
}

/** A check that called nothing broken would meet the target above, and fail here. */
async function seededErrors(bench: Bench, { name }: Corpus, parser: Parser, files: string[]) {
  const { sure, unsure, unnoticed } = await seed(parser, files.slice(0, FILES_TO_BREAK))
  bench.figure(
    `${name}, errors seeded`,
    `${sure} sure, ${unsure} reported with doubt, ${unnoticed} unnoticed`,
  )
}

/** The second parser takes the files in reverse, which would also expose state kept between files. */
async function agreement(
  bench: Bench,
  { name }: Corpus,
  [native, wasm]: [Parser, Parser],
  files: string[],
) {
  const outline = async (parser: Parser, path: string) =>
    parser.outline({ path, text: await readSource(path) })
  const expected = []
  for (const file of files) expected.push(await outline(native, file))
  let same = 0
  for (const file of files.toReversed()) {
    if (isDeepStrictEqual(await outline(wasm, file), expected.pop())) same++
  }
  bench.figure(`${name}, same outline from both parsers`, `${same} of ${files.length}`, {
    target: 'all',
    met: same === files.length,
  })
}

async function memory(bench: Bench, files: string[]): Promise<void> {
  const list = join(bench.scratch(), 'files.json')
  writeFileSync(list, JSON.stringify(files))
  const script = join(import.meta.dirname, '../symbols/peak-memory.ts')
  for (const [engine, target] of Object.entries(MEMORY_TARGETS_MB)) {
    const peak = Number(
      await outputOf(process.execPath, [...process.execArgv, script, engine, list]),
    )
    bench.figure(`peak memory, eleven languages (${engine})`, `${peak} MB`, {
      target: `under ${target} MB`,
      met: peak < target,
    })
  }
}
