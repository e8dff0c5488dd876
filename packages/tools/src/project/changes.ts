import type { Overview, Project, Projects } from '@forge/projects'
import { badArguments } from '../core/error.ts'
import {
  type ProjectSummary,
  type ReportPreview,
  reportPreview,
  summaryOf,
  type TaskPreview,
  taskCounts,
  taskPreview,
} from './previews.ts'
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
