import { cpSync, existsSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { Options } from 'tsup'
import { repository } from './commands.ts'

/** What a package's `tsup.config.ts` exports: a build runs these in order, in the package's folder. */
export type PackageBuild = Options[]

export type Plugin = NonNullable<Options['esbuildPlugins']>[number]

/**
 * Libraries with files that are loaded by path: workers, grammars, the addon, the page.
 * Each keeps them in `dist/runtime` and finds them from a file directly in `src` as
 * `new URL('../dist/runtime/NAME', import.meta.url)`, which also holds from `dist` and in a bundle.
 */
const RUNTIME_OWNERS = ['native', 'symbols', 'graph', 'run', 'ledger-ui']

const common: Options = {
  format: 'esm',
  target: 'node22',
  // tsup would turn `node:sqlite` into `sqlite`, which is no built-in.
  removeNodeProtocol: false,
}

/** A library: ESM with types. Its dependencies stay imports. */
export function library(
  entry: Options['entry'] = ['src/index.ts'],
  options: Options = {},
): Options {
  // tsup sets `baseUrl`, which TypeScript 6 deprecates.
  const dts = { compilerOptions: { ignoreDeprecations: '6.0' } }
  return { ...common, entry, dts, esbuildOptions: resolveToSources, ...options }
}

/** Self-contained scripts in `dist/runtime`, for worker threads and child processes. */
export function workers(entry: Record<string, string>, options: Options = {}): Options {
  return { ...bundle(), entry, outDir: 'dist/runtime', splitting: false, ...options }
}

/** An adapter: carries the workspace packages that it uses, and their runtime files. */
export function adapter(entry: Record<string, string>, options: Options = {}): Options {
  return { ...bundle(), entry, onSuccess: async () => copyRuntimeFiles(), ...options }
}

/** One script for a web page, with everything in it but `options.external`. */
export function browser(entry: Record<string, string>, options: Options = {}): Options {
  return {
    entry,
    format: 'iife',
    platform: 'browser',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    minify: true,
    noExternal: [allBut(options.external ?? [])],
    env: { NODE_ENV: 'production' },
    outExtension: () => ({ js: '.js' }),
    esbuildOptions: resolveToSources,
    ...options,
  }
}

function allBut(packages: NonNullable<Options['external']>): RegExp {
  return new RegExp(`^(?!(${packages.join('|')})(/|$))`)
}

function resolveToSources(options: { conditions?: string[] }): void {
  options.conditions = ['forge-source']
}

function bundle(): Options {
  // The root manifest depends on exactly the packages that load binaries from their own folders.
  const { dependencies = {} } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'))
  const external = Object.keys(dependencies)
  return {
    ...common,
    external,
    noExternal: [allBut(external)],
    // Bundled CommonJS dependencies call `require` for Node's built-ins.
    banner: {
      js: "const require = globalThis.process.getBuiltinModule('node:module').createRequire(import.meta.url);",
    },
    esbuildOptions: resolveToSources,
  }
}

export function copyRuntimeFiles(): void {
  for (const name of RUNTIME_OWNERS) {
    const source = join(repository, 'packages', name, 'dist', 'runtime')
    if (existsSync(source)) copyInto(source, join('dist', 'runtime'))
  }
}

/** Each file is replaced by a rename: writing over an addon would crash a Forge that has it mapped. */
export function copyInto(source: string, destination: string): void {
  if (statSync(source).isDirectory()) {
    for (const name of readdirSync(source)) copyInto(join(source, name), join(destination, name))
    return
  }
  const copy = `${destination}.${process.pid}.tmp`
  cpSync(source, copy, { dereference: true })
  renameSync(copy, destination)
}
