import { type Replaced, replaceInFiles } from '@forge/changes'
import { counted, some } from '@forge/output-budget'
import { searchOf } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { changeSetOf, write } from '../edit/write.ts'
import { scopeOf } from '../search/scope.ts'
import type { RefactorArguments } from './tool.ts'

const MAX_NAMED_FILES = 5
const MAX_NAMED_SKIPPED = 10

export async function replace(args: RefactorArguments, context: ToolContext): Promise<WriteResult> {
  const { find, replaceWith, dryRun, reason = dryRun ? '' : undefined } = args
  if (find === undefined || replaceWith === undefined || reason === undefined) {
    throw badArguments('action "replace" needs find, replaceWith and reason. Send "" to delete.')
  }
  const { signal } = context
  const scope = { ...scopeOf(context, args.path), signal }
  const unreadable: Replaced['skipped'] = []
  const findFiles = async (word: string, ignoreCase: boolean) => {
    const search = await searchOf(context.workspace)
    const options = {
      ...scope,
      binary: true,
      regex: true,
      case: ignoreCase ? 'insensitive' : 'sensitive',
    } as const
    const found = await (word.trim()
      ? search.filesContaining(spellingsOf(word), options)
      : search.list(scope))
    unreadable.push(
      ...found.unreadable.map(({ path }) => ({ file: path, reason: 'cannot be read' })),
    )
    return found.paths
  }
  const changes = changeSetOf(context)
  const replaced = await replaceInFiles(changes, findFiles, { ...args, find, replaceWith, signal })
  const { places, examples } = replaced
  const skipped = [...replaced.skipped, ...unreadable]
  const value = { places, examples, skipped }
  if (places === 0) {
    const lines = [nothingToReplace(args, replaced, skipped.length > 0), ...skippedLines(skipped)]
    return {
      value: { status: 'no_match', files: [], ...value },
      text: lines.join('\n'),
      negative: true,
    }
  }

  return write(context, changes, { ...args, reason }, ({ batch, files }) => {
    const count = `${counted(places, 'place')} in ${counted(files.length, 'file')}`
    const named = files.length <= MAX_NAMED_FILES ? `: ${files.join(', ')}` : '.'
    const shown = examples.map(
      ({ file, line, before, after }) => `${file}:${line}\n- ${before}\n+ ${after}`,
    )
    return {
      headline: dryRun
        ? `Would replace ${count}. Nothing written.`
        : `Replaced ${count} (batch ${batch})${named}`,
      details: [...skippedLines(skipped), ...(dryRun ? [] : shown)],
      value,
    }
  })
}

/** Search does not decode UTF-32, and sees one or three NULs after each of its ASCII characters. */
function spellingsOf(word: string): string[] {
  const characters = [...word].map((each) => each.replace(/[$()*+.?[\]^{|}]/, '\\$&'))
  // A pattern may not ask for a NUL alone.
  return [0, 1, 3].map((gap) => characters.join('[\\x00\\x01]'.repeat(gap)))
}

function nothingToReplace(
  { find = '', match, path }: RefactorArguments,
  { unchanged }: Replaced,
  hasSkipped: boolean,
) {
  if (unchanged > 0)
    return `Nothing written. ${counted(unchanged, 'match', 'matches')}, all as replaceWith would leave them.`
  const where = hasSkipped ? ' in a file that can be changed' : path ? ` in ${path}` : ''
  let hint = ''
  if (match === 'text' && /\$\$\$|\$[A-Z]|\\[bsdw(]|\.[*+]/.test(find))
    hint = ' It was taken as plain text; a pattern needs match.'
  if (match === 'regex' && find.includes('\\r')) hint = ' Every line end is matched as \\n.'
  return `Nothing written. find matches nothing${where}.${hint}`
}

function skippedLines(skipped: Replaced['skipped']): string[] {
  return Array.from(
    Map.groupBy(skipped, ({ reason }) => reason),
    ([reason, files]) => {
      return `Skipped (${reason}): ${some(
        files.map(({ file, line }) => (line ? `${file}:${line}` : file)),
        MAX_NAMED_SKIPPED,
      )}`
    },
  )
}
