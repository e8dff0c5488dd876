// Runs the tests on Windows's Node under wine. With `--node` first, runs that Node with the arguments.
// Everything for it is kept in ~/.cache/forge-wine: a prefix, Windows's Node, and a copy of the
// repository with Windows's packages and a cross-built addon.
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { pnpm, repository, run } from '../commands.ts'
import { ensureInstalled } from './debian.ts'
import { fetchOldestNode } from './node.ts'
import { buildWindowsAddon, linkLibrary } from './rust.ts'

const home = join(homedir(), '.cache', 'forge-wine')
const prefix = join(home, 'prefix')
const drive = join(prefix, 'drive_c')
const copy = join(drive, 'forge')

Object.assign(process.env, { WINEPREFIX: prefix, WINEDEBUG: '-all', LC_ALL: 'C.UTF-8' })

ensureInstalled('wine', 'wine64', 'gcc-mingw-w64-x86-64', 'rsync')
if (!fs.existsSync(join(drive, 'node', 'node.exe'))) makePrefix()
copyRepository()
const addon = buildWindowsAddon()
for (const runtime of ['packages/native/dist/runtime', 'examples/cli/dist/runtime']) {
  fs.cpSync(addon, join(copy, runtime, 'forge.win32-x64-gnu.node'))
}

const given = process.argv.slice(2)
const vitest = [
  'node_modules/vitest/vitest.mjs',
  'run',
  '--config=scripts/platforms/wine.config.ts',
]
process.exitCode = await windowsNode(given[0] === '--node' ? given.slice(1) : [...vitest, ...given])

function makePrefix(): void {
  fs.rmSync(prefix, { recursive: true, force: true })
  fs.mkdirSync(prefix, { recursive: true })
  // Without these, wine would offer to download .NET and a browser engine.
  const env = { ...process.env, WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe=' }
  const wine = (...args: string[]) => execFileSync('wine', args, { env, stdio: 'ignore' })
  wine('wineboot', '--init')
  wine('reg', 'add', 'HKCU\\Software\\Wine', '/v', 'Version', '/d', 'win10', '/f')
  run('wineserver', '--wait')
  // Wine links drives and the user's folders to this machine's own, which no test should reach.
  run('find', prefix, '-type', 'l', '-lname', '/*', '-delete')
  // Every Rust program imports this function, and wine 8 has it only under its older name.
  const random = join(drive, 'windows', 'system32', 'bcryptprimitives.dll')
  if (!fs.existsSync(random)) linkLibrary(random, 'ProcessPrng = advapi32.SystemFunction036')
  fetchOldestNode('win-x64', join(drive, 'node'))
}

function copyRepository(): void {
  const lockfile = (folder: string) => fs.readFileSync(join(folder, 'pnpm-lock.yaml'))
  const installed = join(copy, 'node_modules', 'installed')
  const isInstalled =
    fs.existsSync(installed) && lockfile(repository).equals(fs.readFileSync(installed))
  const skipped = ['.git', 'node_modules', '/.toolchain', '/crates/target', '/packed', '.cache']
  const excluded = skipped.map((name) => `--exclude=${name}`)
  run('rsync', '--archive', '--delete', ...excluded, './', copy)
  // Under wine Node cannot read a link, so packages must not depend on where theirs leads.
  const settings = 'nodeLinker: hoisted\nsupportedArchitectures: { os: [win32], cpu: [x64] }\n'
  fs.appendFileSync(join(copy, 'pnpm-workspace.yaml'), settings)
  if (isInstalled) return
  const flags = ['--frozen-lockfile', '--ignore-scripts', '--config.confirm-modules-purge=false']
  pnpm('--dir', copy, 'install', ...flags)
  fs.writeFileSync(installed, lockfile(repository))
}

/** Runs in the copy. Node cannot use a Unix pipe or terminal, so its output comes through a file. */
async function windowsNode(args: string[]): Promise<number> {
  const log = join(drive, 'output.log')
  fs.writeFileSync(log, '')
  const relay = `
    const log = require('node:fs').openSync('C:/output.log', 'a')
    const options = { stdio: ['ignore', log, log] }
    process.exit(require('node:child_process').spawnSync(process.execPath, ${JSON.stringify(args)}, options).status ?? 1)`
  const { HOME: _, ...inherited } = process.env
  const env = { ...inherited, WINEPATH: 'C:\\node', FORGE_TEST_WINE: '1', NO_COLOR: '1' }
  const wine = spawn('wine', ['C:\\node\\node.exe', '--eval', relay], {
    cwd: copy,
    env,
    stdio: 'ignore',
  })
  const tail = spawn('tail', ['-n+1', '--follow', `--pid=${wine.pid}`, log], { stdio: 'inherit' })
  const [[status]] = await Promise.all([once(wine, 'exit'), once(tail, 'exit')])
  // It ends every process of this prefix, and of no other.
  spawn('wineserver', ['--kill'], { stdio: 'ignore' })
  return status ?? 1
}
