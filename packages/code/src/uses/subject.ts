// The symbol whose uses are sought, and the verdict of syntax on each place where its name stands.

import { posix } from 'node:path'
import { hasAutoImports } from '@forge/graph'
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { isExportList } from '../names/languages/script.ts'
import { isBound, isModule, type Meaning } from '../names/meaning.ts'
import { isRequired, type Resolver, spaceAt } from '../names/resolver.ts'
import { type Binding, isShape } from '../names/scopes.ts'
import { type Definition, definitionAt, type Role } from '../places.ts'
import type { Target } from '../servers/server.ts'
import { areTwins } from '../twins.ts'
import { type Line, mayLandOn, servesLibrary } from './library.ts'
import { becomesMember } from './macros.ts'

/** `other` is proved to be something else, and a `mention` is in a string or a comment. */
export type Verdict =
  | { is: 'other' | 'mention' }
  /** A library's member, which this one may implement. */
  | { is: 'other'; inLibrary: Role }
  | { is: 'certain' | 'candidate'; role: Role; via?: Binding | 'a library' | undefined }

const OTHER: Verdict = { is: 'other' }
const CONSTRUCTOR = /^(?:constructor|__init__|__new__)$/
const PRELUDE = /^(?:None|Some|Ok|Err|drop)$/
const ASSIGNS = /^(?:(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>])|\+\+|--)/
/** A value that nobody could call. */
const PLAIN_VALUE = /^:\s*(?:["\d[{]|true\b|false\b|[\w.]+\s+[-+*/<>]\s)/

export class Subject {
  readonly definition: Definition
  readonly home: FileNames
  /** Empty for a definition that no scope binds, such as `A.prototype.b = …` or a macro. */
  readonly own: Binding[]
  readonly isMember: boolean
  /** It is a key of an object literal that may be meant as some type, whose member it then is. */
  isLoose: boolean
  /** Where a library declares the member that such a key stands for. */
  inLibrary: Target | undefined
  readonly servesLibrary: ReturnType<typeof servesLibrary>
  /** What an import binds to the same name, as in Python's `try: import … except: def …`. */
  readonly #standIns: Binding[]
  readonly #resolver: Resolver
  readonly #system: string | undefined

  /** Call it within `Resolver.settle`, like each of its methods. */
  constructor(resolver: Resolver, home: FileNames, definition: Definition) {
    const { name, nameFrom, kind } = definition
    const meaning = resolver.at(home, name, nameFrom)
    const binding = home.bindings.get(nameFrom)
    this.#resolver = resolver
    this.#system = traitsOf(home.path, home.text)?.modules
    this.definition = definition
    this.home = home
    this.own = isBound(meaning) ? meaning : binding ? [binding] : []
    const [first] = this.own
    // A Rust macro in a module has a longer name, and is used bare.
    const isInner = definition.qualifiedName !== name && !home.dialect?.usesPaths
    this.isMember = first ? isShape(first.scope) : kind === 'method' || kind === 'field' || isInner
    this.isLoose = first !== undefined && isLoose(first)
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

  #isTwin({ file, at, name, kind }: Binding): boolean {
    return (
      kind !== 'import' &&
      areTwins(file.path, this.home.path) &&
      definitionAt(file, at, name).qualifiedName === this.definition.qualifiedName
    )
  }

  lineOf(member: Binding): Line {
    const resolver = this.#resolver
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
          ? values.supersOf(own)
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

  judge(file: FileNames, name: string, at: number): Verdict {
    const isAttribute = /^(?:prop|shorthand)$/.test(file.standingOf?.(at) ?? '')
    if (isAttribute && this.#mayBeProp()) return { is: 'candidate', role: 'key' }
    if (!file.isCode(at)) return this.#inProse(file, name, at)
    if (this.own.length === 0 && file === this.home && at === this.definition.nameFrom)
      return { is: 'certain', role: 'declaration' }
    const binding = file.bindings.get(at)
    const role = this.#roleAt(file, name, at)
    const isOwn = binding !== undefined && this.own.includes(binding)
    if (file.isDoubtful(at) && !isOwn) return { is: 'candidate', role }
    if (this.#system === 'rust' && becomesMember(this.#resolver, file, name, at))
      return { is: 'candidate', role }
    const meaning = this.#meaningAt(file, name, at, role) ?? (isOwn ? this.own : undefined)
    if (isBound(meaning)) return this.#bound(file, at, meaning, role)
    if (isModule(meaning) && this.own[0]?.kind !== 'module') return OTHER
    if (this.#mayBe(file, name, at, meaning)) return { is: 'candidate', role }
    if (meaning !== 'foreign' || this.servesLibrary === 'no') return OTHER
    const [member] = this.own as [Binding]
    return this.servesLibrary === 'likely' &&
      mayLandOn(member, this.#resolver, file, at + name.length)
      ? { is: 'candidate', role, via: 'a library' }
      : { is: 'other', inLibrary: role }
  }

  /** A use under another spelling. Svelte's `$name` means what the file's own `name` does. */
  judgeRespelled(file: FileNames, name: string, at: number): Verdict {
    const [binding] = file.text[at - 1] === '$' ? (file.top.names.get(name) ?? []) : []
    if (!binding) return { is: 'candidate', role: 'read' }
    const { is } = this.judge(file, name, binding.at)
    // In `{ $name }`, it is a key too.
    const isShort =
      /[{,]\s*\$$/.test(file.expressions.before(at)) &&
      /^[,}]/.test(file.expressions.after(at + name.length))
    if (is === 'other') return OTHER
    return { is: is === 'certain' && !isShort ? 'certain' : 'candidate', role: 'read' }
  }

  /** A field, or what a Svelte component declares with `export let`. */
  #mayBeProp(): boolean {
    const [first] = this.own
    if (this.isMember)
      return first?.scope.kind !== 'class' || first.kind !== 'func' || isShape(first.scope)
    return first !== undefined && /\bexport\s+let$/.test(this.home.expressions.before(first.at))
  }

  /** `{ total }` names a variable and a member at once. */
  #meaningAt(file: FileNames, name: string, at: number, role: Role): Meaning {
    const resolver = this.#resolver
    if (role === 'destructure') return resolver.keyAt(file, name, at)
    const isShort =
      role === 'shorthand' || (role === 'export' && file.bindings.get(at)?.scope.kind === 'literal')
    if (isShort && !this.isMember && !this.own.includes(file.bindings.get(at) as Binding))
      return resolver.lookUp(file, name, at, 'value')
    return resolver.at(file, name, at)
  }

  #bound(file: FileNames, at: number, meaning: Binding[], role: Role): Verdict {
    const binding = file.bindings.get(at)
    const [first] = meaning as [Binding]
    const relation = meaning.some((one) => this.own.includes(one)) ? 'same' : this.relationTo(first)
    const declares =
      binding &&
      meaning.includes(binding) &&
      (binding.kind !== 'value' || binding === first || binding.is || binding.file !== first.file)
    // A constructor bears the name of its class.
    const isConstructor =
      first.kind === 'type' &&
      file.symbols.some(({ nameFrom, kind }) => nameFrom === at && kind === 'method')
    const own: Role = declares || isConstructor ? 'declaration' : role
    if (relation === 'same') return { is: 'certain', role: own }
    if (relation === 'related') return { is: 'certain', role: own, via: first }
    if (relation === 'maybe') return { is: 'candidate', role: own }
    // An object literal may be meant as any type, which its keys then belong to.
    const isOfType = this.own[0]?.scope.kind !== 'literal' || this.inLibrary !== undefined
    const mayBeKey = this.isMember && first.scope.kind === 'literal' && isOfType
    if (!mayBeKey || binding !== first || this.own.some(isPrivate) || CONSTRUCTOR.test(first.name))
      return OTHER
    const isPlain =
      this.own[0]?.kind === 'func' &&
      PLAIN_VALUE.test(file.expressions.after(at + first.name.length))
    return isPlain ? OTHER : { is: 'candidate', role }
  }

  /** Whether a name that was not resolved, or not to us, could be this symbol all the same. */
  #mayBe(file: FileNames, name: string, at: number, meaning: Meaning): boolean {
    const [first] = this.own
    const expression = file.expressions.endingAt(at + name.length)
    const isKey = file.keys.has(at) || file.destructured.has(at)
    const isQualified = expression?.kind === 'member'
    // `Display::fmt(a)` names a foreign trait, and calls our method.
    const isOfTrait = isQualified && expression.path && first?.scope.owner && first.scope.supers
    // A Rust macro may put a bare argument that names nothing here behind a path or a dot.
    const isArgument = () =>
      /[(,]$/.test(file.expressions.before(at)) &&
      /^[,)]/.test(file.expressions.after(at + name.length))
    if (this.isMember && file.dialect?.usesPaths && !PRELUDE.test(name) && isArgument()) return true
    if (meaning === 'foreign') return isQualified && (Boolean(isOfTrait) || this.#extendsForeign())
    if (!first) return this.isMember ? isQualified || isKey : !isKey
    const { dialect } = file
    const isPath = isQualified && expression.path

    if (this.isMember) {
      if (file !== this.home && isPrivate(first) && this.#system !== 'csharp') return false
      if (
        dialect?.structural &&
        /^[^\p{Lu}]/u.test(name) &&
        posix.dirname(file.path) !== posix.dirname(this.home.path)
      )
        return false
      if (isKey)
        return first.kind !== 'func' || this.#system === 'javascript' || this.#system === 'java'
      // `Iterator<Item = u8>`
      const isBinding = /^=(?![=>])/.test(file.expressions.after(at + name.length))
      if (dialect?.usesPaths && first.kind === 'type' && isBinding) return true
      const space = spaceAt(file, expression)
      const fits =
        isPath ||
        !dialect?.fits ||
        (space !== 'call' && space !== 'value') ||
        dialect.fits(first, space)
      if (isQualified || file.standingOf?.(at) === 'member') return fits
      return (
        fits &&
        (dialect?.classScope === 'members' || (first.kind === 'type' && meaning === undefined))
      )
    }

    if (isKey && dialect?.structural) return isBound(this.#resolver.lookUp(file, name, at, 'any'))
    if (isKey)
      return (
        this.#system === 'javascript' &&
        file.code[file.expressions.opening(at)] === '{' &&
        this.#mayHoldModule(file)
      )
    if (!isQualified)
      return (
        meaning === undefined ||
        file.flaws.length > 0 ||
        dialect?.usesPaths === true ||
        this.#isGlobal() ||
        (meaning === 'missing' && this.#mayBeProvided(file))
      )
    if (this.isLocal || (meaning === 'missing' && !this.#isGlobal())) return false
    if (dialect?.usesPaths) return isPath
    if (!dialect?.structural) return dialect?.classScope === 'members' || this.#mayHoldModule(file)
    return (
      expression.of?.kind === 'name' &&
      !isBound(this.#resolver.meaningOf(file, expression.of, 'any'))
    )
  }

  /** Whether a value of unknown type in this file could be a module that offers the symbol. */
  #mayHoldModule(file: FileNames): boolean {
    const { graph } = this.#resolver
    const [first] = this.own
    if (this.#isGlobal() || !first) return true
    if (this.#system === 'javascript') {
      const isExported = graph
        .facts(this.home.path)
        ?.exports?.some(({ name, local = name }) => local === first.name)
      if (!isExported || /\.[cm]?tsx?$/.test(file.path))
        return isExported === true || first.scope !== this.home.top
    }
    const isWhole = ({ bindings }: { bindings?: { imported: string }[] }) =>
      bindings?.some(({ imported }) => imported === '*') ?? true
    const near = (path: string) =>
      path === this.home.path || graph.dependencies(path).some(({ to }) => to === this.home.path)
    const holds = () =>
      graph.dependencies(file.path).some((edge) => isWhole(edge) && near(edge.to)) ||
      graph.unresolved(file.path).some(({ reason }) => reason !== 'external_package')
    return this.#resolver.once(file, `holds ${this.home.path}`, holds) ?? true
  }

  /** A framework can hand an export to a component, or to any script, with no import. */
  #mayBeProvided({ path }: FileNames): boolean {
    if (this.#system !== 'javascript' || this.isLocal) return false
    return traitsOf(path)?.markup !== undefined || hasAutoImports(this.#resolver.graph, path)
  }

  /** A script that is no module declares its names for all others. */
  #isGlobal(): boolean {
    const [first] = this.own
    if (this.#system !== 'javascript' || !first) return false
    const facts = this.#resolver.graph.facts(this.home.path)
    return (
      first.file.isAmbient(first.at) ||
      (first.scope === this.home.top && !facts?.esm && !facts?.exports)
    )
  }

  /** A trait, an extension method or an augmentation gives members to types that are not ours. */
  #extendsForeign(): boolean {
    const [first] = this.own
    if (!first) return this.isMember
    if (!this.isMember) return false
    if (this.#system === 'csharp')
      return /^(<[^(]*>)?\(\s*this\b/.test(
        first.file.expressions.after(first.at + first.name.length),
      )
    if (this.#system !== 'rust') return first.file.isAmbient(first.at)
    return this.lineOf(first).members.some(({ kind, scope }) => kind === 'func' && !scope.owner)
  }

  /** `a['name']` is a use, and so may `"{name}"` be in Rust. */
  #inProse(file: FileNames, name: string, at: number): Verdict {
    const end = at + name.length
    const { code, text, expressions } = file
    if (
      this.#system === 'rust' &&
      !this.isMember &&
      this.own[0]?.kind === 'value' &&
      traitsOf(file.path)?.isPlaceholder?.(
        text.slice(Math.max(0, at - 40), at),
        text.slice(end, end + 2),
      )
    ) {
      return { is: 'candidate', role: 'read' }
    }
    const isWhole = code[at - 1] === '"' && code[end] === '"'
    if (isWhole && /\b__slots__\s*=$/.test(expressions.before(expressions.opening(at)))) {
      const slot = file.scopeAt(at).names.get(name)
      if (slot) return this.#bound(file, at, slot, 'key')
    }
    if (!isWhole || this.#system !== 'javascript') return { is: 'mention' }
    if (code[at - 2] === '[' && code[end + 1] === ']' && /[\w$)\]>.!]/.test(code[at - 3] ?? '')) {
      const owner = expressions.endingAt(code[at - 3] === '.' ? at - 4 : at - 2)
      const meaning = this.#resolver.memberOf(
        owner && this.#resolver.values.of(file, owner),
        name,
        'any',
      )
      if (isBound(meaning)) return this.#bound(file, at, meaning, 'read')
      return this.isMember || this.#mayHoldModule(file) ? { is: 'candidate', role: 'read' } : OTHER
    }
    const isKey = this.isMember && code[end + 1] === ':' && /[{,]$/.test(expressions.before(at - 1))
    return isKey && !this.own.some(isPrivate) ? { is: 'candidate', role: 'key' } : { is: 'mention' }
  }

  #roleAt(file: FileNames, name: string, at: number): Role {
    const binding = file.bindings.get(at)
    const { expressions } = file
    const next = expressions.after(at + name.length)
    const around = expressions.before(expressions.opening(at))
    if (
      this.#system === 'javascript' &&
      (/\bexport(\s+type)?$/.test(around) || isExportList(file, at))
    )
      return 'export'
    if (this.#system === 'python' && /__all__[^=]*=$/.test(around)) return 'export'
    if (binding && (binding.kind === 'import' || isRequired(this.#resolver.graph, binding)))
      return 'import'
    if (file.destructured.has(at)) return 'destructure'
    if (binding?.scope.kind === 'literal')
      return binding.kind === 'value' && !binding.value ? 'shorthand' : 'key'
    if (file.keys.has(at))
      return /^[,}]/.test(next) && file.dialect?.usesPaths ? 'shorthand' : 'key'
    return roleByText(file.code, at, name, this.definition)
  }
}

export function roleByText(code: string, at: number, name: string, { kind }: Definition): Role {
  const next = code.slice(at + name.length, at + name.length + 200).trimStart()
  if (/^(?:!|\?\.|::)?(?:<[^;=|&]*>)?\(/.test(next)) return 'call'
  if (/^(?:class|interface|struct|enum|type|trait)$/.test(kind)) return 'type'
  if (/function|method/.test(kind) && /(?:^|[^<])<$/.test(code.slice(Math.max(0, at - 2), at)))
    return 'call'
  return ASSIGNS.test(next) ? 'write' : 'read'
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
