// Rust's module tree as the graph's facts give it, and what the first name of a path means in it.
import type { Graph } from '@forge/graph'
import { isIn } from '../move.ts'
import { folderOf, folderWith, joined, nameOf } from '../paths.ts'

export interface Module {
  name: string
  file: string
  parent: Module | undefined
  children: Map<string, Module>
  /** The paths that its `use` declarations bring in, by the name that they bind. */
  imports: Map<string, string[]>
  globs: string[][]
}

/** Where the files of a module's submodules lie. */
export function folderOfModule(file: string): string {
  return nameOf(file) === 'mod.rs' ? folderOf(file) : file.replace(/\.rs$/, '')
}

/** From the crate's root down to the module itself. */
export function lineOf(module: Module): Module[] {
  return module.parent ? [...lineOf(module.parent), module] : [module]
}

export function isUnder(outer: Module, module: Module): boolean {
  return lineOf(module).includes(outer)
}

export class RustModules {
  readonly #graph: Graph
  readonly #byFile = new Map<string, Module>()
  readonly #libraries = new Map<string, Module>()

  constructor(graph: Graph) {
    this.#graph = graph
    const files = graph.sources.filter((file) => isIn('rust', file))
    const isDeclared = (file: string) =>
      graph.dependants(file).some(({ kind }) => kind.startsWith('mod'))
    // A file that a library and a program both declare counts as the library's.
    const roots = files
      .filter((file) => !isDeclared(file))
      .sort((a, b) => Number(nameOf(b) === 'lib.rs') - Number(nameOf(a) === 'lib.rs'))
    for (const file of roots) {
      const root = this.#grow(file, '', undefined)
      const home = folderWith((path) => graph.files.has(path), file, 'Cargo.toml')
      const manifest =
        home === undefined ? '' : (graph.read(joined(home, 'Cargo.toml'))?.text ?? '')
      const field = (table: string, key: string) =>
        new RegExp(String.raw`^\[${table}\](?:(?!\n\[)[\s\S])*?\n${key}\s*=\s*"([^"]+)"`, 'm').exec(
          manifest,
        )?.[1]
      const name = field('lib', 'name') ?? field('package', 'name')
      if (name && file === joined(home ?? '', field('lib', 'path') ?? 'src/lib.rs'))
        this.#libraries.set(name.replaceAll('-', '_'), root)
    }
  }

  get all(): Module[] {
    return [...this.#byFile.values()]
  }

  /** The module of a file, or the inline module `scope` inside it. */
  at(file: string, scope: readonly string[] = []): Module | undefined {
    const own = this.#byFile.get(file)
    return own && scope.reduce((module, name) => childOf(module, name), own)
  }

  /** The module that a path's first name means in `module`. */
  first(module: Module, name: string, isUse: boolean): Module | undefined {
    const [root = module] = lineOf(module)
    if (name === 'crate' || name === '$crate' || name === '') return root
    // In the 2015 edition, a `use` counts from the crate's root.
    return (
      this.next(module, name) ??
      this.#libraries.get(name) ??
      (isUse ? root.children.get(name) : undefined)
    )
  }

  /** The module that `name` means after a path to `module`: its own, or one that it imports. */
  next(module: Module, name: string, asked = new Set<Module>()): Module | undefined {
    if (name === 'self') return module
    if (name === 'super') return module.parent
    const own = module.children.get(name)
    if (own || asked.has(module)) return own
    asked.add(module)
    const follow = ([head = '', ...rest]: readonly string[], seen: Set<Module>) => {
      const start = ['crate', 'self', 'super'].includes(head)
        ? this.first(module, head, true)
        : (module.children.get(head) ??
          this.#libraries.get(head) ??
          lineOf(module)[0]?.children.get(head))
      return rest.reduce((at: Module | undefined, part) => at && this.next(at, part, seen), start)
    }
    const imported = module.imports.get(name)
    if (imported) return follow(imported, asked)
    for (const glob of module.globs) {
      const opened = follow(glob, new Set(asked))
      const found = opened && this.next(opened, name, asked)
      if (found) return found
    }
    return undefined
  }

  #grow(file: string, name: string, parent: Module | undefined): Module {
    const module = this.#byFile.get(file)
    if (module) return module
    const own: Module = { name, file, parent, children: new Map(), imports: new Map(), globs: [] }
    this.#byFile.set(file, own)
    const edges = this.#graph.dependencies(file)
    for (const { kind, scope, bindings = [], at, spec } of this.#graph.facts(file)?.references ??
      []) {
      const holder = (scope?.split('::') ?? []).reduce(childOf, own)
      for (const { imported, local } of kind === 'use' ? bindings : []) {
        const path = imported.split('::').filter(Boolean)
        if (local) holder.imports.set(local, path)
        else holder.globs.push(path.slice(0, -1))
      }
      const child = kind.startsWith('mod') && edges.find((edge) => edge.at?.[0] === at?.[0])?.to
      if (!child) continue
      const childName =
        kind === 'mod'
          ? spec
          : (/\bmod\s+(\w+)/.exec(
              this.#graph.read(file)?.text.replaceAll('\r\n', '\n').slice(at?.[2], at?.[3]) ?? '',
            )?.[1] ?? '')
      holder.children.set(childName, this.#grow(child, childName, holder))
    }
    return own
  }
}

/** An inline module is made when it is first met. */
function childOf(parent: Module, name: string): Module {
  const known = parent.children.get(name)
  if (known?.file === parent.file) return known
  const module = {
    name,
    file: parent.file,
    parent,
    children: new Map(),
    imports: new Map(),
    globs: [],
  }
  if (!known) parent.children.set(name, module)
  return module
}
