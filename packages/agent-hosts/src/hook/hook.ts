// One event of a host's session in, perhaps an answer for the host out. A hook tells the ledger
// where turns and calls begin and end. It writes nothing in the workspace and decides no approval.
import { randomUUID } from 'node:crypto'
import { existsSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import {
  type CallResult,
  contains,
  describeTools,
  type Forge,
  guidanceFor,
  type OperationInput,
  SESSION_PARAMETER,
  type Settings,
  ToolError,
} from '@forge/tools'
import { type Fields, isFields, listOf, stringOf } from '../fields.ts'
import { Notes } from '../notes.ts'
import { otherWorktree } from '../worktrees.ts'
import { DIALECTS, editToolOf, type HookHost } from './dialects.ts'
import { type HookEvent, readEvent } from './event.ts'
import { todosAfter } from './plans.ts'

export interface HookOptions {
  /** By default it is told from the tool's name, and the hook only records. */
  host?: HookHost | undefined
  /** The folder in which the session began. */
  project: string
  settings: Settings
  /** Whether the user's prompts are recorded. By default they are. */
  prompts?: boolean | undefined
  /** Lends the Forge of a folder. */
  withForge<Result>(root: string, work: (forge: Forge) => Promise<Result>): Promise<Result>
}

/** At most this long is taken to pass between a command's end and its hook. */
const HOOK_DELAY_MS = 3000
const FORGE_TOOL = /^mcp_+forge_+ff_/
/** Claude Code sends this as a prompt when a background task ends. */
const NOTIFICATION = '<task-notification>'
/** Any other failure may be a refusal to touch the file, whose text the model must then not learn. */
const NOT_FOUND =
  /^(?:<tool_use_error>)?(?:String to replace not found|Could not find|Failed to edit, 0 occ)/

/** Gives what the host is to read as JSON on standard output. Throws if something went unrecorded. */
export async function runHook(payload: unknown, options: HookOptions): Promise<Fields | undefined> {
  if (!isFields(payload)) throw new ToolError('BAD_ARGUMENTS', 'A hook takes a JSON object.')
  const hook = new Hook(readEvent(payload, options.host, options.project), options)
  const output = await hook.run()
  if (output === undefined || options.host === undefined) return undefined
  return { hookSpecificOutput: { hookEventName: payload.hook_event_name, ...output } }
}

class Hook {
  readonly #event: HookEvent
  readonly #options: HookOptions
  readonly #notes: Notes

  constructor(event: HookEvent, options: HookOptions) {
    this.#event = event
    this.#options = options
    this.#notes = new Notes(options.settings.dataDir)
  }

  async run(): Promise<Fields | undefined> {
    const { host, moment, tool } = this.#event
    const { project } = this.#options
    if (moment === 'batch') return this.#afterBatch()
    if (moment === 'before' && FORGE_TOOL.test(tool)) return this.#beforeForgeTool()
    if (this.#options.host && contains(project, homedir())) {
      // Said once a turn, and not at every call.
      if (moment !== 'prompt') return undefined
      const message = `${project} is, or holds, the home folder, so nothing is recorded. Start the agent in a project's folder.`
      throw new ToolError('WORKSPACE_TOO_BROAD', message)
    }
    if (moment === 'prompt') await this.#beginTurn()
    else if (moment === 'before') return this.#before()
    else if (moment === 'asking') this.#notes.add(this.#approvalNote(), {})
    else if (moment !== 'other') return this.#after()
    else if (this.#options.host === undefined) await this.#checkpoint(project, {})
    return host === 'pi' ? { additionalContext: this.#guidance() } : undefined
  }

  async #beginTurn(): Promise<void> {
    const { payload, turn, cwd, session } = this.#event
    const { project, prompts = true } = this.#options
    const text = stringOf(payload.prompt)
    // A subagent's task is a part of the turn that gave it.
    if (text?.startsWith(NOTIFICATION) || payload.agent_id !== undefined) return
    const root = otherWorktree(project, cwd) ?? project
    const key = turn ?? stringOf(payload.timestamp) ?? randomUUID()
    const start = { prompt: prompts ? text : undefined, key }
    await this.#use(root, async (forge) => outcomeOf(await forge.perform('turn', start)))
    this.#notes.sweep()
    this.#notes.take(`turn of ${session}`)
    this.#notes.add(`turn of ${session}`, { root, key })
  }

  /** pi does not show the model a server's instructions. */
  #guidance(): string {
    const tools = describeTools(this.#options.settings).map(({ name }) => name)
    return `Forge's tools are named mcp__forge__ff_*.\n${guidanceFor(tools)}`
  }

  /** See `callerOf`. */
  async #beforeForgeTool(): Promise<Fields | undefined> {
    const { host, id, input, session } = this.#event
    if (host === 'gemini') return { tool_input: { ...input, [SESSION_PARAMETER]: session } }
    const { project } = this.#options
    const worktree = otherWorktree(project, this.#event.cwd)
    // First, so that the call goes to the right checkout even if its turn cannot be carried over.
    this.#notes.add(id, { session, worktree })
    await this.#carryTurnTo(worktree ?? project)
    return undefined
  }

  async #before(): Promise<Fields | undefined> {
    const { host, id, input, tool, cwd } = this.#event
    const { project } = this.#options
    if (Object.hasOwn(DIALECTS[host].plans, tool)) return undefined
    const worktree = otherWorktree(project, cwd)
    // A command may leave the session in another folder, and must end in the ledger where it began.
    if (worktree) this.#notes.add(id, { worktree })
    const root = worktree ?? project
    await this.#carryTurnTo(root)
    await this.#checkpoint(root, { command: this.#command(), begins: { id } })

    // Claude Code rejects a misquotation before this hook.
    if (!editToolOf(host, tool) || host === 'claude' || !this.#options.host) return undefined
    const { mended } = await import('./rescue.ts')
    const fields = await this.#use(root, async (forge) => mended(forge.context(), this.#event))
    if (fields === undefined) return undefined
    const updatedInput = { ...input, ...fields }
    if (host === 'gemini') return { tool_input: updatedInput }
    // Codex takes new input only with this word. Its sandbox and its approvals still apply.
    return host === 'codex' ? { permissionDecision: 'allow', updatedInput } : { updatedInput }
  }

  async #after(): Promise<Fields | undefined> {
    const { host, id, tool, input, moment, error, session, turn, cwd, payload } = this.#event
    const { project } = this.#options
    if (FORGE_TOOL.test(tool)) return undefined
    const todos = moment === 'after' && error === undefined && todosAfter(this.#event, this.#notes)
    if (todos) {
      const callId = stringOf(payload.tool_use_id) ?? randomUUID()
      await this.#use(otherWorktree(project, cwd) ?? project, async (forge) =>
        outcomeOf(await forge.perform('todos', { sessionId: session, turn, callId, todos })),
      )
      return undefined
    }

    const root = stringOf(this.#notes.read(id).at(-1)?.worktree) ?? project
    const command = this.#command()
    const since = this.#realStart()
    const edited = editToolOf(host, tool)?.files(input) ?? []
    return this.#use(root, async (forge) => {
      const isCommand = command !== undefined && moment === 'after'
      const hasWritten = moment === 'after' && error === undefined
      const files = hasWritten ? edited.map((file) => nameIn(forge, resolve(cwd, file))) : []
      const request = isCommand
        ? { command, ends: { id, since } }
        : { reason: `built-in ${tool}: ${files.join(', ')}`, ends: { id, files } }
      await checkpoint(forge, { ...request, actor: session })
      return error === undefined ? undefined : told([await explainMiss(forge, this.#event, error)])
    })
  }

  /** No other hook of Claude Code hears of an edit whose text was not found. */
  async #afterBatch(): Promise<Fields | undefined> {
    const { cwd, payload, host } = this.#event
    const { project } = this.#options
    const misses = listOf(payload.tool_calls).filter(({ tool_response }) =>
      NOT_FOUND.test(stringOf(tool_response) ?? ''),
    )
    if (misses.length === 0) return undefined
    return this.#use(otherWorktree(project, cwd) ?? project, async (forge) => {
      const explaining = misses.map((call) =>
        explainMiss(forge, readEvent(call, host, cwd), String(call.tool_response)),
      )
      return told(await Promise.all(explaining))
    })
  }

  /** A request for approval has no id. */
  #approvalNote(): string {
    return `approval in ${this.#event.session} of ${this.#command()}`
  }

  /** The hook before a call runs before its approval, and a person may work on while they are asked. */
  #realStart(): number | undefined {
    const { duration_ms } = this.#event.payload
    if (typeof duration_ms !== 'number' || !this.#notes.take(this.#approvalNote())) return undefined
    return Date.now() - duration_ms - HOOK_DELAY_MS
  }

  #command(): string | undefined {
    const { host, tool, input } = this.#event
    return editToolOf(host, tool) ? undefined : stringOf(input.command)
  }

  /** Each worktree has a ledger of its own, and the prompt may have been given in another. */
  async #carryTurnTo(root: string): Promise<void> {
    const name = `turn of ${this.#event.session}`
    const told = this.#notes.read(name)
    if (told[0] === undefined || told.some((note) => note.root === root)) return
    const { root: origin, key } = told[0] as { root: string; key: string }
    // The session may have removed the worktree on leaving it.
    const { turn } = existsSync(origin)
      ? await this.#use(origin, async (forge) => outcomeOf(await forge.perform('presentTurn', {})))
      : {}
    const start = { prompt: turn?.prompt, key }
    await this.#use(root, async (forge) => outcomeOf(await forge.perform('turn', start)))
    this.#notes.add(name, { root })
  }

  #checkpoint(root: string, request: CheckpointRequest): Promise<void> {
    return this.#use(root, (forge) => checkpoint(forge, request))
  }

  #use<Result>(root: string, work: (forge: Forge) => Promise<Result>): Promise<Result> {
    const host = { actor: this.#event.session }
    return this.#options.withForge(root, (forge) => work(forge.with({ host })))
  }
}

type CheckpointRequest = OperationInput<'checkpoint'>

async function checkpoint(forge: Forge, request: CheckpointRequest): Promise<void> {
  const { status, note } = outcomeOf(
    await forge.perform('checkpoint', { ...request, automatic: true }),
  )
  if (status === 'paused') throw new ToolError('PAUSED', note ?? 'No checkpoint was taken.')
}

/** The ledger knows a file by its real path, in the letter case that is on disk. */
function nameIn({ workspace }: Forge, path: string): string {
  const real = (it: string): string =>
    existsSync(it) || dirname(it) === it
      ? realpathSync.native(it)
      : join(real(dirname(it)), basename(it))
  return relative(workspace.root, real(path)).replaceAll(sep, '/')
}

async function explainMiss(forge: Forge, event: HookEvent, error: string) {
  if (!NOT_FOUND.test(error)) return undefined
  return (await import('./rescue.ts')).whatIsThere(forge.context(), event)
}

function told(texts: (string | undefined)[]): Fields | undefined {
  const additionalContext = texts.filter(Boolean).join('\n')
  return additionalContext === '' ? undefined : { additionalContext }
}

function outcomeOf<Value>(result: CallResult<Value>): Value {
  if (result.isError) throw new ToolError(result.code, result.text)
  return result.value
}
