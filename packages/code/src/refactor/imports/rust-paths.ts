// The paths of one Rust file, after a module has got another name or another parent. Paths are read
// from the tokens, so those inside macros count too. An absolute path stays absolute.
import type { Span } from '@forge/source'
import { removeItems } from '../lists.ts'
import { refusal, siteOf } from '../plan.ts'
import { holds, type Sheet, spansOf, wordPattern } from '../sheet.ts'
import { attachedTo } from './rust-items.ts'
import { isUnder, lineOf, type Module, type RustModules } from './rust-modules.ts'

export interface ModuleMove {
  modules: RustModules
  moved: Module
  parent: Module
  name: string
  /** Told of each module from which a path leads into the moved one. */
  onUse(site: Module): void
}

interface Segment extends Span {
  text: string
}

/** A path, and in a `use` the paths in the braces after it. */
interface Tree extends Span {
  segments: Segment[]
  branches: Tree[]
  isAliased: boolean
}

const NAME = String.raw`\$?(?:r#)?\w+`
const PATH = new RegExp(
  String.raw`(?=[\w$])(?<![\w$]|::\s*|\.)(?:${NAME}\s*::\s*)+(?:${NAME})?`,
  'g',
)
const USE = /(?:\bpub(?:\s*\([^)]*\))?\s+)?\buse\s+(?=[\w:{$])([\w\s:{},*$#]+);/dg
const IN_ATTRIBUTE = /(?<=")(?<=#\[[^\]\n]*=\s*")\w+(?:::\w+)*(?=")/g

export async function mendRustPaths(move: ModuleMove, sheet: Sheet): Promise<void> {
  const code = await sheet.code()
  const inline = await sheet.query('(mod_item name: (identifier) @name body: (_) @body)')
  const siteAt = (span: Span) => {
    const around = inline
      .filter(({ body }) => body && holds(body, span))
      .sort((a, b) => (a.body?.from ?? 0) - (b.body?.from ?? 0))
    return move.modules.at(
      sheet.file,
      around.map(({ name }) => name?.text ?? ''),
    )
  }
  const statements: Span[] = []
  for (const { indices } of code.matchAll(USE)) {
    const [[from = 0, to = 0] = [], [start = 0] = []] = indices ?? []
    const site = siteAt({ from, to })
    statements.push({ from, to })
    if (site) new Paths(move, sheet, site, { from, to }, start).mendUse(parseTree(code, start))
  }
  for (const span of [
    ...spansOf(code, PATH),
    ...spansOf(sheet.text, IN_ATTRIBUTE).filter((one) =>
      /::|with\s*=\s*"$/.test(sheet.text.slice(one.from - 12, one.to).replace(/\w+$/, '')),
    ),
  ]) {
    const site = siteAt(span)
    if (
      !site ||
      statements.some((statement) => holds(statement, span)) ||
      /\bpub\s*\(in\s+$/.test(code.slice(Math.max(0, span.from - 12), span.from))
    )
      continue
    const isCode = code[span.from] === sheet.text[span.from]
    const { segments } = parseTree(sheet.text.slice(0, span.to), span.from)
    // The last name of a path in code is no module, though a module may be called so too.
    const isOpen = !isCode || sheet.text.slice(span.from, span.to).trimEnd().endsWith(':')
    new Paths(move, sheet, site).mendPath(isOpen ? segments : segments.slice(0, -1))
  }
}

function parseTree(code: string, start: number): Tree {
  const token = new RegExp(String.raw`\s*(${NAME}|::|[{},*])`, 'y')
  token.lastIndex = start
  let next = token.exec(code)
  let end = start
  const take = (): Segment => {
    const text = next?.[1] ?? ''
    end = token.lastIndex
    next = token.exec(code)
    return { text, from: end - text.length, to: end }
  }
  function tree(): Tree {
    const from = token.lastIndex - (next?.[1]?.length ?? 0)
    const own: Tree = { from, to: from, segments: [], branches: [], isAliased: false }
    while (next && next[1] !== ',' && next[1] !== '}') {
      const word = take()
      if (word.text === 'as') own.isAliased = Boolean(take())
      else if (word.text === '{') {
        while (next && next[1] !== '}') {
          if (next[1] === ',') take()
          else own.branches.push(tree())
        }
        take()
      } else if (word.text !== '::') own.segments.push(word)
    }
    return { ...own, to: end }
  }
  return tree()
}

class Paths {
  readonly #move: ModuleMove
  readonly #sheet: Sheet
  readonly #site: Module
  readonly #statement: Span | undefined
  readonly #treeStart: number

  constructor(move: ModuleMove, sheet: Sheet, site: Module, statement?: Span, treeStart = 0) {
    this.#move = move
    this.#sheet = sheet
    this.#site = site
    this.#statement = statement
    this.#treeStart = treeStart
  }

  mendPath(segments: Segment[]): void {
    this.#mend({ from: 0, to: 0, segments, branches: [], isAliased: false }, [], undefined)
  }

  mendUse(tree: Tree): void {
    if (!this.#mend(tree, [], undefined) || !this.#statement) return
    const { from, to } = this.#statement
    this.#sheet.removeStatement({ from: from - attachedTo(this.#sheet, from).length, to })
  }

  /** `above` is the path before the braces, and `base` its module. Returns whether the tree must go. */
  #mend(tree: Tree, above: readonly string[], base: Module | undefined): boolean {
    const { modules, moved, parent, name } = this.#move
    const sheet = this.#sheet
    const isReparented = parent !== moved.parent
    const { segments } = tree
    let at = base
    /** The path must be spelled anew up to this segment, which leads to this module. */
    let crossing: { last: Segment; target: Module } | undefined
    let isPlain = true
    for (const [index, segment] of segments.entries()) {
      const from = at ?? this.#site
      const text = segment.text.replace(/^r#/, '')
      const isFirst = index === 0 && above.length === 0
      at = isFirst
        ? modules.first(from, text, this.#statement !== undefined)
        : at && modules.next(at, text)
      if (!at) break
      const isImported = at.parent !== from && text !== 'super' && text !== 'self' && !isFirst
      const isNamed = at === moved && text === moved.name
      const isByImport = isNamed && this.#isBoundByUse(from, text)
      if (isNamed && segment === segments.at(-1) && this.#importsMacro(tree, segment)) return false
      if (isNamed) this.#move.onUse(this.#site)
      if (isNamed && (!isReparented || isByImport)) sheet.replace(segment, name)
      else if (isReparented && (isNamed || (text === 'super' && from === moved)))
        crossing = { last: segment, target: at }
      else if (crossing && isPlain && !isImported && text !== 'self')
        crossing = { last: segment, target: at }
      if (isImported && crossing?.last !== segment) isPlain = false
    }

    const written = [...above, ...segments.map(({ text }) => text)]
    const isOwnImport =
      at === moved &&
      isReparented &&
      this.#site === parent &&
      !tree.isAliased &&
      tree.branches.length === 0
    if (isOwnImport && this.#statement && crossing) return true
    const [first] = segments
    if (crossing && first) {
      const span = { from: first.from, to: crossing.last.to }
      const below = base && this.#wayDown(base, crossing.target)
      if (above.length > 0 && !below?.length)
        return this.#extract(tree, written, crossing.last, crossing.target)
      const way = below?.length ? below : this.#spell(crossing.target, written[0] ?? '')
      const isBound = crossing.last === segments.at(-1) && this.#bindsItself(tree)
      sheet.replace(span, (isBound ? this.#named(way, crossing.target) : way).join('::'))
    }
    const gone = tree.branches.filter(
      (branch) => (at || segments.length === 0) && this.#mend(branch, written, at),
    )
    if (gone.length > 0 && gone.length === tree.branches.length) return true
    removeItems(sheet, tree.branches, gone)
    return false
  }

  /** Whether a `use` gives the moved module its name there, at first or at second hand. */
  #isBoundByUse(module: Module, name: string, asked = new Set<Module>()): boolean {
    const { modules, moved } = this.#move
    if (module === moved.parent || asked.has(module)) return false
    if (module.imports.has(name)) return module.imports.get(name)?.length !== 1
    return module.globs.some(([head = '', ...rest]) => {
      const opened = rest.reduce(
        (at: Module | undefined, part) => at && modules.next(at, part),
        modules.first(module, head, true),
      )
      return opened !== undefined && this.#isBoundByUse(opened, name, asked.add(module))
    })
  }

  /** A branch that no longer lies below its braces becomes a `use` of its own. */
  #extract(tree: Tree, written: readonly string[], last: Segment, target: Module): true {
    const sheet = this.#sheet
    const { from = 0, to = 0 } = this.#statement ?? {}
    const attached = attachedTo(sheet, from)
    const way = this.#spell(target, written[0] ?? '')
    const isBound = last === tree.segments.at(-1) && this.#bindsItself(tree)
    const path =
      (isBound ? this.#named(way, target) : way).join('::') + sheet.text.slice(last.to, tree.to)
    sheet.insert(
      from - attached.length,
      `${attached}${sheet.text.slice(from, this.#treeStart)}${path};\n`,
    )
    if (sheet.lines.lineStart(from - attached.length) !== from - attached.length || to === 0) {
      throw refusal(
        'UNPROVED',
        'A `use` would have to be split. Put it on a line of its own first.',
        [siteOf(sheet, from)],
      )
    }
    return true
  }

  /** One `use` brings a module and a macro of one name. It stays if only the macro is used. */
  #importsMacro({ branches, isAliased }: Tree, { text: name, from }: Segment): boolean {
    const { text } = this.#sheet
    if (!this.#statement || branches.length > 0 || isAliased) return false
    if (!wordPattern(name, '(?<!::)', '(?=!)').test(text)) return false
    if (!wordPattern(name, '(?<!::)', '(?=::)').test(text)) return true
    throw refusal(
      'UNPROVED',
      `This brings a module and a macro. Spell the paths of ${name} whole.`,
      [siteOf(this.#sheet, from)],
    )
  }

  /** Whether a `use` gives a name to the end of this path. */
  #bindsItself({ branches }: Tree): boolean {
    if (!this.#statement) return false
    return branches.length === 0 || branches.some(({ segments }) => segments[0]?.text === 'self')
  }

  /** `use super;` binds no name, so such a way becomes a whole path. */
  #named(way: string[], target: Module): string[] {
    return /^(?:super|self)$/.test(way.at(-1) ?? '') ? this.#fromRoot(target) : way
  }

  #fromRoot(target: Module): string[] {
    const [, ...below] = this.#lineAfter(target)
    return ['crate', ...below.map((module) => this.#nameAfter(module))]
  }

  /** A module's line from its crate's root, as it will be. */
  #lineAfter(module: Module): Module[] {
    const { moved, parent } = this.#move
    const line = lineOf(module)
    return isUnder(moved, module) ? [...lineOf(parent), ...line.slice(line.indexOf(moved))] : line
  }

  #nameAfter(module: Module): string {
    return module === this.#move.moved ? this.#move.name : module.name
  }

  #wayDown(base: Module, target: Module): string[] | undefined {
    const line = this.#lineAfter(target)
    return line.includes(base)
      ? line.slice(line.indexOf(base) + 1).map((one) => this.#nameAfter(one))
      : undefined
  }

  /** The path to `target` from here, in the style of one that began with `head`. */
  #spell(target: Module, head: string): string[] {
    const [own, line] = [this.#lineAfter(this.#site), this.#lineAfter(target)]
    const names = line.map((module) => this.#nameAfter(module))
    const started = this.#move.modules.first(this.#site, head, true)
    if (own[0] !== line[0] || head.endsWith('crate')) {
      const isRoot = started === line[0]
      return isRoot ? [head, ...names.slice(1)] : this.#fromImport(started, target, head)
    }
    const isRelative = head === 'self' || head === 'super' || this.#site.children.has(head)
    if (!isRelative) {
      const down = started && started !== this.#move.moved && this.#wayDown(started, target)
      return down ? [head, ...down] : this.#fromRoot(target)
    }
    const shared = own.findLastIndex((module, index) => module === line[index]) + 1
    const way = [...own.slice(shared).map(() => 'super'), ...names.slice(shared)]
    const saysSelf =
      head === 'self' ||
      (head === 'super' && this.#statement !== undefined && /\buse self::/.test(this.#sheet.text))
    return way.length === 0 || (way[0] !== 'super' && saysSelf) ? ['self', ...way] : way
  }

  /** In another crate, a path that starts at an imported module must stay below it. */
  #fromImport(started: Module | undefined, target: Module, head: string): string[] {
    const way = started && this.#wayDown(started, target)
    if (way && started !== this.#move.moved) return [head, ...way]
    throw refusal(
      'UNPROVED',
      `${this.#sheet.file} reaches the module through ${head}, which it would leave. Spell its whole path first.`,
    )
  }
}
