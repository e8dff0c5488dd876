import { mkdirSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { FileFinder, type InitOptions, type Result } from '@ff-labs/fff-node'
import { isInRepository } from '../reach.ts'
import { takeCredits } from './credits.ts'

const FFF_OPTIONS = {
  disableWatch: true,
  disableContentIndexing: true,
  disableMmapCache: true,
  // Anything cached would be a map of a file that may since have shrunk.
  cacheBudgetMaxBytes: 1,
  enableHomeDirScanning: true,
  enableFsRootScanning: true,
}

/** fff, with its watcher and its caches off. A folder outside the root is not its to search. */
export class Finder {
  /** Outside a Git repository fff leaves out dotfiles and folders such as `node_modules`. */
  readonly seesHiddenFiles: boolean
  readonly root: string
  readonly #dataDir: string | undefined
  #fff: FileFinder | undefined

  constructor(root: string, dataDir: string | undefined) {
    this.root = root
    this.#dataDir = dataDir
    this.seesHiddenFiles = isInRepository(root)
  }

  /** Opens fff anew: its own rescan may be put off, and then gives no sign of when it is done. */
  async rescan(): Promise<void> {
    this.#fff?.destroy()
    this.#fff = undefined
    const fff = this.#open()
    while (fff.isScanning()) await setTimeout(1)
  }

  /** `without` are folders that may be left out. */
  names(query: string, folder: string, without: readonly string[], pageSize: number) {
    if (isAbsolute(folder)) return undefined
    // Beside another word, fff reads `lib/` as a filter and no longer as a name.
    const exclusions = (query.includes('/') ? [] : without)
      .filter(isNameable)
      .map((folder) => `!${folder}/** `)
    return unwrap(
      this.#open().fileSearch(exclusions.join('') + within(folder, query), {
        pageSize,
        minComboCount: 1,
      }),
    )
  }

  applyCredits(): void {
    for (const [query, path] of this.#dataDir === undefined ? [] : takeCredits(this.#dataDir)) {
      // It fails for a file that has since gone, which needs no rank.
      this.#open().trackQuery(query, join(this.root, path))
    }
  }

  #open(): FileFinder {
    const options = { ...FFF_OPTIONS, basePath: this.root }
    this.#fff ??= withFrecency(options, this.#dataDir) ?? unwrap(FileFinder.create(options))
    return this.#fff
  }
}

/** A data folder that is read-only or damaged costs the frecency, not the answer. */
function withFrecency(options: InitOptions, dataDir: string | undefined): FileFinder | undefined {
  if (dataDir === undefined) return undefined
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    const databases = {
      frecencyDbPath: join(dataDir, 'frecency'),
      historyDbPath: join(dataDir, 'queries'),
    }
    return unwrap(FileFinder.create({ ...options, ...databases }))
  } catch {
    return undefined
  }
}

/** Only a speed-up, for folders that fff's query syntax can name: callers filter the rows too. */
function within(folder: string, query: string): string {
  return isNameable(folder) ? `${folder}/** ${query}` : query
}

function isNameable(folder: string): boolean {
  return /^[\w@./-]+$/.test(folder)
}

function unwrap<Value>(result: Result<Value>): Value {
  if (result.ok) return result.value
  throw new Error(`fff failed: ${result.error}`)
}
