import type { Context } from './dsh.ts'
import type { Switches } from './switches.ts'
import type { Tally } from './tally.ts'
import type { Turns } from './turns.ts'
import type { Workspaces } from './workspaces.ts'

/** What the plugin's parts share. */
export interface Plugin {
  ctx: Context
  switches: Switches
  workspaces: Workspaces
  turns: Turns
  tally: Tally
}
