// ff_file's writes, each planned by `@forge/changes` and worded here.
import { type ChangeSet, type Transfer, transferCode } from '@forge/changes'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { changeSetOf, write } from '../edit/write.ts'
import type { FileArguments } from './tool.ts'

export async function handleFile(args: FileArguments, context: ToolContext) {
  if (args.action === 'read') return (await import('./read.ts')).readFiles(args, context)
  const reason = required(args, 'reason')
  const changes = changeSetOf(context)
  const summary = await plan(changes, args)
  return write(context, changes, { ...args, reason }, ({ batch }) => ({
    headline: `${summary} (batch ${batch}).`,
  }))
}

/** Gives what was done, as a sentence without its full stop. */
async function plan(changes: ChangeSet, args: FileArguments): Promise<string> {
  const { action, overwrite } = args
  const path = changes.locate(required(args, 'path')).file
  if (action === 'create') {
    changes.create(path, required(args, 'content'), { overwrite })
    return `${changes.seen[0]?.before ? 'Overwrote' : 'Created'} ${path}`
  }
  if (action === 'remove') {
    changes.remove(path)
    return `Removed ${path}`
  }
  const given = required(args, 'destination')
  const destination = (
    action === 'move' ? changes.destinationOf(path, given) : changes.locate(given)
  ).file
  const note = (message: string) => changes.findings.push({ kind: 'note', file: path, message })
  if (action === 'move') {
    changes.move(path, destination, { overwrite })
    note('References to it are not updated; ff_refactor moves a file and mends them.')
    return `Moved ${path} to ${destination}`
  }

  const move = action === 'move_code'
  const transfer = { path, destination, code: codeOf(args), anchor: anchorOf(args), move }
  const isNew = changes.bytes(destination) === null
  const { name, after } = await transferCode(changes, {
    ...transfer,
    verbatim: args.indent === 'none',
  })
  if (changes.seen.length > 1) note('Imports are not adjusted.')
  const place = after === 0 ? 'at the top' : `after its line ${after}`
  return `${move ? 'Moved' : 'Copied'} ${name} of ${path} to ${destination}, ${isNew ? 'a new file' : place}`
}

function codeOf(args: FileArguments): Transfer['code'] {
  const { sourceSymbol: symbol, fromLines, includeLeadingComment: withComment } = args
  if ((symbol === undefined) === (fromLines === undefined)) {
    throw badArguments(`action "${args.action}" needs exactly one of sourceSymbol and fromLines.`)
  }
  if (symbol !== undefined) return { symbol, withComment }
  const [, first, last = first] = /^L?(\d+)(?: ?- ?L?(\d+))?$/i.exec(fromLines?.trim() ?? '') ?? []
  const [start, end] = [Number(first), Number(last)]
  if (start >= 1 && end >= start) return { start, end }
  throw badArguments(
    `fromLines is a range such as "10-20" or "L10", not ${JSON.stringify(fromLines)}.`,
  )
}

function anchorOf(args: FileArguments): Transfer['anchor'] {
  const on = (side: 'before' | 'after', at?: string | number) =>
    at === undefined ? [] : { side, at }
  const anchors = [
    on('after', args.afterSymbol),
    on('before', args.beforeSymbol),
    on('before', args.before),
    on('after', args.after),
  ].flat()
  // Beside another anchor, `after: 0` is filler.
  const [anchor, ...others] = anchors
  if (anchor && others.every(({ at }) => at === 0)) return anchor
  throw badArguments(
    `action "${args.action}" needs exactly one of after, before, afterSymbol and beforeSymbol.`,
  )
}

function required(
  args: FileArguments,
  name: 'path' | 'reason' | 'content' | 'destination',
): string {
  const value = args[name]
  if (value === undefined) throw badArguments(`action "${args.action}" needs ${name}.`)
  return value
}
