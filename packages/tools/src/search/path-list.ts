// The forms in which models send several paths as one parameter.
const LIST_ITEM = /(?:\{[^{}]*\}|\[[^\]]*\]|"[^"]*"|[^,;|\r\n])+/g
const WORD = /(?:\{[^{}]*\}|"[^"]*"|(?<![^\s![])'[^']*'|\S)+/g
const LEADING_CHOICE = /^([^*?[{!]*)\{([^*?[{}]+,[^*?[{}]+)\}(\/.*)?$/s

/**
 * A JSON list, or text with commas, semicolons, bars, line ends or spaces between its items, which
 * may be quoted. A name that exists is never taken apart.
 */
export function splitPaths(text: string, exists: (path: string) => boolean): string[] {
  const unlessNamed = (split: (text: string) => string[]) => (part: string) =>
    exists(part) ? [part] : split(part)
  // `{src,dist}/*.js` names two folders, which a glob would not.
  const choices = unlessNamed((word) => {
    const [, start, names, rest = ''] = LEADING_CHOICE.exec(word) ?? []
    const paths = names?.split(',').map((name) => start + name)
    return paths?.every(exists) ? paths.map((path) => path + rest) : [word]
  })
  const words = unlessNamed((item) => (item.match(WORD) ?? []).map(unquoted).flatMap(choices))
  const items = unlessNamed((list) =>
    (list.match(LIST_ITEM) ?? []).map((item) => item.trim()).flatMap(words),
  )
  const all = unlessNamed((whole) => (jsonList(whole) ?? [whole]).flatMap(items))(text)
  return all.filter((path) => path !== '')
}

function jsonList(text: string): string[] | undefined {
  // Python's way to print a list has single quotes.
  for (const candidate of [text, text.replaceAll("'", '"')]) {
    try {
      const value: unknown = JSON.parse(candidate)
      if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value
    } catch {
      // Most paths are no JSON.
    }
  }
  return undefined
}

function unquoted(word: string): string {
  return word.replace(/^(!?)(["'])(.*)\2$/s, '$1$3')
}
