import { isDeepStrictEqual } from 'node:util'
import { Search } from '@forge/search'
import { escapeRegex } from '@forge/source'
import type { Bench } from '../bench.ts'
import { places, type Query, ripgrepIn } from '../search/peers.ts'
import { Sample } from '../search/sample.ts'
import { installedCommand } from '../shell/command.ts'

const QUERIES = { small: 450, large: 50 }
const MOST_HITS = 100_000

const MODES = {
  'with the index': {},
  'without the index': { contentIndex: false },
  'without the addon': { addon: { enabled: false } },
}

const literal = (...patterns: string[]): Query => ({ patterns })
const regex = (pattern: string): Query => ({ patterns: [pattern], regex: true })

function fragment(sample: Sample, lines = sample.lines): string {
  const characters = [...sample.pick(lines).trim()]
  const start = sample.below(characters.length - 3)
  return characters.slice(start, start + 3 + sample.below(20)).join('')
}

const DRAWS: ((sample: Sample) => Query)[] = [
  (sample) => literal(sample.word(0, 1)),
  (sample) => literal(sample.word(0, 1).toLowerCase()),
  (sample) => literal(sample.word(0, 1), sample.word(0, 1), fragment(sample)),
  (sample) => literal(fragment(sample)),
  (sample) =>
    literal(
      fragment(
        sample,
        sample.lines.filter((line) => /[^\0-~]/.test(line)),
      ).toLowerCase(),
    ),
  (sample) => regex(`^\\s*${escapeRegex(sample.pick(sample.lines).trim().slice(0, 200))}$`),
  (sample) => regex(`\\b${sample.word(0, 0.02)}\\b.*${sample.word(0, 0.02)}`),
  (sample) => regex(`(?i)(${sample.word(0, 0.5)}|${sample.word(0, 0.5)})s?\\W`),
  (sample) =>
    regex(
      sample
        .word(0, 1)
        .replace(/[aeiou]/, '[aeiou]')
        .replace(/[t_]/, '\\w{1,3}'),
    ),
  (sample) =>
    regex(`\\p{Lu}{${2 + sample.below(6)}}\\d+[^ -~]?${escapeRegex(sample.pick(['_', '(', ',']))}`),
]

/** The differential against ripgrep on real repositories: files, line numbers and text. */
export default async function searchAnswers(bench: Bench): Promise<void> {
  for (const corpus of bench.corpora) {
    const count = bench.rounds ?? QUERIES[corpus]
    const root = bench.corpus(corpus)
    const ripgrep = ripgrepIn(root)
    const sample = new Sample(root, await ripgrep.files())
    const sides = Object.entries(MODES).map(([name, mode]) => ({
      name,
      search: new Search({ root, ...mode }),
      differences: 0,
    }))
    for (const { search } of sides) {
      bench.defer(() => search.dispose())
      await search.warmUp()
    }

    const forge = installedCommand(bench, root)
    await forge.settle()
    const shell = { name: 'through the shell client', differences: 0 }

    let hitCount = 0
    for (let asked = 0; asked < count; ) {
      const query = sample.pick(DRAWS)(sample)
      const counted = await sides[0]?.search.grep(query.patterns, { ...query, limit: 0 })
      if ((counted?.total ?? 0) > MOST_HITS) continue
      const found = await ripgrep.grep(query)
      const expected = rowsOf(found)
      for (const side of sides) {
        const { hits } = await side.search.grep(query.patterns, query)
        if (isDeepStrictEqual(rowsOf(hits), expected)) continue
        side.differences += 1
        console.error(`${side.name}, ${corpus}: ${JSON.stringify(query)} differs from ripgrep`)
      }
      if (!isDeepStrictEqual(places(await forge.grep(query)), places(found))) {
        shell.differences += 1
        console.error(`${shell.name}, ${corpus}: ${JSON.stringify(query)} differs from ripgrep`)
      }
      hitCount += expected.length
      asked += 1
    }
    for (const { name, differences } of [...sides, shell]) {
      const work = `${count} queries, ${hitCount} hits, ${name} (${corpus})`
      bench.figure(work, `${differences} differ`, {
        peer: 'ripgrep',
        target: 'none',
        met: differences === 0,
      })
    }
  }
}

function rowsOf(hits: readonly { file: string; line: number; text: string }[]): string[] {
  return hits.map(({ file, line, text }) => `${file}:${line}:${text.replace(/\r+$/, '')}`).sort()
}
