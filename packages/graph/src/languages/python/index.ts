// Python: a dotted name counts from a root, which a project declares or its layout suggests.

import { append, unique } from '../../collections.ts'
import {
  ambiguous,
  candidate,
  certain,
  EXTERNAL,
  type Language,
  MISSING,
  OUTSIDE,
  type Outcome,
  type Project,
  type Site,
  type Target,
} from '../../language.ts'
import { ancestorsOf, folderOf, isOutside, isWithin, joinPath, nameOf } from '../../paths.ts'
import type { Reference } from '../../types.ts'
import { extract } from './extract.ts'
import { declaredRoots, type Root } from './roots.ts'

/** A package wins over a module of the same name, and code over its stub. */
const FORMS = ['/__init__.py', '.py', '/__init__.pyi', '.pyi']

type Rule = (to: string) => Target

export const python: Language = {
  extract,
  resolver(project) {
    const resolver = new PythonResolver(project)
    return (reference, site) =>
      reference.spec.startsWith('.')
        ? resolver.relative(reference, site)
        : resolver.absolute(reference, site)
  },
}

class PythonResolver {
  readonly #files: ReadonlySet<string>
  readonly #declared: Root[]
  /** The folders of projects, and their `src`. */
  readonly #layouts: Set<string>
  /** For each name, the folders that hold a module or a folder of modules by it. */
  readonly #holders = new Map<string, string[]>()

  constructor(project: Project) {
    this.#files = project.files
    this.#declared = declaredRoots(project)
    const projects = ['', ...project.named(/^(pyproject\.toml|setup\.(cfg|py))$/).map(folderOf)]
    this.#layouts = new Set(projects.flatMap((folder) => [folder, joinPath(folder, 'src')]))
    const sources = [...project.declarations.keys()]
    for (const path of new Set(
      sources.flatMap((file) => [file.replace(/\.pyi?$/, ''), ...ancestorsOf(file)]),
    )) {
      append(this.#holders, nameOf(path), folderOf(path))
    }
  }

  relative(reference: Reference, site: Site): Outcome {
    const name = reference.spec.replace(/^\.+/, '')
    const up = '../'.repeat(reference.spec.length - name.length - 1)
    const module = joinPath(folderOf(site.path), up, name.replaceAll('.', '/'))
    if (isOutside(module)) return OUTSIDE
    const rule: Rule = (to) => certain(to, 'relative')
    const targets = this.#targets(module, name === '', reference, rule, site)
    return targets.length > 0 ? targets : MISSING
  }

  absolute(reference: Reference, site: Site): Outcome {
    const { spec } = reference
    let known = false
    for (const { roots, isCertain } of this.#tiers(spec.split('.')[0] as string, site.path)) {
      const offers = roots.map(({ folder, prefix, config }) => {
        const basis = config ? 'declared_root' : isCertain ? 'workspace_root' : 'inferred_root'
        const rule: Rule = (to) => (isCertain ? certain : candidate)(to, basis, config)
        if (prefix && !`${spec}.`.startsWith(`${prefix}.`)) return []
        const module = joinPath(folder, spec.slice(prefix.length).replaceAll('.', '/'))
        known ||= isCertain && this.#isPackage(joinPath(folder, spec.split('.')[0] as string))
        return this.#targets(module, spec === prefix, reference, rule, site)
      })
      const found = offers.filter((targets) => targets.length > 0)
      const paths = unique(found.map(([first]) => (first as Target).to))
      if (paths.length > 1) return ambiguous(paths)
      if (found[0]) return found[0]
    }
    return known ? MISSING : EXTERNAL
  }

  /** Groups of roots that could hold the top-level name, the most trusted first. */
  *#tiers(top: string, from: string): Generator<{ roots: Root[]; isCertain: boolean }> {
    const holders = this.#holders.get(top) ?? []
    const plain = (folders: readonly string[]) =>
      folders.filter((folder) => holders.includes(folder)).map((folder) => ({ folder, prefix: '' }))
    const declared = this.#declared.filter(
      ({ folder, prefix }) => prefix || holders.includes(folder),
    )
    const isOwn = (root: Root) => isWithin(folderOf(root.config ?? ''), from)

    yield { roots: declared.filter(isOwn), isCertain: true }
    yield { roots: plain(['']), isCertain: true }
    yield { roots: declared.filter((root) => !isOwn(root)), isCertain: true }
    // A script's own folder is on the path, as is the folder above a test's top package.
    for (const folder of ancestorsOf(from)) {
      if (!this.#isPackage(folder))
        yield { roots: plain([folder, joinPath(folder, 'src')]), isCertain: false }
    }
    yield { roots: plain(holders.filter((folder) => this.#layouts.has(folder))), isCertain: false }
  }

  #isPackage(folder: string): boolean {
    return this.#files.has(joinPath(folder, '__init__.py'))
  }

  /** The module's file, then each imported name that is a submodule. */
  #targets(
    module: string,
    isFolder: boolean,
    reference: Reference,
    rule: Rule,
    site: Site,
  ): Target[] {
    const forms = (path: string) => FORMS.map((form) => joinPath(path + form))
    const listed = (paths: string[]) => paths.find((path) => this.#files.has(path))
    const places = forms(module).filter((path) => !isFolder || path.includes('__init__.'))

    const isPackage = !listed(places) || listed(places)?.includes('__init__.')
    const named = reference.kind === 'from' && isPackage ? (reference.bindings ?? []) : []
    const submodules = named.flatMap(({ imported, local }) => {
      const to = local && listed(forms(joinPath(module, imported)))
      return to ? [{ ...candidate(to, 'submodule'), bindings: [{ imported: '*', local }] }] : []
    })
    // Generated modules are often ignored.
    const generated = submodules.length === 0 ? places.slice(0, 2) : []
    const file = listed(places) ?? generated.find((path) => site.exists(path))
    return file ? [rule(file), ...submodules] : submodules
  }
}
