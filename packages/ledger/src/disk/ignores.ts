// Git's ignore rules, which decide what is sealed. They hold with or without a repository, stop at
// each top level, and never apply to a tracked file. Search's own ignore files play no part.
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from '@forge/source'
import ignore, { type Ignore } from 'ignore'
import { unlessUnreadable } from './files.ts'
import { GitRepository } from './git.ts'
import { childOf, parentOf } from './paths.ts'

export const IGNORE_FILE = '.gitignore'

/** What holds for the entries of one folder. */
interface Level {
  /** The nearest top level at or above it. */
  top: string
  /** Strongest first, each with the folder that its patterns start from. */
  rules: { folder: string; patterns: Ignore }[]
  ignored: boolean
}

export class Ignores {
  readonly #root: string
  readonly #repositories = new Map<string, GitRepository>()
  readonly #compiled = new Map<string, Ignore>()
  readonly #levels = new Map<string, Level>()
  readonly #tracked = new Map<string, ReadonlySet<string>>()

  constructor(root: string) {
    this.#root = root
  }

  /** Answers hold for one moment. This starts the next. */
  refresh(): this {
    // A compiled file remembers every path that it was asked about.
    if (this.#levels.size > 100 || this.#compiled.size > 100) this.#compiled.clear()
    this.#levels.clear()
    this.#tracked.clear()
    return this
  }

  /** The repository whose top level is `folder`, should there be one. */
  repository(folder = ''): GitRepository {
    const known = this.#repositories.get(folder)
    const repository = known ?? new GitRepository(join(this.#root, folder))
    if (!known && repository.exists) this.#repositories.set(folder, repository)
    return repository
  }

  /** Whether a rule covers `path` or a folder above it. */
  matches(path: string, { isFolder = false } = {}): boolean {
    const { rules, ignored } = this.#levelOf(parentOf(path))
    if (ignored) return true
    for (const { folder, patterns } of rules) {
      const verdict = patterns.test(relativeTo(folder, path) + (isFolder ? '/' : ''))
      if (verdict.ignored || verdict.unignored) return verdict.ignored
    }
    return false
  }

  isTracked(file: string): boolean {
    const { top } = this.#levelOf(parentOf(file))
    return this.#trackedIn(top).has(relativeTo(top, file))
  }

  /** The tracked files that lie in any of `folders`. */
  trackedWithin(folders: readonly string[]): string[] {
    const byTop = Map.groupBy(folders, (folder) => this.#levelOf(parentOf(folder)).top)
    return [...byTop].flatMap(([top, group]) => {
      const prefixes = group.map((folder) => `${relativeTo(top, folder)}/`)
      return [...this.#trackedIn(top)]
        .filter((file) => prefixes.some((prefix) => file.startsWith(prefix)))
        .map((file) => childOf(top, file))
    })
  }

  /** Spares the look at the disk for a folder whose entries the caller has just listed. */
  noteEntries(folder: string, names: readonly string[]): void {
    if (folder === '' || names.includes(IGNORE_FILE) || names.includes('.git')) return
    const ignored = this.matches(folder, { isFolder: true })
    this.#levels.set(folder, { ...this.#levelOf(parentOf(folder)), ignored })
  }

  #trackedIn(top: string): ReadonlySet<string> {
    const tracked = this.#tracked.get(top) ?? this.repository(top).tracked()
    this.#tracked.set(top, tracked)
    return tracked
  }

  #levelOf(folder: string): Level {
    const level = this.#levels.get(folder) ?? this.#read(folder)
    this.#levels.set(folder, level)
    return level
  }

  #read(folder: string): Level {
    const ignored = folder !== '' && this.matches(folder, { isFolder: true })
    const repository = this.repository(folder)
    const isTop = folder === '' || repository.exists
    const above = isTop ? { top: folder, rules: [] } : this.#levelOf(parentOf(folder))
    const files = [
      ...(isTop ? repository.excludeFiles() : []),
      join(this.#root, folder, IGNORE_FILE),
    ]
    const own = files.toReversed().flatMap((file) => {
      const patterns = unlessUnreadable(() => this.#compile(file))
      return patterns ? [{ folder, patterns }] : []
    })
    return { top: above.top, rules: [...own, ...above.rules], ignored }
  }

  #compile(file: string): Ignore | undefined {
    const stats = statSync(file, { throwIfNoEntry: false })
    if (!stats?.isFile()) return undefined
    const text = decode(readFileSync(file))

    // As Git sets itself up on each platform's usual file system.
    const options = { ignorecase: process.platform !== 'linux', allowRelativePaths: true }
    const patterns = this.#compiled.get(text) ?? ignore(options).add(text)
    this.#compiled.set(text, patterns)
    return patterns
  }
}

function relativeTo(folder: string, path: string): string {
  return folder === '' ? path : path.slice(folder.length + 1)
}
