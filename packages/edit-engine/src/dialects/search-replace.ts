import { toView } from '../text.ts'
import { fileOfBlock, type PatchContext, type PlacedBlock, refuseLateNames } from './naming.ts'
import {
  addSteps,
  type FilePatch,
  joinLines,
  PatchSyntaxError,
  patchLines,
  refuseStrayChange,
  SEARCH,
} from './patch.ts'

const DIVIDER = /^={5,9}\s*$/
const REPLACE = /^(?:>{5,9}|\+{5,9}) ?(?:REPLACE|UPDATED)\s*$/
/** Roo Code puts a line number above the text to find. */
const LINE_HINT = /^(?::(?:start|end)_line: ?\d+\n)+-{7}\n/

/**
 * Reads SEARCH/REPLACE blocks. A path above a block names the file for that block and the ones
 * after it. An empty SEARCH creates the file.
 */
export function parseSearchReplace(patch: string, context: PatchContext = {}): FilePatch[] {
  const lines = patchLines(patch)
  const files: FilePatch[] = []
  const blocks: PlacedBlock[] = []
  let path: string | undefined
  let proseStart = 0
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ''
    if (REPLACE.test(line)) throw new PatchSyntaxError(at + 1, 'REPLACE without SEARCH')
    if (!SEARCH.test(line)) {
      refuseStrayChange(line, at)
      continue
    }
    const { body, dividers } = readBlock(lines, at)
    const block = {
      prose: lines.slice(proseStart, at),
      find: joinLines(body.slice(0, dividers[0])).replace(LINE_HINT, ''),
      line: at + 1,
      isFirst: blocks.length === 0,
    }
    path = fileOfBlock(block, path, context)
    const name = path ?? context.path
    const text = dividers.length > 1 && name !== undefined ? context.textOf?.(name) : undefined
    const divider = dividers.length === 1 ? dividers[0] : trueDivider(body, dividers, text)
    // One more before the closing marker is a slip, or the underline of a new heading.
    const isUnclosed =
      dividers.at(-1) === body.length - 1 &&
      divider !== body.length - 1 &&
      !dividers.includes((divider ?? 0) - 1)
    if (divider === undefined || isUnclosed) {
      throw new PatchSyntaxError(at + 1, 'this block needs exactly one "=======" line')
    }
    const [find, replaceWith] = [
      joinLines(body.slice(0, divider)).replace(LINE_HINT, ''),
      joinLines(body.slice(divider + 1)),
    ]
    if (find === '') files.push({ kind: 'create', path, content: replaceWith })
    else addSteps(files, path, [{ find, replaceWith }])
    at += body.length + 1
    proseStart = at + 1
    blocks.push({ ...block, end: proseStart, file: path })
  }
  if (files.length === 0) throw new PatchSyntaxError(1, 'expected "<<<<<<< SEARCH"')
  refuseLateNames(blocks, lines, context)
  return files
}

/** The lines between the markers, and the indexes of those that may be the divider. */
function readBlock(lines: readonly string[], start: number) {
  let end = start + 1
  for (; !REPLACE.test(lines[end] ?? ''); end++) {
    const line = lines[end]
    if (line === undefined || SEARCH.test(line)) {
      throw new PatchSyntaxError(
        start + 1,
        'this block has no ">>>>>>> REPLACE"; it may be cut off',
      )
    }
  }
  const body = lines.slice(start + 1, end)
  const all = body.flatMap((line, at) => (DIVIDER.test(line) ? at : []))
  // The divider is as long as the markers.
  const width = /^[<-]+/.exec(lines[start] ?? '')?.[0].length
  return {
    body,
    dividers: all.filter((at) => all.length === 1 || body[at]?.trim().length === width),
  }
}

/** A heading's underline, or a merge conflict, looks like the divider. */
function trueDivider(body: readonly string[], dividers: readonly number[], text?: string) {
  const view = `\n${toView(text ?? '')}\n`
  const holds = (count: number) => view.includes(`\n${joinLines(body.slice(0, count))}`)
  // The file holds the lines up to the divider, and does not go on with it.
  const inFile = dividers.filter((at) => at > 0 && holds(at) && !holds(at + 1))
  const alike = dividers.filter((at) => at > 0 && body[at + 1] === body[0])
  const creates = dividers[0] === 0 && text === undefined
  return creates ? 0 : [inFile, alike].find((found) => found.length === 1)?.[0]
}
