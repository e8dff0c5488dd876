// A client gains nothing by the background process.

import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Link } from '@forge/daemon'
import { readSettings } from '@forge/tools'
import { expect, it, onTestFinished } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { surroundingsOf } from '../src/background/sharing.ts'
import { builtProgram, CLIENTS, sharingProgram } from './support.ts'

const FILES = { 'a.txt': 'needle\n', 'secret.txt': 'needle of gold\n' }

function sandboxed({ root, env }, args, { mounts = [], input, ...more } = {}) {
  assume('linux')
  const readOnly = ['--ro-bind', '/', '/', '--dev', '/dev', '--unshare-all', '--die-with-parent']
  const bwrap = spawnSync('sh', ['-c', 'command -v bwrap'], { encoding: 'utf8' }).stdout.trim()
  return spawnSync(bwrap, [...readOnly, ...mounts, ...CLIENTS.native, ...args], {
    cwd: root,
    env: { ...env, ...more },
    encoding: 'utf8',
    input,
  })
}

it('can be reached by its owner alone', async () => {
  assume('posix')
  const { up, base, dataDir } = sharingProgram(FILES)
  await up()
  const folder = join(dataDir, 'run')
  const socket = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.sock')),
  )
  for (const path of [base, dataDir]) chmodSync(path, 0o755)

  expect([folder, socket].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
  // Only root can be another user. For anyone else, the modes are the proof.
  if (process.getuid() !== 0) return
  const script = `process.setuid(65534); net.connect(process.argv[1]).on('error', (e) => console.log(e.code)).end()`
  const tried = spawnSync(process.execPath, ['-e', script, socket], { encoding: 'utf8' })
  expect(tried.stdout).toBe('EACCES\n')
})

it('reads for a client in a read-only sandbox, and changes nothing for it', async () => {
  const program = sharingProgram(FILES)
  await program.up()
  program.run(['edit', 'a.txt', '--find', 'needle', '--replace-with', 'needle!'])
  const edit = { path: 'a.txt', find: 'needle', replaceWith: 'gone', reason: 'try' }

  expect(sandboxed(program, ['grep', 'needle!'], { PATH: '' }).stdout).toBe('a.txt:1:needle!\n')
  for (const args of [
    ['edit', 'a.txt', '--find', 'needle', '--replace-with', 'gone'],
    ['call', 'ff_edit', JSON.stringify(edit)],
    ['undo', '--yes'],
    ['run', '--', 'touch', 'made'],
    ['status', 'purge', 'confirm=yes'],
  ]) {
    expect(sandboxed(program, args).status, args.join(' ')).not.toBe(0)
  }

  expect(program.read('a.txt')).toBe('needle!\n')
  expect(existsSync(join(program.root, 'made'))).toBe(false)
  expect(program.run(['log']).stdout).toContain('b1')
})

it('leaves an interrupted commit to a client that may write', async () => {
  const program = sharingProgram(FILES)
  const { root, env, run, read } = program
  await program.up()
  run(['checkpoint'])
  const dieAtRename = `data:text/javascript,
    import fs from 'node:fs'; import module from 'node:module'; const { renameSync } = fs;
    fs.renameSync = (from, to) => to.endsWith('a.txt') ? process.kill(process.pid, 9) : renameSync(from, to);
    module.syncBuiltinESMExports()`
  const edit = ['edit', 'a.txt', '--find', 'needle', '--replace-with', 'thread']
  spawnSync(process.execPath, ['--import', dieAtRename, builtProgram, ...edit], { cwd: root, env })
  const call = { tool_name: 'Bash', tool_use_id: 't', tool_input: { command: 'ls' } }
  const input = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 's', ...call })

  sandboxed(program, ['checkpoint', '--hook'], { input })
  sandboxed(program, ['checkpoint'])
  expect(read('a.txt')).toBe('needle\n')

  expect(run(['checkpoint', '--hook'], { input })).toMatchObject({ status: 0, stderr: '' })
  expect(read('a.txt')).toBe('thread\n')
})

it('shows a sandbox no file that it has covered, inside the workspace or outside', async () => {
  const program = sharingProgram(FILES)
  await program.up()
  const [empty, outside] = ['empty', 'outside.txt'].map((name) => join(program.base, name))
  writeFileSync(empty, '')
  writeFileSync(outside, 'gold\n')
  const covering = (path) => ({ mounts: ['--ro-bind', empty, path] })

  const inside = sandboxed(program, ['grep', 'needle'], covering(join(program.root, 'secret.txt')))
  const granted = sandboxed(program, ['--allow-read', '/', 'read', outside], covering(outside))

  expect([inside.stdout, granted.stdout]).toEqual(['a.txt:1:needle\n', ''])
})

it('declines any question that would write, run code or read elsewhere', async () => {
  const { up, root, base, dataDir, env, status, read } = sharingProgram(FILES)
  await up()
  const { build } = await status()
  const surroundings = surroundingsOf(env)
  const link = new Link({
    dataDir,
    folder: root,
    build,
    surroundings,
    program() {},
    startWaitMs: 0,
  })
  onTestFinished(() => link.close())
  const ask = async (name, data, overrides = {}, place = root) => {
    const settings = readSettings(env, overrides)
    return (await link.ask({ root: place, settings, name, data }))?.answer?.value
  }
  const grep = ['ff_grep', { pattern: 'needle' }]

  expect(await ask('call', grep)).toMatchObject({ isError: false })
  for (const asked of [
    ['call', ['ff_edit', { path: 'a.txt', find: 'needle', replaceWith: 'gone', reason: 'try' }]],
    ['call', grep, { allowEval: true }],
    ['call', grep, { allowRead: [base] }],
    ['call', grep, { addonPath: join(base, 'other.node') }],
    ['call', grep, {}, base],
    ['search', { method: 'grep', args: ['needle', { paths: [{ path: base }] }] }],
    ['search', { method: 'dispose', args: [] }],
  ]) {
    expect(await ask(...asked), JSON.stringify(asked)).toBeUndefined()
  }
  expect(read('a.txt')).toBe('needle\n')
})
