import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const reason = 'test'
const FILES = { 'a.ts': 'old(1)\nold(\n  2,\n)\n', 'lib/b.py': 'old(3)\r\n', 'c.md': 'old(4)\n' }

describe('ff_refactor replace', () => {
  const args = { action: 'replace', find: 'old(', replaceWith: 'fresh(', path: '!*.md' }

  it('changes the files of path as one batch, which one undo takes back', async () => {
    const { call, read } = scratchWorkspace(FILES)
    const { value, text } = await call('ff_refactor', { ...args, reason })
    expect(value).toMatchObject({ batch: 1, places: 3, files: ['a.ts', 'lib/b.py'], skipped: [] })
    expect(text).toMatch(
      /^Replaced 3 places in 2 files \(batch 1\).*\na\.ts:1\n- old\(1\)\n\+ fresh\(1\)/,
    )
    expect([read('lib/b.py'), read('c.md')]).toEqual(['fresh(3)\r\n', 'old(4)\n'])
    await call('ff_rollback', { latest: true, dryRun: false, reason })
    expect(Object.keys(FILES).map(read)).toEqual(Object.values(FILES))
  })

  it('shows the diff in a dry run, which a host takes in place of a read', async () => {
    const { call, read, write } = scratchWorkspace(FILES)
    const planned = []
    const guardWrite = (files, run) => planned.push(...files) && run()
    const host = { actor: 's', guardWrite }
    const { text } = await call('ff_refactor', { ...args, dryRun: true }, { host })
    expect(text).toContain('-old(1)\n-old(\n+fresh(1)\n+fresh(\n')
    expect(read('a.ts')).toBe(FILES['a.ts'])

    write('a.ts', 'old(5)\n')
    await call('ff_refactor', { ...args, reason }, { host })
    expect(planned.map(({ unseen }) => unseen)).toEqual([undefined, true])
  })

  it('tells no match from a match that it cannot change', async () => {
    const { call } = scratchWorkspace({ 'a.txt': Buffer.from('é old(', 'latin1'), b: '\0old(' })
    const { negative, text } = await call('ff_refactor', { ...args, reason })
    expect([negative, text]).toEqual([
      true,
      expect.stringMatching(/Skipped \(not UTF-8.*: a\.txt\nSkipped \(binary\): b$/),
    ])
  })
})

it('ff_edit applies a patch of several files, or none of it', async () => {
  const { call, refusal, read } = scratchWorkspace(FILES)
  const block = (file, find) => `${file}\n<<<<<<< SEARCH\n${find}\n=======\nf(\n>>>>>>> REPLACE\n`
  await refusal('ff_edit', { patch: block('c.md', 'old(4)') + block('a.ts', 'absent'), reason })
  expect(read('c.md')).toBe(FILES['c.md'])
  const { text } = await call('ff_edit', {
    patch: block('c.md', 'old(4)') + block('lib/b.py', 'old(3)'),
    reason,
  })
  expect(text).toMatch(/^lib\/b\.py: New syntax error.*\nApplied as batch 1:\n {2}update c\.md\n/)
})
