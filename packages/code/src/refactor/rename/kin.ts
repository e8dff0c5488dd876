// Members of other types that have the renamed one's name, and may have to keep one name with it.
import { traitsOf } from '@forge/symbols'
import { type Definition, definitionAt, type Use, type Word } from '../../places.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan, refusal, type Site } from '../plan.ts'
import { holds, spansOf, wordPattern } from '../sheet.ts'
import { lookalikes, membersNamed } from './shapes.ts'

type Lookup = (symbol: string) => Promise<Definition[]>

const MAX_TYPES = 40

/** The addresses of those that the plan leaves as they are. */
function leftOf(plan: Plan, members: readonly (Definition | undefined)[], own: Definition) {
  const isLeft = ({ file, nameFrom: from }: Definition) =>
    isIn(traitsOf(own.file)?.modules ?? '', file) &&
    !plan.sheet(file).isChanged({ from, to: from + own.name.length })
  const left = members.flatMap((one) =>
    one && isLeft(one) ? `${one.file}#${one.qualifiedName}@${one.line}` : [],
  )
  return [...new Set(left)]
}

export async function namesakesOf(plan: Plan, own: Definition): Promise<string[]> {
  const members = (await membersNamed(plan.code, own.name, own.file))
    .filter(({ scope, at }) => scope.kind === 'class' && scope.names.get(own.name)?.[0]?.at === at)
    .filter(({ scope }) => scope.declaration?.name || scope.owner)
    .map(({ file, at }) => definitionAt(file, at, own.name))
  return leftOf(plan, members, own)
}

/** On a Python union whose other side lacks the member, a subclass of that side may be meant. */
export async function doubtUnions(plan: Plan, own: Definition, uses: readonly Use[]) {
  if (!isIn('python', own.file) || !isMember(own)) return
  for (const [file, inFile] of Map.groupBy(uses, (use) => use.file)) {
    for (const { range, message } of await plan.code.errorsIn(file)) {
      if (!JSON.stringify(message).includes(`\`${own.name}\` is not defined on`)) continue
      const use = inFile.find(
        ({ line, col, name }) =>
          line === range.end.line + 1 && col - 1 + name.length === range.end.character,
      )
      if (!use) continue
      use.confidence = 'candidate'
      plan.excused.add(`${file}:${use.line}`)
    }
  }
}

/** The members behind an address that this file gave. A literal's key has no other. */
export async function membersAt(plan: Plan, address: string, name: string): Promise<Definition[]> {
  const [, file = '', line] = /^(.*?)#.*@(\d+)$/.exec(address) ?? []
  const names = await plan.code.namesIn(file)
  const found = names?.members
    .get(name)
    ?.filter(({ at }) => names.lines.lineOf(at) === Number(line))
  if (!found?.length) throw refusal('SYMBOL_NOT_FOUND', `${address} is no member called ${name}.`)
  return found.map((one) => definitionAt(one.file, one.at, name))
}

/**
 * Where types match by their members, an error names the other type that has this one. A type with
 * no name is looked for in the error's file.
 */
export async function kinIn(
  plan: Plan,
  errors: readonly Site[],
  own: Definition,
  name: string,
  lookUp: Lookup,
): Promise<string[]> {
  const naming = errors.filter(({ text }) => text.includes(own.name) || text.includes(name))
  const telling = naming.length > 0 ? naming : errors
  if (telling.length === 0) return []
  const words = telling.flatMap(
    ({ text }) => text.match(/(?<=['*]|type |implement |\w\.)[A-Za-z_]\w*/g) ?? [],
  )
  const types = await Promise.all([...new Set(words)].slice(0, MAX_TYPES).map(lookUp))
  const named = await Promise.all(types.flat().map((type) => plan.code.memberOf(type, own.name)))
  const nameless = (
    await lookalikes(plan.code, own, [{ file: own.file, from: own.nameFrom }])
  ).filter(
    ({ file, scope }) =>
      !scope.declaration?.name &&
      !scope.owner &&
      telling.some((error) => error.file === file.path && error.text.includes('{ ')),
  )
  // What is spread into a literal overrides its keys, and must go on doing so.
  const spreading = nameless.filter(({ file, scope }) => file.slice(scope).includes('...'))
  const spread = (await membersNamed(plan.code, own.name, own.file)).filter(({ scope }) =>
    spreading.some(({ file }) => file.top.names.has(scope.declaration?.name ?? '')),
  )
  const found = [...nameless, ...spread].map(({ file, at }) => definitionAt(file, at, own.name))
  const renamed = telling.slice(0, MAX_TYPES).flatMap(({ file, line }) => {
    const { splices, lines } = plan.sheet(file)
    return splices
      .filter(({ from }) => lines.lineOf(from) === line)
      .map(({ from }) => plan.code.definitionsAt(file, from))
  })
  const united = (await Promise.all(renamed)).flat()
  const isKin = (one: Definition) => one.name === own.name && isMember(one)
  return leftOf(plan, [...named, ...found, ...united.filter(isKin)], own)
}

/** The strings that errors show to be the member's key, as in `pick(cart, 'total')`. */
export async function keysIn(plan: Plan, errors: readonly Site[], { name }: Definition) {
  const quoted = wordPattern(name, `(?<=['"])`, `(?=['"])`)
  const keys = new Map<string, Word>()
  for (const { file, line, text } of errors.filter((one) => isIn('javascript', one.file))) {
    const sheet = plan.sheet(file)
    const own = { from: sheet.lines.startOf(line), to: sheet.lines.endOf(line) }
    const { symbols, members } = await sheet.names()
    // In a type, the error may stand far from the list of keys.
    const type = symbols.find(
      (one) => one.kind === 'type' && one.from < own.to && own.from < one.to,
    )
    if (!type && !text.includes(`"${name}"`)) continue
    // An object there may have the same key for another purpose, as a table of labels does.
    const hasRival = members
      .get(name)
      ?.some(
        ({ scope, at }) => scope.kind === 'literal' && !sheet.isChanged({ from: at, to: at + 1 }),
      )
    if (hasRival && !type) continue
    const [key, other] = spansOf(sheet.text, quoted).filter(
      (span) => holds(type ?? own, span) && !sheet.isChanged(span),
    )
    if (key && !other) keys.set(`${file}:${key.from}`, { file, ...key })
  }
  return [...keys.values()]
}
