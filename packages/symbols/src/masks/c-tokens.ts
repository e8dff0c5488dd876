// C and C++ as tokens that a mask can hide or overwrite, with the preprocessor's lines settled.
import { blank, blankModifier } from './blank.ts'
import { CHARACTER, COMMENT, DIRECTIVE, RAW_STRING, STRING } from './tokens.ts'

export interface Token {
  text: string
  from: number
  isWord: boolean
  /** What the grammar sees in its place. It may run on over the hidden tokens that follow. */
  shown?: string
}

export const END: Token = { text: '', from: Number.POSITIVE_INFINITY, isWord: false }

const TOKEN = new RegExp(
  [
    String.raw`R${RAW_STRING}|[A-Za-z_]\w*`,
    ...[COMMENT, String.raw`\/\*[^]*`, DIRECTIVE, STRING, CHARACTER],
    String.raw`\d[\w.']*|::|\.\.\.|\S`,
  ].join('|'),
  'g',
)

interface Conditional {
  directives: Token[]
  /** Where in the code tokens the current branch starts. */
  branchFrom: number
  /** The current branch is `#if 0`, assembly, or an alternative that cannot stand beside the first. */
  isDead: boolean
}

export class Tokens {
  /** Everything but comments, directives and hidden branches. */
  readonly code: Token[] = []
  readonly #text: string
  readonly #changed: Token[] = []
  readonly #open: Conditional[] = []

  constructor(text: string) {
    this.#text = text
    TOKEN.lastIndex = 0
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
      const [found] = match
      const first = found[0] as string
      if (first === '/' && found.length > 1) continue
      const isWord =
        (first === '_' || first.toLowerCase() !== first.toUpperCase()) && !found.endsWith('"')
      const token = { text: found, from: match.index, isWord }
      if (first === '#') this.#directive(token)
      else this.code.push(token)
    }
  }

  show(token: Token, text: string): void {
    if (token.shown === undefined) this.#changed.push(token)
    token.shown = text
  }

  hide(tokens: readonly Token[]): void {
    for (const token of tokens) this.show(token, blank(token.text))
  }

  /** Hides what belongs to the declaration that it stands in or before. */
  hideModifier(tokens: readonly Token[]): void {
    for (const token of tokens) this.show(token, blankModifier(token.text))
  }

  visible(): Token[] {
    return this.code.filter(({ shown }) => shown?.trim() !== '')
  }

  isOnOneLine(first: Token, second: Token): boolean {
    return !this.#text.slice(first.from, second.from).includes('\n')
  }

  toString(): string {
    let masked = ''
    for (const { from, shown = '' } of this.#changed.sort((a, b) => a.from - b.from)) {
      masked +=
        this.#text.slice(masked.length, from) + shown.slice(Math.max(0, masked.length - from))
    }
    return masked + this.#text.slice(masked.length)
  }

  /**
   * The grammars take a conditional only between whole declarations or statements, so its lines
   * are hidden and its branches follow one another. One that is never closed stays, as an error.
   */
  #directive(token: Token): void {
    const name = /^#\s*(\w*)/.exec(token.text)?.[1] ?? ''
    const current = this.#open.at(-1)
    if (name.startsWith('if')) {
      const isDead = /^#\s*(?:if\s+0|ifdef\s+__ASSEMBL(?:Y|ER)__)\s*(?:\/|$)/.test(token.text)
      this.#open.push({ directives: [token], branchFrom: this.code.length, isDead })
    } else if (current && (name.startsWith('el') || name === 'endif')) {
      current.directives.push(token)
      this.#endBranch(current, name === 'endif')
    } else if (!this.#isBetweenStatements() || this.#open.some(({ isDead }) => isDead)) {
      this.hide([token])
    } else if (name === 'define' && /\/|\.\.\./.test(token.text)) {
      this.show(token, maskDefine(token.text))
    }
  }

  #endBranch(conditional: Conditional, isLast: boolean): void {
    if (conditional.isDead) {
      this.hide(this.code.splice(conditional.branchFrom))
      conditional.isDead = conditional.directives.length > 2
    } else if (!isLast) {
      conditional.isDead = !standsAlone(this.code.slice(conditional.branchFrom))
    }
    conditional.branchFrom = this.code.length
    if (isLast) this.hide(this.#open.pop()?.directives ?? [])
  }

  #isBetweenStatements(): boolean {
    const [before, last] = [this.code.at(-2), this.code.at(-1)]
    const head = this.code.slice(-7).map(({ text }) => text)
    if (last?.text === '{') return before?.text !== '=' && !/\benum [^;{]*\{$/.test(head.join(' '))
    const isItem = last?.isWord && /^[,=]$/.test(before?.text ?? '')
    return !isItem && !/^(?:[,(=]|\d.*|return)$/.test(last?.text ?? '')
  }
}

/** The tokens that are visible when it is made, with their parentheses paired. */
export class View {
  readonly code: Token[]
  readonly #closers = new Map<number, number>()

  constructor(tokens: Tokens) {
    this.code = tokens.visible()
    const open: number[] = []
    this.code.forEach(({ text }, index) => {
      if (text === '(') open.push(index)
      else if (text === ')') this.#closers.set(open.pop() ?? -1, index)
    })
  }

  at(index: number): Token {
    return this.code[index] ?? END
  }

  /** The index after the token at `index`, or after its `)` if it is a `(`. */
  afterGroup(index: number): number {
    return (this.#closers.get(index) ?? index) + 1
  }

  /** The index after the word at `index` and its arguments, if it has any. */
  afterCall(index: number): number {
    return (this.#closers.get(index + 1) ?? index) + 1
  }

  callAt(index: number): Token[] {
    return this.code.slice(index, this.afterCall(index))
  }
}

/** Whether a branch is whole statements or list items, so that another can follow it. */
function standsAlone(branch: Token[]): boolean {
  let depth = 0
  for (const { text } of branch) {
    if (text === '{' || text === '(') depth++
    if (text === '}' || text === ')') depth--
  }
  return depth === 0 && ';},:'.includes(branch.at(-1)?.text ?? ';')
}

/** The grammars end a macro at its first comment or at a closing slash, and lack `args...`. */
function maskDefine(directive: string): string {
  return directive
    .replace(/(?<=\w ?)\.\.\.(?=\))/, blank)
    .replace(/"(?:[^"\\\n]|\\.)*"|\/\*[\s\S]*?\*\/|\/\/.*|\//g, (found) =>
      /^\/[/*]/.test(found) ? blank(found).replaceAll(' \n', '\\\n') : found.replaceAll('/', '%'),
    )
}
