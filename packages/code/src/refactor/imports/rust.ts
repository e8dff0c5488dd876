// Rust after a module's file moves. The file's place is the module's path, so its `mod` declaration
// goes to the new parent, its submodules go along, and each path through it is spelled anew.
import type { Span } from '@forge/source'
import { isIn, type Move } from '../move.ts'
import { folderOf, isWithin, joined, nameOf } from '../paths.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import { type Sheet, spansOf, wordPattern } from '../sheet.ts'
import { folderOfModule, isUnder, lineOf, type Module, RustModules } from './rust-modules.ts'
import { attachedTo, mendRustPaths } from './rust-paths.ts'

const VISIBILITY = /^pub(?:\s*\(\s*(?:in\s+)?([\w:]+)\s*\))?\s*/
const DECLARATIONS = /^(?:(?:#\[.*\]|\/\/\/.*)\n)*(?:pub(?:\([^)]*\))? )?mod (\w+);.*\n/gm
/** What is private unless it says `pub`. A trait's items and a variant's fields cannot say so. */
const ITEMS = `
(source_file [(function_item name: (_) @name) (struct_item name: (_) @name) (enum_item name: (_) @name)
  (type_item name: (_) @name) (const_item name: (_) @name) (static_item name: (_) @name)
  (trait_item name: (_) @name) (union_item name: (_) @name) (mod_item name: (_) @name)] @item)
(impl_item !trait body: (declaration_list [(function_item name: (_) @name) (const_item name: (_) @name)] @item))
(struct_item body: (field_declaration_list (field_declaration name: (_) @name) @item))
(struct_item name: (_) @name body: (ordered_field_declaration_list type: (_) @item))
(source_file (use_declaration argument: (_) @name) @item)`

/** A module is a file and the folder of its submodules. Naming either moves both. */
export function addRustModule(move: Move, from: string, to: string): void {
  const { graph, moves } = move.plan
  const isDeclared = (file: string) => graph.dependants(file).some(({ kind }) => kind === 'mod')
  if (move.folders.size > 0) {
    if (isDeclared(`${from}.rs`)) move.addFile(`${from}.rs`, `${to}.rs`)
  } else if (isDeclared(from) && folderOfModule(from) !== folderOfModule(to)) {
    const folder = folderOfModule(from)
    if (isWithin(folder, folderOfModule(to)))
      throw refusal('BAD_ARGUMENTS', 'A module cannot move into itself.')
    if ([...graph.files].some((file) => isWithin(folder, file) && !moves.has(file)))
      move.addFolder(folder, folderOfModule(to))
  }
}

export async function mendRust(move: Move): Promise<void> {
  const { plan } = move
  const { graph } = plan
  const files = move.movedIn('rust')
  if (files.length === 0) return
  const modules = new RustModules(graph)
  for (const file of files) {
    const declarations = graph
      .dependants(file)
      .filter(({ kind, from }) => kind === 'mod' && !move.isMoved(from))
    const module = modules.at(file)
    if (module && !module.parent) refuseRoot(move, module)
    if (!module || declarations.length === 0) continue
    const folder = folderOfModule(move.placeOf(file))
    if (folder === folderOfModule(file)) continue
    const name = nameOf(folder)
    if (
      !/^[a-z_]\w*$/i.test(name) ||
      /^(self|super|crate|mod|type|use|fn|impl|match|move|ref|trait|struct|enum)$/.test(name)
    ) {
      throw refusal('BAD_ARGUMENTS', `${name} cannot be the name of a Rust module.`)
    }
    const isBeside = folderOf(folder) === folderOf(folderOfModule(file))
    const parent = isBeside
      ? (module.parent ?? module)
      : parentAt(plan, modules, module, folderOf(folder))
    if (
      parent.children.has(name) ||
      (parent.imports.has(name) && modules.next(parent, name) !== module)
    ) {
      throw refusal('CLASH', `${parent.file} has a module or an import ${name} already.`)
    }

    const users = new Set<Module>()
    const own = modules.all.filter((one) => isUnder(module, one)).map((one) => one.file)
    for (const path of new Set([...own, ...(await graph.containing(module.name))])) {
      const sheet = plan.sheet(path)
      if (isIn('rust', path))
        await mendRustPaths(
          { modules, moved: module, parent, name, onUse: (site) => users.add(site) },
          sheet,
        )
      plan.mention(sheet, `${module.parent?.name || 'crate'}::${module.name}`)
    }
    for (const user of name === module.name ? [] : users) {
      const sheet = plan.sheet(user.file)
      const [taken] = spansOf(
        await sheet.code(),
        wordPattern(name, String.raw`(?<!::\s*)`, String.raw`(?=\s*::)`),
      )
      if (taken && (user === parent || user.imports.has(module.name)))
        throw refusal('CLASH', `${name} means something else already.`, [siteOf(sheet, taken.from)])
    }
    for (const { from, at: place } of declarations) {
      const at = place ?? ([0, 0, 0, 0] as const)
      if (isBeside) plan.sheet(from).replace({ from: at[0], to: at[1] }, name)
      else if (declarations.length > 1)
        throw refusal(
          'UNPROVED',
          `Several files declare ${file}. It can only be renamed in its folder.`,
        )
      else
        await reparent(plan, {
          modules,
          module,
          parent,
          name,
          users,
          statement: { from: at[2], to: at[3] },
        })
    }
  }
}

/** Cargo finds a crate's root by its place, unless the manifest names it, which is then mended. */
function refuseRoot(move: Move, { file, children }: Module): void {
  const { graph } = move.plan
  const manifest = [...graph.files].findLast(
    (path) => nameOf(path) === 'Cargo.toml' && isWithin(folderOf(path), file),
  )
  if (manifest === undefined || move.isMoved(manifest)) return
  const isNamed = graph.read(manifest)?.text.includes(`${nameOf(file)}"`)
  const isAutomatic = /(^|\/)(src\/(lib|main)|build)\.rs$/.test(file)
  const leavesModules = [...children.values()].some(
    (child) => child.file !== file && !move.isMoved(child.file),
  )
  if ((isAutomatic && !isNamed) || (leavesModules && move.changesFolder(file))) {
    throw refusal(
      'UNPROVED',
      `${file} is the root of a crate, which Cargo and its modules find by its place.`,
    )
  }
}

/** The module whose submodules lie in `folder`. A missing one is made. */
function parentAt(plan: Plan, modules: RustModules, moved: Module, folder: string): Module {
  const [root = moved] = lineOf(moved)
  if (folder === folderOf(root.file)) return root
  if (!isWithin(folderOf(root.file), folder)) {
    throw refusal(
      'UNPROVED',
      `${folder} lies outside the module's crate, and Forge cannot work out another crate's dependencies.`,
    )
  }
  const above = parentAt(plan, modules, moved, folderOf(folder))
  const name = nameOf(folder)
  const known = above.children.get(name)
  if (known && folderOfModule(known.file) === folder) return known
  if (known || !/^[a-z_]\w*$/i.test(name))
    throw refusal('UNPROVED', `${folder} is not the folder of a module ${name}.`)
  const usesModFiles = modules.all.some(({ file }) => nameOf(file) === 'mod.rs')
  const file = usesModFiles ? joined(folder, 'mod.rs') : `${folder}.rs`
  plan.create(file)
  const made: Module = {
    name,
    file,
    parent: above,
    children: new Map(),
    imports: new Map(),
    globs: [],
  }
  above.children.set(name, made)
  return made
}

interface Reparenting {
  modules: RustModules
  module: Module
  parent: Module
  name: string
  users: ReadonlySet<Module>
  statement: Span
}

async function reparent(
  plan: Plan,
  { modules, module, parent, name, users, statement }: Reparenting,
): Promise<void> {
  const old = module.parent ?? module
  const sheet = plan.sheet(old.file)
  const start = sheet.lines.lineStart(statement.from)
  const attached = attachedTo(sheet, statement.from)
  const gained = lineOf(parent).filter((one) => !isUnder(one, old))
  const lost = lineOf(old).filter((one) => !isUnder(one, parent))
  const attributesOf = (line: Module[]) =>
    line.flatMap(
      (one) => declarationOf(plan, one)?.[0].match(/^#\[(?:cfg\(|macro_use).*\n/gm) ?? [],
    )
  // It stays under the conditions of the parents that it leaves, and can come under no other.
  const [left, entered] = [attributesOf(lost), attributesOf(gained)]
  const conditions = left.filter((one) => !entered.includes(one) && !attached.includes(one))
  if (
    modules.at(old.file) !== old ||
    /macro_use|path\s*=/.test([attached, ...left, ...entered].join()) ||
    entered.some((one) => !left.includes(one) && !attached.includes(one))
  ) {
    throw refusal(
      'UNPROVED',
      'The module is declared inline or for its macros, or would come under a cfg. It can only be renamed in its folder.',
      [siteOf(sheet, statement.from)],
    )
  }
  const [visibility = '', scope] =
    VISIBILITY.exec(sheet.text.slice(statement.from, statement.to)) ?? []
  const isForeign = [...users].some((user) => lineOf(user)[0] !== lineOf(module)[0])
  const reach = visibility && !scope ? undefined : scopeOf(modules, old, scope ?? 'self')
  const kept = (home: Module) =>
    scope === 'crate' || !reach ? visibility : visibilityFor(home, reach)
  declare(
    plan.sheet(parent.file),
    name,
    `${attached}${conditions.join('')}${kept(parent)}mod ${name};${sheet.text.slice(statement.to, sheet.lines.lineEnd(statement.to))}\n`,
  )
  const isBare =
    sheet.text.trim() === (attached + sheet.text.slice(statement.from, statement.to)).trim() &&
    lost.includes(old) &&
    !old.imports.size
  const emptied = isBare ? declarationOf(plan, old) : undefined
  const isNamed =
    emptied &&
    (await plan.graph.containing(`${old.name}::`)).some(
      (file) =>
        spansOf(plan.sheet(file).text, wordPattern(old.name, '', `(?=::)(?!::${module.name})`))
          .length > 0,
    )
  if (emptied && old.parent && !isNamed && !modules.all.some((one) => one.imports.has(old.name))) {
    plan.removals.add(old.file)
    plan
      .sheet(old.parent.file)
      .replace({ from: emptied.index, to: emptied.index + emptied[0].length }, '')
  } else sheet.removeStatement({ from: start - attached.length, to: statement.to })

  // Each module on the way down must let the old users through.
  for (const step of gained) {
    const above = plan.sheet(step.parent?.file ?? '')
    const found = declarationOf(plan, step)
    if (!found) {
      const wantsDocs = plan.sheet(lineOf(step)[0]?.file ?? '').text.includes('missing_docs')
      const doc = wantsDocs ? `/// The \`${step.name}\` modules.\n` : ''
      declare(above, step.name, `${doc}${kept(step.parent ?? step)}mod ${step.name};\n`)
      continue
    }
    const from = found.index + found[0].search(/^(pub|mod )/m)
    const [own = '', ownScope] = VISIBILITY.exec(above.text.slice(from, from + 200)) ?? []
    const seenIn =
      own && !ownScope ? undefined : scopeOf(modules, step.parent ?? step, ownScope ?? 'self')
    if (
      !seenIn ||
      (!isForeign && [...users].every((user) => isUnder(seenIn, user) || isUnder(module, user)))
    )
      continue
    const span = { from, to: from + own.length }
    plan.ask(
      above,
      span,
      () => above.replace(span, isForeign ? 'pub ' : 'pub(crate) '),
      `make it ${isForeign ? 'pub' : 'pub(crate)'}`,
    )
  }
  await keepVisibilities(plan, modules, module, parent)
  for (const ancestor of lost) await offerAccess(plan, modules, ancestor, module)
}

function declarationOf(plan: Plan, { parent, name }: Module) {
  return (
    parent &&
    [...plan.sheet(parent.file).text.matchAll(DECLARATIONS)].find((match) => match[1] === name)
  )
}

/** Among the other `mod` declarations, in their order if they have one. They may follow macros. */
function declare(sheet: Sheet, name: string, text: string): void {
  const all = [...sheet.text.matchAll(DECLARATIONS)].filter(
    ([whole]) => !/macro_use|cfg\(test\)/.test(whole),
  )
  const alike = all.filter(([whole]) => /^pub mod/m.test(whole) === /^pub mod/m.test(text))
  const others = alike.length > 0 ? alike : all
  const next = others.find((match) => (match[1] ?? '') > name)
  const last = others.at(-1)
  // After the inner attributes, and after any macro that the module may use.
  const top =
    /^(?:\s*(?:\/\/(?!\/).*|\/\*[\s\S]*?\*\/|#!\[[\s\S]*?\]$))*\s*/m.exec(sheet.text)?.[0].length ??
    0
  const at = next?.index ?? (last && last.index + last[0].length)
  // Its neighbour may be going, and taking the blank line after it along.
  const gone = sheet.splices.find(({ from, to }) => at !== undefined && from < at && at < to)
  if (gone) sheet.replace(gone, text + sheet.text.slice(at, gone.to))
  else if (at !== undefined) sheet.insert(at, text)
  else if (sheet.text === '') sheet.insert(0, text)
  else if (/macro_rules|macro_use/.test(sheet.text)) sheet.insert(sheet.text.length, `\n${text}`)
  else sheet.insert(top, `${text}\n`)
}

function scopeOf(modules: RustModules, module: Module, path: string): Module | undefined {
  const [head = '', ...rest] = path.split('::')
  return rest.reduce(
    (at: Module | undefined, part) => at && modules.next(at, part),
    modules.first(module, head, false),
  )
}

/** The narrowest way to say, in `home`, that `reach` can still see an item. */
function visibilityFor(home: Module, reach: Module, line = lineOf(home)): string {
  const depth = line.findLastIndex((one) => isUnder(one, reach) && lineOf(reach).includes(one))
  if (depth === line.length - 1) return ''
  if (depth === line.length - 2) return 'pub(super) '
  return `pub(in ${['crate', ...line.slice(1, depth + 1).map(({ name }) => name)].join('::')}) `
}

/** `pub(super)` in the moved module meant its old parent. */
async function keepVisibilities(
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
async function offerAccess(
  plan: Plan,
  modules: RustModules,
  ancestor: Module,
  module: Module,
): Promise<void> {
  const codes = await Promise.all(
    modules.all.filter((one) => isUnder(module, one)).map(({ file }) => plan.sheet(file).code()),
  )
  const words = new Set(codes.flatMap((code) => code.match(/\w+/g) ?? []))
  for (const owner of modules.all.filter(
    (one) => isUnder(ancestor, one) && !isUnder(module, one),
  )) {
    const sheet = plan.sheet(owner.file)
    const code = await sheet.code()
    for (const { item, name } of await sheet.query(ITEMS)) {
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
