// Code without types can give a receiver any value, where syntax and servers go by the first.
import type { Expression } from '../names/expressions.ts'
import type { FileNames } from '../names/file-names.ts'
import { isBound } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Binding, isShape } from '../names/scopes.ts'

const PLAIN_SCRIPT = /\.[cm]?jsx?$/
const EMPTY = /^(?:\[\s*\]|\{\s*\}|(?:\w+\.)?(?:list|set|dict|deque|OrderedDict)\(\))$/
const MAX_STEPS = 8

/** Whether the member whose name ends at `end` is taken from such a receiver. */
export function hasOpenReceiver(resolver: Resolver, file: FileNames, end: number): boolean {
  const isPython = file.dialect?.hoists
  if (!isPython && !PLAIN_SCRIPT.test(file.path)) return false
  const member = file.expressions.endingAt(end)
  const receiver = member?.kind === 'member' ? member.of : undefined
  if (isPython) return isOpenItem(resolver, file, receiver)
  const meaning =
    receiver?.kind === 'name' ? resolver.meaningOf(file, receiver, 'value') : undefined
  const [variable] = isBound(meaning) ? meaning : []
  if (variable?.file !== file) return false
  return resolver.once(variable, 'changes', () => changesClass(resolver, variable)) ?? false
}

/** A variable that is made with `new`, and later given something else. */
function changesClass(resolver: Resolver, variable: Binding): boolean {
  const { file, name, value } = variable
  const made = value && /^new [\w$.]+\(/.exec(file.slice(value))?.[0]
  if (!made) return false
  return file.occurrences(name).some((at) => {
    const end = at + name.length
    const [, given] = /^\s*=(?![=>])\s*(.*)/s.exec(file.code.slice(end, end + 200)) ?? []
    if (!given || given.startsWith(made) || /^(?:null|undefined)\b/.test(given)) return false
    const meant = file.bindings.has(at) ? undefined : resolver.at(file, name, at)
    return isBound(meant) && meant.includes(variable)
  })
}

/** An item of a shared collection that began empty. `ty` types it by what is added nearby. */
function isOpenItem(resolver: Resolver, file: FileNames, start: Expression | undefined): boolean {
  let [expression, isItem] = [start, false]
  for (let step = 0; expression && step < MAX_STEPS; step++) {
    const meaning = resolver.meaningOf(file, expression, 'any')
    const bindings = isBound(meaning) ? meaning : []
    if (bindings.some(({ is }) => is)) return false
    if (isItem && bindings.some(beginsEmpty)) return true
    const [local] = expression.kind === 'name' ? bindings.filter((one) => one.file === file) : []
    const source = local?.item ?? local?.value
    isItem ||=
      local?.item !== undefined || expression.kind === 'index' || expression.kind === 'call'
    if (source) expression = file.expressions.endingAt(file.expressions.back(source.to))
    else expression = 'of' in expression ? expression.of : undefined
  }
  return false
}

function beginsEmpty({ file, scope, value }: Binding): boolean {
  const isShared = isShape(scope) || scope === file.top
  return isShared && value !== undefined && EMPTY.test(file.slice(value))
}
