import { PlainText } from '@forge/source'
import type { Flaw } from './captures.ts'
import { provenFlaws } from './checks/proof.ts'
import { buildSymbols, type ParsedSource } from './outline/build.ts'
import type { RawProblem, SyntaxProblem } from './problem.ts'

const EXCERPT = 30
/** Such as the no-break space of text copied from a web page. An excerpt would not show it. */
const ODD_SPACE = /(?! )\p{Zs}/u

/** What the grammar rejects, and which of that may be valid all the same. */
export function grammarProblems(parsed: ParsedSource, path: string): RawProblem[] {
  const { flaws, plain, code, language } = parsed
  if (flaws.length === 0) return language.check?.(code, path) ?? []
  const { lexicon, validate } = language
  const isOddSpace = ({ from }: Flaw) => ODD_SPACE.test(code[from] ?? '')
  const proven = new Set([
    ...(lexicon ? provenFlaws(lexicon, parsed) : validate ? [] : flaws),
    ...flaws.filter(isOddSpace),
  ])
  return [...new Set([...flaws, ...proven])].map((flaw) => ({
    ...describeFlaw(flaw, plain.text),
    ...(!proven.has(flaw) && { unsure: true }),
  }))
}

export function repeatedKeys(parsed: ParsedSource): RawProblem[] {
  const { language, flaws, code } = parsed
  if (!language.repeatedKeys || flaws.length > 0) return []
  return language.repeatedKeys(buildSymbols({ ...parsed, plain: new PlainText(code) }), code)
}

export const isSure = ({ unsure }: RawProblem) => !unsure

function describeFlaw({ from, to, missing }: Flaw, text: string): RawProblem {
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
    .map(({ from, to, ...problem }) => {
      // An error at the very end belongs to the last line, not to the empty one after it.
      const at = Math.max(0, Math.min(from, plain.text.length - 1))
      return {
        ...problem,
        line: plain.lineOf(at),
        column: at - plain.lineStart(at) + 1,
        from: plain.toOriginal(from),
        to: plain.toOriginal(to),
      }
    })
}
