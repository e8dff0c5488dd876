// Gets corpora and peers by package name, once, into a cache outside the checkout.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const cache = process.env.FORGE_BENCH_CACHE ?? join(tmpdir(), 'forge-bench-cache')

/** The folder that `fill` makes, the first time that `name` is asked for. */
export function cached(name: string, fill: (folder: string) => void): string {
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 8)
  const folder = join(cache, `${name.replace(/[^\w.-]+/g, '-').slice(0, 48)}-${digest}`)
  if (!existsSync(`${folder}.done`)) {
    console.error(`bench: getting ${name}`)
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    fill(folder)
    writeFileSync(`${folder}.done`, '')
  }
  return folder
}

export function runIn(folder: string, program: string, ...args: string[]): void {
  execFileSync(program, args, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] })
}

/** A project folder with these in its `node_modules`. */
export function npmPackages(...specs: string[]): string {
  return cached(`npm ${specs.join(' ')}`, (folder) => {
    writeFileSync(join(folder, 'package.json'), '{"private": true}')
    runIn(
      folder,
      'npm',
      'install',
      '--ignore-scripts',
      '--legacy-peer-deps',
      '--loglevel=error',
      ...specs,
    )
  })
}

/** A conda-forge prefix; programs are in its `bin`. */
export function condaPackages(...specs: string[]): string {
  const folder = cached(`conda ${specs.join(' ')}`, (folder) => {
    const channel = ['--override-channels', '--channel', 'conda-forge']
    runIn(
      folder,
      'micromamba',
      'create',
      '--quiet',
      '--yes',
      '--prefix',
      join(folder, 'env'),
      ...channel,
      ...specs,
    )
  })
  return join(folder, 'env')
}

/** The files of Debian packages, unpacked as they would lie under `/`. */
export function debianPackages(...names: string[]): string {
  return cached(`debian ${names.join(' ')}`, (folder) => {
    runIn(folder, 'apt-get', 'download', '--quiet', ...names)
    for (const archive of globSync('*.deb', { cwd: folder })) {
      runIn(folder, 'dpkg-deb', '--extract', archive, '.')
      rmSync(join(folder, archive))
    }
  })
}

/** A folder for `PYTHONPATH`. */
export function pythonPackages(...specs: string[]): string {
  return cached(`pip ${specs.join(' ')}`, (folder) => {
    runIn(folder, 'python3', '-m', 'pip', 'install', '--quiet', '--target', '.', ...specs)
  })
}

/** A module of an npm package, by default its main one. */
export function requireFrom(spec: string, module = spec.replace(/(?<=.)@.*/, '')) {
  return createRequire(join(npmPackages(spec), 'index.js'))(module)
}

/** A folder with the jars of `group:artifact:version[:classifier]`. */
export function mavenJars(specs: string[], { withDependencies = false } = {}): string {
  return cached(`maven ${specs.join(' ')}`, (folder) => {
    const element = (name: string, value?: string) => (value ? `<${name}>${value}</${name}>` : '')
    const artifact = (spec: string) =>
      ['groupId', 'artifactId', 'version', 'classifier']
        .map((name, at) => element(name, spec.split(':')[at]))
        .join('')
    const dependencies = specs.map((spec) => element('dependency', artifact(spec))).join('')
    const project =
      element('modelVersion', '4.0.0') +
      artifact('bench:jars:1') +
      element('dependencies', dependencies)
    writeFileSync(join(folder, 'pom.xml'), element('project', project))
    runIn(
      folder,
      'mvn',
      '--quiet',
      'dependency:copy-dependencies',
      '-DoutputDirectory=.',
      `-DexcludeTransitive=${!withDependencies}`,
    )
  })
}
