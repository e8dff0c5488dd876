// What a refactoring asks about names, all of one state of the workspace.
import type { Graph, Binding as Imported } from '@forge/graph'
import { escapeRegex, LineIndex, type Overlay, PlainText } from '@forge/source'
import { traitsOf, wordOffsets } from '@forge/symbols'
import { isBound } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Definition, definitionAt, placeOf, type Word } from '../places.ts'
import type { Project } from '../project.ts'
import { definitionOf, positionOf } from '../uses/by-server.ts'
import { mayBeMember } from '../uses/spelling.ts'
import { isPrivate, Subject } from '../uses/subject.ts'
import { findUses, type Uses, type UsesOptions } from '../uses/uses.ts'

const DECLARES = /\b(?:const|let|var|function|class|import|type|as)[\s*]+$/

/** What was found on the way to a project's last ticket. Its answer need not look again. */
const suspended = new WeakMap<Project, { state: string; found: Map<string, unknown> }>()

interface Parent {
  file: string
  name: string
}

export class Meanings {
  readonly graph: Graph
  readonly #project: Project
  readonly #resolver: Resolver
  readonly #options: UsesOptions
  readonly #texts = new Map<string, string>()
  #found = new Map<string, unknown>()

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

  /** Leaves what `once` has found for a `resume` on the same files. */
  suspend(): void {
    suspended.set(this.#project, { state: this.graph.fingerprint, found: this.#found })
  }

  resume(): void {
    const last = suspended.get(this.#project)
    if (last?.state === this.graph.fingerprint) this.#found = last.found
    suspended.delete(this.#project)
  }

  once<Answer>(key: string, find: () => Promise<Answer>): Promise<Answer> {
    if (!this.#found.has(key)) this.#found.set(key, find())
    return this.#found.get(key) as Promise<Answer>
  }

  ask<Answer>(question: (resolver: Resolver) => Answer): Promise<Answer> {
    return this.#resolver.settle(() => question(this.#resolver))
  }

  async namesIn(file: string) {
    const names = await this.ask((resolver) => resolver.file(file))
    if (names) this.#texts.set(file, names.text)
    return names
  }

  /** With no BOM and LF line ends. */
  textOf(file: string): string | undefined {
    const source = this.#texts.has(file) ? undefined : this.graph.read(file)
    if (source) this.#texts.set(file, new PlainText(source.text).text)
    return this.#texts.get(file)
  }

  /** The files that have `name` as a whole word. */
  holders(name: string): Promise<string[]> {
    return this.once(`holders ${name}`, async () =>
      (await this.graph.containing(name)).filter(
        (file) => wordOffsets(this.textOf(file) ?? name, name).length > 0,
      ),
    )
  }

  /** Whether the name can only be prose in a script, to someone who seeks a member. It parses nothing. */
  isProseIn(file: string, name: string): boolean {
    const text = traitsOf(file)?.script ? this.textOf(file) : undefined
    const isCode = (text: string, at: number) =>
      mayBeMember(name)(text, at) || DECLARES.test(text.slice(Math.max(0, at - 12), at))
    return text !== undefined && !wordOffsets(text, name).some((at) => isCode(text, at))
  }

  async uses(definition: Definition): Promise<Uses> {
    const found = await this.once(`uses ${definition.file}:${definition.nameFrom}`, () =>
      this.#find(definition),
    )
    // A library's name for a member does not change with ours.
    for (const use of found.uses) if (use.via === 'a library') use.confidence = 'candidate'
    const files = new Set(found.uses.map(({ file }) => file))
    await Promise.all(Array.from(files, (file) => this.namesIn(file)))
    return { ...found, uses: [...found.uses], declarations: [...found.declarations] }
  }

  /** A member's name is often a common word, and the scripts that only speak of it need no parse. */
  async #find(definition: Definition): Promise<Uses> {
    const { name, file: home } = definition
    const find = (options: UsesOptions) =>
      findUses(this.#project, this.#resolver, definition, options)
    const scope = (await this.namesIn(home))?.bindings.get(definition.nameFrom)?.scope
    if (scope?.kind !== 'class' || !traitsOf(home)?.script || name.startsWith('#'))
      return find(this.#options)
    const prose = new Set(
      (await this.holders(name)).filter((file) => file !== home && this.isProseIn(file, name)),
    )
    const containing = async (word: string) =>
      word === name
        ? (await this.holders(name)).filter((file) => !prose.has(file))
        : this.graph.containing(word)
    const found = await find({ ...this.#options, containing })
    for (const path of prose) {
      const lines = new LineIndex(this.textOf(path) ?? '')
      for (const at of wordOffsets(lines.text, name))
        found.mentions.push(
          placeOf({ path, lines, text: lines.text, symbolAt: () => undefined }, at, name),
        )
    }
    return found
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

  /** What a language server says that it means: on a union, the member of each type. */
  async definitionsAt(file: string, offset: number): Promise<Definition[]> {
    const targets = await this.#targetsOf(file, this.textOf(file) ?? '', offset)
    const found = await Promise.all(targets.map((one) => definitionOf(this.#resolver, one)))
    return found.filter((one) => one !== undefined)
  }

  /** Whether a language server finds a member in a library's type, as a file names that. */
  async isInLibrary({ file, name: type }: Parent, member: string): Promise<boolean> {
    const text = `${this.textOf(file)}\n${type}.${member}`
    const targets = await this.#targetsOf(file, text, text.length - 1)
    // A `__getattr__` is no such member.
    return targets.some(({ start, end }) => end.character - start.character === member.length)
  }

  /** What a language server finds wrong in a file as it is. */
  async errorsIn(file: string) {
    if (this.#options.ask === false) return []
    const served = await this.#project.servers.use(file, this.#options, (server) => {
      server.show(file, this.textOf(file) ?? '')
      return server.errors(file)
    })
    return 'value' in served ? served.value : []
  }

  async #targetsOf(file: string, text: string, offset: number) {
    if (this.#options.ask === false) return []
    const position = positionOf({ lines: new LineIndex(text) }, offset)
    const served = await this.#project.servers.use(file, this.#options, (server) => {
      server.show(file, text)
      return server.locate('definition', file, position).finally(() => server.hide(file))
    })
    return 'value' in served ? served.value : []
  }

  /** A type's member of that name, its own or an inherited one. */
  async memberOf(type: Definition, name: string): Promise<Definition | undefined> {
    const binding = (await this.namesIn(type.file))?.bindings.get(type.nameFrom)
    const meaning =
      binding && (await this.#resolver.settle(() => this.#resolver.inShape([binding], name, 'any')))
    const [first] = isBound(meaning) ? meaning : []
    return first && definitionAt(first.file, first.at, first.name)
  }

  /** The members that a class inherits under this one's name from its other parents. */
  joinedWith(member: Definition): Promise<Definition[]> {
    return this.once(`joined ${member.file}:${member.nameFrom}`, () => this.#joinedWith(member))
  }

  async #joinedWith({ file, name, nameFrom }: Definition): Promise<Definition[]> {
    const resolver = this.#resolver
    const own = (await this.namesIn(file))?.bindings.get(nameFrom)
    const owner = own?.scope.declaration?.name
    if (!own || !owner) return []
    // A Python mixin meets our class in heirs that need not name it.
    const mixins = traitsOf(file)?.modules === 'python' ? await this.#ownersOf(name) : []
    const owners = [...new Set([owner, ...mixins])]
    const heading = new RegExp(
      String.raw`\b(?:class|interface)\s+\w+(?=[^{;]{0,300}(?:,|\bimplements\b))[^{;]{0,300}\b(?:${owners.map(escapeRegex).join('|')})\b`,
    )
    // An ES module can name only what it imports.
    const mayName = (path: string) => {
      const { esm, references = [] } = this.graph.facts(path) ?? {}
      const brings = ({ imported, local }: Imported) => imported === '*' || local === owner
      return (
        !esm ||
        !this.graph.facts(file)?.esm ||
        references.some(({ bindings }) => bindings?.some(brings))
      )
    }
    const joined: Definition[] = []
    const holders = await Promise.all(owners.map((one) => this.graph.containing(one)))
    for (const path of new Set(holders.flat())) {
      if (!(path === file || mayName(path)) || !heading.test(this.graph.read(path)?.text ?? ''))
        continue
      for (const heir of (await this.namesIn(path))?.bindings.values() ?? []) {
        if ((heir.body?.supers?.length ?? 0) < 2) continue
        const inherited = await resolver.settle(() =>
          resolver.values
            .supersOf([heir])
            .map((parent) => (parent ? resolver.inShape(parent, name, 'call') : undefined))
            .filter(isBound),
        )
        if (!inherited.some((members) => members.includes(own))) continue
        for (const [one] of inherited)
          if (one && !isPrivate(one)) joined.push(definitionAt(one.file, one.at, name))
      }
    }
    return joined
  }

  /** The Python classes that have a member of this name. */
  async #ownersOf(name: string): Promise<string[]> {
    const files = (await this.holders(name)).filter((file) => traitsOf(file)?.modules === 'python')
    const all = await Promise.all(files.map((file) => this.namesIn(file)))
    const members = all.flatMap((names) => names?.members.get(name) ?? [])
    return members.flatMap(({ scope }) => scope.declaration?.name || [])
  }

  /** The ancestors of a class, or of a member's: the bodies of ours, with its own, and the others as written. */
  async parentsOf(definition: Definition): Promise<{ own: Word[]; foreign: Parent[] }> {
    const home = await this.namesIn(definition.file)
    const resolver = this.#resolver
    const { values } = resolver
    return resolver.settle(() => {
      const [first] = home ? new Subject(resolver, home, definition).own : []
      const scope = definition.kind === 'class' ? first?.body : first?.scope
      const own = home && scope?.kind === 'class' ? values.shapeOf(home, scope) : undefined
      const shapes = own ? [own] : []
      const foreign: Parent[] = []
      for (const shape of shapes) {
        const written = shape.flatMap(({ file, body }) =>
          (body?.supers ?? [undefined]).map((span) => ({
            file: file.path,
            name: span ? file.slice(span).replace(/[<[].*/s, '') : '',
          })),
        )
        for (const [at, parent] of values.supersOf(shape).entries()) {
          if (!parent) foreign.push(written[at] ?? { file: definition.file, name: '' })
          else if (!shapes.some(([seen]) => seen === parent[0])) shapes.push(parent)
        }
      }
      const bodies = shapes
        .flat()
        .flatMap(({ file, body }) =>
          body ? { file: file.path, from: body.from, to: body.to } : [],
        )
      return { own: bodies, foreign }
    })
  }
}
