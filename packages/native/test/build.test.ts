// The addon is optional, so nothing about cargo may stop the build.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'

const BUILD = `await (await import('./tsup.config.ts')).default[0].onSuccess()`

it.each([
  ['is missing', undefined],
  ['has no toolchain', 'echo "rustup could not choose a version" >&2; exit 1'],
  ['is too old', '[ "$1" = --version ] || { echo "requires rustc 1.95" >&2; exit 101; }'],
  ['answers nonsense', 'echo nonsense'],
])('warns once, and goes on, if cargo %s', (_, script) => {
  assume('posix')
  const folder = mkdtempSync(join(tmpdir(), 'forge-cargo-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  if (script) writeFileSync(join(folder, 'cargo'), `#!/bin/sh\n${script}\n`, { mode: 0o755 })

  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', BUILD], {
    cwd: join(import.meta.dirname, '..'),
    env: { PATH: folder },
    encoding: 'utf8',
  })
  expect(status, stderr).toBe(0)
  expect(stderr.match(/^forge: .*Rust 1\.95.*Forge works without them/gm)).toHaveLength(1)
  expect(stderr).not.toMatch(/^\s+at /m)
})
