import { countTickets } from '@forge/workspace'
import type { StatusSection, ToolContext } from '../core/tool.ts'
import { traceSection } from '../graph/status.ts'
import { rescanSearch, searchSection } from '../search/status.ts'
import { parserSection } from '../symbols/status.ts'
import { ledgerSection } from './ledger-section.ts'

async function ticketSection(context: ToolContext): Promise<StatusSection> {
  const tickets = await countTickets(context)
  return { value: { tickets }, lines: [`Tickets: ${tickets} live`] }
}

export const SECTIONS: readonly ((
  context: ToolContext,
) => StatusSection | Promise<StatusSection>)[] = [
  searchSection,
  parserSection,
  ledgerSection,
  ticketSection,
  traceSection,
]

/** What `rescan` does. Each gives one line on the outcome. */
export const RESCANS: readonly ((context: ToolContext) => Promise<string>)[] = [rescanSearch]
