import { type CodeSymbol, type Parser, readSource } from '@forge/symbols'
import type { Oracle, Tag } from './oracles.ts'

const COMPARED = /^(?:function|method|class|interface|struct|enum|type|trait)$/

export interface Score {
  expected: number
  found: number
  missed: string[]
  extra: string[]
  /** Of those found, how many have a span that an edit may use. */
  clean: number
  /** The files in which a syntax error is reported. */
  broken: string[]
}

/** A symbol counts as found if the oracle has the same name on the same line of the same file. */
export async function score(parser: Parser, oracle: Oracle, files: string[]): Promise<Score> {
  const expected = new Set((await oracle.tags(files)).map(keyOf))
  const found = new Set<string>()
  const clean = new Set<string>()
  const broken: string[] = []
  for (const file of files) {
    const text = await readSource(file)
    const { symbols, language, errors } = await parser.outline({ path: file, text })
    if (errors[0]) broken.push(`${file}:${errors[0].line}`)
    for (const symbol of symbols) {
      if (!(oracle.kinds ?? COMPARED).test(symbol.kind)) continue
      // A list's item has no name in the text.
      if (/^\d+$/.test(symbol.name) && /[-{]/.test(text[symbol.nameFrom] ?? '')) continue
      if ((language === 'c' || language === 'cpp') && hasNoBody(symbol, text)) continue
      const line =
        symbol.startLine + text.slice(symbol.from, symbol.nameFrom).split('\n').length - 1
      const key = keyOf({ file, name: symbol.kind === 'section' ? '' : symbol.name, line })
      found.add(key)
      // `typedef enum A { … } A;` is two tags to ctags, and one symbol to Forge.
      const twin = keyOf({ file, name: symbol.name, line: symbol.endLine })
      if (twin !== key && symbol.signature.startsWith('typedef ')) expected.delete(twin)
      if (symbol.clean) clean.add(key)
    }
  }
  return {
    expected: expected.size,
    found: found.size,
    missed: [...expected].filter((key) => !found.has(key)),
    extra: [...found].filter((key) => !expected.has(key)),
    clean: clean.size,
    broken,
  }
}

/** ctags has other kinds for prototypes, macros and `= default`, so both sides leave them out. */
function hasNoBody({ kind, from, to }: CodeSymbol, text: string): boolean {
  if (kind !== 'function' && kind !== 'method') return false
  return text[from] === '#' || !/\}\s*;?$/.test(text.slice(from, to))
}

function keyOf({ file, name, line }: Tag): string {
  return `${file}:${line}: ${name.replace(/\s+/g, '')}`
}
