// Members of other types that have the renamed one's name, and may have to keep one name with it.
import { traitsOf } from '@forge/symbols'
import { type Definition, definitionAt } from '../../places.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan, type Site } from '../plan.ts'
import { membersNamed } from './shapes.ts'

type Lookup = (symbol: string) => Promise<Definition[]>

const MAX_TYPES = 40

/** The addresses of those that the plan leaves as they are. */
function leftOf(plan: Plan, members: readonly (Definition | undefined)[], own: Definition) {
  const isLeft = ({ file, nameFrom: from }: Definition) =>
    isIn(traitsOf(own.file)?.modules ?? '', file) &&
    !plan.sheet(file).isChanged({ from, to: from + own.name.length })
  const left = members.flatMap((one) =>
    one && isMember(one) && isLeft(one) ? `${one.file}#${one.qualifiedName}@${one.line}` : [],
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

/** Where types match by their members, an error names the other type that has this one. */
export async function kinIn(
  plan: Plan,
  errors: readonly Site[],
  own: Definition,
  lookUp: Lookup,
): Promise<string[]> {
  const words = errors
    .filter(({ text }) => text.includes(own.name))
    .flatMap(({ text }) => text.match(/(?<=['*]|type |implement |\w\.)[A-Za-z_]\w*/g) ?? [])
  const types = await Promise.all([...new Set(words)].slice(0, MAX_TYPES).map(lookUp))
  const members = types.flat().map((type) => plan.code.memberOf(type, own.name))
  return leftOf(plan, await Promise.all(members), own)
}
