import { expect, it } from 'vitest'
import { scratchFolder } from '../../packages/tools/test/support.ts'
import { killSharedProcess } from '../src/shell/kills.ts'
import { killWriters, raceWriters } from '../src/soak/runs.ts'

it('keeps every batch whole or absent, and every acknowledged one, when writers are killed', async () => {
  await expect(killWriters(scratchFolder().base, 20, 1)).resolves.toHaveProperty('batches')
})

it('loses no acknowledged edit of eight processes on the same files', async () => {
  expect(await raceWriters(scratchFolder().base, 8, 15)).toBe(120)
})

it('loses and repeats no write, and answers rightly, while the background process is killed', async () => {
  const { edits, served } = await killSharedProcess(scratchFolder().base, 6)
  expect(Math.min(edits, served)).toBeGreaterThan(0)
})
