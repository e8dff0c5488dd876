import { basename, extname } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { Search } from '@forge/search'
import type { FindValue, GrepValue } from '@forge/tools'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { commandLine, mcpServer, outputOf } from '../interfaces.ts'
import { fffIn, type Place, places, type Query, ripgrepIn } from '../search/peers.ts'
import { Sample } from '../search/sample.ts'

interface Kind {
  name: string
  draw(sample: Sample): Query
  /** The least and the most hits of a query of this kind. */
  hits: [number, number]
  count: number
  target: number | Record<string, number>
}

const KINDS: Kind[] = [
  {
    name: 'selective',
    draw: (sample) => ({ patterns: [sample.word(0.3, 1)] }),
    hits: [1, 100],
    count: 6,
    target: { ripgrep: 20, fff: 2 },
  },
  {
    name: 'common word',
    draw: (sample) => ({ patterns: [sample.word(0, 0.02)] }),
    hits: [10_000, 40_000],
    count: 1,
    target: 2,
  },
  {
    name: 'regex with a literal',
    draw: (sample) => ({ patterns: [`\\w+ +${sample.word(0.01, 0.1)}\\w*\\(`], regex: true }),
    hits: [20, 3000],
    count: 2,
    target: 2,
  },
  {
    name: 'many literals',
    draw: (sample) => ({ patterns: [1, 2, 3, 4].map(() => sample.word(0.1, 1)) }),
    hits: [20, 3000],
    count: 2,
    target: 2,
  },
  {
    name: 'any case',
    draw: (sample) => ({ patterns: [sample.word(0.05, 0.5).toLowerCase()] }),
    hits: [100, 1000],
    count: 2,
    target: 2,
  },
]

const NO_LITERAL: Query = { patterns: ['[A-Z]{6}_[0-9]{3}'], regex: true }

const MOST_TRIES = 200

type Sides = Awaited<ReturnType<typeof openSides>>

export default async function search(bench: Bench): Promise<void> {
  for (const corpus of bench.corpora) {
    const sides = await openSides(bench, corpus)
    for (const kind of KINDS) await warmGrep(bench, sides, kind)
    await unindexedGrep(bench, sides)
    await glob(bench, sides)
    await fuzzyFind(bench, sides)
    await commands(bench, sides)
    await bench.finish()
  }
}

async function openSides(bench: Bench, corpus: 'small' | 'large') {
  const root = bench.corpus(corpus)
  const ripgrep = ripgrepIn(root)
  const library = new Search({ root })
  bench.defer(() => library.dispose())
  const call = await mcpServer(bench, root)
  await call('ff_grep', { patterns: ['start the index'] })
  await library.warmUp()
  await serverIndexed(library, call)
  const fff = await fffIn(bench, root)
  const sample = new Sample(root, await ripgrep.files())
  const rounds = corpus === 'small' ? 7 : 3
  return { corpus, root, ripgrep, library, call, fff, sample, rounds }
}

/**
 * The server indexes at low priority, and no tool says when it is done. By then it rules out an
 * absent word about as soon as the library does.
 */
async function serverIndexed(library: Search, call: Awaited<ReturnType<typeof mcpServer>>) {
  const patterns = ['zqAbsentEverywhereXj']
  const sides = [() => library.grep(patterns), () => call('ff_grep', { patterns })]
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const [here = 0, there = 0] = await timeInTurn(sides, 1)
    if (there < 2 * here + 5) return
    await setTimeout(1000)
  }
  throw new Error('The server did not finish its index')
}

/** Runs the inputs one after another. A row's time is that of all of them. */
function each<Input, Answer>(inputs: Input[], run: (input: Input) => Answer | Promise<Answer>) {
  return async () => {
    const answers: Answer[] = []
    for (const input of inputs) answers.push(await run(input))
    return answers
  }
}

/** fff misses hits in some files. A query is timed only where it too gives the right answer. */
async function drawQueries({ sample, library, fff }: Sides, kind: Kind): Promise<Query[]> {
  const queries: Query[] = []
  for (let tries = 0; queries.length < kind.count; tries++) {
    if (tries > MOST_TRIES) throw new Error(`Too few queries of the kind "${kind.name}" were found`)
    const query = kind.draw(sample)
    const { total } = await library.grep(query.patterns, { ...query, limit: 0 })
    if (total < kind.hits[0] || total > kind.hits[1]) continue
    const { hits } = await library.grep(query.patterns, query)
    const [theirs = []] = await fff.grep([query], sample.fileSet)()
    if (isDeepStrictEqual(places(hits), places(theirs))) queries.push(query)
  }
  return queries
}

async function warmGrep(bench: Bench, sides: Sides, kind: Kind): Promise<void> {
  const { corpus, ripgrep, library, call, fff, sample, rounds } = sides
  const queries = await drawQueries(sides, kind)
  const name = `Warm grep, ${kind.name}, ${queries.length} ${queries.length === 1 ? 'query' : 'queries'}`
  const byFff = fff.grep(queries, sample.fileSet)
  await bench.compare<Place[][]>({
    name: `${name} (${corpus}, library)`,
    forge: each(queries, async (query) => (await library.grep(query.patterns, query)).hits),
    peers: { ripgrep: each(queries, ripgrep.grep), fff: byFff },
    essence: (answers) => answers.map(places),
    prepare: fff.settle,
    target: kind.target,
    rounds,
  })
  await bench.compare({
    name: `${name} (${corpus}, MCP)`,
    forge: each(
      queries,
      async (query) => (await call<GrepValue>('ff_grep', { ...query })).value.totalMatched,
    ),
    peers: {
      ripgrep: each(queries, async (query) => (await ripgrep.grep(query)).length),
      fff: async () => (await byFff()).map((hits) => hits.length),
    },
    prepare: fff.settle,
    target: kind.target,
    rounds,
  })
}

async function unindexedGrep(bench: Bench, sides: Sides): Promise<void> {
  const { corpus, root, ripgrep, library, call, sample, rounds } = sides
  const rare = { patterns: [sample.word(0.5, 1)] }
  await bench.compare<Place[]>({
    name: `Cold grep (${corpus}, library)`,
    async forge() {
      await using cold = new Search({ root })
      return (await cold.grep(rare.patterns)).hits
    },
    peers: { ripgrep: () => ripgrep.grep(rare) },
    essence: places,
    // A disposed search may still be loading its file list, which would slow the next side.
    prepare: () => setTimeout(corpus === 'small' ? 100 : 700),
    target: 0.9,
    rounds,
  })
  const ways = {
    library: async () => (await library.grep(NO_LITERAL.patterns, NO_LITERAL)).total,
    MCP: async () => (await call<GrepValue>('ff_grep', { ...NO_LITERAL })).value.totalMatched,
  }
  for (const [way, forge] of Object.entries(ways)) {
    const peers = { ripgrep: async () => (await ripgrep.grep(NO_LITERAL)).length }
    await bench.compare({
      name: `Regex with no literal (${corpus}, ${way})`,
      forge,
      peers,
      target: 0.9,
      rounds,
    })
  }
}

async function glob(bench: Bench, { corpus, ripgrep, library, call, sample, rounds }: Sides) {
  const extensions = sample.files
    .map((file) => extname(file))
    .filter((ending) => /^\.\w+$/.test(ending))
  const globs = [
    `**/*${sample.pick([...new Set(extensions)])}`,
    `**/*${sample.misspeltName().slice(0, 3)}*${sample.pick(extensions)}`,
    `${sample.pick(sample.files).split('/').slice(0, -1).slice(0, 2).join('/')}/**/*${sample.pick(extensions)}`,
  ]
  // ripgrep's glob also brings back ignored files.
  const byRipgrep = async (pattern: string) =>
    (await ripgrep.files(`--glob=${pattern}`)).filter((file) => sample.fileSet.has(file))
  await bench.compare<string[][]>({
    name: `Warm glob, ${globs.length} queries (${corpus}, library)`,
    forge: each(globs, async (pattern) => (await library.glob(pattern)).paths),
    peers: { ripgrep: each(globs, byRipgrep) },
    essence: (answers) => answers.map((paths) => paths.toSorted()),
    target: 10,
    rounds: rounds * 2,
  })
  await bench.compare({
    name: `Warm glob, ${globs.length} queries (${corpus}, MCP)`,
    forge: each(
      globs,
      async (pattern) => (await call<FindValue>('ff_find', { pattern })).value.totalMatched,
    ),
    peers: { ripgrep: each(globs, async (pattern) => (await byRipgrep(pattern)).length) },
    target: 10,
    rounds: rounds * 2,
  })
}

async function fuzzyFind(bench: Bench, { corpus, library, call, fff, sample }: Sides) {
  // The two rank differently, so a name is timed only if fff offers the file that was meant. Forge must.
  const drawn: ReturnType<Sample['misspelling']>[] = []
  while (drawn.length < 8) {
    const one = sample.misspelling()
    const [theirs = []] = await fff.find([one.typed], 20)()
    if (theirs.some(one.isMeant)) drawn.push(one)
  }
  const names = drawn.map(({ typed }) => typed)
  const ways = {
    library: async (name: string) =>
      (await library.find(name, { limit: 20 })).matches.map(({ path }) => path),
    MCP: async (pattern: string) =>
      (await call<FindValue>('ff_find', { pattern, limit: 20 })).value.items.map(
        ({ path }) => path,
      ),
  }
  const byFff = fff.find(names, 20)
  const offersMeant = (paths: string[], index: number) =>
    paths.some((path) => drawn[index]?.isMeant(path))
  for (const [way, find] of Object.entries(ways)) {
    await bench.compare<string[][]>({
      name: `Fuzzy find, ${names.length} names (${corpus}, ${way})`,
      forge: each(names, find),
      peers: { fff: byFff },
      essence: (answers) => answers.map(offersMeant),
      prepare: fff.settle,
      target: 0.83,
      rounds: 9,
    })
  }

  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  // A query may never leave the current turn, and the monitor measures only between turns.
  await each(names, (name) => setTimeout(3).then(() => ways.library(name)))()
  await setTimeout(3)
  delay.disable()
  const longest = delay.max / 1e6
  const about = { target: 'under 10 ms', met: longest < 10 }
  bench.figure(
    `Fuzzy find, longest block of the event loop (${corpus})`,
    milliseconds(longest),
    about,
  )
}

/** The command line starts cold, so its floor is Node's start plus one scan. */
async function commands(bench: Bench, { corpus, root, ripgrep, sample, rounds }: Sides) {
  const forge = commandLine(bench, root)
  const word = sample.word(0.5, 1)
  const pattern = `*${basename(sample.pick(sample.files))}`
  const [node = 0, grep = 0, rgGrep = 0, find = 0, rgFiles = 0] = await timeInTurn(
    [
      () => outputOf(process.execPath, ['-e', '0']),
      () => forge('grep', word),
      () => ripgrep.grep({ patterns: [word] }),
      () => forge('find', pattern),
      () => ripgrep.files(`--glob=${pattern}`),
    ],
    rounds,
  )
  for (const [name, time, peer] of [
    ['grep', grep, rgGrep],
    ['find GLOB', find, rgFiles],
  ] as const) {
    bench.figure(`\`forge ${name}\` (${corpus}, command line)`, milliseconds(time), {
      peer: `node ${milliseconds(node)} + ripgrep ${milliseconds(peer)}`,
      target: 'under 50 ms more',
      met: time - node - peer < 50,
    })
  }
}
