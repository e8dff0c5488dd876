import {
  ambiguous,
  candidate,
  certain,
  EXTERNAL,
  type Outcome,
  type Project,
  type Site,
  type Target,
} from '../../language.ts'
import { joinPath } from '../../paths.ts'
import { isTable, stringsOf, tableAt } from '../metadata.ts'
import { createDialect, type Dialect, type Locator } from './locator.ts'
import type { Manifest, Packages } from './packages.ts'
import { matchKey } from './wildcard.ts'

/** One bare name, with a dialect for each module format that the importer may have. */
export interface PackageRequest {
  spec: string
  dialects: readonly Dialect[]
  site: Site
}

const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out)(?:\/(?:types|esm|cjs|es|src))?\//
/** Branches that only a style sheet's import takes. */
const STYLE_CONDITIONS = new Set(['sass', 'less', 'stylus'])

/** Resolves `#name`, and the names of the workspace's own packages. */
export class PackageResolver {
  readonly #project: Project
  readonly #packages: Packages
  readonly #locator: Locator

  constructor(project: Project, packages: Packages, locator: Locator) {
    this.#project = project
    this.#packages = packages
    this.#locator = locator
  }

  resolve(request: PackageRequest): Outcome {
    const { spec, site } = request
    if (spec.startsWith('#')) {
      const scope = this.#packages.scopeOf(site.path)
      return scope
        ? this.#enter(scope, spec, 'package_imports', request)
        : { reason: 'missing_target' }
    }
    const { folders, subpath, basis } = this.#packages.lookUp(spec, site.path)
    const manifests = folders.map((folder) => this.#packages.byFolder.get(folder) as Manifest)
    const [manifest] = manifests
    if (!manifest) return EXTERNAL
    if (manifests.length > 1) return ambiguous(manifests.map(({ path }) => path))
    return this.#enter(manifest, subpath ? `./${subpath}` : '.', basis, request)
  }

  /** `entry` is a key as `exports` or `imports` would spell it. */
  #enter(
    manifest: Manifest,
    entry: string,
    basis: string,
    { dialects, site }: PackageRequest,
  ): Outcome {
    const { folder, json, path: config } = manifest
    if (!json)
      return { reason: 'unsupported_config', detail: 'the manifest does not parse', config }
    const bySelfName = json.exports !== undefined && entry.startsWith('.')
    const request = bySelfName ? `${json.name}${entry.slice(1)}` : entry.replace(/^\.$/, './')

    const results = dialects.map((dialect) => {
      const versioned = dialect.typed && !bySelfName ? typesVersionsOf(manifest, entry) : []
      const path = versioned.map((place) => this.#locator.listed(place, dialect)).find(Boolean)
      if (path) return { path }
      const located = this.#locator.request(folder, request, dialect, site)
      if ('path' in located) return located
      // Declarations are often built while the code beside them is not.
      const conditions = dialect.conditions.filter((name) => name !== 'types')
      return this.#locator.request(
        folder,
        request,
        createDialect(dialect.typed, dialect.suffixes, conditions),
        site,
      )
    })
    const paths = new Set(results.flatMap((result) => ('path' in result ? [result.path] : [])))
    const decided = paths.size === 1 && results.every((result) => 'path' in result)
    const targets = [...paths].map((to) => (decided ? certain : candidate)(to, basis, config))
    if (targets.some(({ to }) => this.#project.files.has(to))) return targets

    const declared = declaredTargets(manifest, entry)
    // A build may create them at any time, and the change feed says nothing of ignored files.
    for (const target of declared) site.exists(joinPath(folder, target))
    targets.push(...this.#sourceOf(manifest, declared, dialects[0] as Dialect))
    if (targets.length > 0) return targets
    if (entry.startsWith('#') && declared.some((target) => !target.startsWith('.'))) return EXTERNAL
    const detail =
      declared.length > 0 ? `no file at ${declared[0]}` : 'the package does not export it'
    return { reason: 'missing_target', detail, config }
  }

  /** An entry point that is built from `src` leads, as a candidate, to its source. */
  #sourceOf({ folder, path }: Manifest, declared: readonly string[], dialect: Dialect): Target[] {
    for (const target of declared) {
      const stem = target.replace(OUTPUT_FOLDER, 'src/').replace(/(\.d)?\.[cm]?[jt]s$/, '')
      const source = this.#locator.listed(joinPath(folder, stem), dialect)
      if (source) return [candidate(source, 'package_source', path)]
    }
    return []
  }
}

/** Where a manifest's `typesVersions` sends an entry, for today's TypeScript. */
export function typesVersionsOf({ folder, json = {} }: Manifest, entry: string): string[] {
  const ranges = Object.entries(tableAt(json.typesVersions))
  const table = tableAt(ranges.find(([range]) => !/</.test(range))?.[1])
  const [main = 'index.d.ts'] = stringsOf([json.types, json.typings, json.main])
  const match = matchKey(table, joinPath(entry === '.' ? main : entry))
  return match ? stringsOf(table[match.key]).map((path) => joinPath(folder, match.fill(path))) : []
}

/** Every file that the manifest names for an entry, under any condition that a script may meet. */
function declaredTargets({ json = {} }: Manifest, entry: string): string[] {
  if (entry.startsWith('.') && json.exports === undefined) {
    return entry === '.' ? stringsOf([json.main, json.module, json.types]) : [entry]
  }
  const isMap = Object.keys(tableAt(json.exports)).some((key) => key.startsWith('.'))
  const exported = isMap ? tableAt(json.exports) : { '.': json.exports }
  const table = entry.startsWith('#') ? tableAt(json.imports) : exported
  const match = matchKey(table, entry)
  return match ? leavesOf(table[match.key]).map((target) => match.fill(target)) : []
}

function leavesOf(value: unknown): string[] {
  return Array.isArray(value) || isTable(value)
    ? Object.entries(value).flatMap(([key, inner]) =>
        STYLE_CONDITIONS.has(key) ? [] : leavesOf(inner),
      )
    : stringsOf(value)
}
