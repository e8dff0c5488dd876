import { parseBeginPatch } from './begin-patch.ts'
import type { PatchContext } from './naming.ts'
import { parseOldNew } from './old-new.ts'
import { dialectOf, type FilePatch, PatchSyntaxError, patchLines } from './patch.ts'
import { parseSearchReplace } from './search-replace.ts'
import { parseUnifiedDiff } from './unified-diff.ts'

const PARSERS = {
  begin: parseBeginPatch,
  blocks: parseSearchReplace,
  diff: parseUnifiedDiff,
  json: parseOldNew,
}

/** Reads a patch in any dialect. The first marker decides, since a patch may quote another. */
export function parsePatch(patch: string, context: PatchContext = {}): FilePatch[] {
  if (/^\s*(?:\[\s*)?\{/.test(patch)) {
    // The arguments of a patch tool, in place of the patch.
    const inner =
      /^\s*\{\s*"(?:input|patch|diff)"\s*:\s*("(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")\s*\}\s*$/u.exec(
        patch,
      )?.[1]
    return inner ? parsePatch(JSON.parse(inner), context) : parseOldNew(patch)
  }
  for (const line of patchLines(patch)) {
    const dialect = /^\*\*\* \w+ File:/.test(line) ? 'begin' : dialectOf(line.trimStart())
    if (!dialect) continue
    return PARSERS[dialect](/^ {2}/.test(line) ? outOfList(patch) : patch, context)
  }
  throw new PatchSyntaxError(
    1,
    'expected a unified diff, "*** Begin Patch", SEARCH/REPLACE blocks, or JSON with old_string ' +
      'and new_string',
  )
}

/** A fenced block in a Markdown list is indented as a whole. */
function outOfList(patch: string): string {
  return patch.replace(/^( {2,})(`{3,}|~{3,})[\s\S]*?^\1\2[ \t]*$/gm, (block, margin: string) =>
    block.replace(new RegExp(`^ {1,${margin.length}}`, 'gm'), ''),
  )
}
