// Uses against each language's own tool. Needs ty, gopls, go, rust-analyzer, jdtls, mvn and clangd.
import type { Bench } from '../bench.ts'
import { PROJECTS } from '../code/projects.ts'
import { scoreUses } from '../code/uses.ts'

const SYMBOLS = 120

const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(2)}%`

export default async function usesAccuracy(bench: Bench): Promise<void> {
  for (const sample of PROJECTS.filter(({ name }) => bench.wants(name))) {
    const { syntax, server, symbols } = await scoreUses(
      sample,
      bench.rounds ?? SYMBOLS,
      bench.scratch(),
    )
    const name = `${sample.name}, ${symbols} symbols`
    for (const [how, score] of Object.entries({
      'syntax alone': syntax,
      'with a server': server,
    })) {
      const { certain, wrong, unseen, missed, uses, proved, candidates } = score
      const judged = certain - unseen.length
      bench.figure(
        `${name}, ${how}: certain and right`,
        `${percent(judged - wrong.length, judged)} of ${judged}`,
        {
          peer: `The tool cannot judge ${unseen.length} more`,
          target: '99.9%',
          met: wrong.length <= judged / 1000,
        },
      )
      bench.figure(`${name}, ${how}: missed`, `${missed.length} of ${uses}`, {
        peer: `beside ${score.siblings} of another class's \`toString\``,
        target: 'none',
        met: missed.length === 0,
      })
      const share = `${percent(proved, uses)}, beside ${candidates} candidates`
      bench.figure(
        `${name}, ${how}: share that is certain`,
        share,
        score === server ? { target: '98%', met: proved >= 0.98 * uses } : {},
      )
      const open = score === server ? score.unproved : []
      for (const [what, places] of Object.entries({ wrong, missed, unseen, open })) {
        for (const place of places.slice(0, 25)) console.error(`${what}: ${place}`)
      }
    }
  }
}
