// A member that implements a library's is also reached through the library's name for it, as
// `w.Write(…)` on an `io.Writer` may land on any `Write`. Only a server can prove that.
import { traitsOf } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import { isBound, isModule } from '../names/meaning.ts'
import type { Resolver } from '../names/resolver.ts'
import type { Binding } from '../names/scopes.ts'

/** The methods of Java's most implemented interfaces, for a class that marks no overrides. */
const JAVA_METHODS =
  /^(?:run|call|close|compare|compareTo|iterator|hasNext|next|apply|accept|test|get)$/

/** A member with all that it overrides in the workspace, and the parents that lie outside it. */
export interface Line {
  members: Binding[]
  /** A parent of its class cannot be seen. */
  isOpen: boolean
  hasLibraryParent: boolean
}

/** `maybe` is worth a question to a server, and too weak to list anything without one. */
export function servesLibrary(member: Binding, line: Line): 'likely' | 'maybe' | 'no' {
  const { file, name, kind } = member
  const system = traitsOf(file.path)?.modules
  // Nothing marks which interfaces a type of Go's satisfies.
  if (system === 'go') return kind === 'func' && /^\p{Lu}/u.test(name) ? 'likely' : 'no'
  // Rust names the trait at each call, and Python's tools follow no library's member.
  if (system === 'rust' || system === 'python') return 'no'
  if (line.members.length > 0 && line.members.every(isMarkedOverride)) return 'likely'
  if (/^(?:toString|valueOf|equals|hashCode)$/.test(name) && kind === 'func')
    return system === 'javascript' && !/^(?:toString|valueOf)$/.test(name) ? 'no' : 'likely'
  if (!line.hasLibraryParent) return line.isOpen ? 'maybe' : 'no'
  const isKnown =
    system === 'java' ? kind === 'func' && JAVA_METHODS.test(name) : line.members.some(isOfBuiltIn)
  return isKnown ? 'likely' : 'maybe'
}

/** Whether the library's member that ends at `end` is taken from a value that could be `member`'s. */
export function mayLandOn(
  member: Binding,
  resolver: Resolver,
  file: FileNames,
  end: number,
): boolean {
  const expression = file.expressions.endingAt(end)
  const receiver = expression?.kind === 'member' ? expression.of : undefined
  if (!receiver || receiver.kind === 'string') return false
  if (receiver.kind !== 'name' && receiver.kind !== 'member') return true
  const meaning = resolver.meaningOf(file, receiver, 'value')
  // A package's function, or a class's static method.
  if (!isBound(meaning))
    return !isModule(meaning) && !(receiver.kind === 'name' && /^[A-Z]/.test(receiver.name))
  if (!file.dialect?.structural) return true
  // A pointer is no interface, though what it points to may satisfy one of ours.
  const exact = member.scope.owner ? /^\*/ : /^\*testing\./
  return !meaning.some(({ file: home, is }) => is && exact.test(home.slice(is)))
}

function isMarkedOverride({ file, at }: Binding): boolean {
  return /(?:@Override|\boverride)\b[^;{}]*$/.test(file.expressions.before(at, 200))
}

/** `class Bag implements Set<T>`, for a name that a `Set` has. */
function isOfBuiltIn({ file, scope, name }: Binding): boolean {
  return (scope.supers ?? []).some((span) => {
    const parent = /^(?:Readonly)?(\w*)/.exec(file.slice(span))?.[1] ?? ''
    return name in Object(Reflect.get(globalThis, parent)?.prototype ?? Object.create(null))
  })
}
