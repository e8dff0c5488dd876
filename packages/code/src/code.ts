// The questions that can be asked of a workspace's code. Each answers for the files as they are
// when it is asked, and gives plain data.

import type { ChangeSet } from '@forge/changes'
import { type LookupOptions, selectSymbols, simpleName, symbolsNamed } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from './names/file-names.ts'
import { isBound } from './names/meaning.ts'
import type { Resolver } from './names/resolver.ts'
import { type Definition, definitionAt } from './places.ts'
import { Change, type ChangedFile } from './problems/change.ts'
import { findProblems, type ProblemOptions, type Problems } from './problems/problems.ts'
import { type CodeOptions, Project } from './project.ts'
import type { Refactoring, RefactorOptions } from './refactor/index.ts'
import { headStart } from './uses/by-server.ts'
import { findCallees } from './uses/callees.ts'
import { findAllUses } from './uses/constructions.ts'
import { findImplementations } from './uses/implementations.ts'
import { usesOfNamesakes } from './uses/namesakes.ts'
import { findTests } from './uses/tests.ts'
import type { Uses, UsesOptions } from './uses/uses.ts'

/** `a.ts#Cart.total`. A private name has a `#` of its own, after a dot or at the start. */
/** A path without an extension, as a script's, needs a folder: `Cart#total` is a member. */
const IN_FILE = /^(.*?[^.#]\.\w+|[^#]*[/\\][^.#/\\]+)#(.+)$/

/** Whoever meets more namesakes than this must name a file anyway. */
const MAX_DEFINING_FILES = 200

export class Code {
  readonly #project: Project

  constructor(options: CodeOptions) {
    this.#project = new Project(options)
  }

  /** The names of the language servers that run. */
  get servers(): string[] {
    return this.#project.servers.running
  }

  /**
   * The symbols that `Cart.total` or `a.ts#Cart.total` may mean. Overloads, accessors and
   * prototypes count as one with what they announce.
   */
  async definitions(query: string, options: LookupOptions = {}): Promise<Definition[]> {
    const { path, name } = splitQuery(query)
    const holders = async (wanted: string) =>
      path
        ? [path]
        : [
            ...new Set(
              (await this.#project.symbols.definitions(wanted, options)).definitions.map(
                ({ file }) => file,
              ),
            ),
          ]
    const bare = name.replace(/\(.*|@\d+$|^[gs]et /g, '')
    const owner = bare.slice(0, -simpleName(bare).length).replace(/(?:\.|::?)$/, '')
    let files = await holders(bare)
    if (files.length === 0 && owner) files = await holders(owner)
    files = files.slice(0, MAX_DEFINING_FILES)
    const resolver = await this.#project.resolver(files, options.signal)
    const found = await Promise.all(
      files.map((file) =>
        resolver.settle(() => definedIn(resolver, resolver.file(file), name, owner)),
      ),
    )
    const all = found.flat()
    const isExact = ({ definition }: (typeof all)[number]) =>
      definition.qualifiedName.replaceAll('::', '.') === bare.replaceAll('::', '.')
    const meant = path && all.some(isExact) ? all.filter(isExact) : all
    const proper = new Set(
      meant
        .filter(({ isSecondary }) => !isSecondary)
        .map(({ definition }) => definition.qualifiedName),
    )
    const kept = meant.filter(
      ({ isSecondary, definition }) => !isSecondary || !proper.has(definition.qualifiedName),
    )
    return [...Map.groupBy(kept, ({ identity }) => identity).values()].map(
      ([first]) => first?.definition as Definition,
    )
  }

  /**
   * Call it when the uses of `query` will be asked for. If TypeScript's server is sure to be needed,
   * it then reads its projects while the graph is made.
   */
  expectUses(query: string, options: UsesOptions = {}): void {
    const { path, name } = splitQuery(query)
    if (path && traitsOf(path)?.modules !== 'javascript') return
    headStart(this.#project, simpleName(name), options).catch(() => undefined)
  }

  async uses(definition: Definition, options: UsesOptions = {}): Promise<Uses> {
    return findAllUses(
      this.#project,
      await this.#resolver(definition, options),
      definition,
      options,
    )
  }

  /** For namesakes. One that overrides an earlier one is left out, and each candidate is listed once. */
  usesOfEach(definitions: readonly Definition[], options: UsesOptions = {}) {
    return usesOfNamesakes(definitions, (definition) => this.uses(definition, options))
  }

  async callees(definition: Definition, options: UsesOptions = {}) {
    return findCallees(
      this.#project,
      await this.#resolver(definition, options),
      definition,
      options,
    )
  }

  async implementations(definition: Definition, options: UsesOptions = {}) {
    return findImplementations(
      this.#project,
      await this.#resolver(definition, options),
      definition,
      options,
    )
  }

  async tests(definition: Definition, options: UsesOptions = {}) {
    return findTests(this.#project, await this.#resolver(definition, options), definition, options)
  }

  /** What the name at `offset` means by syntax. `other` is nothing that the workspace declares. */
  async resolve(file: string, offset: number): Promise<Definition | 'other' | undefined> {
    const resolver = await this.#project.resolver([file])
    return resolver.settle(() => {
      const names = resolver.file(file)
      const name =
        names && /^[\p{ID_Continue}$#]+/u.exec(names.code.slice(offset, offset + 200))?.[0]
      const meaning = name ? resolver.at(names, name, offset) : undefined
      const [first] = isBound(meaning) ? meaning : []
      return first ? definitionAt(first.file, first.at, first.name) : meaning && 'other'
    })
  }

  /** One file's text, imports and scopes. Undefined if it cannot be read as code. */
  async namesIn(file: string) {
    const resolver = await this.#project.resolver([file])
    const names = await resolver.settle(() => resolver.file(file))
    if (!names) return undefined
    const references = resolver.graph.facts(file)?.references ?? []
    return {
      text: names.text,
      imports: references.flatMap(({ at, ...reference }) =>
        at ? { ...reference, at, from: at[0], to: at[1] } : [],
      ),
      /** Where `name` stands in code. */
      occurrences: (name: string) => names.occurrences(name).filter((at) => names.isCode(at)),
      /** Whether a scope of this file binds `name` at `offset`. */
      declares: (name: string, offset: number) => names.declares(name, offset),
    }
  }

  /** What these changes broke, or would break, that was not broken without them. */
  problems(files: readonly ChangedFile[], options: ProblemOptions = {}): Promise<Problems> {
    return findProblems(
      new Change(this.#project, files, options.written ?? true, options.signal),
      options,
    )
  }

  /** Plans a rename, move or deletion into an empty change set. Throws a `ChangeError` to refuse it. */
  async refactor(changes: ChangeSet, request: Refactoring, options: RefactorOptions = {}) {
    const { refactor } = await import('./refactor/index.ts')
    return refactor(this.#project, (symbol) => this.definitions(symbol), changes, request, options)
  }

  /** Stops the language servers, and whatever else was started here. */
  close(): Promise<void> {
    return this.#project.close()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  #resolver({ file }: Definition, { signal }: UsesOptions): Promise<Resolver> {
    return this.#project.resolver([file], signal)
  }
}

export function splitQuery(query: string): { path?: string; name: string } {
  const [, path, name] = IN_FILE.exec(query) ?? []
  return path && name && (traitsOf(path) || /[/\\][^.]+$/.test(path))
    ? { path: path.replaceAll('\\', '/').replace(/^\.\//, ''), name }
    : { name: query }
}

/** `Shop` means the class, and not also its constructor. */
function withoutConstructors<T extends { qualifiedName: string }>(symbols: T[], name: string): T[] {
  const names = new Set(symbols.map(({ qualifiedName }) => `${qualifiedName}.${name}`))
  return symbols.filter(({ qualifiedName }) => !names.has(qualifiedName))
}

function definedIn(resolver: Resolver, file: FileNames | undefined, name: string, owner: string) {
  if (!file) return []
  const named = (wanted: string) => {
    if (!/[(@ <]/.test(wanted)) return symbolsNamed(file.symbols, wanted)
    try {
      return selectSymbols(file, wanted)
    } catch {
      return []
    }
  }
  const last = simpleName(name)
  let found = (file.dialect ? named(name) : withoutConstructors(named(name), name))
    .map((symbol) => ({
      at: symbol.nameFrom,
      name: symbol.name,
      isSecondary: symbol.forward,
      isImpl: symbol.kind === 'impl',
    }))
    .filter(({ isImpl }) => !isImpl)
  // An outline has neither the attributes that a method assigns, nor a constructor's properties.
  if (found.length === 0 && owner) {
    const members = named(owner).flatMap(
      ({ nameFrom }) => file.bindings.get(nameFrom)?.body?.names.get(last)?.[0] ?? [],
    )
    found = members.map(({ at }) => ({ at, name: last, isSecondary: false, isImpl: false }))
  }
  return found.map(({ at, name: own, isSecondary }) => {
    const definition = definitionAt(file, at, own)
    const meaning = resolver.at(file, own, at)
    const isOne = name.includes('(') && file.dialect?.classScope === 'members'
    if (isOne && isBound(meaning) && meaning.length > 1) definition.isOverload = true
    const identity = isBound(meaning) ? meaning[0] : `${file.path}#${definition.qualifiedName}`
    return { definition, identity, isSecondary }
  })
}
