import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { type HostName, installedHosts, planSetup, type SetupPlan } from '@forge/agent-hosts/setup'
import { explain, readSettings, ToolError } from '@forge/tools'
import { confirmed } from './confirm.ts'
import { fastestForge, packageFolder } from './installation.ts'
import { EXIT_NEGATIVE, inert, print, printError } from './output.ts'

export interface SetupFlags {
  yes?: boolean
  check?: boolean
  remove?: boolean
  approve?: boolean
  prompts?: boolean
}

export async function setUp(named: HostName[], flags: SetupFlags): Promise<void> {
  const { env, platform } = process
  const machine = { home: homedir(), env, platform }
  const { dataDir } = readSettings(env)
  const options = {
    ...machine,
    ...flags,
    dataDir,
    launcher: fastestForge(),
    dshPlugin: dshPlugin(),
  }
  const hosts = named.length > 0 ? [...new Set(named)] : installedHosts(machine)
  if (hosts.length === 0) {
    throw new ToolError('NO_HOST', 'No agent was found. Name one, as in: forge setup claude')
  }

  const plans = hosts.flatMap((host) => {
    try {
      return planSetup(host, options)
    } catch (error) {
      passOver(host, error)
      return []
    }
  })
  for (const plan of plans) print(inert(describe(plan, flags)))
  const pending = plans.filter(({ files }) => files.length > 0)
  if (pending.length === 0) return
  if (flags.check || !(flags.yes || (await confirmed()))) {
    if (flags.check) print('Run forge setup to make these changes.')
    process.exitCode = EXIT_NEGATIVE
    return
  }

  const done = pending.filter(({ title, files }) => {
    try {
      for (const file of files) file.apply()
      return true
    } catch (error) {
      passOver(title, error)
      return false
    }
  })
  if (done.length === 0) return
  print('Done. An agent that is running picks this up when it is started again.')
  for (const { title, notes } of done) for (const note of notes) print(`${title}: ${note}`)
}

/** One host's broken or read-only file does not hold up the others. */
function passOver(host: string, error: unknown): void {
  printError(inert(`${host}: ${explain(error).message}`))
  process.exitCode = EXIT_NEGATIVE
}

function describe({ title, files }: SetupPlan, { remove }: SetupFlags): string {
  if (files.length === 0) return `${title}: ${remove ? 'nothing to remove' : 'set up'}`
  const lines = files.flatMap(({ op, path, lines }) => [
    `  ${op} ${path}`,
    ...lines.map((line) => `    ${line}`),
  ])
  return [title, ...lines].join('\n')
}

/** In a checkout it lies beside this program, and otherwise in the same `node_modules`. */
function dshPlugin(): string | undefined {
  const installed = createRequire(import.meta.url).resolve.paths('forge-dsh') ?? []
  const folders = [
    join(packageFolder, 'examples', 'dsh'),
    ...installed.map((each) => join(each, 'forge-dsh')),
  ]
  return folders.find((folder) => existsSync(join(folder, 'dist', 'index.js')))
}
