// The status command: the report, and the upkeep of the search index and the ledger.

import type { Ledger, Pruned } from '@forge/ledger'
import { counted, sizeOf } from '@forge/output-budget'
import { errorCode, ledgerOf, projectsOf, searchOf } from '@forge/workspace'
import { eraseHistory, guarded, missingWorkspaces } from '@forge/workspace/history'
import { badArguments, ToolError } from '../core/error.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import { integritySection, report, type StatusSection } from './sections.ts'

interface UpkeepOptions {
  confirmed: boolean
  /** History from before this moment goes. */
  before?: Date | undefined
}

interface Action {
  run(context: ToolContext, options: UpkeepOptions): Promise<StatusSection>
  takes?: readonly string[]
}

const ACTIONS = new Map<string | undefined, Action>([
  [undefined, { run: report }],
  ['check', { run: (context) => integritySection(context, Number.POSITIVE_INFINITY) }],
  ['rescan', { run: rescan }],
  ['prune', { run: prune, takes: ['confirm', 'older-than'] }],
  ['purge', { run: purge, takes: ['confirm'] }],
  ['recover', { run: recover, takes: ['confirm'] }],
])

const USAGE =
  'Use no argument, or: check, rescan, prune [older-than=30d] [confirm=yes], purge [confirm=yes], recover [confirm=yes].'
const CONFIRM = 'Add confirm=yes to do it.'
const HOURS = { h: 1, d: 24, w: 168 }

/** The status command of every host. `words` are its arguments, such as `purge confirm=yes`. */
export async function runStatus(
  context: ToolContext,
  words: readonly string[] = [],
): Promise<ToolResult<Record<string, unknown>>> {
  const [name, ...rest] = words.filter((word) => word !== '')
  const action = ACTIONS.get(name)
  if (!action) throw badArguments(`status has no argument ${JSON.stringify(name)}. ${USAGE}`)
  const options = optionsOf(rest, action)
  const { value, lines, unhealthy } = await action.run(context, options)
  return { value, text: lines.join('\n'), negative: unhealthy === true }
}

function optionsOf(words: readonly string[], { takes = [] }: Action): UpkeepOptions {
  const options: UpkeepOptions = { confirmed: false }
  for (const word of words) {
    const [, count, unit] = /^older-than=(\d{1,5})([hdw])$/.exec(word) ?? []
    if (word === 'confirm=yes' && takes.includes('confirm')) {
      options.confirmed = true
    } else if (unit && takes.includes('older-than')) {
      const hours = Number(count) * HOURS[unit as keyof typeof HOURS]
      options.before = new Date(Date.now() - hours * 3_600_000)
    } else {
      throw badArguments(`status does not take ${JSON.stringify(word)} there. ${USAGE}`)
    }
  }
  return options
}

async function rescan({ workspace }: ToolContext): Promise<StatusSection> {
  const search = await searchOf(workspace)
  search.rescan()
  const lines = [`Search: rescanned ${counted((await search.list()).paths.length, 'file')}.`]
  return { value: { rescanned: lines }, lines }
}

async function prune(
  context: ToolContext,
  { confirmed, before }: UpkeepOptions,
): Promise<StatusSection> {
  const { workspace } = context
  const ledger = await ledgerOf(workspace)
  const freed = await ledger.prune(confirmed ? { before } : {})
  const preview = before && !confirmed ? await ledger.prune({ before, dryRun: true }) : undefined
  const gone = missingWorkspaces(workspace.settings.dataDir, { erase: confirmed })

  const lines = [`Freed ${describe(freed)}.`]
  if (preview) {
    const history = `history before ${before?.toISOString()}`
    lines.push(`Deleting ${history} would free ${describe(preview)}. ${CONFIRM}`)
  }
  lines.push(...gone.map((root) => `${confirmed ? 'Deleted the data of' : 'Folder gone:'} ${root}`))
  if (gone.length > 0 && !confirmed) {
    lines.push('Their drive may only be unmounted. Add confirm=yes to delete their data.')
  }
  return {
    value: { confirmed, freed, ...(preview && { preview }), missingWorkspaces: gone },
    lines,
  }
}

async function purge(
  { workspace }: ToolContext,
  { confirmed }: UpkeepOptions,
): Promise<StatusSection> {
  const ledger = await ledgerOf(workspace)
  const projects = await projectsOf(workspace)
  const contents = readable(() => {
    assertNothingPending(ledger)
    const { batches, snapshots, receipts, verifications } = ledger.stats()
    return { batches, snapshots, receipts, verifications, projects: projects.list().length }
  })
  if (confirmed) await eraseHistory(workspace)

  const counts = Object.entries(contents ?? {}).map(([name, count]) => `${name}: ${count}`)
  const what = `the history and caches of ${ledger.repository} (${counts.join(', ') || 'its store is damaged'})`
  const line = confirmed
    ? `Erased ${what}. No workspace file changed.`
    : `This would erase ${what}, for good. No workspace file would change. ${CONFIRM}`
  return { value: { confirmed, ...contents }, lines: [line] }
}

async function recover(context: ToolContext, { confirmed }: UpkeepOptions): Promise<StatusSection> {
  const ledger = await ledgerOf(context.workspace)
  const pending = ledger.pendingRecovery()
  if (!pending) return { value: { recovered: false }, lines: ['No recovery is pending.'] }

  await guarded(context, [], () => ledger.recover({ keepChanged: confirmed }))
  const lines = [
    `The interrupted commit is ${pending.action === 'finish' ? 'finished' : 'undone'}.`,
    ...pending.blockedBy.map((file) => `Kept as it is: ${file}`),
  ]
  return { value: { recovered: true, ...pending }, lines }
}

function assertNothingPending(ledger: Ledger): void {
  if (!ledger.pendingRecovery()) return
  const message = 'A recovery is pending, so nothing was erased. Run forge status recover first.'
  throw new ToolError('RECOVERY_PENDING', message)
}

/** A damaged store cannot be counted, yet a purge is the way to be rid of it. */
function readable<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch (error) {
    if (errorCode(error) === 'STORE_DAMAGED') return undefined
    throw error
  }
}

function describe({ batches, snapshots, bytes }: Pruned): string {
  const history = batches > 0 ? `${counted(batches, 'batch', 'batches')} and ` : ''
  return `${history}${counted(snapshots, 'unreferenced snapshot')} (${sizeOf(bytes)})`
}
