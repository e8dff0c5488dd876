import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { vi } from 'vitest'

export const FILE_STEPS = [
  ...['openSync', 'writeFileSync', 'fchmodSync', 'fsync', 'fsyncSync', 'ftruncateSync'],
  ...['renameSync', 'unlinkSync', 'mkdirSync'],
].map((name) => [fs, name])

export const failure = (fields) => Object.assign(new Error('injected'), fields)

/** Runs `work`, calling `interfere` with the number of each step before it is taken. */
export async function withSteps(steps, interfere, work) {
  let count = 0
  let interfering = false
  const spies = steps.map(([owner, name]) => {
    const real = owner[name]
    return vi.spyOn(owner, name).mockImplementation(function (...args) {
      if (!interfering && args[0] !== 'ROLLBACK') {
        interfering = true
        try {
          interfere(++count, name)
        } finally {
          interfering = false
        }
      }
      return real.apply(this, args)
    })
  })
  syncBuiltinESMExports()
  const error = await work().then(
    () => undefined,
    (thrown) => thrown,
  )
  for (const spy of spies) spy.mockRestore()
  syncBuiltinESMExports()
  return { error, count }
}
