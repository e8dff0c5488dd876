// The verdict of syntax on one place where a symbol's name stands. Call these within `Resolver.settle`.
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { becomesMember, isInRules } from '../names/macros.ts'
import { isBound, isModule, type Meaning } from '../names/meaning.ts'
import { type Binding, isShape } from '../names/scopes.ts'
import type { Role } from '../places.ts'
import { mayLandOn } from './library.ts'
import { fitsOverloads } from './overloads.ts'
import { hasOpenReceiver } from './receivers.ts'
import { roleAt } from './roles.ts'
import { CONSTRUCTOR, isPrivate, type Subject } from './subject.ts'
import { mayBe, mayHoldModule } from './unresolved.ts'

/** `other` is proved to be something else, and a `mention` is in a string or a comment. */
export type Verdict =
  | { is: 'other' | 'mention' }
  /** A library's member, which this one may implement. */
  | { is: 'other'; inLibrary: Role }
  | { is: 'certain' | 'candidate'; role: Role; via?: Binding | 'a library' | undefined }
  /** It means this symbol in some builds or runs only. A server knows one answer, and is not asked. */
  | { is: 'candidate'; role: Role; via?: undefined; varies: true }

/** One place where the name stands. */
export interface Hit {
  file: FileNames
  name: string
  at: number
  verdict: Verdict
}

const OTHER: Verdict = { is: 'other' }
/** A value that nobody could call. */
const PLAIN_VALUE = /^:\s*(?:["\d[{]|true\b|false\b|[\w.]+\s+[-+*/<>]\s)/

export function judge(subject: Subject, file: FileNames, name: string, at: number): Verdict {
  const isAttribute = /^(?:prop|shorthand)$/.test(file.standingOf?.(at) ?? '')
  if (isAttribute && mayBeProp(subject)) return { is: 'candidate', role: 'key' }
  if (!file.isCode(at)) return inProse(subject, file, name, at)
  if (subject.own.length === 0 && file === subject.home && at === subject.definition.nameFrom)
    return { is: 'certain', role: 'declaration' }
  const binding = file.bindings.get(at)
  const role = roleAt(subject, file, name, at)
  const isOwn = binding !== undefined && subject.own.includes(binding)
  if (file.isDoubtful(at) && !isOwn) return { is: 'candidate', role }
  if (subject.system === 'rust' && becomesMember(subject.resolver, file, name, at))
    return { is: 'candidate', role }
  const isTaken = subject.isMember && file.code[at - 1] === '.'
  if (subject.system === 'rust' && isTaken && isInRules(file, at)) return { is: 'candidate', role }
  if (subject.isMember && hasOpenReceiver(subject.resolver, file, at + name.length))
    return { is: 'candidate', role, varies: true }
  const meaning = meaningAt(subject, file, name, at, role) ?? (isOwn ? subject.own : undefined)
  if (file.code.startsWith('::', at + name.length) && isMacro(subject)) return OTHER
  // One `use` brings a macro and whatever else has its name.
  if (role === 'import' && subject.system === 'rust' && subject.own.length === 0)
    return { is: 'candidate', role, varies: true }
  if (isBound(meaning)) return bound(subject, file, at, meaning, role)
  if (isModule(meaning) && subject.own[0]?.kind !== 'module') return OTHER
  if (mayBe(subject, file, name, at, meaning)) return { is: 'candidate', role }
  if (meaning !== 'foreign' || subject.servesLibrary === 'no') return OTHER
  const [member] = subject.own as [Binding]
  return subject.servesLibrary === 'likely' &&
    mayLandOn(member, subject.resolver, file, at + name.length)
    ? { is: 'candidate', role, via: 'a library' }
    : { is: 'other', inLibrary: role }
}

/** A use under another spelling. Svelte's `$name` means what the file's own `name` does. */
export function judgeRespelled(
  subject: Subject,
  file: FileNames,
  name: string,
  at: number,
): Verdict {
  const [binding] = file.text[at - 1] === '$' ? (file.top.names.get(name) ?? []) : []
  if (!binding) return { is: 'candidate', role: 'read' }
  const { is } = judge(subject, file, name, binding.at)
  // In `{ $name }`, it is a key too.
  const isShort =
    /[{,]\s*\$$/.test(file.expressions.before(at)) &&
    /^[,}]/.test(file.expressions.after(at + name.length))
  if (is === 'other') return OTHER
  return { is: is === 'certain' && !isShort ? 'certain' : 'candidate', role: 'read' }
}

const isMacro = ({ home, definition }: Subject) =>
  home.expressions.before(definition.nameFrom).endsWith('macro_rules!')

/** A field, or what a Svelte component declares with `export let`. */
function mayBeProp(subject: Subject): boolean {
  const [first] = subject.own
  if (subject.isMember)
    return first?.scope.kind !== 'class' || first.kind !== 'func' || isShape(first.scope)
  return first !== undefined && /\bexport\s+let$/.test(subject.home.expressions.before(first.at))
}

/** `{ total }` names a variable and a member at once. */
function meaningAt(
  subject: Subject,
  file: FileNames,
  name: string,
  at: number,
  role: Role,
): Meaning {
  const { resolver } = subject
  if (role === 'destructure') return resolver.keyAt(file, name, at)
  const isShort =
    role === 'shorthand' || (role === 'export' && file.bindings.get(at)?.scope.kind === 'literal')
  if (isShort && !subject.isMember && !subject.own.includes(file.bindings.get(at) as Binding))
    return resolver.lookUp(file, name, at, 'value')
  return resolver.at(file, name, at)
}

function bound(
  subject: Subject,
  file: FileNames,
  at: number,
  meaning: Binding[],
  role: Role,
): Verdict {
  const binding = file.bindings.get(at)
  const [first] = meaning as [Binding]
  const relation = meaning.some((one) => subject.own.includes(one))
    ? 'same'
    : subject.relationTo(first)
  const declares =
    binding &&
    meaning.includes(binding) &&
    (binding.kind !== 'value' || binding === first || binding.is || binding.file !== first.file)
  // A constructor bears the name of its class.
  const isConstructor = first.kind === 'type' && file.declaredAt(at)?.kind === 'method'
  const own: Role = declares || isConstructor ? 'declaration' : role
  if (/same|related/.test(relation) && file.dialect?.classScope === 'members') {
    const others = isShape(first.scope) ? subject.lineOf(first).members : meaning
    const fits = fitsOverloads(subject, others, file, at + first.name.length)
    // An import brings all overloads.
    if (!fits && role !== 'import') return fits === false ? OTHER : { is: 'candidate', role }
  }
  const isElsewhere = (one: Binding) => subject.own.every(({ scope }) => scope !== one.scope)
  if (relation === 'same' && subject.system === 'rust' && meaning.some(isElsewhere))
    return { is: 'candidate', role, varies: true }
  if (relation === 'same') return { is: 'certain', role: own }
  if (relation === 'related') return { is: 'certain', role: own, via: first }
  if (subject.mayBeTwin(first)) return { is: 'candidate', role: own, varies: true }
  if (relation === 'maybe') return { is: 'candidate', role: own }
  // An object literal may be meant as any type, which its keys then belong to.
  const isOfType = subject.own[0]?.scope.kind !== 'literal' || subject.inLibrary !== undefined
  const mayBeKey = subject.isMember && first.scope.kind === 'literal' && isOfType
  if (!mayBeKey || binding !== first || subject.own.some(isPrivate) || CONSTRUCTOR.test(first.name))
    return OTHER
  const isPlain =
    subject.own[0]?.kind === 'func' &&
    PLAIN_VALUE.test(file.expressions.after(at + first.name.length))
  return isPlain ? OTHER : { is: 'candidate', role }
}

/** `a['name']` is a use, and so may `"{name}"` be in Rust. */
function inProse(subject: Subject, file: FileNames, name: string, at: number): Verdict {
  const end = at + name.length
  const { code, text, expressions } = file
  if (
    subject.system === 'rust' &&
    !subject.isMember &&
    subject.own[0]?.kind === 'value' &&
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
    if (slot) return bound(subject, file, at, slot, 'key')
  }
  if (!isWhole || subject.system !== 'javascript') return { is: 'mention' }
  if (code[at - 2] === '[' && code[end + 1] === ']' && /[\w$)\]>.!]/.test(code[at - 3] ?? '')) {
    const owner = expressions.endingAt(code[at - 3] === '.' ? at - 4 : at - 2)
    const meaning = subject.resolver.memberOf(
      owner && subject.resolver.values.of(file, owner),
      name,
      'any',
    )
    if (isBound(meaning)) return bound(subject, file, at, meaning, 'read')
    return subject.isMember || mayHoldModule(subject, file)
      ? { is: 'candidate', role: 'read' }
      : OTHER
  }
  const isKey =
    subject.isMember && code[end + 1] === ':' && /[{,]$/.test(expressions.before(at - 1))
  return isKey && !subject.own.some(isPrivate)
    ? { is: 'candidate', role: 'key' }
    : { is: 'mention' }
}
