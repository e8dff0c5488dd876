import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { SourceFile } from '../../../packages/edit-engine/test/generator/cases.ts'
import { condaPackages, debianPackages, npmPackages, pythonPackages } from '../packages.ts'
import { npmFiles } from '../symbols/corpora.ts'

const FILES_PER_LANGUAGE = 150
const SIZES = { least: 500, most: 30_000 }

/** Real source in nine languages, one list for each. */
export function realSources(): SourceFile[][] {
  const npm = join(npmPackages('rxjs@7.8.1', 'eslint@8.57.0'), 'node_modules')
  const debian = debianPackages(
    'golang-1.19-src',
    'googletest',
    'librust-regex-syntax-dev',
    'lua-penlight',
  )
  const python = pythonPackages('django==4.2.16')
  return [
    sample(npm, 'rxjs/src/**/*.ts'),
    sample(npm, 'eslint/lib/**/*.js'),
    sample(npm, '*/README.md'),
    sample(python, 'django/**/*.py'),
    sample(debian, 'usr/share/go-1.19/src/{net,encoding,go,os}/**/*.go'),
    sample(debian, 'usr/share/go-1.19/src/runtime/cgo/*.c'),
    sample(debian, 'usr/src/googletest/**/*.cc'),
    sample(debian, 'usr/share/cargo/**/*.rs'),
    sample(debian, 'usr/share/lua/5.1/**/*.lua'),
  ]
}

/** Other projects, in more languages, for cases that no rule was written against. */
export function otherSources(): Record<string, SourceFile[]> {
  const debian = debianPackages(
    ...['golang-golang-x-net-dev', 'librust-tokio-dev', 'libabsl-dev', 'zlib1g-dev'],
    ...['luarocks', 'ruby-rack', 'php-twig'],
  )
  const python = pythonPackages('--no-deps', 'scrapy==2.12.0', 'ansible-core==2.17.6')
  const [mobile, expo] = [npmFiles('react-native@0.76.5'), npmFiles('expo-modules-core@2.1.2')]
  return {
    TypeScript: sample(npmFiles('ra-core@5.4.0'), 'package/src/**/*.ts'),
    TSX: sample(npmFiles('ra-core@5.4.0'), 'package/src/**/*.tsx'),
    JavaScript: sample(npmFiles('undici@7.2.0'), 'package/lib/**/*.js'),
    Python: sample(python, 'scrapy/**/*.py'),
    YAML: sample(python, 'ansible*/**/*.yml'),
    Go: sample(debian, 'usr/share/gocode/**/*.go'),
    Rust: sample(debian, 'usr/share/cargo/**/*.rs'),
    C: sample(debian, 'usr/share/doc/**/*.c'),
    'C++': sample(debian, 'usr/include/absl/**/*.h'),
    Java: sample(mobile, '**/*.java'),
    Kotlin: sample(mobile, '**/*.kt'),
    Bash: sample(mobile, '**/*.sh'),
    Swift: sample(expo, '**/*.swift'),
    'C#': sample(npmFiles('react-native-windows@0.57.2'), '**/*.cs'),
    Lua: sample(debian, 'usr/share/lua/5.1/**/*.lua'),
    Ruby: sample(debian, 'usr/**/*.rb'),
    PHP: sample(debian, 'usr/share/php/**/*.php'),
    Dart: sample(condaPackages('dart-sdk=3.12'), '**/lib/{async,collection,convert,core}/*.dart'),
    Zig: sample(pythonPackages('ziglang==0.15.2'), 'ziglang/lib/std/*.zig'),
  }
}

function sample(folder: string, pattern: string): SourceFile[] {
  const paths = globSync(pattern, { cwd: folder })
    .filter((path) => {
      const stats = statSync(join(folder, path))
      return stats.isFile() && stats.size >= SIZES.least && stats.size <= SIZES.most
    })
    .sort()
  if (paths.length === 0) throw new Error(`no file in ${folder} matches ${pattern}`)
  const stride = Math.ceil(paths.length / FILES_PER_LANGUAGE)
  return paths
    .filter((_, index) => index % stride === 0)
    .map((path) => ({ path, text: readFileSync(join(folder, path), 'utf8') }))
}
