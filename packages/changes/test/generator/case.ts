import { ChangeSet, preview } from '../../src/index.ts'

export type Files = Record<string, string>

/** A request with a known answer, built from the true edit before the request was spoiled. */
export interface Case {
  seed: number
  labels: string[]
  /** The patch or the content, for a report. */
  request: string
  before: Files
  /** Absent for a trap, for which the right outcome is no write. */
  after?: Files
  run(changes: ChangeSet): Promise<unknown>
}

/** Runs a case on an overlay of the empty folder `root`. */
export async function judge(root: string, each: Case) {
  const changes = new ChangeSet({ root })
  for (const [file, text] of Object.entries(each.before)) changes.write(file, text)
  try {
    await each.run(changes)
    if (changes.seen.some(({ mustParse }) => mustParse)) await preview(changes)
  } catch (error) {
    if (!(error instanceof Error && 'code' in error)) throw error
    return { verdict: each.after ? 'missed' : 'right', detail: error.message } as const
  }
  const written = Object.fromEntries(changes.files.map(({ file, after }) => [file, `${after}`]))
  const equals = (files: Files = {}) =>
    Object.keys({ ...files, ...written }).every((file) => files[file] === written[file])
  if (equals(each.after ?? each.before)) return { verdict: 'right' } as const
  return { verdict: equals(each.before) ? 'missed' : 'wrong', written } as const
}
