// Regular expressions as Perl, ripgrep and sed users write them, run by JavaScript's engine. That
// engine would read `\A` as "A" in silence, so each token is translated or refused.
import { escapeRegex } from '@forge/source'
import { badRequest } from '../error.ts'
import type { Splice } from '../text-edit.ts'

export interface Regex {
  /** Text that every match holds, which may be empty. */
  literal: string
  ignoresCase: boolean
  splicesIn(text: string): Iterable<Splice>
}

const TOKEN =
  /\\Q[\s\S]*?(?:\\E|$)|\\[pPxu]\{[^}]*\}|\\k<\w+>|\\x\w\w|\\u\w{4}|\\\d+|\\[\s\S]|\[\^?\]?(?:\[:\^?\w+:\]|\\[\s\S]|[^\]\\])*\]|\(\?P=\w+\)|\(\?(?:P?<\w+>|<?[=!]|[a-z-]*:)?|\{ *\d+ *(?:, *\d* *)?\}|\{,\d+\}|[\s\S]/gu

const POSIX_CLASSES: Record<string, string> = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\t-\\r ',
  blank: ' \\t',
  xdigit: '0-9A-Fa-f',
  word: '\\w',
  punct: '!-/:-@\\[-`{-~',
}

/** As members of a class. JavaScript's `\s` would also take a no-break space out of a string. */
const CLASSES: Record<string, string> = {
  '\\s': '\\t-\\r ',
  '\\S': '\\x00-\\x08\\x0e-\\x1f!-\\u{10ffff}',
  '\\h': ' \\t',
  '\\v': '\\n-\\r',
}

const ESCAPES: Record<string, string> = {
  '\\A': '(?<![^])',
  '\\z': '(?![^])',
  '\\Z': '(?=\\n?(?![^]))',
  '\\R': '\\n',
  '\\N': '[^\\n]',
  // Marks where the part to replace begins.
  '\\K': '(?<$keep>)',
}

const GROUP = /^(?:\(|\(\?P?<\w+>)$/
const BACKREFERENCE = /^(?:\\([1-9]\d*)|\\k<(\w+)>|\(\?P=(\w+)\))$/

export function compileRegex(find: string, replaceWith: string): Regex {
  const [lead = '', on = '', off = ''] = /^\(\?([imsx]*)(?:-([imsx]+))?\)/.exec(find) ?? []
  const body = find.slice(lead.length)
  const tokens = [...(on.includes('x') ? withoutLayout(body) : body).matchAll(TOKEN)].map(
    ([each]) => each,
  )
  // `\K` and each backreference become groups too, which the user's numbers pass over.
  const groups = tokens.filter(
    (token) => GROUP.test(token) || token === '\\K' || BACKREFERENCE.test(token),
  )
  const numbers = groups.flatMap((token, at) => (GROUP.test(token) ? at + 1 : []))
  const names = groups.map((token) => (GROUP.test(token) ? /<(\w+)>/.exec(token)?.[1] : undefined))
  const numberOf = (group: string) =>
    /^\d+$/.test(group) ? [0, ...numbers][Number(group)] : names.indexOf(group) + 1 || undefined
  const targetOf = (token: string) => {
    const group = BACKREFERENCE.exec(token)?.slice(1).find(Boolean)
    const number = group === undefined ? undefined : numberOf(group)
    if (group !== undefined && !number)
      throw badRequest(`find uses ${token}, but has no such group.`)
    return number
  }
  const targets = groups.map(targetOf)
  const modes = [{ dotAll: on.includes('s'), byLine: !off.includes('m') }]
  const source = tokens.map((token) => {
    const { dotAll = false, byLine = true } = modes.at(-1) ?? {}
    if (token === '.') return dotAll ? '[^]' : '[^\\n]'
    // There is no line after the last line end, and U+2028 ends none.
    if (token === '^') return byLine ? '^(?:(?<=\\n)(?=[^])|(?<![^]))' : ESCAPES['\\A']
    if (token === '$') return byLine ? '$(?![^\\n])' : ESCAPES['\\Z']
    if (BACKREFERENCE.test(token)) return `(\\${targetOf(token)})`
    if (token === ')') modes.pop()
    if (!token.startsWith('(')) return translated(token)
    const [flags, set = '', unset = ''] = /^\(\?([ims]*)(?:-([ims]+))?:/.exec(token) ?? []
    const isOn = (flag: string, was: boolean) =>
      set.includes(flag) || (was && !unset.includes(flag))
    modes.push({ dotAll: isOn('s', dotAll), byLine: isOn('m', byLine) })
    return flags ? token.replace(/[ms]/g, '').replace('-:', ':') : translated(token)
  })
  const keeps = groups.includes('\\K')
  const regex = build(source.join(''), `gmu${on.includes('i') ? 'i' : ''}${keeps ? 'd' : ''}`)
  const expand = templateOf(replaceWith, numbers.length, numberOf)
  const isVoid = (match: RegExpMatchArray) =>
    targets.some(
      (target, at) => target && match[at + 1] !== undefined && match[target] === undefined,
    )
  return {
    literal: requiredLiteral(tokens),
    ignoresCase: on.includes('i') || tokens.some((token) => /^\(\?[a-z]*i/.test(token)),
    *splicesIn(text) {
      for (const match of text.matchAll(regex)) {
        // In Perl such a backreference fails. In JavaScript it matches, and no pattern can undo that.
        if (isVoid(match)) {
          throw badRequest(
            'find refers back to a group that took no part in a match. Put the ? inside the group, as in (x?), or spell out both cases with |.',
          )
        }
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
  return pattern.replace(
    /(\\Q[\s\S]*?(?:\\E|$)|\\[\s\S]|\[\^?\]?(?:\\.|[^\]\\])*\])|#.*|\s+/g,
    '$1',
  )
}

function translated(token: string): string {
  if (token.startsWith('\\Q')) return escapeRegex(token.slice(2).replace(/\\E$/, ''))
  if (token.startsWith('(?P<')) return token.replace('P', '')
  if (token.startsWith('[') && token.length > 1) {
    const parts = token.slice(1, -1).match(/\[:\^?\w+:\]|\\[pPxu]\{[^}]*\}|\\?[\s\S]/gu) ?? []
    const isClass = (part = '') => /^(?:\\[wdshvWDS]|\\[pP]\{.*|\[:.*)$/.test(part)
    const members = parts.map((part, at) => {
      if (part.startsWith('[:')) return POSIX_CLASSES[part.slice(2, -2)] ?? '\\p{}'
      // Beside a class such as `\w`, a dash is itself.
      const isDash = part === '-' && (isClass(parts[at - 1]) || isClass(parts[at + 1]))
      return isDash || part === '\\-' ? '\\-' : (CLASSES[part] ?? translated(part))
    })
    return `[${members.join('')}]`
  }
  if (CLASSES[token]) return `[${CLASSES[token]}]`
  if (/^\{./.test(token)) return token.replaceAll(' ', '').replace('{,', '{0,')
  if (token.startsWith('\\x{')) return token.replace('x', 'u')
  if (/^\\[^\p{L}\p{N}]$/u.test(token)) return escapeRegex(token.slice(1))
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

const REFERENCE =
  /(\$(?:\d+|[$&]|[A-Za-z_]\w*|\{\w+\}|<\w+>|\+\{\w+\})|\\g<\w+>|\\x(?:[\da-fA-F]{2}|\{[\da-fA-F]{1,5}\})|\\[\s\S])/
const CHARACTERS: Record<string, string> = { $$: '$', '\\n': '\n', '\\t': '\t' }

/** `$1`, `${name}`, `$&` and `\1` are groups; `\n` and `\t` are characters; `\U`…`\E` sets the case. */
function templateOf(
  template: string,
  count: number,
  numberOf: (group: string) => number | undefined,
): (match: RegExpMatchArray) => string {
  type Part = { text: string } | { group: number } | { letters: string }
  const parts = template.split(REFERENCE).map((part, at): Part => {
    if (at % 2 === 0) return { text: part }
    if (/^\\[ULEul]$/.test(part)) return { letters: part.slice(1) }
    if (CHARACTERS[part]) return { text: CHARACTERS[part] }
    if (/^\\x./.test(part))
      return { text: String.fromCodePoint(Number.parseInt(part.replace(/[\\x{}]/g, ''), 16)) }
    if (part === '\\r') {
      throw badRequest(
        'replaceWith has \\r, but each file keeps its line ends. Write \\n for one, or \\\\r for those two characters.',
      )
    }
    if (/^\\\D$/.test(part)) return { text: /\w/.test(part) ? part : part.slice(1) }
    const name = part === '$&' ? '0' : part.replace(/^\\g|\W/g, '')
    const group = numberOf(name)
    if (group !== undefined) return { group }
    // As in a template string of the code itself.
    if (!/^\d+$/.test(name)) return { text: part }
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
      const text = 'text' in part ? part.text : (match[part.group] ?? '')
      const cased = inCase(text, run)
      result += next ? inCase(cased.slice(0, 1), next.toUpperCase()) + cased.slice(1) : cased
      if (text !== '') next = ''
    }
    return result
  }
}

const inCase = (text: string, letters: string) =>
  letters === 'U' ? text.toUpperCase() : letters === 'L' ? text.toLowerCase() : text
