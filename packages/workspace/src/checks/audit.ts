// A hint in the receipt: the callers of an exposed member or a global that an edit removed.
import type { ChangeSet } from '@forge/changes'
import type { Audit, EditedText } from '@forge/wiring/electron'
import type { Caller } from '../core/caller.ts'
import { graphOf } from '../libraries/graph.ts'

const MAX_AUDITED_FILES = 20
const MAY_PROVIDE = /\.([cm]?[jt]sx?|html?|vue|svelte)$/i

/** The audit of a write that it does not apply to. */
const NOT_AUDITED: Audit = notAudited('not_applicable')

function notAudited(reason: Audit['reason'], detail?: string): Audit {
  const status = reason === 'stale' ? 'stale' : 'not_run'
  return {
    status,
    reason,
    ...(detail && { detail }),
    verdict: 'unknown',
    coverage: 'none',
    baseline: null,
    rows: [],
    globals: [],
  }
}

/** It never throws, and starts no scan. */
export async function auditOf(context: Caller, changes: ChangeSet) {
  const edited = changes.files.filter(({ before, after }) => before && after)
  const results = []
  for (const changed of edited.slice(0, MAX_AUDITED_FILES)) {
    results.push(await auditEdit(context, { file: changed.file, ...changes.textsOf(changed) }))
  }
  const { audit = NOT_AUDITED } = results.find(({ text }) => text) ?? results[0] ?? {}
  return { audit, texts: results.flatMap(({ text }) => text ?? []) }
}

async function auditEdit(
  { workspace, signal }: Caller,
  edit: EditedText,
): Promise<{ audit: Audit; text?: string }> {
  const { file, before } = edit
  if (before === null || !MAY_PROVIDE.test(file)) return { audit: NOT_AUDITED }
  try {
    const graph = workspace.settings.resident ? graphOf.ifOpen(workspace)?.cached() : undefined
    if (!graph) return { audit: notAudited('no_baseline') }
    if (!graph.files.has(file))
      return { audit: notAudited('stale', `the last trace did not see ${file}`) }
    return await (await import('@forge/wiring/electron')).audit(graph, { ...edit, before }, signal)
  } catch (error) {
    return { audit: notAudited('audit_error', (error as Error).message) }
  }
}
