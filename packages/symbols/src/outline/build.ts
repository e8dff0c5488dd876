import { countUpTo, type PlainText, type Span } from '@forge/source'
import type { Flaw, Parse } from '../captures.ts'
import type { Language } from '../languages.ts'
import { ATTACHED } from '../masks/blank.ts'
import { type Declaration, readDeclarations } from './declarations.ts'
import { type Nested, nest } from './nesting.ts'
import type { CodeSymbol } from './symbol.ts'
import { Trivia } from './trivia.ts'

export interface ParsedSource extends Parse {
  language: Language
  plain: PlainText
  /** The text without what is no code, which for most languages is all of the text. */
  code: string
  /** In markup, where the scripts are. The rest of its code declares nothing. */
  scripts?: readonly Span[] | undefined
  /** What the grammar was given. */
  masked: string
}

/** The symbols of a parsed file in document order. `errors` come on top of the grammar's own. */
export function buildSymbols(parsed: ParsedSource, errors: readonly Span[] = []): CodeSymbol[] {
  const { plain, masked, matches, flaws, language } = parsed
  const trivia = new Trivia(plain.text, matches)
  const isClean = cleanTest([...flaws, ...errors], parsed)
  const names = new Map<Nested | undefined, string>()
  const counts = new Map<string, number>()

  const declarations = readDeclarations(matches, { text: plain.text, masked }).filter(
    (one) =>
      !language.markup ||
      one.kind === 'section' ||
      parsed.scripts?.some(({ from, to }) => from <= one.from && one.from < to),
  )

  return nest(declarations, matches).map((nested) => {
    const { declaration, kind, level, local } = nested
    const outer = names.get(nested.parent)
    const path = [...(outer ? [outer] : []), ...declaration.owner, declaration.name]
    const qualifiedName = path.join(language.separator ?? '.')
    const occurrence = (counts.get(qualifiedName) ?? 0) + 1
    names.set(nested, qualifiedName)
    counts.set(qualifiedName, occurrence)

    const span = fullSpan(declaration, parsed, trivia)
    const comment = trivia.leadingComment(span.from)
    const firstLineOnly =
      (declaration.bodyFrom === undefined || language.document === true) &&
      !/function|method/.test(kind)
    return {
      name: declaration.name,
      qualifiedName,
      kind,
      signature: trivia.signature(
        afterHiddenAnnotations(span.from, parsed),
        declaration.bodyFrom ?? span.to,
        firstLineOnly,
      ),
      from: plain.toOriginal(span.from),
      to: plain.toOriginal(span.to),
      nameFrom: plain.toOriginal(declaration.nameFrom),
      startLine: plain.lineOf(span.from),
      endLine: plain.lineOf(span.to - 1),
      ...(comment !== undefined && {
        commentFrom: plain.toOriginal(comment),
        commentStartLine: plain.lineOf(comment),
      }),
      level,
      occurrence,
      local,
      forward: declaration.forward,
      shared: declaration.shared,
      listed:
        declaration.listed ||
        declaration.expression ||
        (!declaration.shared && trivia.isBeforeComma(span.to)),
      clean: isClean(span),
    }
  })
}

function fullSpan(node: Declaration, parsed: ParsedSource, trivia: Trivia): Span {
  const { plain, code, masked, language } = parsed
  const from = trivia.withAttributes(withHiddenModifiers(node.from, plain.text, masked))
  let to = trivia.withTails(trivia.skipBack(node.to))
  if (node.kind === 'section') return { from, to }
  if (language.endMarkers) to = afterEndMarker(plain, from, to)
  // What ends an embedded script is not in the file.
  while (to > from && (code[to - 1] !== plain.text[to - 1] || /\s/.test(code[to - 1] as string)))
    to--
  if (language.document) to = trivia.withoutCommentLines(to)
  // In code without semicolons, the `;` of `;[a, b] = …` guards the statement after it.
  const opensNext =
    plain.text[to - 1] === ';' &&
    /^[ \t]*;[[(`+/<*-]$/.test(
      plain.text.slice(Math.max(plain.lineStart(to - 1), to - 200), to + 1),
    ) &&
    !/^\/[/*]/.test(plain.text.slice(to, to + 2))
  if (opensNext) return { from, to: trivia.withoutCommentLines(trivia.skipBack(to - 1)) }
  if (node.shared || plain.text[to - 1] === ';') return { from, to }
  // Some grammars leave the semicolon out of the node. Hidden annotations may stand before it.
  let next = to
  while ((masked[next] === ' ' && code[next] === plain.text[next]) || masked[next] === ATTACHED)
    next++
  return { from, to: plain.text[next] === ';' && code[next] === ';' ? next + 1 : to }
}

/** An `end name` as deep as a declaration closes it, whether or not the grammar counts it in. */
function afterEndMarker(plain: ParsedSource['plain'], from: number, to: number): number {
  const marker = /(?:[ \t]*(?:\/\/.*)?\n)+([ \t]*)end +[^\s.(=:]+(?=[ \t]*(?:\/\/.*)?$)/my
  marker.lastIndex = to
  const found = marker.exec(plain.text)
  return found?.[1] === plain.text.slice(plain.lineStart(from), from) ? marker.lastIndex : to
}

function afterHiddenAnnotations(from: number, { plain, masked }: ParsedSource): number {
  let at = from
  if (plain.text[at] === '@') while (masked[at] === ATTACHED) at++
  return at
}

/** What a mask hid directly before a declaration, such as an export macro, is part of it. */
function withHiddenModifiers(from: number, text: string, masked: string): number {
  let start = from
  let lineEnds = 0
  for (let at = from - 1; lineEnds < 2 && (masked[at] ?? 'x') <= ' '; at--) {
    if (masked[at] === '\n') lineEnds++
    if (masked[at] === text[at]) continue
    if (masked[at] !== ATTACHED) break
    start = at
    lineEnds = 0
  }
  return start
}

/**
 * A span is clean if no error starts or ends in it, or before it on its first line, where the
 * error may have taken the start of the declaration. An error around it is no obstacle: recovery
 * often wraps whole well-formed declarations.
 */
function cleanTest(errors: (Span | Flaw)[], { plain }: ParsedSource): (span: Span) => boolean {
  const edges = errors.flatMap(({ from, to }) => [from, to]).sort((a, b) => a - b)
  const indentAt = (at: number) =>
    plain.text.slice(plain.lineStart(at), plain.lineEnd(at)).search(/\S/)
  // Recovery can end a declaration early, and leave the rest of its body behind.
  const goesOn = ({ from, to }: Span) => {
    const gap = /^[ \t]*\n\s*/.exec(plain.text.slice(to, to + 400))?.[0]
    return gap !== undefined && indentAt(to + gap.length) > indentAt(from)
  }
  return (span) =>
    edges.length === 0 ||
    (countUpTo(edges, span.to) === countUpTo(edges, plain.lineStart(span.from) - 1) &&
      !goesOn(span))
}
