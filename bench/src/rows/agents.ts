// The memory of five agents' servers on one repository, with all the processes behind them.
import { setTimeout } from 'node:timers/promises'
import { hasSymbols } from '@forge/symbols'
import type { Bench } from '../bench.ts'
import { mcpServer } from '../interfaces.ts'
import { ripgrepIn } from '../search/peers.ts'
import { residentMegabytes } from '../search/resident.ts'
import { Sample } from '../search/sample.ts'
import { installedCommand } from '../shell/command.ts'

export default async function agents(bench: Bench): Promise<void> {
  for (const corpus of bench.corpora) {
    const root = bench.corpus(corpus)
    const sample = new Sample(root, await ripgrepIn(root).files())
    const sources = sample.files.filter((file) => hasSymbols(file))
    const forge = installedCommand(bench, root)
    const servers: number[] = []
    const sizes: number[] = []
    for (const count of [1, 5]) {
      while (servers.length < count) {
        const call = await mcpServer(bench, root, forge.env)
        servers.push(call.pid)
        for (let task = 0; task < 10; task++) {
          await call('ff_find', { pattern: sample.misspeltName() })
          await call('ff_grep', { pattern: sample.word(0, 1) })
          await call('ff_symbols', { path: sample.pick(sources) })
        }
        await call('ff_symbols', { symbol: sample.word(0.9, 1) })
      }
      const shared = await forge.settle()
      await setTimeout(4000)
      sizes.push(residentMegabytes(shared, servers))
    }
    const [one = 0, five = 0] = sizes
    bench.figure(`Five agents on one repository (${corpus})`, `${five} MB`, {
      peer: `one agent ${one} MB (${(five / one).toFixed(2)}x)`,
      target: 'within 2x',
      met: five <= 2 * one,
    })
    await bench.finish()
  }
}
