import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { run } from '../commands.ts'

/** The first that `engines` allows. It is also one that runs under wine 8, where Node 24 aborts. */
const OLDEST = '22.19.0'

/** Puts the program alone into `folder`. `platform` is as in `linux-x64` or `win-x64`. */
export function fetchOldestNode(platform: string, folder: string): void {
  mkdirSync(folder, { recursive: true })
  const pack = ['pack', '--silent', `node-${platform}@${OLDEST}`]
  const tarball = join(folder, execFileSync('npm', pack, { cwd: folder, encoding: 'utf8' }).trim())
  run('tar', '-xzf', tarball, '-C', folder, '--strip-components=2', 'package/bin')
  rmSync(tarball)
}
