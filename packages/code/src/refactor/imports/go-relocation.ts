// Go declarations that go to another file, and perhaps to another package. Across packages, each
// name that crosses is exported and qualified. Go forbids a circle, so one is refused.
import { escapeRegex, type Span } from '@forge/source'
import { isIn } from '../move.ts'
import { folderOf, nameOf } from '../paths.ts'
import { append, type Piece } from '../piece.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import { holds, type Sheet, spansOf } from '../sheet.ts'
import { GoImports, importPathOf, packageNameAt, packageOf, refuseInternal } from './go-imports.ts'

const isExported = (name: string) => /^\p{Lu}/u.test(name)
const receiverOf = (text: string) => /^func\s*\([^)]*?(\w+)(\[.*?\])?\s*\)/.exec(text)?.[1]

/** Moves one declaration; a type takes its methods along. */
export async function moveGoDeclaration(plan: Plan, piece: Piece, to: string): Promise<void> {
  const { sheet, name } = piece
  const parts = new Map<Sheet, Span[]>([[sheet, [...piece.spans]]])
  const isLeaving = folderOf(to) !== folderOf(sheet.file)
  for (const other of isLeaving ? filesOf(plan, sheet.file) : [sheet]) {
    const methods = (await other.names()).symbols.filter(
      (one) => receiverOf(other.text.slice(one.from, one.to)) === name,
    )
    const spans = methods.map((one) => ({ from: one.commentFrom ?? one.from, to: one.to }))
    if (spans.length > 0) parts.set(other, [...(parts.get(other) ?? []), ...spans])
  }
  const constraints = [...parts.keys(), ...(plan.graph.files.has(to) ? [plan.sheet(to)] : [])].map(
    ({ text }) => /^\/\/go:build.*/m.exec(text)?.[0],
  )
  if (
    new Set(constraints).size > 1 ||
    [...parts.keys()].some(({ file }) => file.endsWith('_test.go') !== to.endsWith('_test.go'))
  ) {
    throw refusal('UNPROVED', `${to} is built on other occasions than ${sheet.file}.`)
  }
  await new Relocation(plan, parts, to, constraints[0]).run()
}

/** A whole file goes to another package. The caller moves it. */
export function relocateGo(plan: Plan, sheet: Sheet, to: string): Promise<void> {
  return new Relocation(plan, new Map([[sheet, [{ from: 0, to: sheet.text.length }]]]), to).run()
}

/** The files of the package that `file` is in. */
function filesOf(plan: Plan, file: string): Sheet[] {
  const { graph } = plan
  const isMember = (other: string) =>
    folderOf(other) === folderOf(file) &&
    isIn('go', other) &&
    packageOf(graph, other) === packageOf(graph, file)
  return graph.sources.filter(isMember).map((other) => plan.sheet(other))
}

class Relocation {
  readonly #plan: Plan
  readonly #parts: ReadonlyMap<Sheet, Span[]>
  readonly #source: Sheet
  readonly #to: string
  readonly #constraint: string | undefined
  readonly #imports = new Map<Sheet, GoImports>()
  /** The imports between folders that this adds. */
  readonly #needs: [from: string, to: string][] = []

  constructor(plan: Plan, parts: Map<Sheet, Span[]>, to: string, constraint?: string) {
    this.#plan = plan
    this.#parts = parts
    this.#source = [...parts.keys()][0] as Sheet
    this.#to = to
    this.#constraint = constraint
  }

  async run(): Promise<void> {
    const plan = this.#plan
    const { graph } = plan
    const [source, to] = [this.#source, this.#to]
    const isWhole = plan.moves.has(source.file)
    const isLeaving = folderOf(to) !== folderOf(source.file)
    const resident = graph.sources.find(
      (file) =>
        folderOf(file) === folderOf(to) &&
        isIn('go', file) &&
        !packageOf(graph, file).endsWith('_test'),
    )
    const own = packageOf(graph, source.file)
    const name = !isLeaving
      ? own
      : resident
        ? packageOf(graph, resident)
        : nameOf(folderOf(to)).replace(/\W/g, '')
    const target = isWhole ? source : graph.files.has(to) ? plan.sheet(to) : plan.create(to)
    if (!isWhole && target.text === '')
      target.insert(0, `${this.#constraint ? `${this.#constraint}\n\n` : ''}package ${name}`)
    const kept = new Set<string>()

    for (const [sheet, spans] of this.#parts) {
      for (const one of this.#importsOf(sheet).all) {
        const all = await this.#importsOf(sheet).usesOf(one)
        if (!all)
          throw refusal('UNPROVED', 'A dot import of a library hides where names come from.', [
            siteOf(sheet, one.at.from),
          ])
        const uses = all.filter((use) => spans.some((span) => holds(span, use)))
        if (one.folder === folderOf(to) && isLeaving)
          for (const use of uses)
            if (one.alias === '.') sheet.retire(use)
            else sheet.replace({ from: use.from, to: use.to + 1 }, '')
        else if (uses.length > 0) {
          if (one.folder !== undefined) this.#need(sheet, to, one.folder, one.at.from)
          if (!isWhole)
            await this.#importsOf(target).require(one.path, one.local, {
              isAlias: Boolean(one.alias),
            })
          if (isWhole) kept.add(one.path)
          else if (
            this.#importsOf(target).all.some(
              (other) => other.path === one.path && other.local !== one.local,
            )
          ) {
            throw refusal(
              'CLASH',
              `${to} knows ${one.path} by another name than ${sheet.file} does.`,
            )
          }
        }
      }
      if (!isWhole) await this.#takeDirectives(sheet, spans, target)
      if (/^import "C"/m.test(sheet.text))
        throw refusal('UNPROVED', `${sheet.file} uses cgo, whose preamble Forge cannot split.`)
    }
    if (isLeaving) await this.#cross(target, name, resident)

    if (isWhole) {
      const from = packageNameAt(plan.graph, source)
      source.replace({ from, to: from + own.length }, own.endsWith('_test') ? `${name}_test` : name)
    }
    const texts = isWhole
      ? []
      : [...this.#parts].flatMap(([sheet, spans]) =>
          spans.map((span) => {
            const text = sheet.lift(span)
            sheet.removeStatement(span)
            return text
          }),
        )
    for (const imports of this.#imports.values()) {
      await imports.dropUnused(({ path }) => imports.sheet === source && kept.has(path))
      imports.write()
    }
    if (!isWhole) append(target, texts.join('\n\n'), '\n', target.text === '')
  }

  /** A directive needs an import in its file, and finds what it names from its own package. */
  async #takeDirectives(sheet: Sheet, spans: readonly Span[], target: Sheet): Promise<void> {
    for (const [directive, path] of Object.entries({ embed: 'embed', linkname: 'unsafe' })) {
      const [own] = spansOf(sheet.text, new RegExp(`//go:${directive} `, 'g')).filter((one) =>
        spans.some((span) => holds(span, one)),
      )
      if (!own) continue
      if (folderOf(this.#to) !== folderOf(sheet.file))
        throw refusal('ADDS_PROBLEM', `go:${directive} would mean another thing in that package.`, [
          siteOf(sheet, own.from),
        ])
      const imports = this.#importsOf(target)
      if (!imports.has(path)) await imports.require(path, '_', { isAlias: true })
    }
  }

  async #cross(target: Sheet, name: string, resident: string | undefined): Promise<void> {
    const plan = this.#plan
    const { graph } = plan
    const { file } = this.#source
    const [oldFolder, newFolder] = [folderOf(file), folderOf(this.#to)]
    const members = filesOf(plan, file)
    const declaredIn = (sheets: readonly Sheet[]) =>
      new Set(sheets.flatMap((sheet) => graph.facts(sheet.file)?.declares?.slice(2) ?? []))
    const [all, taken] = [declaredIn(members), declaredIn(resident ? filesOf(plan, resident) : [])]
    const moved = new Map<string, string>()
    await this.#checkMembers(members)

    for (const declared of [...all].filter((one) => one !== '_' && one !== 'init')) {
      const places = await Promise.all(
        members.map(async (sheet) => {
          const bindings = (await sheet.names()).top.names.get(declared) ?? []
          return (await sheet.freeUses(declared)).map((span) => ({
            sheet,
            span,
            leaves: this.#leaves(sheet, span),
            declares: bindings.some(({ at }) => at === span.from),
          }))
        }),
      ).then((lists) => lists.flat())
      const leaves = places.some((place) => place.declares && place.leaves)
      const crossing = places.filter((place) => place.leaves !== leaves)
      const renamed =
        crossing.length > 0 ? declared.charAt(0).toUpperCase() + declared.slice(1) : declared
      const rival =
        (leaves ? taken : new Set()).has(renamed) || (renamed !== declared && all.has(renamed))
      if (
        rival ||
        !(crossing.length === 0 || isExported(renamed)) ||
        crossing.some((place) => place.declares)
      ) {
        throw refusal(
          'CLASH',
          `${renamed} cannot be declared in ${leaves ? newFolder : oldFolder}: the name is taken, or cannot be exported.`,
        )
      }
      if (leaves) moved.set(declared, renamed)
      if (renamed !== declared) plan.notes.add(`Exported ${declared} as ${renamed}.`)
      for (const place of places) {
        const [folder, user] = leaves ? [newFolder, place.sheet] : [oldFolder, target]
        const qualifier =
          place.leaves === leaves
            ? ''
            : await this.#qualifier(
                user,
                leaves ? place.sheet.file : this.#to,
                folder,
                leaves ? name : packageOf(graph, file),
              )
        place.sheet.replace(place.span, qualifier + renamed)
      }
    }

    const importers = new Set(members.flatMap((member) => graph.referrers(member.file)))
    for (const sheet of Array.from(importers, (importer) => plan.sheet(importer))) {
      const one = this.#importsOf(sheet).all.find(({ folder }) => folder === oldFolder)
      if (!one || one.alias === '_') continue
      const isHome = folderOf(sheet.file) === newFolder && packageOf(graph, sheet.file) === name
      for (const { from, to } of (await this.#importsOf(sheet).usesOf(one)) ?? []) {
        const start = one.alias === '.' ? from : to + 1
        const [member = ''] = /^\w+/.exec(sheet.text.slice(start, start + 200)) ?? []
        if (!moved.has(member)) continue
        const qualifier = isHome ? '' : await this.#qualifier(sheet, sheet.file, newFolder, name)
        sheet.replace({ from, to: start }, qualifier)
        sheet.retire({ from, to })
      }
    }
    await this.#refuseCircle()
  }

  /** A method stays with its type, and a member that is not exported cannot be reached from afar. */
  async #checkMembers(members: readonly Sheet[]): Promise<void> {
    const symbols = (
      await Promise.all(
        members.map(async (sheet) =>
          (
            await sheet.names()
          ).symbols.map((symbol) => ({ sheet, symbol, leaves: this.#leaves(sheet, symbol) })),
        ),
      )
    ).flat()
    for (const { sheet, symbol, leaves } of symbols) {
      const receiver = receiverOf(sheet.text.slice(symbol.from, symbol.to))
      if (
        symbols.some((type) => type.symbol.qualifiedName === receiver && type.leaves !== leaves)
      ) {
        throw refusal('UNPROVED', `A method must stay in the package of its type, ${receiver}.`, [
          siteOf(sheet, symbol.nameFrom),
        ])
      }
      if (isExported(symbol.name) || symbol.local || !['field', 'method'].includes(symbol.kind))
        continue
      const pattern = new RegExp(
        String.raw`(?=\w)(?:(?<=\.\s*)${escapeRegex(symbol.name)}\b|(?<=[{,]\s*)${escapeRegex(symbol.name)}(?=:))`,
        'g',
      )
      for (const other of members.filter(({ text }) => text.includes(symbol.name))) {
        for (const use of spansOf(await other.code(), pattern).filter(
          (span) => this.#leaves(other, span) !== leaves,
        )) {
          const meant = await this.#plan.code.resolve(other.file, use.from)
          if (meant === 'other' || (meant && meant.qualifiedName !== symbol.qualifiedName)) continue
          throw refusal(
            'UNEXPORTED',
            `${symbol.qualifiedName} would be used from another package. Rename it to start with a capital first.`,
            [siteOf(other, use.from)],
          )
        }
      }
    }
  }

  async #qualifier(sheet: Sheet, place: string, folder: string, name: string): Promise<string> {
    if (name === 'main')
      throw refusal('UNREACHABLE', `${place} would need ${folder}, and no package can import main.`)
    this.#need(sheet, place, folder, 0)
    return `${await this.#importsOf(sheet).require(importPathOf(this.#plan.graph, folder), name)}.`
  }

  #need(sheet: Sheet, place: string, folder: string, at: number): void {
    refuseInternal(sheet, place, folder, at)
    if (!packageOf(this.#plan.graph, place).endsWith('_test'))
      this.#needs.push([folderOf(place), folder])
  }

  async #refuseCircle(): Promise<void> {
    const { graph } = this.#plan
    const imported = new Map<string, Set<string>>()
    const add = (from: string, to: string) =>
      imported.set(from, (imported.get(from) ?? new Set()).add(to))
    for (const [from, to] of this.#needs) add(from, to)
    const edited = new Map(
      Array.from(this.#imports.values(), (imports) => [imports.sheet.file, imports]),
    )
    for (const file of graph.sources.filter(
      (path) => isIn('go', path) && !path.endsWith('_test.go'),
    )) {
      const imports = edited.get(file)
      if (!imports)
        for (const edge of graph.dependencies(file))
          if (edge.kind === 'import') add(folderOf(file), folderOf(edge.to))
      for (const one of imports?.all ?? []) {
        const { folder } = one
        const sheet = this.#plan.sheet(file)
        const uses = (await imports?.usesOf(one)) ?? []
        const stays =
          uses.length === 0 ||
          uses.some((use) => !sheet.isChanged(use) && !this.#leaves(sheet, use))
        if (folder !== undefined && stays) add(folderOf(file), folder)
      }
    }
    for (const [start, next] of this.#needs) {
      const ways = new Map([[next, [start, next]]])
      for (const [folder, way] of ways) {
        if (folder === start)
          throw refusal(
            'CYCLE',
            `Go forbids the import cycle that this makes: ${way.map((one) => one || '.').join(' -> ')}.`,
          )
        for (const further of imported.get(folder) ?? [])
          if (!ways.has(further)) ways.set(further, [...way, further])
      }
    }
  }

  #leaves(sheet: Sheet, span: Span): boolean {
    return this.#parts.get(sheet)?.some((part) => holds(part, span)) ?? false
  }

  #importsOf(sheet: Sheet): GoImports {
    const imports = this.#imports.get(sheet) ?? new GoImports(this.#plan, sheet)
    this.#imports.set(sheet, imports)
    return imports
  }
}
