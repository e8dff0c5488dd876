// `ff_project`: each action is one view or one change of a project, answered as JSON.

import { isAbsolute } from 'node:path'
import { type Budget, type CursorScope, fragmentAt, paginate, present } from '@forge/output-budget'
import { type Project, type Projects, reportOf, taskOf } from '@forge/projects'
import { resolveForRead } from '@forge/workspace'
import { guarded, listProjects, withProjects } from '@forge/workspace/history'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import {
  changeProject,
  type Payload,
  reportPreview,
  required,
  summaryOf,
  taskPreview,
} from './changes.ts'
import { DEFAULT_PAGE_ROWS, type ProjectArguments } from './tool.ts'

export interface ProjectValue {
  ok: true
  action: ProjectArguments['action']
  payload: Payload
}

export async function project(
  args: ProjectArguments,
  context: ToolContext,
): Promise<ToolResult<ProjectValue>> {
  const payload = await payloadOf(args, context)
  return { value: { ok: true, action: args.action, payload }, text: JSON.stringify(payload) }
}

async function payloadOf(args: ProjectArguments, context: ToolContext): Promise<Payload> {
  const { action, query, workspace } = args
  if (workspace !== undefined && !isAbsolute(workspace))
    throw badArguments('workspace must be an absolute path. Leave it out for this workspace.')
  const root = workspace ? resolveForRead(context, workspace).real : context.workspace.root
  if (action === 'list') {
    const found = await listProjects(context, root, { query, everywhere: !workspace })
    const rows = found.map(summaryOf)
    const scope = { query: [root, 'ff_project', 'list', workspace, query], content: rows }
    return rowPage('projects', rows, scope, args, context.budget)
  }
  return withProjects(context, root, async (projects) => {
    if (action === 'get') return viewProject(projects, args, context.budget)
    if (action === 'overview') {
      const overview = projects.overview(required(args, 'projectId'))
      const counts = { actors: overview.actors.length, files: overview.files.length }
      return { overview: { ...overview, ...counts } }
    }
    const change = async () => changeProject(projects, action, args, context.host.actor).payload
    return guarded(context, [], change)
  })
}

/** What each `detail` takes. */
const SELECTORS = {
  summary: [],
  tasks: ['taskId', 'limit', 'cursor'],
  reports: ['reportId', 'limit', 'cursor'],
  record: ['taskId', 'reportId', 'cursor'],
  evidence: ['reportId', 'cursor'],
}

function viewProject(projects: Projects, args: ProjectArguments, budget: Budget): Payload {
  assertSelectors(args)
  const project = projects.get(required(args, 'projectId'))
  const { detail, taskId, reportId } = args
  const query = [project.workspace, 'ff_project', project.id, detail, taskId, reportId]
  switch (detail) {
    case 'summary':
      return { project: summaryOf(project) }
    case 'tasks': {
      const tasks = taskId ? [taskOf(project, taskId)] : project.tasks
      const page = rowPage('tasks', tasks.map(taskPreview), { query, content: tasks }, args, budget)
      return { ...page, revision: project.revision }
    }
    case 'reports': {
      const reports = reportId ? [reportOf(project, reportId)] : project.reports.toReversed()
      const rows = reports.map(reportPreview)
      return rowPage('reports', rows, { query, content: rows }, args, budget)
    }
    case 'record':
      return fragment(recordOf(projects, project, args), query, args, budget)
    case 'evidence':
      if (!reportId) throw badArguments('detail "evidence" needs reportId.')
      return fragment(projects.evidence(project.id, reportId), query, args, budget)
  }
}

function assertSelectors({ detail, taskId, reportId, limit, cursor }: ProjectArguments): void {
  if (taskId && reportId) throw badArguments('Send taskId or reportId, not both.')
  const given = { taskId, reportId, cursor, limit: limit === DEFAULT_PAGE_ROWS ? undefined : limit }
  for (const [name, value] of Object.entries(given)) {
    const takers = Object.entries(SELECTORS).filter(([, names]) =>
      names.some((one) => one === name),
    )
    if (value === undefined || takers.some(([taker]) => taker === detail)) continue
    const details = takers.map(([taker]) => `"${taker}"`).join(' or ')
    throw badArguments(`detail "${detail}" does not take ${name}. It goes with detail ${details}.`)
  }
}

function recordOf(projects: Projects, project: Project, { taskId, reportId }: ProjectArguments) {
  if (taskId) return taskOf(project, taskId)
  if (!reportId) return project
  return { ...reportOf(project, reportId), evidence: projects.evidence(project.id, reportId) }
}

function rowPage(
  name: string,
  rows: readonly unknown[],
  scope: CursorScope,
  { limit, cursor }: ProjectArguments,
  budget: Budget,
): Payload {
  const request = { ...scope, limit, cursor, defaultLimit: DEFAULT_PAGE_ROWS, budget }
  const { items, total, complete, nextCursor } = paginate(rows, request)
  const counts = { total, returned: items.length, complete }
  return { [name]: items, ...counts, ...present({ nextCursor }) }
}

function fragment(record: unknown, query: unknown, { cursor }: ProjectArguments, budget: Budget) {
  const json = JSON.stringify(record)
  const request = { query, content: json, cursor, bytes: budget.page }
  const { text, offset, total, complete, nextCursor } = fragmentAt(json, request)
  return { offset, totalChars: total, complete, ...present({ nextCursor }), text }
}
