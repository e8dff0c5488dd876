// What stands at an offset of a script. It reads ESTrees and lazily decoded trees alike.
import type { Program } from 'oxc-parser'
import { partitionPoint } from '../../collections.ts'
import type { Place, Reference } from '../../types.ts'
import type { ParsedScript } from './findings.ts'

interface Part {
  type?: string
  start: number
  end: number
  name?: unknown
  id?: Part | null
  key?: Part
  computed?: boolean
  /** A lazily decoded node shows its fields only through this. */
  toJSON?(): object
}

const TEXT_NODE = /^(?:(?:String|RegExp)?Literal|TemplateElement|JSXText)$/
const FUNCTION_NODE = /^(?:Arrow)?Function(?:Declaration|Expression)?$/

type Range = Pick<Part, 'start' | 'end'>

export function placeOfLiteral(literal: Range, statement: Range): Place {
  return [literal.start + 1, literal.end - 1, statement.start, statement.end]
}

/** Whether `offset` lies in code, rather than in a comment, a string or a template's text. */
export function isCode(script: ParsedScript, offset: number): boolean {
  if (isComment(script, offset)) return false
  return !partsAround(script.program, offset).some(({ type = '' }) => TEXT_NODE.test(type))
}

export function isComment({ comments }: ParsedScript, offset: number): boolean {
  return partAt(comments, offset) !== undefined
}

/** Names the innermost function around `offset` that has a name, or is assigned to one. */
export function within(program: Program, offset: number): Pick<Reference, 'within'> {
  const parts = partsAround(program, offset)
  const names = parts.map((part, depth) => {
    if (!FUNCTION_NODE.test(part.type ?? '')) return undefined
    const holder = parts[depth - 1]
    return (part.id ?? holder?.id ?? (holder?.computed ? undefined : holder?.key))?.name
  })
  const name = names.findLast((name) => typeof name === 'string')
  return name === undefined ? {} : { within: name }
}

/** The nodes that hold `offset`, outermost first. */
export function partsAround(program: Program, offset: number): Part[] {
  const parts = [program as Part]
  for (const part of parts) {
    const inner = Object.values(part.toJSON?.() ?? part)
      // The span of a lazy parameter list is in bytes, unlike all others, so it is passed over.
      .map((field) => (field?.type === 'FormalParameters' ? field.items : field))
      .map((field) => partAt(Array.isArray(field) ? field : [field], offset))
      .find((found) => found !== undefined)
    if (inner) parts.push(inner)
  }
  return parts
}

/** `parts` are in document order. */
function partAt(parts: readonly (Part | null)[], offset: number): Part | undefined {
  const part = parts[partitionPoint(parts, (part) => !part || part.end <= offset)]
  return part && part.start <= offset ? part : undefined
}
