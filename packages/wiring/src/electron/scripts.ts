import { hash } from 'node:crypto'
import type { Graph, Issue, Script, SourceFile } from '@forge/graph'
import { isMarkup, isPage, lineFinder } from '@forge/graph'
import { parseScript, scriptsOf, syntaxOf } from '@forge/graph/scripts'
import { LRUCache } from 'lru-cache'
import { applyAssignment, applyMerge } from './assignments.ts'
import { objectIn, type ScriptFacts } from './expression.ts'
import { holdsScripts } from './files.ts'
import { readNode } from './read-script.ts'
import { Scope } from './scope.ts'
import type { Walk } from './walk.ts'

/** Keyed by path and content, so one cache serves every graph. Its size counts source bytes. */
let parsed: LRUCache<string, ScriptFacts> | undefined
const CACHED_SOURCE_BYTES = 32 * 1024 * 1024

/** The scripts of one graph, parsed when they are first asked for. */
export class Scripts {
  readonly graph: Graph
  /** Files that were needed and could not be read in full. */
  readonly issues: Issue[] = []
  /** The SHA-256 of each file that has been read. */
  readonly hashes = new Map<string, string>()
  readonly #facts = new Map<string, ScriptFacts | undefined>()

  constructor(graph: Graph) {
    this.graph = graph
  }

  facts(path: string): ScriptFacts | undefined {
    if (!this.#facts.has(path)) this.#facts.set(path, this.#load(path))
    return this.#facts.get(path)
  }

  imported(from: string, spec: string): ScriptFacts | undefined {
    const edge = this.graph.dependencies(from).find((candidate) => candidate.spec === spec)
    return edge && this.facts(edge.to)
  }

  #load(path: string): ScriptFacts | undefined {
    if (!holdsScripts(path)) return undefined
    // Only a file that the scan has parsed is safe to parse in this process.
    const known = this.graph.facts(path)
    const file = known && this.graph.read(path)
    if (!file) {
      const message = this.graph.files.has(path) ? 'was not analysed' : 'is imported but ignored'
      this.issues.push({ path, reason: 'read_failed', message })
      return undefined
    }
    if (known.errorLine !== undefined) {
      this.issues.push({
        path,
        reason: 'partial_parse',
        message: 'syntax error',
        line: known.errorLine,
      })
    }
    const digest = hash('sha256', file.bytes)
    this.hashes.set(path, digest)
    try {
      return cachedFacts(file, digest)
    } catch (error) {
      if (!(error instanceof RangeError)) throw error
      this.issues.push({ path, reason: 'parse_failed', message: 'its code is nested too deeply' })
      return undefined
    }
  }
}

function cachedFacts(file: SourceFile, digest: string): ScriptFacts {
  parsed ??= new LRUCache({ maxSize: CACHED_SOURCE_BYTES })
  const key = digest + file.path
  const facts = parsed.get(key) ?? scriptFacts(file.path, file.text)
  parsed.set(key, facts, { size: file.bytes.length + 1 })
  return facts
}

/** Reads a script, or the inline scripts of a page or component. */
export function scriptFacts(path: string, source: string): ScriptFacts {
  const scope = new Scope()
  const facts: ScriptFacts = {
    path,
    calls: [],
    reads: [],
    writes: [],
    declarations: scope.variables,
    exports: objectIn(path),
    replacedExports: [],
    preloads: [],
    mentionsElectron: /ipcMain|electron/i.test(source),
    lineOf: lineFinder(source),
  }
  const walk: Walk = {
    facts,
    source,
    base: 0,
    scope,
    owner: undefined,
    self: undefined,
    property: undefined,
    exports: facts.exports,
    assignments: [],
    merges: [],
    read: readNode,
  }

  for (const { start, end, syntax, isPrivate } of blocksOf(path, source)) {
    const inner = { ...walk, base: start, scope: isPrivate ? new Scope(scope) : scope }
    readNode(inner, parseScript(source.slice(start, end), syntax).program)
  }
  scope.resolveAll()
  for (const assignment of walk.assignments) applyAssignment(facts, assignment)
  for (const merge of walk.merges) applyMerge(facts, merge)
  return facts
}

/** A page's classic scripts share one top level, while each of its modules has its own. */
function blocksOf(path: string, source: string) {
  if (!isMarkup(path)) {
    return [{ start: 0, end: source.length, syntax: syntaxOf(path), isPrivate: false }]
  }
  return scriptsOf(path, source).flatMap(({ inline, module }: Script) =>
    inline ? [{ ...inline, isPrivate: isPage(path) && module }] : [],
  )
}
