import { append, partitionPoint, remember } from '../../collections.ts'
import { folderOf, isWithin, joinPath, nameOf, nearest } from '../../paths.ts'
import type { Reference } from '../../types.ts'
import { allowsJs, type Config, optionOf, pathsOf } from './tsconfig.ts'

type References = ReadonlyMap<string, readonly Reference[]>
/** The files that a file's references lead to. */
type Follow = (from: string, references: readonly Reference[], config: Config) => readonly string[]

const PLAIN_JS = /\.[cm]?jsx?$/i

/** Which TypeScript projects a file belongs to. */
export class Membership {
  readonly #listed = new Map<string, Config[]>()
  readonly #byFolder = new Map<string, Config>()
  /** By a file's references, which stay the same object until the file changes. */
  readonly #reached = new WeakMap<readonly Reference[], Map<Config, string[]>>()
  #spread: { references: References; owners: Map<string, Config[]> } | undefined

  /** `sources` must be sorted. */
  constructor(configs: readonly Config[], sources: readonly string[]) {
    const isPlain = (config: Config) => /^[tj]sconfig\.json$/.test(nameOf(config.path))
    const referenced = new Set(configs.flatMap((config) => config.references))
    for (const config of configs) {
      const folder = folderOf(config.path)
      if (isPlain(config)) this.#byFolder.set(folder, config)
    }
    for (const config of configs) {
      // A tsconfig.base.json lists no files and is there to be extended; it is not a project.
      const lists = config.settings.has('files') || config.settings.has('include')
      const standsAlone =
        !this.#byFolder.has(folderOf(config.path)) && !/base/.test(nameOf(config.path))
      if (!lists && !isPlain(config) && !referenced.has(config.path) && !standsAlone) continue
      for (const path of rootsOf(config, sources)) append(this.#listed, path, config)
    }
  }

  /** The projects whose `files` or `include` name the file. */
  listing(path: string): readonly Config[] {
    return closest(this.#listed.get(path) ?? [], path)
  }

  /** The projects that reach an unlisted file through imports. */
  importing(path: string, references: References, follow: Follow): readonly Config[] {
    if (this.#spread?.references !== references) {
      this.#spread = { references, owners: this.#spreadAlong(references, follow) }
    }
    return closest(this.#spread.owners.get(path) ?? [], path)
  }

  /** The configuration that bundlers and test runners would use for a file of no project. */
  above(path: string): Config | undefined {
    return nearest(this.#byFolder, path)
  }

  get hasProjects(): boolean {
    return this.#listed.size > 0
  }

  #unlistedTargets(
    path: string,
    references: readonly Reference[],
    config: Config,
    follow: Follow,
  ): string[] {
    if (optionOf(config, 'noResolve') === true) return []
    const followed = references.filter(
      ({ computed, kind }) => !computed && (kind !== 'require' || PLAIN_JS.test(path)),
    )
    return follow(path, followed, config).filter(
      (to) => !this.#listed.has(to) && (allowsJs(config) || !PLAIN_JS.test(to)),
    )
  }

  #spreadAlong(references: References, follow: Follow): Map<string, Config[]> {
    const owners = new Map<string, Config[]>()
    const queue = [...this.#listed.keys()].flatMap((path) =>
      this.listing(path).map((config) => ({ path, config })),
    )
    for (const { path, config } of queue) {
      const own = references.get(path)
      if (!own) continue
      const byConfig = remember(this.#reached, own, () => new Map())
      for (const to of remember(byConfig, config, () =>
        this.#unlistedTargets(path, own, config, follow),
      )) {
        const known = remember(owners, to, () => [])
        if (known.includes(config)) continue
        known.push(config)
        queue.push({ path: to, config })
      }
    }
    return owners
  }
}

/** Of several projects, an editor takes those in the nearest folder above the file. */
function closest(configs: readonly Config[], path: string): readonly Config[] {
  if (configs.length < 2) return configs
  const closeness = (config: Config) => {
    const folder = folderOf(config.path)
    return isWithin(folder, path) ? folder.length : -1
  }
  const best = Math.max(...configs.map(closeness))
  return configs.filter((config) => closeness(config) === best)
}

function rootsOf(config: Config, sources: readonly string[]): Set<string> {
  const files = pathsOf(config, 'files')
  const include = pathsOf(config, 'include') ?? (files ? [] : [folderOf(config.path)])
  const exclude = (pathsOf(config, 'exclude') ?? pathsOf(config, 'outDir') ?? []).map(matcherOf)
  const takesJs = allowsJs(config)
  const roots = new Set(files)
  for (const pattern of include) {
    const matcher = matcherOf(pattern)
    for (const path of startingWith(sources, pattern.replace(/\/?[^/]*[*?].*/, ''))) {
      if (!matcher.test(path) || (!takesJs && PLAIN_JS.test(path))) continue
      if (!exclude.some((excluded) => excluded.test(path))) roots.add(path)
    }
  }
  return roots
}

/** TypeScript's globs know only `*`, `?` and `**`, and a folder stands for all below it. */
function matcherOf(pattern: string): Pick<RegExp, 'test'> {
  const glob = joinPath(pattern)
  if (!/[*?]/.test(glob)) return { test: (path) => isWithin(glob, path) }
  let groups = 0
  // Every star but the last takes the first place that fits, and keeps it. Trying the others could
  // not help, and with many stars would take for ever.
  const joined = ([first, ...rest]: string[], star: string) =>
    rest.reduce((all, part, index) => {
      if (index === rest.length - 1) return all + star + part
      const name = `g${groups++}`
      return `${all}(?=(?<${name}>${star}?${part}))\\k<${name}>`
    }, first ?? '')
  const plain = (text: string) => text.replace(/[.+^${}()|[\]\\]/g, '\\$&').replaceAll('?', '[^/]')
  const name = (text: string) => joined(text.split(/\*+/).map(plain), '[^/]*')
  const folders = (text: string) => text.split('/').map(name).join('/')
  const parts = glob.replace(/(?<=^|\/)\*\*$/, '*').split(/(?<=^|\/)\*\*\//)
  return new RegExp(`^${joined(parts.map(folders), '(?:[^/]+/)*')}(?:$|/)`)
}

function* startingWith(sorted: readonly string[], prefix: string): Generator<string> {
  let at = partitionPoint(sorted, (path) => path < prefix)
  for (; sorted[at]?.startsWith(prefix); at++) yield sorted[at] as string
}
