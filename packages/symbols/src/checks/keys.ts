// A grammar takes a key that is given twice. A reader of the format refuses it, or loses a value.
import type { RawProblem } from '../problem.ts'

/** As an outline has it. */
export interface Key {
  name: string
  from: number
  nameFrom: number
  level: number
  local: boolean
  listed: boolean
}

const TOML_PART = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w-]+/g
const TOML_KEY = new RegExp(
  String.raw`(\[{0,2})((?:[ \t]*(?:${TOML_PART.source})[ \t]*\.)*[ \t]*(?:${TOML_PART.source}))`,
  'y',
)

const repeated = ({ name, nameFrom: from }: Key): RawProblem => ({
  from,
  to: from + name.length,
  message: `The key \`${name}\` is given twice`,
})

export function repeatedTomlKeys(symbols: readonly Key[], text: string): RawProblem[] {
  const above: string[] = []
  const given = new Set<string>()
  /** How many tables each `[[list]]` has so far. Each of them has keys of its own. */
  const lengths = new Map<string, number>()
  return symbols.flatMap((symbol) => {
    TOML_KEY.lastIndex = symbol.from
    const [, brackets, key] = TOML_KEY.exec(text) ?? []
    if (!key || symbol.local) return []
    let path = brackets ? '' : (above[symbol.level - 1] ?? '')
    for (const part of key.match(TOML_PART) ?? [])
      path += `${lengths.get(path) ?? ''}\n${part.replace(/^["'](.*).$/, '$1')}\n`
    const isRepeated = given.has(path) && !(brackets === '[[' && lengths.has(path))
    given.add(path)
    if (brackets === '[[') lengths.set(path, (lengths.get(path) ?? 0) + 1)
    above[symbol.level] = path
    return isRepeated ? repeated(symbol) : []
  })
}

export function repeatedYamlKeys(symbols: readonly Key[], text: string): RawProblem[] {
  // The branches of a template may each give the key.
  if (/^\s*(?:\{[{%]|<%|#\s*(?:if|else)\b)/m.test(text)) return []
  const siblings: Set<string>[] = []
  let end = 0
  return symbols.flatMap((symbol) => {
    const { name, level, from, nameFrom, listed } = symbol
    if (/\n(?:---|\.\.\.)\s/.test(text.slice(end, from + 1))) siblings.length = 0
    end = from
    siblings.length = level + 1
    siblings[level] ??= new Set()
    // `1` and `"1"` are two keys.
    const key = /^[a-z]/i.test(name) ? name : text.slice(from, nameFrom) + name
    if (listed || name === '<<' || /^-\s/.test(text.slice(from, from + 2))) return []
    if (siblings[level].has(key)) return repeated(symbol)
    siblings[level].add(key)
    return []
  })
}
