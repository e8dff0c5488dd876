// Java and C# tell overloads apart by their parameters. Syntax can at least count those.
import type { FileNames } from '../names/file-names.ts'
import type { Binding } from '../names/scopes.ts'

/** Takes any number, has a default, or extends the type of its first. */
const FLEXIBLE = /\.\.\.|=|\b(?:params|this)\b/

/**
 * Whether the call or declaration that ends its name at `end` has as many arguments as one of `own`.
 * `others` are the overloads that it may mean. Undefined if it has no list, and may mean either.
 */
export function fitsOverloads(
  own: readonly Binding[],
  others: readonly Binding[],
  file: FileNames,
  end: number,
): boolean | undefined {
  const all = [...own, ...others]
  const lists = all.map((one) => listAt(one.file, one.at + one.name.length))
  const isCountable = (list: string | undefined) => list !== undefined && !FLEXIBLE.test(list)
  if (!all.every(({ kind }) => kind === 'func') || !lists.every(isCountable)) return true
  const counts = lists.map((list = '') => count(withoutTypeArguments(list)))
  const isOwn = (length: number) => counts.slice(0, own.length).includes(length)
  const list = listAt(file, end)
  if (list === undefined) return counts.every(isOwn) || undefined
  if (isOwn(count(withoutTypeArguments(list)))) return true
  // `a < b, c > d` is two arguments.
  return !file.bindings.has(end - (own[0]?.name.length ?? 0)) && isOwn(count(list)) && undefined
}

/** What stands in the parentheses after a name, with `_` for each nested bracket. */
function listAt({ code, expressions }: FileNames, end: number): string | undefined {
  const gap = /^\s*(?:<[^();]*>\s*)?\(/.exec(code.slice(end, end + 200))?.[0]
  if (!gap) return undefined
  const close = expressions.closing(end + gap.length - 1)
  let list = ''
  for (let at = end + gap.length; at < close; at++) {
    const isNested = '([{'.includes(code[at] as string)
    list += isNested ? '_' : code[at]
    if (isNested) at = expressions.closing(at)
  }
  return list
}

function withoutTypeArguments(list: string): string {
  const bare = list.replace(/<[\w\s,.?&@]*>/g, '')
  return bare === list ? list : withoutTypeArguments(bare)
}

const count = (list: string) => (list.trim() === '' ? 0 : list.split(',').length)
