// Python reaches names through strings in many ways. These are the strings that may lead to a symbol.
import { escapeRegex, kindOf, type Span } from '@forge/source'
import type { Definition, Word } from '../../places.ts'
import { moduleOf } from '../imports/python-modules.ts'
import { listingOf } from '../imports/python-reflection.ts'
import { nameOf } from '../paths.ts'
import { isMember, type Plan } from '../plan.ts'
import { type Sheet, spansOf, wordPattern } from '../sheet.ts'

/** A dictionary of the names of an object or a module. */
const NAMESPACE = String.raw`(?:\b__dict__|\b(?:vars|globals|locals|dir)\([\w.]*\))`
const KEY_BEFORE = new RegExp(String.raw`${NAMESPACE}(?:\[|\.\w+\()\s*.$`)
const KEY_AFTER = new RegExp(String.raw`^.\s+(?:not\s+)?in\s+[\w.]*${NAMESPACE}`)
const BY_VARIABLE = new RegExp(
  String.raw`(?:\b(?:get|has|set)attr|__[gs]etattr(?:ibute)?__)\([^,\n]+,\s*[\w.]+\s*[,)[]|${NAMESPACE}(?:\[\w|\.(?:get\(\w|update\())`,
)
const FILLS_TEMPLATES = new RegExp(
  String.raw`(?:\*\*|%|format_map\(|substitute\()\s*[\w.]*${NAMESPACE}`,
)
const PRINTS_ITS_NAME = /(?:type\(self\)|__class__)\.__(?:qual)?name__/
const around = (text: string, { from, to }: Span) =>
  [text.slice(Math.max(0, from - 300), from), text.slice(to, to + 200)] as const

/** Where a project's settings name it, as an entry point does. */
export function settingsOf(plan: Plan, { file, text }: Sheet, definition: Definition): Span[] {
  const spans = /\.(?:toml|cfg|ini)$/.test(file) ? spansOf(text, wordPattern(definition.name)) : []
  return spans.filter((span) => isDottedPath(plan, ...around(text, span), definition))
}

export async function leadsToSymbol(plan: Plan, word: Word, definition: Definition) {
  const { text } = plan.sheet(word.file)
  const [before, after] = around(text, word)
  if (isDottedPath(plan, before, after, definition)) return true
  if (isPlaceholder(text, before, after, definition)) return true
  if (await isPrinted(plan, word, definition)) return true
  if (!/['"]$/.test(before) || !/^['"]/.test(after)) return false
  if (KEY_BEFORE.test(before) || KEY_AFTER.test(after)) return true
  // The name may travel, through a table or a test's parameters, to code that takes any.
  const near = [word.file, ...(await homesOf(plan, definition))]
  if (near.some((file) => BY_VARIABLE.test(plan.sheet(file).text))) return true
  if (await listingOf(plan, definition)) return true
  if (definition.kind === 'class') return isQuotedType(plan, word)
  const owner = escapeRegex(definition.qualifiedName.split('.').at(-2) ?? '')
  return new RegExp(String.raw`\bclass ${owner}\([^)]*\bTypedDict\b`).test(
    plan.sheet(definition.file).text,
  )
}

/** Its own file, and those of its class's ancestors. Each string asks, so they are found once. */
function homesOf({ code }: Plan, definition: Definition): Promise<string[]> {
  return code.once(`homes ${definition.file}:${definition.nameFrom}`, async () => [
    definition.file,
    ...(await code.parentsOf(definition)).own.map(({ file }) => file),
  ])
}

/** `'shop.cart.total'` in a table of plugins or in settings, and the entry point `shop.cart:total`. */
function isDottedPath(plan: Plan, before: string, after: string, definition: Definition) {
  const holder = /(?:['"]|=\s*)(?:[\w.]+[.:])?(\w+)[.:]$/.exec(before)?.[1]
  if (holder === undefined || !/^(?:\.\w+)*(?:['"]|\n|$)/.test(after)) return false
  const { file, qualifiedName } = definition
  if (isMember(definition)) return holder === qualifiedName.split('.').at(-2)
  // A module that imports it has it too.
  return [file, ...plan.graph.referrers(file)].some(
    (one) =>
      nameOf(moduleOf(one)) === holder &&
      (one === file ||
        one.endsWith('__init__.py') ||
        plan.sheet(one).text.includes(definition.name)),
  )
}

/** `'{total}'.format(**globals())` and `'{cart.total}'.format(cart=cart)` */
function isPlaceholder(text: string, before: string, after: string, definition: Definition) {
  const endsField = /^[}.:![]/.test(after)
  if (endsField && /\{(?:\w*\.)+$/.test(before))
    return isMember(definition) && text.includes('.format')
  const isField = before.endsWith('{') ? endsField : /%\($|\$$/.test(before)
  return isField && FILLS_TEMPLATES.test(text)
}

/** `Callable[[int], 'Cart']` outside an annotation. */
async function isQuotedType(plan: Plan, { file, from }: Word) {
  const { code, expressions } = await plan.sheet(file).names()
  let open = expressions.opening(from)
  if (code[open] === '[' && /[[,]$/.test(expressions.before(open))) open = expressions.opening(open)
  const generic =
    code[open] === '['
      ? /\b(?!Literal)([A-Z]\w*|list|dict|set|tuple|type)$/
      : /\b(cast|ForwardRef)$/
  return open !== -1 && generic.test(expressions.before(open))
}

/** A class prints its name, which tests then expect in the middle of a string. */
async function isPrinted(plan: Plan, { file, from, to }: Word, definition: Definition) {
  if (definition.kind !== 'class' || kindOf(file) !== 'test') return false
  const { code, text, lines, expressions } = await plan.sheet(file).names()
  const homes = await homesOf(plan, definition)
  const isShown =
    text[to] === '(' ||
    text[from - 1] === '<' ||
    /\b(?:repr\(|__(?:qual)?name__)/.test(lines.textOf(lines.lineOf(from))) ||
    homes.some((home) => PRINTS_ITS_NAME.test(plan.sheet(home).text))
  // A string is two quotes around blanks. One that stands alone is documentation.
  const start = code.slice(0, from).trimEnd().length - 1
  return (
    isShown &&
    code[start] === '"' &&
    code[from + code.slice(from).search(/\S/)] === '"' &&
    (expressions.opening(start) !== -1 ||
      /(?:=|\bin|\bassert)(?:\s*[rbf]+)?$/.test(expressions.before(start)))
  )
}
