// Questions about a member and the types around it, for where types match by the names of members.
import { traitsOf } from '@forge/symbols'
import type { FileNames } from '../../names/file-names.ts'
import { isBound, type Meaning } from '../../names/meaning.ts'
import type { Resolver } from '../../names/resolver.ts'
import type { Binding, Scope } from '../../names/scopes.ts'
import type { Definition, Place } from '../../places.ts'
import type { Meanings } from '../meanings.ts'

/** Every member of this name, in the language of `home`. */
export async function membersNamed(code: Meanings, name: string, home: string): Promise<Binding[]> {
  const system = traitsOf(home)?.modules
  const files = (await code.holders(name)).filter(
    (file) => traitsOf(file)?.modules === system && !code.isProseIn(file, name),
  )
  const all = await Promise.all(files.map((file) => code.namesIn(file)))
  return all.flatMap((names) => names?.members.get(name) ?? [])
}

/** The member `name` of the type that has `member`. */
function beside(resolver: Resolver, { file, scope }: Binding, name: string): Meaning {
  const shape = resolver.values.shapeOf(file, scope)
  return shape && resolver.inShape(shape, name, 'any')
}

/** Whether the type of `outer` may have all that the type of `inner` requires. */
function covers(resolver: Resolver, outer: Binding, { file, scope }: Binding): boolean {
  if (outer.scope.kind === 'literal' && /[{,]\s*\.\.\./.test(outer.file.slice(outer.scope)))
    return true
  return [...scope.names].every(([name, [{ at = 0 } = {}]]) => {
    const isOptional =
      /^(constructor|__init__)$/.test(name) ||
      file.code[at + name.length] === '?' ||
      /\bstatic\b[\w\s]*$/.test(file.expressions.before(at))
    return isOptional || beside(resolver, outer, name) !== 'missing'
  })
}

/** The members of this name whose types could stand for a declaring one, or the other way round. */
export async function lookalikes(
  code: Meanings,
  own: Definition,
  declarations: readonly Pick<Place, 'file' | 'from'>[],
) {
  const isOwn = ({ file, at }: Binding) =>
    declarations.some((one) => one.file === file.path && one.from === at)
  const members = await membersNamed(code, own.name, own.file)
  const [mine, others] = [members.filter(isOwn), members.filter((one) => !isOwn(one))]
  return code.ask((resolver) =>
    others.filter((other) =>
      mine.some(
        (one) =>
          covers(resolver, other, one) ||
          (other.scope.kind === 'class' && covers(resolver, one, other)),
      ),
    ),
  )
}

/** Whether some type or object has, or may have, both this member and one called `name`. */
export async function sharesType(code: Meanings, member: Definition, name: string) {
  const own = (await code.namesIn(member.file))?.bindings.get(member.nameFrom)
  const rivals = await membersNamed(code, name, member.file)
  return code.ask(
    (resolver) =>
      !own ||
      beside(resolver, own, name) !== 'missing' ||
      rivals.some((rival) => beside(resolver, rival, member.name) !== 'missing'),
  )
}

/** What the string in `pick(cart, 'total')` would mean as a member of the call's first argument. */
export async function keyMeaning(code: Meanings, { file, from, to }: Place): Promise<Meaning> {
  const names = await code.namesIn(file)
  if (!names) return undefined
  const { expressions, text } = names
  let open = expressions.opening(from)
  if (names.code[open] === '[') open = expressions.opening(open)
  const [first] = /^\(\s*[\w$.!]+(?=\s*,)/.exec(names.code.slice(open, from)) ?? []
  const value = first && open !== -1 && expressions.endingAt(open + first.length)
  if (!value) return undefined
  const root = /[\w$]+/.exec(first)?.[0] ?? ''
  if (/^(document|console|process|navigator|Math|Date)$/.test(root) && !names.declares(root, from))
    return 'foreign'
  return code.ask((resolver) =>
    resolver.memberOf(resolver.values.of(names, value), text.slice(from, to), 'any'),
  )
}

export function isAmong(meaning: Meaning, declarations: readonly Place[]): boolean {
  return (
    isBound(meaning) &&
    meaning.some(({ file, at }) =>
      declarations.some((one) => one.file === file.path && one.from === at),
    )
  )
}

/** Whether `x.Name` or `T{Name: …}` in Go is the field that one of `embedders` has. Undefined is "cannot tell". */
export function isEmbeddedField(
  resolver: Resolver,
  file: FileNames,
  at: number,
  name: string,
  embedders: ReadonlySet<Scope>,
): boolean | undefined {
  const { values } = resolver
  const expression = file.expressions.endingAt(at + name.length)
  if (expression?.kind !== 'member' && !file.keys.has(at)) return false
  const owner =
    expression?.kind === 'member'
      ? expression.of && values.of(file, expression.of)
      : values.ofBrackets(file, file.expressions.opening(at))
  if (owner === undefined) return undefined
  if (owner === 'foreign' || !('of' in owner)) return false
  // The shallowest field wins.
  const shapes = [owner.of]
  for (const shape of shapes) {
    if (shape.some(({ body }) => body && embedders.has(body))) return true
    if (resolver.ownMembers(shape, name, 'any').length > 0) return false
    for (const parent of values.supersOf(shape))
      if (parent && !shapes.includes(parent)) shapes.push(parent)
  }
  return false
}
