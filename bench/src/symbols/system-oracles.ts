// The same for C, C++, Rust and Bash, by clang, syn and the shell itself.
import { execFileSync, spawnSync } from 'node:child_process'
import { copyFileSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { crc32 } from 'node:zlib'
import { cached, condaPackages, runIn } from '../packages.ts'
import { type Oracle, script, type Tag, tagsFrom } from './oracles.ts'

const versionOf = (name: string) => crc32(readFileSync(script(name)))

/** Compiling a sample takes minutes, so its tags are kept. `together` files make one unit. */
function clangTags(together: number, flags: string[], files: string[]): Tag[] {
  const home = condaPackages('clangdev=20')
  const built = cached(`clang tags ${versionOf('tags.c')}`, (folder) => {
    const library = [`-I${home}/include`, `-L${home}/lib`, `-Wl,-rpath,${home}/lib`, '-lclang']
    runIn(folder, 'cc', '-O1', '-o', 'tags', script('tags.c'), ...library)
  })
  const own = ['-w', '-ferror-limit=0', '-fno-spell-checking', `-resource-dir=${home}/lib/clang/20`]
  const args = [String(together), ...own, ...flags, '--', ...files]
  const kept = cached(`clang tags of ${crc32(built + args.join())}`, (folder) =>
    writeFileSync(join(folder, 'tags.json'), JSON.stringify(tagsFrom(join(built, 'tags'), args))),
  )
  return JSON.parse(readFileSync(join(kept, 'tags.json'), 'utf8'))
}

/** No project is configured: any of its folders may hold a header that it includes. */
function includesOf(project: string): string[] {
  const folders = globSync('**/*.h', { cwd: project }).map(dirname)
  const roots = globSync('**/include', { cwd: project }).flatMap((one) => [one, dirname(one)])
  return [...new Set(['.', ...roots.sort(), ...folders.sort()])]
    .filter((folder) => !/win|os400|vms|plan9/.test(folder))
    .map((folder) => `-idirafter${join(project, folder)}`)
}

export function clang(language: 'c' | 'c++', projects: () => string[], ...flags: string[]): Oracle {
  return {
    name: 'clang',
    tags: (files) =>
      projects().flatMap((project) =>
        clangTags(
          language === 'c' ? 1 : 40,
          [`-x${language}`, ...flags, ...includesOf(project)],
          files.filter((file) => file.startsWith(project)),
        ),
      ),
  }
}

export const syn: Oracle = {
  name: 'syn',
  tags(files) {
    const built = cached(`syn tags ${versionOf('tags.rs')}`, (folder) => {
      const manifest = [
        'package = { name = "tags", edition = "2021" }',
        '[dependencies]',
        'syn = { version = "=2.0.119", features = ["full", "visit"] }',
        'proc-macro2 = { version = "1", features = ["span-locations"] }',
      ]
      writeFileSync(join(folder, 'Cargo.toml'), manifest.join('\n'))
      mkdirSync(join(folder, 'src'))
      copyFileSync(script('tags.rs'), join(folder, 'src/main.rs'))
      runIn(folder, 'cargo', 'build', '--quiet', '--target-dir', 'target')
    })
    return tagsFrom(join(built, 'target/debug/tags'), files)
  },
}

const BASH = ['-n', '-O', 'extglob']

/** Bash prints a script's functions in one form, but without their lines. */
export const bash: Oracle = {
  name: 'Bash',
  hasLines: false,
  accepts: (file) => spawnSync('bash', [...BASH, file]).status === 0,
  tags: (files) =>
    files.flatMap((file) => {
      const printed = execFileSync('bash', ['--pretty-print', ...BASH, file], { encoding: 'utf8' })
      const heads = [...printed.matchAll(/(\S+) \(\) \n *\{ \n/g)]
      return heads.map(([, name = '']) => ({ file, name, line: 0 }))
    }),
}
