import { execFile } from 'node:child_process'
import { copyFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import manifest from '../../../../package.json' with { type: 'json' }

export const hostFolder = import.meta.dirname

/** Installs the locked release of DSH beside this file, unless it is there already. */
export default function installHost(): Promise<void> {
  return installLocked(hostFolder)
}

/** Installs what the lockfile in `folder` names, and then runs `finish`, unless that was done before. */
export async function installLocked(folder: string, finish?: () => void): Promise<void> {
  const lockfile = join(folder, 'pnpm-lock.yaml')
  const installed = join(folder, 'node_modules', '.installed-lock.yaml')
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(lockfile))) return
  await withPnpm(['pnpm', 'install', '--frozen-lockfile'], { cwd: folder })
  finish?.()
  copyFileSync(lockfile, installed)
}

/** Runs a command with the pinned pnpm on its PATH, and gives its standard output. */
export async function withPnpm(
  command: readonly string[],
  options: { cwd: string; env?: NodeJS.ProcessEnv },
): Promise<string> {
  const flags = ['--yes', '--prefer-offline', `--package=${manifest.packageManager}`]
  // On Windows npx is a batch file, which only a shell can start.
  const shell = process.platform === 'win32'
  const run = promisify(execFile)('npx', [...flags, '--', ...command], { ...options, shell })
  return (await run).stdout
}
