import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import { badArguments } from '../core/error.ts'
import type { Fields } from '../core/repair.ts'
import { defineTool } from '../core/tool.ts'

const KINDS = ['file', 'impact', 'path', 'ipc', 'api', 'global', 'page', 'exposes', 'ffi'] as const

export type Kind = (typeof KINDS)[number]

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

const ANY_TARGET = ['declarations', 'compileCommands', 'capture']
const OWN_PARAMETERS: Partial<Record<Kind, readonly string[]>> = {
  file: ['edgeMode', 'limit', 'cursor'],
  impact: ['edgeMode', 'limit', 'cursor'],
  path: ['edgeMode'],
  exposes: ['format', 'limit', 'cursor'],
}

function kindOf(target: string): Kind | undefined {
  const written = /^\s*(\w+)\s*:/.exec(target)?.[1]?.toLowerCase()
  return KINDS.find((kind) => kind === written)
}

export function parseTarget(target: string): { kind: Kind; value: string } {
  const kind = kindOf(target)
  const value = target.slice(target.indexOf(':') + 1).trim()
  if (kind && (value !== '' || kind === 'exposes')) return { kind, value }
  if (kind) throw badArguments(`target "${kind}:" needs a value after the colon.`)
  if (/^\s*symbol\s*:/i.test(target)) {
    throw badArguments(
      `ff_trace has no symbol: target. Call ff_symbols with ${JSON.stringify({ symbol: value, view: 'references' })}.`,
    )
  }
  throw badArguments(
    `target must be <kind>:<value>, such as "file:src/app.ts". Kinds: ${KINDS.join(', ')}.`,
  )
}

export function endsOf(value: string): [string, string] {
  const [source, destination, ...rest] = value.split(' -> ').map((end) => end.trim())
  if (source && destination && rest.length === 0) return [source, destination]
  throw badArguments(
    'A path target is "path:<a> -> <b>", with one arrow and a space on each side of it.',
  )
}

export function isPageable(kind: Kind): boolean {
  return OWN_PARAMETERS[kind]?.includes('cursor') ?? false
}

function formOf({ target }: Fields): Form | undefined {
  const kind = typeof target === 'string' ? kindOf(target) : undefined
  if (!kind) return undefined
  const accepts = ['target', ...(OWN_PARAMETERS[kind] ?? []), ...ANY_TARGET]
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
