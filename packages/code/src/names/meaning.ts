// The words that the resolver and the languages share. Throughout, `undefined` is "cannot tell".

import type { FileNames } from './file-names.ts'
import type { Resolver } from './resolver.ts'
import type { Binding, Scope } from './scopes.ts'

/** A file, package or namespace. */
export interface Module {
  member(name: string, space: Space): Meaning
  /** What the module is when it is used as a value, as in CommonJS. */
  whole?: Meaning
  /** Whether a Rust glob at that place would not bring the name, since it is private. */
  hides?(name: string, file: FileNames, scope: Scope): boolean
}

/**
 * The declarations of one symbol; a module; something proved to lie outside the workspace; or
 * nothing, after every place that could hold it was searched.
 */
export type Meaning = Binding[] | Module | 'foreign' | 'missing' | undefined

/** Some languages let a type, a function and a variable share a name. */
export type Space = 'any' | 'type' | 'call' | 'value'

/** What an expression gives: `pending` is a promise, an option or a result. */
export type Value =
  | { kind: 'instance' | 'class'; of: Binding[] }
  | { kind: 'list' | 'pending'; item: Value }
  | { kind: 'module'; module: Module }
  | 'foreign'
  | undefined

/** How one language binds names. The captures of `query` are listed in captures.ts. */
export interface Dialect {
  query: string
  /** What an import binding stands for. Without it, the path that ends in its name. */
  imported?(resolver: Resolver, binding: Binding): Meaning
  /** Is asked at each scope that has not bound the name, if it is a namespace or opens one. */
  beyond(resolver: Resolver, file: FileNames, scope: Scope, name: string, space: Space): Meaning
  /** Settles what the common rules would get wrong. `null` leaves it to them. */
  special?(resolver: Resolver, file: FileNames, name: string, at: number): Meaning | null
  /** The other files that may add the member `name` to a type. */
  extending?(resolver: Resolver, type: Binding, name: string): readonly string[]
  /** All declarations of a type that may be declared in parts. */
  parts?(resolver: Resolver, type: Binding): Binding[]
  /** The module behind a binding of that kind, where it is more than its body. */
  module?(resolver: Resolver, binding: Binding): Meaning

  /** The words for the object around, its class, and its parent. */
  selves?: Record<string, 'instance' | 'class' | 'parent'>
  /** Foreign generic types, by what they do to their first argument. */
  generics?: Partial<Record<'same' | 'list' | 'pending', readonly string[]>>
  /** A variable may hold more than its declared type says. These foreign types are the exceptions. */
  sealedTypes?: readonly string[]
  /** What a method's body sees of its class without `this`; `own` is only the class body itself. */
  classScope?: 'members' | 'own'
  /** A block binds no names of its own. */
  hoists?: true
  /** Where functions, variables and types are looked up apart: whether this one is meant. */
  fits?(binding: Binding, space: 'call' | 'value'): boolean
  /** A namespace does not see the names around it. */
  closedModules?: true
  /** `a::{b, c}` lists paths, and `a?` unwraps. */
  usesPaths?: true
  /** `::` is part of a slice. */
  slices?: true
  /** A type satisfies an interface by having its methods, and embedding overrides nothing. */
  structural?: true
  /** By convention only a type has such a name, so one that we do not declare is foreign. */
  typeNames?: RegExp
  /** Members that every object has. */
  universal?: RegExp
}

export const isBound = (meaning: Meaning): meaning is Binding[] => Array.isArray(meaning)

export const isModule = (meaning: Meaning): meaning is Module =>
  typeof meaning === 'object' && !Array.isArray(meaning)

/** The first that holds the name. One that cannot tell spoils a miss, but not a later find. */
export function firstOf<T>(places: Iterable<T>, look: (place: T) => Meaning): Meaning {
  let result: Meaning = 'missing'
  for (const place of places) {
    const meaning = look(place)
    if (typeof meaning === 'object') return meaning
    if (meaning !== 'missing') result = undefined
  }
  return result
}
