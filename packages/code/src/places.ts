// The plain data that answers are made of. Offsets are those of the text without a BOM and with LF
// line ends. Lines and columns count from 1.
import type { Span } from '@forge/source'
import type { SymbolKind } from '@forge/symbols'
import type { FileNames } from './names/file-names.ts'

export interface Definition {
  file: string
  name: string
  qualifiedName: string
  kind: SymbolKind
  /** The line of its name. */
  line: number
  nameFrom: number
  /** One method of Java or C# that was named by its signature, apart from its overloads. */
  isOverload?: true
}

export interface Place extends Span {
  file: string
  line: number
  col: number
  /** The line without its indentation; of a long line, the part around the name. */
  text: string
  /** The definition that it stands in. */
  symbol?: string
}

export type Word = Pick<Place, 'file' | 'from' | 'to'>

/** `key` names a member in `{ total: 1 }`, `shorthand` is `{ total }`, and `destructure` takes it out. */
export type Role =
  | 'call'
  | 'read'
  | 'write'
  | 'type'
  | 'import'
  | 'export'
  | 'key'
  | 'shorthand'
  | 'destructure'
  | 'declaration'

export interface Use extends Place {
  /** As it is spelled here, which under an alias is not the definition's name. */
  name: string
  role: Role
  confidence: 'certain' | 'candidate'
  /** Set if it names a member that this one overrides, implements or is overridden by, or `a library`. */
  via?: string
}

const MAX_TEXT = 240

export function placeOf(
  file: Pick<FileNames, 'path' | 'lines' | 'text' | 'symbolAt'>,
  from: number,
  name: string,
): Place {
  const { lines, text } = file
  const line = lines.lineOf(from)
  const [start, end] = [lines.startOf(line), lines.endOf(line)]
  const left = end - start > MAX_TEXT ? Math.max(start, from - MAX_TEXT / 2) : start
  const right = Math.min(end, end - start > MAX_TEXT ? left + MAX_TEXT - 2 : end)
  const part = text.slice(left, right).trim().toWellFormed()
  const symbol = file.symbolAt(from)?.qualifiedName
  return {
    file: file.path,
    from,
    to: from + name.length,
    line,
    col: from - start + 1,
    text: `${left > start ? '…' : ''}${part}${right < end ? '…' : ''}`,
    ...(symbol && { symbol }),
  }
}

/** What is declared by the name at `at`. Not all of these are in an outline. */
export function definitionAt(file: FileNames, at: number, name: string): Definition {
  const own = file.declaredAt(at)
  const binding = file.bindings.get(at)
  const isMember = binding?.scope.kind === 'class'
  const owner = file.symbolAt(isMember ? binding.scope.from : at)
  const outer =
    isMember && owner?.kind === 'method'
      ? owner.qualifiedName.slice(0, -owner.name.length - 1)
      : owner?.qualifiedName
  return {
    file: file.path,
    name,
    qualifiedName: own?.qualifiedName ?? (outer ? `${outer}.${name}` : name),
    kind: own?.kind ?? (isMember ? 'field' : 'variable'),
    line: file.lines.lineOf(at),
    nameFrom: at,
  }
}

export const byPlace = (a: Place, b: Place) =>
  Number(a.file > b.file) - Number(a.file < b.file) || a.from - b.from
