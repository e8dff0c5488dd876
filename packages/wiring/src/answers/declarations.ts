import { readFileSync, statSync } from 'node:fs'
import * as z from 'zod'
import { toDotPath } from 'zod/v4/core'
import type { Declarations } from '../electron/index.ts'

const MAX_BYTES = 256 * 1024

const schema = z.object({
  apis: z.array(
    z.object({
      name: z.string().min(1),
      channel: z.string().min(1).nullable(),
      kind: z.enum(['query', 'command', 'subscription']),
      roles: z.array(z.string()),
      domain: z.string().optional(),
    }),
  ),
  roleGlobals: z.record(z.string(), z.string().min(1)).optional(),
})

export interface LoadedDeclarations {
  status: 'ok' | 'absent' | 'failed'
  message?: string
  declared?: Declarations
}

/** A bad file is no error: the query is answered without it, and says so. */
export function readDeclarations(path: string | undefined): LoadedDeclarations {
  if (path === undefined) return { status: 'absent' }
  const failed = (message: string) => ({ status: 'failed', message }) as const
  try {
    const stats = statSync(path)
    if (!stats.isFile() || stats.size > MAX_BYTES) return failed('not a file of at most 256 KiB')
    const result = schema.safeParse(JSON.parse(new TextDecoder().decode(readFileSync(path))))
    if (result.success) return { status: 'ok', declared: result.data }
    const [issue] = result.error.issues
    return failed(`${toDotPath(issue?.path ?? []) || 'top level'}: ${issue?.message}`)
  } catch (error) {
    return failed(
      error instanceof SyntaxError
        ? 'not valid JSON in UTF-8'
        : `cannot be read (${(error as NodeJS.ErrnoException).code})`,
    )
  }
}
