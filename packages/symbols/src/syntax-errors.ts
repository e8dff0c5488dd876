import type { PlainText, Span } from '@forge/source'
import type { Flaw } from './captures.ts'

/** `line` and `column` count from 1. */
export interface SyntaxProblem extends Span {
  message: string
  line: number
  column: number
}

export type RawProblem = Span & { message: string }

const EXCERPT = 30
/** Such as the no-break space of text copied from a web page. An excerpt would not show it. */
const ODD_SPACE = /(?! )\p{Zs}/u

export function describeFlaw({ from, to, missing }: Flaw, text: string): RawProblem {
  if (missing !== '') {
    return { from, to, message: `Missing ${/^\w+$/.test(missing) ? missing : `\`${missing}\``}` }
  }
  const [space] = text.slice(from, from + 1).match(ODD_SPACE) ?? []
  if (space) {
    const code = space.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')
    return { from, to, message: `Cannot parse the special space U+${code}` }
  }
  const [excerpt] = text
    .slice(from, Math.min(to, from + EXCERPT))
    .trim()
    .split('\n')
  return { from, to, message: `Cannot parse \`${excerpt?.toWellFormed()}\`` }
}

export function locate(problems: readonly RawProblem[], plain: PlainText): SyntaxProblem[] {
  return problems
    .toSorted((a, b) => a.from - b.from)
    .map(({ message, from, to }) => {
      // An error at the very end belongs to the last line, not to the empty one after it.
      const at = Math.max(0, Math.min(from, plain.text.length - 1))
      return {
        message,
        line: plain.lineOf(at),
        column: at - plain.lineStart(at) + 1,
        from: plain.toOriginal(from),
        to: plain.toOriginal(to),
      }
    })
}
