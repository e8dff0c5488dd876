// The `import` and `export … from` statements of a script, to be changed name by name.
import type { Span } from '@forge/source'
import { aliasTo } from '../imports/script-aliases.ts'
import { isRelative, stemOf } from '../imports/script-paths.ts'
import { addItem, removeItems } from '../lists.ts'
import { dottedWayTo, folderOf, folderWith, joined, nameOf } from '../paths.ts'
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import type { Bound, ModuleImports, Wish } from './imports.ts'

const ITEM = /(type\s+(?!as\s|from\b))?([\p{ID_Continue}$]+|\*)(?:\s+as\s+([\p{ID_Continue}$]+))?/gu

export class ScriptImports implements ModuleImports {
  readonly sheet: Sheet
  readonly all: Bound[] = []
  readonly #plan: Plan
  /** The file whose habits a file without imports follows. */
  readonly #model: Sheet
  readonly #removed = new Set<Bound>()
  readonly #added: { wish: Wish; after: Bound | undefined }[] = []

  constructor(plan: Plan, sheet: Sheet, code: string, model: Sheet) {
    this.sheet = sheet
    this.#plan = plan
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
        const isNamed = clause.slice(0, index).includes('{')
        this.all.push({
          spec,
          imported: isNamed || name === '*' ? name : 'default',
          local: alias ?? (name === '*' ? undefined : name),
          isType: Boolean(type ?? own),
          isPassedOn: keyword === 'export',
          target: edges.find((edge) => edge.at?.[0] === at[0])?.to,
          item: { from: start + index, to: start + index + written.length },
          statement,
        })
      }
    }
    this.#model = this.all.length > 0 ? sheet : model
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
    if (like?.target === target && isRelative(like.spec))
      return dottedWayTo(folderOf(file), joined(folderOf(likeIn), like.spec))
    if (packageOf(file) !== packageOf(target)) return undefined
    const near = [
      file,
      this.#model.file,
      ...graph.referrers(this.#model.file),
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

  add(wish: Wish, after?: Bound): void {
    this.#added.push({ wish, after })
  }

  remove(bound: Bound): void {
    this.#removed.add(bound)
  }

  write(): boolean {
    const { sheet } = this
    const statements = [...Map.groupBy(this.all, ({ statement }) => statement)]
    const isNamed = ({ imported, local }: Wish) =>
      imported !== '*' && (imported !== 'default' || local === 'default')
    const isInBraces = ({ item, statement }: Bound) =>
      sheet.text.slice(statement.from, item.from).includes('{')
    const fresh = this.#added.filter(({ wish }) => {
      const [, mates = []] =
        statements.find(
          ([, bound]) =>
            bound.every(
              (one) =>
                one.spec === wish.spec &&
                Boolean(one.isType) === Boolean(wish.isType) &&
                Boolean(one.isPassedOn) === Boolean(wish.isPassedOn) &&
                !this.#removed.has(one),
            ) && bound.some(isInBraces),
        ) ?? []
      if (mates.length === 0 || !isNamed(wish)) return true
      addItem(
        sheet,
        mates.filter(isInBraces).map(({ item }) => item),
        itemOf(wish),
      )
      return false
    })
    const groups = Map.groupBy(fresh, ({ wish }) =>
      [wish.spec, wish.isPassedOn, wish.isType, isNamed(wish) || itemOf(wish)].join(),
    )
    const byPlace = Map.groupBy(groups.values(), ([first]) => first?.after?.statement)
    const textsAt = (place: Span | undefined) =>
      (byPlace.get(place) ?? []).map((group) =>
        this.#statement(
          group.map(({ wish }) => wish),
          isNamed,
        ),
      )

    const lastImport = statements.findLast(([, bound]) => !bound[0]?.isPassedOn)?.[0]
    for (const [statement, bound] of statements) {
      const texts = [...textsAt(statement), ...(statement === lastImport ? textsAt(undefined) : [])]
      const [kept, gone] = [
        bound.filter((one) => !this.#removed.has(one)),
        bound.filter((one) => this.#removed.has(one)),
      ]
      if (kept.length === 0) {
        if (texts.length > 0) sheet.replace(statement, texts.join('\n'))
        else sheet.removeStatement(statement)
        continue
      }
      if (gone.length > 0 && gone.every(isInBraces) && kept.some(isInBraces)) {
        removeItems(
          sheet,
          bound.filter(isInBraces).map(({ item }) => item),
          gone.map(({ item }) => item),
        )
      } else if (gone.length > 0) sheet.replace(statement, this.#statement(kept, isNamed))
      if (texts.length > 0) sheet.insert(sheet.lines.lineEnd(statement.to), `\n${texts.join('\n')}`)
    }
    const texts = lastImport ? [] : textsAt(undefined)
    if (texts.length === 0) return false
    // After a `#!` line, directives, and a comment that a blank line sets apart.
    const top =
      /^(?:#!.*\n)?(?:(?:\/\/.*\n)+\n|\/\*(?:(?!\*\/)[\s\S])*\*\/\n\n|\/\/\/.*\n)*(?:(['"])use \w+\1;?\n+)*/.exec(
        sheet.text,
      )?.[0].length ?? 0
    sheet.insertFirst(top, `${texts.join('\n')}${sheet.text === '' ? '' : '\n\n'}`)
    return sheet.text === ''
  }

  #statement(wishes: readonly Wish[], isNamed: (wish: Wish) => boolean): string {
    const { text } = this.#model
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
      .map((wish) => (wish.isType && !isType ? 'type ' : '') + itemOf(wish))
    const others = wishes
      .filter((wish) => !isNamed(wish))
      .map((wish) => (wish.imported === '*' ? itemOf(wish) : wish.local))
    const clause = [
      ...others,
      ...(named.length > 0 ? [`{${pad}${named.join(', ')}${pad}}`] : []),
    ].join(', ')
    return `${wishes[0]?.isPassedOn ? 'export' : 'import'} ${isType ? 'type ' : ''}${clause} from ${quote}${wishes[0]?.spec}${quote}${end}`
  }
}

function itemOf({ imported, local }: Wish): string {
  return local === undefined || local === imported ? imported : `${imported} as ${local}`
}
