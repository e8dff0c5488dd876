// The imports of one module, name by name, for the languages in which a file is a module.
import type { Span } from '@forge/source'
import { holds, type Sheet } from '../sheet.ts'

/** One name that an import brings in, or passes on. */
export interface Wish {
  spec: string
  /** `*` is the whole module, and with no `local` all that is in it. */
  imported: string
  local: string | undefined
  isType?: boolean
  /** `export … from`: `local` is then the name that it goes out under. */
  isPassedOn?: boolean
}

export interface Bound extends Wish {
  /** The workspace's file behind it. */
  target: string | undefined
  item: Span
  statement: Span
}

export interface ModuleImports {
  readonly sheet: Sheet
  readonly all: readonly Bound[]
  /** The specifier by which this file would import `target`, in the style of `like`, which stands in `likeIn`. */
  specTo(target: string, like?: Bound, likeIn?: string): string | undefined
  /** `after` is the import that it takes the place of. */
  add(wish: Wish, after?: Bound): void
  remove(bound: Bound): void
  /** Returns whether it put imports into a file that had no text. */
  write(): boolean
}

/** Drops the imports whose every use has been taken away. */
export async function dropUnused(imports: ModuleImports): Promise<void> {
  const { sheet, all } = imports
  for (const bound of all) {
    if (bound.local === undefined || bound.isPassedOn) continue
    const uses = (await sheet.freeUses(bound.local)).filter(
      (use) => !all.some(({ statement }) => holds(statement, use)),
    )
    if (
      uses.length > 0 &&
      uses.every((use) => sheet.isChanged(use)) &&
      !isListed(sheet, bound.local)
    )
      imports.remove(bound)
  }
}

/** Python's `__all__` offers a name in a string. */
export function isListed({ text }: Sheet, name: string): boolean {
  return [...text.matchAll(/^__all__[^\])]*/gm)].some(([list]) => list.split(/['"]/).includes(name))
}
