// The WASM twin of `crates/syntax/src/tree.rs`. It runs in a worker, one job at a time.
import { readFileSync } from 'node:fs'
import type { PackedParse } from '@forge/native'
import { Language, type Node, Parser, Query } from 'web-tree-sitter'
import { SymbolsError } from '../error.ts'

export interface ParseJob {
  /** The path of a `.wasm` file. */
  grammar: string
  text: string
  query: string | undefined
  limitMs: number
}

interface Grammar {
  language: Language
  queries: Map<string, Query>
}

const grammars = new Map<string, Grammar>()
let runtime: Promise<void> | undefined

function startRuntime(): Promise<void> {
  const module = new WebAssembly.Module(readFileSync(new URL('tree-sitter.wasm', import.meta.url)))
  return Parser.init({
    instantiateWasm(imports: { env: object } & WebAssembly.Imports, done: Instantiated) {
      // The Bash scanner calls `isalpha`, which the runtime does not export.
      const isalpha = (code: number) =>
        Number(code < 128 && /[a-z]/i.test(String.fromCharCode(code)))
      Object.assign(imports.env, { isalpha })
      done(new WebAssembly.Instance(module, imports), module)
    },
  })
}

type Instantiated = (instance: WebAssembly.Instance, module: WebAssembly.Module) => void

export async function grammarAt(path: string): Promise<Grammar> {
  const known = grammars.get(path)
  if (known) return known
  runtime ??= startRuntime()
  await runtime
  try {
    const grammar = { language: await Language.load(readFileSync(path)), queries: new Map() }
    grammars.set(path, grammar)
    return grammar
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'is missing' : 'did not load'
    throw new SymbolsError('GRAMMAR_UNAVAILABLE', `the grammar ${path} ${cause}`)
  }
}

export async function parse(job: ParseJob): Promise<PackedParse | null> {
  const grammar = await grammarAt(job.grammar)
  const deadline = performance.now() + job.limitMs
  const isLate = () => performance.now() > deadline
  // A new parser for each file: some scanners keep state from one parse to the next.
  const parser = new Parser().setLanguage(grammar.language)
  const tree = parser.parse(job.text, null, { progressCallback: isLate })
  parser.delete()
  if (!tree) return null

  const query = job.query === undefined ? undefined : compile(grammar, job.query)
  const parsed = {
    captureNames: query?.captureNames ?? [],
    matches: Uint32Array.from(query ? collectMatches(tree.rootNode, query, isLate) : []),
    ...collectErrors(tree.rootNode),
  }
  tree.delete()
  return isLate() ? null : parsed
}

function compile({ language, queries }: Grammar, source: string): Query {
  const query = queries.get(source) ?? new Query(language, source)
  queries.set(source, query)
  return query
}

function collectMatches(root: Node, query: Query, isLate: () => boolean): number[] {
  const packed: number[] = []
  for (const { patternIndex, captures } of query.matches(root, { progressCallback: isLate })) {
    packed.push(patternIndex, captures.length)
    for (const { name, node } of captures) {
      packed.push(query.captureNames.indexOf(name), node.startIndex, node.endIndex)
    }
  }
  return packed
}

function collectErrors(root: Node): Pick<PackedParse, 'errors' | 'missing'> {
  const errors: number[] = []
  const missing: string[] = []
  const pending = [root]
  for (let node = pending.pop(); node; node = pending.pop()) {
    const faulty = node.hasError ? node.children.filter((child) => child?.hasError) : []
    for (const child of faulty.reverse()) pending.push(child as Node)
    if (node.isError || node.isMissing) {
      errors.push(node.startIndex, node.endIndex)
      missing.push(node.isError ? '' : node.type)
    } else if (node.hasError && faulty.length === 0) {
      // The missing token is one that the grammar hides, such as a line end.
      errors.push(node.endIndex, node.endIndex)
      missing.push('token')
    }
  }
  return { errors: Uint32Array.from(errors), missing }
}
