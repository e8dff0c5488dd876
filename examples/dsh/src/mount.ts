// Puts the plugin together: Forge's tools, its stand-ins for the built-in ones, the page and traces.

import { readSettings } from '@forge/tools'
import { offerAttaching } from './attach.ts'
import { Hiding } from './builtins/hiding.ts'
import { mendMisquotes } from './builtins/misquotes.ts'
import { readSymbols } from './builtins/read.ts'
import { answerSearches } from './builtins/search.ts'
import { recordCommands } from './builtins/shell.ts'
import { mirrorPlans } from './builtins/todos.ts'
import { recordWrites } from './builtins/writes.ts'
import type { Config } from './config.ts'
import type { Context } from './dsh.ts'
import type { Plugin } from './plugin.ts'
import { offerStatus } from './status.ts'
import { Switches } from './switches.ts'
import { Tally } from './tally.ts'
import { offerTools } from './tools.ts'
import { recordTraces } from './traces.ts'
import { Turns } from './turns.ts'
import { Workspaces } from './workspaces.ts'

/** Everything registered here goes when `ctx` is disposed. Nothing is opened before a call needs it. */
export function mount(ctx: Context, config: Config, environment: NodeJS.ProcessEnv): Plugin {
  const overrides = { readTool: false, allowEval: true, budget: config.budget }
  const settings = readSettings(environment, overrides, ['DSH_FORGE_', 'FORGE_'])
  const workspaces = new Workspaces(ctx, settings)
  ctx.effect(() => () => workspaces.dispose())
  const turns = new Turns(ctx, config.recordPrompts)
  const plugin = { ctx, switches: new Switches(config), workspaces, turns, tally: new Tally() }

  offerTools(plugin)
  readSymbols(plugin)
  answerSearches(plugin)
  recordWrites(plugin)
  mendMisquotes(plugin)
  recordCommands(plugin)
  mirrorPlans(plugin)
  offerStatus(plugin, new Hiding(plugin))
  // No route is served before `connection`, which says who has signed in.
  ctx.inject(['webServer', 'connection'], async (web) =>
    (await import('./web/routes.ts')).offerRoutes(plugin, web),
  )
  offerAttaching(plugin, config.attach)
  if (config.record !== undefined) recordTraces(plugin, config.record)
  return plugin
}
