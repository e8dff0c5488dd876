// The problems that a plan would add, found on the change set before anything is written.
import { setTimeout as delay } from 'node:timers/promises'
import type { ChangeSet } from '@forge/changes'
import { Change, type Finding } from '../../problems/change.ts'
import { distinct, findProblems } from '../../problems/problems.ts'
import type { Project } from '../../project.ts'
import type { Leave } from '../../servers/servers.ts'
import type { Plan, Site } from '../plan.ts'

/** Beside the changed files, the types of so many that depend on them are checked, nearest first. */
const MAX_CHECKED_FILES = 200
const TYPES_WAIT_MS = 45_000

/** The only files in which the plan could add a problem. */
export type Doubts = readonly string[]

export async function problemsOf(
  project: Project,
  plan: Plan,
  changes: ChangeSet,
  leave: Leave,
  doubts: Doubts | undefined,
): Promise<{ added: Site[]; unproved: string[]; isLate: boolean }> {
  if (doubts?.length === 0) return { added: [], unproved: [], isLate: false }
  const stop = new AbortController()
  const signal = leave.signal ? AbortSignal.any([leave.signal, stop.signal]) : stop.signal
  const change = new Change(project, changes.files, false, signal)
  const check = (name: 'imports' | 'types', isWanted: boolean) =>
    findProblems(change, {
      ...leave,
      signal,
      checks: isWanted ? [name] : [],
      maxFiles: MAX_CHECKED_FILES,
      only: doubts,
    })
  const late = {
    findings: [],
    limitations: [`types, as their check took over ${TYPES_WAIT_MS / 1000} s`],
  }
  // A server cannot be told that a file is gone, so it would see both of its names.
  const types = check('types', plan.moves.size === 0)
  const results = await Promise.all([
    check('imports', !doubts),
    Promise.race([types, delay(TYPES_WAIT_MS, late, { signal })]),
  ]).finally(() => stop.abort())
  return {
    isLate: results[1] === late,
    added: distinct(results.flatMap((result): Finding[] => result.findings))
      .filter(
        ({ attribution, file, line }) =>
          attribution === 'new' && !plan.excused.has(`${file}:${line}`),
      )
      .map(({ file, line, message }) => ({ file, line, text: message })),
    unproved: results
      .flatMap((result) => result.limitations)
      .filter((text) => !text.includes(' farthest of '))
      .map((text) => `Not proved: ${text}`),
  }
}
