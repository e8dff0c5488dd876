// For a language whose imports are plain lines: its outline says what a file declares and where its
// comments are, and a regex reads the rest.
import { LineIndex } from '@forge/source'
import type { CodeSymbol, Parser } from '@forge/symbols'
import { certain, MISSING, OUTSIDE, type Outcome, type Site } from '../language.ts'
import { folderOf, isOutside, joinPath } from '../paths.ts'
import { excerpt } from '../text.ts'
import type { FileFacts, Reference, SourceFile } from '../types.ts'
import { firstOfEach, scopeFinder } from './query.ts'

export interface Code {
  /** The file's text without comments and strings of several lines. */
  text: string
  /** What it declares outside functions. */
  symbols: CodeSymbol[]
  /**
   * A reference for each match, with the match's groups. `pattern` has the flags `dg`, and a group
   * `spec` or, for a target that is worked out at run time, `computed`.
   */
  statements(pattern: RegExp, kind: string): [Reference, Groups][]
  /** The first of each name that `pattern` matches outside strings, imports and declared names. */
  mentions(pattern: RegExp, scopeAt?: (offset: number) => string): Reference[]
  /** The qualified name of the innermost type or module at an offset. */
  ownerAt(offset: number): string
  facts(references: Reference[], declares?: string[]): FileFacts
}

type Groups = Record<string, string | undefined>

const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g
/** Such a string may hold code. */
const INTERPOLATES = /^".*(?:[$#]\{|\\\()/

const blank = (text: string) => text.replace(/[^\r\n]/g, ' ')

export const isType = ({ kind }: CodeSymbol): boolean =>
  /^(?:class|interface|struct|enum|trait|type|module)$/.test(kind)

export async function readCode(file: SourceFile, parser: () => Promise<Parser>): Promise<Code> {
  const outline = await (await parser()).outline({ path: file.path, text: file.text })
  let text = ''
  for (const { from, to } of [...outline.comments, ...outline.strings].sort(
    (a, b) => a.from - b.from,
  )) {
    const start = Math.max(from, text.length)
    text += file.text.slice(text.length, start) + blank(file.text.slice(start, to))
  }
  text += file.text.slice(text.length)

  const lines = new LineIndex(file.text)
  const errorLine = outline.errors[0]?.line ?? outline.unreadLine
  const symbols = outline.symbols.filter(({ local }) => !local)
  const blocksOf = (some: CodeSymbol[], key: 'name' | 'qualifiedName') =>
    scopeFinder(some.map((one) => ({ name: one[key], from: one.from, to: one.to })))
  const functionsAt = blocksOf(
    outline.symbols.filter(({ kind }) => /function|method/.test(kind)),
    'name',
  )
  const ownersAt = blocksOf(symbols.filter(isType), 'qualifiedName')
  const siteAt = (offset: number) => {
    const within = functionsAt(offset).at(-1)
    return { line: lines.lineOf(offset), ...(within && { within }) }
  }
  const unquoted = text.replace(QUOTED, (literal) =>
    INTERPOLATES.test(literal) ? literal : blank(literal),
  )
  const taken = new Uint8Array(text.length)
  for (const { nameFrom, kind } of outline.symbols) taken[nameFrom] = Number(kind !== 'impl')

  return {
    text,
    symbols,
    ownerAt: (offset) => ownersAt(offset).at(-1) ?? '',
    statements: (pattern, kind) =>
      [...text.matchAll(pattern)].flatMap(({ 0: written, index, groups = {}, indices }) => {
        if (unquoted[index] !== text[index]) return []
        const { spec, computed = '' } = groups
        const [from, to] = indices?.groups?.spec ?? indices?.groups?.computed ?? [index, index]
        const end = index + written.trimEnd().length
        taken.fill(1, index, spec === undefined ? index : end)
        const reference: Reference = {
          spec: spec ?? excerpt(computed),
          ...siteAt(index),
          kind,
          at: [from, to, index, end],
        }
        return [[spec === undefined ? { ...reference, computed: true } : reference, groups]]
      }),
    mentions: (pattern, scopeAt) =>
      firstOfEach(
        [...unquoted.matchAll(pattern)]
          .filter(({ index }) => !taken[index])
          .map(({ 0: spec, index }) => ({
            spec,
            ...siteAt(index),
            kind: 'type',
            ...(scopeAt && { scope: scopeAt(index) }),
          })),
      ),
    facts: (references, declares = []) => ({
      references: references.sort((a, b) => a.line - b.line),
      ...(declares.length > 0 && { declares: [...new Set(declares)] }),
      ...(errorLine && { errorLine }),
    }),
  }
}

/** `A.B` gives `A.B`, `A` and the empty name. */
export function outwards(name = ''): string[] {
  const parts = name.split('.').filter(Boolean)
  return [...parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join('.')), '']
}

/** The file at a path that counts from the importing file's folder. */
export function relativeFile(spec: string, site: Site): Outcome {
  const path = joinPath(folderOf(site.path), spec)
  if (isOutside(path)) return OUTSIDE
  return site.exists(path) ? [certain(path, 'relative')] : MISSING
}
