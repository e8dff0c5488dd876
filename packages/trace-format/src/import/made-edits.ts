import type { LoggedCall } from './logged-call.ts'

type Action = Pick<LoggedCall, 'name' | 'input'>

interface AskedEdit {
  file_path: unknown
  old_string: unknown
  new_string: unknown
  replace_all?: unknown
}

/**
 * The call that repeats what an edit did. Some hosts forgive a misquotation, or have it mended by a
 * hook, and log what the model asked for. Only the `diff` in the result then tells what was written.
 */
export function editAsMade(asked: AskedEdit, diff: string | undefined): Action {
  const quoted = String(asked.old_string)
  const steps = stepsOf(diff)
  const isLiteral = steps.length === 0 || steps.some(({ find }) => `${find}\n`.includes(quoted))
  return isLiteral ? { name: 'edit', input: asked } : editByDiff(asked.file_path, diff)
}

/** The engine puts back the indentation that some hosts strip from all of a diff's lines. */
export function editByDiff(path: unknown, diff: string | undefined): Action {
  return { name: 'ff_edit', input: { path, reason: 'built-in edit', steps: stepsOf(diff) } }
}

function stepsOf(diff = ''): { find: string; replaceWith: string }[] {
  const [, ...hunks] = diff.split(/^@@ .*\n/m)
  return hunks.map((hunk) => {
    const lines = hunk.split(/\r?\n/)
    const side = (mark: string) =>
      lines.flatMap((line) => (line[0] === ' ' || line[0] === mark ? line.slice(1) : [])).join('\n')
    return { find: side('-'), replaceWith: side('+') }
  })
}
