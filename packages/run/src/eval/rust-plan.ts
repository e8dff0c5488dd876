import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { contains, displayPath } from '@forge/source'
import { parse } from 'smol-toml'
import * as z from 'zod'
import { badArguments, RunError } from '../error.ts'
import type { Exit } from '../processes/subprocess.ts'
import type { Outcome, Plan, Target } from './outcome.ts'
import type { EvalRequest } from './request.ts'

const declaredTarget = z.object({ name: z.string().optional(), path: z.string().optional() })
const manifestSchema = z.object({
  package: z.object({ name: z.string() }),
  lib: declaredTarget.optional(),
  bin: z.array(declaredTarget).default([]),
  test: z.array(declaredTarget).default([]),
  example: z.array(declaredTarget).default([]),
  bench: z.array(declaredTarget).default([]),
})

/** Where Cargo finds targets that the manifest does not list. */
const FOLDERS = { bin: join('src', 'bin'), test: 'tests', example: 'examples', bench: 'benches' }
const KINDS = ['bin', 'test', 'example', 'bench'] as const

interface CargoTarget {
  kind: 'lib' | (typeof KINDS)[number]
  name: string
  /** The absolute path of the crate's root file. */
  root: string
}

/** Plans a run of one `#[test]` function. */
export function rustPlan(target: Target, { runtime, testTarget }: EvalRequest): Plan {
  const { symbol, text, file } = target
  if (!/#\s*\[[\w:\s]*test\s*[\](]/.test(text.slice(symbol.from, symbol.nameFrom))) {
    throw badArguments(
      `${symbol.qualifiedName} in ${file} has no #[test] attribute. In Rust, eval runs one existing test.`,
    )
  }
  const manifest = manifestOf(target)
  const crate = chooseTarget(targetsOf(manifest, target), target, testTarget)
  const name = [...modulePath(crate, target.path), symbol.qualifiedName].join('::')
  const selector = crate.kind === 'lib' ? ['--lib'] : [`--${crate.kind}=${crate.name}`]
  return {
    command: {
      argv: [
        runtime ?? 'cargo',
        'test',
        '--offline',
        '--color=never',
        ...selector,
        '--',
        name,
        '--exact',
        '--nocapture',
      ],
      cwd: dirname(manifest),
      env: { RUSTUP_AUTO_INSTALL: '0' },
    },
    input: '',
    defaultTimeoutMs: 100_000,
    interpret: (exit) => ({ outcome: verdict(exit, name), logBytes: exit.stdout.bytes }),
  }
}

function manifestOf({ path, root, file }: Target): string {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    if (existsSync(join(folder, 'Cargo.toml'))) return join(folder, 'Cargo.toml')
    if (folder === root) break
  }
  throw new RunError(
    'NO_MANIFEST',
    `There is no Cargo.toml above ${file} in the workspace. Choose a test in a Cargo package.`,
  )
}

/** The declared targets, then the usual ones, among them the one that the file itself may start. */
function targetsOf(manifestPath: string, { path, root }: Target): CargoTarget[] {
  const folder = dirname(manifestPath)
  const manifest = readManifest(manifestPath, root)
  const rootOf = (kind: (typeof KINDS)[number], name: string) => {
    const base = join(folder, FOLDERS[kind], name)
    return existsSync(`${base}.rs`) ? `${base}.rs` : join(base, 'main.rs')
  }
  const declared = KINDS.flatMap((kind) =>
    manifest[kind].map(({ name = '', path }) => ({
      kind,
      name,
      root: path ? resolve(folder, path) : rootOf(kind, name),
    })),
  )
  const discovered = KINDS.flatMap((kind) => {
    const home = join(folder, FOLDERS[kind])
    const name = basename(relative(home, path).split(sep)[0] ?? '', '.rs')
    return contains(home, path) ? [{ kind, name, root: rootOf(kind, name) }] : []
  })
  const { name } = manifest.package
  const targets: CargoTarget[] = [
    {
      kind: 'lib',
      name: manifest.lib?.name ?? name,
      root: resolve(folder, manifest.lib?.path ?? 'src/lib.rs'),
    },
    ...declared,
    ...discovered,
    { kind: 'bin', name, root: join(folder, 'src', 'main.rs') },
  ]
  return targets.filter((target) => existsSync(target.root))
}

function readManifest(path: string, root: string) {
  try {
    return manifestSchema.parse(parse(readFileSync(path, 'utf8').trimStart()))
  } catch (cause) {
    const message = `${displayPath(root, path)} is not the manifest of a Cargo package. Mend it, or choose a test in a package.`
    throw new RunError('BAD_MANIFEST', message, { cause })
  }
}

function chooseTarget(
  targets: CargoTarget[],
  { path, file }: Target,
  wanted: string | undefined,
): CargoTarget {
  const spellings = ({ kind, name }: CargoTarget) => [
    `${kind}:${name}`,
    name,
    name.replaceAll('-', '_'),
    kind,
  ]
  const allowed = targets.filter((target) => !wanted || spellings(target).includes(wanted))
  const around = allowed
    .filter((target) => contains(dirname(target.root), path))
    .sort((a, b) => dirname(b.root).length - dirname(a.root).length)
  // A crate's root file belongs to no other crate.
  const isRoot = targets.some((target) => target.root === path)
  const chosen = isRoot ? allowed.find((target) => target.root === path) : around[0]
  if (chosen) return chosen
  const known = [...new Set(targets.map(({ kind, name }) => `${kind}:${name}`))].join(', ')
  const named = wanted ? ` named ${JSON.stringify(wanted)}` : ''
  throw badArguments(`No Cargo target${named} holds ${file}. Targets: ${known || 'none'}.`)
}

function modulePath(crate: CargoTarget, path: string): string[] {
  if (path === crate.root) return []
  const names = relative(dirname(crate.root), path).replace(/\.rs$/, '').split(sep)
  return names.at(-1) === 'mod' ? names.slice(0, -1) : names
}

function verdict({ stdout, exitCode }: Exit, name: string): Outcome {
  const summaries = stdout.tail
    .toString()
    .matchAll(/^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/gm)
  const [, passed, failed, ignored] = [...summaries].at(-1) ?? []
  if (passed === '1' && exitCode === 0) return { status: 'passed' }
  if (failed === '1') return { status: 'failed' }
  if (ignored === '1') return { status: 'not_executed', message: `${name} is marked #[ignore]` }
  if (passed === '0') return { status: 'not_executed', message: `this build has no test ${name}` }
  const hasStarted = /^running \d+ tests?/m.test(stdout.head.toString())
  if (!hasStarted && exitCode !== 0) return { status: 'build_failed' }
  return { status: 'process_failed', message: 'the test ended without a verdict' }
}
