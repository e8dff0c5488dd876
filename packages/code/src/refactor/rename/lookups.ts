// Places where a library or the runtime ties a word to a symbol, though the language does not.
import { traitsOf } from '@forge/symbols'
import { type Definition, type Place, placeOf, type Use } from '../../places.ts'
import { stemOf } from '../imports/script-paths.ts'
import { isIn } from '../move.ts'
import { nameOf } from '../paths.ts'
import type { Plan } from '../plan.ts'
import { escaped } from '../sheet.ts'

/** What stands before a string in which a program looks a name up. */
const REFLECTED =
  /(\b(getattr|hasattr|setattr|delattr|spyOn|patch\.object|usefixtures|getDeclared(Method|Field)|get(Method|Field)|(Method|Field)ByName)\([^\n]*|\b(patch|valueOf|attrgetter|methodcaller)\(\s*|\b__(slots|match_args)__\b[^\])]*|#\[serde\([^\]]*\b(default|\w*with|\w+_if)\s*=\s*)['"]([\w.:]+[.:])?$/

/** Whether a string that is the name, or ends in it, may be how the program reaches the symbol. */
export function isLookedUp(plan: Plan, { file, from, to }: Place, definition: Definition) {
  const { text } = plan.sheet(file)
  const [before, after] = [text.slice(Math.max(0, from - 300), from), text.slice(to, to + 10)]
  if (!/^['"]/.test(after) || traitsOf(file)?.modules !== traitsOf(definition.file)?.modules)
    return false
  const isKey =
    (definition.kind === 'field' || definition.kind === 'method') &&
    isIn('javascript', file) &&
    (/\b(Pick|Omit)<[^>]*['"]$|\bhasOwn(Property)?\b[^\n)]*['"]$/.test(before) ||
      (/['"]$/.test(before) && /^.\s+in\s/.test(after)))
  if (isKey || REFLECTED.test(before)) return true
  if (!isIn('python', file) || !/['"]$/.test(before)) return false
  // A type in quotes outside an annotation, and a key of a TypedDict.
  if (definition.kind === 'class')
    return /(\b(cast|ForwardRef)\(\s*|\bbound\s*=\s*|\b(?!Literal)([A-Z]\w*|list|dict|set|tuple|type)\[[^\]\n]*).$/.test(
      before,
    )
  const owner = escaped(definition.qualifiedName.split('.').at(-2) ?? '')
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
  const module = escaped(nameOf(stemOf(file).replace(/\/index$/, '')))
  const mock = new RegExp(
    String.raw`\b(?:vi|jest)\.\w*[mM]ock\w*(?=\(\s*['"](?:[^'"]*/)?${module}(?:/index)?(?:\.\w+)?['"]\s*,)`,
    'g',
  )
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

export async function impliedUses(plan: Plan, definition: Definition): Promise<Use[]> {
  return [...(await fixtureUses(plan, definition)), ...(await mockUses(plan, definition))]
}
