// Whole processes of the installed command, with the background process up.
import { ok } from 'node:assert/strict'
import { setTimeout } from 'node:timers/promises'
import { hasSymbols } from '@forge/symbols'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import type { CorpusName } from '../corpora.ts'
import { ripgrepIn } from '../search/peers.ts'
import { Sample } from '../search/sample.ts'
import { inOneShell, installedCommand } from '../shell/command.ts'

/** Calls in one timed shell, so that starting that shell from Node counts for little. */
const CALLS = 10
const MOST_SELECTIVE_HITS = 20
const ROUNDS = 7

export default async function shell(bench: Bench): Promise<void> {
  for (const corpus of bench.corpora) {
    await reads(bench, corpus)
    await bench.finish()
  }
}

async function reads(bench: Bench, corpus: CorpusName): Promise<void> {
  const root = bench.corpus(corpus)
  const forge = installedCommand(bench, root)
  const ripgrep = ripgrepIn(root)
  const sample = new Sample(root, await ripgrep.files())
  await forge.settle()

  const words = await draw(async () => {
    const word = sample.word(0.5, 1)
    const hits = (await forge.run('grep', word)).split('\n').length - 1
    return hits > 0 && hits <= MOST_SELECTIVE_HITS ? word : undefined
  })
  const searches = inOneShell(root, words.map(ripgrep.commandFor))
  await bench.compare({
    name: `Selective \`forge grep\`, ${CALLS} calls (${corpus})`,
    forge: forge.inOneShell(words.map((word) => ['grep', word])),
    peers: { ripgrep: searches },
    // Forge cuts long lines, so the places are compared.
    essence: (rows) => rows.match(/^.*?:\d+:/gm)?.sort(),
    target: corpus === 'small' ? 15 : 100,
  })

  const symbols = await draw(async () => {
    const file = sample.pick(sample.files)
    if (!hasSymbols(file) || !/\.(c|go|py|rs|java|[jt]sx?)$/.test(file)) return undefined
    const { items } = JSON.parse(await forge.run('outline', file, '--json'))
    const name: string | undefined = items.find(isTopFunction)?.name
    return name === undefined ? undefined : { file, name }
  })
  const commands = {
    def: symbols.map(({ name }) => ['def', name]),
    read: symbols.map(({ file, name }) => ['read', `${file}#${name}`]),
    outline: symbols.map(({ file }) => ['outline', file]),
    find: symbols.map(() => ['find', sample.misspeltName()]),
    trace: symbols.map(({ file }) => ['trace', file]),
  }
  for (const [name, lines] of Object.entries(commands)) {
    const ours = forge.inOneShell(lines)
    const alone = await forge.inOneShell(lines.slice(0, 1), { FORGE_DAEMON: '0' })()
    ok((await ours()).startsWith(alone), `forge ${name} gives another answer in its own process`)
    await setTimeout(3000)
    const [time = 0, peer = 0] = await timeInTurn([ours, searches], ROUNDS)
    bench.figure(`\`forge ${name}\`, a call (${corpus})`, milliseconds(time / CALLS), {
      peer: `one ripgrep search ${milliseconds(peer / CALLS)} (${(peer / time).toFixed(1)}x)`,
      target: '10x',
      met: peer / time >= 10,
    })
  }
}

function isTopFunction({ kind, level, name }: { kind: string; level: number; name: string }) {
  return kind === 'function' && level === 1 && name.length > 7
}

async function draw<Item>(attempt: () => Promise<Item | undefined>): Promise<Item[]> {
  const items: Item[] = []
  while (items.length < CALLS) {
    const item = await attempt()
    if (item !== undefined) items.push(item)
  }
  return items
}
