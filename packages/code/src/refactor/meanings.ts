// What a refactoring asks about names, all of one state of the workspace.
import type { Graph } from '@forge/graph'
import type { Overlay } from '@forge/source'
import { isBound } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Definition, definitionAt } from '../places.ts'
import type { Project } from '../project.ts'
import { Subject } from '../uses/subject.ts'
import { findUses, type UsesOptions } from '../uses/uses.ts'

export class Meanings {
  readonly graph: Graph
  readonly #project: Project
  readonly #resolver: Resolver
  readonly #options: UsesOptions

  constructor(project: Project, graph: Graph, options: UsesOptions) {
    this.graph = graph
    this.#project = project
    this.#resolver = project.resolverOn(graph)
    this.#options = options
  }

  /** The same with these files changed. Servers see only the disk, so it goes by syntax alone. */
  async with(overlay: Overlay): Promise<Meanings> {
    return new Meanings(this.#project, await this.graph.withContents(overlay), {
      ...this.#options,
      ask: false,
    })
  }

  namesIn(file: string) {
    return this.#resolver.settle(() => this.#resolver.file(file))
  }

  uses(definition: Definition) {
    return findUses(this.#project, this.#resolver, definition, this.#options)
  }

  /** `other` is nothing that the workspace declares, and undefined is "cannot tell". */
  async resolve(file: string, offset: number): Promise<Definition | 'other' | undefined> {
    const names = await this.namesIn(file)
    const name = names && /^[\p{ID_Continue}$#]+/u.exec(names.code.slice(offset, offset + 200))?.[0]
    const meaning = name
      ? await this.#resolver.settle(() => this.#resolver.at(names, name, offset))
      : undefined
    const [first] = isBound(meaning) ? meaning : []
    return first ? definitionAt(first.file, first.at, first.name) : meaning && 'other'
  }

  /** A type's member of that name, its own or an inherited one. */
  async memberOf(type: Definition, name: string): Promise<Definition | undefined> {
    const binding = (await this.namesIn(type.file))?.bindings.get(type.nameFrom)
    const meaning =
      binding && (await this.#resolver.settle(() => this.#resolver.inShape([binding], name, 'any')))
    const [first] = isBound(meaning) ? meaning : []
    return first && definitionAt(first.file, first.at, first.name)
  }

  /** Whether it is a member of a type with a parent that the workspace does not declare. */
  async hasForeignParent(definition: Definition): Promise<boolean> {
    const home = await this.namesIn(definition.file)
    const resolver = this.#resolver
    if (!home) return false
    return resolver.settle(() => {
      const scope = new Subject(resolver, home, definition).own[0]?.scope
      const own = scope?.kind === 'class' ? resolver.values.shapeOf(home, scope) : undefined
      const shapes = own ? [own] : []
      for (const shape of shapes) {
        for (const parent of resolver.values.supersOf(shape)) {
          if (!parent) return true
          if (!shapes.some(([seen]) => seen === parent[0])) shapes.push(parent)
        }
      }
      return false
    })
  }
}
