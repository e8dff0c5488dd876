// Sets of questions, one JSON object a line, and the packages that they ask about.
import { execFileSync } from 'node:child_process'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cached, runIn } from '../packages.ts'

export interface Question {
  /** Such as `pypi:rich==13.9.4`, `npm:mobx@6.13.5`, `go:go.uber.org/zap@v1.27.0` or `crate:hyper@1.5.2`. */
  corpus: string
  /** The folder of the package that is searched. */
  root: string
  query: string
  /** The files that answer it, from `root`. */
  relevant: string[]
}

/** By the folder that they ask about. */
export function questionsIn(file: string): Map<string, Question[]> {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .filter((line) => line.trim() !== '')
  const questions = lines.map((line): Question => JSON.parse(line))
  return Map.groupBy(questions, ({ corpus, root }) => join(packageOf(corpus), root))
}

/** NDCG@10, with each relevant file worth 1. */
export function ndcg(ranked: readonly string[], relevant: readonly string[]): number {
  const gain = (hits: boolean[]) =>
    hits.slice(0, 10).reduce((sum, isHit, at) => sum + Number(isHit) / Math.log2(at + 2), 0)
  return gain(ranked.map((path) => relevant.includes(path))) / gain(relevant.map(() => true))
}

/** Each leaves the package's own files in `package`. None runs any of its code. */
const GETTERS: Record<string, (folder: string, spec: string) => void> = {
  pypi(folder, spec) {
    const flags = [
      '--quiet',
      '--no-deps',
      '--no-compile',
      '--only-binary=:all:',
      '--target=package',
    ]
    runIn(folder, 'python3', '-m', 'pip', 'install', ...flags, spec)
  },
  npm(folder, spec) {
    runIn(folder, 'npm', 'pack', '--loglevel=error', '--ignore-scripts', spec)
    runIn(folder, 'tar', '--extract', '--file', ...globSync('*.tgz', { cwd: folder }))
  },
  go(folder, spec) {
    copyAsPackage(folder, jsonOf(folder, 'go', 'mod', 'download', '-json', spec).Dir)
  },
  crate(folder, spec) {
    const [name, version] = spec.split('@')
    const manifest = `[package]\nname = "holder"\nedition = "2021"\n[lib]\npath = "Cargo.toml"\n[workspace]\n[dependencies]\n${name} = { version = "=${version}", default-features = false }\n`
    writeFileSync(join(folder, 'Cargo.toml'), manifest)
    const { packages } = jsonOf(folder, 'cargo', 'metadata', '--quiet', '--format-version=1')
    const own = packages.find(
      (one: Record<string, string>) => one.name === name && one.version === version,
    )
    copyAsPackage(folder, join(own.manifest_path, '..'))
  },
}

function packageOf(corpus: string): string {
  const [, registry = '', spec = ''] = /^(\w+):(\w.*|@.*)$/.exec(corpus) ?? []
  const get = GETTERS[registry]
  if (get === undefined)
    throw new Error(`${corpus} must start with one of: ${Object.keys(GETTERS).join(', ')}`)
  return join(
    cached(`asked ${corpus}`, (folder) => get(folder, spec)),
    'package',
  )
}

function jsonOf(cwd: string, program: string, ...args: string[]) {
  return JSON.parse(execFileSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 }))
}

/** Go's module cache is read-only, and the copy must be removable. */
function copyAsPackage(folder: string, source: string): void {
  runIn(folder, 'cp', '-R', source, 'package')
  runIn(folder, 'chmod', '-R', 'u+w', 'package')
}
