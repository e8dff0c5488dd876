import { readFileSync, realpathSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { contains, displayPath } from '@forge/source'
import { type CodeSymbol, languageOf, type Parser, readSource, resolveSymbol } from '@forge/symbols'
import { badArguments, RunError } from '../error.ts'
import type { Target } from './outcome.ts'
import type { EvalRequest } from './request.ts'

const LANGUAGES = ['javascript', 'typescript', 'tsx', 'python', 'rust'] as const
const CALLABLE_KINDS = ['function', 'method', 'variable']
const MAX_FILE_BYTES = 2 * 1024 * 1024

/** Finds the declaration to run, and the bytes that it was found in. */
export async function findTarget(
  request: EvalRequest,
  folder: string,
  parser: Pick<Parser, 'outline'>,
): Promise<{ target: Target; bytes: Buffer }> {
  const root = realpathSync.native(folder)
  const path = realpathSync.native(resolve(root, request.path))
  if (!contains(root, path)) throw badArguments(`${request.path} is outside ${root}.`)
  const file = displayPath(root, path)
  const language = LANGUAGES.find((id) => id === languageOf(path))
  if (!language)
    throw badArguments(
      `eval cannot run ${file}. Name a JavaScript, TypeScript, Python or Rust file.`,
    )
  const stats = statSync(path)
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) {
    throw badArguments(`${file} is not a regular file of at most 2 MiB. Name one that is.`)
  }

  const bytes = readFileSync(path)
  const text = await readSource(path)
  const { symbols, errors } = await parser.outline({ path, text })
  const [error] = errors
  if (error)
    throw new RunError('SYNTAX_ERROR', `${file}:${error.line} has a syntax error. Mend it first.`)
  const symbol = chooseSymbol(symbols, { ...request, path: file })
  if (!CALLABLE_KINDS.includes(symbol.kind) || symbol.local) {
    const what = symbol.local ? 'is local to a function' : `is of kind ${symbol.kind}`
    throw new RunError(
      'NOT_CALLABLE',
      `${symbol.qualifiedName} ${what}. Name a function that the module exports.`,
    )
  }
  return { target: { file, path, root, language, text, symbol }, bytes }
}

function chooseSymbol(
  symbols: readonly CodeSymbol[],
  { path, sourceSymbol, line }: EvalRequest,
): CodeSymbol {
  const isAtLine = ({ startLine, endLine }: CodeSymbol) =>
    line === undefined || (startLine <= line && line <= endLine)
  const match = resolveSymbol(symbols.filter(isAtLine), sourceSymbol)
  if (match.kind === 'found') return match.symbol
  if (match.kind === 'ambiguous') {
    const listed = match.symbols
      .slice(0, 8)
      .map((each) => `${each.qualifiedName} at line ${each.startLine}`)
    throw new RunError(
      'AMBIGUOUS_SYMBOL',
      `${path} has several symbols ${sourceSymbol}: ${listed.join(', ')}. Choose one with line.`,
    )
  }
  const near = match.near.length > 0 ? ` Near: ${match.near.join(', ')}.` : ''
  const where = line === undefined ? '' : ` at line ${line}`
  throw new RunError('SYMBOL_NOT_FOUND', `${path} has no symbol ${sourceSymbol}${where}.${near}`)
}
