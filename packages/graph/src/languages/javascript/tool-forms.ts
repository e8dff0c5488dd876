// References that the language does not know, but bundlers, test runners and TypeScript do.
import type { Place, Reference } from '../../types.ts'
import type { ParsedScript } from './findings.ts'
import { isCode, isComment, within } from './position.ts'

/** Each of these forms starts with one. */
export const TOOL_WORDS =
  /new URL\(\s*['"`][\w.]|import\.meta\.(?:glob|resolve)|require\.(?:context|resolve)\(|\b(?:vi|jest)\.(?:mock|doMock|unmock|requireActual|importActual)\b|@import\b|@\w+\s*\{[^\n@]*import\(/g

const LITERAL = String.raw`(?<quote>['"\`])(?<spec>[^'"\`$\r\n]+)\k<quote>`
const form = (before: string, after = '') => new RegExp(before + LITERAL + after, 'dg')

const CALLS = {
  url: form(String.raw`\bnew URL\(\s*`, String.raw`\s*,\s*import\.meta\.url\s*,?\s*\)`),
  resolve: form(String.raw`\b(?:require|import\.meta)\.resolve\(\s*`, String.raw`\s*\)`),
  mock: form(
    String.raw`\b(?:vi|jest)\.(?:mock|doMock|unmock|requireActual|importActual)(?:<[^\n]*>)?\(\s*`,
  ),
  context: form(
    String.raw`\brequire\.context\(\s*`,
    String.raw`(?<rest>(?:\s*,\s*(?:true|false))?(?:\s*,\s*\/.*?(?<!\\)\/\w*(?=\s*[,)]))?)`,
  ),
}
const GLOB =
  /\bimport\.meta\.glob(?:Eager)?(?:<[^()]*>)?\(\s*(?:\[[^\]]*(?:\](?!\s*[,)])[^\]]*)*\]|(['"`]).*?\1)/g
const DOC_IMPORT = form(String.raw`@import\s(?<names>[\w$\s,{}*]+?)\sfrom\s*`)
const DOC_TYPE = form(String.raw`\bimport\(\s*`, String.raw`\s*\)(?:\.(?<names>[\w$]+))?`)

/** TypeScript reads the types in comments only where a file has none of its own. */
export function toolReferencesOf(script: ParsedScript, isTyped: boolean): Reference[] {
  const { text, lineAt, program } = script
  const referenceOf = ({ 0: whole, index, groups, indices }: RegExpExecArray, kind: string) => {
    const [from = 0, to = 0] = indices?.groups?.spec ?? []
    const at: Place = [from, to, index, index + whole.length]
    return { spec: groups?.spec ?? '', line: lineAt(index), kind, at }
  }
  const inCode = (pattern: RegExp) =>
    [...text.matchAll(pattern)].filter(({ index }) => isCode(script, index))
  const inDocs = (pattern: RegExp) =>
    [...text.matchAll(pattern)].filter(({ index }) => {
      const before = text.slice(Math.max(0, index - 400), index)
      const isTyping = pattern === DOC_IMPORT || /@\w+\s*\{[^\n@]*$/.test(before)
      return isTyping && isComment(script, index) && !/\/\/[^\n\r]*$/.test(before)
    })

  const calls = Object.entries(CALLS).flatMap(([kind, pattern]) =>
    inCode(pattern).map((match) => ({
      ...referenceOf(match, kind),
      ...(match.groups?.rest && { scope: match.groups.rest }),
      ...within(program, match.index),
    })),
  )
  const globs = inCode(GLOB).flatMap(({ 0: call, index }) => {
    const patterns = [...call.matchAll(/(?<=(['"`]))[^'"`\s,]+(?=\1)/g)]
    const negated = patterns.flatMap(([spec]) => (spec.startsWith('!') ? spec.slice(1) : []))
    return patterns.flatMap(({ 0: spec, index: offset }): Reference[] => {
      if (spec.startsWith('!')) return []
      const at: Place = [index + offset, index + offset + spec.length, index, index + call.length]
      return [
        {
          spec,
          line: lineAt(index),
          kind: 'glob',
          at,
          ...(negated.length > 0 && { scope: negated.join('\n') }),
        },
      ]
    })
  })
  const types = (isTyped ? [] : [...inDocs(DOC_IMPORT), ...inDocs(DOC_TYPE)]).map((match) => {
    const names =
      (match.groups?.names ?? '').match(/(?:^|(?<=[{,][\s*]*))[\w$]+(?=\s*(?:$|[,}]|as\b))/g) ?? []
    const isDefault = match[0].startsWith('@') && !match[0].includes('{')
    const bindings = isDefault ? [] : names.map((imported) => ({ imported }))
    return { ...referenceOf(match, 'import_type'), ...(bindings.length > 0 && { bindings }) }
  })
  return [...calls, ...globs, ...types]
}
