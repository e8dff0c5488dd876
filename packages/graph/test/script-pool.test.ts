import { expect, it, onTestFinished, vi } from 'vitest'
import { ScriptPool } from '../src/script-pool.ts'

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 8 }))

it.each([
  [undefined, 1],
  [2, 2],
])('with workers %s on eight cores, starts %i', async (workers, started) => {
  const fork = vi.spyOn(process.getBuiltinModule('node:child_process'), 'fork')
  const pool = new ScriptPool(workers)
  onTestFinished(() => {
    pool.close()
    fork.mockRestore()
  })
  const script = { text: 'run()\n'.repeat(200), syntax: 'js' }
  await Promise.all(Array.from({ length: 100 }, () => pool.extract(script)))
  expect(fork).toHaveBeenCalledTimes(started)
})
