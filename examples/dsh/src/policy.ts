// DSH's rules, applied to Forge's own reads, writes and processes. The host's filesystem service
// cannot delete, move or write bytes, so Forge writes by itself and asks the same questions first.
import { type Command, contains, type Host, type PlannedWrite, ToolError } from '@forge/tools'
import type { Agent, Context, FileSystem, FileTarget, SandboxPolicy } from './dsh.ts'
import { topSessionOf } from './turns.ts'

/** A tool call, a command, or a request from a page, which has no agent. */
export interface Caller {
  agent?: Agent | undefined
  signal: AbortSignal
  callId?: string
  name?: string
  /** The workspace that a page shows. It stands in for a session's. */
  pageRoot?: string
}

type Write = PlannedWrite & { target: FileTarget }

/** The variables that DSH keeps from the commands that it runs. */
const PRIVATE_VARIABLE = /^DSH_|KEY|PASSWORD|SECRET|TOKEN/i

export function hostFor(ctx: Context, caller: Caller): Host {
  return {
    actor: caller.agent ? topSessionOf(ctx, caller.agent).id : 'unknown',
    // No mode of DSH confines reads.
    mayRead: () => true,
    async observe(paths) {
      for (const path of paths) await announce(ctx, caller, await ctx.fs.resolve(path))
    },
    guardWrite: (files, write) => guardWrite(ctx, caller, files, write),
    authorizeCommand: (command, reason) => authorizeCommand(ctx, caller, command, reason),
  }
}

export function policyOf(ctx: Context, agent: Agent | undefined): SandboxPolicy | undefined {
  return ctx.get('sandboxPolicy')?.resolve({ session: agent?.session })
}

async function guardWrite<Result>(
  ctx: Context,
  caller: Caller,
  files: readonly PlannedWrite[],
  write: () => Promise<Result>,
): Promise<Result> {
  const writes: Write[] = []
  for (const file of files) writes.push({ ...file, target: await ctx.fs.resolve(file.path) })
  const keys = [...new Set(writes.map(({ target }) => target.targetKey))].sort()

  return underLocks(ctx.fs, keys, async () => {
    const policy = policyOf(ctx, caller.agent)
    checkSandbox(
      policy && { ...policy, workspaceRoot: caller.pageRoot ?? policy.workspaceRoot },
      writes,
    )
    const known: Write[] = []
    for (const one of writes) if (await checkKnown(ctx, caller, one)) known.push(one)
    caller.signal.throwIfAborted()
    const result = await write()
    // A file that the session had not read stays unread.
    for (const { target } of known) await announce(ctx, caller, target)
    return result
  })
}

function underLocks<Result>(
  fs: FileSystem,
  keys: readonly string[],
  work: () => Promise<Result>,
  taken = 0,
): Promise<Result> {
  const key = keys[taken]
  if (key === undefined || !fs.withLock) return work()
  return fs.withLock(key, () => underLocks(fs, keys, work, taken + 1))
}

function checkSandbox(policy: SandboxPolicy | undefined, writes: readonly Write[]): void {
  if (policy === undefined || policy.mode === 'danger-full-access') return
  const isInside = ({ path }: Write) => contains(policy.workspaceRoot, path)
  if (policy.mode === 'workspace-write' && writes.every(isInside)) return
  throw new ToolError(
    'FS_SANDBOX_DENIED',
    `The session's ${policy.mode} sandbox denies this change, so nothing was written. ` +
      'The built-in edit and write can ask the user for wider access.',
  )
}

/** Whether the session knows the file as it is now. Throws if it must and does not. */
async function checkKnown(ctx: Context, caller: Caller, write: Write): Promise<boolean> {
  const { target, op, unseen } = write
  // Other plugins veto a write by throwing from these events, so a new file raises one too.
  const intent = await ctx.waterfall('fs/write-intent', target, caller, () => undefined)
  if (op === 'create') return true
  const version = (await ctx.fs.stat(target))?.version
  const wasRead = intent?.kind === 'replaceIfVersion'
  const isKnown = intent === undefined || (wasRead && intent.version === version)
  if (!isKnown && !unseen) throw mustRead(caller, write, wasRead)
  if (op === 'delete' && isKnown) {
    await ctx.waterfall('fs/delete-intent', target, caller, () => undefined)
  }
  return isKnown
}

function mustRead(caller: Caller, write: Write, wasRead: boolean): ToolError {
  const cause = wasRead ? 'has changed since this session read it' : 'was not read in this session'
  const code = wasRead ? 'FS_STALE_VERSION' : 'FS_NOT_OBSERVED'
  const fact = `${write.target.displayPath} ${cause}, so nothing was written.`
  return new ToolError(code, `${fact} ${remedyFor(caller, write)}`)
}

function remedyFor({ name }: Caller, { op }: Write): string {
  if (name === 'ff_rollback') return 'Plan the rollback first, then send its planId.'
  if (name === 'ff_refactor') return 'Send the call with dryRun first, then repeat it without.'
  const read = 'Read it, then repeat the call.'
  return op === 'delete' ? `${read} For a binary file, which cannot be read, use the shell.` : read
}

async function announce(ctx: Context, caller: Caller, target: FileTarget): Promise<void> {
  const version = (await ctx.fs.stat(target))?.version
  ctx.emit(
    'fs/observed',
    target,
    version ? { kind: 'present', version } : { kind: 'absent' },
    caller,
  )
}

async function authorizeCommand(
  ctx: Context,
  caller: Caller,
  command: Command,
  reason: string,
): Promise<Command> {
  const hidden = Object.keys(process.env).filter((name) => PRIVATE_VARIABLE.test(name))
  const env = { ...Object.fromEntries(hidden.map((name) => [name, undefined])), ...command.env }
  const policy = policyOf(ctx, caller.agent)
  if (policy?.mode === 'danger-full-access') return { ...command, env }

  const sandbox = ctx.get('sandbox')
  if (!policy || !sandbox) {
    throw new ToolError('SANDBOX_UNAVAILABLE', 'This profile has no sandbox, so no code was run.')
  }
  const { argv } = await sandbox.confine(command.argv, policy, caller.signal)
  await requireApproval(ctx, caller, reason)
  return { ...command, argv, env }
}

async function requireApproval(ctx: Context, caller: Caller, reason: string): Promise<void> {
  const { agent, callId, name: toolName = 'ff_edit', signal } = caller
  const asking = agent && ctx.get('approval')?.request({ agent, toolName, callId, reason, signal })
  const outcome = (await asking) ?? 'unavailable'
  if (outcome === 'allowed-once') return
  throw new ToolError(
    'NOT_APPROVED',
    `Running code needs the user's approval, which was ${outcome}. No code was run.`,
  )
}
