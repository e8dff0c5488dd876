// Seeded edits of the kinds that agents make. Whether one breaks the build is for the compiler to say.
import type { CodeSymbol } from '@forge/symbols'
import type { Language } from './projects.ts'

/** The file's new text, `null` to delete it, or undefined where it does not apply. */
type Mutation = (text: string, symbol: CodeSymbol, language: Language) => string | null | undefined

const splice = (text: string, from: number, to: number, insert = '') =>
  text.slice(0, from) + insert + text.slice(to)
const isCallable = ({ kind }: CodeSymbol) => kind === 'function' || kind === 'method'

/** Changes the first match in the symbol, after its name. */
function within(
  pattern: RegExp,
  change: (found: RegExpExecArray, language: Language) => string,
): Mutation {
  return (text, symbol, language) => {
    const start = symbol.nameFrom + symbol.name.length
    const found = pattern.exec(text.slice(start, symbol.to))
    return found
      ? splice(
          text,
          start + found.index,
          start + found.index + found[0].length,
          change(found, language),
        )
      : undefined
  }
}

const PARAMETER: Partial<Record<Language, string>> = {
  TypeScript: 'added: symbol',
  Python: 'added: bytes',
  Go: 'added complex64',
}
const OTHER_TYPE: Partial<Record<Language, string>> = {
  TypeScript: 'symbol',
  Python: 'complex',
  Go: 'complex64',
}
const NEW_FUNCTION: Partial<Record<Language, string>> = {
  TypeScript: 'export function addedHere(n: number): number {\n  return n + 1\n}',
  Python: 'def added_here(n: int) -> int:\n    return n + 1',
  Go: 'func AddedHere(n int) int {\n\treturn n + 1\n}',
}

export const MUTATIONS: Record<string, Mutation> = {
  rename: (text, { nameFrom, name }) =>
    splice(text, nameFrom, nameFrom + name.length, `${name}Renamed`),
  delete: (text, { from, to, listed, shared }) =>
    listed || shared ? undefined : splice(text, from, to),
  parameter: (text, symbol, language) =>
    isCallable(symbol)
      ? within(
          /^\(\s*(?:self,?)?/,
          ([open]) => `${open.replace(/self$/, 'self,')}${PARAMETER[language]}, `,
        )(text, symbol, language)
      : undefined,
  type: within(
    /(?<=[:>] |\w |\) )(?:string|number|boolean|str|int|bool)\b(?=[,)\n;:]| [={])/,
    (_, language) => OTHER_TYPE[language] ?? '',
  ),
  typo: within(/(?<=^\s+(?:return |\w+ :?= )[\w.]*\.)\w+(?=\()/m, ([name]) => `${name}x`),
  argument: within(/(?<=^\s+(?:return |\w+ :?= )[\w.]+\()[\w.]+, /m, () => ''),
  value: within(/(?<=(?:=|return) )(?:\d+|true|false|True|False)\b/, () => '"text"'),
  'add a member': (text, symbol, language) =>
    symbol.kind === 'interface'
      ? within(/\{\n/, () => `{\n${language === 'Go' ? '\tAdded()' : '  added(): void'}\n`)(
          text,
          symbol,
          language,
        )
      : undefined,
  'add a twin': (text, { from, to, level, kind }) =>
    level === 1 && kind === 'function' ? `${text}\n${text.slice(from, to)}\n` : undefined,
  unexport: (text, { from }) =>
    text.startsWith('export ', from) ? splice(text, from, from + 7) : undefined,
  'drop an import': (text, { occurrence, startLine }) => {
    const imports = [
      ...text.matchAll(/^(?:import .* from .*|from \S+ import [\w, ]+|\t"[\w/.]+")\n/gm),
    ]
    const found = imports[(startLine + occurrence) % imports.length]
    return found && splice(text, found.index, found.index + found[0].length)
  },
  'delete the file': (_, { startLine }) => (startLine % 3 === 0 ? null : undefined),
  comment: (text, { from, level }, language) =>
    level === 1 && text[from - 1] === '\n'
      ? splice(text, from, from, `${language === 'Python' ? '#' : '//'} A note.\n`)
      : undefined,
  'add a function': (text, { startLine }, language) =>
    startLine % 2 === 0 ? `${text}\n${NEW_FUNCTION[language]}\n` : undefined,
}
