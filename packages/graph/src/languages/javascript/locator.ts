import { join } from 'node:path'
import { type NapiResolveOptions, ResolverFactory } from 'oxc-resolver'
import { once, remember } from '../../collections.ts'
import type { Project, Site } from '../../language.ts'
import { extensionOf, folderOf, fromAbsolute, joinPath } from '../../paths.ts'

/** How the importing file wants names completed. */
export interface Dialect {
  /** Equal for equal dialects. */
  key: string
  /** TypeScript prefers sources and declarations to the `.js` that a name spells. */
  typed: boolean
  /** `moduleSuffixes`. */
  suffixes: readonly string[]
  conditions: readonly string[]
}

export function createDialect(
  typed: boolean,
  suffixes: readonly string[],
  conditions: readonly string[],
): Dialect {
  return { key: `${typed} ${suffixes} ${conditions}`, typed, suffixes, conditions }
}

export type Located = { path: string } | { error: string }

const TYPED = ['.ts', '.tsx', '.d.ts']
const PLAIN = ['.js', '.jsx']
const REST = ['.mjs', '.cjs', '.mts', '.cts', '.json', '.node', '.vue', '.svelte']
/** Where an ignored file would be found, if it appeared. */
const PROBED = ['.ts', '.tsx', '.d.ts', '.js', '.json', '/index.ts', '/index.js', '/package.json']
const ASSET = /\.(json|node|css|scss|svg|png|vue|wasm)$/

/** Finds files with oxc-resolver, and has the cache watch the ignored ones that could matter. */
export class Locator {
  readonly #project: Project
  readonly #root: string
  readonly #base = new ResolverFactory({})
  readonly #dialects = new Map<string, { resolver: ResolverFactory; found: Map<string, Located> }>()
  readonly #stems = once(() => stemsOf(this.#project.files))
  readonly #byLowerCase: () => Map<string, string>

  constructor(project: Project) {
    this.#project = project
    this.#root = project.diskRoot()
    this.#byLowerCase = once(
      () => new Map([...project.files].map((path) => [path.toLowerCase(), path])),
    )
  }

  /** The file that a path stands for, with its extension or `index` file. It may be ignored. */
  file(path: string, dialect: Dialect, site: Site): string | undefined {
    return this.listed(path, dialect) ?? this.unlisted(path, dialect, site)
  }

  /** As `file`, among the listed files. The answer holds until the list changes. */
  listed(path: string, dialect: Dialect): string | undefined {
    const { files } = this.#project
    const obvious = dialect.suffixes.length === 0 ? firstChoice(path, dialect, files) : undefined
    if (obvious !== undefined && files.has(obvious)) return obvious
    if (!this.#stems().has(stemOf(path))) return undefined
    const located = this.#ask('', `./${path}`, dialect)
    if ('path' in located) return files.has(located.path) ? located.path : undefined
    // oxc refuses every name below a package.json that does not parse.
    return /json/i.test(located.error) && !located.error.startsWith('Cannot find')
      ? usualForms(path, dialect).find((form) => files.has(form))
      : undefined
  }

  unlisted(path: string, dialect: Dialect, site: Site): string | undefined {
    const stem = path.replace(/\/$|\.[cm]?jsx?$/, '')
    const forms = ASSET.test(path) ? [] : PROBED.map((form) => stem + form)
    const present = [path, ...forms].filter((form) => site.exists(form))
    // A symbolic link is not listed either, and oxc follows it.
    if (present.length === 0) return undefined
    const located = this.request('', `./${path}`, dialect, site)
    return 'path' in located ? located.path : undefined
  }

  /** What `request` means in `folder`: a relative name, `#name`, or the package's own name. */
  request(folder: string, request: string, dialect: Dialect, site: Site): Located {
    const located = this.#ask(folder, request, dialect)
    const gone = 'path' in located && !site.exists(located.path)
    return gone ? { error: 'Cannot find module' } : located
  }

  #ask(folder: string, request: string, dialect: Dialect): Located {
    const { resolver, found } = this.#for(dialect)
    return remember(found, `${folder}\0${request}`, () => {
      const { path, error = '' } = resolver.sync(join(this.#root, folder), request)
      return path === undefined ? { error } : { path: this.#listedForm(path) }
    })
  }

  /** Where letter case does not count, oxc answers in the spelling of the request. */
  #listedForm(absolute: string): string {
    const path = fromAbsolute(this.#root, absolute)
    if (this.#project.files.has(path) || process.platform === 'linux') return path
    return this.#byLowerCase().get(path.toLowerCase()) ?? path
  }

  #for(dialect: Dialect) {
    return remember(this.#dialects, dialect.key, () => ({
      resolver: this.#base.cloneWithOptions(optionsFor(dialect)),
      found: new Map(),
    }))
  }
}

/** The file that nothing can take precedence over. Most names in a TypeScript project mean it. */
function firstChoice(path: string, { typed }: Dialect, files: ReadonlySet<string>) {
  if (/\.[cm]?tsx?$/.test(path)) return path
  if (!typed || /\.[cm]js$|\.jsx$|\/$|^$/.test(path)) return undefined
  if (path.endsWith('.js')) return `${path.slice(0, -'.js'.length)}.ts`
  return files.has(path) ? path : `${path}.ts`
}

/** A path without its extensions. All the files that a name can stand for share its stem. */
function stemOf(path: string): string {
  const dot = path.indexOf('.', path.lastIndexOf('/') + 2)
  const stem = dot === -1 ? path : path.slice(0, dot)
  return (stem.endsWith('/') ? stem.slice(0, -1) : stem).toLowerCase()
}

function stemsOf(files: ReadonlySet<string>): Set<string> {
  const stems = new Set<string>()
  for (const folder of new Set(Array.from(files, folderOf)))
    stems.add(stemOf(folder)).add(folder.toLowerCase())
  for (const path of files) stems.add(stemOf(path))
  return stems
}

function usualForms(path: string, dialect: Dialect): string[] {
  const { extensions = [], extensionAlias = {} } = optionsFor(dialect)
  const written = extensionOf(path)
  const swapped = extensionAlias[written]?.map(
    (extension) => path.slice(0, -written.length) + extension,
  )
  const completed = [path, joinPath(path, 'index')].flatMap((stem) =>
    extensions.map((extension) => stem + extension),
  )
  return [...(swapped ?? [path]), ...completed]
}

function optionsFor({ typed, suffixes, conditions }: Dialect): NapiResolveOptions {
  const ordered = (sources: string[], plain: string[]) => {
    const extensions = typed ? [...sources, ...plain] : [...plain, ...sources]
    if (suffixes.length === 0) return extensions
    return extensions.flatMap((extension) => suffixes.map((suffix) => suffix + extension))
  }
  return {
    extensions: [...ordered(TYPED, PLAIN), ...REST],
    extensionAlias: {
      '.js': ordered(TYPED, PLAIN),
      '.jsx': ordered(['.tsx', '.ts', '.d.ts'], ['.jsx']),
      '.mjs': ordered(['.mts', '.d.mts'], ['.mjs']),
      '.cjs': ordered(['.cts', '.d.cts'], ['.cjs']),
    },
    conditionNames: [...conditions],
    mainFields:
      conditions.includes('types') || (typed && conditions.length === 0)
        ? ['types', 'typings', 'main', 'module']
        : ['main', 'module'],
    // Installed packages are no part of the graph.
    modules: [],
    nodePath: false,
  }
}
