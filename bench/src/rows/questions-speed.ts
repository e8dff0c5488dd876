// Indexing beside semble, and warm questions beside one ripgrep search. The answers cannot be equal:
// the `questions` suite scores them. No question is asked twice.
import { spawn } from 'node:child_process'
import { globSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Forge, readSettings } from '@forge/tools'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { mcpServer } from '../interfaces.ts'
import { pythonPackages } from '../packages.ts'
import { questionsIn } from '../questions/sets.ts'
import { ripgrepIn } from '../search/peers.ts'

const ROUNDS = 3
const ABOUT_SYSTEMS = [
  'which process is killed when memory runs out',
  'where is the TCP congestion window reduced after packet loss',
  'how are dirty pages written back to disk',
  'how does the scheduler pick the next task to run',
  'parse the command line',
  'how is a signal delivered to a process',
  'where are random numbers seeded',
  'how is a certificate chain verified',
  'resolve a symbolic link in a path',
  'how are timers kept in order',
  'where is a file mapped into memory',
  'compress a stream with deflate',
]

export default async function questionsSpeed(bench: Bench): Promise<void> {
  const packages = questionsIn(join(import.meta.dirname, '../../questions/tuning.jsonl'))
  for (const [root, own] of packages) {
    await warm(
      bench,
      own[0]?.corpus ?? root,
      root,
      own.map(({ query }) => query),
    )
  }
  for (const name of bench.corpora) await warm(bench, name, bench.corpus(name), ABOUT_SYSTEMS)
  // Last, since a process that has grown takes longer to start ripgrep.
  await indexing(bench, [...packages.keys()])
}

/** Both sides are loaded already, and start from nothing for each package. Forge also answers once. */
async function indexing(bench: Bench, roots: readonly string[]): Promise<void> {
  const env = {
    ...process.env,
    PYTHONPATH: pythonPackages('semble==0.7.0', 'tokenizers<0.23'),
    HF_HUB_OFFLINE: '1',
    XDG_CACHE_HOME: bench.scratch(),
  }
  const semble = spawn('python3', ['-P', join(import.meta.dirname, '../questions/semble.py')], {
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  bench.defer(() => semble.stdin.end())
  const replies = createInterface({ input: semble.stdout })[Symbol.asyncIterator]()
  const bySemble = async () => {
    for (const root of roots) {
      semble.stdin.write(`${root}\n`)
      if ((await replies.next()).done) throw new Error('semble ended')
    }
  }
  const byForge = async () => {
    for (const root of roots) {
      const settings = readSettings({}, { dataDir: bench.scratch(), resident: false })
      const forge = new Forge({ root, settings })
      const result = await forge.call('ff_find', { about: 'where are errors reported' })
      await forge.dispose()
      if (result.isError || result.negative) throw new Error(result.text)
    }
  }
  await timeInTurn([byForge, bySemble], 1)
  const [ours = 0, theirs = 0] = await timeInTurn([byForge, bySemble], ROUNDS)
  const peer = `semble ${milliseconds(theirs)}`
  bench.figure(`indexing ${roots.length} packages`, milliseconds(ours), {
    peer,
    target: '2x',
    met: 2 * ours <= theirs,
  })
  await bench.finish()
}

async function warm(bench: Bench, name: string, root: string, [first, ...others]: string[]) {
  const dataDir = bench.scratch()
  const call = await mcpServer(bench, root, { FORGE_DATA_DIR: dataDir, FORGE_DAEMON: '0' })
  const ripgrep = ripgrepIn(root)
  const grep = () => ripgrep.grep({ patterns: ['a_rare_name'] })
  await grep()
  let isWhole = false
  const ask = async () => {
    isWhole = !(await call('ff_find', { about: first })).text.includes('Incomplete')
  }
  const [cold = 0] = await timeInTurn([ask], 1)
  const [ours = 0, theirs = 0] = await timeInTurn(
    [() => call('ff_find', { about: others.pop() }), grep],
    others.length,
  )
  const peer = `ripgrep ${milliseconds(theirs)}`
  bench.figure(`warm question (${name}, MCP)`, milliseconds(ours), {
    peer,
    target: '1x',
    met: ours <= theirs,
  })
  if (name === 'large') {
    const bytes = globSync('**/*.segment', { cwd: dataDir }).reduce(
      (sum, file) => sum + statSync(join(dataDir, file)).size,
      0,
    )
    bench.figure('first answer (large)', milliseconds(cold), {
      target: '30 s',
      met: isWhole && cold < 30_000,
    })
    bench.figure('later answers (large)', milliseconds(ours), { target: '100 ms', met: ours < 100 })
    bench.figure('index (large)', `${Math.ceil(bytes / 2 ** 20)} MB`, {
      target: '300 MB',
      met: bytes < 300 * 2 ** 20,
    })
  }
  await bench.finish()
}
