// The status report, to which each area gives a section, and the upkeep of the ledger.

import { badArguments } from '../core/error.ts'
import type { StatusSection, ToolContext, ToolResult } from '../core/tool.ts'
import { integritySection } from './ledger-section.ts'
import { RESCANS, SECTIONS } from './sections.ts'
import { prune, purge, recover, type UpkeepOptions } from './upkeep.ts'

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

async function report(context: ToolContext): Promise<StatusSection> {
  const { root, settings } = context.workspace
  const { dataDir } = settings
  const { surface } = context
  const sections: StatusSection[] = [
    {
      value: { workspace: root, surface, dataDir },
      lines: [`Workspace: ${root}`, `Surface: ${surface}`, `Data directory: ${dataDir}`],
    },
  ]
  for (const section of SECTIONS) sections.push(await section(context))
  return {
    value: Object.assign({}, ...sections.map((section) => section.value)),
    lines: sections.flatMap((section) => section.lines),
    unhealthy: sections.some((section) => section.unhealthy),
  }
}

async function rescan(context: ToolContext): Promise<StatusSection> {
  const lines: string[] = []
  for (const run of RESCANS) lines.push(await run(context))
  return { value: { rescanned: lines }, lines }
}
