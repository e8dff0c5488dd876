// A scripted model on loopback, in the streaming formats of the four providers that the agents expect.
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

/** A call of the model, a file that a person saves meanwhile, or a subagent's last words. */
export type Step = Call | { save: string; content: string } | 'answer'

export interface Call {
  tool: string
  input: unknown
}

export interface Request {
  body: string
  /** When it arrived, in milliseconds. */
  time: number
}

const LAST_WORDS = 'The script has ended.'
const USAGE = { input_tokens: 1, output_tokens: 1, total_tokens: 2 }

type Format = (call: Call | undefined, id: string) => Record<string, unknown>[]

const anthropic: Format = (call, id) => [
  {
    type: 'message_start',
    message: { id: `msg_${id}`, type: 'message', role: 'assistant', content: [], usage: USAGE },
  },
  {
    type: 'content_block_start',
    index: 0,
    content_block: call
      ? { type: 'tool_use', id: `toolu_${id}`, name: call.tool, input: {} }
      : { type: 'text', text: '' },
  },
  {
    type: 'content_block_delta',
    index: 0,
    delta: call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: LAST_WORDS },
  },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage: USAGE },
  { type: 'message_stop' },
]

const responses: Format = (call, id) => [
  { type: 'response.created', response: { id } },
  {
    type: 'response.output_item.done',
    item: call
      ? { type: 'custom_tool_call', call_id: `call_${id}`, name: call.tool, input: call.input }
      : {
          type: 'message',
          role: 'assistant',
          content: [{ type: 'output_text', text: LAST_WORDS }],
        },
  },
  { type: 'response.completed', response: { id, usage: USAGE } },
]

const completions: Format = (call, id) => {
  const invocation = call && { name: call.tool, arguments: JSON.stringify(call.input) }
  const delta = invocation
    ? { tool_calls: [{ index: 0, id: `call_${id}`, type: 'function', function: invocation }] }
    : { content: LAST_WORDS }
  return [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: call ? 'tool_calls' : 'stop' }] },
  ]
}

const gemini: Format = (call) => {
  const part = call ? { functionCall: { name: call.tool, args: call.input } } : { text: LAST_WORDS }
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }]
}

/** By a part of the request's path. */
const FORMATS = {
  '/messages?': anthropic,
  '/responses': responses,
  '/chat/completions': completions,
  ':streamGenerateContent': gemini,
}

/** Answers each request that offers tools with the next call, and any other with a sentence. */
export async function startModel(steps: readonly Step[], port: number) {
  const requests: Request[] = []
  const ahead = [...steps]

  function nextCall(): Call | undefined {
    const step = ahead.shift()
    if (step === 'answer') return undefined
    if (step === undefined || 'tool' in step) return step
    writeFileSync(step.save, step.content)
    return nextCall()
  }

  const server = createServer(async (incoming, response) => {
    const time = performance.now()
    const body = await text(incoming)
    const format = Object.entries(FORMATS).find(([part]) => incoming.url?.includes(part))?.[1]
    if (!format) return void response.writeHead(404).end()
    const offersTools = /"tools":\[\{/.test(body)
    if (offersTools) requests.push({ body, time })
    const events = format(offersTools ? nextCall() : undefined, `${Date.now()}_${requests.length}`)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of events) {
      response.write(
        `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
      )
    }
    response.end(format === completions ? 'data: [DONE]\n\n' : '')
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return requests
}
