import picomatch from 'picomatch'
import { append, remember } from '../../collections.ts'
import type { Project } from '../../language.ts'
import { folderOf, isWithin, joinPath, nearest } from '../../paths.ts'
import { requireTable, stringOf, stringsOf, type Table, tableAt } from '../metadata.ts'

export interface Manifest {
  path: string
  folder: string
  /** Undefined when the file does not parse. */
  json: Table | undefined
}

interface Member {
  folder: string
  /** The folder whose manifest lists this package as a member. */
  workspace: string
}

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies']

/** The package manifests of the workspace, and which of them a bare name can mean. */
export class Packages {
  readonly byFolder = new Map<string, Manifest>()
  readonly #members = new Map<string, Member[]>()
  readonly #scopes = new Map<string, Manifest | undefined>()

  static async load(project: Project): Promise<Packages> {
    const packages = new Packages()
    for (const path of project.named(/^package\.json$/)) {
      const json = project.metadata(path, (text) => requireTable(JSON.parse(text)))
      packages.byFolder.set(folderOf(path), { path, folder: folderOf(path), json })
    }
    for (const { folder, json } of packages.byFolder.values()) {
      packages.#enrol(folder, stringsOf(tableAt(json?.workspaces).packages ?? json?.workspaces))
    }
    for (const path of project.named(/^pnpm-workspace\.yaml$/)) {
      // In a bundle, a CommonJS package that is imported late has only its default export.
      const { default: YAML } = await import('yaml')
      const yaml = project.metadata(path, (text) => YAML.parse(text, { logLevel: 'error' }))
      packages.#enrol(folderOf(path), stringsOf(tableAt(yaml).packages))
    }
    return packages
  }

  get memberCount(): number {
    return new Set([...this.#members.values()].flat().map(({ folder }) => folder)).size
  }

  /** The manifest whose scope holds `path`. */
  scopeOf(path: string): Manifest | undefined {
    return remember(this.#scopes, path, () => nearest(this.byFolder, path))
  }

  /** The folders of the workspace's packages that `spec` may name, seen from the file `from`. */
  lookUp(spec: string, from: string): { folders: string[]; subpath: string; basis: string } {
    const name = packageName(spec)
    const subpath = spec.slice(name.length + 1)
    const scope = this.scopeOf(from)
    if (scope?.json?.name === name && scope.json.exports !== undefined) {
      return { folders: [scope.folder], subpath, basis: 'package_self' }
    }

    const range = rangeOf(name, scope)
    const linked = /^(?:file:|link:|portal:|workspace:(?=\.))(.+)/.exec(range ?? '')?.[1]
    const folder = linked === undefined ? undefined : joinPath(scope?.folder ?? '', linked)
    if (folder !== undefined && this.byFolder.has(folder)) {
      return { folders: [folder], subpath, basis: 'package_link' }
    }

    const member = /^workspace:(@?[^@]+)@/.exec(range ?? '')?.[1] ?? name
    const members = range?.startsWith('npm:') ? [] : (this.#members.get(member) ?? [])
    const folders = members
      .filter(({ workspace }) => isWithin(workspace, from))
      .map((m) => m.folder)
    return { folders: [...new Set(folders)], subpath, basis: 'workspace_package' }
  }

  /** Whether the manifest above `from` lists the package that `spec` names. */
  isDependency(spec: string, from: string): boolean {
    return rangeOf(packageName(spec), this.scopeOf(from)) !== undefined
  }

  #enrol(workspace: string, patterns: readonly string[]): void {
    const globs = (negated: boolean) =>
      patterns
        .filter((pattern) => pattern.startsWith('!') === negated)
        .map((pattern) => joinPath(pattern.slice(Number(negated))) || '.')
    if (patterns.length === 0) return
    const isMember = picomatch(globs(false), { ignore: globs(true), dot: true })

    for (const { folder, json } of this.byFolder.values()) {
      const name = stringOf(json?.name)
      if (name === undefined || !isWithin(workspace, folder)) continue
      const below = folder.slice(workspace === '' ? 0 : workspace.length + 1) || '.'
      if (isMember(below)) append(this.#members, name, { folder, workspace })
    }
  }
}

function packageName(spec: string): string {
  return /^(?:@[^/]*\/)?[^/]*/.exec(spec)?.[0] ?? ''
}

function rangeOf(name: string, manifest: Manifest | undefined): string | undefined {
  for (const field of DEPENDENCY_FIELDS) {
    const range = stringOf(tableAt(manifest?.json?.[field])[name])
    if (range) return range
  }
  return undefined
}
