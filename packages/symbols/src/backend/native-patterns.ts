// ast-grep's matcher in the addon, for the grammars that are linked into it.
import type { SyntaxPool } from '@forge/native'
import { SymbolsError } from '../error.ts'
import type { Matched, PatternJob, PatternMatch } from './ast-grep.ts'

export async function matchNatively(
  pool: SyntaxPool,
  { grammar, pattern, context, texts }: PatternJob,
  limitMs: number,
): Promise<Matched[]> {
  const code = pattern.replace(/\$+(?=[A-Z_])/g, (marks) => 'µ'.repeat(marks.length))
  const names = [...new Set(pattern.match(/(?<=\$)[A-Z][A-Z\d_]*/g))]
  const request = { code, context: context ?? [], names }
  const results = await pool.matchPattern(grammar, request, texts, limitMs)
  if (!results) throw new SymbolsError('BAD_PATTERN', 'the pattern is not one piece of code')
  return results.map((packed) => {
    if (!packed) throw new SymbolsError('TOO_COMPLEX', `no answer within ${limitMs / 1000} s`)
    const matches: PatternMatch[] = []
    let at = 1
    const nextSpan = () => ({ from: packed[at++] ?? 0, to: packed[at++] ?? 0 })
    while (at < packed.length) {
      const match: PatternMatch = { ...nextSpan(), captures: {} }
      for (const name of names) {
        const span = nextSpan()
        if (span.to > 0) match.captures[name] = span
      }
      matches.push(match)
    }
    return { matches, hasErrors: packed[0] === 1 }
  })
}
