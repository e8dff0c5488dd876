import type { Parser, ScriptSource } from '@forge/symbols'
import type {
  Binding,
  Coverage,
  Evidence,
  FileFacts,
  Issue,
  Reference,
  SourceFile,
  Unresolved,
} from './types.ts'

/** All that the graph knows of a language: how to read one file, and how to resolve what it says. */
export interface Language {
  extract(
    file: SourceFile,
    parser: () => Promise<Parser>,
    scripts: { extract(source: ScriptSource): Promise<FileFacts> },
  ): FileFacts | Promise<FileFacts>
  /** A quicker way, by absolute path. A file that gives undefined goes to `extract`. */
  extractFromDisk?(file: string, parser: () => Promise<Parser>): Promise<FileFacts | undefined>
  /**
   * Reads the project's metadata and returns its resolver. It is called again when the file list,
   * that metadata or any file's `declares` changes, so the resolver may cache freely.
   */
  resolver(project: Project): Resolver | Promise<Resolver>
}

/** Returns undefined for a name that turns out to be no reference to another file. */
export type Resolver = (reference: Reference, site: Site) => Outcome | Group | undefined

export interface Project {
  readonly root: string
  readonly files: ReadonlySet<string>
  /** This language's files, each with the names that it declares. */
  readonly declarations: ReadonlyMap<string, readonly string[]>
  /** The compile database that the caller named. */
  readonly compileCommands: string | undefined
  /** A folder that holds the files under their names, for a resolver that reads the disk itself. */
  diskRoot(): string
  /** The listed files whose name, without folders, matches. */
  named(pattern: RegExp): string[]
  /** Reads and parses a configuration file. A failure becomes an issue, and gives undefined. */
  metadata<T>(path: string, parse: (text: string) => T, maxBytes?: number): T | undefined
  /** Whether a configuration file exists, be it ignored. */
  hasMetadata(path: string): boolean
  /** To be called while the resolver is being made, not later. */
  group(targets: Target[]): Group
  report(issue: Issue): void
  describe(coverage: Pick<Coverage, 'project' | 'compilation'>): void
}

/** The file whose reference is being resolved. What a resolver asks here, the cache keeps watch on. */
export interface Site {
  readonly path: string
  readonly facts: FileFacts
  /** Whether a file exists, be it ignored. */
  exists(path: string): boolean
  /** The references of all files of this language. Ties the result to each of them. */
  everyReference(): ReadonlyMap<string, readonly Reference[]>
}

export interface Target extends Evidence {
  to: string
  /** Replaces the reference's bindings, when they do not all come from this file. */
  bindings?: Binding[]
}

export type Failure = Pick<Unresolved, 'reason' | 'detail' | 'config'>
export type Outcome = Target[] | Failure

/** Stands for a list of targets that is stored once, such as the files of a package. */
export interface Group {
  group: number
  /** The file that configured the way to the group. */
  config?: string
}

export function certain(to: string, basis: string, config?: string): Target {
  return { to, confidence: 'certain', basis, ...(config && { config }) }
}

export function candidate(to: string, basis: string, config?: string): Target {
  return { to, confidence: 'candidate', basis, ...(config && { config }) }
}

export function ambiguous(paths: readonly string[], config?: string): Failure {
  const rest = paths.length > 3 ? ` and ${paths.length - 3} more` : ''
  const detail = `${paths.slice(0, 3).join(', ')}${rest}`
  return { reason: 'ambiguous_target', detail, ...(config && { config }) }
}

/** The one target, an ambiguity, or undefined when there is none. */
export function soleTarget(targets: readonly Target[]): Outcome | undefined {
  const paths = [...new Set(targets.map(({ to }) => to))]
  if (paths.length > 1) return ambiguous(paths)
  return paths.length === 1 ? targets.slice(0, 1) : undefined
}

export const EXTERNAL: Failure = { reason: 'external_package' }
export const MISSING: Failure = { reason: 'missing_target' }
export const OUTSIDE: Failure = { reason: 'outside_root' }
