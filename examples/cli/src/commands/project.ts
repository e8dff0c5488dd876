import {
  BAD_ARGUMENTS,
  type Forge,
  type ProjectPayload,
  type ProjectSummary,
  type TaskPreview,
  ToolError,
} from '@forge/tools'
import type { Command } from 'commander'
import { collect, jsonFlag, wholeNumber } from '../flags.ts'
import { inert, paint } from '../output.ts'
import { report, withForge } from '../run.ts'
import { batchOrNode } from './history.ts'

type Fields = Record<string, unknown>

export function addProject(program: Command): void {
  const project = program
    .command('project')
    .description('group batches into projects, tasks and reports')
    .addHelpText('after', '\nAn id may be cut short, as long as it stays unique.')

  /** A subcommand whose arguments and flags carry the names of `ff_project`'s parameters. */
  const add = (usage: string, description: string, fixed: Fields, isDefault = false) =>
    project
      .command(usage, { isDefault })
      .description(description)
      .addOption(jsonFlag())
      .action(function (this: Command) {
        return withForge(this, (forge) => call(forge, this, fixed))
      })
  const change = (usage: string, description: string, action: string, fixed: Fields = {}) =>
    add(usage, description, { action, ...fixed }).option(
      '--revision <number>',
      'refuse unless the project is at this revision',
      wholeNumber,
    )

  add('list', 'list projects, last updated first', { action: 'list' }, true).option(
    '--query <text>',
    'text in the name or a task',
  )
  add('create <name>', 'start a project', { action: 'create' })
  add('show <projectId>', 'show a project', { action: 'get' }).alias('get')
  add('tasks <projectId>', 'list its tasks', { action: 'get', detail: 'tasks' })
  add('reports <projectId>', 'list its reports', { action: 'get', detail: 'reports' })
  add('evidence <projectId> <reportId>', 'print what a report froze', {
    action: 'get',
    detail: 'evidence',
  })
  add('overview <projectId>', 'count its batches, files and lines', { action: 'overview' })
  change('update <projectId>', 'rename it, or set its status', 'update')
    .option('--name <name>')
    .option('--status <status>', 'active, review, accepted or archived')
  withTaskFlags(change('task-add <projectId> <title>', 'add a task', 'task_add'))
  withTaskFlags(change('task-update <projectId> <taskId>', 'change a task', 'task_update'))
    .option('--title <title>')
    .option('--archived')
    .option('--no-archived')
  change('task-delete <projectId> <taskId>', 'delete a task and its links', 'task_delete')
  for (const action of ['link', 'unlink']) {
    change(`${action} <projectId> <taskId>`, `${action} a task and a batch`, action).argument(
      '<batchId>',
      'such as 12',
      (value) => batchOrNode(value).batch,
    )
  }
  change('report <projectId> <conclusion>', 'freeze a report', 'report')
    .option('--issues <text>', 'an open issue; may be repeated', collect, [])
    .option('--status <status>', 'draft, review or accepted', 'draft')
}

function withTaskFlags(command: Command): Command {
  return command
    .option('--status <status>', 'pending, doing, done or blocked')
    .option('--note <text>', 'an empty one clears it')
}

async function call(forge: Forge, command: Command, fixed: Fields): Promise<void> {
  const { json: _, ...flags } = command.opts()
  const args: Fields = { ...fixed, ...flags }
  for (const [index, argument] of command.registeredArguments.entries()) {
    args[argument.name()] = command.processedArgs[index]
  }
  const isChange = command.options.some((option) => option.name() === 'revision')
  if (args.projectId) await completeIds(forge, args, isChange)
  const result = await forge.call('ff_project', args)
  report(command, result, ({ payload }) => render(payload))
}

/** Spares a person typing whole ids, and looking up the revision. */
async function completeIds(forge: Forge, args: Fields, isChange: boolean): Promise<void> {
  const read = async (query: Fields) => {
    const result = await forge.call('ff_project', query)
    if (result.isError) throw new ToolError(result.code, result.text)
    return result.value.payload
  }
  const { projects = [] } = await read({ action: 'list', workspace: forge.workspace.root })
  const { id: projectId, revision } = byPrefix(projects, args.projectId, 'project')
  args.projectId = projectId
  if (isChange) args.revision ??= revision
  if (args.taskId) {
    const { tasks } = await read({ action: 'get', projectId, detail: 'tasks' })
    args.taskId = byPrefix(tasks as TaskPreview[], args.taskId, 'task').id
  }
  if (args.reportId) {
    const { reports = [] } = await read({ action: 'get', projectId, detail: 'reports' })
    args.reportId = byPrefix(reports, args.reportId, 'report').id
  }
}

function byPrefix<Row extends { id: string }>(rows: Row[], prefix: unknown, noun: string): Row {
  const [match, second] = rows.filter((row) => row.id.startsWith(String(prefix)))
  if (match && !second) return match
  if (match)
    throw new ToolError(
      BAD_ARGUMENTS,
      `Several ${noun}s start with ${prefix}. Give more of the id.`,
    )
  const listing = noun === 'project' ? 'list' : `${noun}s`
  throw new ToolError('NOT_FOUND', `No ${noun} has the id ${prefix}. See forge project ${listing}.`)
}

function render(payload: ProjectPayload): string {
  const { project, task, report, overview, text, revision } = payload
  if (text !== undefined) return inert(text)
  if (overview) {
    const { lineChanges, ...counts } = overview
    const { added, deleted, unavailable } = lineChanges
    const lines = `lines: +${added} -${deleted}${unavailable ? ` (${unavailable} not counted)` : ''}`
    return [...Object.entries(counts).map(([name, count]) => `${name}: ${count}`), lines].join('\n')
  }
  const tasks = Array.isArray(payload.tasks) ? payload.tasks : undefined
  const rows = [
    ...(payload.projects ?? (project ? [project] : [])).map(projectRow),
    ...(tasks ?? (task ? [task] : [])).map(taskRow),
    ...(payload.reports ?? (report ? [report] : [])).map((one) => row(one, one.conclusion)),
  ]
  if (rows.length > 0) return rows.join('\n')
  return (payload.projects ?? tasks ?? payload.reports)
    ? 'None yet.'
    : `Done; revision ${revision}.`
}

function projectRow(project: ProjectSummary): string {
  const { name, tasks, links, reports, revision } = project
  const facts = `${tasks.done}/${tasks.total} tasks done, links: ${links}, reports: ${reports}, revision ${revision}`
  return row(project, name, facts)
}

function taskRow(task: TaskPreview): string {
  return row(task, task.title, [task.archived && 'archived', task.note].filter(Boolean).join('; '))
}

function row({ id, status }: { id: string; status: string }, title: string, facts = ''): string {
  const cells = [paint('dim', id), paint('cyan', status.padEnd('accepted'.length)), inert(title)]
  return [...cells, ...(facts ? [paint('dim', `(${facts})`)] : [])].join('  ')
}
