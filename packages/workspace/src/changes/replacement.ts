// A replacement in all files of a scope. Search names those that are worth reading.

import { type ChangeSet, type Replaced, type Replacement, replaceInFiles } from '@forge/changes'
import type { Scope } from '@forge/search'
import { escapeRegex } from '@forge/source'
import type { Caller } from '../core/caller.ts'
import { searchOf } from '../libraries/search.ts'

export async function prepareReplacement(
  { workspace, signal }: Caller,
  changes: ChangeSet,
  within: Scope,
  replacement: Replacement,
): Promise<Replaced> {
  const scope = { ...within, signal }
  const unreadable: Replaced['skipped'] = []
  const findFiles = async (word: string, ignoreCase: boolean) => {
    const search = await searchOf(workspace)
    const letterCase = ignoreCase ? 'insensitive' : 'sensitive'
    const options = { ...scope, binary: true, regex: true, case: letterCase } as const
    const found = await (word.trim()
      ? search.filesContaining(spellingsOf(word), options)
      : search.list(scope))
    unreadable.push(
      ...found.unreadable.map(({ path }) => ({ file: path, reason: 'cannot be read' })),
    )
    return found.paths
  }
  const replaced = await replaceInFiles(changes, findFiles, { ...replacement, signal })
  return { ...replaced, skipped: [...replaced.skipped, ...unreadable] }
}

/** Search does not decode UTF-32, and sees one or three NULs after each of its ASCII characters. */
function spellingsOf(word: string): string[] {
  const characters = [...word].map(escapeRegex)
  // A pattern may not ask for a NUL alone.
  return [0, 1, 3].map((gap) => characters.join('[\\x00\\x01]'.repeat(gap)))
}
