import { remember } from '../../collections.ts'
import { certain, type Failure, type Site, type Target } from '../../language.ts'
import { folderOf, isOutside, joinPath } from '../../paths.ts'
import { stringsOf, tableAt } from '../metadata.ts'
import type { Dialect, Locator } from './locator.ts'
import { anchor, type Config, pathsOf } from './tsconfig.ts'
import { matchKey } from './wildcard.ts'

/** Where a configuration sends a bare name, in the order to try. */
interface Mapping {
  /** A wildcard may have dozens, so each is worked out only if those before it fail. */
  paths(): Iterable<string>
  basis: string
  config: string
  /** The key of `paths` that matched. */
  key?: string
}

/** Each name's mapping, and the listed file that it means in each dialect. */
type Names = Map<string, { mapping: Mapping | undefined; listed: Map<string, Target | undefined> }>

/**
 * Applies `paths` and `baseUrl`; oxc then finds the file behind each place that they give. Left to
 * oxc, the answer would name neither the rule nor its file, and would come from the configuration
 * on the disk, where `withContents` needs another.
 */
export class Aliases {
  readonly #locator: Locator
  readonly #byConfig = new Map<Config, Names>()
  /** In a monorepo, hundreds of configurations inherit one table. */
  readonly #byIdentity = new Map<string, Names>()

  constructor(locator: Locator) {
    this.#locator = locator
  }

  listed(spec: string, config: Config, dialect: Dialect): Target | undefined {
    const { mapping, listed } = this.#nameOf(spec, config)
    if (!mapping) return undefined
    return remember(listed, dialect.key, () =>
      firstOf(mapping.paths(), mapping, (path) => this.#locator.listed(path, dialect)),
    )
  }

  /** An ignored file; or a failure, if the alias clearly meant a file of the workspace. */
  unlisted(
    spec: string,
    config: Config,
    dialect: Dialect,
    site: Site,
  ): Target | Failure | undefined {
    const { mapping } = this.#nameOf(spec, config)
    const paths = [...(mapping?.paths() ?? [])]
    if (!mapping || paths.some((path) => path.includes('node_modules'))) return undefined
    const target = firstOf(paths, mapping, (path) => this.#locator.unlisted(path, dialect, site))
    if (target || mapping.key === undefined || mapping.key === '*') return target
    const reason = paths.every(isOutside) ? 'outside_root' : 'missing_target'
    return { reason, detail: `"${mapping.key}" in paths leads to no file`, config: mapping.config }
  }

  #nameOf(spec: string, config: Config) {
    const names = remember(this.#byConfig, config, () =>
      remember(this.#byIdentity, identityOf(config), (): Names => new Map()),
    )
    return remember(names, spec, () => ({ mapping: mappingOf(config, spec), listed: new Map() }))
  }
}

function firstOf(
  paths: Iterable<string>,
  mapping: Mapping,
  locate: (path: string) => string | undefined,
) {
  for (const path of paths) {
    const found = isOutside(path) ? undefined : locate(path)
    if (found !== undefined) return certain(found, mapping.basis, mapping.config)
  }
  return undefined
}

function mappingOf(config: Config, spec: string): Mapping | undefined {
  const [baseUrl] = pathsOf(config, 'baseUrl') ?? []
  const setting = config.settings.get('paths')
  const table = tableAt(setting?.value)
  const match = matchKey(table, spec)
  if (setting && match) {
    const base = baseUrl ?? folderOf(setting.config)
    const written = stringsOf(table[match.key])
    const paths = function* () {
      for (const path of written) yield anchor(config, base, match.fill(path))
    }
    return { paths, basis: 'tsconfig_paths', config: setting.config, key: match.key }
  }
  const declaredIn = config.settings.get('baseUrl')?.config
  if (baseUrl === undefined || declaredIn === undefined) return undefined
  return { paths: () => [joinPath(baseUrl, spec)], basis: 'tsconfig_baseUrl', config: declaredIn }
}

/** Equal for configurations that map every name alike. */
function identityOf(config: Config): string {
  const paths = config.settings.get('paths')
  if (paths && usesConfigDir(paths)) return config.path
  return [paths?.config, config.settings.get('baseUrl')?.config, pathsOf(config, 'baseUrl')].join(
    '\0',
  )
}

const CONFIG_DIR_USE = new WeakMap<object, boolean>()

function usesConfigDir(setting: { value: unknown }): boolean {
  return remember(CONFIG_DIR_USE, setting, () =>
    JSON.stringify(setting.value).includes('${configDir}'),
  )
}
