// A pragma, or an attribute inside an `#if`, may apply to whichever declaration comes next. The
// grammars do not count it as part of that, and only the compiler knows whether it is.
import { languageOf } from '@forge/symbols'
import { ChangeError } from '../error.ts'
import type { Parsed } from '../parsed.ts'
import { type SymbolSpan, withoutComments } from './span.ts'

const PRAGMA = /^(?:#\s*pragma\s+|_Pragma\s*\(\s*"|__pragma\s*\(\s*)(.*)/
/** Pragmas about a file or a region. */
const WIDE =
  /^(?:once|pack|warning|(?:end)?region|mark|comment|message|(?:push|pop)\w*|STDC|checksum|(?:un)?managed|intrinsic|(?:GCC|clang) (?:diagnostic|visibility|system_header|poison|(?:push|pop)_options|target|optimize|attribute|assume_nonnull)|omp (?:begin|end|declare target))\b(?!\s*\(\s*suppress)/

/** Throws if another declaration in the symbol's place would take what stands above it. */
export function refuseStranding(parsed: Parsed, { symbol, start, opensLine }: SymbolSpan): void {
  if (!opensLine || !/^(?:c|cpp|csharp)$/.test(languageOf(parsed.path) ?? '')) return
  const above = withoutComments(parsed, 0, symbol.from).replaceAll('\\\n', ' ').split('\n')
  let depth = 0
  for (const line of above.reverse().map((each) => each.trim())) {
    const pragma = PRAGMA.exec(line)?.[1]
    const isCode = pragma === undefined && /^[^#]/.test(line)
    if (isCode ? depth > 0 && !/[;{}:,]$/.test(line) : pragma && !WIDE.test(pragma)) {
      const cause = `"${line}" above line ${start} may belong to ${symbol.qualifiedName}, and would pass to another declaration.`
      throw new ChangeError('DISPLACES', `${cause} Use a text edit.`)
    }
    if (isCode || (depth === 0 && /^#\s*el/.test(line))) return
    if (/^#\s*endif/.test(line)) depth++
    else if (/^#\s*if/.test(line) && depth > 0) depth--
  }
}
