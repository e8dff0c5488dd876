// Places where a library or the runtime ties a word to a symbol, though the language does not.
import { escapeRegex, kindOf } from '@forge/source'
import { traitsOf } from '@forge/symbols'
import type { Binding, Scope } from '../../names/scopes.ts'
import { type Definition, type Place, placeOf, type Use } from '../../places.ts'
import { mocksOf } from '../imports/script-paths.ts'
import { isIn } from '../move.ts'
import { isMember, type Plan } from '../plan.ts'
import { isEmbeddedField, keyMeaning, membersNamed } from './shapes.ts'

/** What stands before a string in which a program looks a name up. */
const REFLECTED =
  /(\b(getattr|hasattr|setattr|delattr|spyOn|patch\.object|usefixtures|getDeclared(Method|Field)|get(Method|Field)|(Method|Field)ByName)\([^\n]*|\b(patch|valueOf|attrgetter|methodcaller)\(\s*|\b__(slots|match_args)__\b[^\])]*|#\[serde\([^\]]*\b(default|\w*with|\w+_if)\s*=\s*)['"]([\w.:]+[.:])?$/

const BY_VARIABLE = /\b(?:get|has|set)attr\([^,\n]+,\s*[\w.]+\s*[,)[]/

/** A Python class may print its own name, which tests then expect in the middle of a string. */
async function isPrinted(plan: Plan, { file, from }: Place, definition: Definition) {
  if (definition.kind !== 'class' || !isIn('python', file) || kindOf(file) !== 'test') return false
  if (!/(?:type\(self\)|__class__)\.__(?:qual)?name__/.test(plan.sheet(definition.file).text))
    return false
  const { code, expressions } = await plan.sheet(file).names()
  // A string is two quotes around blanks. One that stands alone is documentation.
  const start = code.slice(0, from).trimEnd().length - 1
  return (
    code[start] === '"' &&
    code[from + code.slice(from).search(/\S/)] === '"' &&
    (expressions.opening(start) !== -1 || /(?:=|\bin)$/.test(expressions.before(start)))
  )
}

/** Whether a string that is the name, or ends in it, may be how the program reaches the symbol. */
export async function isLookedUp(plan: Plan, place: Place, definition: Definition) {
  const { file, from, to } = place
  const { text } = plan.sheet(file)
  const [before, after] = [text.slice(Math.max(0, from - 300), from), text.slice(to, to + 10)]
  if (traitsOf(file)?.modules !== traitsOf(definition.file)?.modules) return false
  if (await isPrinted(plan, place, definition)) return true
  if (!/^['"]/.test(after)) return false
  const isKey =
    isMember(definition) &&
    isIn('javascript', file) &&
    (/\b(Pick|Omit)<[^>]*['"]$|\bhasOwn(Property)?\b[^\n)]*['"]$/.test(before) ||
      (/['"]$/.test(before) && /^.\s+in\s/.test(after)))
  if (isKey) return true
  if (REFLECTED.test(before))
    return (await keyMeaning(plan.code, place)) !== 'foreign' || !isMember(definition)
  if (!isIn('python', file) || !/['"]$/.test(before)) return false
  // The name may travel, through a table or a test's parameters, to a `getattr` that takes any.
  if ([file, definition.file].some((path) => BY_VARIABLE.test(plan.sheet(path).text))) return true
  // A type in quotes outside an annotation, and a key of a TypedDict.
  if (definition.kind === 'class')
    return /(\b(cast|ForwardRef)\(\s*|\bbound\s*=\s*|\b(?!Literal)([A-Z]\w*|list|dict|set|tuple|type)\[[^\]\n]*).$/.test(
      before,
    )
  const owner = escapeRegex(definition.qualifiedName.split('.').at(-2) ?? '')
  return new RegExp(String.raw`\bclass ${owner}\([^)]*\bTypedDict\b`).test(
    plan.sheet(definition.file).text,
  )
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
