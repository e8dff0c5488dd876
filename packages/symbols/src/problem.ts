import type { Span } from '@forge/source'

/** `line` and `column` count from 1. */
export interface SyntaxProblem extends Span {
  message: string
  line: number
  column: number
  /** The grammar cannot parse it, but it may be a macro, or syntax that the grammar lacks. */
  unsure?: true
}

export type RawProblem = Omit<SyntaxProblem, 'line' | 'column'>
