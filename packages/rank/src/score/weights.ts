// What each signal is worth beside the first pass's score. All run from 0 to about 1.
// docs/reference/questions.md tells how the weights were chosen.
import type { FileKind } from '@forge/source'
import { stemOf } from '../text/lexicon.ts'
import type { Question } from './question.ts'

export const WEIGHTS = {
  /** The three declarations that match best, with their comments and bodies. */
  units: 0.55,
  /** The name of a class or another type. */
  typeName: 0.25,
  /** It declares a name that the question holds. */
  exactName: 0.55,
  sentence: 0.4,
  phrases: 0.7,
  /** The comment that the file opens with. */
  opening: 0.3,
  /** How much of the question is anywhere in the file. */
  coverage: 0.3,
  substance: 0.25,
  brevity: 0.45,
  path: 0.5,
  /** The file's name says what was asked, and little else. */
  fileName: 0.1,
}

export type Signals = typeof WEIGHTS

/** A word in a comment, against one in code. */
export const COMMENT_WEIGHT = 1.5
export const ASIDE_FACTOR = 0.75

const KINDS: Record<FileKind, { factor: number; askedBy: string[] }> = {
  source: { factor: 1, askedBy: [] },
  config: { factor: 0.55, askedBy: ['json', 'yaml', 'toml', 'manifest', 'workflow', 'ci'] },
  test: { factor: 0.5, askedBy: ['test', 'spec', 'fixture', '测试'] },
  example: { factor: 0.55, askedBy: ['example', 'sample', 'demo', 'benchmark', '示例'] },
  document: {
    factor: 0.45,
    askedBy: ['doc', 'documentation', 'readme', 'guide', 'changelog', '文档'],
  },
  generated: { factor: 0.35, askedBy: ['generated', 'vendor'] },
}
/** "How are tests run?" is still about source more often than not. */
const ASKED_FACTOR = 0.7

export function weighted(signals: Signals): number {
  return Object.entries(WEIGHTS).reduce(
    (sum, [name, weight]) => sum + weight * signals[name as keyof Signals],
    0,
  )
}

/** A question is about source, unless it says otherwise. */
export function kindFactors({ concepts, wanted }: Question): Record<FileKind, number> {
  const stems = concepts.map(({ word }) => stemOf(word))
  const factors = Object.entries(KINDS).map(([kind, { factor, askedBy }]) => {
    const words = askedBy.map(stemOf)
    if (wanted !== undefined && words.includes(stemOf(wanted))) return [kind, 1 / ASKED_FACTOR]
    return [kind, words.some((word) => stems.includes(word)) ? ASKED_FACTOR : factor]
  })
  return Object.fromEntries(factors)
}
