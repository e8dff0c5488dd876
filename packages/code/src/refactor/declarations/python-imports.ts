// The import statements of a Python module, to be changed name by name.
import type { Span } from '@forge/source'
import {
  absoluteName,
  addAfter,
  isListed,
  moduleOf,
  type PythonImport,
  relativeName,
  spelled,
} from '../imports/python-modules.ts'
import { removeItems } from '../lists.ts'
import { folderOf, nameOf } from '../paths.ts'
import type { Plan } from '../plan.ts'
import { holds, type Sheet, spansOf, wordPattern } from '../sheet.ts'
import { type Addition, type Bound, itemsOf, ModuleImports, type Wish } from './imports.ts'

export class PythonImports extends ModuleImports {
  readonly #plan: Plan
  readonly #model: Sheet

  constructor(plan: Plan, sheet: Sheet, imports: readonly PythonImport[], model: Sheet) {
    super(sheet)
    this.#plan = plan
    this.#model = imports.length > 0 ? sheet : model
    const fileOf = (module: string) =>
      [`${module}/__init__.py`, `${module}.py`].find((file) => plan.graph.files.has(file))
    const guards = spansOf(sheet.text, /^if (?:\w+\.)?TYPE_CHECKING:.*(?:\n[ \t#].*|\n$)*/gm)
    for (const { kind, spec, module, names, statement } of imports) {
      for (const { name, alias, from, to } of names) {
        const shared =
          this.all.find((other) => other.statement.from === statement.from)?.statement ?? statement
        this.all.push({
          spec,
          imported: kind === 'import' ? '*' : name,
          local: alias ?? (name === '*' ? undefined : name.split('.')[0]),
          target: module === undefined ? undefined : fileOf(module),
          isType: guards.some((guard) => holds(guard, statement)),
          item: { from, to },
          statement: shared,
        })
      }
    }
  }

  specTo(target: string, like?: Bound, likeIn = this.sheet.file): string | undefined {
    const { graph } = this.#plan
    if (like?.target === target && !like.spec.startsWith('.')) return like.spec
    const edges = graph.dependencies(like ? likeIn : this.#model.file)
    const { spec, to } = edges.find((edge) => !like || edge.spec === like.spec) ?? {}
    const tail = `/${spec?.replaceAll('.', '/')}`
    const root =
      to && `/${moduleOf(to)}`.endsWith(tail)
        ? moduleOf(to).slice(0, Math.max(0, moduleOf(to).length - tail.length))
        : undefined
    const isRelative =
      spec?.startsWith('.') ?? graph.files.has(`${folderOf(this.sheet.file)}/__init__.py`)
    return (
      (isRelative && relativeName(graph.files, this.sheet.file, moduleOf(target))) ||
      absoluteName(graph.files, moduleOf(target), root)
    )
  }

  protected override isOffered({ local = '' }: Bound): boolean {
    const { sheet } = this
    if (sheet.file.endsWith('__init__.py') || isListed(sheet, local)) return true
    const member = wordPattern(`${nameOf(moduleOf(sheet.file))}.${local}`)
    return this.#plan.graph.dependants(sheet.file).some(({ from, bindings = [] }) => {
      const { text } = this.#plan.sheet(from)
      const isStar = bindings.some((one) => one.local === undefined)
      return (
        bindings.some(({ imported }) => imported === local) ||
        text.search(isStar ? wordPattern(local) : member) !== -1
      )
    })
  }

  protected listFor({ wish, after }: Addition, bound: readonly Bound[]): readonly Bound[] {
    const fits = (one: Bound) => this.#isTop(one.statement) && one.imported !== '*'
    return wish.imported !== '*' && !wish.isType && (!after || this.#isTop(after.statement))
      ? bound.filter(fits)
      : []
  }

  protected keyOf({ wish, after }: Addition): string {
    if (wish.isType && !after) return ''
    return [wish.spec, wish.imported === '*' && wish.local, after?.statement.from].join()
  }

  /** Imports for types alone come last, under one condition. */
  protected override textsOf(groups: readonly Addition[][]): string[] {
    const isGuarded = ([first]: readonly Addition[]) =>
      first !== undefined && this.keyOf(first) === ''
    const guarded = groups.filter(isGuarded).flatMap((group) => group.map(({ wish }) => wish))
    const lines = guarded.map((wish) => `\n    ${this.statementOf([wish])}`).join('')
    const plain = super.textsOf(groups.filter((group) => !isGuarded(group)))
    return lines ? [...plain, `\nif TYPE_CHECKING:${lines}`] : plain
  }

  protected itemOf({ imported, local }: Wish): string {
    return spelled({ name: imported, alias: local === imported ? undefined : local })
  }

  protected statementOf(wishes: readonly Wish[]): string {
    const [{ spec, imported, local }] = wishes as [Wish]
    if (imported !== '*' || local === undefined)
      return `from ${spec} import ${wishes.map((wish) => this.itemOf(wish)).join(', ')}`
    return `import ${spelled({ name: spec, alias: local === spec.split('.')[0] ? undefined : local })}`
  }

  /** The imports at the top end at the first declaration. */
  protected isLeading({ statement }: Bound): boolean {
    const above = this.sheet.text.slice(0, statement.from)
    return (
      this.#isTop(statement) &&
      !/^(?:def|class|async def)\s|^@|^\w+\s*(?::.*)?=(?<!__\w+__\s*=)/m.test(above)
    )
  }

  protected rewrite(bound: readonly Bound[], gone: readonly Bound[], texts: string[]): void {
    const { sheet } = this
    const [{ statement }] = bound as [Bound]
    if (gone.length < bound.length) removeItems(sheet, itemsOf(bound), itemsOf(gone))
    else if (texts.length > 0 || !this.#isTop(statement))
      sheet.replace(statement, texts.shift() ?? 'pass')
    else sheet.removeStatement(statement)
    for (const text of texts) addAfter(sheet, statement, text)
  }

  /** After the opening comments, the docstring and `__future__`. */
  protected putFirst(text: string): void {
    const { sheet } = this
    const [top = ''] =
      /^(?:#.*\n)*\s*(?:r?("""|''')[\s\S]*?\1\n+)?(?:from __future__ .*\n+)*/.exec(sheet.text) ?? []
    sheet.insert(top.length, `${text}${sheet.text === '' ? '' : '\n\n\n'}`)
  }

  #isTop({ from }: Span): boolean {
    return this.sheet.lines.lineStart(from) === from
  }
}
