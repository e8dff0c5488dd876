// The imports of one module, name by name, for the languages in which a file is a module. A language
// says how they are spelled; what is added and removed is put into statements here.
import type { Span } from '@forge/source'
import { addItem } from '../lists.ts'
import { holds, type Sheet } from '../sheet.ts'

/** One name that an import brings in, or passes on. */
export interface Wish {
  spec: string
  /** `*` is the whole module, and with no `local` all that is in it. */
  imported: string
  local: string | undefined
  /** In Python, it stands under `if TYPE_CHECKING`. */
  isType?: boolean
  /** `export … from`: `local` is then the name that it goes out under. */
  isPassedOn?: boolean
}

export interface Bound extends Wish {
  /** The workspace's file behind it. */
  target: string | undefined
  item: Span
  /** One object for all the names of a statement. */
  statement: Span
  /** It is left as it is: it shares its statement with other code, or another file relies on it. */
  isFixed?: boolean
}

export interface Addition {
  wish: Wish
  /** The import that it takes the place of. */
  after: Bound | undefined
}

export abstract class ModuleImports {
  readonly sheet: Sheet
  readonly all: Bound[] = []
  readonly #removed = new Set<Bound>()
  readonly #added: Addition[] = []

  constructor(sheet: Sheet) {
    this.sheet = sheet
  }

  /** The specifier by which this file would import `target`, in the style of `like`, which stands in `likeIn`. */
  abstract specTo(target: string, like?: Bound, likeIn?: string): string | undefined

  /** The list in a statement that an addition could join. It may be empty. */
  protected abstract listFor(addition: Addition, bound: readonly Bound[]): readonly Bound[]
  /** Additions with one key share a new statement. */
  protected abstract keyOf(addition: Addition): string
  protected abstract itemOf(wish: Wish): string
  protected abstract statementOf(wishes: readonly Wish[]): string
  /** Whether a new import may follow this one. */
  protected abstract isLeading(bound: Bound): boolean
  /** Takes `gone` out of a statement, and puts new statements in its place or after it. */
  protected abstract rewrite(bound: readonly Bound[], gone: readonly Bound[], texts: string[]): void
  /** Gives imports to a file that has none. */
  protected abstract putFirst(text: string): void

  /** Whether other files may take an import from this one. */
  protected isOffered({ isPassedOn = false }: Bound): boolean {
    return isPassedOn
  }

  protected textsOf(groups: readonly Addition[][]): string[] {
    return groups.map((group) => this.statementOf(group.map(({ wish }) => wish)))
  }

  add(wish: Wish, after?: Bound): void {
    // An import inside a function or a condition serves only there.
    const innerOf = (bound: Bound | undefined) =>
      bound && this.sheet.lines.lineStart(bound.statement.from) < bound.statement.from
        ? bound.statement
        : undefined
    const isSame = ({ wish: other, after: place }: Addition) =>
      innerOf(place) === innerOf(after) &&
      other.local === wish.local &&
      other.spec === wish.spec &&
      other.imported === wish.imported &&
      Boolean(other.isPassedOn) === Boolean(wish.isPassedOn)
    if (!this.#added.some(isSame)) this.#added.push({ wish, after })
  }

  remove(bound: Bound): void {
    if (!bound.isFixed) this.#removed.add(bound)
  }

  /** Drops the imports whose every use has been taken away. */
  async dropUnused(): Promise<void> {
    const { sheet, all } = this
    for (const bound of all) {
      if (bound.local === undefined || this.isOffered(bound) || sheet.isChanged(bound.item))
        continue
      const uses = (await sheet.freeUses(bound.local)).filter(
        (use) => !all.some(({ statement }) => holds(statement, use)),
      )
      if (uses.length > 0 && uses.every((use) => sheet.isChanged(use))) this.remove(bound)
    }
  }

  /** Returns whether it put imports into a file that had no text. */
  write(): boolean {
    const statements = Map.groupBy(this.all, ({ statement }) => statement)
    const goneOf = (bound: readonly Bound[]) => bound.filter((one) => this.#removed.has(one))
    const intact = [...statements.values()].filter((bound) => goneOf(bound).length === 0)
    const fresh = this.#added.filter((addition) => {
      const list = intact
        .filter(([first]) => first?.spec === addition.wish.spec && !first.isFixed)
        .map((bound) => this.listFor(addition, bound).map(({ item }) => item))
        .find((items) => items.length > 0)
      if (list) addItem(this.sheet, list, this.itemOf(addition.wish))
      return !list
    })
    const last = this.all.findLast((bound) => this.isLeading(bound))?.statement
    const groups = Map.groupBy(fresh, (addition) => this.keyOf(addition)).values()
    const byPlace = Map.groupBy(groups, ([first]) => first?.after?.statement ?? last)
    const textsAt = (place: Span | undefined) => this.textsOf(byPlace.get(place) ?? [])

    for (const [statement, bound] of statements)
      this.rewrite(bound, goneOf(bound), textsAt(statement))
    const first = textsAt(undefined)
    if (first.length > 0) this.putFirst(first.join('\n'))
    return first.length > 0 && this.sheet.text === ''
  }
}

export const itemsOf = (bound: readonly Bound[]) => bound.map(({ item }) => item)
