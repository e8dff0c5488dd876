// `ff_project`: each action is one view or one change of a project, answered as JSON.

import { existsSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { listWorkspaces, repositoryOf } from '@forge/ledger'
import type { Project, Projects } from '@forge/projects'
import { mayRead, projectsOf, resolveForRead, Workspace } from '@forge/workspace'
import { guarded } from '@forge/workspace/history'
import { badArguments } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { changeProject, type Payload, required } from './changes.ts'
import { summaryOf } from './previews.ts'
import type { ProjectArguments } from './tool.ts'
import { rowPage, viewProject } from './views.ts'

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
  const { action } = args
  if (action === 'list') return list(args, context)
  return withProjects(context, rootOf(args, context), async (projects) => {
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

async function list(args: ProjectArguments, context: ToolContext): Promise<Payload> {
  const { workspace, budget } = context
  const others = () =>
    listWorkspaces(workspace.settings.dataDir)
      .map(({ root }) => root)
      .filter((root) => mayRead(context, root) && existsSync(root))
  // A subfolder shares its repository's projects.
  const own = rootOf(args, context)
  const shared = repositoryOf(own, workspace.settings.dataDir)
  const roots = [own, ...(args.workspace ? [] : others().filter((root) => root !== shared))]

  const found: Project[] = []
  for (const root of roots) {
    found.push(...(await withProjects(context, root, (projects) => projects.list(args.query))))
  }
  const rows = found
    .sort((a, b) => Date.parse(b.updatedAt) - Date.parse(a.updatedAt))
    .map(summaryOf)
  const query = [workspace.root, 'ff_project', 'list', args.workspace, args.query]
  return rowPage('projects', rows, { query, content: rows }, args, budget)
}

function rootOf({ workspace }: ProjectArguments, context: ToolContext): string {
  if (workspace === undefined) return context.workspace.root
  if (isAbsolute(workspace)) return resolveForRead(context, workspace).real
  throw badArguments('workspace must be an absolute path. Leave it out for this workspace.')
}

/** Another workspace's projects are opened for the one call. */
async function withProjects<Result>(
  { workspace }: ToolContext,
  root: string,
  use: (projects: Projects) => Result | Promise<Result>,
): Promise<Result> {
  if (root === workspace.root) return use(await projectsOf(workspace))
  const other = new Workspace(root, workspace.settings)
  try {
    return await use(await projectsOf(other))
  } finally {
    await other.dispose()
  }
}
