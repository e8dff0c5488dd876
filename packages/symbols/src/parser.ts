import type { ScriptSource, SkimmedScript } from '@forge/native'
import { PlainText, type Span } from '@forge/source'
import { Backend, type ParserOptions, TIME_LIMIT_MS } from './backend/backend.ts'
import { shifted, spansNamed, unpack } from './captures.ts'
import { SymbolsError } from './error.ts'
import { hasSymbols, LANGUAGES, type LanguageId, requireLanguage } from './languages.ts'
import { withSemicolonsAt } from './masks/blank.ts'
import { buildSymbols, type ParsedSource } from './outline/build.ts'
import { type Literals, literalsOf } from './outline/literals.ts'
import type { CodeSymbol } from './outline/symbol.ts'
import { type Queries, queriesOf } from './runtime.ts'
import { focusScript, scriptErrors } from './script.ts'
import { checkSize, type Source } from './source.ts'
import { describeFlaw, locate, type RawProblem, type SyntaxProblem } from './syntax-errors.ts'
import { findUses, type Uses } from './uses.ts'

export interface Outline extends Literals {
  language: LanguageId
  /** In document order, each before its members. */
  symbols: CodeSymbol[]
  errors: SyntaxProblem[]
  /** In a valid script, the first line with syntax that the grammar lacks. */
  unreadLine?: number
}

export interface Capture extends Span {
  name: string
  text: string
  line: number
}

export interface QueryMatch {
  /** The index of the pattern in the query. */
  pattern: number
  captures: Capture[]
}

export interface QueryResult {
  matches: QueryMatch[]
  /** The first line that the grammar could not parse, if there is one. */
  errorLine?: number
}

interface Input {
  path: string
  id: LanguageId
  plain: PlainText
}

const MAX_MACRO_DEPTH = 4

/** Analyses text in memory, off the event loop. Nothing is loaded before it is needed. */
export class Parser {
  readonly #backend: Backend

  constructor(options: ParserOptions = {}) {
    this.#backend = new Backend(options)
  }

  /** Which parser reads the core languages, why if it is not the addon, and on how many threads. */
  get engine(): { name: 'native' | 'wasm'; reason: string | undefined; threads: number } {
    const { fallbackReason: reason, threads } = this.#backend
    return { name: reason === undefined ? 'native' : 'wasm', reason, threads }
  }

  async outline(source: Source): Promise<Outline> {
    const input = withSymbols(source)
    const [parsed, exact] = await Promise.all([
      this.#parseCode(input, 'outline'),
      this.#scriptErrors(input),
    ])
    const [gap] = parsed.flaws
    const errors = exact ?? grammarErrors(parsed, input.path)
    return {
      language: input.id,
      symbols: buildSymbols(parsed, errors),
      errors: locate(errors, input.plain),
      ...literalsOf(parsed),
      ...(gap && errors.length === 0 && { unreadLine: input.plain.lineOf(gap.from) }),
    }
  }

  async syntaxErrors(source: Source): Promise<SyntaxProblem[]> {
    const input = prepare(source)
    const errors =
      (await this.#scriptErrors(input)) ?? grammarErrors(await this.#parse(input), input.path)
    return locate(errors, input.plain)
  }

  /**
   * The qualified name of the innermost symbol at each offset. For JavaScript and TypeScript the
   * addon parses only the statements around the offsets, which is far quicker than an outline.
   */
  async enclosingNames(
    source: Source,
    offsets: readonly number[],
  ): Promise<(string | undefined)[]> {
    if (offsets.length === 0) return []
    const input = withSymbols(source)
    const { text } = input.plain
    let part = {
      text,
      offsets: offsets.map((at) => firstCodeFrom(text, input.plain.fromOriginal(at))),
    }
    const isOutlined = this.#backend.remembered(input.id, text, queriesOf(input.id).outline)
    if (LANGUAGES[input.id].script && !isOutlined)
      part = await focusScript(this.#backend, input.path, part)
    const plain = new PlainText(part.text)
    const symbols = buildSymbols(await this.#parseCode({ ...input, plain }, 'outline'))
    return part.offsets.map(
      (at) => symbols.findLast(({ from, to }) => from <= at && at < to)?.qualifiedName,
    )
  }

  /** Where code, as opposed to a comment or a string, uses the simple name `name`. */
  async uses(source: Source, name: string): Promise<Uses> {
    const { path, id, plain } = withSymbols(source)
    const input = { path, id, plain: new PlainText(plain.text) }
    return findUses(await this.#parseCode(input, 'references'), name)
  }

  /** Runs a tree-sitter query, which is compiled once. The text is parsed as it is, unmasked. */
  async query(
    source: Source,
    query: string,
    options: { language?: LanguageId | undefined } = {},
  ): Promise<QueryResult> {
    const input = prepare(source, options.language)
    const { plain } = input
    const { matches, flaws } = await this.#parseAs(input, plain.text, query)
    return {
      matches: matches.map(({ pattern, captures }) => ({
        pattern,
        captures: captures.map(({ name, from, to }) => ({
          name,
          text: plain.text.slice(from, to),
          from: plain.toOriginal(from),
          to: plain.toOriginal(to),
          line: plain.lineOf(from),
        })),
      })),
      ...(flaws[0] && { errorLine: plain.lineOf(flaws[0].from) }),
    }
  }

  /**
   * A script's imports and exports, and its syntax tree around the matches of the regex `words`.
   * Only the addon does this, and only for a valid script of a usual size. Others give `null`.
   */
  skimScript(source: ScriptSource, words: string): Promise<SkimmedScript | null> {
    return this.#backend.skimScript(source, words)
  }

  /** Gets a language ready for outlines, which takes longer than parsing most files does. */
  async warmUp(language: LanguageId): Promise<void> {
    await this.#backend.parse(language, '', queriesOf(language).outline)
  }

  /** Ends the WASM workers. They never keep a process alive, so this only frees memory. */
  close(): Promise<void> {
    return this.#backend.close()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  /** Also parses the bodies of macros that may hold declarations, and keeps those that do. */
  async #parseCode(input: Input, purpose: keyof Queries, depth = 0): Promise<ParsedSource> {
    const query = queriesOf(input.id)[purpose]
    const parsed = await this.#endStatements(input, await this.#parse(input, query), query)
    let end = 0
    for (const { from, to } of spansNamed(parsed.matches, 'embedded')) {
      if (from < end || depth === MAX_MACRO_DEPTH) continue
      const plain = new PlainText(input.plain.text.slice(from + 1, to - 1))
      const inner = await this.#parseCode({ ...input, plain }, purpose, depth + 1)
      if (inner.flaws.length > 0) continue
      for (const match of shifted(inner.matches, from + 1)) parsed.matches.push(match)
      end = to
    }
    return parsed
  }

  /** Adds the semicolons that the grammar failed to infer. One that has no room is a flaw. */
  async #endStatements(input: Input, first: ParsedSource, query: string): Promise<ParsedSource> {
    const ends = spansNamed(first.matches, 'unterminated').map(({ to }) => to)
    if (ends.length === 0) return first
    const parsed = await this.#parseAs(input, withSemicolonsAt(first.masked, ends), query)
    for (const { to } of spansNamed(parsed.matches, 'unterminated')) {
      parsed.flaws.push({ from: to, to, missing: ';' })
    }
    return parsed
  }

  async #parse(input: Input, query?: string): Promise<ParsedSource> {
    const { mask, retryMask } = LANGUAGES[input.id]
    const { text } = input.plain
    const first = await this.#parseAs(input, mask?.(text) ?? text, query)
    const masked = first.flaws.length > 0 ? retryMask?.(first.masked) : undefined
    if (masked === undefined || masked === first.masked) return first
    const second = await this.#parseAs(input, masked, query)
    return damage(second) < damage(first) ? second : first
  }

  async #parseAs(
    { path, id, plain }: Input,
    masked: string,
    query?: string,
  ): Promise<ParsedSource> {
    const packed = await this.#backend.parse(id, masked, query)
    if (packed) {
      const language = LANGUAGES[id]
      const { matches, flaws } = unpack(packed)
      const real = flaws.filter((flaw) => !language.isFalseFlaw?.(flaw, masked))
      return { matches, flaws: real, language, plain, masked }
    }
    throw new SymbolsError('TOO_COMPLEX', `${path} did not parse within ${TIME_LIMIT_MS / 1000} s`)
  }

  async #scriptErrors({ path, id, plain }: Input): Promise<RawProblem[] | undefined> {
    if (!LANGUAGES[id].script) return undefined
    return scriptErrors(this.#backend, { path, text: plain.text })
  }
}

export function createParser(options?: ParserOptions): Parser {
  return new Parser(options)
}

function prepare({ path, text }: Source, id = requireLanguage(path)): Input {
  checkSize(path, text.length)
  return { path, id, plain: new PlainText(text) }
}

function withSymbols(source: Source): Input {
  const input = prepare(source)
  if (hasSymbols(source.path)) return input
  throw new SymbolsError('UNSUPPORTED_LANGUAGE', `${source.path} is data and has no symbols`)
}

function damage({ flaws }: ParsedSource): number {
  return flaws.reduce((sum, { from, to }) => sum + 1 + to - from, 0)
}

function grammarErrors({ flaws, plain, language }: ParsedSource, path: string): RawProblem[] {
  if (flaws.length === 0) return language.check?.(plain.text, path) ?? []
  return flaws.map((flaw) => describeFlaw(flaw, plain.text))
}

/** An offset in a line's indentation means what follows on that line. */
function firstCodeFrom(text: string, offset: number): number {
  let at = offset
  while (text[at] === ' ' || text[at] === '\t') at++
  return at
}
