// The entry of a parser worker. It ends when its host does.
import { serve } from '@forge/source'
import { SymbolsError, type SymbolsErrorCode } from '../error.ts'
import type { RawProblem } from '../problem.ts'
import { matchPattern, type PatternJob } from './ast-grep.ts'
import { type ParseJob, parse } from './wasm.ts'

export type Job =
  | ({ kind: 'parse' } & ParseJob)
  | ({ kind: 'pattern' } & PatternJob)
  | { kind: 'script'; fileName: string; text: string }

export type Reply = { value: unknown } | { failure: string; code: SymbolsErrorCode | undefined }

async function scriptErrors(fileName: string, text: string): Promise<RawProblem[]> {
  const { parseSync } = await import('oxc-parser')
  return parseSync(fileName, text).errors.map(({ message, labels: [label] }) => ({
    message,
    from: label?.start ?? 0,
    to: label?.end ?? 0,
  }))
}

async function answer(job: Job): Promise<Reply> {
  try {
    if (job.kind === 'pattern') return { value: await matchPattern(job) }
    return {
      value: await (job.kind === 'parse' ? parse(job) : scriptErrors(job.fileName, job.text)),
    }
  } catch (error) {
    const failure = (error as Error).message
    if (error instanceof SymbolsError) return { failure, code: error.code }
    if (error instanceof Error && error.name === 'QueryError') return { failure, code: undefined }
    return { failure: `the parser failed on this file: ${failure}`, code: 'TOO_COMPLEX' }
  }
}

serve(answer)
