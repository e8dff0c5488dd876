// The type of an expression, as far as declarations and constructions show it.
import type { Span } from '@forge/source'
import type { Expression } from './expressions.ts'
import type { FileNames } from './file-names.ts'
import { isBound, isModule, type Meaning, type Space, type Value } from './meaning.ts'
import type { Resolver } from './resolver.ts'
import type { Binding, Scope } from './scopes.ts'

const TYPE_PREFIX = /^(?:[\s:*&|]|'\w+|"\s*"|(?:readonly|mut|dyn|impl|const)\b)*/
const VALUE_PREFIX = /^(?:[\s&*]|mut\b)*(await\b\s*)?/
const PATH = /^[\w$]+(?:\s*(?:\.|::)\s*[\w$]+)*/
const NOTHING = /^\s*(?:null|undefined|None|nil)\s*$/
const DERIVED = /^(?:Omit|Pick|ReturnType|InstanceType|Awaited)</
const GETTER = /\bget$|@(?:\w+\.)?(?:cached_)?property\s+(?:async\s+)?def$/

export class Values {
  readonly #resolver: Resolver

  constructor(resolver: Resolver) {
    this.#resolver = resolver
  }

  of(file: FileNames, expression: Expression, space: Space = 'any'): Value {
    switch (expression.kind) {
      case 'name':
      case 'member':
        return this.#named(file, expression, space)
      case 'call':
        return this.#called(file, expression.of)
      case 'construct':
        return this.#instance(this.of(file, expression.of, 'type'), true)
      case 'index':
        return itemOf(this.of(file, expression.of), 'list')
      case 'unwrap':
        return itemOf(this.of(file, expression.of), 'pending')
      case 'group':
        return this.#ofSpan(file, { from: expression.inner, to: expression.to })
      case 'cast':
        return this.#ofType(file, { from: expression.inner, to: expression.to })
      case 'braces': {
        // A spread may bring any member.
        const hasSpread = /[{,]\s*\.\.\./.test(file.slice(expression))
        const literal = hasSpread ? undefined : file.literalAt(expression.from)
        return literal && { kind: 'instance', of: [literal] }
      }
      default:
        return 'foreign'
    }
  }

  /** What the brackets that open at `open` build, or take apart. */
  ofBrackets(file: FileNames, open: number): Value {
    const { expressions, code } = file
    const pattern = file.patterns.get(open)
    if (pattern?.is) return this.#ofType(file, pattern.is)
    if (pattern) return pattern.value && this.#ofSpan(file, pattern.value)
    const declared = code[open] === '{' && file.holderOf(open)?.is
    if (declared && file.literalAt(open)) return this.#ofType(file, declared)
    const whole = expressions.endingAt(expressions.closing(open) + 1)
    if (whole?.kind === 'construct') return this.of(file, whole)
    if (whole?.kind === 'call') {
      const callee = this.of(file, whole.of)
      if (typeof callee !== 'object' || callee.kind !== 'class') {
        return this.#isFunction(file, whole.of) ? 'foreign' : undefined
      }
      // The keywords of a constructor that is written out are its parameters.
      return isBound(this.#resolver.inShape(callee.of, '__init__', 'any')) ? 'foreign' : callee
    }
    // Go leaves out the type of an item: `[]T{{…}}`.
    const outer =
      whole?.kind === 'braces' && file.dialect?.structural ? expressions.opening(open) : -1
    const type = code[outer] === '{' ? expressions.endingAt(outer) : undefined
    const isItem =
      type &&
      /\]\*?$/.test(expressions.before(type.from)) &&
      !/\]\[[^\]]*\]\*?$|\]map\[/.test(expressions.before(type.from))
    return isItem ? this.#instance(this.of(file, type, 'type'), true) : undefined
  }

  /** The type whose members a class scope holds. */
  shapeOf(file: FileNames, scope: Scope): Binding[] | undefined {
    return this.#resolver.once(scope, 'shape', () => {
      if (scope.owner) return this.#shapeAt(file, scope.owner)
      const declaration = file.declarationOf(scope)
      const { name, at } = declaration
      const meaning = name ? this.#resolver.at(file, name, at) : undefined
      return isBound(meaning) && meaning.includes(declaration) ? meaning : [declaration]
    })
  }

  /** `undefined` stands for a parent that cannot be seen, and `null` for a foreign one. */
  supersOf(shape: Binding[]): readonly (Binding[] | undefined | null)[] {
    const [first] = shape
    const supers = () =>
      shape.flatMap(({ file, body, is, kind, scope }) =>
        // The body of a Java enum's constant extends the enum.
        body && kind === 'value' && file.dialect?.classScope === 'members'
          ? [this.shapeOf(file, scope)]
          : (body?.supers ?? (is && !body ? [is] : [])).map((span) => this.superAt(file, span)),
      )
    return (first && this.#resolver.once(first, 'supers', supers)) ?? [undefined]
  }

  superAt(file: FileNames, span: Span): Binding[] | undefined | null {
    const shape = this.#shapeAt(file, span)
    if (shape) return shape
    const path = this.#pathIn(file, span)
    // `Omit<A, 'b'>` is foreign, yet has the members of A.
    if (!path || path.rest.startsWith('(') || DERIVED.test(file.slice(span))) return undefined
    return typeof this.#resolver.meaningOf(file, path.expression, 'type') === 'string'
      ? null
      : undefined
  }

  #shapeAt(file: FileNames, span: Span): Binding[] | undefined {
    const value = this.#ofType(file, span)
    return typeof value === 'object' && value.kind === 'instance' ? value.of : undefined
  }

  #isFunction(file: FileNames, callee: Expression): boolean {
    const meaning = this.#resolver.meaningOf(file, callee, 'call')
    return isBound(meaning) && meaning.every(({ kind }) => kind === 'func')
  }

  #named(file: FileNames, expression: Extract<Expression, { name: string }>, space: Space): Value {
    const { name, at } = expression
    if (expression.kind === 'member') {
      if (name === 'await' && file.dialect?.usesPaths)
        return expression.of && this.of(file, expression.of)
    } else {
      const self = this.#self(file, name, at)
      if (self !== null) return self
    }
    const meaning = this.#resolver.meaningOf(
      file,
      expression,
      space === 'any' && file.dialect?.fits ? 'value' : space,
    )
    const isType = expression.kind === 'name' && file.dialect?.typeNames?.test(name)
    if (
      isType &&
      typeof meaning !== 'object' &&
      this.#resolver.lookUp(file, name, at, 'type') === 'missing'
    )
      return 'foreign'
    // What a foreign object holds may be ours.
    if (meaning === 'foreign')
      return expression.kind === 'name' || space === 'type' || /^[A-Z]/.test(name)
        ? meaning
        : undefined
    return this.#ofMeaning(meaning)
  }

  /** `null` if the name does not mean the object or class around it. */
  #self(file: FileNames, name: string, at: number): Value | null {
    const meant = file.dialect?.selves?.[name]
    if (
      typeof meant !== 'string' ||
      (meant === 'instance' && file.dialect?.usesPaths && file.code[at + name.length] === ':')
    )
      return null
    let scope: Scope | undefined = file.scopeAt(at)
    for (; scope && scope.kind !== 'class'; scope = scope.parent) {
      const isMethod = scope.parent?.kind === 'class' && !scope.names.has(name)
      if (scope.kind === 'function' && !isMethod && file.dialect?.sealedTypes) return undefined
    }
    const shape = scope && this.shapeOf(file, scope)
    const parents = shape && meant === 'parent' ? this.supersOf(shape) : [shape]
    // With several parents, Python may go on to any of them.
    const of = parents.length > 1 && file.dialect?.hoists ? undefined : parents[0]
    return of ? { kind: meant === 'class' ? meant : 'instance', of } : undefined
  }

  #ofMeaning(meaning: Meaning): Value {
    if (isModule(meaning)) return { kind: 'module', module: meaning }
    if (!isBound(meaning) || !meaning[0]) return undefined
    const [first] = meaning
    return this.#resolver.once(first, `value ${meaning.length}`, () => {
      if (meaning.every(({ kind }) => kind === 'type')) return { kind: 'class', of: meaning }
      const given = meaning.filter(
        ({ file, value, is }) => is || !value || !NOTHING.test(file.slice(value)),
      )
      const declared = given.filter(({ is, kind }) => is && kind === 'value')
      const value = agreed(
        (declared.length > 0 ? declared : given).map((one) => this.#ofBinding(one)),
      )
      // Python lets `value: dict` be given anything later.
      const isReused =
        value === 'foreign' && first.file.dialect?.hoists && first.scope.kind === 'function'
      return isReused ? agreed(given.map((one) => this.#ofBinding(one))) : value
    })
  }

  #ofBinding(binding: Binding): Value {
    const { file, kind, is, value, item, body, scope, name } = binding
    if (kind === 'module') {
      const member = (inner: string, space: Space) => {
        const meaning = body && this.#resolver.inScope(file, body, inner, space)
        return meaning === 'missing' && !file.dialect?.closedModules ? undefined : meaning
      }
      return this.#ofMeaning(body ? { member } : file.dialect?.module?.(this.#resolver, binding))
    }
    if (kind === 'func')
      return is && GETTER.test(file.expressions.before(binding.at, 60))
        ? this.#ofType(file, is)
        : undefined
    if (kind !== 'value') return undefined
    if (is && !/^var$/.test(file.slice(is))) return this.#ofType(file, is)
    if (value) return this.#ofSpan(file, value)
    if (item) return itemOf(this.#ofSpan(file, item), 'list')
    const isReceiver =
      file.dialect?.hoists && /^(self|cls)$/.test(name) && scope.parent?.kind === 'class'
    const of = isReceiver && scope.parent && this.shapeOf(file, scope.parent)
    return of ? { kind: name === 'cls' ? 'class' : 'instance', of } : undefined
  }

  #called(file: FileNames, callee: Expression): Value {
    if (callee.kind === 'name' && callee.name === 'super') return this.of(file, callee)
    if (
      callee.kind === 'member' &&
      callee.of &&
      /^(unwrap|expect)$/.test(callee.name) &&
      file.dialect?.usesPaths
    ) {
      return itemOf(this.of(file, callee.of), 'pending')
    }
    const meaning = this.#resolver.meaningOf(file, callee, file.dialect?.fits ? 'call' : 'any')
    if (
      file.dialect?.structural &&
      callee.kind === 'name' &&
      callee.name === 'new' &&
      meaning === 'missing'
    ) {
      const open = callee.at + callee.name.length
      return this.#ofType(file, { from: open + 1, to: file.expressions.closing(open) })
    }
    if (meaning === 'foreign' && callee.kind === 'name')
      return file.dialect?.hoists && file.dialect.sealedTypes?.includes(callee.name)
        ? meaning
        : undefined
    if (!isBound(meaning) || !meaning[0]) return undefined
    if (meaning.every(({ kind }) => kind === 'func')) {
      const returned = () =>
        agreed(meaning.map(({ file: home, is }) => is && this.#ofType(home, is)))
      return this.#resolver.once(meaning[0], 'returns', returned)
    }
    const value = this.#ofMeaning(meaning)
    return typeof value === 'object' && value.kind === 'class'
      ? this.#instance(value, false)
      : undefined
  }

  /** What the type itself, as a value, makes. An alias makes what it stands for. */
  #instance(type: Value, isExact: boolean): Value {
    if (type === 'foreign') return isExact ? type : undefined
    if (type?.kind === 'module') return this.#instance(this.#ofMeaning(type.module.whole), isExact)
    if (type?.kind !== 'class') return undefined
    const [first] = type.of
    if (!first?.value) return { kind: 'instance', of: type.of }
    const { file, value } = first
    return this.#resolver.once(first, 'alias', () => this.#ofType(file, value))
  }

  /** The value of a span that is one expression from end to end. */
  #ofSpan(file: FileNames, span: Span): Value {
    const { expressions } = file
    const [prefix = '', awaits] =
      VALUE_PREFIX.exec(file.code.slice(span.from, span.from + 40)) ?? []
    const from = span.from + prefix.length
    const to = expressions.back(span.to)
    const whole = expressions.endingAt(to)
    if (!whole || whole.from < from) return undefined
    if (whole.from === from) {
      const value = this.of(file, whole)
      return awaits && typeof value === 'object' && value.kind === 'pending' ? value.item : value
    }
    const left = expressions.back(whole.from)
    if (/\sas$/.test(expressions.before(left, 3))) {
      let start = expressions.endingAt(expressions.back(left - 2))?.from
      if (start !== undefined && /unknown as$/.test(expressions.before(left)))
        start = expressions.endingAt(expressions.back(expressions.back(start) - 2))?.from
      return start === from ? this.#ofType(file, { from: whole.from, to }) : undefined
    }
    const isCast =
      file.dialect?.classScope === 'members' &&
      file.code[from] === '(' &&
      expressions.closing(from) === left - 1
    return isCast ? this.#ofType(file, { from: from + 1, to: left - 1 }) : undefined
  }

  #pathIn(file: FileNames, span: Span) {
    const written = file.slice(span)
    const skipped = TYPE_PREFIX.exec(written)?.[0].length ?? 0
    const path = PATH.exec(written.slice(skipped))?.[0]
    if (!path) return undefined
    const end = span.from + skipped + path.length
    return {
      expression: file.expressions.endingAt(end),
      end,
      rest: written.slice(skipped + path.length),
    }
  }

  /** An instance of the type that is written in `span`. */
  #ofType(file: FileNames, span: Span): Value {
    const { dialect } = file
    const written = file.slice(span)
    const optional = /\s*\|\s*(?:null|undefined|None)\s*$|\?$|\s+$/.exec(written)
    if (optional) return this.#ofType(file, { from: span.from, to: span.from + optional.index })
    const from = span.from + (TYPE_PREFIX.exec(written)?.[0].length ?? 0)
    if (
      file.code[from] === '{' ||
      /^(struct|interface)\s*\{/.test(file.code.slice(from, from + 12))
    ) {
      const literal = file.literalAt(file.code.indexOf('{', from)) ?? file.literalAt(from)
      return literal?.body?.to === span.to ? { kind: 'instance', of: [literal] } : undefined
    }
    if (file.code.startsWith('[]', from))
      return { kind: 'list', item: this.#ofType(file, { from: from + 2, to: span.to }) }

    const path = this.#pathIn(file, span)
    if (!path?.expression || !('name' in path.expression)) return undefined
    const { expression, end, rest } = path
    if (/\[\]$/.test(rest) && !/[|&?=]/.test(rest))
      return { kind: 'list', item: this.#ofType(file, { from, to: span.to - 2 }) }
    const isGeneric =
      /^[<[]/.test(rest) &&
      argumentsEnd(rest, false) === rest.length - 1 &&
      (rest[0] === '<' || dialect?.hoists || dialect?.structural)
    if (rest !== '' && !isGeneric) return undefined
    if (/^(this|Self)$/.test(expression.name)) {
      let scope: Scope | undefined = file.scopeAt(from)
      while (scope && scope.kind !== 'class') scope = scope.parent
      const of = scope && this.shapeOf(file, scope)
      return of && { kind: 'instance', of }
    }
    const meaning = this.#resolver.meaningOf(file, expression, 'type')
    if (isBound(meaning) && !dialect?.generics?.pending?.includes(expression.name)) {
      // A type may share its name with a value.
      const types = meaning.filter(({ kind }) => kind === 'type')
      const isOpaque =
        types.length === 0 ||
        types.some((type) => !type.body && !type.value && !type.is && !dialect?.usesPaths)
      return isOpaque ? undefined : this.#instance({ kind: 'class', of: types }, false)
    }
    if (meaning === undefined || isModule(meaning)) return undefined
    if (isGeneric) {
      const first = { from: end + 1, to: end + argumentsEnd(rest, true) }
      const is = (kind: 'same' | 'list' | 'pending') =>
        dialect?.generics?.[kind]?.includes(expression.name)
      if (is('same')) return this.#ofType(file, first)
      if (is('list') || is('pending'))
        return { kind: is('list') ? 'list' : 'pending', item: this.#ofType(file, first) }
    }
    if (isBound(meaning)) return undefined
    if (dialect?.sealedTypes)
      return dialect.sealedTypes.includes(expression.name) ? 'foreign' : undefined
    // A foreign pointer lends the members of what it points to.
    return isGeneric && dialect?.usesPaths && !/Map|Set$/.test(expression.name)
      ? undefined
      : 'foreign'
  }
}

function argumentsEnd(list: string, onlyFirst: boolean): number {
  let depth = 0
  for (let at = 0; at < list.length; at++) {
    if ('<[({'.includes(list[at] as string)) depth++
    else if ('>])}'.includes(list[at] as string) && !list.startsWith('=>', at - 1)) depth--
    if (depth === 0 || (onlyFirst && depth === 1 && list[at] === ',')) return at
  }
  return list.length
}

function itemOf(value: Value, kind: 'list' | 'pending'): Value {
  return typeof value === 'object' && value.kind === kind && 'item' in value
    ? value.item
    : undefined
}

function agreed(values: readonly Value[]): Value {
  const key = (value: Value): unknown =>
    typeof value === 'object' && 'of' in value ? value.of[0] : value
  const [first] = values
  return values.every((value) => key(value) === key(first)) ? first : undefined
}
