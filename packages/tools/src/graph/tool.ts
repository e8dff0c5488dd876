import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import type { Fields } from '../core/repair.ts'
import { defineTool } from '../core/tool.ts'
import { type Kind, kindOf } from './target.ts'

const schema = z.object({
  target: z.string().max(4096),
  edgeMode: z.enum(['all', 'certain']).optional(),
  format: z.enum(['auto', 'summary', 'detail']).optional().describe('exposes only'),
  limit: z.int().min(1).max(500).optional(),
  cursor: z.string().optional(),
  declarations: z.string().optional().describe('JSON file of bridge APIs'),
  compileCommands: z.string().optional(),
  capture: z.boolean().optional().describe('save a snapshotId for ff_edit'),
})

export type TraceArguments = z.output<typeof schema>

const OWN_PARAMETERS: Partial<Record<Kind, readonly string[]>> = {
  file: ['edgeMode', 'limit', 'cursor'],
  impact: ['edgeMode', 'limit', 'cursor'],
  path: ['edgeMode'],
  exposes: ['format', 'limit', 'cursor'],
}

export function isPageable(kind: Kind): boolean {
  return OWN_PARAMETERS[kind]?.includes('cursor') ?? false
}

function formOf({ target }: Fields): Form | undefined {
  const kind = typeof target === 'string' ? kindOf(target) : undefined
  if (!kind) return undefined
  const accepts = [
    'target',
    ...(OWN_PARAMETERS[kind] ?? []),
    'declarations',
    'compileCommands',
    'capture',
  ]
  return { name: `target "${kind}:"`, accepts }
}

export const traceTool = defineTool({
  name: 'ff_trace',
  description:
    'Static dependencies. target: "file:PATH" (imports, importers), "impact:PATH" (all a change reaches), "path:A -> B"; Electron "ipc:CHANNEL", "api:NAME", "global:NAME", "page:HTML", "exposes:GLOBAL"; "ffi:NAME".',
  schema,
  access: 'read',
  formOf,
  load: async () => (await import('./handler.ts')).runTrace,
})
