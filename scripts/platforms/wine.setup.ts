// What wine lacks and Windows has is no concern of a test. So one that makes a link, or itself
// starts a program that the prefix does not have, is passed over from here.
import childProcess from 'node:child_process'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { assume } from './assume.ts'

const MISSING = /^(git|gcc|g\+\+|go|cargo|rustc|javac|python3?|pnpm|npm|chromium)$/

/** Forge's own code must get by without them, so only a test's call counts. */
function watch(owner: object, name: string, isLacking: (first: unknown) => boolean): void {
  const original = Reflect.get(owner, name)
  Reflect.set(owner, name, (...args: unknown[]) => {
    const caller = new Error().stack?.split('\n')[2] ?? ''
    if (/[\\/]test[\\/]/.test(caller) && isLacking(args[0])) assume('a whole system')
    return original(...args)
  })
}

watch(fs, 'symlinkSync', () => true)
watch(fs.promises, 'symlink', () => true)
for (const name of ['execFileSync', 'spawnSync']) {
  watch(childProcess, name, (program) => MISSING.test(String(program)))
}
syncBuiltinESMExports()
