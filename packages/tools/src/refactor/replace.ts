import type { Replaced } from '@forge/changes'
import { counted, pathList, some } from '@forge/output-budget'
import { prepareReplacement } from '@forge/workspace/changes'
import { badArguments } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { changeSetOf, write } from '../edit/write.ts'
import { scopeOf } from '../search/repair.ts'
import type { RefactorArguments } from './tool.ts'

const MAX_NAMED_FILES = 5
const MAX_NAMED_SKIPPED = 10

export async function replace(args: RefactorArguments, context: ToolContext): Promise<WriteResult> {
  const { find, replaceWith, dryRun, reason = dryRun ? '' : undefined } = args
  if (find === undefined || replaceWith === undefined || reason === undefined) {
    throw badArguments('action "replace" needs find, replaceWith and reason. Send "" to delete.')
  }
  const changes = changeSetOf(context)
  const scope = scopeOf(context, args.path)
  const replaced = await prepareReplacement(context, changes, scope, { ...args, find, replaceWith })
  const { places, examples, skipped } = replaced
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
    const named = files.length <= MAX_NAMED_FILES ? `: ${pathList(files)}` : '.'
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
  return [...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, files]) => {
    const places = files.map(({ file, line }) => (line ? `${file}:${line}` : file))
    return `Skipped (${reason}): ${some(places, MAX_NAMED_SKIPPED)}`
  })
}
