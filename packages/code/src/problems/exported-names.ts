import type { Graph } from '@forge/graph'
import { hasSymbols, type Parser } from '@forge/symbols'
import { holdsScripts } from '@forge/wiring'
import { commonJsOffers } from '@forge/wiring/electron'

/**
 * `undeclared` is for languages without export lists. A name may come from a macro or a loop there,
 * so it is evidence only against a name that was declared before.
 */
type Presence = 'yes' | 'no' | 'undeclared' | 'maybe'

/** Tells whether the files of one graph provide a name. */
export class Names {
  readonly #graph: Graph
  readonly #parser: Parser
  readonly #declared = new Map<string, Promise<Set<string>>>()

  constructor(graph: Graph, parser: Parser) {
    this.#graph = graph
    this.#parser = parser
  }

  async presence(path: string, name: string): Promise<Presence> {
    const facts = this.#graph.facts(path)
    if (!facts) return 'maybe'
    if (holdsScripts(path) || facts.esm) return this.#inScript(path, name)
    const bindings = facts.references.flatMap((reference) => reference.bindings ?? [])
    if (bindings.some(({ local }) => local === name)) return 'yes'
    if ((await this.declarations(path)).has(name)) return 'yes'
    const hasStar = bindings.some(({ imported, local }) => imported.endsWith('*') && !local)
    return hasStar ? 'maybe' : 'undeclared'
  }

  #inScript(path: string, name: string): Presence {
    // A component's default export is made by its compiler.
    if (!/\.[cm]?[jt]sx?$/i.test(path)) return 'yes'
    const { kind } = this.#graph.origin(path, name)
    if (kind !== 'unknown') return kind === 'missing' ? 'no' : 'yes'
    if (this.#graph.facts(path)?.esm) return 'maybe'
    return name === 'default' ? 'yes' : commonJsOffers(this.#graph, path, name)
  }

  /** The top-level names that the file declares. */
  declarations(path: string): Promise<Set<string>> {
    const names = this.#declared.get(path) ?? this.#outline(path)
    this.#declared.set(path, names)
    return names
  }

  async #outline(path: string): Promise<Set<string>> {
    const file = hasSymbols(path) ? this.#graph.read(path) : undefined
    const symbols = file ? (await this.#parser.outline({ path, text: file.text })).symbols : []
    return new Set(
      symbols.filter(({ name, qualifiedName }) => name === qualifiedName).map(({ name }) => name),
    )
  }
}
