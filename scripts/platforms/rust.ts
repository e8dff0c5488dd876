// The crates, for systems other than this one.
import * as fs from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { repository, run } from '../commands.ts'

const WINDOWS = 'x86_64-pc-windows-gnu'
const MANIFEST = ['--manifest-path', 'crates/Cargo.toml']

/** Links a DLL that has no code of its own. `exports` is in the syntax of a .def file. */
export function linkLibrary(path: string, exports = ''): void {
  fs.mkdirSync(dirname(path), { recursive: true })
  fs.writeFileSync(`${path}.def`, `EXPORTS\n${exports}\n`)
  run('x86_64-w64-mingw32-gcc', '-shared', '-o', path, `${path}.def`)
  fs.rmSync(`${path}.def`)
}

/** Gives the addon's path. It is not optimised, since that takes minutes and nothing is timed. */
export function buildWindowsAddon(): string {
  const target = resolve(process.env.CARGO_TARGET_DIR ?? join(repository, 'crates', 'target'))
  // napi-rs insists on this library for mingw, though it looks Node's functions up at run time.
  const libnode = join(target, 'libnode', 'libnode.dll')
  if (!fs.existsSync(libnode)) linkLibrary(libnode)
  Object.assign(process.env, { LIBNODE_PATH: dirname(libnode), CARGO_PROFILE_DEV_DEBUG: '0' })
  run('rustup', '--quiet', 'target', 'add', WINDOWS)
  run(
    'cargo',
    'build',
    '--quiet',
    '--locked',
    ...MANIFEST,
    '-p=forge-native',
    `--target=${WINDOWS}`,
  )
  return join(target, WINDOWS, 'debug', 'forge_native.dll')
}
