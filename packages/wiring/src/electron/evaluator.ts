import {
  type Call,
  type Expression,
  type FunctionValue,
  type Member,
  type Name,
  type ObjectValue,
  type Parameter,
  type ScriptFacts,
  text,
  UNKNOWN,
} from './expression.ts'
import {
  bridgeMember,
  doubted,
  electronMember,
  foreignMember,
  union,
  type Value,
  WINDOW,
} from './value.ts'

export interface Modules {
  imported(from: string, spec: string): ScriptFacts | undefined
}

/** What an earlier pass over the project found. */
export interface Flow {
  callers: ReadonlyMap<FunctionValue, readonly Call[]>
  /** The bridge globals, each with the objects that are exposed under its name. */
  exposed: ReadonlyMap<string, readonly Expression[]>
}

const MAX_DEPTH = 200
const WINDOW_NAMES = ['window', 'globalThis', 'self']
const ONLY_UNKNOWN = [UNKNOWN]

/**
 * Works out what an expression can be, across files.
 * Without a flow it follows constants only: no calls, arguments or reassigned variables.
 */
export class Evaluator {
  readonly #modules: Modules
  readonly #flow: Flow | undefined
  readonly #known = new Map<object, readonly Value[]>()
  #depth = 0

  constructor(modules: Modules, flow?: Flow) {
    this.#modules = modules
    this.#flow = flow
  }

  evaluate(expression: Expression): readonly Value[] {
    switch (expression.kind) {
      case 'nothing':
        return []
      case 'name':
        return this.#name(expression)
      case 'member':
        return this.#member(expression)
      case 'call':
        return this.#flow ? this.#once(expression, () => this.#result(expression)) : ONLY_UNKNOWN
      case 'parameter':
        return this.#once(expression, () => this.#parameter(expression))
      case 'either':
        return this.#once(expression, () => this.#all(expression.options))
      case 'element':
        return this.#once(expression, () => this.#elements(expression.of))
      case 'concatenation':
        return this.#once(expression, () => this.#concatenation(expression.parts))
      case 'module':
        return this.#once(expression, () => this.#module(expression.from, expression.spec))
      default:
        return [expression]
    }
  }

  /** Every string that the expression can be, or undefined if it can be anything else. */
  texts(expression: Expression | undefined): string[] | undefined {
    const values = expression ? this.evaluate(expression) : []
    const texts = values.flatMap((value) => (value.kind === 'text' ? [value.text] : []))
    return texts.length > 0 && texts.length === values.length ? texts : undefined
  }

  /** What a call calls. A call through the bridge reaches the function that is exposed there. */
  targets(call: Call): readonly Value[] {
    const callees = this.evaluate(call.callee)
    if (call.constructs) return this.#members(callees, 'constructor')
    if (!callees.some(({ kind }) => kind === 'bridge')) return callees
    return union(callees.map((value) => (value.kind === 'bridge' ? this.#behind(value) : [value])))
  }

  /** Memoises, and cuts a cycle short with no value. */
  #once(key: object, compute: () => readonly Value[]): readonly Value[] {
    const known = this.#known.get(key)
    if (known) return known
    if (this.#depth === MAX_DEPTH) return ONLY_UNKNOWN
    this.#known.set(key, [])
    this.#depth++
    const found = compute()
    const values = found.length === 1 && found[0] === UNKNOWN ? ONLY_UNKNOWN : found
    this.#depth--
    this.#known.set(key, values)
    return values
  }

  #all(expressions: readonly Expression[]): readonly Value[] {
    return union(expressions.map((expression) => this.evaluate(expression)))
  }

  #name({ name, variable }: Name): readonly Value[] {
    // A bridge may be called `process`, but the bare name is far more often Node's.
    if (!variable) return name === 'process' ? ONLY_UNKNOWN : [this.#global(name)]
    if (variable.values.length < 2) return this.#once(variable, () => this.#all(variable.values))
    return this.#flow
      ? this.#once(variable, () => doubted(this.#all(variable.values)))
      : ONLY_UNKNOWN
  }

  #global(name: string | undefined): Value {
    if (name === undefined) return UNKNOWN
    if (WINDOW_NAMES.includes(name)) return WINDOW
    if (this.#flow?.exposed.has(name)) return { kind: 'bridge', global: name, keys: [] }
    return foreignMember(name)
  }

  #parameter(parameter: Parameter): readonly Value[] {
    if (!this.#flow) return [parameter]
    const calls = this.#flow.callers.get(parameter.of) ?? []
    const given = doubted(this.#all(calls.flatMap((call) => call.args[parameter.index] ?? [])))
    if (!parameter.electron) return calls.length > 0 ? given : ONLY_UNKNOWN
    return union([[{ kind: 'electron', object: parameter.electron }], given])
  }

  #result(call: Call): readonly Value[] {
    if (call.constructs) {
      const classes = this.evaluate(call.callee).filter((value) => value.kind === 'object')
      return classes.length > 0 ? classes : ONLY_UNKNOWN
    }
    return union(
      this.evaluate(call.callee).map((callee) =>
        callee.kind === 'function'
          ? this.#once(callee, () => this.#all(callee.returns))
          : ONLY_UNKNOWN,
      ),
    )
  }

  #elements(list: Expression): readonly Value[] {
    return union(
      this.evaluate(list).map((value) =>
        // Not `union`, whose cap would drop channels from a long list.
        value.kind === 'list' ? value.items.flatMap((item) => this.evaluate(item)) : ONLY_UNKNOWN,
      ),
    )
  }

  #concatenation(parts: readonly Expression[]): readonly Value[] {
    let joined = ''
    for (const part of parts) {
      const piece = this.#soleText(part)
      // The length is bounded because each link in a chain of constants can double it.
      if (piece === undefined || joined.length + piece.length > 4096) return ONLY_UNKNOWN
      joined += piece
    }
    return [text(joined)]
  }

  #module(from: string, spec: string): readonly Value[] {
    const facts = this.#modules.imported(from, spec)
    if (!facts) return ONLY_UNKNOWN
    const { exports, replacedExports } = facts
    const isUnused = replacedExports.length > 0 && exports.properties.size === 0
    return union([this.#all(replacedExports), isUnused ? [] : [exports]])
  }

  #member({ object, key }: Member): readonly Value[] {
    const objects = this.evaluate(object)
    const name = key.kind === 'text' ? key.text : this.#soleText(key)
    const values = this.#members(objects, name)
    // The default import of a CommonJS module is the module itself.
    return object.kind === 'module' && name === 'default' && values.length === 0 ? objects : values
  }

  #soleText(expression: Expression): string | undefined {
    const texts = this.texts(expression)
    return texts?.length === 1 ? texts[0] : undefined
  }

  #members(objects: readonly Value[], key: string | undefined): readonly Value[] {
    // Nearly every member in a program is of something unknown.
    if (objects === ONLY_UNKNOWN && foreignMember(key) === UNKNOWN) return ONLY_UNKNOWN
    return union(objects.map((object) => this.#memberOf(object, key)))
  }

  #memberOf(value: Value, key: string | undefined, seen?: Set<ObjectValue>): readonly Value[] {
    if (value.kind === 'window') return [this.#global(key)]
    if (value.kind === 'bridge') return [bridgeMember(value, key)]
    if (value.kind === 'electron') return [electronMember(value, key)]
    if (value.kind !== 'object' || key === undefined) return [foreignMember(key)]

    const property = value.properties.get(key)
    if (property) return this.#once(property, () => this.evaluate(property.value))
    if (seen?.has(value)) return []
    const parts = this.#once(value, () => this.#all(value.parts))
    const visited = parts.length > 0 ? (seen ?? new Set()).add(value) : undefined
    const inherited = union(parts.map((part) => this.#memberOf(part, key, visited)))
    return inherited.length === 0 && value.computed ? [foreignMember(key)] : inherited
  }

  #behind({ global, keys }: { global: string; keys: readonly string[] }): readonly Value[] {
    let values = this.#all(this.#flow?.exposed.get(global) ?? [])
    for (const key of keys) values = this.#members(values, key)
    if (values.some((value) => value.kind === 'function' || value.kind === 'electron'))
      return values
    // The object comes from a package, as in `window.electron.ipcRenderer.send`.
    const owner = foreignMember([global, ...keys].at(-2))
    return owner.kind === 'electron' ? [electronMember(owner, keys.at(-1))] : []
  }
}
