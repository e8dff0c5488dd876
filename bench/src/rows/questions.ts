// How well questions are answered, through the MCP server. `--questions FILE` adds a set.
import { basename, join } from 'node:path'
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import type { Bench } from '../bench.ts'
import { mcpServer } from '../interfaces.ts'
import { ndcg, questionsIn } from '../questions/sets.ts'

const OWN = join(import.meta.dirname, '../../questions')

export default async function questions(bench: Bench): Promise<void> {
  const sets: [file: string, target?: number][] = [
    [join(OWN, 'tuning.jsonl')],
    [join(OWN, 'held-out.jsonl'), 0.72],
  ]
  if (bench.questionFile !== undefined) sets.push([bench.questionFile, 0.86])
  const tokens: number[] = []
  for (const [file, target] of sets) {
    const scores: number[] = []
    for (const [root, own] of questionsIn(file)) {
      const call = await mcpServer(bench, root, { FORGE_DAEMON: '0' })
      for (const { query, relevant } of own) {
        const { value, text } = await call<{ items: { path: string }[] }>('ff_find', {
          about: query,
        })
        scores.push(
          ndcg(
            value.items.map(({ path }) => path),
            relevant,
          ),
        )
        if (value.items.length === 10) tokens.push(countTokens(text))
      }
      await bench.finish()
    }
    const score = mean(scores)
    const goal = target === undefined ? {} : { target: `${target}`, met: score >= target }
    bench.figure(
      `NDCG@10 on ${basename(file)} (${scores.length} questions)`,
      score.toFixed(3),
      goal,
    )
  }
  const figure = `${mean(tokens).toFixed(0)} on average, ${Math.max(...tokens)} at most`
  bench.figure('tokens for ten files', figure, { target: '500', met: mean(tokens) <= 500 })
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length
}
