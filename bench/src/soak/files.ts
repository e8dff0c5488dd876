import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { FileChange } from '@forge/ledger'

/** Two names of one file, which the ledger must write in place. A commit gives only the first. */
export const LINKED_FILE = 'linked.txt'
export const TWIN_FILE = 'src/twin.txt'

/** The whole workspace after `batch`: files that change, one that moves, and sizes that vary. */
export function filesAfter(batch: number): Map<string, Buffer> {
  const names = ['a.txt', 'src/b.txt', LINKED_FILE, `side-${batch % 2}/deep/moved.txt`]
  // With this many, the addon writes the plain ones. They go in one batch of every four.
  for (let at = 0; at < 16 && batch % 4 > 0; at++) names.push(`many/${at}.txt`)
  const files = new Map(
    names.map((name, index) => {
      const lines = 1 + (((batch + index) * 7919) % 3000)
      return [name, Buffer.from(`${name} in batch ${batch}\n`.repeat(lines))]
    }),
  )
  return files.set(TWIN_FILE, files.get(LINKED_FILE) as Buffer<ArrayBuffer>)
}

export function changesOf(root: string, batch: number): FileChange[] {
  const wanted = filesAfter(batch)
  const files = new Set([...filesAfter(batch - 1).keys(), ...wanted.keys()])
  files.delete(TWIN_FILE)
  return [...files].map((file) => ({
    file,
    before: existsSync(join(root, file)) ? readFileSync(join(root, file)) : null,
    after: wanted.get(file) ?? null,
  }))
}
