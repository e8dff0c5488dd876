import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { Search, type SearchStatus } from '@forge/search'
import { type Bench, milliseconds } from '../bench.ts'
import { mcpServer } from '../interfaces.ts'
import { ripgrepIn } from '../search/peers.ts'
import { residentMegabytes } from '../search/resident.ts'
import { Sample } from '../search/sample.ts'

type Kind = 'rare' | 'common' | 'name'
type Query = [kind: Kind, text: string]

interface Way {
  pid: number
  ask(query: Query): Promise<unknown>
}

const QUERIES = 10_000
/** Shorter words are in so many files that 10,000 queries take minutes. */
const SHORTEST_RARE_WORD = 12
/** As for the timed row of that name. */
const MOST_COMMON_HITS = 40_000

export default async function searchMemory(bench: Bench): Promise<void> {
  for (const corpus of bench.corpora) {
    const root = bench.corpus(corpus)
    const queries = await drawQueries(root)
    for (const [name, open] of Object.entries({ library, MCP: server })) {
      await measure(bench, `${corpus}, ${name}`, await open(bench, root, corpus), queries)
      await bench.finish()
    }
  }
}

async function measure(bench: Bench, name: string, { pid, ask }: Way, queries: Query[]) {
  const sizes: number[] = []
  for (const query of queries) {
    await ask(query)
    sizes.push(residentMegabytes(pid))
  }
  const peak = Math.max(...sizes)
  bench.figure(`Resident memory over 10,000 queries (${name})`, `${peak} MB at most`, {
    target: 'under 350 MB',
    met: peak < 350,
  })
  const medianBefore = (end: number) => sizes.slice(end - 1000, end).sort((a, b) => a - b)[500] ?? 0
  const [early, late] = [medianBefore(QUERIES / 2), medianBefore(QUERIES)]
  bench.figure(`The same, half way and at the end (${name})`, `${early} MB, ${late} MB`, {
    target: 'flat',
    met: late < early * 1.1,
  })
}

async function library(bench: Bench, root: string, corpus: string): Promise<Way> {
  const child = fork(join(import.meta.dirname, '../search/memory.mjs'), [root], { execArgv: [] })
  bench.defer(() => child.kill())
  const ended = new AbortController()
  child.on('exit', () => ended.abort(new Error('the searching process ended')))
  const call = async (...request: unknown[]): Promise<SearchStatus> => {
    child.send(request)
    return (await once(child, 'message', { signal: ended.signal }))[0]
  }
  const start = performance.now()
  const { indexBytes } = await call('warmUp')
  const index = `${milliseconds(performance.now() - start)}, ${Math.round(indexBytes / 2 ** 20)} MB`
  bench.figure(`Building the list and the index (${corpus})`, index)
  return {
    pid: child.pid as number,
    ask: ([kind, text]) =>
      call(kind === 'name' ? 'find' : 'grep', text, kind === 'common' ? {} : { limit: 30 }),
  }
}

async function server(bench: Bench, root: string): Promise<Way> {
  // With the index in the server itself, one process shows all of it.
  const call = await mcpServer(bench, root, { FORGE_DAEMON: '0' })
  return {
    pid: call.pid,
    ask: ([kind, pattern]) => call(kind === 'name' ? 'ff_find' : 'ff_grep', { pattern }),
  }
}

/** One query in 100 is a fuzzy name, and one in 500 a common word. */
async function drawQueries(root: string): Promise<Query[]> {
  const sample = new Sample(root, await ripgrepIn(root).files())
  await using search = new Search({ root, resident: false })
  const draw = async (index: number): Promise<Query> => {
    if (index % 100 === 0) return ['name', sample.misspeltName()]
    const isCommon = index % 500 === 250
    const word = isCommon ? sample.word(0.005, 0.01) : sample.word(0.5, 1)
    const fits = isCommon
      ? (await search.grep(word, { limit: 0 })).total <= MOST_COMMON_HITS
      : word.length >= SHORTEST_RARE_WORD
    return fits ? [isCommon ? 'common' : 'rare', word] : draw(index)
  }
  const queries: Query[] = []
  while (queries.length < QUERIES) queries.push(await draw(queries.length))
  return queries
}
