// New text can parse, and still change what the text around it means.
import { type CodeSymbol, languageOf } from '@forge/symbols'
import { ChangeError } from '../error.ts'
import type { Parsed } from '../parsed.ts'
import type { SymbolSpan } from './span.ts'

/** Throws if content leaves its block, takes in the keys after it, or repeats a key or function. */
export function refuseDisplacement(
  old: Parsed,
  { symbol, prefix }: SymbolSpan,
  { parsed, added }: { parsed: Parsed; added: readonly CodeSymbol[] },
  replaces: boolean,
): void {
  const language = languageOf(old.path, old.text) ?? ''
  const refuse = (cause: string) =>
    new ChangeError('DISPLACES', `${cause} Use a text edit, or another symbol.`)
  if (language === 'python' && !replaces && /^\s*class\b.*[:;]\s*$/.test(prefix)) {
    throw refuse(
      `The block of ${symbol.qualifiedName} is on one line, so content would stand outside it.`,
    )
  }
  if (!/^(?:json|yaml|toml)$/.test(language)) {
    const twin = added.find((each) => twinsOf(parsed, each) > Math.max(1, twinsOf(old, each)))
    if (!twin) return
    const cause = `${twin.qualifiedName} exists, and content would declare it a second time.`
    throw new ChangeError('DISPLACES', `${cause} Leave it out, or replace that symbol.`)
  }

  const [before, after] = [countsOf(old), countsOf(parsed)]
  const isReplaced = ({ from }: CodeSymbol) => replaces && symbol.from <= from && from < symbol.to
  const moved = old.symbols.find((each) => !isReplaced(each) && !after.has(keyOf(each)))
  if (moved) throw refuse(`content would take ${moved.qualifiedName} out of its parent.`)
  // The documents of a YAML stream, and TOML's `[[tables]]`, repeat their keys.
  if (/^(?:---|\[\[)/m.test(parsed.text.slice(1))) return
  const twin = added.find(
    (each) =>
      !keyOf(each).includes('#') &&
      (after.get(keyOf(each)) ?? 0) > Math.max(1, before.get(keyOf(each)) ?? 0),
  )
  if (twin) throw refuse(`${twin.qualifiedName} exists, and would be there twice.`)
}

/** The definitions with this name and signature. An attribute or `#if` may choose among several. */
function twinsOf(
  { symbols, text }: Parsed,
  { qualifiedName, signature, name }: CodeSymbol,
): number {
  if (/^(?:init|_)$/.test(name)) return 0
  const isChosen = ({ from }: CodeSymbol) =>
    /^[@#[]/.test(text.slice(from, from + 1)) ||
    /^#\s*(?:if|el).*\s*$(?![\s\S])/m.test(text.slice(Math.max(0, from - 200), from))
  return symbols.filter(
    (each) =>
      each.qualifiedName === qualifiedName &&
      each.signature === signature &&
      /^(?:function|method)$/.test(each.kind) &&
      !each.forward &&
      !isChosen(each),
  ).length
}

/** An insertion renumbers a list's items. */
const keyOf = ({ qualifiedName }: CodeSymbol) => qualifiedName.replace(/(?<=^|\.)\d+(?=\.|$)/g, '#')

function countsOf({ symbols }: Parsed): Map<string, number> {
  const counts = new Map<string, number>()
  for (const key of symbols.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1)
  return counts
}
