// Uses that a search for the whole word in code would miss.

/** Takes some of the text on each side of a name. */
export type UseTest = (before: string, after: string) => boolean

/** `{name}`, `{name:?}` and `{:name$}`. Doubled braces are text. */
export const isRustPlaceholder: UseTest = (before, after) =>
  (/(?<!\{)(?:\{\{)*\{$/.test(before) && /^[}:]/.test(after)) ||
  (/\{[^{}]*:[^{}]*$/.test(before) && after.startsWith('$'))

export const isDollarPlaceholder: UseTest = (before) => /(?<!\\)\$$/.test(before)

/** A part of a string that is all path: `'show'`, `'Users@show'`, `"users#show"`, `'book.cover'`. */
export const isInPath: UseTest = (before, after) =>
  /['"](?:[\w/\\:.]*[@#\\:.])?$/.test(before) && /^['"@.:]/.test(after)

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

/** `<price-tag>` is a use of `PriceTag`, `v-focus` of `vFocus`, and `:unit-price` of `unitPrice`. */
export function asKebabTag(name: string): RegExp | undefined {
  const kebab = kebabOf(name)
  const before = /^[A-Z]/.test(name) ? '</?' : String.raw`<[\w.-]+\s(?:[^<>]|=>){0,600}?(?<=[\s:])`
  return kebab
    ? new RegExp(String.raw`${kebab}(?![\w-])(?<=${before}${kebab})(?=[\s=/>.:])`, 'g')
    : undefined
}

/** In Svelte, `$count` reads the store `count`. */
export function asStore(name: string): RegExp | undefined {
  const isRune = /^(?:state|derived|effect|props|bindable|inspect|host)$/.test(name)
  const after = isRune ? String.raw`(?!\s*[(<]|\.(?:raw|by|pre|root|snapshot|id)\b)` : ''
  return /^\w+$/.test(name)
    ? new RegExp(String.raw`(?<=(?<![\w$]|[^.]\.)\$)${name}(?![\w$])${after}`, 'g')
    : undefined
}

/** For a name of several words. */
function kebabOf(name: string): string | undefined {
  if (!/^[A-Za-z][a-z\d]*[A-Z]\w*$/.test(name)) return undefined
  return name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase()
}

/** Eloquent calls `scopeActive` as `active`, and reads `getFullNameAttribute` as `full_name`. */
function eloquentNameOf(name: string): string | undefined {
  const [, scope, attribute] = /^(?:scope([A-Z]\w*)|[gs]et([A-Z]\w*)Attribute)$/.exec(name) ?? []
  const words = scope ?? attribute?.replace(/(?<=.)[A-Z]/g, (first) => `_${first.toLowerCase()}`)
  return words?.replace(/^./, (first) => first.toLowerCase())
}

export function asEloquentMember(name: string): RegExp | undefined {
  const member = eloquentNameOf(name)
  return member ? new RegExp(String.raw`(?<=->|::)${member}\b`, 'g') : undefined
}

/** Each other way in which a use may spell a name, if it has that one. */
export function spellingsOf(name: string) {
  const stem = stemOf(name)
  const capital = name.replace(/^./, (first) => first.toUpperCase())
  const isFlag = /^is[^a-z]/.test(name)
  return {
    // On the JVM, `total` is `getTotal` and `setTotal` to Java, and those are `total` to the others.
    getter: isFlag ? name : `get${capital}`,
    setter: `set${isFlag ? name.slice(2) : capital}`,
    property: /^[gs]et([A-Z].*)/
      .exec(name)?.[1]
      ?.replace(/^[A-Z](?:[A-Z]*(?![a-z]))?/, (start) => start.toLowerCase()),
    camel: name.replace(/(?<=[^_])_([a-z\d])/g, (_, first) => first.toUpperCase()),
    kebab: kebabOf(name),
    eloquent: eloquentNameOf(name),
    stem: stem === name ? undefined : stem,
  }
}

/** `size=` without its `=`, and `AuditAttribute` without its suffix. */
export function stemOf(name: string): string {
  return name.replace(/(?<=\w)(?:=|Attribute)$/, '')
}
