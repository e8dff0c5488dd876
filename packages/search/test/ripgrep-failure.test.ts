import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, vi } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Search } from '../src/index.ts'
import { scratch } from './support.ts'

const program = vi.hoisted(() => ({ rgPath: '' }))
vi.mock('@vscode/ripgrep', () => program)

it.each([
  ['a panic', 'echo "thread \'main\' panicked at src/main.rs:1:1:" >&2; exit 101', /101.*panicked/],
  ['a panic in one thread', 'echo "thread \'x\' panicked at a.rs:1:1:" >&2; exit 1', /panicked/],
  ['a crash', 'kill -SEGV $$', /SIGSEGV/],
  ['a missing library', 'exit 127', /127/],
  ['an error of its own', 'echo "rg: out of memory" >&2; exit 2', /out of memory/],
  ['a missing program', undefined, /did not start/],
])('takes %s of ripgrep for an error, not for an empty folder', async (_, script, message) => {
  assume('posix')
  const { base, root } = scratch({ 'a.txt': 'needle\n' })
  program.rgPath = join(base, 'rg')
  if (script) writeFileSync(program.rgPath, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  await using search = new Search({ root, addon: { enabled: false } })
  const failure = { code: 'SEARCH_FAILED', message: expect.stringMatching(message) }

  await expect(search.list()).rejects.toMatchObject(failure)
  await expect(search.grep('needle')).rejects.toMatchObject(failure)
})
