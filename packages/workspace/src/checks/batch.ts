import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { ChangedFile, CheckName } from '@forge/code'
import { type Batch, hashOf, type Ledger, LINK_MODE } from '@forge/ledger'
import { some } from '@forge/output-budget'
import type { Caller } from '../core/caller.ts'
import { codeOf, leaveOf } from '../libraries/code.ts'
import { graphOf } from '../libraries/graph.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { type Inputs, type Report, reportOf, type Subject, unchecked } from './report.ts'

/** Compares the workspace with a batch and without it. */
export async function checkBatch(
  context: Caller,
  id: number,
  checks: readonly CheckName[],
): Promise<{ report: Report; inputs: Inputs }> {
  const { workspace } = context
  const ledger = await ledgerOf(workspace)
  const whole = ledger.batch(id)
  // The content of an ignored file is never read back.
  const batch = { ...whole, nodes: whole.nodes.filter(({ sealed }) => !sealed) }
  const written: Inputs = Object.fromEntries(batch.nodes.map(({ file, after }) => [file, after]))
  const subject = { batch: id, files: Object.keys(written) }
  const drifted = driftedOf(workspace.root, written)
  if (subject.files.length === 0)
    return { report: unchecked(subject, 'not_run', 'it changed no source'), inputs: {} }
  if (drifted.length === 0)
    return compared(context, subject, changedFiles(ledger, batch.nodes), checks, written)
  const why = `${some(drifted, 3)} changed after it; verify the later batch`
  return { report: unchecked(subject, 'stale', why), inputs: written }
}

/** Runs the checks on files whose new state, `written`, is on the disk. */
export async function compared(
  context: Caller,
  subject: Subject,
  files: readonly ChangedFile[],
  checks: readonly CheckName[],
  written: Inputs,
): Promise<{ report: Report; inputs: Inputs }> {
  const { workspace, signal } = context
  const giveUp = (status: 'stale' | 'not_run', why: string) => ({
    report: unchecked(subject, status, why),
    inputs: written,
  })
  try {
    const graphs = checks.some((name) => name !== 'syntax') ? await graphOf(workspace) : undefined
    const first = await graphs?.current({ signal })
    const { results } = await (await codeOf(workspace)).problems(files, {
      ...leaveOf(context),
      checks,
    })

    const consulted = [...results.values()].flatMap((result) => result.inputs)
    const inputs = Object.fromEntries(
      [...new Set(consulted)].map((file) => [file, hashOnDisk(workspace.root, file)]),
    )
    const latest = await graphs?.current({ signal })
    if (
      driftedOf(workspace.root, written).length > 0 ||
      latest?.fingerprint !== first?.fingerprint
    ) {
      return giveUp('stale', 'the workspace changed during the check; verify again')
    }
    const coverage = first?.coverage ?? { scanned: files.length, incomplete: false }
    return {
      report: { ...(await reportOf(subject, results)), coverage },
      inputs: { ...inputs, ...written },
    }
  } catch (error) {
    if (!signal.aborted) throw error
    return giveUp('not_run', 'cancelled')
  }
}

function driftedOf(root: string, written: Inputs): string[] {
  return Object.keys(written).filter((file) => hashOnDisk(root, file) !== written[file])
}

export function changedFiles(ledger: Ledger, nodes: Batch['nodes']): ChangedFile[] {
  const content = (hash: string | null, mode: number | null) =>
    hash === null || mode === LINK_MODE ? null : ledger.snapshot(hash)
  return nodes.map(({ file, op, before, after, beforeMode, mode }) => ({
    file,
    before: op === 'external' && before === null ? undefined : content(before, beforeMode),
    after: content(after, mode),
  }))
}

function hashOnDisk(root: string, file: string): string | null {
  const path = join(root, file)
  try {
    return statSync(path).isFile() ? hashOf(readFileSync(path)) : null
  } catch {
    return null
  }
}
