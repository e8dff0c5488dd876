import { syntaxChange } from '@forge/changes'
import { some } from '@forge/output-budget'
import { languageOf, MAX_SOURCE_BYTES, type SyntaxProblem } from '@forge/symbols'
import { type Change, type ChangedFile, type CheckResult, type Finding, textOf } from './change.ts'

/** Parses the changed files, and tells the errors that they gained from those that they had. */
export async function checkSyntax({ files, project, signal }: Change): Promise<CheckResult> {
  const checked: Finding[][] = []
  const skipped: string[] = []
  for (const { file, before, after } of files) {
    signal.throwIfAborted()
    if (after === null) continue
    const texts = () => ({
      before: textOf(before === null ? movedFrom(after, files) : before),
      after: textOf(after),
    })
    const change =
      languageOf(file) && after.length <= MAX_SOURCE_BYTES
        ? await syntaxChange(project.parser, file, texts())
        : undefined
    const as =
      (attribution: Finding['attribution']) =>
      ({ line, message, unsure }: SyntaxProblem): Finding => ({
        kind: 'syntax_error',
        file,
        line,
        attribution,
        message: unsure ? `${message}, though it may be valid` : message,
      })
    if (!change || change.unchecked !== undefined) skipped.push(file)
    else
      checked.push([
        ...change.added.map(as(before === undefined ? 'unknown' : 'new')),
        ...change.kept.map(as('existing')),
      ])
  }
  return {
    findings: checked.flat(),
    limitations: skipped.length > 0 ? [`not parsed in full: ${some(skipped, 3)}`] : [],
    inputs: [],
    ...(skipped.length > 0 && checked.length === 0 && { notRun: 'unsupported' }),
  }
}

function movedFrom(content: Uint8Array, files: readonly ChangedFile[]): ChangedFile['before'] {
  return files.find(
    ({ before, after }) => !after && before && Buffer.compare(before, content) === 0,
  )?.before
}
