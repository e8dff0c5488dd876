// What `bash -n` checks. The grammar rejects 2% of real scripts, as it also parses arithmetic, tests
// and expansions, which to the shell are only text until they run.
import type { RawProblem } from '../problem.ts'

const OTHER_SHELL = /^#!.*\b(?:z|m?k|t?c|fi)sh\b/
const BLANKS = /(?:[ \t]|\\\n)*(?:#.*)?/y
const BARE_WORD = /(?:[a-z]+|[{}!]|\[\[|\]\])(?=[\s;&|()<>]|\\\n|$)/y
const CLOSER = /^(?:then|elif|else|fi|do|done|esac|\})$/
const REDIRECT = /(?:\d+|\{\w+\})?(?:<<<|<<-?|&>>?|[<>]&|>>|<>|>\||[<>](?!\())/y
const PLAIN = /[^\s;&|()<>\\'"`$?*+@!=[]+|[?*+@!=[]/y
const CLOSING: Record<string, string> = { '(': ')', '{': '}', '[': ']' }

/** `undefined` for the script of another shell, or one that nests too deeply to follow. */
export function shellErrors(text: string): RawProblem[] | undefined {
  if (OTHER_SHELL.test(text)) return undefined
  try {
    new Script(text).read()
    return []
  } catch (error) {
    if (error instanceof RangeError) return undefined
    if (!(error instanceof Refusal)) throw error
    return [{ message: error.message, from: error.at, to: error.at + 1 }]
  }
}

class Refusal extends Error {
  readonly at: number

  constructor(message: string, at: number) {
    super(message)
    this.at = at
  }
}

class Script {
  readonly #text: string
  #at = 0
  /** The here-documents whose bodies follow the current line. */
  #waiting: { end: string; isIndented: boolean; at: number }[] = []

  constructor(text: string) {
    this.#text = text
  }

  read(): void {
    this.#list()
    if (this.#at < this.#text.length) this.#unexpected()
  }

  /** Whether it held a command. */
  #list(): boolean {
    for (let isFilled = false; ; isFilled = true) {
      this.#skipLines()
      if (this.#peek(/\)|;[;&]|$/y) !== undefined || CLOSER.test(this.#keyword())) return isFilled
      this.#command()
      while (this.#token(/&&|\|[|&]?/y)) {
        this.#skipLines()
        this.#command()
      }
      if (!this.#token(/;(?![;&])|&/y) && !this.#peek(/\n/y)) return true
    }
  }

  /** Commands up to one of the words in `closers`, which it gives. */
  #block(from: number, ...closers: string[]): string {
    const isFilled = this.#list()
    const closer = this.#keyword() || (this.#text[this.#at] ?? '')
    if (closer === '') throw new Refusal(`Missing \`${closers.at(-1)}\` for this`, from)
    if (!isFilled || !closers.includes(closer)) this.#unexpected()
    this.#at += closer.length
    return closer
  }

  #command(): void {
    let isPrefixed = false
    while (/^(?:!|time|coproc)$/.test(this.#keyword())) {
      this.#take(/!|time(?: +-p)?|coproc(?: +\w+(?= +[{(]))?/y)
      isPrefixed = true
    }
    if (this.#compound()) while (this.#redirect());
    else if (!this.#simple() && !isPrefixed) this.#unexpected()
  }

  #simple(): boolean {
    if (CLOSER.test(this.#keyword())) return false
    const isDeclared = this.#token(/function(?=[ \t])/y)
    let parts = 0
    while ((!isDeclared || parts === 0) && (this.#redirect() || this.#word())) parts++
    if (parts === 1 && (this.#token(/\([ \t]*\)/y) || isDeclared)) {
      this.#skipLines()
      if (!this.#compound()) this.#unexpected()
      while (this.#redirect());
    }
    return parts > 0
  }

  #compound(): boolean {
    const keyword = this.#keyword()
    const from = this.#at
    if (this.#arithmetic()) return true
    if (this.#take(/\(/y)) return this.#block(from, ')') !== ''
    if (!/^(?:\{|\[\[|if|while|until|for|select|case)$/.test(keyword)) return false
    this.#at += keyword.length
    if (keyword === '{') this.#block(from, '}')
    else if (keyword === '[[') this.#test(from)
    else if (keyword === 'if') this.#branches(from)
    else if (keyword === 'case') this.#cases(from)
    else if (keyword === 'for' || keyword === 'select') this.#loop(from)
    else if (this.#block(from, 'do')) this.#block(from, 'done')
    return true
  }

  #branches(from: number): void {
    let next = 'elif'
    while (next === 'elif') {
      this.#block(from, 'then')
      next = this.#block(from, 'elif', 'else', 'fi')
    }
    if (next === 'else') this.#block(from, 'fi')
  }

  #loop(from: number): void {
    this.#take(BLANKS)
    if (!this.#arithmetic()) {
      if (!this.#word()) this.#unexpected()
      this.#skipLines()
      if (this.#takeKeyword('in')) while (this.#word());
    }
    this.#token(/;/y)
    this.#skipLines()
    if (this.#takeKeyword('do')) this.#block(from, 'done')
    else if (this.#takeKeyword('{')) this.#block(from, '}')
    else this.#unexpected()
  }

  #cases(from: number): void {
    const hasSubject = this.#word()
    this.#skipLines()
    if (!hasSubject || !this.#takeKeyword('in')) this.#unexpected()
    do {
      this.#skipLines()
      if (this.#keyword() === 'esac' || this.#at === this.#text.length) break
      this.#take(/\(/y)
      do if (!this.#word()) this.#unexpected()
      while (this.#token(/\|/y))
      if (!this.#token(/\)/y)) this.#unexpected()
      this.#list()
    } while (this.#token(/;;&?|;&/y))
    if (this.#at === this.#text.length) throw new Refusal('Missing `esac` for this', from)
    if (!this.#takeKeyword('esac')) this.#unexpected()
  }

  #test(from: number): void {
    for (this.#skipLines(); !this.#takeKeyword(']]'); this.#skipLines()) {
      if (this.#take(/=~[ \t]*/y)) this.#word(true)
      else if (!this.#take(/&&|\|\||[()<>]/y) && !this.#word())
        throw new Refusal('Missing `]]` for this', from)
    }
  }

  /** `((a) | b)` opens two subshells instead. */
  #arithmetic(): boolean {
    const from = this.#at
    if (!this.#take(/\(\(/y)) return false
    this.#until(')')
    if (this.#take(/\)/y)) return true
    this.#at = from
    return false
  }

  #redirect(): boolean {
    const operator = this.#token(REDIRECT)
    if (!operator) return false
    const at = this.#at
    if (!this.#word()) this.#unexpected()
    if (/(?<!<)<<-?$/.test(operator)) {
      const end = this.#text.slice(at, this.#at).replace(/^\s+|['"\\]/g, '')
      this.#waiting.push({ end, isIndented: operator.endsWith('-'), at })
    }
    return true
  }

  #word(isRegex = false): boolean {
    this.#take(BLANKS)
    const from = this.#at
    for (;;) {
      if (this.#take(/[<>]\(/y)) this.#substitution()
      else if (this.#take(isRegex ? /\(/y : /[?*+@!]\(/y)) this.#until(')')
      else if (!isRegex && this.#take(/=\(/y)) this.#array()
      else if (this.#at === from && this.#take(/\w*\[(?=[^\n;]*?\]\+?=)/y)) this.#subscript(from)
      else if (!this.#quoted() && !this.#take(PLAIN) && !(isRegex && this.#take(/\|/y))) break
    }
    return this.#at > from
  }

  /** `list[(i + 1) % 2]=x`, as opposed to the test `[ a ] && list[0]=x`. */
  #subscript(from: number): void {
    if (this.#at > from + 1 || !this.#peek(/\s/y)) this.#take(/[^\n\]'"`$]*\](?=\+?=)/y)
  }

  #array(): void {
    const from = this.#at - 1
    do this.#skipLines()
    while (this.#word())
    if (!this.#take(/\)/y)) throw new Refusal('Missing `)` for this', from)
  }

  /** Passes an escape, a string or an expansion. */
  #quoted(isInString = false): boolean {
    const from = this.#at
    if (this.#take(/\\[\s\S]?|`(?:\\[\s\S]|[^`\\])*`/y)) return true
    if (!isInString && this.#take(/'[^']*'|\$'(?:\\[\s\S]|[^'\\])*'/y)) return true
    const opener = this.#take(isInString ? /`|\$[({[$]?/y : /['"`]|\$[({[$]?/y)
    if (opener === "'" || opener === '`') throw new Refusal('This quote is never closed', from)
    if (opener === '$(' && this.#peek(/\(/y)) this.#until(')')
    else if (opener === '$(') this.#substitution()
    else if (opener && /["{[]/.test(opener)) this.#until(CLOSING[opener.slice(1)] ?? '"')
    return opener !== undefined
  }

  #substitution(): void {
    const from = this.#at - 2
    const outer = this.#waiting
    this.#waiting = []
    this.#list()
    this.#waiting.unshift(...outer)
    if (this.#at === this.#text.length) throw new Refusal('Missing `)` for this', from)
    if (!this.#take(/\)/y)) this.#unexpected()
  }

  /** Passes text in which only quotes, expansions and the same brackets count. */
  #until(closer: string): void {
    const from = this.#at - 1
    for (let next = this.#text[this.#at]; next !== closer; next = this.#text[this.#at]) {
      if (next === undefined) throw new Refusal(`Missing \`${closer}\` for this`, from)
      if (/[\\'"`$]/.test(next) && this.#quoted(closer === '"')) continue
      this.#at++
      if (closer !== '}' && CLOSING[next] === closer) this.#until(closer)
    }
    this.#at++
  }

  #skipLines(): void {
    while (this.#token(/\n/y)) {
      for (const { end, isIndented, at } of this.#waiting.splice(0)) {
        for (;;) {
          const from = this.#at
          const line = this.#take(/[^\n]*\n?/y)?.replace(isIndented ? /^\t+|\n/g : '\n', '')
          if (line?.startsWith(`${end})`)) this.#at = this.#text.indexOf(')', from)
          if (line === end || line?.startsWith(`${end})`)) break
          if (this.#at === from) throw new Refusal(`Missing the line \`${end}\` for this`, at)
        }
      }
    }
  }

  #keyword(): string {
    this.#take(BLANKS)
    return this.#peek(BARE_WORD) ?? ''
  }

  #takeKeyword(keyword: string): boolean {
    return this.#keyword() === keyword && this.#take(BARE_WORD) !== undefined
  }

  #token(sticky: RegExp): string | undefined {
    this.#take(BLANKS)
    return this.#take(sticky)
  }

  #peek(sticky: RegExp): string | undefined {
    sticky.lastIndex = this.#at
    return sticky.exec(this.#text)?.[0]
  }

  #take(sticky: RegExp): string | undefined {
    const found = this.#peek(sticky)
    this.#at += found?.length ?? 0
    return found
  }

  #unexpected(): never {
    const found = this.#peek(/\w+|[;&|]+|\S/y)
    throw new Refusal(`Unexpected ${found ? `\`${found}\`` : 'end of line'}`, this.#at)
  }
}
