// What Git says of each file that a search found, kept current by the change feed.
import { existsSync, readFileSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { contains, displayPath, GIT_STATUS, parseGitStatus, readOnlyGit } from '@forge/source'
import type { Search } from './search.ts'

/** `none` is outside a repository; `unknown` is where Git is missing, failed or was too slow. */
export type GitState = 'clean' | 'modified' | 'added' | 'untracked' | 'none' | 'unknown'

/** What one run of Git said of a path. */
type Report = (path: string) => GitState

interface Knowledge {
  whole?: Report
  wholeAsked?: true
  /** Paths for which `whole` no longer holds. */
  changed: Set<string>
  byPath: Map<string, Promise<Report>>
}

const STATUS = [...GIT_STATUS, '--no-renames', '--ignore-submodules']
const MOST_NAMED_PATHS = 200
const NAMED_TIMEOUT_MS = 2000
const WHOLE_TIMEOUT_MS = 30_000

/** Asks the nearest repository about each path: a workspace may hold several, or submodules. */
export class GitStatus {
  readonly #search: Search
  readonly #closing = new AbortController()
  readonly #repositories = new Map<string, Repository>()

  constructor(search: Search) {
    this.#search = search
  }

  async of(paths: readonly string[]): Promise<GitState[]> {
    const topOf = topFinder(this.#search.root)
    const inside = paths.filter((path) => !isAbsolute(path))
    const groups = Map.groupBy(inside, topOf)
    const states = new Map<string, GitState>()
    for (const [top, group] of groups) {
      if (top === undefined) continue
      const repository =
        this.#repositories.get(top) ?? new Repository(top, this.#search, this.#closing.signal)
      this.#repositories.set(top, repository)
      for (const [path, state] of await repository.statesOf(group)) states.set(path, state)
    }
    return paths.map((path) => states.get(path) ?? 'none')
  }

  close(): void {
    this.#closing.abort()
  }
}

/**
 * Runs Git only for paths that it has not reported on since they, the index or HEAD last changed.
 * Where there is a change feed, one report on the whole tree is made in the background.
 */
class Repository {
  readonly #top: string
  readonly #search: Search
  readonly #closing: AbortSignal
  /** A workspace path as this repository spells it. */
  readonly #nameOf: (path: string) => string
  #mark: string | undefined
  #version: string | undefined
  #known = nothingKnown()

  constructor(top: string, search: Search, closing: AbortSignal) {
    this.#top = top
    this.#search = search
    this.#closing = closing
    this.#nameOf = rebaser(search.root, top)
  }

  async statesOf(paths: readonly string[]): Promise<[string, GitState][]> {
    await this.#forgetWhatChanged()
    const { whole, changed, byPath } = this.#known
    const unknown = paths.filter((path) => !byPath.has(path) && (!whole || changed.has(path)))
    if (unknown.length > 0) {
      const report = this.#ask(unknown.length > MOST_NAMED_PATHS ? undefined : unknown)
      for (const path of unknown) byPath.set(path, report)
    }
    const states: [string, GitState][] = []
    for (const [path, asked] of paths.map((path) => [path, byPath.get(path)] as const)) {
      const report = asked ? await asked : (whole ?? NO_REPORT)
      // Git may only have been slow, so it is asked again next time.
      if (report === NO_REPORT) byPath.delete(path)
      states.push([path, report(path)])
    }
    return states
  }

  async #forgetWhatChanged(): Promise<void> {
    // The feed would wait for the file list to load, and no search waits for that.
    const { mark, paths } = this.#search.isWarming
      ? {}
      : await this.#search.changesSince(this.#mark)
    const version = versionOf(this.#top)
    if (paths === undefined || version !== this.#version) this.#known = nothingKnown()
    this.#mark = mark
    this.#version = version

    const known = this.#known
    for (const path of paths ?? []) {
      known.changed.add(path)
      known.byPath.delete(path)
    }
    if (paths === undefined || known.wholeAsked) return
    known.wholeAsked = true
    this.#ask(undefined).then((report) => {
      if (report !== NO_REPORT) known.whole = report
    })
  }

  async #ask(paths: readonly string[] | undefined): Promise<Report> {
    const { root } = this.#search
    const timeout = paths ? NAMED_TIMEOUT_MS : WHOLE_TIMEOUT_MS
    const wanted = paths?.map(this.#nameOf) ?? [
      contains(root, this.#top) ? '.' : displayPath(this.#top, root),
    ]
    try {
      const git = await readOnlyGit(this.#top, { timeout, signal: this.#closing })
      return reportOf(await git('--literal-pathspecs', ...STATUS, '--', ...wanted), this.#nameOf)
    } catch {
      return NO_REPORT
    }
  }
}

const NO_REPORT: Report = () => 'unknown'

function nothingKnown(): Knowledge {
  return { changed: new Set(), byPath: new Map() }
}

function reportOf(output: string, nameOf: (path: string) => string): Report {
  const { changes } = parseGitStatus(output.split('\0'))
  const codes = new Map(changes.map(({ path, x, y }) => [path, x + y]))
  return (path) => {
    const code = codes.get(nameOf(path))
    if (code === undefined) return 'clean'
    if (code === '??') return 'untracked'
    return code.includes('A') ? 'added' : 'modified'
  }
}

/** One of the two folders holds the other. It runs for every row, so it only joins or cuts text. */
function rebaser(from: string, to: string): (path: string) => string {
  if (from === to) return (path) => path
  const isBelow = contains(to, from)
  const between = `${isBelow ? displayPath(to, from) : displayPath(from, to)}/`
  return (path) => (isBelow ? between + path : path.slice(between.length))
}

/** Finds the top of the repository that holds a workspace path, and looks at no folder twice. */
function topFinder(root: string) {
  const tops = new Map<string, string | undefined>()
  return function topOf(path: string): string | undefined {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')))
    if (tops.has(folder)) return tops.get(folder)
    if (folder === '') tops.set(folder, topAtOrAbove(root))
    else tops.set(folder, existsSync(`${root}/${folder}/.git`) ? join(root, folder) : topOf(folder))
    return tops.get(folder)
  }
}

function topAtOrAbove(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder
  return dirname(folder) === folder ? undefined : topAtOrAbove(dirname(folder))
}

/** Changes with every stage, commit, reset and switch of branch. */
function versionOf(top: string): string {
  let folder = join(top, '.git')
  // In a linked work tree or a submodule, `.git` is a file that names the folder.
  if (statSync(folder).isFile())
    folder = resolve(
      top,
      readFileSync(folder, 'utf8')
        .replace(/^gitdir: /, '')
        .trim(),
    )
  const stats = ['index', 'HEAD', 'logs/HEAD'].map((name) =>
    statSync(`${folder}/${name}`, { throwIfNoEntry: false }),
  )
  return stats.map((stat) => `${stat?.ino} ${stat?.size} ${stat?.ctimeMs}`).join()
}
