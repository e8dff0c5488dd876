// Refactorings: rename, move and delete. Each is planned whole, put into a change set, and checked
// there. One that adds a problem is refused, and one that has candidates waits for a choice.
import type { ChangeSet } from '@forge/changes'
import type { Project } from '../project.ts'
import type { Leave } from '../servers/servers.ts'
import { refuseLostImports } from './checks/imports.ts'
import { problemsOf } from './checks/problems.ts'
import { Meanings } from './meanings.ts'
import { isIn } from './move.ts'
import { type Choice, type Chooser, Plan, type Planned, refusal, type Undecided } from './plan.ts'
import { keysIn, kinIn, namesakesOf } from './rename/kin.ts'
import { type Identity, type Lookup, type Refactoring, taskOf } from './tasks.ts'

export type { Candidate, Choice, Planned, Site, Undecided } from './plan.ts'
export type { Identity, Refactoring } from './tasks.ts'

const MAX_KIN = 40

export type Refactored = (Planned | Undecided) & { request: Refactoring }

export interface RefactorOptions extends Leave {
  /** Says which candidates to include. Without it, a refactoring that has any is `undecided`. */
  choose?: Chooser | undefined
  /** May fill the change set in place of a plan, if its `key` is the `opposite` of an earlier result. */
  recall?(task: Identity): Promise<Omit<Planned, 'opposite'> | undefined>
}

export async function refactor(
  project: Project,
  lookUp: Lookup,
  changes: ChangeSet,
  request: Refactoring,
  { choose, recall, ...leave }: RefactorOptions,
): Promise<Refactored> {
  const task = await taskOf(project, lookUp, changes, request, leave.signal)
  const { opposite, member } = task
  changes.removesEmptied = true
  const recalled = await recall?.(task)
  // Whoever goes forward again may want to choose otherwise, so that is planned afresh.
  if (recalled) return { ...recalled, opposite: '', request }

  const plan = new Plan(changes, new Meanings(project, task.graph, leave))
  if (choose) plan.code.resume()
  const afterwards = await task.plan(plan)
  leave.signal?.throwIfAborted()
  let answered: { listed: string; choice: Choice | undefined } | undefined
  const undecided = await plan.finish((candidates) => {
    answered = { listed: JSON.stringify(candidates), choice: choose?.(candidates) }
    return answered.choice
  })
  if (undecided) {
    plan.code.suspend()
    return { ...undecided, request, namesakes: member ? await namesakesOf(plan, member) : [] }
  }
  const doubts = await afterwards?.()
  if (!afterwards && 'path' in request) {
    await refuseLostImports(plan, changes)
    return { ...plan.outcome, opposite, request }
  }

  const { added, unproved, isLate } = await problemsOf(project, plan, changes, leave, doubts)
  const kin = member && 'to' in request ? await kinIn(plan, added, member, request.to, lookUp) : []
  const keys = member ? await keysIn(plan, added, member) : []
  const isWider = kin.length + keys.length > 0
  if (isWider && request.action === 'rename' && (request.also?.length ?? 0) < MAX_KIN) {
    for (const { file, before } of changes.files) if (before) changes.write(file, before)
    // If the candidates are now others, they are asked about again.
    const again: Chooser = (now) =>
      JSON.stringify(now) === answered?.listed ? answered.choice : undefined
    const wider = {
      ...request,
      also: [...(request.also ?? []), ...kin],
      keys: [...(request.keys ?? []), ...keys],
    }
    return refactor(project, lookUp, changes, wider, { ...leave, choose: again })
  }
  if (added.length > 0) throw refusal('ADDS_PROBLEM', 'It would break:', added)
  // A library may ask for a script's member by its name, which only the whole check would show.
  const isChecked = !isLate && !(doubts && member && isIn('javascript', member.file))
  return { ...plan.outcome, opposite, request, isChecked, notes: [...plan.notes, ...unproved] }
}
