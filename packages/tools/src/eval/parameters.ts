import * as z from 'zod'
import { countedFromOne, jsonText } from '../core/parameters.ts'

/** What `ff_edit` adds to its schema when it may run code. `path` and `sourceSymbol` are shared. */
export const evalParameters = {
  line: countedFromOne().optional(),
  args: jsonText().optional().describe('JSON array'),
  kwargs: jsonText().optional(),
  setup: z.string().optional().describe('Async body returning args'),
  runtime: z.string().optional(),
  timeoutMs: countedFromOne().max(110_000).optional(),
  testTarget: z.string().optional(),
  resultId: z.string().optional(),
  offset: z.int().min(0).optional(),
}

export type EvalArguments = z.output<z.ZodObject<typeof evalParameters>> & {
  path?: string | undefined
  sourceSymbol?: string | undefined
}
