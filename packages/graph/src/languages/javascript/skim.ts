// Reads scripts with the addon, which needs no other process.
import type { Parser, ScriptSource, SkimmedScript } from '@forge/symbols'
import type { Program } from 'oxc-parser'
import { partitionPoint } from '../../collections.ts'
import { lineFinder } from '../../text.ts'
import type { FileFacts } from '../../types.ts'
import { CLUES, factsOf } from './facts.ts'
import type { ParsedScript } from './findings.ts'

/** The addon would decline nearly any longer text, and only after those that wait before it. */
const LONGEST_TEXT = 1 << 20

/** Gives undefined for a script that is left to `ScriptPool`. */
export async function skim(parser: Parser, source: ScriptSource): Promise<FileFacts | undefined> {
  if ('text' in source && source.text.length > LONGEST_TEXT) return undefined
  const skimmed = await parser.skimScript(source, CLUES.source)
  if (!skimmed) return undefined
  const [record, excerpt] = skimmed
  const isTyped = source.syntax.includes('ts')
  let isWhole = true
  const facts = factsOf(record, excerpt ? parsedOf(excerpt) : undefined, isTyped, () => {
    isWhole = false
  })
  return isWhole ? facts : undefined
}

function parsedOf([text, resumes, tree, spans, importCalls]: NonNullable<
  SkimmedScript[1]
>): ParsedScript {
  const comments = spans.map(([start, end]) => ({ start, end }))
  const toScript = (offset: number) => {
    const [here, there] = resumes[partitionPoint(resumes, ([at]) => at <= offset) - 1] ?? [0, 0]
    return there + offset - here
  }
  return {
    text,
    toScript,
    lineAt: lineFinder(text),
    program: tree as Program,
    comments,
    importCalls,
  }
}
