import type { ScriptSource, SkimmedScript } from '@forge/native'
import { type LineIndex, PlainText, type Span, sourceTextOf } from '@forge/source'
import type { PatternMatch } from './backend/ast-grep.ts'
import { Backend, type ParserOptions, TIME_LIMIT_MS } from './backend/backend.ts'

import { type RawMatch, shifted, spansNamed, unpack } from './captures.ts'
import type { Embedded } from './embedded/code.ts'

import { SymbolsError } from './error.ts'
import { LANGUAGES, type LanguageId, languageOf, requireLanguage } from './languages.ts'
import { withSemicolonsAt } from './masks/blank.ts'
import { buildSymbols, type ParsedSource } from './outline/build.ts'
import { type Literals, literalsOf } from './outline/literals.ts'
import type { CodeSymbol } from './outline/symbol.ts'
import { findPattern } from './patterns.ts'
import type { RawProblem, SyntaxProblem } from './problem.ts'
import { type Queries, queriesOf } from './runtime.ts'
import { focusScript, scriptErrors } from './script.ts'
import { checkSize, type Source } from './source.ts'
import { grammarProblems, isSure, locate, repeatedKeys } from './syntax-errors.ts'
import { findUses, type Uses } from './uses.ts'

export interface Outline extends Literals {
  language: LanguageId
  /** In document order, each before its members. */
  symbols: CodeSymbol[]
  errors: SyntaxProblem[]
  /** Where a declaration may be hidden: the errors, and whatever else the grammar could not place. */
  flaws: Span[]
  /** Where there is no sure error, the first line that the grammar could not parse. */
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

/** One parse, for whoever works out what names mean. Offsets are those of `lines.text`. */
export interface Analysis {
  /** The grammar that read it. */
  language: LanguageId
  lines: LineIndex
  /** `lines.text` without the markup or prose around its code. */
  code: string
  standingOf: Embedded['standingOf']
  /** What the grammar was given: `code` with some of it blanked. */
  masked: string
  symbols: CodeSymbol[]
  /** What the grammar could not place. */
  flaws: Span[]
  /** Of the outline's query and the caller's own. */
  matches: RawMatch[]
  /** As `Parser.uses`. Present only where the caller had no query of its own. */
  usesOf?(name: string): Uses
}

interface Input {
  path: string
  /** The file's own language, and that of the code in it, whose grammar reads it. */
  host: LanguageId
  id: LanguageId
  plain: PlainText
  /** `plain.text` without what is no code. */
  code: string
  embedded?: Embedded | undefined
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
    const input = prepare(source)
    const [parsed, exact] = await Promise.all([
      this.#parseCode(input, 'outline'),
      this.#exactErrors(input),
    ])
    const [gap] = parsed.flaws
    const errors = exact ?? grammarProblems(parsed, input.path).filter(isSure)
    return {
      language: input.host,
      symbols: buildSymbols(parsed, errors),
      errors: locate([...errors, ...repeatedKeys(parsed)], input.plain),
      flaws: [...parsed.flaws, ...errors].map(({ from, to }) => ({
        from: input.plain.toOriginal(from),
        to: input.plain.toOriginal(to),
      })),
      ...literalsOf(parsed),
      ...(gap && errors.length === 0 && { unreadLine: input.plain.lineOf(gap.from) }),
    }
  }

  async syntaxErrors(source: Source): Promise<SyntaxProblem[]> {
    return (await this.syntaxProblems(source)).filter(isSure)
  }

  /** The errors, and the places of which Forge cannot tell, which are marked `unsure`. */
  async syntaxProblems(source: Source): Promise<SyntaxProblem[]> {
    const input = prepare(source)
    const exact = await this.#exactErrors(input)
    if (exact) return locate(exact, input.plain)
    const query = LANGUAGES[input.host].repeatedKeys && queriesOf(input.id).outline
    const parsed = await this.#parse(input, query)
    return locate([...grammarProblems(parsed, input.path), ...repeatedKeys(parsed)], input.plain)
  }

  /**
   * The qualified name of the innermost symbol at each offset. For JavaScript and TypeScript the
   * addon parses only the statements around the offsets, which is far quicker than an outline.
   */
  async enclosingNames(
    source: Source,
    offsets: readonly number[],
  ): Promise<(string | undefined)[]> {
    return (await this.enclosing(source, offsets)).map((around) => around.at(-1)?.qualifiedName)
  }

  /** As `enclosingNames`, with every symbol around each offset, outermost first. */
  async enclosing(
    source: Source,
    offsets: readonly number[],
  ): Promise<Pick<CodeSymbol, 'qualifiedName' | 'kind' | 'signature' | 'local'>[][]> {
    if (offsets.length === 0) return []
    const input = prepare(source)
    const { text } = input.plain
    let part = {
      text,
      offsets: offsets.map((at) => firstCodeFrom(text, input.plain.fromOriginal(at))),
    }
    const isOutlined = this.#backend.remembered(input.id, text, queriesOf(input.id).outline)
    const isCut = LANGUAGES[input.host].script && !isOutlined
    if (isCut) part = await focusScript(this.#backend, scriptNameOf(input), part)
    const symbols = buildSymbols(
      await this.#parseCode(
        isCut ? partOf(input, part.text) : { ...input, plain: new PlainText(text) },
        'outline',
      ),
    )
    return part.offsets.map((at) => symbols.filter(({ from, to }) => from <= at && at < to))
  }

  /** Where code, as opposed to a comment or a string, uses the simple name `name`. */
  async uses(source: Source, name: string): Promise<Uses> {
    const input = prepare({ ...source, text: new PlainText(source.text).text })
    return findUses(await this.#parseCode(input, 'references'), name)
  }

  /** Outlines a text and runs the caller's query for its grammar, on one parse. */
  async analyse(
    source: Source,
    queryFor: (language: LanguageId) => string | undefined,
  ): Promise<Analysis> {
    const input = prepare({ ...source, text: new PlainText(source.text).text })
    const own = queryFor(input.id)
    const parsed = await this.#parseCode(input, own === undefined ? 'references' : { own })
    const { plain: lines, code, masked, flaws, matches } = parsed
    return {
      ...{ language: input.id, lines, code, masked, flaws, matches },
      standingOf: input.embedded?.standingOf,
      symbols: buildSymbols(parsed),
      ...(own === undefined && { usesOf: (name: string) => findUses(parsed, name) }),
    }
  }

  /** Where the code fits an ast-grep pattern, such as `fetch($URL, $$$REST)`. Offsets are those of LF text. */
  async matches(source: Source, pattern: string): Promise<PatternMatch[]> {
    const input = prepare(source)
    const code = { path: scriptNameOf(input), text: input.code }
    return findPattern(this.#backend, input.id, code, pattern)
  }

  /** Runs a tree-sitter query, which is compiled once. The text is parsed as it is, unmasked. */
  async query(
    source: Source,
    query: string,
    options: { language?: LanguageId | undefined } = {},
  ): Promise<QueryResult> {
    const input = prepare(source, options.language)
    const { plain } = input
    const { matches, flaws } = await this.#parseAs(input, input.code, query)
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
  async #parseCode(
    input: Input,
    purpose: keyof Queries | { own: string },
    depth = 0,
  ): Promise<ParsedSource> {
    const queries = queriesOf(input.id)
    const query = typeof purpose === 'string' ? queries[purpose] : queries.outline + purpose.own
    const parsed = await this.#endStatements(input, await this.#parse(input, query), query)
    const { scan } = LANGUAGES[input.host]
    if (scan && purpose !== 'references')
      parsed.matches = parsed.matches.concat(scan(input.plain.text))
    let end = 0
    for (const { from, to } of spansNamed(parsed.matches, 'embedded')) {
      if (from < end || depth === MAX_MACRO_DEPTH) continue
      const inner = await this.#parseCode(
        partOf(input, input.code.slice(from + 1, to - 1)),
        purpose,
        depth + 1,
      )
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
    const text = input.code
    const first = await this.#parseAs(input, mask?.(text) ?? text, query)
    const masked = first.flaws.length > 0 ? retryMask?.(first.masked) : undefined
    if (masked === undefined || masked === first.masked) return first
    const second = await this.#parseAs(input, masked, query)
    return damage(second) < damage(first) ? second : first
  }

  async #parseAs(input: Input, masked: string, query?: string): Promise<ParsedSource> {
    const { path, host, id, plain, code } = input
    const { wasm, isFalseFlaw } = LANGUAGES[id]
    const source = {
      language: LANGUAGES[host],
      plain,
      code,
      masked,
      scripts: input.embedded?.scripts,
    }
    if (!wasm) return { matches: [], flaws: [], ...source }
    const packed = await this.#backend.parse(id, masked, query)
    if (!packed) {
      throw new SymbolsError(
        'TOO_COMPLEX',
        `${path} did not parse within ${TIME_LIMIT_MS / 1000} s`,
      )
    }
    const { matches, flaws } = unpack(packed)
    return { matches, flaws: flaws.filter((flaw) => !isFalseFlaw?.(flaw, masked)), ...source }
  }

  async #exactErrors(input: Input): Promise<RawProblem[] | undefined> {
    if (input.embedded?.lenient) return []
    const { script, validate } = LANGUAGES[input.id]
    if (!script) return validate?.(input.code)
    const errors = await scriptErrors(this.#backend, {
      path: scriptNameOf(input),
      text: input.code,
    })
    // Astro's front matter may return, and each script of a file has exports of its own.
    return input.embedded
      ? errors?.filter(({ message }) => !/'return' statement|^Duplicated export/.test(message))
      : errors
  }
}

export function createParser(options?: ParserOptions): Parser {
  return new Parser(options)
}

function prepare({ path, text }: Source, host = requireLanguage(path, text)): Input {
  checkSize(path, text.length)
  const plain = new PlainText(sourceTextOf(path, text))
  const embedded = LANGUAGES[host].embedded?.(plain.text)
  return {
    path,
    host,
    id: embedded?.language ?? host,
    plain,
    code: embedded?.code ?? plain.text,
    embedded,
  }
}

/** A part of the code, to be parsed as if it were all. */
function partOf(input: Input, code: string): Input {
  return { ...input, plain: new PlainText(code), code }
}

/** A name whose extension tells oxc the dialect. */
function scriptNameOf({ path, id }: Input): string {
  if (languageOf(path) === id) return path
  return { typescript: 'script.ts', tsx: 'script.tsx' }[id as string] ?? 'script.js'
}

function damage({ flaws }: ParsedSource): number {
  return flaws.reduce((sum, { from, to }) => sum + 1 + to - from, 0)
}

/** An offset in a line's indentation means what follows on that line. */
function firstCodeFrom(text: string, offset: number): number {
  let at = offset
  while (text[at] === ' ' || text[at] === '\t') at++
  return at
}
