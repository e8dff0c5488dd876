// `import(…)`, as a call and as a type.
import { excerpt } from '../../text.ts'
import type { Place, Reference } from '../../types.ts'
import type { ParsedScript } from './findings.ts'
import { isCode, within } from './position.ts'

const PLAIN_STRING = /^(?:'([^'\\]*)'|"([^"\\]*)"|`([^`\\$]*)`)$/
const AWAITED_INTO = /(?:const|let|var)\s+(?:([\w$]+)|\{([\w$\s,:]*)\})\s*=\s*await\s+$/
const IMPORT_TYPE = /\bimport\s*\(\s*(['"])([^'"\r\n]*)\1[^()]*\)(?:\s*\.\s*([\w$]+))?/g

export function importCallsOf(script: ParsedScript): Reference[] {
  return script.importCalls.map(([start, from, to, end]) => {
    const call = importCallOf(script.text.slice(from, to), start, script)
    const quote = call.computed ? 0 : 1
    return { ...call, at: [from + quote, to - quote, start, end], ...within(script.program, start) }
  })
}

/** `import('x').Name` as a type. */
export function importTypesOf(script: ParsedScript): Reference[] {
  const calls = new Set(script.importCalls.map(([start]) => start))
  return [...script.text.matchAll(IMPORT_TYPE)].flatMap(
    ({ 0: whole, 1: quote = '', 2: spec = '', 3: imported, index }) => {
      if (calls.has(index) || !isCode(script, index)) return []
      const from = index + whole.indexOf(quote) + 1
      const at: Place = [from, from + spec.length, index, index + whole.lastIndexOf(')') + 1]
      const reference = { spec, line: script.lineAt(index), kind: 'import_type', at }
      return imported ? { ...reference, bindings: [{ imported }] } : reference
    },
  )
}

function importCallOf(request: string, start: number, { text, lineAt }: ParsedScript): Reference {
  const site = { line: lineAt(start), kind: 'dynamic_import' }
  const literal = PLAIN_STRING.exec(request)
  if (!literal) return { spec: excerpt(request), ...site, computed: true }

  const reference = { spec: literal[1] ?? literal[2] ?? literal[3] ?? '', ...site }
  const [, whole, pattern] = AWAITED_INTO.exec(text.slice(Math.max(0, start - 300), start)) ?? []
  if (whole) return { ...reference, bindings: [{ imported: '*', local: whole }] }
  const bindings = [...(pattern ?? '').matchAll(/([\w$]+)(?:\s*:\s*([\w$]+))?/g)].map(
    ([, imported = '', local = imported]) => ({ imported, local }),
  )
  return bindings.length > 0 ? { ...reference, bindings } : reference
}
