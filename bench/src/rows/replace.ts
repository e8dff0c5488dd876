// Replacement across about 1,000 files, against sed, Perl and ast-grep. Equal answers are equal trees.
import { execFileSync } from 'node:child_process'
import { cpSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Bench, milliseconds } from '../bench.ts'
import type { CorpusName } from '../corpora.ts'
import { builtProgram, commandLine, mcpServer, outputOf } from '../interfaces.ts'
import { npmPackages } from '../packages.ts'

/** A function that about 1,000 files call, by the language of the corpus. */
const CALLS = [
  { name: 'expect', extension: 'ts' },
  { name: 'Fatalf', extension: 'go', receiver: true },
  { name: 'kmemdup', extension: 'c' },
]

export default async function replace(bench: Bench): Promise<void> {
  const installed = join(
    npmPackages('@ast-grep/cli@0.51.3', '@vscode/ripgrep@1.18.0'),
    'node_modules',
  )
  const [astGrep = '', rg = ''] = ['@ast-grep/cli-*/ast-grep', '@vscode/ripgrep*/bin/rg'].map(
    (glob) => join(installed, globSync(glob, { cwd: installed })[0] ?? glob),
  )
  for (const corpus of bench.corpora) await inCorpus(bench, corpus, { astGrep, rg })
  await growth(bench)
}

async function inCorpus(bench: Bench, corpus: CorpusName, { astGrep, rg }: Record<string, string>) {
  const root = join(bench.scratch(), 'copy')
  cpSync(bench.corpus(corpus), root, { recursive: true, verbatimSymlinks: true })
  const shell = (line: string) => execFileSync('sh', ['-c', line], { cwd: root, encoding: 'utf8' })
  const counted = CALLS.map((call) => ({
    ...call,
    files: Number(shell(`git grep -lF '${call.name}(' -- '*.${call.extension}' | wc -l`)),
  }))
  const { name, extension, receiver, files } = counted.reduce((a, b) => (b.files > a.files ? b : a))
  const glob = `*.${extension}`
  const forge = commandLine(bench, root)
  const tree = () => shell('git add -A && git write-tree')
  const original = tree()
  const listed = `${rg} -l0 --hidden -F '${name}(' -g '${glob}' . | xargs -0`

  // Each run writes another name, so that neither store has the new content already.
  const fresh = (run: (to: string) => unknown) => {
    let round = 0
    return async () => void (await run(`${name}${++round}`))
  }
  const compare = (
    work: string,
    target: number | undefined,
    ours: (to: string) => string[],
    peer: string,
    line: (to: string) => string,
  ) =>
    bench.compare({
      name: `${work} in ${files} files, durable and recorded (${corpus})`,
      forge: fresh((to) => forge('replace', ...ours(`${to}${work[0]}`), glob)),
      peers: { [peer]: fresh((to) => shell(line(`${to}${work[0]}`))) },
      essence: tree,
      async prepare() {
        shell('git reset -q --hard')
        await forge('checkpoint')
      },
      target,
      rounds: 5,
    })

  const sed = (to: string) => `${listed} sed -i 's/${name}(/${to}(/g' && git add -A`
  await compare('Text', 1, (to) => [`${name}(`, `${to}(`], 'rg, sed, git add', sed)
  const regex = `\\b${name}\\((\\s*)([\\w.]+|"[^"\\n]*")([,)])`
  await compare(
    'Regex',
    undefined,
    (to) => ['--regex', regex, `${to}($1$2$3`],
    'rg, perl, git add',
    (to) => `${listed} perl -0pi -e 's/${regex}/${to}($1$2$3/g' && git add -A`,
  )
  const call = (callee: string) =>
    `${receiver ? '$T.' : ''}${callee}($A, $B)`.replace(', $B', extension === 'ts' ? '' : ', $B')
  await compare(
    'Syntax',
    2,
    (to) => ['--syntax', call(name), call(to)],
    'ast-grep',
    (to) =>
      `${astGrep} run -U -p '${call(name)}' -r '${call(to)}' --globs '${glob}' --no-ignore hidden 2>&1`,
  )

  shell('git reset -q --hard')
  await forge('replace', '--syntax', call(name), call('undone'), glob)
  await forge('undo', '--yes')
  bench.figure(`One undo after it (${corpus})`, 'every byte back', {
    target: 'the first tree',
    met: tree() === original,
  })

  const tool = await mcpServer(bench, root)
  const request = { action: 'replace', path: glob, find: `${name}(`, reason: 'bench' }
  await bench.compare({
    name: `Text in ${files} files, durable and recorded (${corpus}, MCP)`,
    forge: fresh((to) => tool('ff_refactor', { ...request, replaceWith: `${to}M(` })),
    peers: { 'rg, sed, git add': fresh((to) => shell(sed(`${to}M`))) },
    essence: tree,
    async prepare() {
      shell('git reset -q --hard')
      await tool('ff_history', { limit: 1 })
    },
    target: 1,
    rounds: 5,
  })
}

/** Ten times the files should take about ten times the time, and no more than that in memory. */
async function growth(bench: Bench): Promise<void> {
  const text = readFileSync(new URL('../bench.ts', import.meta.url), 'utf8')
  const report =
    'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))'
  const measure = async (count: number) => {
    const root = bench.scratch()
    for (let at = 0; at < count; at++) {
      if (at % 100 === 0) mkdirSync(join(root, `part${at / 100}`))
      writeFileSync(join(root, `part${Math.floor(at / 100)}`, `${at}.ts`), `${text}// ${at}\n`)
    }
    const start = performance.now()
    const args = ['--import', report, builtProgram, 'replace', 'printRow(', 'writeRow(']
    const env = { FORGE_DATA_DIR: bench.scratch(), FORGE_DAEMON: '0' }
    const output = await outputOf(process.execPath, args, { cwd: root, env })
    const [time, megabytes] = [
      performance.now() - start,
      Number(output.trim().split('\n').at(-1)) / 1024,
    ]
    return { time, megabytes, text: `${milliseconds(time)}, ${megabytes.toFixed(0)} MB` }
  }
  const [tenth, whole] = [await measure(2000), await measure(20_000)]
  bench.figure('Growth: replace in 20,000 files', whole.text, {
    peer: `2,000 files ${tenth.text}`,
    target: 'under 15 times either',
    met: whole.time < tenth.time * 15 && whole.megabytes < tenth.megabytes * 15,
  })
}
