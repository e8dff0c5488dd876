// A member that implements a library's is also reached through the library's name for it, as
// `w.Write(…)` on an `io.Writer` may land on any `Write`. Only a server can prove that.
import { traitsOf } from '@forge/symbols/languages'
import type { Binding } from '../names/file-names.ts'

/** The methods of the standard library's interfaces, which nothing marks where they are implemented. */
const STANDARD_METHODS = {
  go: /^(?:String|GoString|Format|Error|Unwrap|Is|As|Read(?:At|From|Byte|Rune)?|Write(?:At|To|Byte|String|Header)?|Close|Flush|Hijack|Header|Seek|Len|Less|Swap|Push|Pop|ServeHTTP|RoundTrip|Scan|Value|Set|Deadline|Done|Err|(?:Un)?[mM]arshal\w+|Gob\w+)$/,
  java: /^(?:toString|equals|hashCode|run|call|close|compare|compareTo|iterator|hasNext|next|apply|accept|test|get|getMessage)$/,
}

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
  if (system === 'go') {
    if (kind !== 'func' || !/^\p{Lu}/u.test(name)) return 'no'
    return STANDARD_METHODS.go.test(name) ? 'likely' : 'maybe'
  }
  // Rust names the trait at each call, and Python's tools follow no library's member.
  if (system === 'rust' || system === 'python') return 'no'
  if (line.members.length > 0 && line.members.every(isMarkedOverride)) return 'likely'
  if (/^(?:toString|valueOf|equals|hashCode)$/.test(name) && kind === 'func')
    return system === 'javascript' && !/^(?:toString|valueOf)$/.test(name) ? 'no' : 'likely'
  if (!line.hasLibraryParent) return line.isOpen ? 'maybe' : 'no'
  const isKnown =
    system === 'java'
      ? kind === 'func' && STANDARD_METHODS.java.test(name)
      : line.members.some(isOfBuiltIn)
  return isKnown ? 'likely' : 'maybe'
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
