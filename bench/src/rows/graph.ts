import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Forge, readSettings } from '@forge/tools'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { typeScriptCorpus, typeScriptFiles } from '../graph/corpora.ts'
import { graphAt } from '../graph/score.ts'
import { builtProgram, mcpServer, outputOf } from '../interfaces.ts'
import { npmPackages } from '../packages.ts'

/** Makes each Node process write its peak resident size, in KiB, to a file in the folder `PEAKS`. */
const REPORT_PEAK = `import { writeFileSync } from 'node:fs'
  process.on('exit', () =>
    writeFileSync(process.env.PEAKS + '/' + process.pid, String(process.resourceUsage().maxRSS)))
  if (process.send) process.on('SIGTERM', () => process.exit())`
const WORKER_EXIT_MS = 500

/** Its own command exits before a pipe has taken all of the output. */
const MADGE = `require(process.argv[1])('.', { fileExtensions: ['ts', 'tsx'], tsConfig: 'tsconfig.json' })
  .then((result) => console.log(JSON.stringify(result.obj())))`

export default async function graph(bench: Bench): Promise<void> {
  if (bench.corpora.includes('small')) await importGraph(bench)
  if (bench.corpora.includes('large')) await includeGraph(bench)
}

/** A whole Node process: its output, wall time, and peak memory with that of its workers. */
async function measure(bench: Bench, args: string[], cwd: string, variables = {}) {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`
  const env = { ...variables, NODE_OPTIONS, PEAKS: bench.scratch() }
  const start = performance.now()
  const output = await outputOf(process.execPath, args, { cwd, env })
  const time = performance.now() - start
  const megabytes = async () => {
    await setTimeout(WORKER_EXIT_MS)
    const peaks = readdirSync(env.PEAKS).map((pid) => readFileSync(join(env.PEAKS, pid), 'utf8'))
    return Math.round(peaks.reduce((sum, peak) => sum + Number(peak), 0) / 1024)
  }
  return { time, output, megabytes }
}

async function importGraph(bench: Bench): Promise<void> {
  const root = bench.scratch()
  cpSync(typeScriptCorpus(bench), root, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !path.endsWith('/.git'),
  })
  const files = typeScriptFiles(root)
  const madge = await runMadge(bench, root, files)
  const hub = await checkAgreement(bench, root, madge.edges)

  const dataDir = bench.scratch()
  const command = [builtProgram, 'trace', `impact:${hub}`]
  const env = { FORGE_DATA_DIR: dataDir }
  // Without the hook that reports memory, which takes 10 ms to load.
  const trace = () => outputOf(process.execPath, command, { cwd: root, env })
  const forget = () => rmSync(join(dataDir, 'cache'), { recursive: true, force: true })
  const megabytes = await (await measure(bench, command, root, env)).megabytes()
  const [cold = 0] = await timeInTurn([trace], 5, forget)
  const [restarted = 0] = await timeInTurn([trace], 7)
  const name = `Import graph of ${files.length.toLocaleString('en-US')} TypeScript files`
  for (const [state, time, least] of [
    ['cold', cold, 20],
    ['after a restart', restarted, 60],
  ] as const) {
    const ratio = madge.time / time
    const about = {
      peer: `madge ${milliseconds(madge.time)}`,
      target: `${least}x`,
      met: ratio >= least,
    }
    bench.figure(
      `${name}, ${state} (command line)`,
      `${milliseconds(time)}, ${ratio.toFixed(1)}x`,
      about,
    )
  }
  bench.figure(`${name}, peak memory`, `${megabytes} MB`, {
    peer: `madge ${await madge.megabytes()} MB`,
    target: 'under 350 MB',
    met: megabytes < 350,
  })
  await afterOneEdit(bench, root, files[files.length >> 1] as string)
}

/** Madge takes so long that it runs once. */
async function runMadge(bench: Bench, root: string, files: readonly string[]) {
  const library = join(npmPackages('madge@8.0.0', 'typescript@5.9.2'), 'node_modules/madge')
  const run = await measure(bench, ['--eval', MADGE, library], root)
  const imports: Record<string, string[]> = JSON.parse(run.output)
  const typed = new Set(files)
  const edges = files.flatMap((from) =>
    (imports[from] ?? [])
      .filter((to) => typed.has(to) && to !== from)
      .map((to) => [from, to] as const),
  )
  return { ...run, edges }
}

/** Proves that Forge finds madge's edges, and returns the most depended-on file. */
async function checkAgreement(
  bench: Bench,
  root: string,
  edges: readonly (readonly [string, string])[],
): Promise<string> {
  const graph = await graphAt(root)
  const found = edges.filter(([from, to]) => graph.referrers(to).includes(from)).length
  bench.figure("Madge's edges that Forge has too", `${found} of ${edges.length}`)
  if (found < edges.length * 0.995)
    throw new Error('Forge and madge disagree, so their times do not compare')
  return graph.sources.reduce((a, b) =>
    graph.referrers(b).length > graph.referrers(a).length ? b : a,
  )
}

async function afterOneEdit(bench: Bench, root: string, file: string): Promise<void> {
  const forge = new Forge({ root, settings: readSettings({}, { dataDir: bench.scratch() }) })
  bench.defer(() => forge.dispose())
  const overMcp = await mcpServer(bench, root)
  const args = { target: `file:${file}` }
  const sides = {
    library: () => forge.call('ff_trace', args),
    MCP: () => overMcp('ff_trace', args),
  }
  let edits = 0
  const original = readFileSync(join(root, file), 'utf8')
  const edit = () => writeFileSync(join(root, file), `${original}\nimport './added-${edits++}'\n`)

  for (const [name, ask] of Object.entries(sides)) {
    await ask()
    const checked = async () => {
      const { text } = await ask()
      if (!text.includes(`./added-${edits - 1}`))
        throw new Error(`the answer misses the edit: ${text}`)
    }
    const [time = 0] = await timeInTurn([checked], 21, edit)
    bench.figure(`\`ff_trace\` after one import is added (${name})`, milliseconds(time), {
      target: 'under 30 ms',
      met: time < 30,
    })
  }
}

async function includeGraph(bench: Bench): Promise<void> {
  const env = { FORGE_DATA_DIR: bench.scratch() }
  const trace = () =>
    measure(
      bench,
      [builtProgram, 'trace', 'impact:include/linux/list.h'],
      bench.corpus('large'),
      env,
    )
  const cold = await trace()
  const { time } = cold
  const megabytes = await cold.megabytes()
  const name = "Linux's include graph"
  bench.figure(`${name}, cold`, milliseconds(time), { target: 'under 60 s', met: time < 60_000 })
  bench.figure(`${name}, peak memory`, `${megabytes} MB`, {
    target: 'under 1 GB',
    met: megabytes < 1000,
  })
  bench.figure(`${name}, after a restart`, milliseconds((await trace()).time))
}
