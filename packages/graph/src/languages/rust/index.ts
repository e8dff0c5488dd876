// Rust: `mod` declarations make each crate's tree of modules, and a path is followed through it.

import { remember } from '../../collections.ts'
import {
  candidate,
  certain,
  EXTERNAL,
  type Language,
  MISSING,
  OUTSIDE,
  type Outcome,
  type Site,
  soleTarget,
  type Target,
} from '../../language.ts'
import { folderOf, isOutside, joinPath, nearest } from '../../paths.ts'
import type { Reference } from '../../types.ts'
import { loadPackages, type Package } from './cargo.ts'
import { extract } from './extract.ts'
import { type Module, Modules, rootOf } from './modules.ts'

/** Where a path is written. */
interface Context {
  modules: Modules
  module: Module
  owner: Package | undefined
}

export const rust: Language = {
  extract,
  resolver(project) {
    const packages = loadPackages(project)
    const modules = new Modules(
      project,
      [...packages.values()].flatMap(({ roots }) => roots),
    )

    return (reference, site) => {
      const { kind, spec, scope } = reference
      const module = modules.at(site.path, scope?.split('::'))
      if (!module) return { reason: 'unsupported_resolution' }
      if (kind === 'include') return fileAt([joinPath(folderOf(site.path), spec)], 'relative', site)
      if (kind === 'mod') return resolveModule(reference, modules, module, site)
      if (kind === 'mod_path') {
        return fileAt(modules.placesOf(module, { name: '', path: spec }), 'path_attribute', site)
      }
      const context = { modules, module, owner: nearest(packages, site.path) }
      return kind === 'use' ? resolveUse(reference, context, site) : resolvePath(spec, context)
    }
  },
}

function fileAt(places: readonly string[], basis: string, site: Site): Outcome {
  if (places.some(isOutside)) return OUTSIDE
  return (
    soleTarget(places.filter((path) => site.exists(path)).map((to) => certain(to, basis))) ??
    MISSING
  )
}

function resolveModule(
  { spec: name, conditional }: Reference,
  modules: Modules,
  module: Module,
  site: Site,
): Outcome {
  const outcome = fileAt(modules.placesOf(module, { name }), 'module_file', site)
  if (outcome !== MISSING || !conditional || !module.parent) return outcome
  // A macro declares its modules where it is used, which is often the parent of its own module.
  return fileAt(modules.placesOf(module.parent, { name }), 'macro_module', site)
}

function resolveUse(
  { bindings = [] }: Reference,
  context: Context,
  site: Site,
): Outcome | undefined {
  const targets = new Map<string, Required<Pick<Target, 'bindings'>> & Target>()
  let external = false
  for (const { imported: path, local } of bindings) {
    const segments = path.split('::').filter(Boolean)
    const reached = follow(segments, context)
    external ||= !reached && !isLocalName(segments[0] as string, site)
    for (const { file } of reached?.modules ?? []) {
      const target = remember(targets, file, () => ({
        ...targetOf(file, reached?.config),
        bindings: [],
      }))
      target.bindings.push({ imported: reached?.rest.join('::') || '*', ...(local && { local }) })
    }
  }
  if (targets.size > 0) return [...targets.values()]
  return external ? EXTERNAL : undefined
}

/** A path in code. One into a submodule adds nothing to the `mod` that declares it. */
function resolvePath(spec: string, context: Context): Outcome | undefined {
  if (context.module.children.has(spec)) return undefined
  const reached = follow(spec.split('::'), context)
  return reached?.modules.map(({ file }) => targetOf(file, reached.config))
}

function targetOf(file: string, config: string | undefined): Target {
  return candidate(file, config ? 'cargo_dependency' : 'module_tree', config)
}

/** Whether a path starts with a type, or with something that another `use` brought in. */
function isLocalName(name: string, { facts }: Site): boolean {
  if (/^[A-Z]|^super$/.test(name)) return true
  return facts.references.some(({ bindings }) =>
    bindings?.some(
      ({ local, imported }) => local === name && !`${imported}::`.startsWith(`${name}::`),
    ),
  )
}

/** The deepest modules that a path names, and what is left of the path. */
function follow(segments: readonly string[], context: Context) {
  const start = startOf(segments[0] as string, context)
  if (!start) return undefined
  let { modules } = start
  let used = 1
  for (const name of segments.slice(1)) {
    const step = ({ parent, children }: Module) =>
      (name === 'super' ? parent : children.get(name)) ?? []
    const next = [...new Set(modules.flatMap(step))]
    if (next.length === 0) break
    modules = next
    used++
  }
  return { modules, rest: segments.slice(used), config: start.config }
}

function startOf(
  name: string,
  { modules, module, owner }: Context,
): { modules: Module[]; config?: string } | undefined {
  if (name === 'crate') return { modules: [rootOf(module)] }
  if (name === 'self') return { modules: [module] }
  if (name === 'super') return module.parent && { modules: [module.parent] }
  const own = module.children.get(name)
  if (own) return { modules: own }

  const library = modules.at(owner?.crates.get(name) ?? '')
  if (owner && library) return { modules: [library], config: owner.manifest }
  // In the 2015 edition a path counts from the crate root.
  const fromRoot = rootOf(module).children.get(name)
  return fromRoot && { modules: fromRoot }
}
