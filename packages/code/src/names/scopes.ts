// The scopes of one file, and what they bind.
import { countUpTo, type Span } from '@forge/source'
import type { FileNames } from './file-names.ts'

/** Of two with one span, the earlier kind is the outer: a Python class may be one method long. */
export const SCOPES = ['namespace', 'class', 'function', 'lambda', 'block', 'literal'] as const

export interface Scope extends Span {
  kind: (typeof SCOPES)[number]
  parent?: Scope
  start?: number | undefined
  outside?: Span
  names: Map<string, Binding[]>
  opened?: Span[]
  /** The class or namespace that ends this block. */
  body?: Scope
  supers?: Span[]
  /** The type that it adds members to, when that is declared elsewhere. */
  owner?: Span | undefined
  declaration?: Binding
}

export interface Binding {
  file: FileNames
  name: string
  at: number
  kind: 'value' | 'func' | 'type' | 'module' | 'import' | 'nonlocal'
  scope: Scope
  visibleFrom: number
  /** For a function, the type that it returns. */
  is?: Span | undefined
  value?: Span | undefined
  item?: Span | undefined
  source?: Span | undefined
  body?: Scope | undefined
}

/** Whether the names of a scope around `at` count there. */
export const reaches = ({ start = 0, outside }: Scope, at: number) =>
  at >= start && !(outside && outside.from <= at && at < outside.to)

export const isShape = ({ kind }: Scope) => kind === 'class' || kind === 'literal'

export class Scopes {
  readonly top: Scope = { kind: 'namespace', from: 0, to: Infinity, names: new Map() }
  readonly #all: Scope[]
  readonly #starts: number[]

  /** Gives each its parent. */
  constructor(scopes: Scope[]) {
    scopes.sort(
      (a, b) => a.from - b.from || b.to - a.to || SCOPES.indexOf(a.kind) - SCOPES.indexOf(b.kind),
    )
    // The body of a namespace is a block too.
    const isTwin = (scope: Scope, before?: Scope) =>
      before?.kind === 'namespace' && before.from === scope.from && before.to === scope.to
    this.#all = scopes.filter((scope, index) => !isTwin(scope, scopes[index - 1]))
    this.#starts = this.#all.map(({ from }) => from)
    let last = this.top
    for (const scope of this.#all) {
      while (last.to < scope.to && last.parent) last = last.parent
      scope.parent = last
      const isBody = scope.kind === 'class' || scope.kind === 'namespace'
      if (isBody && last.kind === 'block' && last.to === scope.to) last.body = scope
      last = scope
    }
  }

  at(offset: number): Scope {
    let scope = this.#all[countUpTo(this.#starts, offset) - 1] ?? this.top
    while (scope.to <= offset && scope.parent) scope = scope.parent
    return scope
  }
}

/** Whether `scope`, or one around it below the file's own, is of one of `kinds`. */
export function liesIn(scope: Scope, kinds: RegExp): boolean {
  return scope.parent ? kinds.test(scope.kind) || liesIn(scope.parent, kinds) : false
}
