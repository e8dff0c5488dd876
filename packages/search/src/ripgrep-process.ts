import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { badPattern, SearchError } from './error.ts'
import type { Unreadable } from './types.ts'

const FILE_FAILURE =
  /^rg: (.+?): (?:IO error .*: )?(.* \(os error (\d+)\)|PCRE2: error matching: .*)$/gm
const PANIC = /^thread .* panicked at /m
const ABOUT_PATTERN = /regex|pattern|literal|PCRE2/i

export interface RipgrepRun {
  cwd: string
  args: readonly string[]
  stop: AbortSignal
  /** What ends each record of the output. */
  separator: string
  onRecord(record: string): void
}

/** Runs ripgrep to its end or until `stop`, and returns what it could not read. */
export async function runRipgrep(run: RipgrepRun): Promise<Unreadable[]> {
  const { rgPath } = await import('@vscode/ripgrep')
  if (run.stop.aborted) return []
  const child = spawn(rgPath, ['--no-config', '--no-ignore-messages', ...run.args], {
    cwd: run.cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    windowsHide: true,
  })
  const kill = () => child.kill()
  run.stop.addEventListener('abort', kill)

  let unfinished = ''
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    const records = chunk.split(run.separator)
    records[0] = unfinished + records[0]
    unfinished = records.pop() ?? ''
    for (const record of records) run.onRecord(record)
  })
  let report = ''
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    report += chunk
  })

  try {
    const [status] = await once(child, 'close').catch((cause: Error) => {
      throw new SearchError('SEARCH_FAILED', `ripgrep did not start: ${cause.message}`, { cause })
    })
    if (status === 2 && !PANIC.test(report)) return readReport(report)
    if (run.stop.aborted || ((status === 0 || status === 1) && !PANIC.test(report))) return []
    throw failure(child.signalCode ?? `exit status ${status}`, report)
  } finally {
    run.stop.removeEventListener('abort', kill)
  }
}

function failure(how: string, report: string): SearchError {
  const said = report.trim().split(/\r?\n/, 2).join(' ').slice(0, 300)
  return new SearchError('SEARCH_FAILED', `ripgrep failed (${how})${said && `: ${said}`}`)
}

function readReport(report: string): Unreadable[] {
  const message = report.replace(/^rg: /, '').trimEnd()
  if (message.startsWith('No files were searched')) return []
  if (message.startsWith('error parsing glob')) throw new SearchError('BAD_GLOB', message)

  const failures = [...report.matchAll(FILE_FAILURE)]
  if (failures.length === 0) {
    throw ABOUT_PATTERN.test(message) ? badPattern(message) : failure('exit status 2', message)
  }
  // Error 2 is a file that was deleted during the search, and so holds nothing to find.
  return failures
    .filter(([, , , errno]) => errno !== '2')
    .map(([, path = '', reason = '']) => ({ path, reason }))
}
