// Go: an import leads to every file of a package, and a file to the siblings whose names it uses.

import { append, remember } from '../../collections.ts'
import {
  candidate,
  certain,
  EXTERNAL,
  type Group,
  type Language,
  MISSING,
  OUTSIDE,
  type Outcome,
  type Project,
  type Site,
  type Target,
} from '../../language.ts'
import { folderOf, isOutside, isWithin, joinPath } from '../../paths.ts'
import { type Built, extract } from './extract.ts'
import { GoModules, type Mount } from './modules.ts'

interface Member {
  path: string
  package: string
  built: Built
  names: readonly string[]
}

export const go: Language = {
  extract,
  resolver(project) {
    const resolver = new GoResolver(project)
    return ({ kind, spec }, site) => {
      if (kind === 'import') return resolver.imported(spec, site.path)
      if (kind === 'package') return resolver.siblings(spec, site)
      const path = joinPath(folderOf(site.path), spec)
      if (isOutside(path)) return OUTSIDE
      return site.exists(path) ? [candidate(path, 'cgo_include')] : MISSING
    }
  },
}

class GoResolver {
  readonly #modules: GoModules
  readonly #members = new Map<string, Member[]>()
  readonly #packages = new Map<string, Group>()
  readonly #mounts = new Map<string, Mount[]>()
  readonly #declarers = new Map<string, Map<string, Member[]>>()

  constructor(project: Project) {
    this.#modules = new GoModules(project)
    for (const [path, [name = '', built, ...names]] of project.declarations) {
      append(this.#members, folderOf(path), { path, package: name, built: built as Built, names })
    }
    for (const [folder, members] of this.#members) {
      const targets = members
        .filter(isImportable)
        .map(({ path, built }) =>
          built === 'always'
            ? certain(path, 'package_member')
            : candidate(path, 'constrained_member'),
        )
      if (targets.length > 0) this.#packages.set(folder, project.group(targets))
    }
  }

  /** An import leads to every file of the package. */
  imported(spec: string, from: string): Outcome | Group {
    if (spec.startsWith('.')) return this.#packages.get(joinPath(folderOf(from), spec)) ?? MISSING
    const own = this.#modules.moduleOf(from)
    const mounts = remember(this.#mounts, own?.path ?? '', () => this.#modules.mountsFor(from))
    let miss: Outcome | undefined
    for (const { prefix, folder: home, basis, config } of mounts) {
      if (!isWithin(prefix, spec)) continue
      const folder = joinPath(home, spec.slice(prefix.length))
      if (isOutside(folder)) return { reason: 'outside_root', config }
      const holder = this.#modules.moduleOf(`${folder}/_`)?.path
      const inOtherModule = holder !== joinPath(home, 'go.mod') && basis !== 'go_vendor'
      const group = this.#packages.get(folder)
      if (group && !inOtherModule) return { ...group, config }
      if (prefix && !inOtherModule) miss ??= { reason: 'missing_target', config }
    }
    const isStandard = !spec.split('/')[0]?.includes('.')
    if (own && !own.module && !isStandard) return { reason: 'unsupported_config', config: own.path }
    return miss ?? EXTERNAL
  }

  /** The files of the same package that declare a name which this one mentions. */
  siblings(name: string, { path, facts }: Site): Target[] {
    const declarers = remember(this.#declarers, folderOf(path), () =>
      this.#declarersIn(folderOf(path)),
    )
    const targets = new Map<string, Required<Pick<Target, 'bindings'>> & Target>()
    for (const mention of facts.mentions ?? []) {
      for (const member of declarers.get(mention) ?? []) {
        if (member.package !== name || (isTest(member.path) && !isTest(path))) continue
        const target = remember(targets, member.path, () => ({
          ...candidate(member.path, 'same_package'),
          bindings: [],
        }))
        target.bindings.push({ imported: mention, local: mention })
      }
    }
    return [...targets.values()]
  }

  #declarersIn(folder: string): Map<string, Member[]> {
    const declarers = new Map<string, Member[]>()
    for (const member of this.#members.get(folder) ?? []) {
      if (member.built !== 'never') for (const name of member.names) append(declarers, name, member)
    }
    return declarers
  }
}

function isTest(path: string): boolean {
  return path.endsWith('_test.go')
}

function isImportable({ path, package: name, built }: Member): boolean {
  return built !== 'never' && name !== 'main' && !isTest(path)
}
