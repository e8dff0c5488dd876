// Moves a top-level declaration between two modules of JavaScript, TypeScript or Python. It takes the
// imports that it needs, the two files import from each other what they must, and its users follow.
import { dependencyClosure } from '@forge/graph'
import type { Span } from '@forge/source'
import { moduleOf, pythonImports } from '../imports/python-modules.ts'
import { removeItems } from '../lists.ts'
import { isIn } from '../move.ts'
import { nameOf } from '../paths.ts'
import { append, type Piece } from '../piece.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import { escaped, holds, type Sheet, spansOf } from '../sheet.ts'
import { type Bound, dropUnused, isListed, type ModuleImports } from './imports.ts'
import { PythonImports } from './python-imports.ts'
import { ScriptImports } from './script-imports.ts'

const ASSIGNED = /^\s*(?:[-+*/%|&^?]{0,2}=(?![=>])|\+\+|--)/

export async function importsOf(plan: Plan, sheet: Sheet, model = sheet): Promise<ModuleImports> {
  if (isIn('python', sheet.file))
    return new PythonImports(plan, sheet, await pythonImports(plan, sheet), model)
  return new ScriptImports(plan, sheet, await sheet.code(), model)
}

/** `mock.patch('shop.cart.total')` and an entry point `shop.cart:total` name the old module. */
async function listDottedNames(plan: Plan, source: Sheet, name: string): Promise<void> {
  const dotted = new RegExp(
    String.raw`\b${escaped(nameOf(moduleOf(source.file)))}[.:]${name}\b`,
    'g',
  )
  for (const file of await plan.graph.containing(name)) {
    if (!plan.graph.read(file)) continue
    const sheet = plan.sheet(file)
    for (const { from } of spansOf(sheet.text, dotted))
      if (!isIn('python', file) || !(await sheet.names()).isCode(from))
        plan.mentions.push(siteOf(sheet, from))
  }
}

export class ModuleMove {
  readonly #plan: Plan
  readonly #piece: Piece
  readonly #source: Sheet
  readonly #target: Sheet
  readonly #isPython: boolean
  readonly #imports = new Map<Sheet, ModuleImports>()
  /** The files that the target comes to import. */
  readonly #needed = new Set<string>()
  /** The source must still offer the name, to users that cannot follow it. */
  #isPassedOn = false
  /** Where one of the two files reads a value of the other while it loads. */
  #earlyUse: Span | undefined

  constructor(plan: Plan, piece: Piece, to: string) {
    this.#plan = plan
    this.#piece = piece
    this.#source = piece.sheet
    this.#target = plan.graph.files.has(to) ? plan.sheet(to) : plan.create(to)
    this.#isPython = isIn('python', to)
  }

  async run(): Promise<void> {
    const { graph } = this.#plan
    const [source, target] = [this.#source, this.#target]
    const { name, symbols, spans } = this.#piece
    const headers = symbols.map(({ from, nameFrom }) => source.text.slice(from, nameFrom))
    const isModule = ({ file, text }: Sheet) =>
      graph.facts(file)?.esm || !/\brequire\(|\bexports\b/.test(text)
    if (
      !this.#isPython &&
      (!isModule(source) ||
        !isModule(target) ||
        headers.some((header) => /\bexport\s+default\b/.test(header)))
    ) {
      throw refusal(
        'UNPROVED',
        'Forge moves named declarations between ES modules, and no default export or CommonJS.',
      )
    }
    const isExported = this.#isPython || headers.some((header) => /\bexport\b/.test(header))
    const mine = (await this.#importsOf(target)).all.filter(
      (one) => one.target === source.file && one.imported === name,
    )
    if ((await target.freeUses(name)).length > 0 && !mine.some(({ local }) => local === name)) {
      throw refusal('CLASH', `${name} means something else in ${target.file}.`)
    }

    const wasListed = !isExported && (await this.#unlist())
    await this.#takeNeeds()
    if (isExported || wasListed)
      for (const file of graph.referrers(source.file)) await this.#mendUser(this.#plan.sheet(file))
    const staying = (await source.freeUses(name)).filter(
      (use) => !this.#leaves(use) && !source.isChanged(use),
    )
    await this.#refuseAssignment(name, staying)
    const imports = await this.#importsOf(source)
    const isUsed =
      staying.length > 0 || isListed(source, name) || (this.#isPython && this.#isPassedOn)
    const wish = { imported: name, local: name, isType: this.#isType(symbols) }
    if (isUsed) imports.add({ ...wish, spec: this.#spec(imports, target.file) })
    if (this.#isPassedOn && !this.#isPython)
      imports.add({ ...wish, spec: this.#spec(imports, target.file), isPassedOn: true })
    if (!isExported) for (const symbol of symbols) await this.#export(symbol.from)
    const isShared = graph
      .referrers(source.file)
      .some((file) => this.#plan.sheet(file).text.includes(name))
    if (isShared) await this.#noteEarlyUse(symbols, staying)
    this.#checkCircle(isUsed || this.#isPassedOn)
    if (this.#isPython) await listDottedNames(this.#plan, source, name)

    const gap = this.#isPython ? '\n\n' : '\n'
    const text = spans.map((span) => source.lift(span)).join(`\n${gap}`)
    for (const span of spans) source.removeStatement(span)
    let hasHeader = false
    for (const each of this.#imports.values()) {
      await dropUnused(each)
      hasHeader = (each.write() && each.sheet === target) || hasHeader
    }
    const before = await this.#firstUser(mine)
    if (before === undefined) append(target, text, gap, hasHeader)
    else target.insert(before, `${text}\n${gap}`)
    const directive = /^(['"])use (client|server)\1;?/m.exec(source.text)?.[0]
    if (directive && target.text === '' && !this.#isType(symbols))
      target.insertFirst(0, `${directive}\n\n`)
  }

  /** The target imports what the declaration used of its old file. */
  async #takeNeeds(): Promise<void> {
    const [source, target] = [this.#source, this.#target]
    const [from, to] = [await this.#importsOf(source), await this.#importsOf(target)]
    const { top, symbols, code } = await source.names()
    if (target.text === '' && /^from __future__ import annotations/m.test(code))
      to.add({ spec: '__future__', imported: 'annotations', local: 'annotations' })
    if (
      this.#piece.spans.some((span) =>
        /\b(import\.meta|__file__|__name__|__dirname|__filename|global)\b|\b(import|require)\(\s*['"`]\.|^\s+from \./m.test(
          source.text.slice(span.from, span.to),
        ),
      )
    ) {
      this.#plan.notes.add(`Not proved: ${this.#piece.name} speaks of its own file or module.`)
    }
    for (const bound of from.all.filter(
      ({ local, isPassedOn }) => local === undefined && !isPassedOn,
    ))
      this.#carry(bound, to)
    // An import of React that nothing names is there for JSX.
    const react = from.all.find(({ local }) => local === 'React')
    if (
      react &&
      !to.all.some(({ local }) => local === 'React') &&
      this.#piece.spans.some((span) => /<\/|\/>/.test(code.slice(span.from, span.to))) &&
      (await source.freeUses('React')).every((use) => holds(react.statement, use))
    )
      this.#carry(react, to)

    for (const name of new Set([
      ...top.names.keys(),
      ...from.all.flatMap(({ local, isPassedOn }) => (isPassedOn ? [] : (local ?? []))),
    ])) {
      const uses =
        name === this.#piece.name
          ? []
          : (await source.freeUses(name)).filter((use) => this.#leaves(use))
      const [use] = uses
      const imported = from.all.filter(
        ({ local, isPassedOn, statement }) =>
          local === name && !isPassedOn && !this.#leaves(statement),
      )
      if (!use || (imported.length === 0 && !top.names.has(name))) continue
      const [bound] = imported
      if (bound?.target === target.file) {
        if (bound.imported === '*' || bound.imported === 'default')
          throw refusal(
            'UNPROVED',
            `It reaches ${target.file} through ${name}. Import what it needs by name first.`,
            [siteOf(source, use.from)],
          )
        for (const each of uses) source.replace(each, bound.imported)
        continue
      }
      const there = to.all.find(({ local, isPassedOn }) => local === name && !isPassedOn)
      const isSame =
        there &&
        (bound
          ? there.imported === bound.imported &&
            (there.target ?? there.spec) === (bound.target ?? bound.spec)
          : there.target === source.file && there.imported === name)
      if (
        isSame &&
        there.isType &&
        !(bound?.isType ?? this.#isType(symbols.filter((one) => one.qualifiedName === name)))
      )
        to.remove(there)
      else if (isSame) {
        continue
      } else if (
        (await target.freeUses(name)).length > 0 &&
        !(bound?.imported === '*' && there?.imported === '*' && this.#isPython)
      ) {
        throw refusal(
          'CLASH',
          `${this.#piece.name} needs ${name}, which means something else in ${target.file}.`,
        )
      }
      if (
        imported.some(
          ({ statement }) => source.lines.lineStart(statement.from) !== statement.from,
        ) &&
        this.#isPython
      ) {
        throw refusal(
          'UNPROVED',
          `${name} is imported under a condition. Import it in ${target.file} first.`,
          [siteOf(source, use.from)],
        )
      }
      for (const each of imported) this.#carry(each, to)
      if (bound) continue

      await this.#refuseAssignment(name, uses)
      const declared = symbols.filter((one) => one.qualifiedName === name)
      const offered = this.#plan.graph
        .facts(source.file)
        ?.exports?.find((one) => (one.local ?? one.name) === name && !one.from)?.name
      if (!this.#isPython && !offered) {
        if (declared.length === 0)
          throw refusal('UNPROVED', `${name} must be exported, and is no plain declaration.`, [
            siteOf(source, use.from),
          ])
        for (const { from: start } of declared) await this.#export(start)
        this.#plan.notes.add(`Exported ${name} from ${source.file}.`)
      }
      to.add({
        spec: this.#spec(to, source.file),
        imported: offered ?? name,
        local: name,
        isType: this.#isType(declared),
      })
      if (!this.#isType(declared)) this.#needed.add(source.file)
      await this.#noteEarlyUse(declared, uses)
    }
  }

  #carry(bound: Bound, to: ModuleImports): void {
    const { target, spec, imported, local, isType = false } = bound
    if (target === undefined && spec.startsWith('.'))
      throw refusal('UNPROVED', `The import of ${spec} in ${this.#source.file} leads to no file.`)
    to.add({
      spec: target === undefined ? spec : this.#spec(to, target, bound),
      imported,
      local,
      isType,
    })
    if (target !== undefined && !isType) this.#needed.add(target)
  }

  async #mendUser(sheet: Sheet): Promise<void> {
    const { graph } = this.#plan
    const { name, symbols } = this.#piece
    const [source, target] = [this.#source.file, this.#target.file]
    const isOpen =
      graph.facts(sheet.file)?.exports?.some((one) => one.name === '*') ||
      (this.#isPython && sheet.text.includes('import *'))
    if (!sheet.text.includes(name) && !isOpen) return
    const imports = await this.#importsOf(sheet)
    const isTarget = sheet === this.#target
    const wish = { imported: name, local: name, isType: this.#isType(symbols) }
    const edges = graph.dependencies(sheet.file).filter(({ to }) => to === source)
    const isUnread = edges.some(
      ({ at = [0] }) =>
        !imports.all.some(({ statement }) => holds(statement, { from: at[0], to: at[0] })),
    )
    if (isUnread && sheet.text.includes(name)) this.#passOn(`${sheet.file} loads it at run time`)

    for (const bound of imports.all) {
      const isSubmodule =
        this.#isPython &&
        bound.imported === nameOf(moduleOf(source)) &&
        edges.some(
          ({ at, evidence }) => evidence.basis === 'submodule' && at?.[2] === bound.statement.from,
        )
      if (bound.target !== source && !isSubmodule) continue
      const isWhole = bound.imported === '*' || isSubmodule
      if (!isWhole && bound.imported !== name) continue
      const spec = isTarget ? '' : imports.specTo(target, bound)
      if (spec === undefined || (isWhole && bound.isPassedOn && bound.local))
        this.#passOn(`${sheet.file} ${spec ? 'offers it whole' : `cannot import ${target}`}`)
      else if (!isWhole) {
        imports.remove(bound)
        if (!isTarget) imports.add({ ...bound, spec }, bound)
        else if (bound.local !== name) {
          if (bound.isPassedOn)
            throw refusal('UNPROVED', `${target} passes ${name} on under another name.`)
          for (const use of await sheet.freeUses(bound.local ?? ''))
            if (!holds(bound.statement, use)) sheet.replace(use, name)
        }
      } else if (bound.local === undefined) {
        const hasAll = imports.all.some(
          (other) => other.target === target && other.local === undefined,
        )
        const isWanted =
          bound.isPassedOn || sheet.file.endsWith('__init__.py') || (await sheet.mentions(name))
        if (!isTarget && !hasAll && isWanted)
          imports.add({ ...wish, spec, isPassedOn: bound.isPassedOn ?? false }, bound)
      } else {
        const prefix =
          this.#isPython && !isSubmodule && bound.local === bound.spec.split('.')[0]
            ? bound.spec
            : bound.local
        const uses = (await sheet.freeUses(bound.local)).map(({ from }) => ({
          from,
          to: from + `${prefix}.${name}`.length,
        }))
        const members = uses.filter(
          ({ from, to }) =>
            sheet.text.slice(from, to) === `${prefix}.${name}` &&
            !/[\w$]/.test(sheet.text[to] ?? ''),
        )
        const isTaken = !isTarget && (await sheet.mentions(name))
        if (isTaken) this.#passOn(`${sheet.file} may reach it through ${prefix}`)
        if (isTaken || members.length === 0) continue
        for (const span of members) sheet.replace(span, name)
        if (!isTarget)
          imports.add({ ...wish, isType: wish.isType || Boolean(bound.isType), spec }, bound)
      }
    }
  }

  /** Takes the name out of `export { … }`, and returns whether it stood there. */
  async #unlist(): Promise<boolean> {
    const source = this.#source
    for (const { 0: whole, 1: list = '', index } of (await source.code()).matchAll(
      /^export\s+(?:type\s+)?\{([^}]*)\}(?!\s*from\b)/gm,
    )) {
      const start = index + whole.indexOf('{') + 1
      const items = spansOf(list, /[^\s,](?:[^,]*[^\s,])?/g).map(({ from, to }) => ({
        from: start + from,
        to: start + to,
      }))
      const own = items.filter(
        ({ from, to }) => source.text.slice(from, to).replace(/^type\s+/, '') === this.#piece.name,
      )
      if (own.length === 0) continue
      if (own.length === items.length)
        source.removeStatement({ from: index, to: index + whole.length })
      else removeItems(source, items, own)
      return true
    }
    return false
  }

  #passOn(why: string): void {
    if (!this.#isPassedOn)
      this.#plan.notes.add(
        `${this.#source.file} still passes ${this.#piece.name} on, since ${why}.`,
      )
    this.#isPassedOn = true
  }

  /** Only the module that declares a variable can assign to it. */
  async #refuseAssignment(name: string, uses: readonly Span[]): Promise<void> {
    const code = await this.#source.code()
    const isGlobal = new RegExp(String.raw`^\s*global\s.*\b${name}\b`, 'm').test(code)
    const assigned = uses.find(
      ({ from, to }) =>
        (this.#isPython && isGlobal) ||
        (ASSIGNED.test(code.slice(to, to + 6)) &&
          !/[:|&<]\s*$/.test(code.slice(Math.max(0, from - 4), from))) ||
        /(\+\+|--)$/.test(code.slice(from - 2, from)),
    )
    if (assigned)
      throw refusal('UNPROVED', `${name} would be assigned outside the module that declares it.`, [
        siteOf(this.#source, assigned.from),
      ])
  }

  /** Functions are hoisted and types erased. Anything else is not there yet in a circle. */
  async #noteEarlyUse(declared: Piece['symbols'], uses: readonly Span[]): Promise<void> {
    const names = await this.#source.names()
    const isHoisted = declared.some(({ from, nameFrom }) =>
      /\bfunction\b/.test(names.code.slice(from, nameFrom)),
    )
    if (isHoisted || this.#isType(declared) || this.#isType(this.#piece.symbols)) return
    this.#earlyUse ??= uses.find(({ from }) => {
      for (let scope = names.scopeAt(from); scope.parent; scope = scope.parent)
        if (/function|lambda|class/.test(scope.kind)) return false
      const statement = names.code.slice(names.lines.lineStart(from), from)
      return !/(<|\b(typeof|implements|as|satisfies))\s*$|^[^={(]*:\s*$|^(export )?(\{|type\b|interface\b)/.test(
        statement,
      )
    })
  }

  /** A script may survive a circle. In Python, one of the two imports fails. */
  #checkCircle(isImported: boolean): void {
    const { graph, notes } = this.#plan
    const [source, target] = [this.#source.file, this.#target.file]
    const reaches = (from: string, to: string) =>
      from === to ||
      dependencyClosure(graph, from, { edgeMode: 'certain' }).some(({ path }) => path === to)
    const keepsSource = this.#imports
      .get(this.#target)
      ?.all.some((one) => one.target === source && one.imported !== this.#piece.name)
    const other =
      isImported && (this.#needed.has(source) || keepsSource)
        ? source
        : [...this.#needed].find(
            (file) => file !== source && reaches(file, target) && !reaches(target, file),
          )
    if (other === undefined) return
    const circle = `an import cycle between ${target} and ${other}`
    if (this.#isPython)
      throw refusal(
        'CYCLE',
        `This would make ${circle}, which Python could not load. Move what it needs first.`,
      )
    if (other === source && this.#earlyUse)
      throw refusal(
        'CYCLE',
        `This would make ${circle}, in which a value is read before it is set. Move what it needs first.`,
        [siteOf(this.#source, this.#earlyUse.from)],
      )
    notes.add(`This makes ${circle}.`)
  }

  /** Where the target first uses the name, unless what the declaration needs comes after that. */
  async #firstUser(imported: readonly Bound[]): Promise<number | undefined> {
    const target = this.#target
    if (imported.length === 0) return undefined
    const [use] = (await target.freeUses(imported[0]?.local ?? '')).filter(
      (one) => !imported.some(({ statement }) => holds(statement, one)),
    )
    if (!use) return undefined
    const { symbols, code } = await target.names()
    const user = symbols.find((symbol) => holds(symbol, use))
    const start = user
      ? (user.commentFrom ?? user.from)
      : code.slice(0, use.to).search(/^[^\s)}\]](?![\s\S]*\n[^\s)}\]])/m)
    const own = (await this.#importsOf(this.#source)).all.filter(
      (one) => one.target === target.file,
    )
    return symbols.some(
      (symbol) => symbol.from >= start && own.some((one) => one.imported === symbol.qualifiedName),
    )
      ? undefined
      : start
  }

  async #export(from: number): Promise<void> {
    if (!/^export\b/.test((await this.#source.code()).slice(from, from + 7)))
      this.#source.insert(from, 'export ')
  }

  #isType(symbols: Piece['symbols']): boolean {
    return (
      !this.#isPython &&
      symbols.length > 0 &&
      symbols.every(({ kind }) => kind === 'interface' || kind === 'type')
    )
  }

  #spec(imports: ModuleImports, file: string, like?: Bound): string {
    const spec = imports.specTo(file, like, this.#source.file)
    if (spec === undefined)
      throw refusal(
        'UNREACHABLE',
        `${imports.sheet.file} would have to import ${file}, which lies in another package.`,
      )
    return spec
  }

  #leaves(span: Span): boolean {
    return this.#piece.spans.some((part) => holds(part, span))
  }

  async #importsOf(sheet: Sheet): Promise<ModuleImports> {
    const imports = this.#imports.get(sheet) ?? (await importsOf(this.#plan, sheet, this.#source))
    this.#imports.set(sheet, imports)
    return imports
  }
}
