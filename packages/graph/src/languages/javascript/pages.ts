import type { FileFacts, Script, SourceFile } from '../../types.ts'
import { moved } from '../place.ts'
import type { Syntax } from './syntax.ts'

type ScriptReader = (text: string, syntax: Syntax) => Promise<FileFacts>

/** The facts of a page or a component: those of its scripts, on the lines of the whole file. */
export async function extractMarkup({ path, text }: SourceFile, read: ScriptReader) {
  // Most pages of a project with components are templates, which need no HTML parser.
  const hasScripts = /<script/i.test(text)
  const scripts = hasScripts ? (await import('../markup.ts')).scriptsOf(path, text) : []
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
  const computed = /\{\{|\{%|<%|<\?|\$\{/.test(src)
  const facts: FileFacts = {
    references: [
      { spec: src, line, kind: 'script', ...(at && { at }), ...(computed && { computed }) },
    ],
  }
  return facts
}
