import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser'
import type { Project } from '../../language.ts'
import { ancestorsOf, folderOf, isOutside, joinPath, joinRelative, nameOf } from '../../paths.ts'
import { requireTable, stringOf, stringsOf, type Table, tableAt, tablesOf } from '../metadata.ts'
import type { Packages } from './packages.ts'

/** A value, and the file whose folder its paths are relative to. */
interface Declared<T> {
  value: T
  config: string
}

/** A tsconfig.json or jsconfig.json, merged with all that it extends. */
export interface Config {
  path: string
  /** Keys of `compilerOptions`, and `files`, `include` and `exclude`. */
  settings: ReadonlyMap<string, Declared<unknown>>
  references: readonly string[]
  /** A file in the `extends` chain that is missing, cyclic or does not parse. */
  broken?: string
}

/** Missing in a fresh clone. What a framework would write there, `Bundlers` knows. */
const MADE_BY_TOOLS = /(?:^|\/)(?:node_modules|\.svelte-kit|\.nuxt)\//

/** Every configuration of the workspace, and those that they reference. */
export function loadConfigs(project: Project, packages: Packages): Config[] {
  const loaded = new Map<string, Config>()

  function load(path: string, chain: readonly string[]): Config {
    const known = loaded.get(path)
    if (known) return known
    if (chain.includes(path) || chain.length > 64) {
      const message = `"extends" forms a cycle: ${[...chain, path].join(' -> ')}`
      project.report({ path, reason: 'metadata_parse', message })
      return { path, settings: new Map(), references: [], broken: path }
    }
    const json = project.metadata(path, parseJsonc)
    const bases = stringsOf(json?.extends).flatMap((spec) => {
      const base = locateBase(spec, path, project, packages)
      return base === undefined ? [] : [load(base, [...chain, path])]
    })
    const config = merge(path, json, bases)
    loaded.set(path, config)
    return config
  }

  const paths = new Set(project.named(/^[tj]sconfig.*\.json$/))
  for (const path of paths) {
    for (const reference of load(path, []).references) {
      if (project.files.has(reference)) paths.add(reference)
    }
  }
  return [...paths].map((path) => load(path, []))
}

function parseJsonc(text: string): Table {
  const errors: ParseError[] = []
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (first)
    throw new SyntaxError(
      `not valid JSON: ${printParseErrorCode(first.error)} at offset ${first.offset}`,
    )
  return requireTable(value ?? {})
}

/** A package that is not installed gives undefined: shared presets seldom hold paths. */
function locateBase(spec: string, from: string, project: Project, packages: Packages) {
  const forms = (path: string) => [path, `${path}.json`, `${path}/tsconfig.json`]
  if (/^\.\.?([\\/]|$)/.test(spec)) {
    const path = joinPath(folderOf(from), spec.replaceAll('\\', '/'))
    if (isOutside(path)) return undefined
    const found = forms(path).find((form) => project.hasMetadata(form))
    return found ?? (MADE_BY_TOOLS.test(path) ? undefined : path)
  }
  const { folders, subpath } = packages.lookUp(spec, from)
  const installed = [...ancestorsOf(from)].map((folder) => joinPath(folder, 'node_modules', spec))
  const places = [...folders.map((folder) => joinPath(folder, subpath)), ...installed]
  return places.flatMap(forms).find((form) => !isOutside(form) && project.hasMetadata(form))
}

function merge(path: string, json: Table | undefined, bases: readonly Config[]): Config {
  const settings = new Map(bases.flatMap((base) => [...base.settings]))
  const { files, include, exclude } = json ?? {}
  const own = { ...tableAt(json, 'compilerOptions'), files, include, exclude }
  for (const [key, value] of Object.entries(own)) {
    if (value === null) settings.delete(key)
    else if (value !== undefined) settings.set(key, { value, config: path })
  }
  const references = tablesOf(json?.references).map((reference) => {
    const target = joinPath(folderOf(path), stringOf(reference.path) ?? '')
    return target.endsWith('.json') ? target : joinPath(target, 'tsconfig.json')
  })
  const broken = json ? bases.find((base) => base.broken)?.broken : path
  return { path, settings, references, ...(broken && { broken }) }
}

export function optionOf(config: Config | undefined, key: string): unknown {
  return config?.settings.get(key)?.value
}

export function allowsJs(config: Config): boolean {
  const stated = optionOf(config, 'allowJs') ?? optionOf(config, 'checkJs')
  return stated === undefined ? nameOf(config.path).startsWith('jsconfig') : stated === true
}

/** A setting that holds one path or a list of them, relative to the root. */
export function pathsOf(config: Config, key: string): string[] | undefined {
  const setting = config.settings.get(key)
  if (!setting) return undefined
  return stringsOf(setting.value).map((path) => anchor(config, folderOf(setting.config), path))
}

/** A path written in a setting, relative to the root. */
export function anchor(config: Config, folder: string, written: string): string {
  const path = written.replaceAll('\\', '/')
  if (!path.startsWith('${configDir}')) return joinRelative(folder, path)
  return joinPath(folderOf(config.path), path.slice('${configDir}'.length))
}
