import type { CheckName, CheckResult, Finding } from '@forge/code'
import type { Coverage } from '@forge/graph'
import type { Verdict } from '@forge/ledger'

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
  checks: { name: CheckName; status: Verdict; findings: number; reason?: string; idle?: true }[]
  findings: (Finding & { check: CheckName })[]
  findingsTotal: number
  limitations: string[]
  coverage?: Partial<Coverage>
}

const ATTRIBUTIONS = ['new', 'unknown', 'existing']
const KEPT = 1000

export async function reportOf(
  subject: Subject,
  results: ReadonlyMap<CheckName, CheckResult>,
): Promise<Report> {
  // Every write loads this file, and that of a document needs nothing of the library.
  const { distinct } = await import('@forge/code')
  const checks = [...results].map(([name, result]) => ({
    name,
    status: statusOf(result, subject.path !== undefined),
    findings: result.findings.length,
    ...(result.notRun && { reason: result.notRun }),
    ...(isIdle(name, result) && { idle: true as const }),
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

/** Electron's checks, where there is nothing of Electron. */
function isIdle(name: CheckName, { inputs, findings, limitations, notRun }: CheckResult): boolean {
  const hasSeen = inputs.length + findings.length + limitations.length > 0
  return (name === 'bridge' || name === 'ipc') && !hasSeen && !notRun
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

export function headlineOf({
  status,
  batch,
  since,
  path,
  reason,
  checks,
  findings,
}: Report): string {
  const relevant = checks.filter(({ idle }) => !idle)
  const verdicts = (relevant.length > 0 ? relevant : checks).map(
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
