import { chmodSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { searchOf } from '@forge/workspace'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { checkpoint } from '../../src/index.ts'
import { recordedWorkspace } from './support.ts'

const path = fc.constantFrom('a', 'b', 'a/a', 'a/b', 'b/a', 'a/b/c', 'c/d/e')
const change = fc.tuple(
  fc.constantFrom('write', 'write', 'remove', 'move', 'chmod', 'ignore'),
  path,
  path,
)

it('misses nothing by following the change feed that checking every file would find', async () => {
  const space = recordedWorkspace({ seed: '0' })
  const at = (file) => join(space.root, file)
  let count = 0
  const changes = {
    write: (file) => space.write(file, `${count++}`),
    remove: (file) => rmSync(at(file), { recursive: true }),
    move: (file, other) => renameSync(at(file), at(other)),
    chmod: (file) => chmodSync(at(file), count++ % 2 ? 0o700 : 0o755),
    ignore: (file) => space.write('.gitignore', `/${file}\n`),
  }
  const sweeper = space.open({ resident: false })
  await (await searchOf(space.forge.workspace)).warmUp()
  await checkpoint(space.forge.context())

  const property = fc.asyncProperty(fc.array(change, { maxLength: 5 }), async (steps) => {
    for (const [kind, file, other] of steps) {
      try {
        changes[kind](file, other)
      } catch {
        // The path is missing, or a file stands where a folder would.
      }
    }
    await checkpoint(space.forge.context())
    expect((await checkpoint(sweeper.context())).status).toBe('unchanged')
  })
  await fc.assert(property, { seed: 4, numRuns: 150, endOnFailure: true })
})
