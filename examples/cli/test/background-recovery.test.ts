// Whatever happens to the background process, the next command answers and leaves a sound one.

import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { beforeEach, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { builtProgram, eventually, sharingProgram } from './support.ts'

const FILES = { 'a.txt': 'needle\n' }
const FOUND = { status: 0, stdout: 'a.txt:1:needle\n', stderr: '' }

/** The living background processes of a folder. */
function processesOf(root) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split(
    '\n',
  )
  return rows
    .filter((row) => row.includes(`background.js ${root} `))
    .map((row) => parseInt(row, 10))
}

async function replaced({ root, status }, old) {
  await eventually(async () => {
    const { pid = old } = await status()
    expect(pid).not.toBe(old)
    expect(processesOf(root)).toEqual([pid])
  })
}

beforeEach(() => assume('posix'))

it('leaves one process when twenty clients start at once', async () => {
  const program = sharingProgram(FILES)
  const clients = Array.from({ length: 20 }, () => program.start(['grep', 'needle']))

  const printed = await Promise.all(clients.map((client) => text(client.stdout)))

  expect(new Set(printed)).toEqual(new Set([FOUND.stdout]))
  await replaced(program, 0)
})

it('takes the socket of a process that was killed', async () => {
  const program = sharingProgram(FILES)
  const pid = await program.up()
  process.kill(pid, 'SIGKILL')

  expect(program.run(['grep', 'needle'])).toMatchObject(FOUND)
  await replaced(program, pid)
})

it('replaces a process that hangs', async () => {
  const program = sharingProgram(FILES)
  const pid = await program.up()
  process.kill(pid, 'SIGSTOP')

  expect(program.run(['grep', 'needle'])).toMatchObject(FOUND)
  await replaced(program, pid)
})

it('gives a hook its input again if the process dies after reading it', async () => {
  const { up, start, status, run } = sharingProgram(FILES)
  const pid = await up()
  const call = start(['call', 'ff_grep', '-'])
  call.stdin.write(`${' '.repeat(1 << 20)}{"pattern":`)
  // A pipe this full drains only once the client has been asked for its input.
  await once(call.stdin, 'drain')
  process.kill(pid, 'SIGKILL')
  call.stdin.end('"needle"}')

  expect(await text(call.stdout)).toBe('a.txt\n1: needle\n')
  await eventually(async () => expect(await status()).toHaveProperty('pid'))
  expect(run(['grep', 'needle'])).toMatchObject(FOUND)
})

it('is replaced by a client of another build', async () => {
  const program = sharingProgram(FILES)
  const pid = await program.up()
  const [dist, upgraded] = [dirname(builtProgram), join(program.base, 'dist')]
  fs.cpSync(dist, upgraded, { recursive: true, filter: (path) => !path.endsWith('runtime') })
  fs.symlinkSync(join(dist, 'runtime'), join(upgraded, 'runtime'))
  fs.symlinkSync(join(dist, '../../../node_modules'), join(program.base, 'node_modules'))
  fs.writeFileSync(join(upgraded, 'package.json'), '{"type": "module"}')
  fs.writeFileSync(join(upgraded, 'build-id'), 'newer')

  const options = { cwd: program.root, env: program.env, encoding: 'utf8' }
  const ran = spawnSync(process.execPath, [join(upgraded, 'forge.js'), 'grep', 'needle'], options)

  expect(ran).toMatchObject(FOUND)
  await replaced(program, pid)
  expect(await program.status()).toMatchObject({ build: 'newer' })
})

it.each(['root', 'dataDir'])('ends when its %s is deleted', async (name) => {
  const program = sharingProgram(FILES)
  await program.up()

  fs.rmSync(program[name], { recursive: true })

  await eventually(() => expect(processesOf(program.root)).toEqual([]))
})

it.each(['starting', 'up'])('leaves a data folder deleted, if it was %s then', async (state) => {
  const { up, run, root, dataDir } = sharingProgram(FILES)
  if (state === 'up') await up()
  expect(run(['find', Object.keys(FILES)[0]]).status).toBe(0)

  fs.rmSync(dataDir, { recursive: true, maxRetries: 5 })

  await eventually(() => expect(processesOf(root)).toEqual([]))
  expect(fs.existsSync(dataDir)).toBe(false)
})

it('answers for a repository that was deleted and made again', async () => {
  const { up, run, root, write } = sharingProgram({ 'old.txt': 'needle\n' })
  await up()
  run(['grep', 'needle'])

  fs.rmSync(root, { recursive: true })
  write('.git/config', '')
  write('a.txt', 'needle\n')

  expect(run(['grep', 'needle'])).toMatchObject(FOUND)
})
