import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import { expect, it } from 'vitest'
import { builtProgram, scratchProgram } from './support.ts'

const LINES = 50_000

function grepWithMuchOutput(...nodeFlags) {
  const { root, env } = scratchProgram({ 'a.txt': 'needle in é haystack\n'.repeat(LINES) })
  return spawn(process.execPath, [...nodeFlags, builtProgram, 'grep', 'needle'], { cwd: root, env })
}

it('ends quietly when its reader closes the pipe early', async () => {
  const child = grepWithMuchOutput()
  const [complaints, closed] = [text(child.stderr), once(child, 'close')]
  await once(child.stdout, 'data')
  child.stdout.destroy()

  expect([await complaints, await closed]).toEqual(['', [0, null]])
})

it('gives a slow reader every line, also through a pipe that does not block', async () => {
  // Opening the stream is what makes the pipe non-blocking.
  const child = grepWithMuchOutput('--import=data:text/javascript,process.stdout')
  await once(child.stdout, 'readable')
  await setTimeout(100)

  const rows = Array.from({ length: LINES }, (_, at) => `a.txt:${at + 1}:needle in é haystack\n`)
  expect(await text(child.stdout)).toBe(rows.join(''))
})

it.each([
  [['read', 'gone.ts'], 'forge find locates'],
  [['read', 'a.ts#gone'], 'forge outline lists'],
  [['def', 'zzqqzz'], 'forge grep searches'],
  [['find', 'zzqqzz'], 'use forge grep'],
  [['outline', 'b.txt'], 'with forge grep'],
  [['call', 'ff_read', '{"files": ["gone.ts"]}'], 'ff_find locates'],
])('advises in the terms of its caller: %j', (args, advice) => {
  const { stdout, stderr } = scratchProgram({ 'a.ts': 'let a\n', 'b.txt': 'b\n' }).run(args)
  expect(stdout + stderr).toContain(advice)
})
