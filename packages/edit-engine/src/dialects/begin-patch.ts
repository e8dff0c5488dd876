import type { TargetStep } from '../types.ts'
import {
  type FilePatch,
  hunkStep,
  joinLines,
  PatchSyntaxError,
  patchLines,
  refuseStrayChange,
  unquoted,
  withoutTrailingEmpty,
} from './patch.ts'

const SECTION = /^\*\*\* (Add|Delete|Update) File: *(\S.*)$/

/** A section's lines, and the number of its heading. */
interface Section {
  verb: string
  path: string
  body: string[]
  line: number
}

/** Reads the `*** Begin Patch` format of Codex's `apply_patch`. */
export function parseBeginPatch(patch: string): FilePatch[] {
  const lines = patchLines(patch).map((line) =>
    line.replace(/^(\*\*\* (?:Begin|End) Patch) \*\*\*\s*$/, '$1'),
  )
  const sections: Section[] = []
  let section: Section | undefined
  let isInside = false
  // A patch that adds a patch has these lines as context, which is padded.
  const isMark = (at: number, mark: string) =>
    lines[at]?.trimEnd() === mark ||
    (lines[at]?.trim() === mark &&
      (!isInside || !lines.slice(at + 1).some((later) => later.trim() === mark)))
  for (const [at, line] of lines.entries()) {
    if (!isInside) {
      isInside = isMark(at, '*** Begin Patch')
      section = undefined
      if (isInside) continue
      // The opening line may be missing. The closing one shows that nothing was cut off.
      isInside = sections.length === 0 && SECTION.test(line)
      if (!isInside) {
        refuseStrayChange(line, at)
        continue
      }
    }
    // Among the lines of an update, a padded heading is context unless a hunk follows it.
    const mayBePadded = section?.verb !== 'Update' || lines[at + 1]?.startsWith('@@')
    const [, verb, path] = SECTION.exec(mayBePadded ? line.trimStart() : line) ?? []
    if (isMark(at, '*** End Patch')) isInside = false
    else if (verb && path) {
      section = { verb, path: unquoted(path), body: [], line: at + 1 }
      sections.push(section)
    } else if (section) section.body.push(line)
    else if (line.trim() !== '') {
      throw new PatchSyntaxError(
        at + 1,
        'expected "*** Add File:", "*** Delete File:" or "*** Update File:"',
      )
    }
  }
  if (isInside)
    throw new PatchSyntaxError(lines.length, 'expected "*** End Patch"; it may be cut off')
  if (sections.length === 0) throw new PatchSyntaxError(1, 'expected "*** Begin Patch" and a file')
  return sections.map(readSection)
}

function readSection(section: Section): FilePatch {
  const { verb, path, line } = section
  const body = withoutTrailingEmpty(section.body)
  if (verb === 'Update') return readUpdate({ ...section, body })
  if (verb === 'Delete') {
    if (body.length > 0) throw new PatchSyntaxError(line + 1, 'a deleted file takes no lines')
    return { kind: 'delete', path }
  }
  if (body[0]?.startsWith('@@')) body.shift()
  if (body.at(-1)?.trimEnd() === '*** End of File') body.pop()
  const unmarked = body.findIndex((text) => text !== '' && !text.startsWith('+'))
  if (unmarked !== -1) {
    throw new PatchSyntaxError(line + unmarked + 1, 'each line of a new file starts with "+"')
  }
  return { kind: 'create', path, content: joinLines(body.map((text) => text.slice(1))) }
}

function readUpdate({ path, body, line }: Section): FilePatch {
  const moveTo = /^\*\*\* Move to: *(\S.*)$/.exec(body[0] ?? '')?.[1]
  // The header of a unified diff, out of habit.
  const hasHeader =
    /^--- .*\n\+\+\+ .*\n@@/.test(body.slice(0, 3).join('\n')) && body[1]?.trimEnd().endsWith(path)
  const steps: TargetStep[] = []
  let below: string[] = []
  let marked: string[] = []
  const endHunk = (atEnd: boolean) => {
    const lines = withoutTrailingEmpty(marked)
    marked = []
    const step = hunkStep(lines, { below, atEnd })
    if (step.find !== step.replaceWith) {
      steps.push(step)
      below = []
    } else {
      // A hunk that changes nothing only says where the next one is.
      below.push(
        ...lines
          .map((text) => text.slice(1))
          .filter((text) => text.trim() !== '')
          .slice(0, 1),
      )
    }
  }

  for (const [index, text] of body.entries()) {
    if ((index === 0 && moveTo) || (index < 2 && hasHeader)) continue
    if (text.startsWith('@@')) {
      endHunk(false)
      const heading = text
        .replace(/^@@(?: -\d[\d,]* \+\d[\d,]* @@.*|(?: \.\.\.)? ?@@)?| @@\s*$/g, '')
        .trim()
      if (heading !== '') below.push(heading)
    } else if (text.trimEnd() === '*** End of File') endHunk(true)
    else if (/^(?:[ +-]|$)/.test(text)) marked.push(text)
    else
      throw new PatchSyntaxError(
        line + index + 1,
        'each line of a hunk starts with " ", "-" or "+"',
      )
  }
  endHunk(false)
  if (steps.length === 0 && !moveTo) throw new PatchSyntaxError(line, `nothing changes in ${path}`)
  return { kind: 'update', path, steps, ...(moveTo && { moveTo: unquoted(moveTo) }) }
}
