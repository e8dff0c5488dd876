import type { Finding } from '@forge/code'
import { jsonBytes, shorten, textBytes } from '@forge/output-budget'
import { headlineOf, type Report } from '@forge/workspace/checks'

const SHOWN = 20
/** Old faults are the same after every edit, so a few stand for them all. */
const SHOWN_EXISTING = 5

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
