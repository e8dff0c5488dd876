import { syntaxChange } from '@forge/changes'
import { sourceFile } from '@forge/graph'
import { languageOf, MAX_SOURCE_BYTES, type SyntaxProblem } from '@forge/symbols'
import type { ToolContext } from '../core/tool.ts'
import { some } from '../core/wording.ts'
import { parserOf } from '../symbols/resource.ts'
import type { ChangedFile, CheckResult, Finding } from './types.ts'

/** Parses the changed files, and tells the errors that they gained from those that they had. */
export async function checkSyntax(
  context: ToolContext,
  files: readonly ChangedFile[],
): Promise<CheckResult> {
  const checked: Finding[][] = []
  const skipped: string[] = []
  for (const { file, before, after } of files) {
    context.signal.throwIfAborted()
    if (after === null) continue
    const baseline = before === null ? (movedFrom(after, files) ?? null) : before
    const findings = await findingsIn(context, { file, before: baseline, after })
    if (findings) checked.push(findings)
    else skipped.push(file)
  }
  return {
    findings: checked.flat(),
    limitations: skipped.length > 0 ? [`no grammar, or too large: ${some(skipped, 3)}`] : [],
    inputs: [],
    ...(skipped.length > 0 && checked.length === 0 && { notRun: 'unsupported' }),
  }
}

/** Undefined if the file cannot be parsed at all. */
async function findingsIn(
  context: ToolContext,
  { file, before, after }: ChangedFile & { after: Uint8Array },
): Promise<Finding[] | undefined> {
  if (!languageOf(file) || after.length > MAX_SOURCE_BYTES) return undefined
  const textOf = (bytes: Uint8Array | null | undefined) =>
    bytes ? sourceFile(file, bytes).text : ''
  const texts = { before: textOf(before), after: textOf(after) }
  const parser = await parserOf(context.workspace)
  const { added, kept, unchecked } = await syntaxChange(parser, file, texts)
  if (unchecked !== undefined) return undefined
  const as =
    (attribution: Finding['attribution']) =>
    ({ line, message }: SyntaxProblem): Finding => ({
      kind: 'syntax_error',
      file,
      line,
      attribution,
      message,
    })
  return [...added.map(as(before === undefined ? 'unknown' : 'new')), ...kept.map(as('existing'))]
}

function movedFrom(content: Uint8Array, files: readonly ChangedFile[]): ChangedFile['before'] {
  return files.find(
    ({ before, after }) => !after && before && Buffer.compare(before, content) === 0,
  )?.before
}
