import { traitsOf } from './languages.ts'
import type { CodeSymbol } from './outline/symbol.ts'
import type { Source } from './source.ts'

export interface Overloads {
  signatures: CodeSymbol[]
  /** One span over the signatures and the implementation. Absent if other code stands among them. */
  whole?: CodeSymbol
}

/** What may stand between the parts, by what opens a comment. */
const SLASH_TRIVIA = /\/\/.*|\/\*[\s\S]*?\*\/|[\s;]+/g
const HASH_TRIVIA = /#.*|\s+/g

/** The overload signatures of `symbol`, which is one of the `symbols` of `source`. */
export function overloadsOf(
  { path, text }: Source,
  symbols: readonly CodeSymbol[],
  symbol: CodeSymbol,
): Overloads | undefined {
  const language = traitsOf(path)
  if (!language?.overloads || symbol.forward || !/function|method/.test(symbol.kind))
    return undefined
  const trivia = language.comments.includes('#') ? HASH_TRIVIA : SLASH_TRIVIA
  const signatures = symbols.filter(
    ({ forward, qualifiedName }) => forward && qualifiedName === symbol.qualifiedName,
  )
  const [first] = signatures
  if (!first) return undefined

  const parts = [...signatures, symbol]
  const columnOf = ({ from }: CodeSymbol) =>
    /[ \t]*$/.exec(text.slice(Math.max(0, from - 200), from))?.[0]
  const isUnbroken = signatures.every((signature, index) => {
    const next = parts[index + 1] as CodeSymbol
    if (language.offside && columnOf(signature) !== columnOf(next)) return false
    return (
      signature.to <= next.from && text.slice(signature.to, next.from).replace(trivia, '') === ''
    )
  })
  if (!isUnbroken) return { signatures }
  const { to, endLine } = symbol
  const clean = parts.every((part) => part.clean)
  return { signatures, whole: { ...first, to, endLine, forward: false, clean } }
}
