import { randomBytes } from 'node:crypto'
import type { Job, OnOutput } from '@forge/run'
import { badArguments, clamped, fileText, ToolError } from '@forge/tools/kit'
import type { ToolResult } from '@forge/trace-format'
import * as z from 'zod'
import { type BaseCall, baseTool, demand, either, jsonResult } from './base-tool.ts'
import type { Approved } from './commands.ts'
import { firstBytes } from './text.ts'

const MAX_OUTPUT_BYTES = 256 * 1024
const MAX_INPUT_BYTES = 2 ** 20
const MAX_TIMEOUT_MS = 2 ** 31 - 1
const BYTES_PER_TOKEN = 4
const INTERRUPT = '\u0003'

const commandOptions = {
  workdir: z.string().optional(),
  login: z.boolean().optional().describe('Run in bash -lc.'),
  // Only by name: an approval shows the command, and would not show a shell of the caller's making.
  shell: z.enum(['sh', 'bash', 'zsh', 'powershell']).optional(),
  sandbox_permissions: z
    .enum(['use_default', 'require_escalated', 'with_additional_permissions'])
    .optional()
    .describe('require_escalated asks to leave the sandbox.'),
  justification: z.string().optional(),
}

const waitOptions = {
  yield_time_ms: clamped(0, 30_000).default(250),
  max_output_tokens: z.int().min(1).default(10_000),
}

const shellSchema = z.object({
  command: z.string().optional(),
  cmd: z.string().optional().describe('Same as command.'),
  ...commandOptions,
  cwd: z.string().optional().describe('Same as workdir.'),
  timeout_ms: z.number().positive().optional().describe('Default 10,000.'),
  timeout_sec: z.number().positive().optional(),
  description: z.string().optional().describe('Same as justification.'),
  run_in_background: z.boolean().optional().describe('Start it as exec_command does.'),
})

type CommandArguments = z.output<typeof shellSchema>
type WaitArguments = z.output<z.ZodObject<typeof waitOptions>>

export const shellCommand = baseTool({
  name: 'shell_command',
  description: 'Run a shell command to its end.',
  schema: shellSchema,
  needs: 'run',
  async run(args, call) {
    const approved = await approve(args, call)
    if (args.run_in_background)
      return startJob(approved, false, z.object(waitOptions).parse({}), call)
    const timeout = args.timeout_sec ? args.timeout_sec * 1000 : (args.timeout_ms ?? 10_000)
    return call.commands.recorded(call, approved.command, () => runToEnd(approved, timeout, call))
  },
})

export const bash = { ...shellCommand, name: 'Bash', description: 'Same as shell_command.' }

export const execCommand = baseTool({
  name: 'exec_command',
  description: 'Start a command and return its output so far. If it goes on, it gets a session_id.',
  schema: z.object({
    cmd: z.string().optional(),
    command: z.string().optional().describe('Same as cmd.'),
    tty: z.boolean().default(true),
    ...waitOptions,
    ...commandOptions,
  }),
  needs: 'run',
  run: async (args, call) => startJob(await approve(args, call), args.tty, args, call),
})

export const writeStdin = baseTool({
  name: 'write_stdin',
  description: 'Send text to a running command, or with none just wait. \\u0003 ends it.',
  schema: z.object({
    session_id: z.int(),
    chars: fileText().optional(),
    input: fileText().optional().describe('Same as chars.'),
    ...waitOptions,
  }),
  needs: 'run',
  async run({ session_id: id, chars, input, ...wait }, call) {
    const text = either({ chars, input }) ?? ''
    const job = call.commands.find(id)
    checkInput(job, id, text)
    if (text !== '' && text !== INTERRUPT) {
      await demand(call, { kind: 'input', subject: text, reason: `input for: ${job.command}` })
    }
    return call.commands.recorded(call, job.command, async () => {
      const startedAt = performance.now()
      job.listener = forwarder(call, id)
      if (text === INTERRUPT) await job.interrupt()
      else if (text !== '') job.write(text)
      await job.wait(wait.yield_time_ms, call.signal)
      job.listener = undefined
      return report(job, id, startedAt, wait)
    })
  },
})

function approve(args: CommandArguments, call: BaseCall): Promise<Approved> {
  const command = either({ command: args.command, cmd: args.cmd })
  if (command === undefined) throw badArguments('command is required; send it as a string.')
  const request = {
    command,
    workdir: either({ workdir: args.workdir, cwd: args.cwd }),
    shell: args.shell,
    login: args.login,
    escalate: args.sandbox_permissions === 'require_escalated',
    justification: args.justification ?? args.description,
  }
  return call.commands.approve(request, call)
}

async function runToEnd(
  approved: Approved,
  timeoutMs: number,
  call: BaseCall,
): Promise<ToolResult> {
  call.signal.throwIfAborted()
  const job = await call.commands.start(approved, false)
  const output = { stdout: '', stderr: '', pty: '' }
  const forward = forwarder(call, null)
  job.listener = (stream, text) => {
    if (output[stream].length < MAX_OUTPUT_BYTES) output[stream] += text
    forward(stream, text)
  }
  await job.wait(Math.min(timeoutMs, MAX_TIMEOUT_MS), call.signal)
  const unfinished = job.exitCode === undefined
  if (unfinished) await job.kill()
  job.listener = undefined

  const shown = firstBytes(output.stdout + output.stderr, MAX_OUTPUT_BYTES)
  const cut = job.bytes > MAX_OUTPUT_BYTES ? `\n… truncated: ${job.bytes} bytes in all …` : ''
  const why = call.signal.aborted ? 'cancelled' : `timed out after ${timeoutMs} ms`
  const ending = `${unfinished ? `\n${why}` : ''}\nexit=${job.exitCode}`
  const content = `${shown}${cut}${ending}\n[subprocess shell (sandbox=${approved.sandbox})]`
  return { content, is_error: unfinished || job.exitCode !== 0 }
}

function startJob(approved: Approved, tty: boolean, wait: WaitArguments, call: BaseCall) {
  return call.commands.recorded(call, approved.command, async () => {
    call.signal.throwIfAborted()
    const job = await call.commands.start(approved, tty)
    // The session id is known only once the job has outlasted the call.
    const chunks: Parameters<OnOutput>[] = []
    job.listener = (...chunk) => {
      if (job.bytes <= MAX_OUTPUT_BYTES) chunks.push(chunk)
    }
    await job.wait(wait.yield_time_ms, call.signal)
    if (call.signal.aborted) await job.kill()
    job.listener = undefined
    const id = job.exitCode === undefined ? call.commands.keep(job) : null
    const forward = forwarder(call, id)
    for (const chunk of chunks) forward(...chunk)
    return report(job, id, job.startedAt, wait)
  })
}

function checkInput(job: Job, id: number, text: string): void {
  // An end that nobody has seen yet is still reported, to a call that only waits.
  if (job.exitCode !== undefined && (text !== '' || job.endReported)) {
    throw new ToolError('NO_SESSION', `Session ${id} has ended with code ${job.exitCode}.`)
  }
  if (Buffer.byteLength(text) > MAX_INPUT_BYTES) throw badArguments('Send at most 1 MiB at a time.')
  if (text !== '' && text !== INTERRUPT && !job.tty) {
    throw badArguments(`Session ${id} has no tty, so it takes no input. Start it with tty: true.`)
  }
}

/** Turns output into events, up to a bound: a trace holds each of them. */
function forwarder(call: BaseCall, id: number | null): OnOutput {
  let sent = 0
  return (stream, chunk) => {
    if (sent < MAX_OUTPUT_BYTES) call.emit('exec_output_delta', { session_id: id, stream, chunk })
    sent += chunk.length
  }
}

function report(job: Job, id: number | null, startedAt: number, wait: WaitArguments): ToolResult {
  const { exitCode } = job
  job.endReported = exitCode !== undefined
  const value = {
    chunk_id: randomBytes(3).toString('hex'),
    wall_time_seconds: Math.round(performance.now() - startedAt) / 1000,
    ...(exitCode === undefined ? { session_id: id } : { exit_code: exitCode }),
    original_token_count: Math.ceil(job.bytes / BYTES_PER_TOKEN),
    output: withoutMiddle(job, wait.max_output_tokens * BYTES_PER_TOKEN),
  }
  return jsonResult(value, Boolean(exitCode))
}

function withoutMiddle(job: Job, maxBytes: number): string {
  const { text } = job.read()
  if (job.bytes <= maxBytes && job.bytes === Buffer.byteLength(text)) return text
  const half = Math.floor(Math.min(maxBytes, Buffer.byteLength(text)) / 2)
  const head = firstBytes(text, half)
  const tail = Buffer.from(text)
    .subarray(-half)
    .toString()
    .replace(/^\ufffd+/, '')
  const omitted = job.bytes - Buffer.byteLength(head + tail)
  return `${head}\n… ${Math.ceil(omitted / BYTES_PER_TOKEN)} tokens truncated …\n${tail}`
}
