import type { Expression, Name, Variable } from './expression.ts'

/**
 * A lexical scope. A name may be used above its declaration, so names are tied to their variables
 * only when the whole file has been read.
 */
export class Scope {
  readonly variables = new Map<string, Variable>()
  readonly #names = new Map<string, Name>()
  readonly #parent: Scope | undefined
  readonly #all: Scope[]
  /** Where `var` declares. */
  readonly hoisted: Scope

  constructor(parent?: Scope, kind: 'function' | 'block' = 'function') {
    this.#parent = parent
    this.#all = parent ? parent.#all : []
    this.#all.push(this)
    this.hoisted = kind === 'block' && parent ? parent.hoisted : this
  }

  declare(name: string, at: number, value?: Expression): void {
    const variable = this.variables.get(name) ?? { at, values: [] }
    if (value && value.kind !== 'nothing') variable.values.push(value)
    this.variables.set(name, variable)
  }

  use(name: string): Name {
    const known = this.#names.get(name) ?? { kind: 'name', name }
    this.#names.set(name, known)
    return known
  }

  /** Ties every name in the file to its variable. */
  resolveAll(): void {
    for (const scope of this.#all) {
      for (const name of scope.#names.values()) name.variable = scope.#find(name.name)
    }
  }

  #find(name: string): Variable | undefined {
    const own = this.variables.get(name)
    return own || !this.#parent ? own : this.#parent.#find(name)
  }
}
