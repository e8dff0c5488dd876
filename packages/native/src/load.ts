import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { DiskAddon } from './disk.ts'
import type { SearchAddon } from './search.ts'
import type { SyntaxAddon } from './syntax.ts'

export type Addon = DiskAddon & SearchAddon & SyntaxAddon

export interface AddonOptions {
  /** `false` keeps the addon unloaded. */
  enabled?: boolean | undefined
  /** A `.node` file to load in place of the one that came with the package. */
  path?: string | undefined
}

export type LoadedAddon = { addon: Addon; path: string } | { addon: undefined; reason: string }

/** Raised together with `INTERFACE_VERSION` in `crates/native` when a binding changes. */
const INTERFACE_VERSION = 5

const ABI: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['-gnu', '-musl', '-gnueabihf'],
  win32: ['-msvc', '-gnu'],
}

/** Never throws: whoever calls this has a slower way to the same answers. */
export function loadAddon({ enabled = true, path }: AddonOptions = {}): LoadedAddon {
  if (!enabled) return { addon: undefined, reason: 'it is switched off' }
  if (path !== undefined) return loadFile(resolve(path))

  let loaded: LoadedAddon = {
    addon: undefined,
    reason: `it is not built for ${process.platform}-${process.arch}`,
  }
  for (const file of installedFiles()) {
    loaded = loadFile(file)
    if (loaded.addon) break
  }
  return loaded
}

/** A build for the wrong C library fails to load, so trying each is all the detection needed. */
function* installedFiles(): Generator<string> {
  const platforms = (ABI[process.platform] ?? ['']).map(
    (abi) => `${process.platform}-${process.arch}${abi}`,
  )
  for (const platform of platforms) {
    const file = fileURLToPath(new URL(`../dist/runtime/forge.${platform}.node`, import.meta.url))
    if (existsSync(file)) yield file
  }
  const { resolve: resolvePackage } = createRequire(import.meta.url)
  for (const platform of platforms) {
    try {
      yield resolvePackage(`@forge/native-${platform}`)
    } catch {
      // That platform's package is not installed.
    }
  }
}

function loadFile(path: string): LoadedAddon {
  if (!existsSync(path)) return { addon: undefined, reason: `${path} does not exist` }
  let addon: Addon & { INTERFACE_VERSION?: number }
  try {
    addon = createRequire(import.meta.url)(path)
  } catch (error) {
    const [cause] = (error as Error).message.split(/\r?\n/)
    return { addon: undefined, reason: `${path} did not load: ${cause}` }
  }
  if (addon.INTERFACE_VERSION !== INTERFACE_VERSION) {
    return { addon: undefined, reason: `${path} is not the addon of this version of Forge` }
  }
  return { addon, path }
}
