// Uses that a search for the whole word in code would miss.

/** Takes some of the text on each side of a name. */
export type UseTest = (before: string, after: string) => boolean

/** `{name}`, `{name:?}` and `{:name$}`. Doubled braces are text. */
export const isRustPlaceholder: UseTest = (before, after) =>
  (/(?<!\{)(?:\{\{)*\{$/.test(before) && /^[}:]/.test(after)) ||
  (/\{[^{}]*:[^{}]*$/.test(before) && after.startsWith('$'))

export const isDollarPlaceholder: UseTest = (before) => /(?<!\\)\$$/.test(before)

/** The `$` of `{:name$}` would make it another word. */
export function asWidth(name: string): RegExp | undefined {
  return /^\w+$/.test(name) ? new RegExp(String.raw`\b${name}(?=\$)`, 'g') : undefined
}

/** `[Audit]` is a use of `AuditAttribute`. */
export function asAttribute(name: string): RegExp | undefined {
  const short = /^(\w+)Attribute$/.exec(name)?.[1]
  const list = String.raw`(?<![\w\])?])\[\s*(?:\w+:\s*)?(?:[^\]\n]{0,300},\s*)?(?:[\w.]+\.)?`
  return short
    ? new RegExp(String.raw`\b${short}(?<=${list}${short})(?=\s*[\](,<])`, 'g')
    : undefined
}

/** `cart.size = 1` and `cart.size += 1` call `size=`. */
export function asAssignment(name: string): RegExp | undefined {
  const getter = /^(\w+)=$/.exec(name)?.[1]
  const assigns = String.raw`\s*(?:[-+*/%^]|\*\*|<<|>>|\|\|?|&&?)?=(?![=~>])`
  return getter ? new RegExp(String.raw`(?<=\.)${getter}(?=${assigns})`, 'g') : undefined
}

/** `<price-tag>` is a use of `PriceTag`, and `v-focus` one of `vFocus`. */
export function asKebabTag(name: string): RegExp | undefined {
  if (!/^[A-Za-z][a-z\d]*[A-Z]\w*$/.test(name)) return undefined
  const kebab = name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase()
  return new RegExp(String.raw`(?<=${/^v[A-Z]/.test(name) ? '\\s' : '</?'})${kebab}(?![\w-])`, 'g')
}

/** What the text of every file that uses the name holds, however it is spelled there. */
export function stemOf(name: string): string {
  return name.replace(/(?<=\w)(?:=|Attribute)$/, '')
}
