import type { Capture } from '@forge/symbols'
import type { Language } from '../../language.ts'
import { nameOf } from '../../paths.ts'
import { lineFinder } from '../../text.ts'
import type { Reference } from '../../types.ts'
import { placeOf, spanIn } from '../place.ts'
import { type Parsed, runQuery } from '../query.ts'

const QUERY = `
(package_clause (package_identifier) @package)
(import_spec name: (_)? @alias path: (_) @import) @statement
(function_declaration name: (identifier) @declared)
(source_file (type_declaration (_ name: (type_identifier) @declared)))
(source_file (const_declaration (const_spec name: (identifier) @declared)))
(source_file (var_declaration (var_spec name: (identifier) @declared)))
(source_file (var_declaration (var_spec_list (var_spec name: (identifier) @declared))))
`
/** Skips comments and literals, then takes a name that is neither selected nor being defined. */
const NAMES =
  /\/\/.*|\/\*[\s\S]*?\*\/|`[^`]*`|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'\\?.[^'\n]{0,9}'|\.\.\.|\.\s*\w+|\d\w*|([A-Za-z_]\w*)(\s*(?:,\s*\w+\s*){0,8}:=)?/g
const BUILT_IN = new Set(
  `_ any append bool break byte cap case chan const continue copy default defer delete else error
  false float32 float64 for func go goto if import init int int16 int32 int64 int8 interface iota len
  main make map new nil package panic range return rune select string struct switch true type uint
  uint16 uint32 uint64 uint8 uintptr var`.split(/\s+/),
)
const PLATFORM_SUFFIX =
  /_(aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|amd64|arm|arm64|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|wasm)(_test)?\.go$/

/** `declares` holds the package's name, when the file is built, and then its top-level names. */
export type Built = 'always' | 'sometimes' | 'never'

export const extract: Language['extract'] = async (file, parser) => {
  const { path, text } = file
  const parsed = await runQuery(file, parser, QUERY)
  const [clause] = parsed.all('package')
  const imports = importsOf(parsed)
  const declared = parsed.all('declared').map((capture) => capture.text)
  const cgo = parsed.all('import').find((capture) => capture.text === '"C"')

  const built = whenBuilt(path, text.slice(0, clause?.from), cgo !== undefined)
  const known = [
    ...declared,
    ...imports.map(({ spec, bindings }) => bindings?.[0]?.local ?? nameOf(spec)),
  ]
  const members = clause ? [{ spec: clause.text, line: clause.line, kind: 'package' }] : []
  const includes = cgo ? preambleIncludes(text, cgo) : []
  return {
    ...parsed.facts(
      [...members, ...imports, ...includes],
      [clause?.text ?? '', built, ...declared],
    ),
    mentions: freeNames(text, known),
  }
}

function importsOf({ matches }: Parsed): Reference[] {
  return matches.flatMap(({ import: path, alias, statement }) => {
    if (!path || path.text === '"C"') return []
    const spec = path.text.slice(1, -1)
    const reference = {
      spec,
      line: path.line,
      kind: 'import',
      at: placeOf(spanIn(path, spec), statement),
    }
    return [alias ? { ...reference, bindings: [{ imported: '*', local: alias.text }] } : reference]
  })
}

function whenBuilt(path: string, header: string, usesCgo: boolean): Built {
  const constraint = /^\/\/\s*(?:go:|\+)build\s+(.*)/m.exec(header)?.[1]?.trim()
  if (constraint === 'ignore' || /^[_.]/.test(nameOf(path))) return 'never'
  return constraint || usesCgo || PLATFORM_SUFFIX.test(path) ? 'sometimes' : 'always'
}

/** The names that the file uses and does not define. Another file of its package may. */
function freeNames(text: string, known: readonly string[]): string[] {
  const names = new Set<string>()
  const defined = new Set(known)
  for (const [whole, name, definition] of text.matchAll(NAMES)) {
    if (definition) for (const local of whole.split(/\W+/)) defined.add(local)
    else if (name && name.length > 1) names.add(name)
  }
  return [...names].filter((name) => !defined.has(name) && !BUILT_IN.has(name))
}

/** The comment above `import "C"` is C. */
function preambleIncludes(text: string, cgo: Capture): Reference[] {
  const lineAt = lineFinder(text)
  const includes = text
    .slice(0, cgo.from)
    .matchAll(/^[ \t]*(?:\/[/*][ \t]*)?#[ \t]*include[ \t]*"([^"]+)"/gm)
  return Array.from(includes, ({ 0: written, 1: spec = '', index }) => {
    const statement = { text: written, from: index, to: index + written.length }
    return {
      spec,
      line: lineAt(index),
      kind: 'include',
      at: placeOf(spanIn(statement, spec), statement),
    }
  })
}
