import type { HunkPlace, Step, TargetStep } from '../types.ts'

/** What a patch does to one file. `path` is absent where the patch names none. */
export type FilePatch =
  | { kind: 'create'; path: string | undefined; content: string; executable?: true }
  /** `content` is what the patch says the file holds, if it says. */
  | { kind: 'delete'; path: string; content?: string }
  | { kind: 'update'; path: string | undefined; moveTo?: string; steps: Step[] }

/** The text is not a patch that can be read in one way only. */
export class PatchSyntaxError extends Error {
  override readonly name = 'PatchSyntaxError'
  readonly code = 'PATCH_SYNTAX'
  /** Counted from 1. */
  readonly line: number

  constructor(line: number, problem: string) {
    super(`line ${line} of the patch: ${problem}`)
    this.line = line
  }
}

export function patchLines(patch: string): string[] {
  const text = patch.replace(/^\ufeff/, '')
  const ending = /\r\n?|\n/.exec(text)?.[0]
  // In a patch whose own lines end in LF, the CR of an added line is the file's.
  const own = (line: string) =>
    line.startsWith('+') && !line.startsWith('+++') ? line : line.replace(/\r$/, '')
  const lines =
    ending === '\n' ? text.split('\n').map(own) : text.split(ending === '\r' ? '\r' : /\r?\n/)
  if (lines.at(-1) === '') lines.pop()
  return lines
}

export const SEARCH = /^(?:<{5,9}|-{5,9}) ?(?:SEARCH|ORIGINAL)>?\s*$/
const BEGIN = /^\*\*\* Begin Patch(?: \*\*\*)?\s*$/
export const OLD_KEY = /"old(?:_str(?:ing)?|_text|String|Text)"\s*:/

/** The dialect that a line is a sure sign of. */
export function dialectOf(line: string) {
  if (BEGIN.test(line.trim())) return 'begin'
  if (SEARCH.test(line)) return 'blocks'
  if (/^(?:diff --git |\+\+\+ |@@)/.test(line)) return 'diff'
  return OLD_KEY.test(line) ? 'json' : undefined
}

/** Prose is passed over, but a change that stands in it must not be. `at` counts from 0. */
export function refuseStrayChange(line: string, at: number): void {
  const text = line.trimStart()
  if (!dialectOf(text) && !/^(?:\*\*\* \w+ File:|[<>]{5,9} ?(?:SEARCH|REPLACE|UPDATED))/.test(text))
    return
  throw new PatchSyntaxError(
    at + 1,
    'this is part of a change that would be left out. Send all changes whole, in one dialect',
  )
}

/** Without the backticks or quotes that a model may put around a path. */
export const unquoted = (path: string) => path.trim().replace(/^([`"'])(.+)\1$/, '$2')

export function joinLines(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('')
}

/** A step from lines marked ` `, `-` or `+`. An empty line is context that lost its mark. */
export function hunkStep(marked: readonly string[], hunk: HunkPlace): TargetStep {
  const side = (otherMark: string) =>
    joinLines(marked.filter((line) => !line.startsWith(otherMark)).map((line) => line.slice(1)))
  return { find: side('+'), replaceWith: side('-'), hunk }
}

/** Empty lines after a hunk separate it from the next; they are not context. */
export function withoutTrailingEmpty(lines: readonly string[]): string[] {
  return lines.slice(0, lines.findLastIndex((line) => line !== '') + 1)
}

/** Adds steps for a file, to the update that the patch already has for it. */
export function addSteps(files: FilePatch[], path: string | undefined, steps: Step[]): void {
  const earlier = files.findLast((file) => file.path === path)
  if (earlier?.kind === 'update') earlier.steps.push(...steps)
  else files.push({ kind: 'update', path, steps })
}
