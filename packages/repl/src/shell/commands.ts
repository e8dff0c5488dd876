import { statSync } from 'node:fs'
import type { Command } from '@forge/run'
import { confine, Job, type Launch, Reaper, type Sandbox } from '@forge/run'
import type { ToolContext } from '@forge/tools/kit'
import { badArguments, ToolError } from '@forge/tools/kit'
import { resolveForRead } from '@forge/workspace'
import type { CallContext } from '../runtime.ts'
import { demand } from './base-tool.ts'

export interface CommandRequest {
  command: string
  workdir: string | undefined
  shell: string | undefined
  login: boolean | undefined
  /** The caller asks to leave the sandbox. */
  escalate: boolean
  justification: string | undefined
}

export interface Approved {
  command: string
  launch: Launch
  sandbox: Sandbox
}

/** One console's commands: their approval, sandbox, record in the ledger, and lifetime. */
export class Commands {
  sandbox: Sandbox
  readonly #root: string
  readonly #warn: (message: string) => void
  readonly #reaper = new Reaper()
  /** Jobs that outlasted their call, by session id. */
  readonly #background = new Map<number, Job>()
  readonly #running = new Set<Job>()
  #lastId = 0
  #lastNote: string | undefined
  #used = false

  constructor(root: string, sandbox: Sandbox, warn: (message: string) => void) {
    this.#root = root
    this.sandbox = sandbox
    this.#warn = warn
  }

  /** Throws unless the command may run, and else says how. */
  async approve(request: CommandRequest, call: ToolContext & CallContext): Promise<Approved> {
    const { command, justification } = request
    if (command.includes('\0')) throw badArguments('The command holds a NUL character. Remove it.')
    const { real: cwd, file } = workingFolder(call, request.workdir)
    const unsandboxed = request.escalate && this.sandbox !== 'off'
    const place = file === '.' ? 'the workspace' : file
    const reason = `${justification ?? 'a shell command'} (in ${place})`
    await this.#ask(call, command, reason, unsandboxed)

    const sandbox = unsandboxed ? 'off' : this.sandbox
    const launch = { argv: shellFor(request), cwd, env: { ...process.env, ...this.#reaper.mark } }
    return { command, sandbox, launch: confine(launch, sandbox, this.#root) }
  }

  /** The same leave and sandbox for code that one of Forge's own tools runs. */
  async authorize(command: Command, reason: string, caller: CallContext): Promise<Command> {
    // `reason` names the code. The command line is the same for all of it, so it is no basis for leave.
    await this.#ask(caller, reason, `in a new ${command.argv[0]} process`, false)
    const { argv, env } = confine({ ...command, env: process.env }, this.sandbox, this.#root)
    if (this.sandbox !== 'restricted') return { ...command, argv }
    // A command's variables are added to Forge's, so each of the others is removed by name.
    const removed = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]))
    return { ...command, argv, env: { ...removed, ...env, ...command.env } }
  }

  /** Runs `work` between two checkpoints, so that what it changes becomes one batch. */
  async recorded<Result>(context: ToolContext, command: string, work: () => Promise<Result>) {
    const { aroundCommand } = await import('@forge/tools/builtins')
    const { result, note } = await aroundCommand(
      context,
      { command, actor: context.host.actor },
      work,
    )
    // The result's text is fixed by the trace format, so what cannot be undone is said beside it.
    if (note && note !== this.#lastNote) this.#warn(note)
    this.#lastNote = note
    return result
  }

  async start({ command, launch }: Approved, tty: boolean): Promise<Job> {
    const job = new Job(command, this.#reaper)
    this.#used = true
    await job.start(launch, tty)
    for (const each of this.#running) if (each.exitCode !== undefined) this.#running.delete(each)
    this.#running.add(job)
    return job
  }

  /** Gives a job that goes on after its call a session id. */
  keep(job: Job): number {
    this.#background.set(++this.#lastId, job)
    return this.#lastId
  }

  find(id: number): Job {
    const job = this.#background.get(id)
    if (job) return job
    throw new ToolError('NO_SESSION', `There is no session ${id}. exec_command starts one.`)
  }

  list() {
    return [...this.#background]
      .filter(([, job]) => job.exitCode === undefined)
      .map(([id, { command, tty, startedAt }]) => {
        return { id, command, tty, seconds: Math.round((performance.now() - startedAt) / 1000) }
      })
  }

  /** Ends every job and whatever the commands left behind. Returns the number of jobs. */
  async stopAll(context: ToolContext): Promise<number> {
    if (!this.#used) return 0
    const running = [...this.#running].filter((job) => job.exitCode === undefined)
    await Promise.all(running.map((job) => job.kill()))
    await this.#reaper.killAll()
    // Background jobs may have written since their last call.
    if (this.#background.size > 0) await this.recorded(context, 'stop', async () => {})
    return running.length
  }

  #ask(caller: CallContext, command: string, reason: string, unsandboxed: boolean) {
    caller.emit('exec_approval_request', { command, reason, unsandboxed })
    return demand(caller, { kind: 'command', subject: command, reason, unsandboxed })
  }
}

function workingFolder(context: ToolContext, workdir = '.') {
  const folder = resolveForRead(context, workdir)
  if (!folder.inside) {
    throw new ToolError('OUTSIDE_WORKSPACE', `workdir ${workdir} is outside the workspace.`)
  }
  if (!statSync(folder.real, { throwIfNoEntry: false })?.isDirectory()) {
    throw badArguments(`workdir ${workdir} is not a folder. Name one that exists.`)
  }
  return folder
}

function shellFor({ command, shell, login }: CommandRequest): string[] {
  if (shell === 'powershell') {
    const program = process.platform === 'win32' ? 'powershell.exe' : 'pwsh'
    // Encoded, the script needs no quoting, which differs between platforms.
    const script = Buffer.from(command, 'utf16le').toString('base64')
    return [program, '-NoProfile', '-NonInteractive', '-EncodedCommand', script]
  }
  if (login) return [shell ?? 'bash', '-lc', command]
  if (shell) return [shell, '-c', command]
  if (process.platform === 'win32') return ['cmd.exe', '/d', '/s', '/c', `"${command}"`]
  return ['/bin/sh', '-c', command]
}
