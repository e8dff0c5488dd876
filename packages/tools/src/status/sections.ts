import type { StatusSection, ToolContext } from '../core/tool.ts'
import { ticketSection } from '../edit/tickets.ts'
import { traceSection } from '../graph/status.ts'
import { rescanSearch, searchSection } from '../search/status.ts'
import { parserSection } from '../symbols/status.ts'
import { ledgerSection } from './ledger-section.ts'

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
