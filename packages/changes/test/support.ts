import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Ledger } from '@forge/ledger'
import { onTestFinished } from 'vitest'
import { ChangeSet, commit } from '../src/index.ts'

/** A temporary folder holding `files`, with a ledger. Removed when the test ends. */
export function scratchFolder(files = {}, options = {}) {
  const base = mkdtempSync(join(tmpdir(), 'changes-'))
  const root = join(base, 'folder')
  mkdirSync(root)
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), content)
  }
  const ledger = new Ledger({ root, dataDir: join(base, 'data') })
  onTestFinished(() => {
    ledger.close()
    rmSync(base, { recursive: true, force: true, maxRetries: 3 })
  })
  return {
    root,
    ledger,
    read: (file) => readFileSync(join(root, file), 'utf8'),
    bytes: (file) => readFileSync(join(root, file)),
    /** Plans in a new change set and commits it. Gives the receipt, with the planner's `result`. */
    async change(plan, more = {}) {
      const changes = new ChangeSet({ root, ...options })
      const result = await plan(changes)
      return { ...(await commit(changes, { ledger, reason: 'test', ...more })), result }
    },
  }
}
