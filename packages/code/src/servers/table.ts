// A language server is one row here. Opening a repository must run none of its code and use no
// network, so each row says how its server is kept from both, or that it cannot be.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import type { ModuleSystem } from '@forge/symbols/languages'

export interface ServerRow {
  name: string
  modules: ModuleSystem
  /** Its path, if it comes with Forge. Otherwise `name` is looked for on `PATH`. */
  bundled?(): string
  /** `scratch` is a folder of its own, outside the workspace. */
  args?(scratch: string): string[]
  env?(scratch: string): Record<string, string>
  /** Sent as initialization options, and as the answer to every question about settings. */
  settings?(scratch: string): object
  /** It may run the workspace's build scripts, wrappers or interpreter. */
  runsCode?: true
  /** It answers wrongly until it sends this notification. */
  ready?: { method: string; test(status: Record<string, unknown>): boolean }
  /** Installed dependencies, which no change feed covers. A change in one restarts the server. */
  installed?: readonly string[]
  /** Errors with these codes say that an import was not found, which may only be uninstalled. */
  uninstalled?: readonly (string | number)[]
  /** After such an error, the others in that file mean nothing. */
  fatal?: readonly (string | number)[]
  /** So it fails on a file that no build has, and goes on with the others. */
  unbuilt?: RegExp
  /** For a call on a union it gives one member's method as the definition, and all as the type's. */
  namesOneCallee?: true
  howToGet: string
}

function bundledTypeScript(): string {
  const platform = `@typescript/typescript-${process.platform}-${process.arch}`
  const folder = dirname(createRequire(import.meta.url).resolve(`${platform}/package.json`))
  return join(folder, 'lib', process.platform === 'win32' ? 'tsc.exe' : 'tsc')
}

const python = {
  modules: 'python',
  installed: ['.venv', '.venv/bin', '.venv/Scripts'],
  howToGet: 'pip install ty',
} as const

/** Of several for one language, the first that may run is used. */
export const SERVERS: readonly ServerRow[] = [
  {
    name: 'TypeScript',
    modules: 'javascript',
    bundled: bundledTypeScript,
    args: () => ['--lsp', '--stdio'],
    // It would fetch types with npm.
    env: () => ({ PATH: '' }),
    settings: () => ({
      runExternalCode: false,
      disablePushDiagnostics: true,
      disableAutomaticTypeAcquisition: true,
      tsserver: { automaticTypeAcquisition: { enabled: false } },
      reportStyleChecksAsWarnings: false,
      suggest: { autoImports: false },
    }),
    installed: ['node_modules'],
    namesOneCallee: true,
    uninstalled: [2307, 2580, 2591, 2882, 7016],
    howToGet: 'install Forge with its optional dependencies',
  },
  {
    ...python,
    name: 'ty',
    args: () => ['server'],
    uninstalled: ['unresolved-import', 'import-not-found'],
  },
  // It asks the project's own interpreter for its paths.
  {
    ...python,
    name: 'pyrefly',
    args: () => ['lsp'],
    runsCode: true,
    uninstalled: ['missing-import'],
  },
  {
    name: 'gopls',
    modules: 'go',
    env: () => ({
      GOTOOLCHAIN: 'local',
      GOPROXY: 'off',
      GONOPROXY: 'none',
      GOSUMDB: 'off',
      GOFLAGS: '-buildvcs=false',
      GOPACKAGESDRIVER: 'off',
      // cgo hands the repository's flags to a C compiler.
      CGO_ENABLED: '0',
    }),
    settings: () => ({ pullDiagnostics: true, staticcheck: false, diagnosticsTrigger: 'Save' }),
    uninstalled: ['BrokenImport'],
    unbuilt: /^no package metadata/,
    howToGet: 'go install golang.org/x/tools/gopls@latest',
  },
  {
    name: 'rust-analyzer',
    modules: 'rust',
    runsCode: true,
    env: (scratch) => ({
      CARGO_NET_OFFLINE: 'true',
      RUSTUP_AUTO_INSTALL: '0',
      CARGO_TARGET_DIR: scratch,
    }),
    settings: () => ({ checkOnSave: false, cachePriming: { enable: false } }),
    ready: { method: 'experimental/serverStatus', test: ({ quiescent }) => quiescent === true },
    howToGet: 'rustup component add rust-analyzer',
  },
  {
    name: 'clangd',
    modules: 'c',
    // Its index would be written into the workspace, and a `.clangd` may name a remote one.
    args: () => [
      '--background-index=false',
      '--enable-config=false',
      '--clang-tidy=false',
      '--pch-storage=memory',
      '--use-dirty-headers',
    ],
    fatal: ['pp_file_not_found', 'fatal_too_many_errors'],
    howToGet: 'install clangd',
  },
  {
    name: 'jdtls',
    modules: 'java',
    runsCode: true,
    args: (scratch) => [
      '-data',
      scratch,
      '--jvm-arg=-Djava.import.generatesMetadataFilesAtProjectRoot=false',
    ],
    settings: () => ({
      // Without it, what is defined in the JDK seems to be defined nowhere.
      extendedClientCapabilities: { classFileContentsSupport: true },
      settings: {
        java: {
          autobuild: { enabled: false },
          import: {
            maven: { offline: { enabled: true } },
            gradle: { offline: { enabled: true }, wrapper: { enabled: false } },
          },
        },
      },
    }),
    ready: { method: 'language/status', test: ({ type }) => type === 'ServiceReady' },
    howToGet: 'install jdtls',
  },
]
