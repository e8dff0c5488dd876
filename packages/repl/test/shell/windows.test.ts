import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it, onTestFinished, vi } from 'vitest'
import { assume } from '../../../../scripts/platforms/assume.ts'
import { scratchFolder } from '../../../tools/test/support.ts'
import { isRunning, scratchConsole } from './support.ts'

it.each([false, true])('passes quotes to cmd.exe as they are (terminal: %s)', async (tty) => {
  assume('windows')
  const { ok, read } = scratchConsole()
  await ok('exec_command', { cmd: 'echo two "a b"> "the file.txt"', tty, yield_time_ms: 20_000 })
  expect(read('the file.txt')).toBe('two "a b"\r\n')
})

it.each(['a program', 'a shell’s child'])('ends %s when its process is killed', async (what) => {
  assume('windows')
  // Wine's taskkill knows no trees.
  if (what !== 'a program') assume('a whole system')
  const argv =
    what === 'a program' ? ['node', 'wait.cjs'] : ['cmd.exe', '/d', '/s', '/c', '"node wait.cjs"']
  const { root, read } = scratchFolder({
    'wait.cjs': "require('fs').writeFileSync('pid', `${process.pid}`), setInterval(() => {}, 99)",
  })
  const program = `
    const { Job, Reaper } = await import('${new URL('../../../run/dist/index.js', import.meta.url)}')
    const argv = ${JSON.stringify(argv)}
    await new Job('', new Reaper()).start({ argv, cwd: process.argv[1], env: process.env }, false)`
  const host = spawn(process.execPath, ['--input-type=module', '--eval', program, root])
  onTestFinished(() => host.kill())
  const soon = (check) => vi.waitFor(check, { timeout: 30_000 })
  await soon(() => expect(existsSync(join(root, 'pid')) && isRunning(read('pid'))).toBe(true))

  host.kill('SIGKILL')
  await soon(() => expect(isRunning(read('pid'))).toBe(false))
})
