import { spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { builtProgram, scratchProgram } from './support.ts'

const FILES = { 'store.ts': 'export class Store {}\n', 'app.ts': "import './store.ts'\n" }
const COMMANDS = ['def Store', 'trace impact:store.ts', 'find stor', 'grep Store', 'read app.ts']

it.each([
  ['read-only', (folder) => ['--ro-bind', folder, folder], ':'],
  [
    'full',
    (folder) => ['--size', '4096', '--tmpfs', folder],
    'echo full >"$FORGE_DATA_DIR/filler"',
  ],
])('reads as usual when the data folder is %s', (_, mountAt, prepare) => {
  assume('linux')
  const { root, dataDir, env, run } = scratchProgram(FILES)
  mkdirSync(dataDir)
  const script = [prepare, ...COMMANDS.map((command) => `"$0" "$1" ${command}`)].join('\n')
  const sandbox = [
    '--dev-bind',
    '/',
    '/',
    '--unshare-pid',
    '--die-with-parent',
    ...mountAt(dataDir),
  ]

  const { stdout, stderr } = spawnSync(
    'bwrap',
    [...sandbox, 'sh', '-c', script, process.execPath, builtProgram],
    { cwd: root, env: { ...env, FORGE_DAEMON: '1' }, encoding: 'utf8' },
  )

  const usual = COMMANDS.map((command) => run(command.split(' ')).stdout)
  expect({ stdout, stderr }).toEqual({ stdout: usual.join(''), stderr: '' })
})
