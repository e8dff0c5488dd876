// What wine lacks and Windows has is no concern of a test. So one that makes a link, needs TCP, or
// itself starts a program that the prefix does not have, is passed over from here.
import childProcess from 'node:child_process'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { Server } from 'node:net'
import { assume } from './assume.ts'

const MISSING = /^(git|gcc|g\+\+|go|cargo|rustc|javac|python3?|pnpm|npm|chromium)$/

function skipOn(owner: object, name: string, isLacking: (first: unknown) => boolean): void {
  const original = Reflect.get(owner, name)
  Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
    if (isLacking(args[0])) assume('a whole system')
    return original.apply(this, args)
  })
}

/** Forge's own code must get by without those programs, so only a test's call counts. */
const isCalledByTest = () => /[\\/]test[\\/]/.test(new Error().stack?.split('\n')[4] ?? '')

skipOn(fs, 'symlinkSync', () => true)
skipOn(fs.promises, 'symlink', () => true)
skipOn(Server.prototype, 'listen', (address) => typeof address !== 'string')
for (const name of ['execFileSync', 'spawnSync']) {
  skipOn(childProcess, name, (program) => MISSING.test(String(program)) && isCalledByTest())
}
syncBuiltinESMExports()
