// The console's slash commands, in groups by what they act on.

import { call, compact, copy, help, mcp, mention, plugins, tools } from './calls.ts'
import type { Command } from './command.ts'
import { attach, detach, exec, pause, ps, resume, step, stop } from './live.ts'
import { clear, diff, events, permissions, plan, quit, session } from './state.ts'
import { fork, replay, rollout, trace } from './traces.ts'

/** In the order of `/help`. */
export const COMMANDS: readonly Command[] = [
  ...[help, tools, call, session, plan, events, permissions, replay, fork, trace, quit],
  ...[ps, stop, exec, diff, mention, compact, mcp, plugins, rollout, copy, clear],
  ...[attach, pause, step, resume, detach],
]
