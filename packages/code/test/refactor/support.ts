import { globSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect } from 'vitest'
import { scratchWorkspace } from '../../../tools/test/support.ts'

export function project(files, settings = {}) {
  const space = scratchWorkspace(files, settings)
  const tree = () =>
    Object.fromEntries(
      globSync('**', { cwd: space.root, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => join(parentPath, name))
        .map((path) => [
          relative(space.root, path).replaceAll('\\', '/'),
          readFileSync(path, 'utf8'),
        ]),
    )
  const run = (action, args) => space.call('ff_refactor', { action, reason: 'test', ...args })
  return {
    ...space,
    tree,
    run,
    /** Expects exactly these files to differ afterwards; `null` is a file that is gone. */
    async changes(action, args, expected) {
      const before = tree()
      const result = await run(action, args)
      expect(result.value.status, result.text).toBe('applied')
      expect(tree()).toEqual(
        Object.fromEntries(
          Object.entries({ ...before, ...expected }).filter(([, text]) => text !== null),
        ),
      )
      return result
    },
    async refuses(action, args) {
      const before = tree()
      const failure = await space.refusal('ff_refactor', { action, reason: 'test', ...args })
      expect(tree()).toEqual(before)
      return failure
    },
  }
}

/** Moves, checks the files, and checks that moving back gives the original bytes with no memory of it. */
export async function movesAndBack(files, path, to, expected) {
  const space = project(files)
  const result = await space.changes('move', { path, to }, expected)
  const copy = project(space.tree())
  await copy.run('move', { path: to, to: path })
  expect(copy.tree()).toEqual(files)
  return result
}
