// Every write says unasked what it newly broke. Its receipt waits a second for a server; the check goes
// on behind it, and leaves the rest in the session's inbox.

import { hash } from 'node:crypto'
import { setTimeout as delay } from 'node:timers/promises'
import type { ChangedFile, CheckName, Finding } from '@forge/code'
import type { Batch } from '@forge/ledger'
import { asLines, counted, shorten } from '@forge/output-budget'
import { traitsOf } from '@forge/symbols/languages'
import type { Caller } from '../core/caller.ts'
import { postLate } from '../core/inbox.ts'
import { sharedWork } from '../core/sharing.ts'
import { workspaceResource } from '../core/workspace.ts'
import { codeOf, leaveOf } from '../libraries/code.ts'
import { ledgerOf } from '../libraries/ledger.ts'
import { changedFiles } from './batch.ts'

interface Write {
  files: ChangedFile[]
  /** Absent for a dry run. */
  batch: number | undefined
}

export interface Broken {
  findings: Finding[]
  /** `later` goes to the inbox. `unchecked` is for `verify` to find. */
  rest?: 'later' | 'unchecked'
}

const WAIT_MS = 1000
/** Where nothing can be told later, imports get this long: they wait for no server. */
const LAST_WAIT_MS = 5000
/** A larger write is not waited for, and a still larger one is left to `verify`. */
const MOST_AWAITED = 20
const HEAD_START_MS = 50
const MOST_CHECKED = 300
const MOST_RUNNING = 3
const LISTED = 10
/** Within what the budget of a result leaves beside its page. */
const LATE_BYTES = 420

const runningOf = workspaceResource(
  () => new Set<AbortController>(),
  (running) => {
    for (const stop of running) stop.abort()
  },
)

async function check(context: Caller, { files, batch }: Write): Promise<Broken> {
  const { workspace, host } = context
  const goesOn = workspace.settings.resident && batch !== undefined
  if (files.length > MOST_AWAITED && !goesOn && batch !== undefined)
    return { findings: [], rest: 'unchecked' }
  const answer = Promise.withResolvers<void>()
  const done = new Set<CheckName>()
  let isLate = false
  const stopWaiting = () => {
    isLate = true
    if (goesOn || done.has('imports')) answer.resolve()
    else timer = setTimeout(answer.resolve, LAST_WAIT_MS - WAIT_MS)
  }
  let timer = setTimeout(stopWaiting, files.length > MOST_AWAITED && goesOn ? 0 : WAIT_MS)
  const [running, stop] = [await runningOf(workspace), new AbortController()]
  running.add(stop)
  if (running.size > MOST_RUNNING) running.values().next().value?.abort()

  const early: Finding[] = []
  const finish = (name: CheckName) =>
    (done.add(name).size === 2 || (isLate && name === 'imports')) && answer.resolve()
  let outcome: { findings: Finding[]; hasFailed: boolean } | undefined
  const { distinct } = await import('@forge/code')
  const work = (async () => {
    // Nobody waits for this one, so its first steps must not hold up the receipt.
    if (files.length > MOST_AWAITED && goesOn) await delay(HEAD_START_MS)
    const { findings, limitations } = await (await codeOf(workspace)).problems(files, {
      ...leaveOf(context),
      signal: stop.signal,
      written: batch !== undefined,
      checks: ['imports', 'types'],
      maxFiles: MOST_CHECKED,
      skipsComments: true,
      onFindings: (found) => early.push(...found),
      // The far files are many, and seldom have anything to add.
      onNearest: () => goesOn && finish('types'),
      onResult(name, result) {
        early.push(...result.findings)
        finish(name)
      },
    })
    return { findings, hasFailed: limitations.some((one) => one.startsWith('types:')) }
  })()
    .catch(() => ({ findings: [], hasFailed: true }))
    .then((result) => {
      running.delete(stop)
      outcome = result
      answer.resolve()
      return result
    })

  await answer.promise
  // Both checks may have ended in this very turn.
  await Promise.race([work, new Promise(setImmediate)])
  clearTimeout(timer)
  const isNews = ({ attribution }: Finding) => attribution !== 'existing'
  const findings = distinct(outcome?.findings ?? early).filter(isNews)
  const keep = () => batch !== undefined && void record(context, batch, files, findings)
  // The receipt need not wait for the record where the process stays.
  if (goesOn) setImmediate(keep)
  else keep()
  if (outcome) return { findings, ...(outcome.hasFailed && { rest: 'unchecked' }) }
  if (!goesOn) {
    stop.abort()
    return { findings, rest: 'unchecked' }
  }
  const told = new Set(findings.map(({ file, line }) => `${file}:${line}`))
  void work.then(async (result) => {
    if (workspace.disposed) return
    const late = result.findings.filter(
      (one) => isNews(one) && !told.has(`${one.file}:${one.line}`),
    )
    if (late.length > 0)
      postLate(workspace, host.actor, listFindings(`Batch ${batch} also broke:`, late, LATE_BYTES))
    else if (result.hasFailed)
      postLate(workspace, host.actor, `Batch ${batch} was not checked in full; verify does that.`)
    await record(context, batch, files, late)
  })
  return { findings, rest: 'later' }
}

export const checkWrite = sharedWork('checkWrite', check)

/** What a write has broken. It never throws, since the write stands. */
export async function newlyBroken(
  context: Caller,
  changed: readonly ChangedFile[],
  batch?: number,
): Promise<Broken> {
  // Nothing imports a changed document, but something may import one that is gone.
  const matters = ({ file, before, after }: ChangedFile) => mayMatter(file) || (before && !after)
  const files = changed.filter(matters).map(({ file, before, after }) => ({ file, before, after }))
  if (files.length === 0) return { findings: [] }
  const unchecked: Broken = { findings: [], rest: 'unchecked' }
  return files.length > MOST_CHECKED
    ? unchecked
    : await checkWrite(context, { files, batch }).catch(() => unchecked)
}

/** The same for a batch that the ledger wrote by itself, as an undo is. */
export async function brokenByBatch(context: Caller, { id, nodes }: Batch): Promise<Broken> {
  const open = nodes.filter(({ sealed }) => !sealed)
  const sources = open.filter(({ file }) => mayMatter(file))
  if (sources.length > MOST_CHECKED) return { findings: [], rest: 'unchecked' }
  // Of any other file it matters only that it is gone, so its content is not read back.
  const gone = open
    .filter(({ file, after }) => after === null && !mayMatter(file))
    .map(({ file }) => ({ file, before: new Uint8Array(), after: null }))
  const ledger = await ledgerOf(context.workspace)
  return newlyBroken(context, [...changedFiles(ledger, sources), ...gone], id)
}

function mayMatter(file: string): boolean {
  return Boolean(traitsOf(file)?.modules) || /\.(?:json|toml|mod|work)$/.test(file)
}

export function listFindings(heading: string, findings: readonly Finding[], bytes = 2000): string {
  const text = (count: number) => {
    // One cause breaks many places in the same words.
    const byMessage = Map.groupBy(findings.slice(0, count), ({ message }) => message)
    const rows = Array.from(byMessage, ([message, same]) => {
      const places = same.map(
        ({ file, line, attribution }) => `${file}:${line}${attribution === 'new' ? '' : '?'}`,
      )
      return `  ${places.join(', ')} ${shorten(message, 200).text}`
    })
    const rest = findings.slice(count)
    const files = counted(new Set(rest.map(({ file }) => file)).size, 'file')
    return asLines(heading, rows, rest.length > 0 && `  +${rest.length} more in ${files}`)
  }
  let count = LISTED
  while (count > 1 && Buffer.byteLength(text(count)) > bytes) count--
  return text(count)
}

/** For the page, which shows what a turn broke. */
async function record(
  { workspace }: Caller,
  batch: number,
  files: readonly ChangedFile[],
  findings: Finding[],
) {
  const [first] = findings
  if (!first || workspace.disposed) return
  try {
    const inputs = Object.fromEntries(
      files.map(({ file, after }) => [file, after && hash('sha256', after)]),
    )
    const detail = `${first.file}:${first.line} ${first.message}`
    const { verifications } = await ledgerOf(workspace)
    verifications.add({
      batch,
      status: 'failed',
      provenance: 'write',
      inputs,
      detail,
      result: { findings: findings.slice(0, 200) },
    })
  } catch {
    // The receipt has told of them all the same.
  }
}
