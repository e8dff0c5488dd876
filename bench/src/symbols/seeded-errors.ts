// Breaks valid files as a slip in an edit would, and counts what Forge then says.
import { type Parser, readSource } from '@forge/symbols'

/** What to take out: a block's end, a line's last parenthesis, and the `;` of an assignment. */
const SLIPS = [/(?<=^[ \t]*)(?:\}|fi|done)$/gm, /\)(?=;?$)/gm, /;(?<= = .*;)(?=\n\s*\w)/g]

export async function seed(parser: Parser, files: string[]) {
  const counts = { sure: 0, unsure: 0, unnoticed: 0 }
  for (const path of files) {
    const text = await readSource(path)
    const { flaws, comments, strings } = await parser.outline({ path, text })
    if (flaws.length > 0) continue
    const isCode = ({ index }: RegExpExecArray) =>
      ![...comments, ...strings].some(({ from, to }) => from <= index && index < to)
    for (const slip of SLIPS) {
      const places = [...text.matchAll(slip)].filter(isCode)
      const place = places[places.length >> 1]
      if (!place) continue
      const broken = text.slice(0, place.index) + text.slice(place.index + place[0].length)
      const problems = await parser.syntaxProblems({ path, text: broken })
      if (problems.some(({ unsure }) => !unsure)) counts.sure++
      else counts[problems.length > 0 ? 'unsure' : 'unnoticed']++
    }
  }
  return counts
}
