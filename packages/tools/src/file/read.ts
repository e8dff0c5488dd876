// `ff_read`: from the entries of `files` to selections, and from their page to text.

import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { asLines, asWords, counted, some } from '@forge/output-budget'
import { statIfAllowed } from '@forge/workspace'
import {
  readPage,
  type Selection,
  type Shown,
  selectionsNamed,
  withNamesakes,
} from '@forge/workspace/read'
import { badArguments, explain, ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { symbolRemedies } from '../edit/tool.ts'
import type { ReadArguments } from './tool.ts'

const MOST_DEFINITIONS = 5
const REMEDIES = {
  ...symbolRemedies('Name a range of lines instead.'),
  NOT_A_FILE: 'Name a file; ff_find lists them.',
}

export async function readFiles({ files, cursor }: ReadArguments, context: ToolContext) {
  if (!files && cursor === undefined)
    throw badArguments('Send files, such as ["a.ts", "b.ts#Symbol", "c.ts:10-20"], or a cursor.')
  const named = files && (await Promise.all(files.map((one) => selectionsOf(context, one)))).flat()
  const { page, shown } = await readPage(context, {
    selections:
      named && (await Promise.all(named.map((one) => withNamesakes(context, one)))).flat(),
    cursor,
    bytes: context.budget.page,
    explain: (error) => explain(error, REMEDIES),
  })
  const failures = shown.flatMap((entry) => ('failure' in entry ? explain(entry.failure) : []))
  if (failures[0] && failures.length === page.total)
    throw new ToolError(failures[0].code, asLines(failures.map(({ message }) => message)))
  const more = page.nextCursor && `More: {"cursor":"${page.nextCursor}"}`
  return { value: { read: page }, text: asLines(shown.map(render), more) }
}

/** `#name` must have a few definitions, and every file that holds it must have been understood. */
async function selectionsOf(context: ToolContext, entry: string | Selection): Promise<Selection[]> {
  const { root } = context.workspace
  if (typeof entry !== 'string') return [entry]
  if (!/^#./.test(entry) || existsSync(resolve(root, entry))) return [parseSelection(root, entry)]
  const name = entry.slice(1)
  const { selections, coverage } = await selectionsNamed(context, name)
  const gaps = (await import('../symbols/listing.ts')).coverageNote(coverage)
  if (selections.length === 0) {
    const remedy = gaps || 'ff_symbols suggests near names.'
    throw new ToolError('UNKNOWN_SYMBOL', `No definition of ${name} found. ${remedy}`)
  }
  if (selections.length <= MOST_DEFINITIONS && !gaps) return selections
  const addresses = selections.map(({ path, symbol }) => `${path}#${symbol}`)
  const choice = `${name} has ${counted(addresses.length, 'definition')}. Send those that you mean: ${some(addresses, 20)}.`
  throw new ToolError('AMBIGUOUS_SYMBOL', asWords(choice, gaps))
}

/** Reads `path`, `path#Symbol` and `path:10-20`. A file that really has such a name wins. */
function parseSelection(root: string, entry: string): Selection {
  const isFile = (path: string) => statIfAllowed(resolve(root, path))?.isFile()
  if (isFile(entry)) return { path: entry }

  const [, path, first, last] = /^(.+)(?::L?|#L)(\d+)(-L?\d*)?$/.exec(entry) ?? []
  if (path !== undefined) {
    const end = last === undefined ? first : last.replace(/\D/g, '')
    return { path, startLine: Number(first), ...(end && { endLine: Number(end) }) }
  }
  // Both a file's name and a private member's may hold a `#`.
  const marks = [...entry.matchAll(/(?<=.)#(?=.)/g)].map((mark) => mark.index)
  const mark = marks.find((at) => isFile(entry.slice(0, at))) ?? marks[0]
  return mark === undefined
    ? { path: entry }
    : { path: entry.slice(0, mark), symbol: entry.slice(mark + 1) }
}

function render(shown: Shown): string {
  if ('failure' in shown) return `== ${shown.item.path}: not read. ${shown.item.error}`
  const { item, symbol, firstLine } = shown
  const { path, startLine, endLine, text } = item
  if (item.total === 0) return `== ${path} (empty)`
  const notes = symbol === undefined ? [] : [symbol]
  if (item.offset > 0 || !item.complete) {
    const lastShown = firstLine + text.slice(0, -1).split('\n').length - 1
    const isCut = !item.complete && !text.endsWith('\n')
    notes.push(`this page: ${firstLine}-${lastShown}${isCut ? ', ending mid-line' : ''}`)
  }
  if (text.includes('\ufffd')) notes.push('\ufffd may stand for bytes that are not UTF-8')
  const heading = asWords(
    `== ${path}:${startLine}-${endLine}`,
    notes.length > 0 && `(${notes.join('; ')})`,
    item.isInDoubt && 'does not parse cleanly, so it may start or end elsewhere',
  )
  return `${heading}\n${text.replace(/\n$/, '')}`
}
