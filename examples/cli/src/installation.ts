// Where this copy of the program lies. Every bundle of it is directly in `dist`.
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { delimiter, dirname, join, relative, resolve, sep } from 'node:path'

const folder = import.meta.dirname
const launcher = join(folder, 'forge.js')
const client = join(folder, 'runtime', 'forge-client')

export const backgroundProgram = join(folder, 'background.js')

/** The top of the package, or of the checkout. */
export const packageFolder = join(folder, '..', '..', '..')

/** Differs for each build. Empty while one is under way, or once the program has been removed. */
export function buildOnDisk(): string {
  try {
    return fs.readFileSync(join(folder, 'build-id'), 'utf8')
  } catch {
    return ''
  }
}

export const build = buildOnDisk()

/** The start of a command line that runs this copy soonest, whatever is on `PATH`. */
export function fastestForge(): string[] {
  const node = process.execPath
  return process.platform !== 'win32' && clientRuns() ? [client, '--node', node] : [node, launcher]
}

/**
 * A package's `bin` has to be a Node script to run everywhere, and install scripts are often off.
 * So the first run points the `forge` that the package manager made at the native client.
 */
export function adoptClient(invokedAs: string): void {
  const modules = folder.split(sep).indexOf('node_modules')
  if (modules === -1 || process.platform === 'win32') return
  const projectBin = join(sep, ...folder.split(sep).slice(0, modules + 1), '.bin')
  const folders = [projectBin, ...(process.env.PATH ?? '').split(delimiter)]
  const commands = [invokedAs, ...folders.map((bin) => join(bin, 'forge'))].filter(isOurCommand)
  for (const command of new Set(commands)) {
    try {
      fs.accessSync(dirname(command), fs.constants.W_OK)
      if (!clientRuns()) return
      const fresh = `${command}.${process.pid}`
      fs.symlinkSync(relative(fs.realpathSync(dirname(command)), client), fresh)
      fs.renameSync(fresh, command)
    } catch {
      // Another user's installation stays as it is, and works through Node.
    }
  }
}

/** npm makes a link to the launcher, and pnpm a shell script that names it. */
function isOurCommand(command: string): boolean {
  try {
    const stats = fs.lstatSync(command)
    if (stats.isSymbolicLink()) return fs.realpathSync(command) === launcher
    const script = stats.size < 1 << 16 ? fs.readFileSync(command, 'utf8') : ''
    const [, target] =
      /^ +exec .*"\$basedir\w*"?\/'?([^'"]+\/forge\.js)['"] "\$@"$/m.exec(script) ?? []
    return target !== undefined && fs.realpathSync(resolve(dirname(command), target)) === launcher
  } catch {
    return false
  }
}

/** The client was built for one platform, and the package may have been installed on another. */
function clientRuns(): boolean {
  try {
    // Packing drops the modes of files.
    if ((fs.statSync(client).mode & 0o111) === 0) fs.chmodSync(client, 0o755)
  } catch {
    return false
  }
  const env = { PATH: process.env.PATH, FORGE_DAEMON: '0', FORGE_FALLBACK: 'true' }
  return spawnSync(client, { env, stdio: 'ignore' }).status === 0
}
