import { spawnSync } from 'node:child_process'
import { run } from '../commands.ts'

/** Installs those of these Debian packages that are missing. */
export function ensureInstalled(...packages: string[]): void {
  const missing = packages.filter((name) => spawnSync('dpkg', ['--status', name]).status !== 0)
  if (missing.length === 0) return
  const asRoot = process.getuid?.() === 0 ? 'env' : 'sudo'
  const apt = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq']
  run(asRoot, ...apt, 'update')
  run(asRoot, ...apt, 'install', '--yes', '--no-install-recommends', ...missing)
}
