// Some grammars reject valid code: they expand no macros, or lag behind their language. What one of
// them rejects is an error only where the tokens alone prove it. Of the rest, Forge cannot tell.
import type { Span } from '@forge/source'
import type { Flaw } from '../captures.ts'
import { blank } from '../masks/blank.ts'

/** Enough of a language's tokens to pair its brackets and see its plainest slips. */
export interface Lexicon {
  /** Passed over whole: characters, raw strings, quoted names, directives. */
  inert: RegExp
  /** Opens a string. It ends at the same quotes. */
  quote: RegExp
  /** What opens code inside the string that `opener` began. */
  hole?(opener: string): string | undefined
  /** Triple quotes take no escapes. */
  rawBlocks?: boolean
  /** Any string may span lines. */
  longStrings?: boolean
  nestedComments?: boolean
  /** Stands before a bracket that may hold any tokens. */
  macro?: RegExp
  /** Inert text that the mask would have hidden, if it had its other end. */
  stray?: RegExp
  /** What no valid code has, in text whose comments are blank and whose literals are zeros. */
  slips: RegExp[]
}

const MOST_HOLES = 200
const PAIRS: Record<string, string> = { ')': '(', ']': '[', '}': '{' }

/** Those of the flaws that are errors beyond doubt. `masked` is what the grammar saw of `code`. */
export function provenFlaws(
  lexicon: Lexicon,
  { code, masked, flaws }: { code: string; masked: string; flaws: readonly Flaw[] },
): Flaw[] {
  const { skeleton, unpaired } = new Scan(lexicon, masked).read()
  if (unpaired !== undefined) {
    const after = flaws.filter(({ to }) => to >= unpaired)
    return after.length > 0 ? after : [...flaws]
  }
  const proven = new Set<Flaw>()
  for (const { 0: slip, index } of lexicon.slips.flatMap((one) => [...skeleton.matchAll(one)])) {
    const lines = linesAround(skeleton, index, index + slip.length)
    // A mask may have made the slip, by hiding a macro.
    if (code.slice(lines.from, lines.to) !== masked.slice(lines.from, lines.to)) continue
    const touching = flaws.filter(({ from, to }) => from <= lines.to && lines.from <= to)
    if (touching.length === 0) continue
    const own = touching.find(({ from }) => from >= lines.from)
    proven.add(own ?? { from: index + slip.search(/\S/), to: lines.to, missing: '' })
  }
  return [...proven]
}

/** From the start of the first line to the end of the line of the next token. */
function linesAround(text: string, from: number, to: number): Span {
  const rest = /\s*.*/y
  rest.lastIndex = to
  rest.test(text)
  return { from: text.lastIndexOf('\n', from) + 1, to: rest.lastIndex }
}

class Scan {
  readonly #lexicon: Lexicon
  readonly #text: string
  readonly #token: RegExp
  #at = 0
  #holes = 0
  #unpaired: number | undefined

  constructor(lexicon: Lexicon, text: string) {
    const { inert, quote, macro = /(?!)/ } = lexicon
    this.#lexicon = lexicon
    this.#text = text
    this.#token = new RegExp(
      `(?<inert>${inert.source})|(?<quote>${quote.source})|(?<macro>${macro.source})[([{]|//.*|/\\*|[()[\\]{}]`,
      'gm',
    )
  }

  /** `unpaired` is the place of a bracket, quote or comment that lacks its other end. */
  read(): { skeleton: string; unpaired: number | undefined } {
    const text = this.#text
    let skeleton = ''
    this.#code(false, (from, fill) => {
      const hidden = blank(text.slice(from, this.#at))
      skeleton += text.slice(skeleton.length, from) + hidden.replace(/^ +| $/g, fill)
    })
    return { skeleton: skeleton + text.slice(skeleton.length), unpaired: this.#unpaired }
  }

  /** Reads to the end, or past the bracket that closes a hole. */
  #code(isHole: boolean, hide?: (from: number, fill: (spaces: string) => string) => void): void {
    const zeros = (spaces: string) => '0'.repeat(spaces.length)
    const open = isHole ? [this.#at - 1] : []
    /** How many brackets were open around the outermost macro. */
    let macroDepth = Number.POSITIVE_INFINITY
    for (let found = this.#next(this.#token); found; found = this.#next(this.#token)) {
      const { 0: token, index, groups: { inert, quote, macro } = {} } = found
      const isShown = open.length <= macroDepth
      if (inert || quote || token[0] === '/') {
        if (this.#lexicon.stray?.test(token)) this.#unpaired ??= index
        if (quote) this.#string(quote, index)
        else if (token === '/*') this.#comment(index)
        if (isShown) hide?.(index, /^\s*(?:\/[/*]|#[\s\w!])/.test(token) ? String : zeros)
      } else if (!PAIRS[token]) {
        if (macro && isShown) macroDepth = open.length
        open.push(this.#at - 1)
      } else {
        const opener = open.pop()
        if (this.#text[opener ?? -1] !== PAIRS[token]) this.#unpaired ??= opener ?? index
        if (isHole && open.length === 0) return
        if (open.length !== macroDepth) continue
        macroDepth = Number.POSITIVE_INFINITY
        this.#at--
        hide?.((opener ?? index) + 1, zeros)
        this.#at++
      }
    }
    this.#unpaired ??= open.at(-1)
  }

  #string(opener: string, from: number): void {
    const { hole, rawBlocks, longStrings } = this.#lexicon
    const quotes = /["']+$/.exec(opener)?.[0] ?? '"'
    const isBlock = quotes.length === 3
    const inner = hole?.(opener)
    const stop = /[\\"'\n${]/g
    for (let found = this.#next(stop); found; found = this.#next(stop)) {
      const startsWith = (text: string) => this.#text.startsWith(text, found.index)
      if (startsWith(quotes) && !(isBlock && startsWith(quotes + quotes[0]))) {
        this.#at = found.index + quotes.length
        return
      }
      if (inner && startsWith(inner)) {
        this.#at = found.index + inner.length
        if (startsWith('{{')) this.#at++
        else if (this.#holes < MOST_HOLES) this.#hole()
      } else if (found[0] === '\\' && !(isBlock && rawBlocks)) this.#at++
      else if (found[0] === '\n' && !isBlock && !longStrings) break
    }
    this.#unpaired ??= from
  }

  #hole(): void {
    this.#holes++
    this.#code(true)
    this.#holes--
  }

  #comment(from: number): void {
    const mark = this.#lexicon.nestedComments ? /\/\*|\*\//g : /\*\//g
    for (let depth = 1; depth > 0; ) {
      const found = this.#next(mark)
      if (!found) this.#unpaired ??= from
      depth += found?.[0] === '/*' ? 1 : -1
    }
  }

  /** Nothing, once something is unpaired. */
  #next(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at
    const found = this.#unpaired === undefined ? pattern.exec(this.#text) : null
    this.#at = found ? pattern.lastIndex : this.#text.length
    return found
  }
}
