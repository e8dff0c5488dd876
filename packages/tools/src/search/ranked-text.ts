// Ranked files, each on two lines: where to read, and what is there.
import { shorten } from '@forge/output-budget'
import type { RankedFile } from '@forge/rank'

/** In characters. The first files are the likeliest to be read, and get more. */
const ROOM = {
  leaders: 3,
  leader: { signature: 80, comment: 80 },
  other: { signature: 50, comment: 60 },
}
const MODIFIERS =
  /^((export|default|declare|pub(\(\w+\))?|public|static|inline|final|abstract|async|override|private|protected|function|def|fn|func(?! \())\s+)+/

export function renderRanked(files: readonly RankedFile[]): string {
  return files.map(renderFile).join('\n')
}

function renderFile({ path, symbols, line }: RankedFile, place: number): string {
  const room = place < ROOM.leaders ? ROOM.leader : ROOM.other
  const [best, ...others] = symbols
  if (best === undefined)
    return line ? `${path}:${line.number}\n  ${shorten(line.text, room.comment).text}` : path
  const also = others.map(({ name }) => ` #${name}`).join('')
  const signature = shorten(best.signature.replace(MODIFIERS, ''), room.signature).text
  const comment =
    best.comment === undefined ? '' : ` // ${shorten(best.comment, room.comment).text}`
  return `${path}#${best.name}${also}\n  ${signature}${comment}`
}
