// What every question about code starts from: the graph of this moment, and each file's names,
// which are parsed once for each version of it.

import { realpathSync } from 'node:fs'
import { type Graph, GraphIndex } from '@forge/graph'
import { type FileSet, filesBelow, PlainText } from '@forge/source'
import {
  createParser,
  createSymbolIndex,
  hasSymbols,
  type Parser,
  type SymbolIndex,
  SymbolsError,
} from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import { LRUCache } from 'lru-cache/raw'
import pLimit from 'p-limit'
import { prefixed } from './names/captures.ts'
import { FileNames } from './names/file-names.ts'
import { DIALECTS } from './names/languages/index.ts'
import { Resolver } from './names/resolver.ts'
import { type ServerOptions, Servers } from './servers/servers.ts'

export interface CodeOptions extends ServerOptions {
  root: string
  /** Default: every file below the root, but for `.git` and `node_modules`. */
  files?: FileSet
  /** These three are shared if given, and otherwise made, and closed, here. */
  parser?: Parser
  symbols?: SymbolIndex
  graph?: GraphIndex
}

/** A character of source takes about twelve bytes with its names. */
const CACHED_CHARACTERS = 16_000_000
/** Such a file is minified, and takes ten times as much. It stays for one call's sake. */
const HUGE = { characters: 500_000, lifetimeMs: 3000 }
const FILES_IN_FLIGHT = 16
const QUERIES = new Map(Object.entries(DIALECTS).map(([id, { query }]) => [id, prefixed(query)]))

export class Project {
  readonly root: string
  readonly files: FileSet
  readonly parser: Parser
  readonly symbols: SymbolIndex
  readonly graphs: GraphIndex
  readonly servers: Servers
  readonly #owned: { close(): Promise<void> }[]
  readonly #parsing = pLimit(FILES_IN_FLIGHT)
  /** The last two versions of each file, since a change is judged by both. */
  readonly #names = new LRUCache<string, { version: string | undefined; names: FileNames }[]>({
    maxSize: CACHED_CHARACTERS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    sizeCalculation: (versions) =>
      versions.reduce((sum, { names }) => sum + names.text.length, 1000),
  })

  constructor(options: CodeOptions) {
    const root = realpathSync.native(options.root)
    const { files = filesBelow(root), parser = createParser() } = options
    this.root = root
    this.files = files
    this.parser = parser
    this.symbols = options.symbols ?? createSymbolIndex({ root, files, parser })
    this.graphs = options.graph ?? new GraphIndex({ root, files, parser: async () => parser })
    this.servers = new Servers(root, files, options)
    this.#owned = [
      this.servers,
      ...(options.graph ? [] : [this.graphs]),
      ...(options.parser ? [] : [parser]),
    ]
  }

  /** For questions about these files as they are now. An `#include` binds no name, so C needs no scan. */
  async resolver(files: readonly string[], signal?: AbortSignal): Promise<Resolver> {
    const languagesOf = files.filter((file) => traitsOf(file)?.modules !== 'c')
    return this.resolverOn(await this.graphs.current({ languagesOf, signal }))
  }

  resolverOn(graph: Graph): Resolver {
    return new Resolver(graph, {
      cached: (path) => {
        const version = graph.version(path)
        return version === undefined
          ? undefined
          : this.#names.get(path)?.find((each) => each.version === version)?.names
      },
      load: (path) => this.#namesIn(graph, path),
    })
  }

  async close(): Promise<void> {
    for (const part of this.#owned) await part.close()
  }

  async #namesIn(graph: Graph, path: string): Promise<FileNames | undefined> {
    const version = graph.version(path)
    const known = this.#names.get(path) ?? []
    return this.#parsing(async () => {
      const file = graph.read(path)
      if (!file || !hasSymbols(path, file.text)) return undefined
      const { text } = new PlainText(file.text)
      const names =
        known.find((each) => each.names.text === text)?.names ?? (await this.#parse(path, text))
      if (!names) return undefined
      const versions = [
        { version, names },
        ...known.filter((each) => each.names !== names).slice(0, 1),
      ]
      this.#names.set(path, versions, { ttl: text.length > HUGE.characters ? HUGE.lifetimeMs : 0 })
      return names
    })
  }

  async #parse(path: string, text: string): Promise<FileNames | undefined> {
    try {
      const analysis = await this.parser.analyse({ path, text }, (language) =>
        QUERIES.get(language),
      )
      return new FileNames(path, analysis, DIALECTS[analysis.language])
    } catch (error) {
      if (error instanceof SymbolsError) return undefined
      throw error
    }
  }
}
