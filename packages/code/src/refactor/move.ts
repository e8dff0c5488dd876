// A move of files, as the rules of each language see it: what goes where, and which imports cross.
import type { Edge } from '@forge/graph'
import type { Span } from '@forge/source'
import { traitsOf } from '@forge/symbols'
import { folderOf, isWithin, rebased } from './paths.ts'
import { changedMeanwhile, type Plan, refusal } from './plan.ts'

export class Move {
  readonly plan: Plan
  /** The folders that move whole, old and new. */
  readonly folders = new Map<string, string>()
  #after: Set<string> | undefined

  constructor(plan: Plan) {
    this.plan = plan
  }

  addFile(from: string, to: string): void {
    if (this.plan.graph.files.has(to)) throw refusal('EEXIST', `${to} exists. Choose another path.`)
    this.plan.moves.set(from, to)
    this.#after = undefined
  }

  addFolder(from: string, to: string): void {
    this.folders.set(from, to)
    for (const file of this.plan.graph.files) {
      const place = rebased(file, from, to)
      if (place !== undefined && !this.plan.moves.has(file)) this.addFile(file, place)
    }
  }

  /** Where a file or a folder will be. */
  placeOf(path: string): string {
    const file = this.plan.moves.get(path)
    if (file !== undefined) return file
    for (const [from, to] of this.folders)
      if (isWithin(from, path)) return rebased(path, from, to) ?? path
    return path
  }

  isMoved(path: string): boolean {
    return this.placeOf(path) !== path
  }

  changesFolder(file: string): boolean {
    return folderOf(this.placeOf(file)) !== folderOf(file)
  }

  /** The files as they will be. */
  get filesAfter(): Set<string> {
    this.#after ??= new Set(Array.from(this.plan.graph.files, (file) => this.plan.placeOf(file)))
    return this.#after
  }

  /** The moved files of one module system. */
  movedIn(modules: string): string[] {
    return [...this.plan.moves.keys()].filter((file) => this.plan.graph.modulesOf(file) === modules)
  }

  /** The files of one module system that move, or import something that does. */
  affectedIn(modules: string): string[] {
    const { graph, moves } = this.plan
    const files = [...moves.keys()].flatMap((file) => [file, ...graph.referrers(file)])
    return [...new Set(files)].filter((file) => graph.modulesOf(file) === modules)
  }

  /** Where an import's specifier stands, once it is sure that the text is what the graph read. */
  specifierOf(file: string, { at, spec }: Pick<Edge, 'at' | 'spec'>): Span {
    const [from = 0, to = 0] = at ?? []
    const written = this.plan.sheet(file).text.slice(from, to)
    if (written === spec) return { from, to }
    if (!written.includes('\\')) throw changedMeanwhile(file)
    throw refusal(
      'UNPROVED',
      `${file} spells the import of ${spec} with escapes. Write it plainly first.`,
    )
  }
}

export function isIn(modules: string, file: string): boolean {
  return traitsOf(file)?.modules === modules
}
