// How every tool writes: plan in `changeSetOf`, then `write`, which gives each the same checks and
// the same receipt. A tool adds only its headline and the fields that are its own.

import { type ChangeSet, type Finding, preview, type Receipt } from '@forge/changes'
import type { CheckName } from '@forge/code'
import {
  asLines,
  asWords,
  firstLines,
  jsonBytes,
  type Part,
  present,
  shorten,
  takeFragment,
  textBytes,
} from '@forge/output-budget'
import { ledgerOf } from '@forge/workspace'
import { type CommitCall, commitChanges, notePreview } from '@forge/workspace/changes'
import { auditOf, newlyBroken } from '@forge/workspace/checks'
import { diffPage } from '@forge/workspace/history'
import { explain } from '../core/error.ts'
import type { ToolContext, WriteResult } from '../core/tool.ts'
import { renderDiffPage } from '../ledger/diffs.ts'
import { brokenLines, verifyBatch } from '../verify/verify.ts'

export { changeSetOf } from '@forge/workspace/changes'
export interface WriteCall extends CommitCall {
  receipt?: 'summary' | 'diff' | undefined
  verify?: readonly CheckName[] | undefined
  /** Shows the diff, and writes nothing. */
  dryRun?: boolean | undefined
  /** The planner has refused whatever would break, so nothing is checked again. */
  isChecked?: boolean
}

export interface Wording {
  /** What was done, or in a dry run what would be. It is shown only if a file changes. */
  headline: string
  /** Lines that are shown either way. */
  details?: string[]
  value?: object
}

const MAX_LISTED_FINDINGS = 20
const LEAST_DIFF_BYTES = 1000
const UNCHANGED = 'The content is the same already, so no batch was made.'

export async function write(
  context: ToolContext,
  changes: ChangeSet,
  call: WriteCall,
  describe: (receipt: Receipt) => Wording | Promise<Wording>,
): Promise<WriteResult> {
  if (call.dryRun) {
    const refuseSyntaxErrors = call.revertOnSyntaxError
    const planned = await preview(changes, { refuseSyntaxErrors, signal: context.signal })
    await notePreview(context, changes)
    const wording = await describe(planned)
    const { lines } = call.isChecked ? NOTHING_BROKEN : await brokenBy(context, changes, planned)
    return dryRunReceipt(context, planned, {
      ...wording,
      details: [...(wording.details ?? []), ...lines],
    })
  }
  const receipt = await commitChanges(context, changes, call)
  const { batch, externalBatch, files, findings } = receipt
  const wording = await describe(receipt)
  const identity = {
    status: 'applied',
    workspace: context.workspace.root,
    ...present({ batch, externalBatch }),
    ...(call.snapshotId && { beforeEvidence: { snapshotId: call.snapshotId, verified: true } }),
    files,
    ...wording.value,
  }
  if (batch === undefined) {
    const text = 'Checks not run: nothing changed.'
    const verification = call.verify && { status: 'not_run', text }
    const lines = [`Nothing changed. ${UNCHANGED}`, wording.details, verification?.text]
    return withinBudget(
      context,
      { ...identity, note: UNCHANGED, ...present({ verification }) },
      lines,
    )
  }

  const { audit, texts } = await auditOf(context, changes)
  // Checks that were asked for are waited for, and tell the same.
  const isAsked = call.verify?.includes('imports') && call.verify.includes('types')
  const broken =
    isAsked || call.isChecked ? NOTHING_BROKEN : await brokenBy(context, changes, receipt)
  const verification = call.verify && (await verifyBatch(context, batch, call.verify))
  const lines = [
    withFindings(receipt, wording),
    externalBatch && `Batch ${externalBatch} records an earlier change from outside.`,
    texts,
    broken.lines,
    verification?.text,
  ]
  const fields = fieldsOf([...findings, ...broken.findings])
  const value = { ...identity, ...fields, audit, ...present({ verification }) }
  if (call.receipt !== 'diff') return withinBudget(context, value, lines, batch)
  const { page, value: most } = context.budget
  const room = Math.min(page - textBytes(asLines(...lines)), most - jsonBytes(value) - 400)
  const bytes = Math.max(room, LEAST_DIFF_BYTES)
  const diff = diffPage(await ledgerOf(context.workspace), { batch, bytes })
  return withinBudget(
    context,
    { ...value, diff },
    [...lines, renderDiffPage(diff, { batch })],
    batch,
  )
}

const NOTHING_BROKEN = { findings: [], lines: [] }

/** A file that does not parse would seem to break all that uses it. */
async function brokenBy(context: ToolContext, changes: ChangeSet, { batch, findings }: Receipt) {
  if (findings.some(({ kind }) => kind === 'syntax_error')) return NOTHING_BROKEN
  const broken = await newlyBroken(context, changes.files, batch)
  return { findings: broken.findings, lines: brokenLines(broken, context, batch !== undefined) }
}

/** A new syntax error is the first thing that a receipt says. */
function withFindings({ files, findings }: Receipt, { headline, details = [] }: Wording): string[] {
  const lineOf = ({ kind, file, line, message }: Finding) => {
    if (kind === 'note' || kind === 'unchecked') return message
    if (!kind.endsWith('syntax_error')) return `${file}${line ? `:${line}` : ''}: ${message}`
    return files.length > 1 ? `${file}: ${message}` : message
  }
  const listed = (found: Finding[]) => firstLines(found.map(lineOf), MAX_LISTED_FINDINGS)
  // Among many files, errors that were there before would drown the rest.
  const isNews = ({ kind }: Finding) => kind !== 'old_syntax_error' || files.length === 1
  const breaks = ({ kind }: Finding) => kind === 'syntax_error'
  const others = findings.filter((finding) => isNews(finding) && !breaks(finding))
  return [...listed(findings.filter(breaks)), headline, ...details, ...listed(others)]
}

function fieldsOf(findings: Finding[]) {
  const isNote = ({ kind }: Finding) => kind === 'note' || kind === 'unchecked'
  const warning =
    findings.find(({ kind }) => kind === 'syntax_error') ??
    findings.find(({ kind }) => kind === 'old_syntax_error')
  const note = asWords(findings.filter(isNote).map(({ message }) => message))
  const problems = findings.filter((finding) => !isNote(finding))
  return present({ syntaxWarning: warning?.message, note, findings: problems.length && problems })
}

function dryRunReceipt(
  context: ToolContext,
  planned: Receipt & { diffs: string[] },
  wording: Wording,
): WriteResult {
  const { files, findings, diffs } = planned
  const lines =
    files.length > 0
      ? withFindings(planned, wording)
      : ['Nothing would change.', ...(wording.details ?? [])]
  const whole = diffs.join('')
  const room = Math.max(context.budget.page - textBytes(lines.join('\n')), LEAST_DIFF_BYTES)
  const part = Number.isFinite(room) ? takeFragment(whole, 0, room).text : whole
  const complete = part.length === whole.length
  const diff = complete ? whole : part.slice(0, part.lastIndexOf('\n') + 1)
  const rest = !complete && '… the diff goes on. A narrower path shows the rest.'
  const fields = { ...wording.value, ...fieldsOf(findings) }
  const value = { status: 'planned', files, ...fields, diff, complete }
  const fits = jsonBytes(value) <= context.budget.value
  return {
    value: fits ? value : { ...briefOf(value), diff, complete },
    text: asLines(lines, diff.replace(/\n$/, ''), rest),
  }
}

/** A receipt that is too large goes to the archive, and its brief form stands for it. */
export async function withinBudget(
  { workspace, budget }: ToolContext,
  value: WriteResult['value'],
  lines: Part[],
  batch?: number,
): Promise<WriteResult> {
  const text = asLines(...lines)
  if (budget.value === Infinity || jsonBytes(value) <= budget.value) return { value, text }
  const brief = { ...briefOf(value), receiptComplete: false }
  try {
    const receiptRef = (await ledgerOf(workspace)).receipts.archive(value, batch)
    const route = JSON.stringify({ detail: 'receipt', receiptRef })
    return { value: { ...brief, receiptRef }, text: `${text}\nWhole receipt: ff_history ${route}` }
  } catch (error) {
    const note = `The whole receipt could not be archived, so its diagnostics are lost: ${explain(error).message}`
    return { value: { ...brief, note }, text: `${text}\n${note}` }
  }
}

/** Each list becomes its length, as `reports` becomes `reportCount`. */
function briefOf(value: object): WriteResult['value'] {
  const entries = Object.entries(value).flatMap(([name, field]): [string, unknown][] => {
    if (Array.isArray(field)) return [[`${name.replace(/s$/, '')}Count`, field.length]]
    if (name === 'audit') return [[name, { status: field.status, reason: field.reason }]]
    if (name === 'verification') return [[name, { ...field, text: shorten(field.text).text }]]
    if (name === 'note') return [[name, shorten(field).text]]
    return name === 'diff' ? [] : [[name, field]]
  })
  return Object.fromEntries(entries)
}
