// A `macro_rules` counts from where it stands, on through the modules that are declared after it.
import type { Span } from '@forge/source'
import { isIn } from '../move.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import { declarationOf } from './rust-items.ts'
import { isUnder, type Module, type RustModules } from './rust-modules.ts'

/** Its span starts at the bracket around its rules. */
interface Macro extends Span {
  name: string
  rules: string
}

/** Those at the top level of a file. */
export async function macrosIn(sheet: Sheet): Promise<Macro[]> {
  if (!sheet.text.includes('macro_rules!')) return []
  const { code, expressions } = await sheet.names()
  return Array.from(
    code.matchAll(/^macro_rules!\s*(\w+)\s*/gm),
    ({ 0: head, 1: name = '', index }) => {
      const [from, to] = [index + head.length, expressions.closing(index + head.length)]
      return { name, from, to, rules: code.slice(from, to) }
    },
  )
}

/** Whether a module's macros go on to count after its declaration. */
export function sharesMacros(plan: Plan, module: Module): boolean {
  return (
    /^#!\[macro_use\]/m.test(plan.sheet(module.file).text) ||
    /macro_use/.test(declarationOf(plan, module)?.[1] ?? '')
  )
}

const callsIn = (code: string) => code.match(/(?<![\w:])\w+(?=!\s*[([{])/g) ?? []

/** The macros that a moved module calls by their place, also through other macros. */
export class CalledMacros {
  readonly #plan: Plan
  readonly #byFile: ReadonlyMap<string, Macro[]>

  static async of(plan: Plan, modules: RustModules, module: Module): Promise<CalledMacros> {
    const own = modules.all.filter((one) => isUnder(module, one))
    const files = (await plan.graph.containing('macro_rules!')).filter((file) => isIn('rust', file))
    const found = await Promise.all(
      files.map(async (file) =>
        (await macrosIn(plan.sheet(file))).map((one) => ({ ...one, file })),
      ),
    )
    const all = found.flat()
    const called = new Set<string>()
    const imported = new Set<string>()
    for (const { file, imports } of own)
      for (const name of callsIn(await plan.sheet(file).code()))
        (imports.has(name) ? imported : called).add(name)
    const reached = new Set([...called, ...imported])
    for (const name of reached)
      for (const inner of all
        .filter((one) => one.name === name)
        .flatMap(({ rules }) => callsIn(rules))) {
        reached.add(inner)
        if (inner !== name) called.add(inner)
      }
    const needed = all.filter(
      ({ name, file }) => called.has(name) && !own.some((one) => one.file === file),
    )
    return new CalledMacros(
      plan,
      Map.groupBy(needed, ({ file }) => file),
    )
  }

  constructor(plan: Plan, byFile: ReadonlyMap<string, Macro[]>) {
    this.#plan = plan
    this.#byFile = byFile
  }

  /** The offset in the file of `parent` from which all count that it has or brings; 0 if it has none. */
  endIn(parent: Module): number {
    const { lines, text } = this.#plan.sheet(parent.file)
    const own = (this.#byFile.get(parent.file) ?? []).map(({ to }) => lines.lineEnd(to) + 1)
    const brought = [...parent.children.values()].flatMap((child) => {
      const found = this.#brings(child) && declarationOf(this.#plan, child)
      return found ? found.index + found[0].length : []
    })
    return Math.min(Math.max(0, ...own, ...brought), text.length)
  }

  refuseLeaving(parent: Module): void {
    const end = this.endIn(parent)
    if (end === 0) return
    throw refusal(
      'UNPROVED',
      `The module calls a macro of ${parent.file}, which it would no longer see. Move the macro first.`,
      [siteOf(this.#plan.sheet(parent.file), this.#byFile.get(parent.file)?.[0]?.from ?? end - 1)],
    )
  }

  #brings(module: Module): boolean {
    if (module.file === module.parent?.file || !sharesMacros(this.#plan, module)) return false
    return (
      this.#byFile.has(module.file) ||
      [...module.children.values()].some((one) => this.#brings(one))
    )
  }
}
