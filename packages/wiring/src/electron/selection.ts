import type { Collector, Graph, Issue } from '@forge/graph'
import { escapeRegex } from '@forge/source'
import { holdsScripts } from './files.ts'

const MENTION = /ipcMain|ipcRenderer|exposeInMainWorld|electronAPI|[wW]ebContents|sender\.send/
const MENTIONS: Collector<true> = {
  name: 'electron',
  version: 1,
  accepts: holdsScripts,
  extract: (file) => MENTION.test(file.text) || undefined,
}

/** The files that are worth parsing for wiring. The set grows as linking finds wrappers and globals. */
export class Selection {
  readonly files = new Set<string>()
  readonly #graph: Graph
  /** Files whose text names something of Electron, or a bridge global. */
  readonly #named = new Set<string>()
  readonly #followed = new Set<string>()
  readonly #searched = new Set(['', 'electronAPI'])
  #unread: readonly Issue[] = []

  constructor(graph: Graph) {
    this.#graph = graph
  }

  async addMentions(signal: AbortSignal | undefined): Promise<void> {
    const { facts, issues } = await this.#graph.collect(MENTIONS, signal && { signal })
    if (facts.size > 0) this.#unread = issues
    for (const path of facts.keys()) this.#addNamed(path)
  }

  async addConsumers(globals: Iterable<string>): Promise<void> {
    for (const global of globals) {
      if (this.#searched.has(global)) continue
      this.#searched.add(global)
      for (const path of await this.#graph.containing(global)) {
        if (this.#named.has(path) || !holdsScripts(path)) continue
        if (mayUse(this.#textOf(path), global)) this.#addNamed(path)
      }
    }
  }

  /** An importer may use a wrapper, or an alias of the bridge, without naming anything of Electron. */
  addWithImporters(path: string): void {
    if (this.#followed.has(path) || !holdsScripts(path)) return
    this.#followed.add(path)
    this.files.add(path)
    for (const { from, kind } of this.#graph.dependants(path)) {
      if (kind === 'export') this.addWithImporters(from)
      else if (kind !== 'script' && holdsScripts(from)) this.files.add(from)
    }
  }

  /** The issues that may hide wiring. `carriers` are the files that hold a wrapper or a bridge use. */
  relevant(issues: readonly Issue[], carriers: ReadonlySet<string>): Issue[] {
    const mayHide = ({ path }: Issue) =>
      this.#named.has(path) ||
      MENTION.test(this.#textOf(path)) ||
      this.#graph.dependencies(path).some(({ to }) => carriers.has(to))
    return [...this.#unread, ...issues.filter(mayHide)]
  }

  #addNamed(path: string): void {
    this.#named.add(path)
    this.addWithImporters(path)
  }

  #textOf(path: string): string {
    return this.#graph.read(path)?.text ?? ''
  }
}

/** Whether the text is worth parsing for uses of a global, whose name may be as common as `api`. */
function mayUse(text: string, global: string): boolean {
  const name = escapeRegex(global)
  if (new RegExp(`(window|globalThis)\\b.{0,16}${name}(?!\\w)`).test(text)) return true
  // A minified bundle holds every short name, as a local of its own.
  const isMinified = text.length > 20_000 && text.length / text.split(/[\r\n]/).length > 400
  return (
    !isMinified && new RegExp(`[.'"\`]${name}(?!\\w)|(?<!\\w)${name}\\s*[.?[(,:;})\\n]`).test(text)
  )
}
