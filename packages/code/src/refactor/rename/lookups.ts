// Places where a library or the runtime ties a word to a symbol, though the language does not.
import { traitsOf } from '@forge/symbols'
import type { Binding, Scope } from '../../names/scopes.ts'
import { type Definition, type Place, placeOf, type Use } from '../../places.ts'
import { mocksOf } from '../imports/script-paths.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan } from '../plan.ts'
import { leadsToSymbol } from './python-strings.ts'
import { isEmbeddedField, keyMeaning, membersNamed } from './shapes.ts'

/** What stands before a string in which a program looks a name up. */
const REFLECTED =
  /(\b((get|has|set|del)attr|__(get|set|del)attr(ibute)?__|spyOn|patch\.object|usefixtures|getfixturevalue|getDeclared(Method|Field)|get(Method|Field)|(Method|Field)ByName)\([^\n]*|\b(patch|valueOf|forName|loadClass|attrgetter|methodcaller)\(\s*|\b__(slots|match_args)__\b[^\])]*|#\[serde\([^\]]*\b(default|\w*with|\w+_if)\s*=\s*)['"]([\w.:$]+[.:$])?$/

/** Go's templates take a member as `{{.Total}}`. */
export const isInTemplate = (text: string, at: number, definition: Definition) =>
  isIn('go', definition.file) &&
  isMember(definition) &&
  /\{\{[^}]*\.$/.test(text.slice(Math.max(0, at - 200), at))

/** Whether a string that holds the name may be how the program reaches the symbol. */
export async function isLookedUp(plan: Plan, place: Place, definition: Definition) {
  const { file, from, to } = place
  const { text } = plan.sheet(file)
  const [before, after] = [text.slice(Math.max(0, from - 300), from), text.slice(to, to + 10)]
  if (traitsOf(file)?.modules !== traitsOf(definition.file)?.modules) return false
  if (isInTemplate(text, from, definition)) return true
  if (/^['"]/.test(after)) {
    const isKey =
      isMember(definition) &&
      isIn('javascript', file) &&
      (/\b(Pick|Omit)<[^>]*['"]$|\bhasOwn(Property)?\b[^\n)]*['"]$/.test(before) ||
        (/['"]$/.test(before) && /^.\s+in\s/.test(after)))
    if (isKey) return true
    // A formatter may have put each argument on a line of its own.
    const call = before.replace(/(?<=[(,])\s*\n\s*(?=[^()]*$)/g, '')
    if (REFLECTED.test(call))
      return (await keyMeaning(plan.code, place)) !== 'foreign' || !isMember(definition)
  }
  return isIn('python', file) && leadsToSymbol(plan, place, definition)
}

/** pytest hands a fixture to each parameter of its name. */
async function fixtureUses(plan: Plan, { file, name, nameFrom }: Definition): Promise<Use[]> {
  if (!isIn('python', file)) return []
  const home = await plan.sheet(file).names()
  const from = home.symbols.find((symbol) => symbol.nameFrom === nameFrom)?.from ?? nameFrom
  if (!/@(\w+\.)?fixture\b(?![^@]*\bname\s*=)/.test(home.code.slice(from, nameFrom))) return []
  const uses: Use[] = []
  for (const path of (await plan.graph.containing(name)).filter((one) => isIn('python', one))) {
    const names = await plan.sheet(path).names()
    const { expressions } = names
    for (const at of names.occurrences(name).filter((one) => names.isCode(one))) {
      const meant = await plan.code.resolve(path, at)
      if (typeof meant !== 'object' || meant.file !== path) continue
      if (/\bdef\s+\w+$/.test(expressions.before(expressions.opening(meant.nameFrom), 300)))
        uses.push({ ...placeOf(names, at, name), name, role: 'read', confidence: 'candidate' })
    }
  }
  return uses
}

/** The factory of `vi.mock('./cart', () => ({ total: vi.fn() }))` stands in for the module's exports. */
async function mockUses(plan: Plan, { file, name, qualifiedName }: Definition): Promise<Use[]> {
  if (!isIn('javascript', file) || qualifiedName !== name) return []
  const mock = mocksOf(file)
  const uses: Use[] = []
  for (const path of (await plan.graph.containing(name)).filter((one) => isIn('javascript', one))) {
    if (!plan.graph.read(path)?.text.match(mock)) continue
    const names = await plan.sheet(path).names()
    for (const { 0: call, index } of names.text.matchAll(mock)) {
      const end = names.expressions.closing(index + call.length)
      for (const { at, scope, kind, value } of names.members.get(name) ?? []) {
        const isShorthand = kind === 'value' && !value
        if (scope.kind === 'literal' && !isShorthand && index < at && at < end)
          uses.push({ ...placeOf(names, at, name), name, role: 'key', confidence: 'candidate' })
      }
    }
  }
  return uses
}

/** A test's stand-in escapes the types: `{ total: () => 1 } as unknown as Cart`. */
async function fakeUses(plan: Plan, definition: Definition, known: readonly Use[]): Promise<Use[]> {
  const { file: home, name, qualifiedName } = definition
  if (!isIn('javascript', home) || !isMember(definition)) return []
  const owner = qualifiedName.split('.').at(-2)?.toLowerCase() ?? ''
  const isFake = ({ file, scope, at }: Binding) => {
    if (scope.kind !== 'literal' || known.some((use) => use.file === file.path && use.from === at))
      return false
    // It is cast to the type, or is called after it.
    const [label = ''] = /[\w$]+(?=\s*[:=]$)/.exec(file.expressions.before(scope.from)) ?? []
    const cast = /^as (?:unknown as|any as)? ?([\w$]+)/.exec(file.expressions.after(scope.to))?.[1]
    if (cast?.toLowerCase() === owner) return true
    if (!label.toLowerCase().endsWith(owner)) return false
    return /\bas (?:unknown|any|never)\b/.test(file.code)
  }
  const fakes = (await membersNamed(plan.code, name, home)).filter(isFake)
  return fakes.map(({ file, at, kind, value }) => ({
    ...placeOf(file, at, name),
    name,
    role: kind === 'value' && !value ? 'shorthand' : 'key',
    confidence: 'candidate',
  }))
}

/** A type that a Go struct embeds gives its name to the field. */
async function fieldUses(
  plan: Plan,
  { file: home, name }: Definition,
  known: Use[],
): Promise<Use[]> {
  if (!isIn('go', home)) return []
  const embedders = new Set<Scope>()
  for (const { file, from } of known.filter(({ confidence }) => confidence === 'certain')) {
    const scope = (await plan.sheet(file).names()).scopeAt(from)
    const isEmbedded = scope.supers?.some((span) => span.from <= from && from < span.to)
    if (isEmbedded) embedders.add(scope)
  }
  const uses: Use[] = []
  const files = embedders.size > 0 ? await plan.code.holders(name) : []
  for (const path of files.filter((file) => isIn('go', file))) {
    const names = await plan.sheet(path).names()
    for (const at of names.occurrences(name).filter((one) => names.isCode(one))) {
      const isField = await plan.code.ask((resolver) =>
        isEmbeddedField(resolver, names, at, name, embedders),
      )
      if (isField === false) continue
      const earlier = known.find((use) => use.file === path && use.from === at)
      const confidence = isField ? 'certain' : 'candidate'
      if (!earlier) uses.push({ ...placeOf(names, at, name), name, role: 'read', confidence })
      else if (isField) earlier.confidence = confidence
    }
  }
  return uses
}

/** `known` are the uses that the language has. */
export async function impliedUses(plan: Plan, definition: Definition, known: Use[]) {
  return [
    ...(await fieldUses(plan, definition, known)),
    ...(await fixtureUses(plan, definition)),
    ...(await mockUses(plan, definition)),
    ...(await fakeUses(plan, definition, known)),
  ]
}
