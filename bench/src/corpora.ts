import { cpSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cached, debianPackages, runIn } from './packages.ts'

export type CorpusName = 'small' | 'large'

/** Small is Go's source tree, about 8,000 files. Large is Linux, about 78,000. */
export function corpusByPackage(name: CorpusName): string {
  return cached(`corpus ${name}`, (folder) => {
    if (name === 'small') copyGo(folder)
    else unpackLinux(folder)
    // fff reads ignore files only in a repository, and the checkpoint's peer is Git itself.
    runIn(folder, 'git', 'init', '--quiet')
    runIn(folder, 'git', 'add', '--all')
    const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid']
    runIn(folder, 'git', ...identity, '-c', 'gc.auto=0', 'commit', '--quiet', '--message=corpus')
  })
}

/** A copy that a suite may change. */
export function copyWithoutHistory(corpus: string, scratch: string): string {
  const [source, copy] = [realpathSync(corpus), join(scratch, 'copy')]
  const filter = (path: string) => path !== join(source, '.git')
  cpSync(source, copy, { recursive: true, verbatimSymlinks: true, filter })
  return copy
}

function copyGo(folder: string): void {
  const source = join(debianPackages('golang-1.19-src'), 'usr/share/go-1.19/src')
  cpSync(source, folder, { recursive: true, verbatimSymlinks: true })
}

function unpackLinux(folder: string): void {
  const archive = join(debianPackages('linux-source-6.1'), 'usr/src/linux-source-6.1.tar.xz')
  runIn(folder, 'tar', '--extract', '--strip-components=1', '--file', archive)
  // Debian adds two rules that ignore everything but its own packaging.
  const ignoreFile = join(folder, '.gitignore')
  writeFileSync(ignoreFile, readFileSync(ignoreFile, 'utf8').replace(/^(\/\*|!\/debian\/)\n/gm, ''))
}
