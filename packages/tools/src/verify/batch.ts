import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type Batch, hashOf, type Ledger, LINK_MODE } from '@forge/ledger'
import type { ToolContext } from '../core/tool.ts'
import { some } from '../core/wording.ts'
import { graphOf } from '../graph/resource.ts'
import { ledgerOf } from '../ledger/resource.ts'
import { parserOf } from '../symbols/resource.ts'
import type { CheckName } from './index.ts'
import { type Report, reportOf, unchecked } from './report.ts'
import { checkSyntax } from './syntax.ts'
import type { ChangedFile, CheckResult, Graphs, Inputs } from './types.ts'

/** Compares the workspace with a batch and without it. */
export async function checkBatch(
  context: ToolContext,
  id: number,
  checks: readonly CheckName[],
): Promise<{ report: Report; inputs: Inputs }> {
  const { workspace, signal } = context
  const ledger = await ledgerOf(workspace)
  const batch = ledger.batch(id)
  const written: Inputs = Object.fromEntries(batch.nodes.map(({ file, after }) => [file, after]))
  const subject = { batch: id, files: Object.keys(written) }
  const giveUp = (status: 'stale' | 'not_run', why: string) => ({
    report: unchecked(subject, status, why),
    inputs: written,
  })
  const drifted = () =>
    subject.files.filter((file) => hashOnDisk(workspace.root, file) !== written[file])
  if (drifted().length > 0)
    return giveUp('stale', `${some(drifted(), 3)} changed after it; verify the later batch`)

  try {
    const files = changedFiles(ledger, batch)
    const graphs = checks.some((name) => name !== 'syntax')
      ? await graphsOf(context, files)
      : undefined
    const results = new Map<CheckName, CheckResult>()
    for (const name of new Set(checks))
      results.set(name, await runCheck(context, name, files, graphs))

    const consulted = [...results.values()].flatMap((result) => result.inputs)
    const inputs = Object.fromEntries(
      [...new Set(consulted)].map((file) => [file, hashOnDisk(workspace.root, file)]),
    )
    const latest = graphs && (await (await graphOf(workspace)).current({ signal }))
    if (drifted().length > 0 || latest?.fingerprint !== graphs?.after.fingerprint) {
      return giveUp('stale', 'the workspace changed during the check; verify again')
    }
    const coverage = graphs?.after.coverage ?? { scanned: files.length, incomplete: false }
    return {
      report: { ...reportOf(subject, results), coverage },
      inputs: { ...inputs, ...written },
    }
  } catch (error) {
    if (!signal.aborted) throw error
    return giveUp('not_run', 'cancelled')
  }
}

function changedFiles(ledger: Ledger, { nodes }: Batch): ChangedFile[] {
  const content = (hash: string | null, mode: number | null) =>
    hash === null || mode === LINK_MODE ? null : ledger.snapshot(hash)
  return nodes.map(({ file, op, before, after, beforeMode, mode }) => ({
    file,
    before: op === 'external' && before === null ? undefined : content(before, beforeMode),
    after: content(after, mode),
  }))
}

async function graphsOf(
  { workspace, signal }: ToolContext,
  files: readonly ChangedFile[],
): Promise<Graphs> {
  const after = await (await graphOf(workspace)).current({ signal })
  const contents = new Map<string, Uint8Array | null>()
  const unseen: string[] = []
  for (const { file, before, after: content } of files) {
    const isIgnored = content !== null && !after.files.has(file)
    if (before === undefined || isIgnored) unseen.push(file)
    else contents.set(file, before)
  }
  const changed = new Set(files.map(({ file }) => file))
  return { before: await after.withContents(contents), after, changed, unseen }
}

async function runCheck(
  context: ToolContext,
  name: CheckName,
  files: readonly ChangedFile[],
  graphs: Graphs | undefined,
): Promise<CheckResult> {
  const { workspace, signal } = context
  if (name === 'syntax' || !graphs) return checkSyntax(context, files)
  const result =
    name === 'imports'
      ? await (await import('./imports.ts')).checkImports(graphs, await parserOf(workspace), signal)
      : await (await import('./wiring.ts')).checkWiring(context, name, graphs)
  if (graphs.unseen.length > 0)
    result.limitations.push(`ignored, or with no earlier state: ${some(graphs.unseen, 3)}`)
  return result
}

function hashOnDisk(root: string, file: string): string | null {
  const path = join(root, file)
  try {
    return statSync(path).isFile() ? hashOf(readFileSync(path)) : null
  } catch {
    return null
  }
}
