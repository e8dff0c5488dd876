// Real projects, by package name.
import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import {
  cpSync,
  globSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { vendoredCrates } from '../graph/corpora.ts'
import { cached, npmPackages, pythonPackages, runIn } from '../packages.ts'

export type Language = 'TypeScript' | 'Python' | 'Go' | 'Rust' | 'Java' | 'C'

export interface Sample {
  name: string
  language: Language
  glob: string
  root(): string
}

export function typeScriptProject(spec: string, folder = 'src'): Sample {
  const root = () =>
    cached(`project ${spec}`, (project) => {
      const installed = join(npmPackages(spec), 'node_modules', spec.replace(/@[^@]*$/, ''))
      const filter = (path: string) =>
        !/[\\/](?:tests?|__tests__|benchmarks)$|tsconfig.*json$|\.js$/.test(path)
      cpSync(join(installed, folder), join(project, 'src'), { recursive: true, filter })
      const compilerOptions = {
        strict: true,
        target: 'esnext',
        module: 'preserve',
        noEmit: true,
        allowImportingTsExtensions: true,
        types: [],
      }
      writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
    })
  return { name: spec, language: 'TypeScript', glob: 'src/**/*.ts', root }
}

function pythonProject(spec: string, folder = spec.replace(/==.*/, '')): Sample {
  const root = () =>
    cached(`project ${spec}`, (project) => {
      const filter = (path: string) => !path.endsWith('__pycache__')
      cpSync(join(pythonPackages('--no-deps', spec), folder), join(project, folder), {
        recursive: true,
        filter,
      })
    })
  return { name: spec, language: 'Python', glob: '**/*.py', root }
}

export function goProject(spec: string): Sample {
  const root = () =>
    cached(`project ${spec}`, (project) => {
      const { Dir } = JSON.parse(
        execFileSync('go', ['mod', 'download', '-json', spec], { cwd: project, encoding: 'utf8' }),
      )
      cpSync(Dir, project, { recursive: true, filter: (path) => !/[\\/]_examples$/.test(path) })
      runIn(project, 'chmod', '-R', 'u+w', '.')
      runIn(project, 'go', 'mod', 'download')
    })
  return { name: spec, language: 'Go', glob: '**/*.go', root }
}

export function rustProject(name: string, version: string): Sample {
  const root = () =>
    cached(`project ${name} ${version}`, (project) => {
      cpSync(join(vendoredCrates({ [name]: version }), name), project, { recursive: true })
      for (const folder of ['benches', 'tests', 'examples'])
        rmSync(join(project, folder), { recursive: true, force: true })
      const manifest = readFileSync(join(project, 'Cargo.toml'), 'utf8')
      writeFileSync(
        join(project, 'Cargo.toml'),
        manifest.replace(/^\[\[(?:bench|test|example)\]\]\n(?:.+\n)*/gm, ''),
      )
      runIn(project, 'cargo', 'fetch', '--quiet')
    })
  return { name: `${name} ${version}`, language: 'Rust', glob: 'src/**/*.rs', root }
}

export function javaProject(artifact: string): Sample {
  const root = () =>
    cached(`project ${artifact}`, (project) => {
      runIn(
        project,
        'mvn',
        '--quiet',
        'dependency:copy',
        `-Dartifact=${artifact}:jar:sources`,
        '-DoutputDirectory=.',
      )
      const [jar = ''] = globSync('*.jar', { cwd: project })
      mkdirSync(join(project, 'src'))
      renameSync(join(project, jar), join(project, 'src', jar))
      runIn(join(project, 'src'), 'jar', '--extract', '--file', jar)
      for (const path of [jar, 'META-INF', 'module-info.java'])
        rmSync(join(project, 'src', path), { recursive: true, force: true })
    })
  return { name: artifact, language: 'Java', glob: '**/*.java', root }
}

/** A C library that a crate carries whole. */
function cProject(name: string, [crate, version]: [string, string], folder: string): Sample {
  const root = () =>
    cached(`project ${name}`, (project) => {
      const filter = (path: string) => !/[\\/](?:contrib|examples|test)$/.test(path)
      const source = join(vendoredCrates({ [crate]: version }), crate, folder)
      cpSync(source, project, { recursive: true, filter })
      const commands = globSync('*.c', { cwd: project }).map((file) => ({
        directory: project,
        file,
        arguments: ['cc', '-c', file],
      }))
      writeFileSync(join(project, 'compile_commands.json'), JSON.stringify(commands))
    })
  return { name, language: 'C', glob: '*.{c,h}', root }
}

/** Their faults were read and mended. */
const DEVELOPED_ON: Sample[] = [
  typeScriptProject('@tanstack/query-core@5.62.0'),
  typeScriptProject('mobx@6.13.5'),
  typeScriptProject('rxjs@7.8.2'),
  typeScriptProject('ajv@8.17.1', 'lib'),
  pythonProject('rich==13.9.4'),
  pythonProject('httpx==0.28.1'),
  pythonProject('click==8.1.7'),
  goProject('github.com/go-chi/chi/v5@v5.1.0'),
  goProject('github.com/yuin/goldmark@v1.7.8'),
  goProject('github.com/gorilla/websocket@v1.5.3'),
  rustProject('regex-syntax', '0.8.5'),
  rustProject('bytes', '1.9.0'),
  javaProject('commons-cli:commons-cli:1.9.0'),
  cProject('lua 5.4', ['lua-src', '547.0.0'], 'lua-5.4.7'),
  cProject('zlib 1.3', ['libz-sys', '1.1.20'], 'src/zlib'),
  rustProject('httparse', '1.9.5'),
  javaProject('commons-codec:commons-codec:1.17.1'),
]

/** A project moves up from here once it has led to a change. */
const HELD_OUT: Sample[] = [
  typeScriptProject('@tanstack/table-core@8.20.5'),
  pythonProject('werkzeug==3.1.3'),
  goProject('github.com/spf13/pflag@v1.0.5'),
  typeScriptProject('immer@10.1.1'),
  pythonProject('jinja2==3.1.4'),
  goProject('github.com/BurntSushi/toml@v1.4.0'),
  rustProject('semver', '1.0.23'),
  javaProject('org.json:json:20240303'),
  cProject('lz4 1.10', ['lz4-sys', '1.11.1'], 'liblz4/lib'),
  cProject('bzip2 1.0.8', ['bzip2-sys', '0.1.11'], 'bzip2-1.0.8'),
]

export const PROJECTS = [
  ...DEVELOPED_ON,
  ...HELD_OUT.map((sample) => ({ ...sample, name: `${sample.name} (held out)` })),
]

/** In the order of a hash, so that the first few are a fair sample, and the same each time. */
export function shuffled<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const keyed = items.map((item) => ({ item, key: hash('sha256', keyOf(item)) }))
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item)
}
