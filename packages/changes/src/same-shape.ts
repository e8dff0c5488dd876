// The commonest change of many files puts one plain name in place of another. That cannot add a
// syntax error, and parsing every file to see so would take most of the time.
import type { Span } from '@forge/source'
import { languageOf } from '@forge/symbols'

/** Languages with no paired tags or heredocs, whose names mean nothing to the grammar. */
const LANGUAGES = /^(?:c|cpp|csharp|go|java|python|rust)$/
/** A letter first, and then a capital, a digit or `_` among small letters, as few keywords have. */
const PLAIN_NAME = /^(?=[A-Za-z]\w{4})(?=\w*[a-z])\w*[A-Z\d_]\w*$/
const KEYWORD = /^(?:False|co_\w+|macro_rules|static_assert|thread_local|\w+_(?:cast|eq|t))$/

/** Whether each splice changes one name, and leaves all around it as it is. */
export function onlyRenames(
  { file, view }: { file: string; view: string },
  splices: readonly (Span & { text: string })[],
): boolean {
  if (!LANGUAGES.test(languageOf(file) ?? '')) return false
  return splices.every(({ from, to, text }, index) => {
    const before = /\W?\w*$/.exec(view.slice(Math.max(0, from - 80), from))?.[0] ?? ''
    const after = /^\w*\W?/.exec(view.slice(to, to + 80))?.[0] ?? ''
    if (to + after.length > (splices[index + 1]?.from ?? Infinity)) return false
    // Words are at the odd places.
    const old = (before + view.slice(from, to) + after).split(/(\w+)/)
    const fresh = (before + text + after).split(/(\w+)/)
    const isRenamed = (at: number) =>
      at % 2 === 1 &&
      [old[at] ?? '', fresh[at] ?? ''].every(
        (name) => PLAIN_NAME.test(name) && !KEYWORD.test(name),
      ) &&
      // An escape, a directive, a format's field or a raw string's delimiter.
      !/[\\#"'{!]$/.test(old[at - 1] ?? '') &&
      !/^["']/.test(old[at + 1] ?? '')
    return (
      old.length === fresh.length && old.every((part, at) => part === fresh[at] || isRenamed(at))
    )
  })
}
