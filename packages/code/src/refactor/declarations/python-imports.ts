// The import statements of a Python module, to be changed name by name.
import type { Span } from '@forge/source'
import {
  absoluteName,
  addAfter,
  moduleOf,
  type PythonImport,
  relativeName,
  spelled,
} from '../imports/python-modules.ts'
import { addItem, removeItems } from '../lists.ts'
import { folderOf } from '../paths.ts'
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import type { Bound, ModuleImports, Wish } from './imports.ts'

export class PythonImports implements ModuleImports {
  readonly sheet: Sheet
  readonly all: Bound[] = []
  readonly #plan: Plan
  readonly #model: Sheet
  readonly #removed = new Set<Bound>()
  readonly #added: { wish: Wish; after: Bound | undefined }[] = []

  constructor(plan: Plan, sheet: Sheet, imports: readonly PythonImport[], model: Sheet) {
    this.sheet = sheet
    this.#plan = plan
    this.#model = imports.length > 0 ? sheet : model
    const fileOf = (module: string) =>
      [`${module}/__init__.py`, `${module}.py`].find((file) => plan.graph.files.has(file))
    for (const { kind, spec, module, names, statement } of imports) {
      for (const { name, alias, from, to } of names) {
        const shared =
          this.all.find((other) => other.statement.from === statement.from)?.statement ?? statement
        this.all.push({
          spec,
          imported: kind === 'import' ? '*' : name,
          local: alias ?? (name === '*' ? undefined : name.split('.')[0]),
          target: module === undefined ? undefined : fileOf(module),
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

  add(wish: Wish, after?: Bound): void {
    this.#added.push({ wish, after })
  }

  remove(bound: Bound): void {
    this.#removed.add(bound)
  }

  write(): boolean {
    const { sheet } = this
    const statements = [...Map.groupBy(this.all, ({ statement }) => statement)]
    const isTop = ({ from }: Span) => sheet.lines.lineStart(from) === from
    const itemOf = ({ imported, local }: Wish) =>
      spelled({ name: imported, alias: local === imported ? undefined : local })
    const fresh = this.#added.filter(({ wish, after }) => {
      const [, mates = []] =
        statements.find(
          ([span, bound]) =>
            isTop(span) &&
            bound.every(
              (one) => one.spec === wish.spec && one.imported !== '*' && !this.#removed.has(one),
            ),
        ) ?? []
      if (mates.length === 0 || wish.imported === '*' || (after && !isTop(after.statement)))
        return true
      addItem(
        sheet,
        mates.map(({ item }) => item),
        itemOf(wish),
      )
      return false
    })
    const groups = Map.groupBy(fresh, ({ wish, after }) =>
      [wish.spec, wish.imported === '*' && wish.local, after?.statement.from].join(),
    )
    const byPlace = Map.groupBy(groups.values(), ([first]) => first?.after?.statement)
    const textsAt = (place: Span | undefined) =>
      (byPlace.get(place) ?? []).map((group) => {
        const { spec = '', imported, local } = group[0]?.wish ?? {}
        if (imported !== '*' || local === undefined)
          return `from ${spec} import ${group.map(({ wish }) => itemOf(wish)).join(', ')}`
        return `import ${spelled({ name: spec, alias: local === spec.split('.')[0] ? undefined : local })}`
      })

    // The imports at the top end at the first declaration.
    const firstCode = sheet.text.search(
      /^(?:def|class|async def)\s|^@|^\w+\s*(?::.*)?=(?<!__\w+__\s*=)/m,
    )
    const lastImport = statements.findLast(
      ([span]) => isTop(span) && (firstCode === -1 || span.from < firstCode),
    )?.[0]
    for (const [statement, bound] of statements) {
      const texts = [...textsAt(statement), ...(statement === lastImport ? textsAt(undefined) : [])]
      const gone = bound.filter((one) => this.#removed.has(one))
      if (gone.length < bound.length)
        removeItems(
          sheet,
          bound.map(({ item }) => item),
          gone.map(({ item }) => item),
        )
      else if (texts.length > 0 || !isTop(statement))
        sheet.replace(statement, texts.shift() ?? 'pass')
      else sheet.removeStatement(statement)
      for (const text of texts) addAfter(sheet, statement, text)
    }
    const texts = lastImport ? [] : textsAt(undefined)
    if (texts.length === 0) return false
    const top =
      /^(?:#.*\n)*\s*(?:r?("""|''')[\s\S]*?\1\n+)?(?:from __future__ .*\n+)*/.exec(sheet.text)?.[0]
        .length ?? 0
    sheet.insert(top, `${texts.join('\n')}${sheet.text === '' ? '' : '\n\n\n'}`)
    return sheet.text === ''
  }
}
