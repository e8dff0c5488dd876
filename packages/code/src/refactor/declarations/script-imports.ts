// The `import` and `export … from` statements of a script, to be changed name by name.
import { aliasTo } from '../imports/script-aliases.ts'
import { isRelative, stemOf } from '../imports/script-paths.ts'
import { removeItems } from '../lists.ts'
import { dottedWayTo, folderOf, folderWith, joined, nameOf } from '../paths.ts'
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import { type Addition, type Bound, itemsOf, ModuleImports, type Wish } from './imports.ts'

const ITEM = /(type\s+(?!as\s|from\b))?([\p{ID_Continue}$]+|\*)(?:\s+as\s+([\p{ID_Continue}$]+))?/gu

const isNamed = ({ imported, isPassedOn }: Wish) =>
  imported !== '*' && (imported !== 'default' || Boolean(isPassedOn))

export class ScriptImports extends ModuleImports {
  /** The file whose habits new imports follow. */
  protected readonly model: Sheet
  readonly #plan: Plan

  constructor(plan: Plan, sheet: Sheet, code: string, model: Sheet) {
    super(sheet)
    this.#plan = plan
    this.read(plan, sheet, code)
    this.model = this.all.length > 0 ? sheet : model
  }

  protected read(plan: Plan, sheet: Sheet, code: string): void {
    const edges = plan.graph.dependencies(sheet.file)
    for (const { spec, at } of plan.graph.facts(sheet.file)?.references ?? []) {
      const [head, keyword, type] =
        (at &&
          /^(import|export)\s+(type\s+(?!from\b|,))?(?=[\s\S]*\bfrom\s*.$)/.exec(
            code.slice(at[2], at[0]),
          )) ||
        []
      if (!at || !head || this.all.some(({ statement }) => statement.from === at[2])) continue
      const statement = { from: at[2], to: at[3] }
      const start = at[2] + head.length
      const clause = code.slice(start, code.lastIndexOf('from', at[0]))
      for (const { 0: written, 1: own, 2: name = '', 3: alias, index } of clause.matchAll(ITEM)) {
        const isListed = clause.slice(0, index).includes('{')
        this.all.push({
          spec,
          imported: isListed || name === '*' ? name : 'default',
          local: alias ?? (name === '*' ? undefined : name),
          isType: Boolean(type ?? own),
          isPassedOn: keyword === 'export',
          target: edges.find((edge) => edge.at?.[0] === at[0])?.to,
          item: { from: start + index, to: start + index + written.length },
          statement,
        })
      }
    }
  }

  specTo(target: string, like?: Bound, likeIn = this.sheet.file): string | undefined {
    const { graph } = this.#plan
    const { file } = this.sheet
    const packageOf = (path: string) =>
      folderWith((name) => graph.files.has(name), path, 'package.json')
    if (like && !isRelative(like.spec)) {
      const edge = graph.dependencies(likeIn).find(({ spec }) => spec === like.spec)
      const alias = like.target === target ? like.spec : edge && aliasTo(this.#plan, edge, target)
      if (alias) return alias
    }
    if (like?.target === target && isRelative(like.spec)) {
      const written = joined(folderOf(likeIn), like.spec)
      // From inside a folder `utils`, `.` would not mean `utils.ts`.
      return written === stemOf(target)
        ? `${dottedWayTo(folderOf(file), folderOf(written))}/${nameOf(written)}`
        : dottedWayTo(folderOf(file), written)
    }
    if (packageOf(file) !== packageOf(target)) return undefined
    const near = [
      file,
      this.model.file,
      ...graph.referrers(this.model.file),
      ...graph.sources.filter((path) => folderOf(path) === folderOf(file)),
    ]
    const usual = near
      .slice(0, 50)
      .flatMap((path) => graph.dependencies(path))
      .find(
        ({ spec, to, kind }) =>
          kind !== 'reference' && isRelative(spec) && /\.[cm]?[jt]sx?$/.test(to),
      )
    const ending = target.slice(stemOf(target).length)
    const output = ending.replace(/^(\.d)?\.([cm]?)[jt]sx?$/, '.$2js')
    const isBare = usual ? stemOf(usual.spec) === usual.spec : /^\.tsx?$/.test(ending)
    const path =
      stemOf(target) +
      (isBare ? '' : usual && nameOf(usual.spec) === nameOf(usual.to) ? ending : output)
    return `${dottedWayTo(folderOf(file), folderOf(path))}/${nameOf(path)}`.replace(
      /(?<=\w)\/index$/,
      '',
    )
  }

  protected listFor({ wish }: Addition, bound: readonly Bound[]): readonly Bound[] {
    const isAlike = (one: Bound) =>
      Boolean(one.isType) === Boolean(wish.isType) &&
      Boolean(one.isPassedOn) === Boolean(wish.isPassedOn)
    return isNamed(wish) && bound.every(isAlike) ? bound.filter((one) => this.#isInBraces(one)) : []
  }

  protected keyOf({ wish }: Addition): string {
    return [
      wish.spec,
      Boolean(wish.isPassedOn),
      Boolean(wish.isType),
      isNamed(wish) || wish.local,
    ].join()
  }

  protected itemOf({ imported, local }: Wish): string {
    return local === undefined || local === imported ? imported : `${imported} as ${local}`
  }

  protected isLeading({ isPassedOn, isFixed, statement }: Bound): boolean {
    const above = this.sheet.text.slice(0, statement.from)
    return !isPassedOn && !isFixed && !/^(?:export |async )*(?:function|class)\b/m.test(above)
  }

  protected rewrite(bound: readonly Bound[], gone: readonly Bound[], texts: string[]): void {
    const { sheet } = this
    const [{ statement }] = bound as [Bound]
    const kept = bound.filter((one) => !gone.includes(one))
    const listed = bound.filter((one) => this.#isInBraces(one))
    if (kept.length === 0) {
      if (texts.length > 0) sheet.replace(statement, texts.join('\n'))
      else sheet.removeStatement(statement)
      return
    }
    if (gone.every((one) => listed.includes(one)) && gone.length < listed.length)
      removeItems(sheet, itemsOf(listed), itemsOf(gone))
    else if (gone.length > 0) sheet.replace(statement, this.statementOf(kept))
    if (texts.length > 0) sheet.insert(sheet.lines.lineEnd(statement.to), `\n${texts.join('\n')}`)
  }

  /** After a `#!` line, directives, and a comment that a blank line sets apart. */
  protected putFirst(text: string): void {
    const { sheet } = this
    const [top = ''] =
      /^(?:#!.*\n)?(?:(?:\/\/.*\n)+\n|\/\*(?:(?!\*\/)[\s\S])*\*\/\n\n|\/\/\/.*\n)*(?:(['"])use \w+\1;?\n+)*/.exec(
        sheet.text,
      ) ?? []
    sheet.insertFirst(top.length, `${text}${sheet.text === '' ? '' : '\n\n'}`)
  }

  protected statementOf(wishes: readonly Wish[]): string {
    const { text } = this.model
    const [
      ,
      pad = ' ',
      quote = /"/.test(text) && !/'/.test(text) ? '"' : "'",
      end = /;$/m.test(text) ? ';' : '',
    ] =
      /^(?:import|export)\b(?:[^'"{]*\{( ?)\w|[^'"])[^'"]*?from\s*(['"])[^'"\n]*\2(;?)/m.exec(
        text,
      ) ?? []
    const isType = wishes.every((wish) => wish.isType)
    const named = wishes
      .filter(isNamed)
      .map((wish) => (wish.isType && !isType ? 'type ' : '') + this.itemOf(wish))
    const others = wishes
      .filter((wish) => !isNamed(wish))
      .map((wish) => (wish.imported === '*' ? this.itemOf(wish) : wish.local))
    const clause = [
      ...others,
      ...(named.length > 0 ? [`{${pad}${named.join(', ')}${pad}}`] : []),
    ].join(', ')
    return `${wishes[0]?.isPassedOn ? 'export' : 'import'} ${isType ? 'type ' : ''}${clause} from ${quote}${wishes[0]?.spec}${quote}${end}`
  }

  #isInBraces({ item, statement }: Bound): boolean {
    return this.sheet.text.slice(statement.from, item.from).includes('{')
  }
}
