// One declaration on its way between two modules: what the steps of such a move share.

import type { Span } from '@forge/source'
import type { CodeSymbol } from '@forge/symbols'
import { pythonImports } from '../imports/python-modules.ts'
import type { Piece } from '../piece.ts'
import { type Plan, refusal } from '../plan.ts'
import { holds, type Sheet } from '../sheet.ts'
import { CommonImports } from './common-imports.ts'
import type { Bound, ModuleImports } from './imports.ts'
import { PythonImports } from './python-imports.ts'
import { ScriptImports } from './script-imports.ts'

export type Format = 'python' | 'esm' | 'commonjs'

/** Undefined for a script that does not show. */
export async function formatOf({ graph }: Plan, sheet: Sheet): Promise<Format | undefined> {
  const { file } = sheet
  if (sheet.modules === 'python') return 'python'
  if (graph.facts(file)?.esm || /\.(mjs|[cm]?tsx?)$/.test(file)) return 'esm'
  return file.endsWith('.cjs') || /\brequire\(|\bexports\b/.test(await sheet.code())
    ? 'commonjs'
    : undefined
}

/** A file with no imports follows the habits of `model`. */
export async function importsOf(plan: Plan, sheet: Sheet, model = sheet): Promise<ModuleImports> {
  const format = (await formatOf(plan, sheet)) ?? (await formatOf(plan, model))
  if (format === 'python')
    return new PythonImports(plan, sheet, await pythonImports(plan, sheet), model)
  const Imports = format === 'commonjs' ? CommonImports : ScriptImports
  return new Imports(plan, sheet, await sheet.code(), model)
}

export class Transfer {
  readonly plan: Plan
  readonly piece: Piece
  readonly source: Sheet
  readonly target: Sheet
  readonly format: Format
  /** The declarations that go the same way after it. */
  readonly following: readonly string[]
  readonly imports = new Map<Sheet, ModuleImports>()
  /** The files that the target comes to import. */
  readonly needed = new Set<string>()
  /** The users that come to import the target as they load, with their uses. */
  readonly followers = new Map<Sheet, Span[]>()
  /** The source must still offer it, to users that cannot follow. */
  isPassedOn = false
  /** A string may lead to it there, and patch it for those who take it from the module. */
  isSought = false
  /** Where one of the two files reads a value of the other while it loads. */
  earlyUse: Span | undefined

  constructor(
    plan: Plan,
    piece: Piece,
    target: Sheet,
    format: Format,
    following: readonly string[],
  ) {
    this.plan = plan
    this.piece = piece
    this.source = piece.sheet
    this.target = target
    this.format = format
    this.following = following
  }

  async importsOf(sheet: Sheet): Promise<ModuleImports> {
    const imports = this.imports.get(sheet) ?? (await importsOf(this.plan, sheet, this.source))
    this.imports.set(sheet, imports)
    return imports
  }

  passOn(why: string): void {
    if (!this.isPassedOn)
      this.plan.notes.add(`${this.source.file} still passes ${this.piece.name} on, since ${why}.`)
    this.isPassedOn = true
  }

  /** `like` is an import of the source. */
  spec(imports: ModuleImports, file: string, like?: Bound): string {
    const spec = imports.specTo(file, like, this.source.file)
    if (spec !== undefined) return spec
    throw refusal(
      'UNREACHABLE',
      `${imports.sheet.file} would have to import ${file}, which lies in another package.`,
    )
  }

  /** Whether a span of the source goes along. */
  leaves(span: Span): boolean {
    return this.piece.spans.some((part) => holds(part, span))
  }

  isType(symbols: readonly CodeSymbol[] = this.piece.symbols): boolean {
    return (
      this.format === 'esm' &&
      symbols.length > 0 &&
      symbols.every(({ kind }) => kind === 'interface' || kind === 'type')
    )
  }
}
