// Rust after a module's file moves. The file's place is the module's path, so its `mod` declaration
// goes to the new parent, its submodules go along, and each path through it is spelled anew.
import type { Span } from '@forge/source'
import { isIn, type Move } from '../move.ts'
import { folderOf, isWithin, joined, nameOf } from '../paths.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import { type Sheet, spansOf, wordPattern } from '../sheet.ts'
import { keepVisibilities, offerAccess, scopeOf, VISIBILITY, visibilityFor } from './rust-access.ts'
import { attachedTo, conditionsOf, DECLARATIONS, declarationOf } from './rust-items.ts'
import { CalledMacros, sharesMacros } from './rust-macros.ts'
import { folderOfModule, isUnder, lineOf, type Module, RustModules } from './rust-modules.ts'
import { mendRustPaths } from './rust-paths.ts'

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
  const attached = attachedTo(sheet, statement.from)
  const gained = lineOf(parent).filter((one) => !isUnder(one, old))
  const lost = lineOf(old).filter((one) => !isUnder(one, parent))
  // Its macros keep their reach only if new parents take its place.
  const isSharing = sharesMacros(plan, module)
  const attributesOf = (line: Module[]) => line.flatMap((one) => conditionsOf(plan, one))
  // It stays under the conditions of the parents that it leaves, and can come under no other.
  const [left, entered] = [attributesOf(lost), attributesOf(gained)]
  const own = conditionsOf(plan, module)
  const conditions = left.filter((one) => !entered.includes(one) && !own.includes(one))
  if (
    modules.at(old.file) !== old ||
    /path\s*=/.test(attached) ||
    (isSharing && (lost.length > 0 || gained.some((one) => declarationOf(plan, one)))) ||
    entered.some((one) => !left.includes(one) && !own.includes(one))
  ) {
    throw refusal(
      'UNPROVED',
      'The module is declared inline or for its macros, or would come under a cfg. It can only be renamed in its folder.',
      [siteOf(sheet, statement.from)],
    )
  }
  const macros = await CalledMacros.of(plan, modules, module)
  for (const ancestor of lost) macros.refuseLeaving(ancestor)
  const [visibility = '', scope] =
    VISIBILITY.exec(sheet.text.slice(statement.from, statement.to)) ?? []
  const isForeign = [...users].some((user) => lineOf(user)[0] !== lineOf(module)[0])
  const reach = visibility && !scope ? undefined : scopeOf(modules, old, scope ?? 'self')
  const kept = (home: Module) =>
    scope === 'crate' || !reach ? visibility : visibilityFor(home, reach)
  declare(
    plan.sheet(parent.file),
    name,
    `${conditions.map((one) => `${one}\n`).join('')}${attached}${kept(parent)}mod ${name};${sheet.text.slice(statement.to, sheet.lines.lineEnd(statement.to))}\n`,
    macros.endIn(parent),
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
  } else if (!isSharing)
    sheet.removeStatement({ from: statement.from - attached.length, to: statement.to })

  // Each module on the way down must let the old users through.
  for (const step of gained) {
    const above = plan.sheet(step.parent?.file ?? '')
    const found = declarationOf(plan, step)
    const least = macros.endIn(step.parent ?? step)
    if (!found) {
      const wantsDocs = plan.sheet(lineOf(step)[0]?.file ?? '').text.includes('missing_docs')
      const doc = wantsDocs ? `/// The \`${step.name}\` modules.\n` : ''
      const text = `${doc}${isSharing ? '#[macro_use]\n' : ''}${kept(step.parent ?? step)}mod ${step.name};`
      if (isSharing && step.parent === old)
        above.replace({ from: statement.from - attached.length, to: statement.to }, text)
      else declare(above, step.name, `${text}\n`, least)
      continue
    }
    if (found.index < least)
      throw refusal('UNPROVED', `${step.name} is declared before a macro that the module calls.`, [
        siteOf(above, found.index),
      ])
    const from = found.index + (found[1] ?? '').length
    const [its = '', ownScope] = VISIBILITY.exec(above.text.slice(from, from + 200)) ?? []
    const seenIn =
      its && !ownScope ? undefined : scopeOf(modules, step.parent ?? step, ownScope ?? 'self')
    if (
      !seenIn ||
      (!isForeign && [...users].every((user) => isUnder(seenIn, user) || isUnder(module, user)))
    )
      continue
    const span = { from, to: from + its.length }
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

/** Among the other `mod` declarations from `least` on, in their order if they have one. */
function declare(sheet: Sheet, name: string, text: string, least: number): void {
  const all = [...sheet.text.matchAll(DECLARATIONS)].filter(
    ({ 0: whole, index }) => index >= least && !/macro_use|cfg\(test\)/.test(whole),
  )
  const alike = all.filter(([whole]) => /^pub mod/m.test(whole) === /^pub mod/m.test(text))
  const others = alike.length > 0 ? alike : all
  const next = others.find((match) => (match[2] ?? '') > name)
  const last = others.at(-1)
  // After the inner attributes.
  const top =
    /^(?:\s*(?:\/\/(?!\/).*|\/\*[\s\S]*?\*\/|#!\[[\s\S]*?\]$))*\s*/m.exec(sheet.text)?.[0].length ??
    0
  const at = next?.index ?? (last && last.index + last[0].length)
  // Its neighbour may be going, and taking the blank line after it along.
  const gone = sheet.splices.find(({ from, to }) => at !== undefined && from < at && at < to)
  if (gone) sheet.replace(gone, text + sheet.text.slice(at, gone.to))
  else if (at !== undefined)
    sheet.insert(at, /[^\n]/.test(sheet.text[at - 1] ?? '') ? `\n${text}` : text)
  else if (sheet.text === '') sheet.insert(0, text)
  else if (least > 0) sheet.insert(least, `\n${text}`)
  else sheet.insert(top, `${text}\n`)
}
