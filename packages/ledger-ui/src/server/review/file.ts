// One file of a review: its hunks under their symbols, its pictures, and where its lines come from.

import { type Hunk, type ReviewedFile, textOf } from '@forge/ledger'
import type { ToolContext } from '@forge/tools'
import { ledgerOf, symbolsAt } from '@forge/workspace'
import type { FileReply, OriginsReply, Side } from '../../protocol.ts'
import { MAX_FILE_DIFF } from '../diffs.ts'
import { summarize } from '../summarize.ts'
import { imageTypeOf } from './reviews.ts'

const MAX_PICTURE_BYTES = 8 * 2 ** 20
/** Outlining a longer text would hold up its diff. */
const MAX_OUTLINED = 2 ** 19

/** With `whole`, each hunk also has the unchanged lines around it. */
export async function fileReplyOf(
  context: ToolContext,
  reviewed: ReviewedFile,
  whole: boolean,
): Promise<FileReply> {
  const sides = reviewed.sides()
  const textOn = (side: Side) => textOf(sides?.[side]?.bytes ?? Buffer.of()) ?? ''
  const hunks = reviewed.hunks()
  const texts = whole ? widened(hunks, textOn('after')) : hunks.map(({ text }) => text)
  const symbols = await symbolsOf(context, reviewed, hunks, textOn)

  let room = MAX_FILE_DIFF
  const shown = hunks.flatMap(({ id }, index) => {
    const all = texts[index] ?? ''
    const text = all.length > room ? all.slice(0, all.lastIndexOf('\n', room) + 1) : all
    room -= all.length
    return text ? [{ id, text, symbol: symbols[index] }] : []
  })
  const type = imageTypeOf(reviewed.file)
  const pictureOf = (side: Side) => {
    const bytes = sides?.[side]?.bytes
    if (!bytes || bytes.length > MAX_PICTURE_BYTES) return undefined
    return `data:${type};base64,${Buffer.from(bytes).toString('base64')}`
  }
  return {
    ...{ version: reviewed.version, hunks: shown, truncated: room < 0 },
    ...(type && sides && { pictures: { before: pictureOf('before'), after: pictureOf('after') } }),
  }
}

/** A hunk is headed by the first symbol that it adds to, or else the first that it removes from. */
async function symbolsOf(
  { workspace }: ToolContext,
  { file, status }: ReviewedFile,
  hunks: Hunk[],
  textOn: (side: Side) => string,
): Promise<(string | undefined)[]> {
  const names: (string | undefined)[] = hunks.map(() => undefined)
  if (status === 'added' || status === 'deleted') return names
  for (const [side, key] of [
    ['after', 'added'],
    ['before', 'removed'],
  ] as const) {
    const text = textOn(side)
    // The first lines of a change are often blank, or a comment.
    const asked = hunks.flatMap((hunk, index) =>
      names[index] ? [] : hunk[key].slice(0, 12).map((line) => ({ index, line })),
    )
    if (text.length > MAX_OUTLINED) continue
    const found = await symbolsAt(
      workspace,
      { path: file, text },
      asked.map(({ line }) => line),
    )
    for (const [at, { index }] of asked.entries()) names[index] ??= found[at]
  }
  return names
}

function widened(hunks: Hunk[], text: string): string[] {
  const lines = text.split(/(?<=\n)/)
  const unchanged = (from: number, to: number) => lines.slice(from, to).map((line) => ` ${line}`)
  return hunks.map(({ text: own, before, after }, index) => {
    const previous = hunks[index - 1]?.after
    const lead = unchanged(previous ? previous.at + previous.count : 0, after.at)
    const trail =
      index === hunks.length - 1 && text ? unchanged(after.at + after.count, lines.length) : []
    const range = ({ at, count }: Hunk['after']) =>
      `${at - lead.length + 1},${count + lead.length + trail.length}`
    const body = own.slice(own.indexOf('\n') + 1)
    return `@@ -${range(before)} +${range(after)} @@\n${lead.join('')}${body}${trail.join('')}`
  })
}

/** The batches behind one line, or behind all that one hunk changes. */
export async function originsOf(
  { workspace }: ToolContext,
  reviewed: ReviewedFile,
  { hunk, side, line }: { hunk?: string | undefined; side: Side; line?: number | undefined },
): Promise<OriginsReply> {
  const { removed = [], added = [] } =
    (hunk && reviewed.hunks().find(({ id }) => id === hunk)) || {}
  const origins =
    line === undefined
      ? [...reviewed.origins('before', removed), ...reviewed.origins('after', added)]
      : reviewed.origins(side, [line])
  const ids = [...new Set(origins)].filter((id) => id !== undefined).sort((a, b) => b - a)
  const ledger = await ledgerOf(workspace)
  return {
    batches: summarize(
      ledger,
      ids.map((id) => ledger.batch(id)),
    ),
  }
}
