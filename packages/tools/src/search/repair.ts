// What models send to a search: several paths as one parameter, backslashes, and questions as patterns.

import { existsSync } from 'node:fs'
import { resolve, sep } from 'node:path'
import { isName, type SearchScope, scopeOfPlaces } from '@forge/workspace/search'
import type { ToolContext } from '../core/tool.ts'

/** A tool's `path`, which is a list of folders, files and globs. */
export function scopeOf(context: ToolContext, path: string | undefined): SearchScope {
  if (path === undefined) return {}
  const exists = (name: string) => isName(context, withSlashes(context, name))
  const words = splitPaths(path, exists).map((word) => withSlashes(context, word))
  // One name with spaces in it, rather than several that are all missing.
  const isOne = words.length > 1 && /^[^,;|*?[{!"']*$/.test(path) && !words.some(exists)
  return scopeOfPlaces(context, isOne ? [path] : words)
}

/**
 * On Windows a backslash is always a separator. Elsewhere it escapes a wildcard, unless it follows a
 * folder's name or `**`: a model may send `src\*.ts` to any system.
 */
export function withSlashes({ workspace }: ToolContext, word: string): string {
  const start = /^!?([^\\\0]+)\\/.exec(word)?.[1]
  const isSeparator =
    sep === '\\' ||
    (start !== undefined &&
      !existsSync(resolve(workspace.root, word)) &&
      (start.endsWith('**') ||
        (!start.endsWith('/') && existsSync(resolve(workspace.root, start) + sep))))
  return isSeparator ? word.replaceAll('\\', '/') : word
}

const LIST_ITEM = /(?:\{[^{}]*\}|\[[^\]]*\]|"[^"]*"|[^,;|\r\n])+/g
const WORD = /(?:\{[^{}]*\}|"[^"]*"|(?<![^\s![])'[^']*'|\S)+/g
const LEADING_CHOICE = /^([^*?[{!]*)\{([^*?[{}]+,[^*?[{}]+)\}(\/.*)?$/s

/**
 * A JSON list, or text with commas, semicolons, bars, line ends or spaces between its items, which
 * may be quoted. A name that exists is never taken apart.
 */
function splitPaths(text: string, exists: (path: string) => boolean): string[] {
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

const WORDS = /^[\p{L}"'`][\p{L}\p{N}\s,.'’"`/_-]*[?？]?$/u
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu
const ASKS = /^(how|where|what|which|why|who|when)\s|[?？]$|哪|如何|怎|什么/i
const LONGEST_SENTENCE = 300

/** Three words or more, or five characters of Chinese, and none of code's punctuation. */
export function isSentence(pattern: string): boolean {
  const text = pattern.trim()
  if (
    text.length > LONGEST_SENTENCE ||
    text.includes('\n') ||
    !WORDS.test(text.replace(/[，。、]/g, ' '))
  )
    return false
  const least = ASKS.test(text) ? 2 : 3
  return text.split(/\s+/).length >= least || (text.match(UNSPACED)?.length ?? 0) >= 5
}

export function isQuestion(pattern: string): boolean {
  return isSentence(pattern) && ASKS.test(pattern.trim())
}
