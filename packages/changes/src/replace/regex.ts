// Regular expressions as Perl, ripgrep and sed users write them, run by JavaScript's engine. That
// engine would read `\A` as "A" in silence, so each token is translated or refused.
import { badRequest } from '../error.ts'
import type { Splice } from '../text-edit.ts'

export interface Regex {
  /** Text that every match holds, which may be empty. */
  literal: string
  ignoresCase: boolean
  splicesIn(text: string): Iterable<Splice>
}

const TOKEN =
  /\\Q[\s\S]*?(?:\\E|$)|\\[pPxu]\{[^}]*\}|\\k<\w+>|\\x\w\w|\\u\w{4}|\\\d+|\\[\s\S]|\[\^?\]?(?:\[:\w+:\]|\\[\s\S]|[^\]\\])*\]|\(\?P=\w+\)|\(\?(?:P?<\w+>|<?[=!]|[a-z-]*:)?|\{\d+(?:,\d*)?\}|\{,\d+\}|[\s\S]/gu

const POSIX_CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
  xdigit: '0-9A-Fa-f',
  word: '\\w',
  punct: '!-/:-@\\[-`{-~',
}

const ESCAPES: Record<string, string> = {
  '\\A': '(?<![^])',
  '\\z': '(?![^])',
  '\\Z': '(?=\\n?(?![^]))',
  '\\h': '[ \\t]',
  '\\R': '\\n',
  '\\N': '[^\\n]',
  // Marks where the part to replace begins. As it is a group, later groups are numbered one higher.
  '\\K': '(?<$keep>)',
}

const escaped = (text: string) => text.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')

export function compileRegex(find: string, replaceWith: string): Regex {
  const [lead = '', on = '', off = ''] = /^\(\?([imsx]*)(?:-([imsx]+))?\)/.exec(find) ?? []
  const byLine = !off.includes('m')
  const body = find.slice(lead.length)
  const tokens = [...(on.includes('x') ? withoutLayout(body) : body).matchAll(TOKEN)].map(
    ([each]) => each,
  )
  const groups = tokens.filter((token) => /^(?:\(|\(\?P?<\w+>|\\K)$/.test(token))
  const numberOf = (group: number) => group + Number(groups.slice(0, group).includes('\\K'))
  const source = tokens.map((token) => {
    if (token === '.') return on.includes('s') ? '[^]' : '[^\\n]'
    // There is no line after the last line end.
    if (token === '^') return byLine ? '^(?:(?=[^])|(?<![^]))' : ESCAPES['\\A']
    if (token === '$') return byLine ? '$' : ESCAPES['\\Z']
    return /^\\[1-9]/.test(token) ? `(?:\\${numberOf(Number(token.slice(1)))})` : translated(token)
  })
  const keeps = groups.includes('\\K')
  const regex = build(source.join(''), `gmu${on.includes('i') ? 'i' : ''}${keeps ? 'd' : ''}`)
  const names = groups.flatMap((group) => /<(\w+)>/.exec(group)?.[1] ?? [])
  const expand = templateOf(replaceWith, groups.length - Number(keeps), names, numberOf)
  return {
    literal: requiredLiteral(tokens),
    ignoresCase: on.includes('i') || tokens.some((token) => /^\(\?[a-z]*i/.test(token)),
    *splicesIn(text) {
      for (const match of text.matchAll(regex)) {
        const [from, to] = [
          match.indices?.groups?.$keep?.[0] ?? match.index,
          match.index + match[0].length,
        ]
        if (keeps) match[0] = text.slice(from, to)
        yield { from, to, text: expand(match) }
      }
    },
  }
}

function build(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags)
  } catch (error) {
    const cause = (error as Error).message.replace(/.*: /s, '')
    throw badRequest(
      `find is not a regular expression that Forge can run: ${cause}. Flags such as (?i) go first; ` +
        'possessive and atomic groups are not supported. For plain text, leave match out.',
    )
  }
}

function withoutLayout(pattern: string): string {
  return pattern.replace(/(\\[\s\S]|\[\^?\]?(?:\\.|[^\]\\])*\])|#.*|\s+/g, '$1')
}

function translated(token: string): string {
  if (token.startsWith('\\Q')) return escaped(token.slice(2).replace(/\\E$/, ''))
  if (token.startsWith('(?P=')) return `\\k<${token.slice(4, -1)}>`
  if (token.startsWith('(?P<')) return token.replace('P', '')
  if (token.startsWith('[') && token.length > 1) {
    const inner = token
      .slice(1, -1)
      .replace(/\[:(\w+):\]|\\[pPxu]\{[^}]*\}|\\[\s\S]|\]/gu, (part, name) => {
        if (name) return POSIX_CLASSES[name] ?? '\\p{}'
        return part === '\\h' ? ' \\t' : part === '\\-' ? part : translated(part)
      })
    // Beside a class such as `\w`, a dash is itself.
    return `[${inner.replace(/(\\[wdsWDS])-|-(\\[wdsWDS])/g, '$1\\-$2')}]`
  }
  if (token.startsWith('{,')) return token.replace('{', '{0')
  if (token.startsWith('\\x{')) return token.replace('x', 'u')
  if (/^\\[^\p{L}\p{N}]$/u.test(token)) return escaped(token.slice(1))
  return /^[{}\]]$/.test(token) ? `\\${token}` : (ESCAPES[token] ?? token)
}

/** The longest run of plain characters outside every group, if there is no `|` there. */
function requiredLiteral(tokens: readonly string[]): string {
  const runs = ['']
  let depth = 0
  for (const [at, token] of tokens.entries()) {
    if (token.startsWith('(') && !token.endsWith(')')) depth++
    if (token === '|' && depth === 0) return ''
    const isPlain = /^(?:[^$()*+.?[\\^{|]|\\[^\p{L}\p{N}])$/u.test(token)
    if (depth === 0 && isPlain && !/^[*+?]|^\{./.test(tokens[at + 1] ?? '')) {
      runs[runs.length - 1] += token.replace(/^\\/, '')
    } else runs.push('')
    if (token === ')') depth--
  }
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest))
}

const REFERENCE = /(\$(?:\d+|[$&]|\{\w+\}|<\w+>|\+\{\w+\})|\\[\s\S])/
const CHARACTERS: Record<string, string> = { $$: '$', '\\n': '\n', '\\t': '\t' }

/** `$1`, `${name}`, `$&` and `\1` are groups; `\n` and `\t` are characters; `\U`…`\E` sets the case. */
function templateOf(
  template: string,
  count: number,
  names: readonly string[],
  numberOf: (group: number) => number,
): (match: RegExpMatchArray) => string {
  type Part = { text: string } | { group: string | number } | { letters: string }
  const parts = template.split(REFERENCE).map((part, at): Part => {
    if (at % 2 === 0) return { text: part }
    if (/^\\[ULEul]$/.test(part)) return { letters: part.slice(1) }
    if (CHARACTERS[part]) return { text: CHARACTERS[part] }
    if (/^\\\D/.test(part)) return { text: /\w/.test(part) ? part : part.slice(1) }
    const name = part === '$&' ? '0' : part.replace(/\W/g, '')
    // As in a template string of the code itself.
    if (!/^\d+$/.test(name)) return names.includes(name) ? { group: name } : { text: part }
    if (Number(name) <= count) return { group: numberOf(Number(name)) }
    throw badRequest(
      `replaceWith uses ${part}, but find has ${count} group(s). Write $$ for a dollar sign, and \${1}0 for a digit after a group.`,
    )
  })
  return (match) => {
    let [result, run, next] = ['', 'E', '']
    for (const part of parts) {
      if ('letters' in part) {
        if (/[ul]/.test(part.letters)) next = part.letters
        else run = part.letters
        continue
      }
      const { group, text: own } = part as { group?: string | number; text?: string }
      const text =
        own ?? (typeof group === 'number' ? match[group] : match.groups?.[group ?? '']) ?? ''
      const cased = inCase(text, run)
      result += next ? inCase(cased.slice(0, 1), next.toUpperCase()) + cased.slice(1) : cased
      if (text !== '') next = ''
    }
    return result
  }
}

const inCase = (text: string, letters: string) =>
  letters === 'U' ? text.toUpperCase() : letters === 'L' ? text.toLowerCase() : text
