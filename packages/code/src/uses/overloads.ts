// Java and C# tell overloads apart by their parameters. Syntax can at least count those.
import type { FileNames } from '../names/file-names.ts'
import type { Binding } from '../names/scopes.ts'
import type { Subject } from './subject.ts'

/** Takes any number, has a default, or extends the type of its first. */
const FLEXIBLE = /\.\.\.|=|\b(?:params|this)\b/

/**
 * Whether the call or declaration whose name ends at `end` fits the subject's parameters. `others` are
 * the overloads that it may mean. Undefined if it may mean either.
 */
export function fitsOverloads(
  { own, definition: { isOverload } }: Subject,
  others: readonly Binding[],
  file: FileNames,
  end: number,
): boolean | undefined {
  const all = [...own, ...others]
  const lists = all.map((one) => listAt(one.file, one.at + one.name.length))
  const list = listAt(file, end)
  const declares = file.bindings.get(end - (own[0]?.name.length ?? 0))
  const isRival = (one = '') => typesIn(one) !== typesIn(lists[0] ?? '')
  if (isOverload && declares && !isRival(list)) return true
  // In another class, other types may still be those of a generic method's override.
  if (isOverload && declares && declares.scope === own[0]?.scope) return false
  const isCountable = (one: string | undefined) => one !== undefined && !FLEXIBLE.test(one)
  if (!all.every(({ kind }) => kind === 'func') || !lists.every(isCountable))
    return isOverload && lists.some(isRival) ? undefined : true

  const counts = lists.map((one = '') => count(withoutTypeArguments(one)))
  const isOwn = (length: number) => counts.slice(0, own.length).includes(length)
  const isContested =
    isOverload && lists.some((one, at) => counts[at] === counts[0] && isRival(one))
  if (list === undefined) return (counts.every(isOwn) && !isContested) || undefined
  if (isOwn(count(withoutTypeArguments(list)))) return isContested ? undefined : true
  // `a < b, c > d` is two arguments.
  return !declares && isOwn(count(list)) && undefined
}

/** A list of parameters without their names and modifiers. */
const typesIn = (list: string) =>
  withoutTypeArguments(list).replace(/@\w+_?|\bfinal\b|\w+\s*(?=,|$)|\s/g, '')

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
