// `forge checkpoint --hook`: a host's event comes on standard input, and any answer goes out as JSON.
import { resolve } from 'node:path'
import { type HookHost, runHook } from '@forge/agent-hosts'
import { Declined } from '@forge/daemon'
import { explain, readSettings } from '@forge/tools'
import type { Command } from 'commander'
import { caller } from './caller.ts'
import { EXIT_NEGATIVE, printError } from './output.ts'
import { flagsOf, withForge } from './run.ts'

export interface HookFlags {
  hook?: HookHost | true
  prompts: boolean
}

export async function answerHook({ hook, prompts }: HookFlags, command: Command): Promise<void> {
  const { env, cwd } = caller()
  const host = hook === true ? undefined : hook
  // Claude Code starts a hook wherever its shell has gone since.
  const began = flagsOf(command).cwd ?? (host === 'claude' ? env.CLAUDE_PROJECT_DIR : undefined)
  try {
    const answer = await runHook(await readPayload(), {
      host,
      prompts,
      project: resolve(cwd, began ?? '.'),
      settings: readSettings(env),
      withForge: (root, work) => withForge(command, work, { root }),
    })
    if (answer) caller().write(JSON.stringify(answer))
  } catch (error) {
    // The background process leaves another worktree's ledger to the caller's own process.
    if (error instanceof Declined) throw error
    // Every host shows the message on exit code 1, but would block the tool on 2.
    printError(explain(error).message)
    caller().exitCode = EXIT_NEGATIVE
  }
}

async function readPayload(): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await caller().readInput()))
  } catch {
    throw new Error('--hook reads a hook’s JSON on standard input. Leave it out to run by hand.')
  }
}
