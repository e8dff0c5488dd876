// Real code in each language, by package name.
import { createHash } from 'node:crypto'
import { globSync, statSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import type { Bench } from '../bench.ts'
import { vendoredCrates } from '../graph/corpora.ts'
import { cached, condaPackages, debianPackages, mavenJars, runIn } from '../packages.ts'
import * as hosts from './host-oracles.ts'
import * as more from './more-oracles.ts'
import {
  ctags,
  goAst,
  javac,
  luaparse,
  type Oracle,
  pythonAst,
  roslyn,
  typescript,
} from './oracles.ts'
import { bash, clang, syn } from './system-oracles.ts'

export interface Corpus {
  name: string
  folders(bench: Bench): string[]
  glob: string
  oracle: Oracle
}

const SAMPLE_SIZE = 600
const MAX_BYTES = 200_000

/** The files of an npm package, without its dependencies. */
export function npmFiles(spec: string): string {
  return cached(`npm files ${spec}`, (folder) => {
    runIn(folder, 'npm', 'pack', '--loglevel=error', spec)
    runIn(folder, 'tar', '--extract', '--file', ...globSync('*.tgz', { cwd: folder }))
  })
}

function javaSources(): string {
  return cached('openjdk-17 sources', (folder) => {
    const archive = join(debianPackages('openjdk-17-source'), 'usr/lib/jvm/openjdk-17/lib/src.zip')
    runIn(folder, 'jar', '--extract', '--file', archive, 'java.base', 'jdk.compiler')
  })
}

function mavenSources(...specs: string[]): string {
  const jars = mavenJars(specs.map((spec) => `${spec}:sources`))
  return cached(`sources of ${specs.join(' ')}`, (folder) => {
    for (const jar of globSync(join(jars, '*.jar')))
      runIn(folder, 'jar', '--extract', '--file', jar)
  })
}

const rustLibrary = () => condaPackages('--no-deps', 'rust-src=1.96')

/** No registry that the bench uses has Elixir's sources. */
function elixirProjects(): string[] {
  const folders = process.env.FORGE_BENCH_ELIXIR
  if (folders === undefined)
    console.error('bench: set FORGE_BENCH_ELIXIR to the folders of Elixir projects')
  return folders?.split(delimiter) ?? []
}

/** The C that crates carry: each one's version and folder. */
function cProjects(...groups: Record<string, [version: string, folder: string]>[]): string[] {
  return groups.flatMap((group) => {
    const entries = Object.entries(group)
    const versions = entries.map(([name, [version]]) => [name, version])
    const crates = vendoredCrates(Object.fromEntries(versions))
    return entries.map(([name, [, folder]]) => join(crates, name, folder))
  })
}

const cLibraries = () =>
  cProjects(
    {
      'libgit2-sys': ['0.18.2', 'libgit2'],
      'zstd-sys': ['2.0.16', 'zstd'],
      'libwebp-sys': ['0.13.3', 'vendor'],
      'curl-sys': ['0.4.84', 'curl'],
    },
    {
      'aws-lc-sys': ['0.32.3', 'aws-lc'],
      'libmimalloc-sys': ['0.1.44', 'c_src/mimalloc/v3'],
      'libssh2-sys': ['0.3.1', 'libssh2'],
      'libdeflate-sys': ['1.24.0', 'libdeflate'],
    },
  )

const unseenC = () =>
  cProjects({
    'nng-sys': ['1.4.0-rc.0', 'nng'],
    'mbedtls-sys-auto': ['2.28.12', 'vendor'],
    'lz4-sys': ['1.11.1', 'liblz4'],
    'secp256k1-sys': ['0.11.0', 'depend/secp256k1'],
  })

const unseenHeaders = () => [
  join(
    debianPackages(
      'libsdl2-dev',
      'libavcodec-dev',
      'libavutil-dev',
      'libevent-dev',
      'libsodium-dev',
      'libglib2.0-dev',
      'libuv1-dev',
      'libarchive-dev',
    ),
    'usr',
  ),
]

const googleLibraries = () => [
  join(debianPackages('googletest', 'libabsl-dev', 'libprotobuf-dev'), 'usr'),
]

const rocksDb = () => [
  join(vendoredCrates({ 'librocksdb-sys': '0.17.3' }), 'librocksdb-sys/rocksdb'),
]

const corpus = (
  name: string,
  glob: string,
  oracle: Oracle,
  folders: Corpus['folders'],
): Corpus => ({ name, glob, oracle, folders })

const compiled = (name: string, glob: string, projects: () => string[], ...flags: string[]) =>
  corpus(name, glob, clang('c', projects, '-D_GNU_SOURCE', ...flags), projects)

export const CORPORA: Corpus[] = [
  corpus('JavaScript', '**/*.js', typescript, () => [npmFiles('npm@11.13.0')]),
  corpus('TypeScript', 'package/src/**/*.ts', typescript, () =>
    ['rxjs@7.8.1', 'effect@3.10.0', 'ra-core@5.4.0'].map(npmFiles),
  ),
  corpus('TSX', 'package/src/**/*.tsx', typescript, () =>
    ['ra-ui-materialui@5.4.0', '@blueprintjs/core@5.16.0'].map(npmFiles),
  ),
  corpus('Python', 'lib/python3.13/**/*.py', pythonAst, () => [condaPackages('python=3.13')]),
  corpus('Rust', 'lib/rustlib/src/rust/library/**/*.rs', syn, () => [rustLibrary()]),
  corpus('Rust, unseen', '*/src/**/*.rs', syn, () => [
    vendoredCrates({ bevy_ecs: '0.17.2', axum: '0.8.6' }),
  ]),
  corpus('Go', 'usr/share/go-1.19/src/**/*.go', goAst, () => [debianPackages('golang-1.19-src')]),
  corpus('C', '**/*.c', ctags, (bench) => [bench.corpus('large')]),
  compiled('C, libraries', '**/*.c', cLibraries, '-DLIBGIT2_NO_FEATURES_H', '-DLIBSSH2_OPENSSL'),
  compiled('C, unseen', '**/*.c', unseenC, '-DNNG_PLATFORM_POSIX'),
  corpus('C headers', '**/*.h', ctags, (bench) => [bench.corpus('large')]),
  compiled(
    'C headers, libraries',
    '**/*.h',
    cLibraries,
    '-DLIBGIT2_NO_FEATURES_H',
    '-DLIBSSH2_OPENSSL',
  ),
  compiled(
    'C headers, unseen',
    '**/*.h',
    unseenHeaders,
    '-DGLIB_COMPILATION',
    '-DGOBJECT_COMPILATION',
    '-DGIO_COMPILATION',
  ),
  corpus('C++', '**/*.{cc,h}', clang('c++', googleLibraries, '-std=c++17'), googleLibraries),
  corpus(
    'C++, unseen',
    '**/*.{cc,h}',
    clang('c++', rocksDb, '-std=c++20', '-DROCKSDB_PLATFORM_POSIX', '-DOS_LINUX', '-DGFLAGS=1'),
    rocksDb,
  ),
  corpus('Java', '**/*.java', javac, () => [javaSources()]),
  corpus('C#', '**/*.cs', roslyn, () => [npmFiles('react-native-windows@0.57.2')]),
  corpus('Lua', 'usr/share/**/*.lua', luaparse, () => [
    debianPackages('lua-penlight', 'luarocks', 'neovim-runtime', 'nmap-common'),
  ]),
  corpus('Kotlin', '**/*.kt', more.kotlinCompiler, () => [
    mavenSources(
      'io.ktor:ktor-server-core-jvm:3.3.1',
      'org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2',
      'io.arrow-kt:arrow-core-jvm:2.1.2',
      'io.coil-kt.coil3:coil-core-jvm:3.3.0',
    ),
  ]),
  corpus('Swift', '**/*.swift', more.swiftKeywords, () =>
    [
      'expo-modules-core@3.0.22',
      'expo-updates@29.0.12',
      'react-native-vision-camera@4.7.2',
      '@capacitor/ios@7.4.4',
    ].map(npmFiles),
  ),
  corpus('PHP', '**/*.php', more.phpParser, () => [
    debianPackages('php-illuminate-database', 'php-illuminate-support', 'php-symfony-http-kernel'),
    npmFiles('@wordpress/block-library@9.33.0'),
  ]),
  corpus('Ruby', 'lib/ruby/**/*.rb', more.prism, () => [more.ruby()]),
  corpus('Dart', '**/lib/**/*.dart', more.dartAnalyzer, () => [more.dartSdk()]),
  corpus('Scala', '**/*.scala', more.scalameta, () => [
    mavenSources(
      'org.typelevel:cats-effect_3:3.6.3',
      'org.http4s:http4s-core_3:0.23.30',
      'org.scala-lang:scala3-library_3:3.3.6',
      'org.apache.pekko:pekko-actor_3:1.2.1',
    ),
  ]),
  corpus('Scala, unseen', '**/*.scala', more.scalameta, () => [
    mavenSources(
      'dev.zio:zio_3:2.1.21',
      'co.fs2:fs2-core_3:3.12.2',
      'io.circe:circe-core_3:0.14.14',
      'com.softwaremill.ox:core_3:1.0.0',
    ),
  ]),
  corpus('Zig', 'lib/std/**/*.zig', more.zigAst, () => [more.zig()]),
  corpus('Elixir', '{lib,test}/**/*.{ex,exs}', more.elixirParser, elixirProjects),
  corpus('Bash', '**/*.sh', bash, (bench) => [bench.corpus('large')]),
  corpus('Bash, unseen', '**/*.{sh,bash}', bash, () => [
    debianPackages('dracut-core', 'dracut-network', 'bats', 'rear', 'kworkflow'),
  ]),
  corpus('Vue', '**/*.vue', hosts.vueCompiler, () =>
    ['reka-ui@2.6.0', '@nuxt/ui@4.1.0', 'primevue@4.4.1'].map(npmFiles),
  ),
  corpus('Svelte', '**/*.svelte', hosts.svelteCompiler, () =>
    ['flowbite-svelte@1.22.0', 'svelte-ux@1.0.10', 'layerchart@1.0.12'].map(npmFiles),
  ),
  corpus('Astro', '**/*.astro', hosts.astroCompiler, () =>
    ['@astrojs/starlight@0.36.2', 'accessible-astro-components@5.0.0', 'webcoreui@1.2.0'].map(
      npmFiles,
    ),
  ),
  corpus('MDX', '**/*.mdx', hosts.markdownIt, () =>
    ['bun-types@1.3.2', 'create-docusaurus@3.9.2'].map(npmFiles),
  ),
  corpus('HTML', '**/*.html', hosts.parse5, () =>
    ['vis@4.21.0', 'flot@4.2.6', 'mathjax@2.7.9'].map(npmFiles),
  ),
  corpus('Notebooks', '**/*.ipynb', hosts.notebookCells, () => [
    debianPackages(
      'python-statsmodels-doc',
      'python-qutip-doc',
      'python-lmfit-doc',
      'python3-nbconvert',
    ),
  ]),
  corpus('Markdown', '**/*.md', hosts.markdownIt, () => [
    npmFiles('npm@11.13.0'),
    more.ruby(),
    rustLibrary(),
    npmFiles('bun-types@1.3.1'),
  ]),
  corpus('JSON', '**/*.json', hosts.jsoncParser, (bench) => [
    npmFiles('npm@11.13.0'),
    bench.corpus('large'),
  ]),
  corpus('YAML', '**/*.{yml,yaml}', hosts.yamlParser, (bench) => [bench.corpus('large')]),
  corpus('TOML', '**/*.toml', hosts.tomlParser, () => [rustLibrary()]),
]

/** The first files in the order of a hash of their paths. */
export function sample(folders: string[], glob: string): string[] {
  const hash = (path: string) => createHash('sha256').update(path).digest('hex')
  return folders
    .flatMap((cwd) =>
      globSync(glob, { cwd }).map((path) => ({ key: hash(path), path: join(cwd, path) })),
    )
    .filter(({ path }) => !/testdata|generator-\w+.templates/.test(path))
    .sort((a, b) => a.key.localeCompare(b.key))
    .map(({ path }) => path)
    .filter((path) => isSmallFile(path))
    .slice(0, SAMPLE_SIZE)
}

function isSmallFile(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats?.isFile() === true && stats.size < MAX_BYTES
}
