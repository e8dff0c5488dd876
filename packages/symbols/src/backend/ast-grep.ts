// ast-grep's matcher, as WASM, over the same grammars as the parser. It runs in a worker.
import { readFileSync } from 'node:fs'
import type { SgNode } from '@ast-grep/wasm'
import type { Span } from '@forge/source'
import { type Language, type Node, Parser, type Tree } from 'web-tree-sitter'
import { SymbolsError } from '../error.ts'
import { grammarAt } from './wasm.ts'

export interface PatternJob {
  /** The path of a `.wasm` file. */
  grammar: string
  texts: string[]
  pattern: string
  /** Code to put before and after the pattern, for a second reading of it. */
  context: readonly [string, string] | undefined
}

export interface PatternMatch extends Span {
  /** By name, without the dollar signs. A `$$$LIST` that took nothing is absent. */
  captures: Record<string, Span>
}

export interface Matched {
  /** Outer ones first. */
  matches: PatternMatch[]
  hasErrors: boolean
}

type AstGrep = typeof import('@ast-grep/wasm')

let started: Promise<AstGrep> | undefined
/** What stands for `$` in a pattern, by grammar. */
const expandos = new Map<string, string>()

/** The package's own entry needs a bundler that can import WASM. */
async function start(): Promise<AstGrep> {
  // @ts-expect-error: the file has no types of its own.
  const glue = await import('@ast-grep/wasm/wasm_bg.js')
  const module = new WebAssembly.Module(readFileSync(new URL('ast-grep.wasm', import.meta.url)))
  const { exports } = new WebAssembly.Instance(module, { './wasm_bg.js': glue })
  glue.__wbg_set_wasm(exports)
  ;(exports.__wbindgen_start as () => void)()
  await glue.initializeTreeSitter()
  return glue
}

export async function matchPattern(job: PatternJob): Promise<Matched[]> {
  const { grammar, pattern } = job
  const { language } = await grammarAt(grammar)
  started ??= start()
  const astGrep = await started
  if (!expandos.has(grammar)) {
    const fits = (mark: string) => kindOf(language, `${mark}A`, job.context) !== undefined
    const expandoChar = ['µ', '$', '_'].find(fits) ?? 'µ'
    await astGrep.registerDynamicLanguage({ [grammar]: { libraryPath: grammar, expandoChar } })
    expandos.set(grammar, expandoChar)
  }
  const rule = freeing(() => ruleFor(astGrep, language, job))
  const names = [...pattern.matchAll(/(\$+)([A-Z][A-Z\d_]*)/g)]
  return job.texts.map((text) =>
    freeing((trees) => {
      using parsed = astGrep.parse(grammar, text)
      using root = parsed.root()
      const hasErrors = [...trees].some((tree) => tree?.rootNode.hasError)
      const matches = root.findAll({ rule }).map((node) => {
        const captures = names.flatMap(([, marks, name = '']) => {
          const nodes =
            marks === '$$$' ? node.getMultipleMatches(name) : [node.getMatch(name) ?? []].flat()
          const spans = nodes.map(spanOf)
          return spans[0] ? [[name, { from: spans[0].from, to: spans.at(-1)?.to }]] : []
        })
        return { ...spanOf(node), captures: Object.fromEntries(captures) }
      })
      return { matches, hasErrors }
    }),
  )
}

/** Alone, `f($A)` is a declaration in C and a conversion in Go, so it is also read as a statement. */
function ruleFor(astGrep: AstGrep, language: Language, { grammar, pattern, context }: PatternJob) {
  const expando = expandos.get(grammar) ?? '$'
  const code = pattern.replace(/\$+(?=[A-Z_])/g, (marks) => expando.repeat(marks.length))
  const selector = context && kindOf(language, code, context)
  const readings = [
    { pattern },
    ...(selector ? [{ pattern: { context: context.join(pattern), selector } }] : []),
  ]
  using empty = astGrep.parse(grammar, '')
  using root = empty.root()
  const any = readings.filter((rule) => {
    try {
      return root.findAll({ rule })
    } catch {
      return false
    }
  })
  if (any.length > 0) return { any }
  throw new SymbolsError('BAD_PATTERN', 'the pattern is not one piece of code')
}

/** The kind of the innermost node that is all of `code`, unless the code is an error there. */
function kindOf(language: Language, code: string, [before, after]: readonly string[] = ['', '']) {
  const from = before?.length ?? 0
  return freeing(() => {
    const parser = new Parser().setLanguage(language)
    const root = parser.parse(`${before}${code}${after}`)?.rootNode
    parser.delete()
    const node: Node | null | undefined = root?.namedDescendantForIndex(from, from + code.length)
    const isWhole = node?.text === code && !node.hasError && node.parent !== null
    return isWhole && (code.length > 2 || node.childCount === 0) ? node.type : undefined
  })
}

/** ast-grep never frees its trees, which live outside the collected heap. */
function freeing<Result>(work: (trees: ReadonlySet<Tree | null>) => Result): Result {
  const { parse } = Parser.prototype
  const made = new Set<Tree | null>()
  Parser.prototype.parse = function (...args) {
    const tree = parse.apply(this, args)
    made.add(tree)
    return tree
  }
  try {
    return work(made)
  } finally {
    Parser.prototype.parse = parse
    for (const each of made) each?.delete()
  }
}

/** Reads a node's place, and frees the node. */
function spanOf(given: SgNode): Span {
  using node = given
  using range = node.range()
  using start = range.start
  using end = range.end
  return { from: start.index, to: end.index }
}
