import { type CheckResult, distinct, type Finding } from '@forge/code'
import type { Coverage } from '@forge/graph'
import type { Verdict } from '@forge/ledger'
import { jsonBytes, shorten, textBytes } from '@forge/output-budget'
import type { CheckName } from './index.ts'

/** SHA-256 by file; `null` for one that is absent. */
export type Inputs = Record<string, string | null>

export interface Subject {
  batch?: number
  /** Everything after this batch. */
  since?: number
  files?: string[]
  path?: string
}

export interface Report extends Subject {
  status: Verdict
  /** Why nothing was checked. */
  reason?: string
  checks: { name: CheckName; status: Verdict; findings: number; reason?: string }[]
  findings: (Finding & { check: CheckName })[]
  findingsTotal: number
  limitations: string[]
  coverage?: Partial<Coverage>
}

const ATTRIBUTIONS = ['new', 'unknown', 'existing']
const SHOWN = 20
/** Old faults are the same after every edit, so a few stand for them all. */
const SHOWN_EXISTING = 5
const KEPT = 1000

export function reportOf(subject: Subject, results: ReadonlyMap<CheckName, CheckResult>): Report {
  const checks = [...results].map(([name, result]) => ({
    name,
    status: statusOf(result, subject.path !== undefined),
    findings: result.findings.length,
    ...(result.notRun && { reason: result.notRun }),
  }))
  // `bridge` includes the findings of `ipc`, and both may be asked for.
  const all = distinct(
    [...results].flatMap(([check, { findings }]) =>
      findings.map((finding) => ({ ...finding, check })),
    ),
  )
  const rank = ({ attribution }: Finding) => ATTRIBUTIONS.indexOf(attribution)
  return {
    ...subject,
    status: overall(checks.map(({ status }) => status)),
    checks,
    findings: all.sort((a, b) => rank(a) - rank(b)).slice(0, KEPT),
    findingsTotal: all.length,
    limitations: [...new Set([...results.values()].flatMap(({ limitations }) => limitations))],
  }
}

export function unchecked(subject: Subject, status: Verdict, reason: string): Report {
  return { ...subject, status, reason, checks: [], findings: [], findingsTotal: 0, limitations: [] }
}

/** A file that is checked alone has no earlier state to blame, so any finding fails it. */
function statusOf({ findings, limitations, notRun }: CheckResult, isAlone: boolean): Verdict {
  if (notRun) return 'not_run'
  if (findings.some(({ attribution }) => isAlone || attribution === 'new')) return 'failed'
  return findings.length + limitations.length > 0 ? 'partial' : 'passed'
}

function overall(statuses: readonly Verdict[]): Verdict {
  if (statuses.includes('failed')) return 'failed'
  if (statuses.every((status) => status === 'not_run')) return 'not_run'
  return statuses.every((status) => status === 'passed') ? 'passed' : 'partial'
}

export function describe(report: Report, bytes: number, isPersisted: boolean): string {
  const recent = report.findings.filter(({ attribution }) => attribution !== 'existing').length
  const rows = report.findings
    .slice(0, Math.min(SHOWN, recent + SHOWN_EXISTING))
    .map((finding) => shorten(rowOf(finding, report)).text)
  const notes = report.limitations
    .slice(0, 5)
    .map((limitation) => shorten(`not checked: ${limitation}`).text)
  if (report.limitations.length > 5) notes.push(`+${report.limitations.length - 5} more gaps`)
  if (!isPersisted) notes.push('The record of this check could not be saved.')
  const render = () => {
    const rest = report.findingsTotal - rows.length
    return [headlineOf(report), ...rows, ...(rest > 0 ? [`+${rest} more`] : []), ...notes].join(
      '\n',
    )
  }
  while (rows.length > 1 && textBytes(render()) > bytes) rows.pop()
  return render()
}

function headlineOf({ status, batch, since, path, reason, checks, findings }: Report): string {
  const verdicts = checks.map(
    (check) => `${check.name} ${check.status}${check.reason ? ` (${check.reason})` : ''}`,
  )
  const isBlameless =
    path === undefined &&
    status === 'partial' &&
    findings.every(({ attribution }) => attribution === 'existing')
  const whole = since ? `since batch ${since}` : 'since the start'
  const subject = path ?? (batch === undefined ? whole : `batch ${batch}`)
  return `verify ${status}, ${subject}: ${reason ?? verdicts.join(', ')}${isBlameless ? '; nothing new' : ''}`
}

function rowOf(
  { attribution, file, line, symbol, kind, message }: Finding,
  { path }: Report,
): string {
  const blame = path !== undefined ? '' : `${attribution} `
  return `${blame}${file}:${line}${symbol ? ` in ${symbol}` : ''} ${kind}: ${message}`
}

/** Halves the longest list until the report fits. The stored record keeps them whole. */
export function fitted<Check extends Report>(
  check: Check,
  bytes: number,
): Check & { truncated?: true } {
  let fit: Check & { truncated?: true } = check
  while (jsonBytes(fit) > bytes) {
    const lists = ['findings', 'files', 'limitations'] as const
    const [longest = 'findings'] = lists.toSorted((a, b) => jsonBytes(fit[b]) - jsonBytes(fit[a]))
    const list = fit[longest] ?? []
    if (list.length === 0) break
    fit = { ...fit, [longest]: list.slice(0, list.length >> 1), truncated: true }
  }
  return fit
}
