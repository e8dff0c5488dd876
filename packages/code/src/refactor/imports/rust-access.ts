// What a Rust module may see depends on where it hangs in the tree. A move must keep that.
import type { Plan } from '../plan.ts'
import { type Sheet, spansOf } from '../sheet.ts'
import { macrosIn } from './rust-macros.ts'
import { isUnder, lineOf, type Module, type RustModules } from './rust-modules.ts'

export const VISIBILITY = /^pub(?:\s*\(\s*(?:in\s+)?([\w:]+)\s*\))?\s*/
/** What is private unless it says `pub`. A trait's items and a variant's fields cannot say so. */
const ITEMS = `
(source_file [(function_item name: (_) @name) (struct_item name: (_) @name) (enum_item name: (_) @name)
  (type_item name: (_) @name) (const_item name: (_) @name) (static_item name: (_) @name)
  (trait_item name: (_) @name) (union_item name: (_) @name) (mod_item name: (_) @name)] @item)
(impl_item !trait body: (declaration_list [(function_item name: (_) @name) (const_item name: (_) @name)] @item))
(struct_item body: (field_declaration_list (field_declaration name: (_) @name) @item))
(struct_item name: (_) @name body: (ordered_field_declaration_list type: (_) @item))
(source_file (use_declaration argument: (_) @name) @item)`

export function scopeOf(modules: RustModules, module: Module, path: string): Module | undefined {
  const [head = '', ...rest] = path.split('::')
  return rest.reduce(
    (at: Module | undefined, part) => at && modules.next(at, part),
    modules.first(module, head, false),
  )
}

/** The narrowest way to say, in `home`, that `reach` can still see an item. */
export function visibilityFor(home: Module, reach: Module, line = lineOf(home)): string {
  const depth = line.findLastIndex((one) => isUnder(one, reach) && lineOf(reach).includes(one))
  if (depth === line.length - 1) return ''
  if (depth === line.length - 2) return 'pub(super) '
  return `pub(in ${['crate', ...line.slice(1, depth + 1).map(({ name }) => name)].join('::')}) `
}

/** `pub(super)` in the moved module meant its old parent. */
export async function keepVisibilities(
  plan: Plan,
  modules: RustModules,
  module: Module,
  parent: Module,
): Promise<void> {
  for (const inner of modules.all.filter((one) => isUnder(module, one))) {
    const sheet = plan.sheet(inner.file)
    const code = await sheet.code()
    const line = [...lineOf(parent), ...lineOf(inner).slice(lineOf(module).length - 1)]
    const bodies = await sheet.query('(mod_item body: (_) @body)')
    for (const { 0: whole, 1: path = '', index } of code.matchAll(
      /\bpub\s*\(\s*(super|in\s+[\w:]+)\s*\)\s/g,
    )) {
      if (
        path === 'super' &&
        bodies.some(({ body }) => body && body.from < index && index < body.to)
      )
        continue
      const reach = scopeOf(modules, inner, path.replace(/^in\s+/, ''))
      if (!reach || (isUnder(module, reach) && path === 'super')) continue
      const text = isUnder(module, reach) ? 'pub(crate) ' : visibilityFor(inner, reach, line)
      sheet.replace({ from: index, to: index + whole.length - 1 }, text.trimEnd())
    }
  }
}

/** A module sees what is private to its ancestors. Asks to open what it names of one that it leaves. */
export async function offerAccess(
  plan: Plan,
  modules: RustModules,
  ancestor: Module,
  module: Module,
): Promise<void> {
  const codes = await Promise.all(
    modules.all.filter((one) => isUnder(module, one)).map(({ file }) => plan.sheet(file).code()),
  )
  const words = new Set(codes.flatMap((code) => code.match(/\w+/g) ?? []))
  // What was `super` is now reached by the names of its old parents.
  if (words.has('super')) for (const { name } of lineOf(module.parent ?? module)) words.add(name)
  for (const owner of modules.all.filter(
    (one) => isUnder(ancestor, one) && !isUnder(module, one),
  )) {
    const sheet = plan.sheet(owner.file)
    const code = await sheet.code()
    if (owner === ancestor) await offerMadeFunctions(plan, sheet, words)
    const items = await sheet.query(ITEMS)
    // What it takes out of a field or a function has a type, which it need not name.
    for (const word of words)
      for (const { item } of items.filter(({ name }) => name?.text === word))
        for (const type of item?.text.replace(/\{.*/s, '').match(/\b[A-Z]\w*/g) ?? [])
          words.add(type)
    for (const { item, name } of items) {
      if (!item || !name || (sheet.isChanged(item) && /^(pub\S*\s+)?mod\b/.test(item.text)))
        continue
      const before =
        /\bpub\s*(\([^)]*\))?\s*$/.exec(code.slice(Math.max(0, item.from - 60), item.from))?.[0] ??
        ''
      const from = item.from - before.length
      const [own = '', scope] = VISIBILITY.exec(code.slice(from, from + 200)) ?? []
      const isUse = /^(pub\S*\s+)?use\b/.test(item.text)
      const names = isUse ? (name.text.match(/\w+(?=\s*(?:[,}]|$))/g) ?? []) : [name.text]
      const isTaken = (word: string) =>
        words.has(word) &&
        (!isUse ||
          codes.some((one) =>
            new RegExp(
              String.raw`\b(super|${ancestor.name || 'crate'})::(\*|\{[^;]*\b${word}\b|${word}\b)`,
            ).test(one),
          ))
      if (
        (own && !scope) ||
        scopeOf(modules, owner, scope ?? 'self') !== ancestor ||
        !names.some(isTaken)
      )
        continue
      const span = { from, to: from + own.length }
      plan.ask(sheet, span, () => sheet.replace(span, 'pub(crate) '), 'make it pub(crate)')
    }
  }
}

/** A macro may make private functions, whose names stand only where it is called. */
async function offerMadeFunctions(plan: Plan, sheet: Sheet, words: ReadonlySet<string>) {
  const { code, expressions } = await sheet.names()
  for (const { name, rules, from: start } of await macrosIn(sheet)) {
    const given = spansOf(code, new RegExp(String.raw`^${name}!\s*`, 'gm')).flatMap(
      ({ to }) => code.slice(to, expressions.closing(to)).match(/\w+/g) ?? [],
    )
    if (!given.some((word) => words.has(word))) continue
    for (const { from } of spansOf(rules, /(?=fn \$)(?<=^[ \t]*)/gm)) {
      const span = { from: start + from, to: start + from }
      const header = expressions.before(expressions.opening(span.from), 200)
      if (!/\b(?:for|trait)\b.*$/.test(header))
        plan.ask(sheet, span, () => sheet.replace(span, 'pub(crate) '), 'make it pub(crate)')
    }
  }
}
