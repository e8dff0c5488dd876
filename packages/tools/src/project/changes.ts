// The actions of `ff_project` that change something, and the short forms in which all actions answer.

import { shorten } from '@forge/output-budget'
import type { Overview, Project, Projects, Report, Task } from '@forge/projects'
import { badArguments } from '../core/error.ts'
import type { ProjectArguments } from './tool.ts'

/** What an action says. Beside these fields, a page has its counts and its cursor. */
export interface Payload {
  projects?: ProjectSummary[]
  project?: ProjectSummary
  /** The rows, or after a change the counts. */
  tasks?: TaskPreview[] | object
  task?: TaskPreview
  reports?: ReportPreview[]
  report?: ReportPreview
  overview?: Pick<Overview, 'lineChanges'> & Record<string, unknown>
  text?: string
  revision?: number
  [more: string]: unknown
}
type ChangeAction = Exclude<ProjectArguments['action'], 'list' | 'get' | 'overview'>

const PROJECT_STATUSES = ['active', 'review', 'accepted', 'archived'] as const
const TASK_STATUSES = ['pending', 'doing', 'done', 'blocked'] as const
const REPORT_STATUSES = ['draft', 'review', 'accepted'] as const

/** Makes one change. `payload` is what the tool says of it, and `project` is the whole result. */
export function changeProject(
  projects: Projects,
  action: ChangeAction,
  args: ProjectArguments,
  actor: string,
): { project: Project; payload: Payload } {
  if (action === 'create') return summarized(projects.create(required(args, 'name')))

  const at = { id: required(args, 'projectId'), revision: required(args, 'revision') }
  const { name, note, archived } = args
  switch (action) {
    case 'update':
      return summarized(projects.update(at, { name, status: statusOf(args, PROJECT_STATUSES) }))
    case 'task_add': {
      const fields = { title: required(args, 'title'), note, status: statusOf(args, TASK_STATUSES) }
      const { project, task } = projects.addTask(at, fields)
      return revised(project, { task: taskPreview(task), tasks: taskCounts(project) })
    }
    case 'task_update': {
      const fields = { title: args.title, note, archived, status: statusOf(args, TASK_STATUSES) }
      const { project, task } = projects.updateTask(at, required(args, 'taskId'), fields)
      return revised(project, { task: taskPreview(task), tasks: taskCounts(project) })
    }
    case 'task_delete': {
      const project = projects.deleteTask(at, required(args, 'taskId'))
      return revised(project, { deletedTaskId: args.taskId, tasks: taskCounts(project) })
    }
    case 'link':
    case 'unlink': {
      const link = { taskId: required(args, 'taskId'), batchId: required(args, 'batchId') }
      return revised(projects[action](at, link), { link })
    }
    case 'report': {
      const status = statusOf(args, REPORT_STATUSES)
      if (!status)
        throw badArguments(`action "report" needs status: ${REPORT_STATUSES.join(', ')}.`)
      const fields = { conclusion: required(args, 'conclusion'), issues: required(args, 'issues') }
      const { project, report } = projects.report(at, { ...fields, status, submitter: actor })
      return revised(project, { report: reportPreview(report) })
    }
  }
}

export function required<Name extends keyof ProjectArguments>(
  args: ProjectArguments,
  name: Name,
): NonNullable<ProjectArguments[Name]> {
  const value = args[name]
  if (value !== undefined) return value
  const hints: Partial<Record<keyof ProjectArguments, string>> = {
    projectId: ', from action "list"',
    revision: ': the current one, from action "get"',
    issues: ': a list of texts, which may be []',
  }
  throw badArguments(`action "${args.action}" needs ${name}${hints[name] ?? ''}.`)
}

function statusOf<Status extends string>(
  { action, status }: ProjectArguments,
  choices: readonly Status[],
): Status | undefined {
  const chosen = choices.find((choice) => choice === status)
  if (chosen !== undefined || status === undefined) return chosen
  throw badArguments(`With action "${action}", status is one of ${choices.join(', ')}.`)
}

function summarized(project: Project) {
  return { project, payload: { project: summaryOf(project) } }
}

function revised(project: Project, fields: Payload) {
  return { project, payload: { ...fields, revision: project.revision } }
}

const NAME_LENGTH = 160

export type ProjectSummary = ReturnType<typeof summaryOf>
export type TaskPreview = ReturnType<typeof taskPreview>
export type ReportPreview = ReturnType<typeof reportPreview>

export function summaryOf(project: Project) {
  const { id, workspace, status, revision, createdAt, updatedAt, links, reports } = project
  const latest = reports.at(-1)
  return {
    id,
    ...shortened({ name: project.name }, NAME_LENGTH),
    ...{ workspace, status, revision, createdAt, updatedAt },
    tasks: taskCounts(project),
    links: links.length,
    reports: reports.length,
    ...(latest && { latestReport: reportPreview(latest) }),
  }
}

function taskCounts({ tasks }: Project) {
  const counts = { total: tasks.length, pending: 0, doing: 0, done: 0, blocked: 0, archived: 0 }
  for (const task of tasks) {
    counts[task.status]++
    if (task.archived) counts.archived++
  }
  return counts
}

export function taskPreview({ id, title, note, ...rest }: Task) {
  return { id, ...shortened({ title, note }), ...rest }
}

/** `issues` is their number here; the report's record has their text. */
export function reportPreview({ id, conclusion, issues, ...rest }: Report) {
  return { id, ...shortened({ conclusion }), issues: issues.length, ...rest }
}

/** The texts cut for display, with `truncated` naming those that were. */
function shortened<Name extends string>(
  texts: Record<Name, string>,
  length?: number,
): Record<Name, string> & { truncated?: Name[] } {
  const result = { ...texts }
  const truncated: Name[] = []
  for (const name of Object.keys(texts) as Name[]) {
    const short = shorten(texts[name], length)
    result[name] = short.text
    if (short.truncated) truncated.push(name)
  }
  return truncated.length > 0 ? { ...result, truncated } : result
}
