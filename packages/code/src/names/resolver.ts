// What a name means, by syntax alone: scopes first, then imports, then the members of a receiver
// whose type is declared or constructed. It answers only what it can prove.
//
// Resolving is synchronous. When it needs a file that is not parsed yet it throws `Wait`, and
// `settle` runs the question again once the file is there, so many questions load files together.
import type { Graph } from '@forge/graph'
import { wordOffsets } from '@forge/symbols'
import type { Expression } from './expressions.ts'
import type { FileNames } from './file-names.ts'
import { isBound, type Meaning, type Space, type Value } from './meaning.ts'
import { type Binding, isShape, reaches, type Scope } from './scopes.ts'
import { Values } from './values.ts'

const COMMON_METHOD = /^(?:size|isEmpty|get|put|add|remove|clear|close|flush|read|write|cancel)$/

class Wait {
  readonly until: Promise<unknown>

  constructor(until: Promise<unknown>) {
    this.until = until
  }
}

export interface NameSource {
  cached(path: string): FileNames | undefined
  load(path: string): Promise<FileNames | undefined>
}

/** Answers for one state of the workspace. */
export class Resolver {
  readonly graph: Graph
  readonly values = new Values(this)
  readonly #source: NameSource
  readonly #loaded = new Map<string, unknown>()
  readonly #answers = new Map<object, Map<string, unknown>>()

  constructor(graph: Graph, source: NameSource) {
    this.graph = graph
    this.#source = source
  }

  async settle<T>(question: () => T): Promise<T> {
    for (;;) {
      try {
        return question()
      } catch (error) {
        if (!(error instanceof Wait)) throw error
        await error.until
      }
    }
  }

  /** Undefined if it cannot be read or parsed. */
  file(path: string): FileNames | undefined {
    const cached = this.#loaded.has(`file ${path}`) ? undefined : this.#source.cached(path)
    if (cached) this.#loaded.set(`file ${path}`, cached)
    return this.#need(`file ${path}`, () => this.#source.load(path))
  }

  /** Whether the file has `name` as a whole word, or cannot be read. It parses nothing. */
  mentions(path: string, name: string, fits?: (text: string, at: number) => boolean): boolean {
    const text = this.#source.cached(path)?.text ?? this.graph.read(path)?.text
    return text === undefined || wordOffsets(text, name).some((at) => fits?.(text, at) ?? true)
  }

  containing(word: string): readonly string[] {
    return this.#need(`word ${word}`, () => this.graph.containing(word)) ?? []
  }

  /** Works something out once. A question that comes round to itself cannot tell. */
  once<T>(subject: object, key: string, answer: () => T): T | undefined {
    let answers = this.#answers.get(subject)
    if (!answers) {
      answers = new Map()
      this.#answers.set(subject, answers)
    }
    if (answers.has(key)) return answers.get(key) as T | undefined
    answers.set(key, undefined)
    try {
      const value = answer()
      answers.set(key, value)
      return value
    } catch (error) {
      answers.delete(key)
      throw error
    }
  }

  /** The meaning of the name that stands at `at`. */
  at(file: FileNames, name: string, at: number): Meaning {
    const special = file.dialect?.special ? file.dialect.special(this, file, name, at) : null
    if (special !== null) return special
    const binding = file.bindings.get(at)
    if (binding?.kind === 'import') return this.follow([binding])
    // The key of an object literal with a declared type is that type's member.
    const member = binding?.scope.kind === 'literal' ? this.keyAt(file, name, at) : undefined
    if (isBound(member)) return member
    if (binding && isShape(binding.scope)) return this.#sameAs(binding)
    if (file.keys.has(at)) return this.keyAt(file, name, at)
    if (binding && !binding.scope.names.get(name)?.some(({ kind }) => kind === 'nonlocal')) {
      return this.follow(this.#sameAs(binding))
    }
    const expression = file.expressions.endingAt(at + name.length)
    return this.meaningOf(file, expression, spaceAt(file, expression))
  }

  /** The member that a key names: of what its brackets build, or of what they take apart. */
  keyAt(file: FileNames, name: string, at: number): Meaning {
    const owner = this.values.ofBrackets(file, file.expressions.opening(at))
    const member = this.memberOf(owner, name, 'value')
    if (typeof owner !== 'object' || owner.kind !== 'class' || !isBound(member)) return member
    // A constructor that nobody wrote out takes the annotated fields. What else it takes is unknown.
    const isField = ({ kind, is, visibleFrom }: Binding) =>
      kind === 'value' && is && visibleFrom !== Infinity
    return member.some(isField) ? member : undefined
  }

  meaningOf(file: FileNames, expression: Expression | undefined, space: Space): Meaning {
    if (expression?.kind === 'name') return this.lookUp(file, expression.name, expression.at, space)
    if (expression?.kind !== 'member' || !expression.of) return undefined
    const { of, name, path } = expression
    const isType = space === 'type' || (path && file.dialect?.usesPaths)
    const owner = this.values.of(file, of, isType ? 'type' : 'any')
    return this.memberOf(owner, name, path && space === 'value' ? 'any' : space, path)
  }

  lookUp(file: FileNames, name: string, at: number, space: Space): Meaning {
    const { dialect } = file
    if (!dialect) return undefined
    let isInside = false
    let isOpen = false
    let mayInherit = false
    for (let scope: Scope | undefined = file.scopeAt(at); scope; scope = scope.parent) {
      if (!reaches(scope, at)) continue
      if (isShape(scope) && dialect.classScope === 'members') {
        const shape = this.values.shapeOf(file, scope)
        const member = shape && this.inShape(shape, name, space)
        if (isBound(member)) return mayInherit ? undefined : member
        isOpen ||= member !== 'missing' && space !== 'type'
        // A nested class's own parent comes before the class around it. A nameless one's has few methods.
        mayInherit ||=
          member !== 'missing' &&
          space === 'call' &&
          (Boolean(shape?.[0]?.name) || COMMON_METHOD.test(name))
      } else if (!isShape(scope) || (dialect.classScope === 'own' && !isInside)) {
        const found = fitting(scope.names.get(name), space)?.filter(
          ({ visibleFrom, at: own, body }) =>
            dialect.hoists && !isShape(scope as Scope)
              ? // In Python's `class A(A)`, the parent is an earlier one.
                !(body && own < at && at < body.from)
              : visibleFrom <= at,
        )
        // Python's `zip = zip` takes the built-in.
        const given = dialect.hoists && scope === file.top && !isInside && found?.[0]?.value
        if (given && given.from <= at && at < given.to) return 'foreign'
        if (found?.length && found.every(({ kind }) => kind !== 'nonlocal')) {
          const last = found.at(-1) as Binding
          if (file.isAmbient(last.at)) return undefined
          const meaning = this.follow(last.visibleFrom > 0 && !dialect.hoists ? [last] : found)
          // One import may bring a function and a variable, or only the one that is not meant.
          const meant = isBound(meaning) ? fitting(meaning, space) : meaning
          if (!isBound(meant) || meant.length > 0) return meant
        }
      }
      isInside ||= scope.kind !== 'block' || scope.outside !== undefined
      if (scope.kind !== 'namespace' && !scope.opened) continue
      const around = scope
      const meaning = this.once(scope, `${space} ${name}`, () =>
        dialect.beyond(this, file, around, name, space),
      )
      if (meaning === undefined && scope.kind !== 'namespace') isOpen = true
      else if (meaning !== 'missing') return meaning
      if (scope.kind === 'namespace' && dialect.closedModules) break
    }
    return isOpen ? undefined : 'missing'
  }

  /** What a namespace, or a whole file, has under `name`. */
  inScope(file: FileNames, scope: Scope, name: string, space: Space): Meaning {
    const found = fitting(scope.names.get(name), space)
    if (found?.length) return this.follow(found)
    return this.once(scope, `${space} ${name}`, () =>
      file.dialect?.beyond(this, file, scope, name, space),
    )
  }

  /** Goes through imports. Bindings of one name that lead different ways prove nothing. */
  follow(bindings: Binding[]): Meaning {
    const [first] = bindings
    if (!first) return 'missing'
    const meanings = bindings.map((binding) =>
      this.once(binding, 'leads', () => this.#leadOf(binding)),
    )
    if (meanings.every((meaning) => meaning === null)) {
      return (first.kind === 'type' && first.file.dialect?.parts?.(this, first)) || bindings
    }
    const [meaning] = meanings
    const identity = (one: Meaning | null | undefined) =>
      Array.isArray(one) ? one[0] : typeof one === 'object' && one ? 'module' : one
    return meanings.every((other) => identity(other) === identity(meaning))
      ? (meaning ?? undefined)
      : undefined
  }

  memberOf(owner: Value, name: string, space: Space, isPath = false): Meaning {
    if (owner === undefined || owner === 'foreign') return owner
    if (owner.kind === 'module') return owner.module.member(name, space)
    if (!('of' in owner)) return 'foreign'
    const member = this.inShape(owner.of, name, isPath && space === 'value' ? 'any' : space)
    // A path never leads to a field, which may share its name with a method.
    return isPath && isBound(member) && member.some(isRustField)
      ? this.inShape(owner.of, name, 'call')
      : member
  }

  /** A type's member, its own or inherited. */
  inShape(shape: Binding[], name: string, space: Space): Meaning {
    const [type] = shape
    if (!type) return undefined
    return this.once(type, `member ${space} ${name}`, (): Meaning => {
      const own = this.ownMembers(shape, name, space)
      if (own.length > 0) return isOneSymbol(own) ? own : undefined
      let isOpen = false
      for (const parent of this.values.supersOf(shape)) {
        const found = parent ? this.inShape(parent, name, space) : undefined
        // Where the order of parents decides, one that cannot be seen may come first.
        if (isBound(found)) return isOpen && type.file.dialect?.hoists ? undefined : found
        isOpen ||= found !== 'missing'
      }
      isOpen ||= type.file.dialect?.universal?.test(name) ?? false
      // Python asks it for whatever is not declared.
      isOpen ||= shape.some(({ body }) => body?.names.has('__getattr__'))
      return isOpen || shape.some(({ body, is }) => !body && !is) ? undefined : 'missing'
    })
  }

  ownMembers(shape: Binding[], name: string, space: Space): Binding[] {
    const [type] = shape
    const inBody = shape.flatMap(({ body }) => fitting(body?.names.get(name), space) ?? [])
    const extending = type?.name ? type.file.dialect?.extending : undefined
    if (!type || !extending || (inBody.length > 0 && space !== 'any')) return inBody
    const added = extending(this, type, name).flatMap((path) =>
      (fitting(this.file(path)?.members.get(name), space) ?? []).filter(
        ({ file, scope }) =>
          scope.owner && this.values.shapeOf(file, scope)?.some((one) => shape.includes(one)),
      ),
    )
    return inBody.length > 0 ? inBody : added
  }

  /** The declarations that are one symbol with this one: overloads, accessors, reassignments. */
  #sameAs(binding: Binding): Binding[] {
    const { file, scope, name, kind } = binding
    const space = kind === 'func' ? 'call' : kind === 'type' ? 'type' : 'value'
    const shape = isShape(scope) ? this.values.shapeOf(file, scope) : undefined
    const all = shape ? this.ownMembers(shape, name, space) : fitting(scope.names.get(name), space)
    if (all?.includes(binding) && (!shape || isOneSymbol(all))) return all
    return (scope.names.get(name) ?? [binding]).filter(
      (other) => other.kind === kind && isStatic(other) === isStatic(binding),
    )
  }

  /** `null` for a binding that stands for itself. */
  #leadOf(binding: Binding): Meaning | null {
    const { file, kind, at, name, source } = binding
    if (kind === 'value' && file.dialect?.imported && isRequired(this.graph, binding))
      return file.dialect.imported(this, binding)
    if (kind !== 'import') return null
    if (file.dialect?.imported) return file.dialect.imported(this, binding)
    const path = file.expressions.endingAt(source?.to ?? at + name.length)
    // `use name;` cannot mean itself.
    if (path?.kind === 'name') return file.dialect?.beyond(this, file, file.top, path.name, 'type')
    return this.meaningOf(file, path, 'any')
  }

  #need<T>(key: string, load: () => Promise<T>): T | undefined {
    if (!this.#loaded.has(key)) {
      this.#loaded.set(key, new Wait(load().then((value) => this.#loaded.set(key, value))))
    }
    const value = this.#loaded.get(key)
    if (value instanceof Wait) throw value
    return value as T | undefined
  }
}

/** `const a = require(…)` and `const { a } = await import(…)` are imports. */
export function isRequired(graph: Graph, { file, name, at, value }: Binding): boolean {
  const from = value?.from ?? file.patterns.get(file.expressions.opening(at))?.value?.from
  if (from === undefined || !/^(require|await import)\s*\(/.test(file.code.slice(from, from + 16)))
    return false
  return (
    graph
      .facts(file.path)
      ?.references.some(({ bindings }) => bindings?.some(({ local }) => local === name)) ?? false
  )
}

function fitting(bindings: Binding[] | undefined, space: Space): Binding[] | undefined {
  const fits = bindings?.[0]?.file.dialect?.fits
  if (!fits || space === 'any') return bindings
  return bindings.filter((binding) => {
    if (binding.kind === 'import') return true
    return space === 'type' ? /type|module/.test(binding.kind) : fits(binding, space)
  })
}

/** Not a static and an instance member, nor the members of two traits. */
function isOneSymbol(bindings: readonly Binding[]): boolean {
  const [first] = bindings
  if (!first || bindings.length === 1) return true
  const { dialect } = first.file
  if (dialect?.usesPaths)
    return bindings.every(
      ({ scope }) => scope === first.scope || !(scope.supers || first.scope.supers),
    )
  return dialect?.fits !== undefined || bindings.every((one) => isStatic(one) === isStatic(first))
}

const isRustField = ({ file, kind, at }: Binding) =>
  file.dialect?.usesPaths && kind === 'value' && !/\bconst$/.test(file.expressions.before(at))

function isStatic({ file, at }: Binding): boolean {
  return /\bstatic(?:\s+(?:async|readonly|get|set|override))*$/.test(file.expressions.before(at))
}

export function spaceAt(file: FileNames, expression: Expression | undefined): Space {
  if (!file.dialect?.fits || !expression || !('at' in expression)) return 'any'
  const next = file.expressions.after(expression.at + expression.name.length)
  if (/\bnew$/.test(file.expressions.before(expression.from, 4))) return 'type'
  if (/^(?:::new|\.class)\b/.test(next)) return 'type'
  const isTypeArgument =
    /^[,>]/.test(next) &&
    /\b[A-Z]\w*<(?:[\w.?\s]+,)*$/.test(file.expressions.before(expression.from, 120))
  if (isTypeArgument && !file.dialect.usesPaths) return 'type'
  // In Rust, a bare `<` after a value compares.
  const call = file.dialect.usesPaths ? /^(::<[^()=;|]*>)?\(/ : /^(::)?(<[^()=;|&{}]*>)?\(/
  const [head] = call.exec(next) ?? []
  // In `new List<Item<?>>()`, the brackets belong to `List`.
  if (head && head.split('<').length >= head.replace(/[-=]>/g, '').split('>').length) return 'call'
  if (file.dialect.usesPaths)
    return next.startsWith('::')
      ? 'type'
      : next.startsWith('!') && next[1] !== '='
        ? 'call'
        : 'value'
  if (expression.kind === 'member' && expression.path) return 'call'
  return /^(\[\]|\?|<[^()=;|&]*>)*\s*(?!(is|as|in|instanceof|switch|when|with|and|or)\b)[A-Za-z_]/.test(
    next,
  )
    ? 'type'
    : 'value'
}
