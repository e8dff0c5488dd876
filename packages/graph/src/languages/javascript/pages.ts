import { type EmbeddedScript, traitsOf } from '@forge/symbols/languages'
import { lineFinder } from '../../text.ts'
import type { FileFacts, Script, SourceFile } from '../../types.ts'
import { isComponent } from '../markup-files.ts'
import { moved, placeOf, spanIn } from '../place.ts'
import type { Syntax } from './syntax.ts'

type ScriptReader = (text: string, syntax: Syntax) => Promise<FileFacts>

/** The scripts of a page or a component that run with it, in document order. */
export function scriptsOf(path: string, text: string): Script[] {
  const lineAt = lineFinder(text)
  const found = traitsOf(path)?.embedded?.(text).scripts ?? []
  return found.filter(({ inert }) => !inert).map((one) => scriptOf(one, isComponent(path), lineAt))
}

function scriptOf(
  { from, to, syntax, tag, attributes }: EmbeddedScript,
  inComponent: boolean,
  lineAt: (offset: number) => number,
): Script {
  const line = lineAt(tag.from)
  const module = inComponent || attributes.get('type')?.value.trim().toLowerCase() === 'module'
  const written = attributes.get('src')
  if (!written)
    return { line, module, inline: { start: from, end: to, line: lineAt(from), syntax } }
  const src = written.value.trim()
  const at = placeOf(spanIn({ text: written.value, from: written.from }, src), tag)
  const loading = (['async', 'defer'] as const).find((name) => attributes.has(name))
  return {
    line,
    module,
    src: src.replaceAll('&amp;', '&'),
    at,
    ...(loading && !module && { loading }),
  }
}

/** The facts of a page or a component: those of its scripts, on the lines of the whole file. */
export async function extractMarkup({ path, text }: SourceFile, read: ScriptReader) {
  const scripts = scriptsOf(path, text)
  const facts: FileFacts = { references: [], scripts }
  for (const script of scripts) {
    const block = await extractBlock(script, text, read)
    const below = (script.inline?.line ?? 1) - 1
    const lowered = <Item extends { line: number }>(item: Item) => ({
      ...item,
      line: item.line + below,
    })
    const start = script.inline?.start ?? 0
    for (const one of block.references)
      facts.references.push(moved(lowered(one), (at) => start + at))
    if (block.exports) facts.exports = (facts.exports ?? []).concat(block.exports.map(lowered))
    if (block.errorLine !== undefined) facts.errorLine ??= block.errorLine + below
  }
  return facts
}

function extractBlock({ src = '', inline, line, at }: Script, text: string, read: ScriptReader) {
  if (inline) return read(text.slice(inline.start, inline.end), inline.syntax)
  const computed = /^\{|\{\{|\{%|<%|<\?|\$\{/.test(src)
  const facts: FileFacts = {
    references: [
      { spec: src, line, kind: 'script', ...(at && { at }), ...(computed && { computed }) },
    ],
  }
  return facts
}
