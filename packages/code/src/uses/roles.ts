// What a use does with the name.
import type { FileNames } from '../names/file-names.ts'
import { isExportList } from '../names/languages/script.ts'
import { isRequired } from '../names/resolver.ts'
import type { Definition, Role } from '../places.ts'
import type { Subject } from './subject.ts'

const ASSIGNS = /^(?:(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>])|\+\+|--)/

export function roleAt(subject: Subject, file: FileNames, name: string, at: number): Role {
  const binding = file.bindings.get(at)
  const { expressions } = file
  const next = expressions.after(at + name.length)
  const around = expressions.before(expressions.opening(at))
  if (
    subject.system === 'javascript' &&
    (/\bexport(\s+type)?$/.test(around) || isExportList(file, at))
  )
    return 'export'
  if (subject.system === 'python' && /__all__[^=]*=$/.test(around)) return 'export'
  if (binding && (binding.kind === 'import' || isRequired(subject.resolver.graph, binding)))
    return 'import'
  if (file.destructured.has(at)) return 'destructure'
  if (binding?.scope.kind === 'literal')
    return binding.kind === 'value' && !binding.value ? 'shorthand' : 'key'
  if (file.keys.has(at)) return /^[,}]/.test(next) && file.dialect?.usesPaths ? 'shorthand' : 'key'
  return roleByText(file.code, at, name, subject.definition)
}

export function roleByText(code: string, at: number, name: string, { kind }: Definition): Role {
  const next = code.slice(at + name.length, at + name.length + 200).trimStart()
  if (/^(?:!|\?\.|::)?(?:<[^;=|&]*>)?\(/.test(next)) return 'call'
  if (/^(?:class|interface|struct|enum|type|trait)$/.test(kind)) return 'type'
  if (/function|method/.test(kind) && /(?:^|[^<])<$/.test(code.slice(Math.max(0, at - 2), at)))
    return 'call'
  return ASSIGNS.test(next) ? 'write' : 'read'
}
