import type { ToolResult } from '@forge/trace-format'
import { AGENT_DEFAULTS, beginCall, openTraceWriter, toBaseCalls } from '@forge/trace-format'
import type { HostRuntime } from './console/protocol.ts'

export interface RecorderOptions {
  root: string
  /** The host's name. */
  origin: string
  /** The name under which the ledger knows the agent, so that a fork can undo its edits. */
  actor?: string | undefined
  onWarning?: (message: string) => void
}

export interface RecordedCall {
  event(kind: string, payload: unknown): void
  /**
   * Give the value of a Forge tool as `structured`: a replay follows batch ids and cursors by it.
   * `notRun` says why the host refused or cancelled the call, which a replay then skips.
   */
  end(result: ToolResult, notRun?: string): void
}

export interface Recorder {
  /** `tool` is one of Forge's, or the host's own, such as `read` or `bash`. */
  begin(tool: string, args: unknown): RecordedCall
  /** Makes a runtime of base tools record its calls too: what a person does is a part of the run. */
  including<Runtime extends HostRuntime>(runtime: Runtime): Runtime
  /** For a host whose workspace or session has changed. */
  moveTo(root: string, actor?: string): void
  close(): void
}

/** Records any host's calls as a trace. A failure to write ends the recording, never a call. */
export async function openRecorder(file: string, options: RecorderOptions): Promise<Recorder> {
  const { root, origin, actor, onWarning } = options
  const header = { root, origin, actor, defaults: AGENT_DEFAULTS }
  const writer = await openTraceWriter(file, header, { onWarning })
  let open = true

  function close(): void {
    if (open) writer.close()
    open = false
  }

  function append(...records: Parameters<typeof writer.append>): void {
    try {
      if (open) writer.append(...records)
    } catch (error) {
      close()
      onWarning?.(`recording to ${file} has stopped: ${(error as Error).message}`)
    }
  }

  function beginOwn(tool: string, args: unknown): RecordedCall {
    const log = beginCall(tool, args)
    return { event: log.event, end: (result, notRun) => append(...log.end(result, notRun)) }
  }

  function including<Runtime extends HostRuntime>(runtime: Runtime): Runtime {
    const run = runtime.call.bind(runtime)
    const call: HostRuntime['call'] = async (tool, args, caller) => {
      const recorded = beginOwn(tool, args)
      const emit = (kind: string, payload: unknown) => {
        recorded.event(kind, payload)
        caller.emit(kind, payload)
      }
      let denied: string | undefined
      const ask: typeof caller.ask = async (request) => {
        const answer = await caller.ask(request)
        if (!answer.granted) denied = 'denied by the user'
        return answer
      }
      const result = await run(tool, args, { ...caller, emit, ask })
      recorded.end(result, caller.signal.aborted ? 'cancelled by the user' : denied)
      return result
    }
    return Object.assign(runtime, { call })
  }

  function begin(tool: string, args: unknown): RecordedCall {
    if (tool.startsWith('ff_')) return beginOwn(tool, args)
    // A host's own tool replays as a base tool, whose text and events are not the host's.
    const end: RecordedCall['end'] = (result, not_run) =>
      append(
        ...toBaseCalls({ name: tool, input: args, result }).map((call) => ({
          kind: 'tool_call',
          ...call,
          result,
          not_run,
          imported: true,
        })),
      )
    return { event() {}, end }
  }

  function moveTo(folder: string, session = actor): void {
    append({ kind: 'meta', meta: { ...header, root: folder, actor: session } })
  }

  return { begin, including, moveTo, close }
}
