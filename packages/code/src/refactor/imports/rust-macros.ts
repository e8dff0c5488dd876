// A `macro_rules` counts from where it stands, on through the modules that are declared after it.
import { type Plan, refusal, siteOf } from '../plan.ts'
import { declarationOf } from './rust-items.ts'
import { isUnder, type Module, type RustModules } from './rust-modules.ts'

/** Whether a module's macros go on to count after its declaration. */
export function sharesMacros(plan: Plan, module: Module): boolean {
  return (
    /^#!\[macro_use\]/m.test(plan.sheet(module.file).text) ||
    /macro_use/.test(declarationOf(plan, module)?.[1] ?? '')
  )
}

/** The macros that a moved module calls. */
export class Macros {
  readonly #plan: Plan
  readonly #module: Module
  readonly #called: ReadonlySet<string>

  constructor(plan: Plan, modules: RustModules, module: Module) {
    const own = modules.all.filter((one) => isUnder(module, one))
    this.#plan = plan
    this.#module = module
    this.#called = new Set(
      own.flatMap(({ file }) => plan.sheet(file).text.match(/(?<![\w:])\w+(?=!\s*[([{])/g) ?? []),
    )
  }

  /** The offset in the file of `parent` from which all count that it has or brings; 0 if it has none. */
  async endIn(parent: Module): Promise<number> {
    const sheet = this.#plan.sheet(parent.file)
    if (sheet.text === '') return 0
    const { code, expressions, lines } = await sheet.names()
    const own = [...code.matchAll(/^macro_rules!\s*(\w+)\s*/gm)]
      .filter(([, name = '']) => this.#called.has(name))
      .map(({ 0: head, index }) => lines.lineEnd(expressions.closing(index + head.length)) + 1)
    const brought = [...parent.children.values()].flatMap((child) => {
      const found = this.#brings(child) && declarationOf(this.#plan, child)
      return found ? found.index + found[0].length : []
    })
    return Math.min(Math.max(0, ...own, ...brought), code.length)
  }

  async refuseLeaving(parent: Module): Promise<void> {
    const end = await this.endIn(parent)
    if (end > 0)
      throw refusal(
        'UNPROVED',
        `The module calls a macro of ${parent.file}, which it would no longer see. Move the macro first.`,
        [siteOf(this.#plan.sheet(parent.file), end - 1)],
      )
  }

  #brings(module: Module): boolean {
    if (module === this.#module || module.file === module.parent?.file) return false
    if (!this.#plan.graph.files.has(module.file) || !sharesMacros(this.#plan, module)) return false
    const defined = this.#plan.sheet(module.file).text.matchAll(/\bmacro_rules!\s*(\w+)/g)
    return (
      [...defined].some(([, name = '']) => this.#called.has(name)) ||
      [...module.children.values()].some((child) => this.#brings(child))
    )
  }
}
