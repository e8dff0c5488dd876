// The files that import a moved declaration follow it. If one cannot, the old file passes it on.
import type { Edge } from '@forge/graph'
import type { Span } from '@forge/source'
import { liesIn } from '../../names/scopes.ts'
import { isStarred, moduleOf } from '../imports/python-modules.ts'
import { mocksOf } from '../imports/script-paths.ts'
import { isIn } from '../move.ts'
import { nameOf } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import { holds, type Sheet } from '../sheet.ts'
import { CommonImports } from './common-imports.ts'
import type { Bound, ModuleImports } from './imports.ts'
import { keepForChains, keepForStrings } from './python-reach.ts'
import type { Transfer } from './transfer.ts'

/** The piece's names in the source, and in the target. */
type Offers = ReadonlyMap<string, string>

export async function mendUsers(transfer: Transfer, offers: Offers): Promise<void> {
  const { plan, source, format } = transfer
  if (format === 'python') await keepForStrings(transfer)
  let isDefaultUsed = false
  for (const file of offers.size > 0 ? plan.graph.referrers(source.file) : []) {
    const sheet = plan.sheet(file)
    const takesAll = plan.graph
      .dependencies(file, new Set([source.file]))
      .some(
        ({ bindings }) => !bindings?.length || bindings.some(({ imported }) => imported === '*'),
      )
    if (!takesAll && !offers.has('default') && !sheet.text.includes(transfer.piece.name)) continue
    const user = new User(transfer, offers, await transfer.importsOf(sheet))
    await user.mend()
    isDefaultUsed ||= user.takesDefault
  }
  if (offers.has('default') && !isDefaultUsed)
    transfer.passOn('nothing imports its default export, which a framework may load')
  await (format === 'python' ? keepForChains : noteMocks)(transfer)
}

/** A mock of the old module no longer stands in for it. */
async function noteMocks({ plan, source, piece: { name } }: Transfer): Promise<void> {
  for (const file of await plan.code.holders(name)) {
    const sheet = isIn('javascript', file) ? plan.sheet(file) : undefined
    const at = sheet?.text.search(mocksOf(source.file)) ?? -1
    if (sheet && at !== -1)
      plan.notes.add(`Not proved: ${file}:${sheet.lines.lineOf(at)} mocks the old module.`)
  }
}

class User {
  takesDefault = false
  readonly #transfer: Transfer
  readonly #offers: Offers
  readonly #imports: ModuleImports
  readonly #sheet: Sheet
  readonly #isTarget: boolean

  constructor(transfer: Transfer, offers: Offers, imports: ModuleImports) {
    this.#transfer = transfer
    this.#offers = offers
    this.#imports = imports
    this.#sheet = imports.sheet
    this.#isTarget = imports.sheet === transfer.target
  }

  async mend(): Promise<void> {
    const transfer = this.#transfer
    const { plan, source, target, format } = transfer
    const [sheet, imports, offers] = [this.#sheet, this.#imports, this.#offers]
    const edges = plan.graph.dependencies(sheet.file).filter(({ to }) => to === source.file)
    for (const edge of edges) {
      const [from = 0] = edge.at ?? []
      if (!imports.all.some(({ statement }) => holds(statement, { from, to: from })))
        await this.#mendLoad(edge)
    }

    const isRequiredWhole =
      imports instanceof CommonImports && format === 'commonjs' && offers.has('default')
    for (const bound of imports.all) {
      const isSubmodule =
        format === 'python' &&
        bound.imported === nameOf(moduleOf(source.file)) &&
        edges.some(
          ({ at, evidence }) => evidence.basis === 'submodule' && at?.[2] === bound.statement.from,
        )
      if (bound.target !== source.file && !isSubmodule) continue
      const imported = isRequiredWhole && bound.imported === '*' ? 'default' : bound.imported
      // An ES module's default import of CommonJS is the whole of it.
      const isWhole =
        imported === '*' ||
        isSubmodule ||
        (imported === 'default' && format === 'commonjs' && !offers.has(imported))
      const now = isWhole ? undefined : offers.get(imported)
      if (!isWhole && !now) {
        if (isRequiredWhole) transfer.passOn(`${sheet.file} takes ${imported} out of it`)
        continue
      }
      this.takesDefault ||= imported === 'default'
      const spec = this.#isTarget ? '' : imports.specTo(target.file, bound)
      if (spec === undefined) transfer.passOn(`${sheet.file} cannot import ${target.file}`)
      else if (now) await this.#mendName(bound, now, spec)
      else if (bound.local === undefined) await this.#mendStar(bound, spec)
      else if (bound.isPassedOn) transfer.passOn(`${sheet.file} offers it whole`)
      else await this.#mendMembers(bound, bound.local, spec, isSubmodule)
    }
  }

  /** An import that is an expression. `require('./cart').total` can follow, and `import('./cart')` not. */
  async #mendLoad(edge: Edge): Promise<void> {
    const { target, format } = this.#transfer
    const sheet = this.#sheet
    const [from = 0, to = 0, start = 0, end = 0] = edge.at ?? []
    const isRequire = edge.kind === 'require'
    const [, member = ''] =
      (isRequire && /^\.([\w$]+)/.exec(sheet.text.slice(end, end + 200))) || []
    const spec = this.#imports.specTo(target.file)
    if (this.#offers.get(member) === member && spec && !this.#isTarget)
      return sheet.replace({ from, to }, spec)
    // A statement of its own takes nothing from the module.
    const isAlone =
      sheet.lines.lineStart(start) === start &&
      /^;?$/.test(sheet.text.slice(end, sheet.lines.lineEnd(end)))
    if (isAlone && format !== 'python') return
    const mayTake = member
      ? this.#offers.has(member) || this.#offers.has('default')
      : isRequire ||
        [...this.#offers.keys()].some((name) => name === 'default' || sheet.text.includes(name))
    if (mayTake) this.#transfer.passOn(`${sheet.file} loads it at run time`)
  }

  async #mendName(bound: Bound, imported: string, spec: string): Promise<void> {
    const { name } = this.#transfer.piece
    const sheet = this.#sheet
    if (bound.isFixed && !this.#isTarget)
      return this.#transfer.passOn(`${sheet.file} requires it among other declarations`)
    const isDeclared = /^[\w$]+$/.test(name) && name !== 'default' && !this.#transfer.piece.isInline
    if (
      this.#isTarget &&
      (bound.isFixed || !isDeclared || (bound.isPassedOn && bound.local !== imported))
    )
      throw refusal(
        'UNPROVED',
        `${sheet.file} imports ${name} in a way that Forge cannot take out.`,
        [siteOf(sheet, bound.item.from)],
      )
    this.#imports.remove(bound)
    if (!this.#isTarget) {
      await this.#follow(bound, await sheet.freeUses(bound.local ?? ''))
      return this.#imports.add({ ...bound, spec, imported }, bound)
    }
    for (const use of bound.isPassedOn ? [] : await sheet.freeUses(bound.local ?? ''))
      if (!holds(bound.statement, use)) sheet.replace(use, name)
  }

  /** `export * from` and `from … import *` */
  async #mendStar(bound: Bound, spec: string): Promise<void> {
    const { piece, source, target } = this.#transfer
    const { name } = piece
    const sheet = this.#sheet
    const hasAll = this.#imports.all.some(
      (other) => other.target === target.file && other.local === undefined,
    )
    if (this.#isTarget || hasAll || name === 'default' || !this.#offers.has(name)) return
    if (this.#transfer.format === 'python' && !isStarred(source, name)) return
    const { isPassedOn = false } = bound
    if (isPassedOn || sheet.file.endsWith('__init__.py') || (await sheet.mentions(name))) {
      const isType = this.#transfer.isType()
      await this.#follow(bound, await sheet.freeUses(name))
      this.#imports.add({ spec, imported: name, local: name, isType, isPassedOn }, bound)
    }
  }

  /** `cart.total`, where `cart` is the whole module, becomes `total`. */
  async #mendMembers(bound: Bound, local: string, spec: string, isSubmodule: boolean) {
    const transfer = this.#transfer
    const sheet = this.#sheet
    const isPython = transfer.format === 'python'
    const prefix =
      isPython && !isSubmodule && local === bound.spec.split('.')[0] ? bound.spec : local
    const uses = (await sheet.freeUses(local)).filter((use) => !holds(bound.statement, use))
    if (!isPython && uses.some(({ to }) => sheet.text[to] !== '.'))
      transfer.passOn(`${sheet.file} uses it whole`)
    for (const [old, imported] of this.#offers) {
      const written = `${prefix}.${old}`
      const members = uses
        .map(({ from }) => ({ from, to: from + written.length }))
        .filter(
          ({ from, to }) =>
            sheet.text.slice(from, to) === written && !/[\w$]/.test(sheet.text[to] ?? ''),
        )
      const name = old === 'default' ? transfer.piece.name : old
      if (members.length === 0 && !(isPython && (await sheet.mentions(name)))) continue
      const isTaken = this.#isTarget ? transfer.piece.isInline : await sheet.mentions(name)
      // A test may assign to the member, or spy on it.
      const isAssigned = members.some(({ to }) => /^\s*=(?!=)/.test(sheet.text.slice(to, to + 4)))
      if (isTaken || isAssigned || name === 'default' || (transfer.isSought && !this.#isTarget)) {
        transfer.passOn(`${sheet.file} may reach it through ${prefix}`)
        continue
      }
      this.takesDefault ||= old === 'default'
      for (const span of members) sheet.replace(span, name)
      const isType = transfer.isType() || Boolean(bound.isType)
      if (this.#isTarget) continue
      await this.#follow(bound, members)
      this.#imports.add({ spec, imported, local: name, isType }, bound)
    }
  }

  async #follow({ statement, isType }: Bound, uses: Span[]): Promise<void> {
    const names = await this.#sheet.names()
    if (isType || liesIn(names.scopeAt(statement.from), /function|lambda/)) return
    const outside = uses.filter((use) => !holds(statement, use))
    this.#transfer.followers.set(this.#sheet, outside)
  }
}
