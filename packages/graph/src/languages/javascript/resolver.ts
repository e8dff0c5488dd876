import { isBuiltin } from 'node:module'
import { isAbsolute } from 'node:path'
import { append, remember } from '../../collections.ts'
import {
  ambiguous,
  candidate,
  certain,
  EXTERNAL,
  MISSING,
  OUTSIDE,
  type Outcome,
  type Project,
  type Site,
  soleTarget,
  type Target,
} from '../../language.ts'
import {
  folderOf,
  fromAbsolute,
  isOutside,
  isWithin,
  joinPath,
  joinRelative,
  nameOf,
} from '../../paths.ts'
import type { Reference } from '../../types.ts'
import { isPage } from '../markup-files.ts'
import { stringOf, stringsOf } from '../metadata.ts'
import { Aliases } from './aliases.ts'
import { Bundlers, isVirtual } from './bundlers.ts'
import { filesMatching } from './globs.ts'
import { createDialect, type Dialect, Locator } from './locator.ts'
import { Membership } from './membership.ts'
import { PackageResolver, typesVersionsOf } from './package-resolver.ts'
import type { Packages } from './packages.ts'
import { resolvePageScript } from './page-script.ts'
import { type Config, optionOf, pathsOf } from './tsconfig.ts'

const RELATIVE = /^\.\.?(\/|$)/
const NAMES_FOLDER = /(^|\/)\.{0,2}$/
const URL_SCHEME = /^[a-z][a-z\d+.-]+:/i
const TYPED_IMPORTER = /\.([cm]?tsx?|vue|svelte|astro)$/i
/** Aliases of bundlers. No package can have such a name. */
const ALIAS = /^(?:[@~]\/|[$~])/

/** Files of one folder, under one configuration, that complete names alike. */
interface Place {
  folder: string
  config: Config | undefined
  dialect: Dialect
  /** What the file list alone makes of each name; undefined where it cannot decide. */
  listed: Map<string, Outcome | undefined>
}

/** Resolves the references of scripts, pages and components. */
export class ScriptResolver {
  readonly #project: Project
  readonly #packages: Packages
  readonly #membership: Membership
  readonly #locator: Locator
  readonly #aliases: Aliases
  readonly #bundlers: Bundlers
  readonly #packageResolver: PackageResolver
  readonly #places = new Map<Config | undefined, Map<string, Place>>()
  /** Equal outcomes are one object, which the cache then stores once. */
  readonly #byTarget = new Map<string | Target, Outcome>()
  readonly #ambient = new Map<string, string[]>()
  #last: { path: string; place: Place } | undefined

  constructor(project: Project, packages: Packages, configs: readonly Config[]) {
    this.#project = project
    this.#packages = packages
    this.#membership = new Membership(configs, [...project.declarations.keys()])
    this.#locator = new Locator(project)
    this.#aliases = new Aliases(this.#locator)
    this.#bundlers = new Bundlers(project, packages)
    this.#packageResolver = new PackageResolver(project, packages, this.#locator)
    for (const [path, names] of project.declarations) {
      for (const name of names) append(this.#ambient, name, path)
    }
  }

  /** A tool's form may name a folder, what a build makes, or a module that does not exist. */
  resolveAny(reference: Reference, site: Site): Outcome | undefined {
    const { spec, kind } = reference
    if (kind === 'glob' || kind === 'context') {
      return filesMatching(reference, this.#project.files, (pattern) =>
        this.#anchored(pattern, site.path),
      )
    }
    const isPath = kind === 'url' && !RELATIVE.test(spec) && !URL_SCHEME.test(spec)
    if (kind === 'url' && NAMES_FOLDER.test(spec)) return undefined
    const written =
      isPath || /^\.\.?\\/.test(spec) ? `${isPath ? './' : ''}${spec.replaceAll('\\', '/')}` : spec
    const outcome = this.#resolve(
      written === spec ? reference : { ...reference, spec: written },
      site,
    )
    if (Array.isArray(outcome)) {
      const isFolder =
        kind === 'url' &&
        !nameOf(spec).includes('.') &&
        nameOf(outcome[0]?.to ?? '') !== nameOf(spec)
      return isFolder ? undefined : outcome
    }
    if (/^(?:url|mock|resolve)$/.test(kind)) return undefined
    return isVirtual(spec) ? EXTERNAL : outcome
  }

  /** A glob as it reads from the root. */
  #anchored(pattern: string, from: string): string {
    if (pattern.startsWith('**')) return pattern
    if (RELATIVE.test(pattern)) return joinPath(folderOf(from), pattern)
    const [aliased] = this.#bundlers.mapping(pattern, from).flatMap(({ paths }) => paths)
    return (
      aliased ?? joinPath(this.#packages.scopeOf(from)?.folder ?? '', pattern.replace(/^\//, ''))
    )
  }

  #resolve(reference: Reference, site: Site): Outcome {
    const { spec, kind } = reference
    if (kind === 'script' && isPage(site.path)) return resolvePageScript(spec, site)
    if (URL_SCHEME.test(spec)) return this.#orAmbient(spec, EXTERNAL)
    const listing = this.#membership.listing(site.path)
    if (RELATIVE.test(spec) || isAbsolute(spec)) return this.#under(listing[0], reference, site)

    const owners = listing.length > 0 ? listing : this.#importingProjects(site)
    if (owners.length === 1) return this.#orAmbient(spec, this.#under(owners[0], reference, site))
    const outcome =
      owners.length > 0
        ? reconcile(owners.map((config) => this.#under(config, reference, site)))
        : this.#withoutProject(reference, site)
    return this.#orAmbient(spec, outcome)
  }

  #importingProjects(site: Site): readonly Config[] {
    if (!this.#membership.hasProjects) return []
    return this.#membership.importing(
      site.path,
      site.everyReference(),
      (path, references, config) => {
        // Another file's probes are watched under that file.
        const other = { ...site, path, exists: (file: string) => this.#project.files.has(file) }
        const targets: string[] = []
        for (const reference of references) {
          const outcome = this.#under(config, reference, other)
          if (Array.isArray(outcome)) for (const { to } of outcome) targets.push(to)
        }
        return targets
      },
    )
  }

  /** Aliases of the configuration above a file that it does not list are only candidates. */
  #withoutProject(reference: Reference, site: Site): Outcome {
    const outcome = this.#under(this.#membership.above(site.path), reference, site)
    if (!Array.isArray(outcome)) return outcome
    return outcome.map((target) => (target.basis.startsWith('tsconfig') ? demote(target) : target))
  }

  #orAmbient(spec: string, outcome: Outcome): Outcome {
    if (Array.isArray(outcome) || outcome.reason === 'ambiguous_target') return outcome
    const declarers = this.#ambient.get(spec)
    if (!declarers) return outcome
    return soleTarget(declarers.map((path) => candidate(path, 'ambient_module'))) ?? outcome
  }

  #under(config: Config | undefined, reference: Reference, site: Site): Outcome {
    // Bundlers take `?raw` and the like as instructions, not as part of the name.
    const query = reference.spec.indexOf('?', 1)
    const spec = query === -1 ? reference.spec : reference.spec.slice(0, query)
    const place = this.#placeOf(site.path, config)
    const listed = remember(place.listed, spec, () => this.#amongListed(spec, place, site.path))
    if (listed) return listed
    if (RELATIVE.test(spec)) return this.#relative(spec, place, site)
    if (isAbsolute(spec)) return this.#absolute(spec, place.dialect, site)
    return this.#bare(spec, reference, place, site)
  }

  #placeOf(path: string, config: Config | undefined): Place {
    if (this.#last?.path === path && this.#last.place.config === config) return this.#last.place
    const [folder, typed] = [folderOf(path), TYPED_IMPORTER.test(path)]
    const places = remember(this.#places, config, () => new Map<string, Place>())
    const place = remember(places, `${typed} ${folder}`, () => ({
      folder,
      config,
      dialect: createDialect(typed, stringsOf(optionOf(config, 'moduleSuffixes')), []),
      listed: new Map(),
    }))
    this.#last = { path, place }
    return place
  }

  #amongListed(spec: string, { folder, config, dialect }: Place, from: string) {
    if (RELATIVE.test(spec)) {
      const path = relativePath(folder, spec)
      const found = isOutside(path) ? undefined : this.#listedFile(path, dialect)
      if (found === undefined) return undefined
      return remember(this.#byTarget, found, () => this.#accept(certain(found, 'relative')))
    }
    if (isAbsolute(spec)) return undefined
    const aliased = config && this.#aliases.listed(spec, config, dialect)
    if (aliased) return remember(this.#byTarget, aliased, () => this.#accept(aliased))
    for (const { paths, config } of this.#bundlers.mapping(spec, from)) {
      const found = paths
        .map((path) => !isOutside(path) && this.#locator.listed(path, dialect))
        .find(Boolean)
      if (found) return this.#accept(certain(found, 'bundler_alias', config))
    }
    if (this.#mayBeLocal(spec, from)) return undefined
    return isBuiltin(spec) || this.#packages.isDependency(spec, from) ? EXTERNAL : undefined
  }

  /** TypeScript also takes `a.d.css.ts` for `a.css`, and a folder's `typesVersions`. */
  #listedFile(path: string, dialect: Dialect): string | undefined {
    const { files } = this.#project
    if (!dialect.typed) return this.#locator.listed(path, dialect)
    const manifest = files.has(`${path}.ts`)
      ? undefined
      : this.#packages.byFolder.get(path.replace(/\/$/, ''))
    const declaration = path.replace(/\.\w+$/, '.d$&.ts')
    if (declaration !== path && files.has(declaration)) return declaration
    const places = manifest ? [...typesVersionsOf(manifest, '.'), path] : [path]
    return places.map((place) => this.#locator.listed(place, dialect)).find(Boolean)
  }

  #mayBeLocal(spec: string, from: string): boolean {
    return spec.startsWith('#') || this.#packages.lookUp(spec, from).folders.length > 0
  }

  #bare(spec: string, reference: Reference, { config, dialect }: Place, site: Site): Outcome {
    if (this.#mayBeLocal(spec, site.path)) {
      const dialects = this.#formatsOf(reference, site.path, config).map((format) =>
        createDialect(dialect.typed, dialect.suffixes, conditionsOf(format, dialect, config)),
      )
      const outcome = this.#packageResolver.resolve({ spec, dialects, site })
      if (outcome !== EXTERNAL || this.#packages.isDependency(spec, site.path)) return outcome
    }
    const ignored = config && this.#aliases.unlisted(spec, config, dialect, site)
    if (ignored) return 'to' in ignored ? this.#accept(ignored) : ignored
    const alias = this.#bundlers.mapping(spec, site.path).find(({ key }) => key !== '')
    if (alias && !alias.isPackage) {
      const detail = `the alias "${alias.key}" leads to no file`
      return {
        reason: alias.paths.length > 0 ? 'missing_target' : 'unsupported_config',
        detail,
        config: alias.config,
      }
    }
    if (config?.broken) return { reason: 'unsupported_config', config: config.broken }
    const detail = 'an alias that no configuration defines for this file'
    return ALIAS.test(spec) ? { reason: 'unsupported_resolution', detail } : EXTERNAL
  }

  /** A name that means no listed file. */
  #relative(spec: string, { folder, config, dialect }: Place, site: Site): Outcome {
    const path = joinPath(folder, spec)
    if (isOutside(path)) return OUTSIDE
    const found = this.#locator.unlisted(relativePath(folder, spec), dialect, site)
    if (found !== undefined) return this.#accept(certain(found, 'relative'))
    if (path.includes('node_modules/')) return EXTERNAL

    const roots = (config && pathsOf(config, 'rootDirs')) || []
    const home = roots.filter((root) => isWithin(root, path)).sort((a, b) => b.length - a.length)[0]
    if (home === undefined) return MISSING
    const merged = roots
      .map((root) => this.#locator.listed(joinPath(root, path.slice(home.length)), dialect))
      .find((found) => found !== undefined)
    return merged ? this.#accept(certain(merged, 'tsconfig_rootDirs', config?.path)) : MISSING
  }

  #absolute(spec: string, dialect: Dialect, site: Site): Outcome {
    const path = fromAbsolute(this.#project.root, spec)
    if (isOutside(path)) {
      const served = resolvePageScript(spec, site)
      return Array.isArray(served) ? served : OUTSIDE
    }
    const found = this.#locator.file(path, dialect, site)
    return found === undefined ? MISSING : this.#accept(certain(found, 'absolute'))
  }

  /** Refuses what lies outside the graph, and adds the code behind a declaration file. */
  #accept(target: Target): Outcome {
    if (isOutside(target.to)) return OUTSIDE
    if (target.to.includes('node_modules/') && !this.#project.files.has(target.to)) return EXTERNAL
    const code = target.to.replace(/\.d\.([cm]?)ts$/, '.$1js').replace(/\.d(\.\w+)\.ts$/, '$1')
    const described = code !== target.to && this.#project.files.has(code)
    return described ? [target, candidate(code, 'declared_implementation')] : [target]
  }

  /** Which of a package's `import` and `require` branches apply; both when that is not known. */
  #formatsOf({ kind }: Reference, path: string, config: Config | undefined): string[] {
    if (kind === 'require' || (kind !== 'dynamic_import' && /\.c[jt]s$/i.test(path)))
      return ['require']
    if (kind === 'dynamic_import' || !/\.tsx?$/i.test(path)) return ['import']
    const module = stringOf(optionOf(config, 'module'))?.toLowerCase()
    if (module === 'commonjs') return ['require']
    if (this.#packages.scopeOf(path)?.json?.type === 'module') return ['import']
    if (module) return module.startsWith('node') ? ['require'] : ['import']
    return usesBundler(config) ? ['import'] : ['import', 'require']
  }
}

/** Ends with `/` if the name can only mean a folder. */
function relativePath(folder: string, spec: string): string {
  const path = joinRelative(folder, spec)
  return NAMES_FOLDER.test(spec) && path !== '' ? `${path}/` : path
}

function usesBundler(config: Config | undefined): boolean {
  return stringOf(optionOf(config, 'moduleResolution'))?.toLowerCase() === 'bundler'
}

function conditionsOf(format: string, { typed }: Dialect, config: Config | undefined): string[] {
  const custom = stringsOf(optionOf(config, 'customConditions'))
  return [format, ...(typed ? ['types'] : []), ...(usesBundler(config) ? [] : ['node']), ...custom]
}

function demote(target: Target): Target {
  return { ...target, confidence: 'candidate' }
}

/** One answer from those of all projects that hold the file. Disagreement is never settled. */
function reconcile(outcomes: readonly Outcome[]): Outcome {
  const resolved = outcomes.filter((outcome) => Array.isArray(outcome))
  const [first] = resolved
  if (!first) return outcomes[0] as Outcome
  const paths = [...new Set(resolved.map(([target]) => (target as Target).to))]
  if (paths.length > 1) return ambiguous(paths, first[0]?.config)
  return resolved.length === outcomes.length ? first : first.map(demote)
}
