import { execFileSync } from 'node:child_process'
import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { scratchProgram } from './support.ts'

const git = (root, ...args) =>
  execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.invalid', ...args], {
    cwd: root,
  })

it.each([
  ['nothing', () => undefined, /^verify passed/],
  [
    'a removal',
    (root) => rmSync(join(root, 'lib'), { recursive: true }),
    /^verify failed, since the start: imports partial.*a\.ts:1 .*lib\/log\.ts/s,
  ],
  ['git rm', (root) => git(root, 'rm', '-q', 'lib/log.ts'), /^verify failed.*lib\/log\.ts/s],
  [
    'a write',
    (root) => writeFileSync(join(root, 'lib/log.ts'), 'export function log(s: number) {}\n'),
    /^verify partial.*types partial/,
  ],
])('checks a session with no checkpoint after %s by another program', (_, act, verdict) => {
  const folder = scratchProgram({
    'tsconfig.json': '{}',
    'lib/log.ts': 'export function log(s: string) {}\n',
    'a.ts': "import { log } from './lib/log'\nlog('x')\nexport const K = 1\n",
  })
  for (const args of [
    ['init', '-q'],
    ['add', '-A'],
    ['commit', '-qm', 'first'],
  ])
    git(folder.root, ...args)
  folder.run(['replace', 'K = 1', 'K = 2'])
  act(folder.root)
  expect(folder.run(['check'], { env: { ...folder.env, FORGE_TYPES: '1' } }).stdout).toMatch(
    verdict,
  )
})
