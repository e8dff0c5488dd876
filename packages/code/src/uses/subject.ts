// The symbol whose uses are sought, and how other declarations of its name relate to it.
import { type ModuleSystem, traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { isBound } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import { type Binding, isShape } from '../names/scopes.ts'
import { type Definition, definitionAt } from '../places.ts'
import type { Target } from '../servers/server.ts'
import { areTwins, mayBeTwins } from '../twins.ts'
import { type Line, servesLibrary } from './library.ts'

export const CONSTRUCTOR = /^(?:constructor|__init__|__new__)$/

export class Subject {
  readonly resolver: Resolver
  readonly definition: Definition
  readonly system: ModuleSystem | undefined
  readonly home: FileNames
  /** Empty for a definition that no scope binds, such as `A.prototype.b = …` or a macro. */
  readonly own: Binding[]
  readonly isMember: boolean
  /** It is a key of an object that may be meant as some type, whose member it then is. */
  isLoose: boolean
  /** Where a library declares the member that such a key stands for. */
  inLibrary: Target | undefined
  readonly servesLibrary: ReturnType<typeof servesLibrary>
  /** What an import binds to the same name, as in Python's `try: import … except: def …`. */
  readonly #standIns: Binding[]

  /** Call it within `Resolver.settle`, like each of its methods. */
  constructor(resolver: Resolver, home: FileNames, definition: Definition) {
    const { name, nameFrom, kind } = definition
    const meaning = resolver.at(home, name, nameFrom)
    const binding = home.bindings.get(nameFrom)
    this.resolver = resolver
    this.system = traitsOf(home.path, home.text)?.modules
    this.definition = definition
    this.home = home
    this.own = isBound(meaning) && !definition.isOverload ? meaning : binding ? [binding] : []
    const [first] = this.own
    // A Rust macro in a module has a longer name, and is used bare.
    const isInner = definition.qualifiedName !== name && !home.dialect?.usesPaths
    this.isMember = first ? isShape(first.scope) : kind === 'method' || kind === 'field' || isInner
    // In TypeScript, `traps.set = …` declares nothing: it fills a member of the value's type.
    const isAssigned = /\.[cm]?tsx?$/.test(home.path) && home.code[nameFrom - 1] === '.'
    this.isLoose = first ? isLoose(first) : isAssigned
    this.servesLibrary =
      first?.scope.kind === 'class' && !isPrivate(first) && !CONSTRUCTOR.test(name)
        ? servesLibrary(first, this.lineOf(first))
        : 'no'
    this.#standIns = (binding?.scope.names.get(name) ?? []).flatMap((twin) => {
      const imported = twin.kind === 'import' && home.dialect?.hoists && resolver.follow([twin])
      return imported && isBound(imported) ? imported : []
    })
  }

  /** Whether only its own file can name it. */
  get isLocal(): boolean {
    const [first] = this.own
    if (!first) return false
    if (this.isMember) return first.name.startsWith('#')
    return first.scope.kind !== 'namespace' && !first.file.isAmbient(first.at)
  }

  /** False outside the scope of a local. A bundle has thousands of other locals of its name. */
  isInReach(file: FileNames, at: number): boolean {
    if (this.isMember || !this.isLocal || file !== this.home || file.flaws.length > 0) return true
    return this.own.some(({ scope }) => scope.from <= at && at < scope.to)
  }

  /** Is `binding` this symbol, or a member that overrides it or that it overrides? */
  relationTo(binding: Binding): 'same' | 'related' | 'maybe' | 'none' {
    const [first] = this.own
    if (this.own.includes(binding) || this.#isTwin(binding)) return 'same'
    if (this.#standIns.includes(binding)) return 'maybe'
    if (this.isLoose && isShape(binding.scope) && !isPrivate(binding)) return 'maybe'
    if (!first || !this.isMember || binding.scope.kind !== 'class' || binding.name !== first.name)
      return 'none'
    // Only Rust's associated types override.
    const isNested = binding.kind === 'type' && !first.file.dialect?.usesPaths
    if (CONSTRUCTOR.test(first.name) || isNested || [first, binding].some(isPrivate)) return 'none'
    if (first.file.dialect?.structural) {
      // A type that lacks some of an interface's methods may be embedded in one that adds them.
      const pair = [first, binding]
      return pair.every(({ kind }) => kind === 'func') && pair.some(({ scope }) => !scope.owner)
        ? 'maybe'
        : 'none'
    }
    const [mine, theirs] = [this.lineOf(first), this.lineOf(binding)]
    if (theirs.members.some((member) => mine.members.includes(member))) return 'related'
    return theirs.isOpen ? 'maybe' : 'none'
  }

  /** Whether `binding` may be this symbol again, in a file of declarations or in their source. */
  mayBeTwin(binding: Binding): boolean {
    const { files } = this.resolver.graph
    return mayBeTwins(binding.file.path, this.home.path, files) && this.#isNamedAlike(binding)
  }

  #isTwin(binding: Binding): boolean {
    return areTwins(binding.file.path, this.home.path) && this.#isNamedAlike(binding)
  }

  #isNamedAlike({ file, at, name, kind }: Binding): boolean {
    const { qualifiedName } = this.definition
    return kind !== 'import' && definitionAt(file, at, name).qualifiedName === qualifiedName
  }

  lineOf(member: Binding): Line {
    const { resolver } = this
    const { values } = resolver
    const trace = () => {
      const { file, scope, name, kind } = member
      // A record's component, which stands before the body, is its accessor too.
      const space =
        kind === 'func' ? 'call' : kind === 'type' || member.at < scope.from ? 'any' : 'value'
      const own = scope.owner ? [] : values.shapeOf(file, scope)
      // An `impl` block answers to its own trait, not to all of its type's.
      const parents = scope.owner
        ? (scope.supers ?? []).map((span) => values.superAt(file, span))
        : own
          ? [...values.supersOf(own)]
          : []
      const members = (scope.names.get(name) ?? []).filter(
        (one) => !file.dialect?.fits || one.kind === kind,
      )
      const seen = new Set<Binding | undefined>()
      for (const parent of parents) {
        if (!parent || seen.has(parent[0])) continue
        seen.add(parent[0])
        members.push(...resolver.ownMembers(parent, name, space).filter((one) => !isPrivate(one)))
        parents.push(...values.supersOf(parent))
      }
      return {
        members,
        isOpen: parents.includes(undefined),
        hasLibraryParent: parents.includes(null),
      }
    }
    const unknown = { members: [member], isOpen: true, hasLibraryParent: false }
    return resolver.once(member, 'line', trace) ?? unknown
  }
}

function isLoose({ file, scope }: Binding): boolean {
  if (scope.kind !== 'literal') return false
  const holder = file.holderOf(scope.from)
  const isDefault = /\bexport default$|\bexports\s*=$/.test(file.expressions.before(scope.from))
  const isFinal = /^as const\b(?!\s+satisfies)/.test(file.expressions.after(scope.to))
  if (!holder) return !isDefault && !isFinal
  return holder.is !== undefined || isLoose(holder)
}

export function isPrivate({ file, at, name }: Binding): boolean {
  if (file.dialect?.hoists) return /^__(?!.*__$)/.test(name)
  const line = file.code.slice(file.lines.lineStart(at), at)
  return name.startsWith('#') || (!file.dialect?.structural && /\bprivate\b[^(){};,]*$/.test(line))
}
