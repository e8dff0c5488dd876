import { placed } from '../errors.ts'
import type { ToolResult } from '../records.ts'
import type { CallQueue } from './call-queue.ts'
import { type Fields, fieldsOf, listOf, parseLoosely, stringOf, textOf } from './entries.ts'
import { collectCalls, type Importer } from './importer.ts'

const NEWEST_KNOWN_VERSION = 4

/** Errors that come from the host's policy or the user, and not from the tool. */
const REFUSAL_CODE =
  /ABORTED|^FS_(?:NOT_OBSERVED|STALE_VERSION|SANDBOX_DENIED)$|^(?:CANCELLED|NOT_APPROVED)$/
const REFUSAL_TEXT = /^Error: (?:the user rejected|.* requires approval)/

export const dsh: Importer = {
  origin: 'dsh',
  recognises: ({ type, version }) =>
    (type === 'session' && typeof version === 'number') || type === 'tool/call',
  isTurn: ({ type }) => /^(?:user|assistant|turn)\//.test(String(type)),
  rootOf: (fields) => (fields.type === 'session' ? stringOf(fields.cwd) : undefined),
  calls: (file, options) =>
    collectCalls(file, options, ({ fields, line }, queue) => {
      if (fields.type === 'session' && Number(fields.version) > NEWEST_KNOWN_VERSION) {
        const problem = `session format ${fields.version} is newer than this importer`
        options.onWarning?.(placed(file, `${problem}; calls may be missing`, line))
      }
      read(fields, queue)
    }),
}

function read({ type, data: rawData, surfaceOp }: Fields, queue: CallQueue): void {
  const data = fieldsOf(rawData)
  switch (type) {
    case 'tool/call':
      addCall(data.callId, data, queue)
      break
    case 'tool/result':
      // A replacement is the shortened copy that compaction shows to the model.
      if ((surfaceOp ?? 'append') === 'append') readResult(data, queue)
      break
    case 'tool/ptc-dispatch-start':
    case 'tool/code-dispatch-start':
      addInnerCall(data, queue)
      break
    case 'tool/ptc-dispatch':
    case 'tool/code-dispatch': {
      const started = queue.find(stringOf(data.subCallId) ?? '')
      if (!started || started.result) addInnerCall(data, queue)
      settle(data.subCallId, data, data.error, queue)
    }
  }
}

function addCall(id: unknown, data: Fields, queue: CallQueue): void {
  const name = stringOf(data.name)
  if (name) queue.add({ id: stringOf(id) ?? '', name, input: parseLoosely(data.arguments) })
}

function addInnerCall(data: Fields, queue: CallQueue): void {
  const outerId = data.parentCallId ?? data.rootCallId ?? stringOf(data.subCallId)?.split(':')[0]
  const outer = queue.find(stringOf(outerId) ?? '')
  if (outer) outer.replaced = true
  addCall(data.subCallId, data, queue)
}

function readResult(data: Fields, queue: CallQueue): void {
  const message = fieldsOf(data.message)
  // Before version 4 the fields are one level down.
  const body = 'toolCallId' in message ? message : (listOf(message.content)[0] ?? {})
  settle(body.toolCallId, body, data.error, queue)
}

function settle(id: unknown, body: Fields, error: unknown, queue: CallQueue): void {
  const callId = stringOf(id) ?? ''
  const shown = { content: textOf(body.content), is_error: body.isError === true }
  const code = stringOf(fieldsOf(error).code)
  const { result, notRun } = readDshResult(queue.find(callId)?.name ?? '', shown, code)
  const call = queue.settle(callId, result)
  if (call && notRun) call.notRun = notRun
  if (call && !shown.is_error) call.ran = true
}

/** A DSH result as a trace holds it, and why a replay should skip the call, if it should. */
export function readDshResult(
  tool: string,
  result: ToolResult,
  errorCode?: string,
): { result: ToolResult; notRun?: string } {
  if (result.is_error) {
    // Forge's own tools give their code at the end of the message.
    const code = errorCode ?? /\[(\w+)\]$/.exec(result.content.slice(-40))?.[1] ?? ''
    if (REFUSAL_CODE.test(code)) {
      return { result, notRun: `refused or cancelled by the host (${code})` }
    }
    if (REFUSAL_TEXT.test(result.content)) return { result, notRun: 'not approved' }
  }
  // DSH reports a command's failure in the text alone; the base tool's result is an error.
  const failed = tool === 'bash' && /\[exit code: -?[1-9]\d*\]\s*$/.test(result.content.slice(-40))
  return { result: failed ? { ...result, is_error: true } : result }
}
