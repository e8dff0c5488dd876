import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import { countedFromOne } from '../core/parameters.ts'
import type { Fields } from '../core/repair.ts'
import { defineTool } from '../core/tool.ts'

export const DEFAULT_LIST_LIMIT = 20

const listFields = {
  pathContains: z.string().optional(),
  file: z.string().optional(),
  keyword: z.string().optional().describe('in the reason'),
  actor: z.string().optional(),
  kind: z.enum(['edit', 'rollback', 'external']).optional(),
  content: z.string().optional(),
  symbol: z.string().optional(),
  projectId: z.string().optional(),
  taskId: z.string().optional(),
  unassigned: z.boolean().optional(),
  limit: z.int().min(1).max(100).optional(),
}

const authorFields = {
  turn: z.string().optional().describe('"latest" or N'),
  session: z.string().optional(),
}

const historySchema = z.object({
  ...listFields,
  since: z.int().min(0).optional(),
  ...authorFields,
  batch: countedFromOne().optional(),
  node: z.string().optional().describe('b12:n0'),
  detail: z.enum(['hunks', 'patch', 'record', 'receipt']).default('hunks'),
  receiptRef: z.string().optional(),
  cursor: z.string().optional(),
  checks: z.boolean().optional(),
})

export type HistoryArguments = z.output<typeof historySchema>

function historyForm(fields: Fields): Form {
  const { batch, node, detail, receiptRef, limit, since } = fields
  // A model that must fill every field sends false or 0, and the default limit.
  const unset = Object.keys(authorFields).filter((name) =>
    /^(undefined|false|0)$/.test(String(fields[name])),
  )
  const ignores = [...unset, ...(limit === DEFAULT_LIST_LIMIT ? ['limit'] : [])]
  if (receiptRef !== undefined || detail === 'receipt') {
    return { name: 'A receipt', accepts: ['detail', 'receiptRef', 'batch', 'cursor'], ignores }
  }
  if (batch !== undefined || node !== undefined || (detail ?? 'hunks') !== 'hunks') {
    const accepts = ['batch', 'node', 'detail', 'cursor', 'checks']
    return { name: 'A diff of a batch or node', accepts, ignores }
  }
  const isSince = since !== undefined && (since !== 0 || limit === undefined)
  if (isSince || unset.length < 2) {
    const authors = Object.keys(authorFields).filter((name) => !unset.includes(name))
    const range = since || unset.length === 2 ? ['since', ...authors] : authors
    return { name: 'A net change', accepts: [...range, 'file', 'pathContains', 'cursor'], ignores }
  }
  const accepts = [...Object.keys(listFields), 'cursor', 'checks']
  return { name: 'The list', accepts, ignores: unset }
}

export const historyTool = defineTool({
  name: 'ff_history',
  description:
    'List recorded changes, newest first: {}. Diffs: {"batch":12}. Net change: since (a batch), turn or session.',
  schema: historySchema,
  access: 'read',
  readsHistory: true,
  formOf: historyForm,
  load: async () => (await import('./history.ts')).history,
})

const rollbackSchema = z.object({
  batch: countedFromOne().optional(),
  latest: z.boolean().optional(),
  throughBatch: z.int().min(0).optional().describe('undo all after it'),
  ...authorFields,
  path: z.string().optional(),
  node: z.string().optional(),
  version: z.enum(['before', 'after']).optional(),
  dryRun: z.boolean().default(true),
  planId: z.string().optional(),
  force: z.boolean().default(false),
  skipConflicts: z.boolean().optional(),
  reason: z.string().optional(),
})

export type RollbackArguments = z.output<typeof rollbackSchema>

export const rollbackTool = defineTool({
  name: 'ff_rollback',
  description:
    'Undo a batch, turn or session, keeping later work. {"latest":true} plans your last; add "dryRun":false and reason to apply.',
  schema: rollbackSchema,
  access: 'write',
  readsHistory: true,
  load: async () => (await import('./rollback.ts')).rollback,
})
