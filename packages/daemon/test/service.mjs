// A process that answers with its id, after blocking for as many milliseconds as it is asked to.
import { serve } from '../src/index.ts'

const [folder, dataDir, idleMs] = process.argv.slice(2)
const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
const service = {
  async command(caller) {
    block(Number(caller.args[0]))
    caller.write(`${process.pid}`)
  },
  async answer(ms) {
    block(ms)
    return process.pid
  },
}
await serve({ folder, dataDir, build: 'test', idleMs: Number(idleMs), open: async () => service })
process.exit()
