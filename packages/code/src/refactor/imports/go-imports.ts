// One Go file's imports, and the import paths of the workspace's packages.
import type { Graph } from '@forge/graph'
import type { Span } from '@forge/source'
import { folderOf, folderWith, isWithin, joined, nameOf, wayTo } from '../paths.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import { type ImportLine, ImportLines } from './lines.ts'

export interface GoImport {
  path: string
  alias: string | undefined
  /** The name by which the file knows the package. */
  local: string
  /** Undefined for a package outside the workspace. */
  folder: string | undefined
  at: Span
  line: ImportLine | undefined
}

export function packageOf(graph: Graph, file: string): string {
  return graph.facts(file)?.declares?.[0] ?? ''
}

export function packageNameAt(graph: Graph, sheet: Sheet): number {
  const { line = 1 } =
    graph.facts(sheet.file)?.references.find(({ kind }) => kind === 'package') ?? {}
  return sheet.lines.startOf(line) + sheet.lines.textOf(line).search(/(?<=\bpackage\s+)\S/)
}

export function moduleFolderOf(graph: Graph, path: string): string | undefined {
  return folderWith((file) => graph.files.has(file), `${path}/_`.replace(/^\//, ''), 'go.mod')
}

export function importPathOf(graph: Graph, folder: string): string {
  const home = moduleFolderOf(graph, folder)
  const text = home === undefined ? '' : (graph.read(joined(home, 'go.mod'))?.text ?? '')
  const module = /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1]
  if (home === undefined || !module)
    throw refusal('UNPROVED', `No go.mod says how ${folder} is imported.`)
  return joined(module === 'std' ? '' : module, wayTo(home, folder))
}

/** Go lets only the tree above an `internal` folder import from it. */
export function refuseInternal(sheet: Sheet, place: string, folder: string, at: number): void {
  const above = /^(.*?)\/?(?<![^/])internal(?!.*\/internal(\/|$))(\/|$)/.exec(folder)?.[1]
  if (above === undefined || isWithin(above, place)) return
  throw refusal('UNREACHABLE', `${place} could not import ${folder}, which is internal.`, [
    siteOf(sheet, at),
  ])
}

export class GoImports {
  readonly sheet: Sheet
  readonly all: GoImport[]
  readonly #graph: Graph
  readonly #lines: ImportLines
  readonly #added = new Map<string, string>()

  constructor({ graph }: Plan, sheet: Sheet) {
    this.sheet = sheet
    this.#graph = graph
    const { text, lines } = sheet
    const edges = graph.dependencies(sheet.file)
    const found = (graph.facts(sheet.file)?.references ?? []).flatMap(
      ({ kind, spec, at, bindings }) => {
        if (kind !== 'import' || !at) return []
        const target = edges.find((edge) => edge.spec === spec && edge.kind === 'import')?.to
        const alias = bindings?.[0]?.local
        const local = alias ?? (target ? packageOf(graph, target) : usualName(spec))
        const line = { from: lines.lineStart(at[2]), to: lines.lineEnd(at[3]), key: spec }
        const isAlone =
          /^\s*(import\s+)?$/.test(text.slice(line.from, at[2])) &&
          /^\s*(\/\/.*)?$/.test(text.slice(at[3], line.to))
        return {
          path: spec,
          alias,
          local,
          folder: target && folderOf(target),
          at: { from: at[2], to: at[3] },
          line: isAlone ? line : undefined,
        }
      },
    )
    this.#lines = new ImportLines(
      sheet,
      found.flatMap(({ line }) => line ?? []),
    )
    const own = this.#lines.lines
    this.all = found.map((one) => ({ ...one, line: one.line && own.shift() }))
  }

  change(one: GoImport, path: string, alias: string | undefined): void {
    const text = `${alias ? `${alias} ` : ''}"${path}"`
    if (!one.line) {
      this.sheet.replace(one.at, text)
      return
    }
    one.line.text = one.line.text.replace(this.sheet.text.slice(one.at.from, one.at.to), () => text)
    one.line.key = path
  }

  has(path: string): boolean {
    return this.#added.has(path) || this.all.some((one) => one.path === path)
  }

  /** Imports a package unless the file does, and gives the name to use for it. */
  async require(path: string, name: string, { isAlias = false } = {}): Promise<string> {
    const known = this.all.find(
      (one) => one.path === path && (one.local === name || !isAlias) && one.local !== '_',
    )
    if (known) return known.local
    const isTaken =
      name !== '_' && name !== '.' && this.sheet.text !== '' && (await this.sheet.binds(name))
    if (isTaken || this.all.some(({ local }) => local === name && name !== '_' && name !== '.')) {
      throw refusal(
        'CLASH',
        `${this.sheet.file} would import ${path}, but ${name} means something else there.`,
      )
    }
    this.#added.set(path, `${isAlias ? `${name} ` : ''}"${path}"`)
    return name
  }

  /** Where the package's name stands, or for a dot import its members'. Undefined if those are unknown. */
  async usesOf({ local, folder }: GoImport): Promise<Span[] | undefined> {
    const { sheet } = this
    if (local !== '.')
      return (await sheet.freeUses(local)).filter(({ to }) => sheet.text[to] === '.')
    if (folder === undefined) return undefined
    const names = this.#graph.sources
      .filter((file) => folderOf(file) === folder && /(?<!_test)\.go$/.test(file))
      .flatMap((file) => this.#graph.facts(file)?.declares?.slice(2) ?? [])
      .filter((name) => /^\p{Lu}/u.test(name))
    return (await Promise.all([...new Set(names)].map((name) => sheet.freeUses(name)))).flat()
  }

  /** Drops each import whose uses have all been rewritten or taken away. */
  async dropUnused(kept: (one: GoImport) => boolean = () => false): Promise<void> {
    for (const one of this.all) {
      const uses = (await this.usesOf(one)) ?? []
      if (kept(one) || uses.length === 0 || !uses.every((use) => this.sheet.isChanged(use)))
        continue
      if (one.line) this.#lines.remove(one.line)
      else this.sheet.removeStatement(one.at)
    }
  }

  write(): void {
    const { sheet } = this
    const left = [...this.#added]
      .sort()
      .filter(
        ([path, text]) =>
          !this.#lines.add(path, (line) => (/^\s*(import\s+)?/.exec(line)?.[0] ?? '') + text),
      )
    const block = /^import \([^)]*\)/m.exec(sheet.text)
    const [first, last] = [this.all[0], this.all.at(-1)]
    const isEmptied =
      block &&
      this.#lines.lines.length === 0 &&
      this.all.every(({ line }) => line) &&
      !block[0].includes('"C"') &&
      (first?.at.from ?? 0) > block.index &&
      (last?.at.to ?? Infinity) < block.index + block[0].length
    if (isEmptied) sheet.removeStatement({ from: block.index, to: block.index + block[0].length })
    else this.#lines.write()
    if (left.length === 0) return
    const specs = left.map(([, text]) => text)
    const statement =
      specs.length === 1 ? `import ${specs[0]}` : `import (\n\t${specs.join('\n\t')}\n)`
    const clause = /^package\s.*/m.exec(sheet.text)
    sheet.insert(clause ? clause.index + clause[0].length : 0, `\n\n${statement}`)
  }
}

/** What a package outside the workspace is called, by the custom for import paths. */
function usualName(path: string): string {
  return nameOf(path.replace(/[/.]v\d+$/, ''))
    .replace(/^go-|[-.]go$/g, '')
    .replaceAll('-', '')
}
