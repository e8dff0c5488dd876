// Reads the few expressions whose type can be told without a compiler: names, members, calls,
// constructions and indexes. It reads backwards from the end, in text whose strings and comments
// are blanked, so one reader serves every language and also the inside of a macro.
import { countUpTo } from '@forge/source'
import type { Dialect } from './meaning.ts'

export type Expression = { from: number } & (
  | { kind: 'name'; name: string; at: number }
  /** `of` is undefined where it cannot be read. `path` is `::`. */
  | { kind: 'member'; name: string; at: number; of: Expression | undefined; path: boolean }
  | { kind: 'call' | 'construct' | 'index' | 'unwrap'; of: Expression }
  | { kind: 'group' | 'cast' | 'braces'; to: number; inner: number }
  | { kind: 'string' | 'list' }
)

const WORD = /[\p{ID_Continue}$#]/u
/** After these, a bracket opens an operand rather than a call or an index. */
const KEYWORDS = new Set(
  'and assert await case else if in is not of or range return throw typeof void while yield'.split(
    ' ',
  ),
)
const MAX_DEPTH = 80

export class Expressions {
  readonly #code: string
  readonly #strings: ReadonlyMap<number, number>
  readonly #dialect: Dialect | undefined
  #brackets: { at: number[]; open: number[]; close: Map<number, number> } | undefined

  constructor(code: string, strings: ReadonlyMap<number, number>, dialect: Dialect | undefined) {
    this.#code = code
    this.#strings = strings
    this.#dialect = dialect
  }

  /** The end of the last thing before `at`. */
  back(at: number): number {
    let end = at
    while (end > 0 && (this.#code.charCodeAt(end - 1) <= 32 || this.#code[end - 1] === '\\')) end--
    return end
  }

  /** Some of the code before `at`, without the space at its end. */
  before(at: number, length = 40): string {
    const end = this.back(at)
    return this.#code.slice(Math.max(0, end - length), end)
  }

  /** Some of the code after `at`, without the space at its start. */
  after(at: number, length = 80): string {
    return this.#code.slice(at, at + length).trimStart()
  }

  /** The innermost bracket that is open at `at`, or -1. */
  opening(at: number): number {
    const { at: places, open } = this.#table()
    return open[countUpTo(places, at - 1) - 1] ?? -1
  }

  closing(open: number): number {
    return this.#table().close.get(open) ?? this.#code.length
  }

  /** The longest expression that ends at `end`. */
  endingAt(end: number, depth = 0): Expression | undefined {
    const last = this.#code[end - 1] ?? ''
    if (depth > MAX_DEPTH) return undefined
    if (WORD.test(last)) return this.#named(end, depth)
    const start = this.#strings.get(end)
    if (start !== undefined) {
      // A tagged template is a call.
      return /[\w)\]]/.test(this.#code[start - 1] ?? '')
        ? undefined
        : { kind: 'string', from: start }
    }
    if (last === '!' || (last === '?' && this.#dialect?.usesPaths)) {
      const of = this.endingAt(end - 1, depth + 1)
      return last === '!' ? of : of && { kind: 'unwrap', of, from: of.from }
    }
    return ')]}'.includes(last) ? this.#bracketed(end, depth) : undefined
  }

  /** Where the name before type arguments ends, if `end` follows some. */
  beforeArguments(end: number): number {
    const code = this.#code
    if (code[end - 1] !== '>' || '=-'.includes(code[end - 2] ?? '')) return end
    for (let at = end - 1, open = 0; at > end - 400 && at > 0; at--) {
      if (code[at] === '>' && !'=-'.includes(code[at - 1] ?? '')) open++
      if (code[at] !== '<' || --open > 0) continue
      if (code.startsWith('::', at - 2)) return at - 2
      return WORD.test(code[at - 1] ?? '') ? at : end
    }
    return end
  }

  #named(end: number, depth: number): Expression | undefined {
    let at = end
    while (at > 0 && WORD.test(this.#code[at - 1] as string)) at--
    const name = this.#code.slice(at, end)
    if (/^\d/.test(name)) return undefined
    let gap = this.back(at)
    // `a.<T>b()` in Java
    if (this.#code[gap - 1] === '>')
      gap -= /(?<=\.)<[^;(){}]*>$/.exec(this.before(at))?.[0].length ?? 0
    const mark = /(?:(?<!\.)\.|\?\.|::)$/.exec(this.#code.slice(Math.max(0, gap - 2), gap))?.[0]
    const isPath = mark === '::'
    if (mark && !(isPath && this.#dialect?.slices)) {
      const left = gap - (mark === '?.' && this.#dialect?.usesPaths ? 1 : mark.length)
      const of = this.endingAt(isPath ? this.beforeArguments(left) : this.back(left), depth + 1)
      return { kind: 'member', name, at, of, path: isPath, from: of?.from ?? at }
    }
    const list =
      this.#dialect?.usesPaths && /[{,]/.test(this.#code[gap - 1] ?? '') ? this.opening(at) : -1
    if (!this.#code.startsWith('::{', list - 2) || list < 2)
      return { kind: 'name', name, at, from: at }
    return {
      kind: 'member',
      name,
      at,
      of: this.endingAt(list - 2, depth + 1),
      path: true,
      from: at,
    }
  }

  #bracketed(end: number, depth: number): Expression | undefined {
    const code = this.#code
    const open = this.opening(end - 1)
    if (open < 0) return undefined
    const bracket = code[open]
    if (bracket === '(' && code[open - 1] === '.' && code[open - 2] !== '?') {
      const from = this.endingAt(open - 1, depth + 1)?.from ?? open
      return { kind: 'cast', from, inner: open + 1, to: end - 1 }
    }
    const near = code.startsWith('?.', open - 2) ? open - 2 : open
    const left = this.beforeArguments(bracket === '{' ? this.back(near) : near)
    const word = /[\w$]*$/.exec(code.slice(Math.max(0, left - 12), left))?.[0] ?? ''
    const isKeyword = KEYWORDS.has(word) && code[left - word.length - 1] !== '.'
    const follows = !isKeyword && (word !== '' || /[)\]!"]/.test(code[left - 1] ?? ''))
    if (!follows) {
      if (bracket === '[') return { kind: 'list', from: open }
      return {
        kind: bracket === '(' ? 'group' : 'braces',
        from: open,
        inner: open + 1,
        to: end - 1,
      }
    }
    const of = this.endingAt(left, depth + 1)
    if (!of) return undefined
    // A slice, or a member by its name, is no item.
    if (bracket === '[')
      return /:|\.\.|"/.test(code.slice(open, end))
        ? undefined
        : { kind: 'index', of, from: of.from }
    const created = /\bnew$/.test(this.before(of.from, 4)) && isPath(of)
    if (created) return { kind: 'construct', of, from: this.back(of.from) - 3 }
    if (bracket === '(') return { kind: 'call', of, from: of.from }
    // `new A(…) { … }` is an A, and `[]A{…}` is not.
    if (of.kind === 'construct') return of
    return isPath(of) && !/[\]*]/.test(code[of.from - 1] ?? '')
      ? { kind: 'construct', of, from: of.from }
      : undefined
  }

  #table() {
    if (this.#brackets) return this.#brackets
    const table = { at: [] as number[], open: [] as number[], close: new Map<number, number>() }
    const stack: number[] = []
    for (const { 0: bracket, index } of this.#code.matchAll(/[()[\]{}]/g)) {
      if ('([{'.includes(bracket)) stack.push(index)
      else table.close.set(stack.pop() ?? -1, index)
      table.at.push(index)
      table.open.push(stack.at(-1) ?? -1)
    }
    this.#brackets = table
    return table
  }
}

function isPath(expression: Expression | undefined): boolean {
  return expression?.kind === 'name' || (expression?.kind === 'member' && isPath(expression.of))
}
