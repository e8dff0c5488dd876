// Includes belong to the preprocessor, which needs no parse. The grammar would flag most real C
// files, and take minutes over a kernel.
import type { Span } from '@forge/source'
import { excerpt, lineFinder } from '../../text.ts'
import type { FileFacts, Reference, SourceFile } from '../../types.ts'
import { placeOf, spanIn } from '../place.ts'

const GAP = String.raw`(?:[ \t]|\\\r?\n|/\*[^*\r\n]*\*/)*`
const INCLUDE = `#${GAP}(?:include|import)`
const MODULE_LINE = String.raw`^[ \t]*(export[ \t]+)?(import|module)\b[ \t]*([\w.:]+|"[^"\r\n]+"|<[^>\r\n]+>)[ \t]*;`
const SKIPPED = [
  String.raw`/\*[\s\S]*?\*/`,
  String.raw`//(?:.*\\(?:\r\n?|\n))*.*`,
  String.raw`\bu?8?[LU]?R"(?<fence>[^\s()\\]{0,16})\([\s\S]*?\)\k<fence>"`,
  String.raw`"[^"\\\r\n]*(?:\\[\s\S][^"\\\r\n]*)*"`,
  String.raw`'(?:\\.|[^'\\\r\n])'`,
]
const DIRECTIVE = String.raw`^${GAP}#${GAP}(?<directive>\w+)${GAP}(?<operand><[^>\r\n]*>|"[^"\r\n]*"|[^/"'\r\n]*)`
const TOKENS = new RegExp([DIRECTIVE, `(?<module>${MODULE_LINE})`, ...SKIPPED].join('|'), 'gm')
const ANY_INCLUDE = new RegExp(INCLUDE, 'g')
const ANY_MODULE = new RegExp(MODULE_LINE, 'gm')
const GUARD =
  /^\s*#\s*(?:ifndef\s+(\w+)|if\s*!\s*defined\W*(\w+)).*\s+(?:(?:\/\*[\s\S]*?\*\/|\/\/.*)\s*)*#\s*define\s+(\w+)/

/** Reads `#include`, and the `module` and `import` lines of C++20. */
export function extract({ path, text }: SourceFile): FileFacts {
  const mayBeModule = !/\.[ch]$/.test(path)
  const last = Math.max(
    lastMatch(text, ANY_INCLUDE),
    mayBeModule ? lastMatch(text, ANY_MODULE) : -1,
  )
  const lineAt = lineFinder(text)
  const facts: FileFacts = { references: [] }
  /** For each open `#if`, whether it is a real condition rather than an include guard. */
  const conditions: boolean[] = []

  for (const { 0: written, groups = {}, index } of last === -1 ? [] : text.matchAll(TOKENS)) {
    if (index > last) break
    const { directive, operand = '', module } = groups
    if (module && mayBeModule) readModuleLine(statementOf(module, index, lineAt), facts)
    else if (directive?.startsWith('if')) conditions.push(!isGuard(text.slice(index, index + 600)))
    else if (directive?.startsWith('el')) conditions.splice(-1, 1, true)
    else if (directive === 'endif') conditions.pop()
    else if (directive && /^(include(_next)?|import)$/.test(directive)) {
      const reference = includeOf(
        operand.trim(),
        statementOf(written, index, lineAt),
        directive === 'include_next' ? directive : 'include',
      )
      facts.references.push(
        conditions.includes(true) ? { ...reference, conditional: true } : reference,
      )
    }
  }
  return facts
}

function lastMatch(text: string, pattern: RegExp): number {
  let last = -1
  for (const { index } of text.matchAll(pattern)) last = index
  return last
}

function isGuard(text: string): boolean {
  const match = GUARD.exec(text)
  return match !== null && (match[1] ?? match[2]) === match[3]
}

interface Statement extends Span {
  text: string
  line: number
}

function statementOf(written: string, index: number, lineAt: (at: number) => number): Statement {
  const text = written.trim()
  return { text, ...spanIn({ text: written, from: index }, text), line: lineAt(index) }
}

/** `scope` is `system` for a name in angle brackets. */
function includeOf(operand: string, statement: Statement, kind: string): Reference {
  const isLiteral = /^(".+"|<.+>)$/.test(operand)
  const spec = isLiteral ? operand.slice(1, -1) : operand
  const site = { line: statement.line, kind, at: placeOf(spanIn(statement, spec), statement) }
  if (!isLiteral) return { spec: excerpt(spec), ...site, computed: true }
  return operand.startsWith('<') ? { spec, ...site, scope: 'system' } : { spec, ...site }
}

function readModuleLine(statement: Statement, facts: FileFacts): void {
  const [, exported, keyword, name = ''] = new RegExp(MODULE_LINE).exec(statement.text) ?? []
  const site = { line: statement.line, at: placeOf(spanIn(statement, name), statement) }
  if (/^["<]/.test(name)) {
    facts.references.push(includeOf(name, statement, 'header_unit'))
  } else if (keyword === 'import') {
    const own = facts.declares?.[0] ?? facts.references.find(({ kind }) => kind === 'module')?.spec
    const spec = name.startsWith(':') ? `${own?.split(':')[0] ?? ''}${name}` : name
    facts.references.push({ spec, ...site, kind: 'module_import' })
  } else if (exported || name.lastIndexOf(':') > 0) {
    facts.declares = [name]
  } else if (name !== ':private') {
    facts.references.push({ spec: name, ...site, kind: 'module' })
  }
}
