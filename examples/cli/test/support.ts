import { spawn, spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { statusOf, stop } from '@forge/daemon'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, onTestFinished, vi } from 'vitest'
import { scratchFolder } from '../../../packages/tools/test/support.ts'
import { assume, has } from '../../../scripts/platforms/assume.ts'

export const builtProgram = join(import.meta.dirname, '..', 'dist', 'forge.js')

/** A scratch folder, with the built program to run in it. */
export function scratchProgram(files = {}, variables = {}) {
  const folder = scratchFolder(files)
  const { CLAUDE_PROJECT_DIR: _, ...inherited } = process.env
  const env = { ...inherited, NO_COLOR: '1', FORGE_DATA_DIR: folder.dataDir, ...variables }
  return {
    ...folder,
    env,
    /** Runs `forge ...args` and gives `{status, stdout, stderr}`. `options` are those of `spawnSync`. */
    run: (args, options = {}) =>
      spawnSync(process.execPath, [builtProgram, ...args], {
        cwd: folder.root,
        env,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
        ...options,
      }),
    /** The official client, connected to `forge mcp ...args` in the `legacy` or `modern` era. */
    async connect(args = [], { era = 'modern', client = newClient(era), cwd = folder.root } = {}) {
      const command = { command: process.execPath, args: [builtProgram, 'mcp', ...args], cwd, env }
      await client.connect(new StdioClientTransport(command))
      onTestFinished(() => client.close())
      return client
    },
  }
}

function newClient(era) {
  const mode = era === 'modern' ? { pin: '2026-07-28' } : 'legacy'
  return new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation: { mode } })
}

/** The two ways to the background process, as the start of a command line. */
export const CLIENTS = {
  native: [join(builtProgram, '..', 'runtime', 'forge-client')],
  node: [process.execPath, builtProgram],
}

const USUAL_CLIENT = has('posix') ? CLIENTS.native : CLIENTS.node

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 })

/** A scratch repository whose commands share a background process, which ends with the test. */
export function sharingProgram(files = {}, { client = USUAL_CLIENT, variables = {} } = {}) {
  if (client === CLIENTS.native) assume('posix')
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter)
  const program = scratchProgram(files, { FORGE_DAEMON: '1', PATH, ...variables })
  const { root, env } = program
  mkdirSync(join(root, '.git'), { recursive: true })
  const [command, ...first] = client
  const run = (args, options = {}) =>
    spawnSync(command, [...first, ...args], {
      cwd: root,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      ...options,
      env: { ...env, ...options.env },
    })
  const place = { dataDir: env.FORGE_DATA_DIR, folder: root }
  onTestFinished(() => stop(place))
  const status = () => statusOf(place)
  return {
    ...program,
    run,
    status,
    /** The same command in a process of its own. */
    alone: (args, options = {}) => run(args, { ...options, env: { FORGE_DAEMON: '0' } }),
    /** Fails unless the background process answers: the native client then finds no Node. */
    served: (args, options = {}) => run(args, { ...options, env: { PATH: '', ...options.env } }),
    start: (args, options = {}) =>
      spawn(command, [...first, ...args], { cwd: root, env, ...options }),
    /** Runs a first command, and gives the id of the process that it leaves behind. */
    async up() {
      run(['grep', '-q', 'anything'])
      await eventually(async () => expect(await status()).toHaveProperty('pid'))
      return (await status()).pid
    },
  }
}
