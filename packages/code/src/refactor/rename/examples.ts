// Python's and Rust's tests run the examples in documentation, so a name in one may be a use.
import type { Span } from '@forge/source'
import type { Definition } from '../../places.ts'
import { PROMPT } from '../imports/python-reflection.ts'
import { isIn } from '../move.ts'
import { isMember } from '../plan.ts'
import type { Sheet } from '../sheet.ts'

/** What may follow the fence of a block that rustdoc compiles. */
const COMPILED = /^(?:rust|should_panic|no_run|edition\d+|[,\s])*$/

export function isInExample(sheet: Sheet, { from, to }: Span, definition: Definition): boolean {
  const { text, lines, modules } = sheet
  const before = text.slice(lines.lineStart(from), from)
  const isBare = !/(?:\.|::|\b(?:def|fn) )$/.test(before) && !/^ ?[:=]/.test(text.slice(to, to + 2))
  if (isMember(definition) && isBare) return false
  if (isIn('python', definition.file)) {
    // What a doctest expects follows it, up to a blank line. A class may be printed there.
    const isPrompt = (line: number) => PROMPT.test(lines.textOf(line))
    let line = lines.lineOf(from)
    if (definition.kind === 'class')
      while (line > 1 && !isPrompt(line) && /\S/.test(lines.textOf(line))) line--
    return isPrompt(line)
  }
  if (modules !== 'rust') return false
  const fences: string[] = []
  for (let line = lines.lineOf(from); line > 0; line--) {
    const [comment, fence] = /^\s*\/\/[/!]\s*(?:```+(.*))?/.exec(lines.textOf(line)) ?? []
    if (comment === undefined) break
    if (fence !== undefined) fences.push(fence)
  }
  return fences.length % 2 === 1 && COMPILED.test(fences[0] ?? '')
}
