// Spells a moved Python module anew in each import, and in the dotted names that lead through it.
import { escapeRegex, type Span } from '@forge/source'
import { addItem, removeItems } from '../lists.ts'
import type { Move } from '../move.ts'
import { folderOf, isWithin, joined, nameOf, rebased, wayTo } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import { holds, type Sheet, spansOf, wordPattern } from '../sheet.ts'
import {
  absoluteName,
  addAfter,
  type Imported,
  moduleOf,
  type PythonImport,
  pythonImports,
  relativeName,
  spelled,
} from './python-modules.ts'

export class ModuleNames {
  readonly #move: Move
  readonly #from: string
  readonly #to: string
  /** The folders that the module's absolute names were seen to count from. */
  readonly roots = new Set<string>()

  constructor(move: Move, from: string, to: string) {
    this.#move = move
    this.#from = from
    this.#to = to
  }

  async mend(sheet: Sheet): Promise<void> {
    const imports = await pythonImports(this.#move.plan, sheet)
    for (const one of imports) {
      if (one.module === undefined) continue
      if (one.root !== undefined && isWithin(this.#from, one.module)) this.roots.add(one.root)
      if (one.kind === 'from') await this.#mendFrom(sheet, one, imports)
      else await this.#mendImport(sheet, one, imports)
      await this.#mendChains(sheet, one, imports)
    }
    await this.#checkSideEffects(sheet, imports)
  }

  #placeOf(module: string): string {
    return rebased(module, this.#from, this.#to) ?? module
  }

  /** The name of a module for one import, in its style: relative or absolute. */
  #nameFor(sheet: Sheet, one: PythonImport, module: string): string {
    const { filesAfter } = this.#move
    const root = one.root === undefined ? undefined : this.#move.placeOf(one.root)
    const relative =
      one.spec.startsWith('.') && relativeName(filesAfter, this.#move.placeOf(sheet.file), module)
    const name = relative || absoluteName(filesAfter, module, root)
    if (name) return name
    throw refusal(
      'UNREACHABLE',
      `Python could not import ${module}: each part of its name must be an identifier.`,
      [siteOf(sheet, one.at.from)],
    )
  }

  #mendModule(sheet: Sheet, one: PythonImport): string {
    const module = this.#placeOf(one.module ?? '')
    const isSame =
      module === one.module && !(one.spec.startsWith('.') && this.#move.changesFolder(sheet.file))
    if (
      one.root === folderOf(sheet.file) &&
      module === one.module &&
      this.#move.changesFolder(sheet.file)
    ) {
      const place = this.#move.placeOf(sheet.file)
      this.#move.plan.notes.add(
        `Not proved: ${place} imports ${one.spec}, so ${one.root || 'the root'} must be on its path.`,
      )
    }
    const name = isSame ? one.spec : this.#nameFor(sheet, one, module)
    if (name !== one.spec) sheet.replace(one.at, name)
    return name
  }

  /** Whether `name`, taken from the package `module`, is the module that moves. */
  async #isMovedIn(module: string | undefined, name: string): Promise<boolean> {
    if (module === undefined || joined(module, name) !== this.#from || this.#from === this.#to)
      return false
    // `from .parse import parse` hides the module behind the function.
    const file = joined(module, '__init__.py')
    if (!this.#move.plan.graph.files.has(file)) return true
    const sheet = this.#move.plan.sheet(file)
    const own = (await pythonImports(this.#move.plan, sheet)).filter((one) => one.module === module)
    const bindings = (await sheet.names()).top.names.get(name) ?? []
    return bindings.every(({ at }) =>
      own.some(({ statement }) => statement.from <= at && at < statement.to),
    )
  }

  async #mendFrom(
    sheet: Sheet,
    one: PythonImport,
    imports: readonly PythonImport[],
  ): Promise<void> {
    const item = one.names.find(({ name }) => name === nameOf(this.#from))
    if (!item || !(await this.#isMovedIn(one.module, item.name)))
      return void this.#mendModule(sheet, one)

    const text = await this.#rebind(sheet, item, imports)
    const parent = folderOf(this.#to)
    if (parent === one.module) {
      this.#mendModule(sheet, one)
      return sheet.replace(item, text)
    }
    const isTop = !this.#nameFor(sheet, one, this.#to).includes('.')
    const statement = isTop
      ? `import ${text}`
      : `from ${this.#nameFor(sheet, one, parent)} import ${text}`
    const sameLine = (other: PythonImport) =>
      other.module === parent && other.kind === 'from' && other.names[0]?.name !== '*'
    const above = imports[imports.indexOf(one) - 1]
    const isOnePerLine = new Set(imports.map(({ spec }) => spec)).size < imports.length
    if (one.names.length > 1) {
      this.#mendModule(sheet, one)
      removeItems(sheet, one.names, [item])
      addAfter(sheet, one.statement, statement)
    } else if (
      above &&
      sameLine(above) &&
      !isOnePerLine &&
      /^\)?\n[ \t]*$/.test(sheet.text.slice(above.statement.to, one.statement.from)) &&
      columnOf(sheet, above) === columnOf(sheet, one)
    ) {
      addItem(sheet, above.names, text)
      sheet.replace({ from: above.statement.to, to: one.statement.to }, '')
    } else if (isTop) sheet.replace(one.statement, statement)
    else {
      sheet.replace(one.at, this.#nameFor(sheet, one, parent))
      sheet.replace(item, text)
    }
  }

  /** The item under the module's new name. Its uses follow where nothing else can mean them. */
  async #rebind(sheet: Sheet, item: Imported, imports: readonly PythonImport[]): Promise<string> {
    const name = nameOf(this.#to)
    const local = item.alias ?? item.name
    if (name === item.name) return spelled(item)
    if (local === name) return name
    const { graph } = this.#move.plan
    const isOffered =
      (sheet.file.endsWith('__init__.py') && moduleOf(sheet.file) !== folderOf(this.#from)) ||
      new RegExp(`['"]${escapeRegex(local)}['"]`).test(
        /__all__[^\])]*/.exec(sheet.text)?.[0] ?? '',
      ) ||
      graph
        .dependants(sheet.file)
        .some(
          ({ bindings, to }) =>
            moduleOf(to) !== folderOf(this.#from) &&
            bindings?.some((one) => one.imported === local || one.local === undefined),
        )
    const isOnly = ((await sheet.names()).top.names.get(local)?.length ?? 0) === 1
    if (item.alias || isOffered || !isOnly || (await sheet.mentions(name)))
      return spelled({ name, alias: local })
    for (const use of await usesOf(sheet, local, imports)) sheet.replace(use, name)
    return name
  }

  async #mendImport(
    sheet: Sheet,
    one: PythonImport,
    imports: readonly PythonImport[],
  ): Promise<void> {
    if (one.kind === 'dynamic_import' && sheet.text.slice(one.at.from, one.at.to) !== one.spec) {
      if (this.#placeOf(one.module ?? '') === one.module) return
      throw refusal('UNPROVED', 'An import gives its package apart. Spell its whole name first.', [
        siteOf(sheet, one.at.from),
      ])
    }
    const name = this.#mendModule(sheet, one)
    const [item] = one.names
    if (name === one.spec || !item) return
    if (item.alias === name) sheet.replace({ from: one.at.to, to: item.to }, '')
    if (item.alias) return

    const [oldTop = '', newTop = ''] = [one.spec, name].map((dotted) => dotted.split('.')[0])
    const isImported = imports.some(
      (other) =>
        other.kind === 'import' && !other.names[0]?.alias && other.spec.split('.')[0] === newTop,
    )
    if (newTop !== oldTop && !isImported && (await sheet.mentions(newTop))) {
      if (oldTop === one.spec) return sheet.insert(one.at.to, ` as ${oldTop}`)
      throw refusal('CLASH', `${newTop} means something else in a file that would import it.`, [
        siteOf(sheet, one.at.from),
      ])
    }
    // The name that leads to the moved module changes, and what follows it stays.
    const depth =
      one.spec.split('.').length -
      wayTo(this.#from, one.module ?? '')
        .split('/')
        .filter(Boolean).length
    const rest = one.spec
      .split('.')
      .slice(Math.max(depth, 1))
      .map((part) => `.${part}`)
      .join('')
    const [before, after] = [one.spec, name].map((dotted) =>
      dotted.slice(0, dotted.length - rest.length),
    )
    for (const use of await usesOf(sheet, oldTop, imports)) {
      const span = { from: use.from, to: use.from + (before ?? '').length }
      if (wordPattern(before ?? '', '^').test(sheet.text.slice(span.from, span.to + 1)))
        sheet.replace(span, after ?? '')
      else if (oldTop !== newTop) addAfter(sheet, one.statement, `import ${oldTop}`)
    }
  }

  /** `pkg.old.f()`, where only `pkg` is imported. */
  async #mendChains(
    sheet: Sheet,
    one: PythonImport,
    imports: readonly PythonImport[],
  ): Promise<void> {
    for (const { name, alias } of one.names) {
      const isTop = one.kind === 'import' && !alias
      const local = alias ?? name.split('.')[0] ?? ''
      const module = isTop
        ? one.root !== undefined && joined(one.root, local)
        : one.kind === 'import'
          ? one.module
          : joined(one.module ?? '', name)
      if (!module || module === this.#from || !isWithin(module, this.#from)) continue
      if (!(await this.#isMovedIn(folderOf(this.#from), nameOf(this.#from)))) continue
      const chain = `.${wayTo(module, this.#from).replaceAll('/', '.')}`
      const isDirect =
        isTop &&
        imports.some(
          (other) =>
            other.kind === 'import' &&
            !other.names[0]?.alias &&
            isWithin(this.#from, other.module ?? '.'),
        )
      for (const { to } of isDirect ? [] : await usesOf(sheet, local, imports)) {
        const span = { from: to, to: to + chain.length }
        if (sheet.text.slice(span.from, span.to) !== chain || /\w/.test(sheet.text[span.to] ?? ''))
          continue
        if (!isWithin(module, this.#to)) {
          throw refusal(
            'UNPROVED',
            `This reaches the module through ${local}, which it would leave. Import it by name first.`,
            [siteOf(sheet, to)],
          )
        }
        sheet.replace(span, `.${wayTo(module, this.#to).replaceAll('/', '.')}`)
      }
    }
  }

  /** In `__init__.py`, importing from a submodule also binds its name, and `__all__` may list it. */
  async #checkSideEffects(sheet: Sheet, imports: readonly PythonImport[]): Promise<void> {
    const name = nameOf(this.#from)
    if (
      sheet.file !== joined(folderOf(this.#from), '__init__.py') ||
      (await sheet.names()).top.names.has(name)
    )
      return
    const all = /__all__[^\])]*/.exec(sheet.text)
    const listed = spansOf(all?.[0] ?? '', wordPattern(name, `(?<=['"])`, `(?=['"])`)).map(
      ({ from, to }) => ({ from: from + (all?.index ?? 0), to: to + (all?.index ?? 0) }),
    )
    const uses = [
      ...(await usesOf(sheet, name, imports)),
      ...((await sheet.code()).includes('import *') ? [] : listed),
    ]
    if (uses.length === 0 || folderOf(this.#to) === folderOf(this.#from)) {
      for (const use of uses) sheet.replace(use, nameOf(this.#to))
      return
    }
    // In another package, it has to be imported by name.
    const loader = imports.find(({ module }) => module === this.#from)
    const parent = loader && this.#nameFor(sheet, loader, folderOf(this.#to))
    if (!loader || !parent)
      throw refusal(
        'UNPROVED',
        `The package names ${name} as its own submodule. Import it by name first.`,
        uses.map(({ from }) => siteOf(sheet, from)),
      )
    const item = spelled({ name: nameOf(this.#to), alias: nameOf(this.#to) === name ? '' : name })
    addAfter(sheet, loader.statement, `from ${parent} import ${item}`)
  }
}

function columnOf(sheet: Sheet, { statement }: PythonImport): number {
  return statement.from - sheet.lines.lineStart(statement.from)
}

async function usesOf(
  sheet: Sheet,
  name: string,
  imports: readonly PythonImport[],
): Promise<Span[]> {
  const uses = await sheet.freeUses(name)
  return uses.filter(
    (use) =>
      !imports.some(({ statement, kind }) => kind !== 'dynamic_import' && holds(statement, use)),
  )
}
