import { append } from '../collections.ts'
import { candidate, type Group, type Project, type Target } from '../language.ts'

/** How a file's `declares` names a type: its namespace or package, a space, and `Outer.Inner`. */
export function declaration(namespace: string, name: string): string {
  return `${namespace} ${name}`
}

export function qualify(...parts: readonly string[]): string {
  return parts.filter(Boolean).join('.')
}

/** The types of a language in which files do not import files, such as Java. */
export class TypeIndex {
  readonly #files = new Map<string, string[]>()
  readonly #namespaces = new Map<string, Group>()

  constructor(project: Project) {
    const members = new Map<string, string[]>()
    for (const [path, declared] of project.declarations) {
      for (const entry of new Set(declared)) {
        const [namespace = '', name = ''] = entry.split(' ')
        append(this.#files, qualify(namespace, name), path)
        if (members.get(namespace)?.at(-1) !== path) append(members, namespace, path)
      }
    }
    for (const [namespace, paths] of members) {
      this.#namespaces.set(
        namespace,
        project.group(paths.map((path) => candidate(path, 'namespace_member'))),
      )
    }
  }

  /** The files that declare the type with this full name. */
  filesOf(name: string): readonly string[] {
    return this.#files.get(name) ?? []
  }

  /** As `filesOf`, for `prefix.name` where `name` may go on to a member of the type. */
  filesOfLeading(prefix: string, name: string): readonly string[] {
    const parts = name.split('.')
    for (let length = parts.length; length > 0; length--) {
      const files = this.filesOf(qualify(prefix, ...parts.slice(0, length)))
      if (files.length > 0) return files
    }
    return []
  }

  /**
   * What opening a namespace or a type leads to: the files of those of its members that the file
   * mentions. If it mentions none, what it needs is not known, and all files are candidates.
   */
  opened(name: string, mentions: readonly string[]): Target[] | Group | undefined {
    const used = mentions.flatMap((mention) =>
      this.filesOf(qualify(name, mention.split('.')[0] as string)),
    )
    const paths = new Set([...this.filesOf(name), ...used])
    if (paths.size === 0) return this.#namespaces.get(name)
    return [...paths].map((path) => candidate(path, 'namespace_member'))
  }
}
