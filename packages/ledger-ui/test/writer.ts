// An agent that never rests: a batch every 300 ms, whose number it prints, until its input ends.
import { setTimeout as sleep } from 'node:timers/promises'
import { Ledger } from '../../ledger/src/index.ts'

const [root = '', dataDir = '', actor] = process.argv.slice(2)
const ledger = new Ledger({ root, dataDir })
process.stdin.resume()
for (let count = 0; !process.stdin.readableEnded; count++) {
  const changes = [{ file: `busy/${count}.txt`, before: null, after: Buffer.from(`${count}\n`) }]
  const { batch } = await ledger.commit({ reason: `Busy ${count}`, actor, changes })
  process.stdout.write(`${batch?.id}\n`)
  await sleep(300)
}
ledger.close()
