import type { IncomingMessage, ServerResponse } from 'node:http'
import { explain } from '@forge/tools'
import * as z from 'zod'

const MAX_BODY_BYTES = 64 * 1024

const STATUS_BY_CODE: [status: number, codes: string][] = [
  [400, 'BAD_ARGUMENTS INVALID_ARGUMENT OUTSIDE_WORKSPACE NOTHING_MATCHES'],
  [403, 'FS_SANDBOX_DENIED'],
  [404, 'NO_LEDGER UNKNOWN_BATCH UNKNOWN_NODE UNKNOWN_PROJECT UNKNOWN_TASK UNKNOWN_REPORT'],
  [409, 'CURSOR_INVALID CURSOR_STALE CURSOR_EXPIRED'],
  [409, 'REVISION_CONFLICT ARCHIVED TASKS_UNFINISHED DUPLICATE_LINK MISSING_LINK'],
  [409, 'PLAN_CHANGED FILE_CHANGED SYMBOLIC_LINK NOT_A_FILE SNAPSHOT_UNREADABLE'],
  [409, 'LOCK_TIMEOUT RECOVERY_PENDING RECOVERY_BLOCKED'],
  [503, 'UNLOADED REMOTE_FILES'],
]

export class HttpError extends Error {
  override readonly name = 'HttpError'
  readonly status: number
  /** Given to the refusals that a person meets on the page, which rewords them. */
  readonly code: string | undefined

  constructor(status: number, message: string, code?: string) {
    super(message)
    this.status = status
    this.code = code
  }
}

/** A query's parameters, or a body's properties. */
export type Input = Record<string, unknown>

export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input)
  if (error === undefined) return data
  const faults = error.issues.map(({ path, message }) => [...path, message].join(': '))
  throw new HttpError(400, faults.join('; '))
}

/** A whole number in a query. */
export function digits(min: number, max = Number.MAX_SAFE_INTEGER) {
  return z
    .string()
    .regex(/^\d+$/, 'expected a whole number')
    .transform(Number)
    .pipe(z.int().min(min).max(max))
}

/** Turns away other sites, and those that reach this machine under a name of their own. */
export function assertSameOrigin({ headers, method, socket }: IncomingMessage): void {
  const host = URL.parse(`http://${headers.host ?? ''}`)
  const listening = socket.localAddress?.replace(/^::ffff:/, '')
  const names = ['localhost', '127.0.0.1', '[::1]', listening, `[${listening}]`]
  if (host?.username !== '' || !names.includes(host.hostname)) {
    throw new HttpError(403, 'The Host header must name loopback or the listening address.')
  }
  const isOptional = headers.origin === undefined && method !== 'POST'
  if (!isOptional && headers.origin !== host.origin) {
    throw new HttpError(403, `The Origin header must be ${host.origin}.`)
  }
}

export function urlOf(request: IncomingMessage): URL {
  const url = URL.parse(request.url ?? '', 'http://localhost')
  if (url === null) throw new HttpError(400, 'The address is not valid.')
  return url
}

/** An empty parameter is one that a form left blank. */
export function queryOf({ searchParams }: URL): Input {
  return Object.fromEntries([...searchParams].filter(([, value]) => value !== ''))
}

export async function bodyOf(request: IncomingMessage): Promise<Input> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new HttpError(400, 'Send Content-Type: application/json.')
  }
  const chunks: Buffer[] = []
  let bytes = 0
  // Read to the end, because a client that is still sending would not see the refusal.
  for await (const chunk of request) {
    bytes += chunk.length
    if (bytes <= MAX_BODY_BYTES) chunks.push(chunk)
  }
  if (bytes > MAX_BODY_BYTES) throw new HttpError(400, 'The body is over 64 KiB. Shorten the text.')
  try {
    return z.looseObject({}).parse(JSON.parse(Buffer.concat(chunks).toString()))
  } catch {
    throw new HttpError(400, 'The body must be a JSON object.')
  }
}

export function send(
  response: ServerResponse,
  status: number,
  type: string,
  body: string | Buffer,
) {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  })
  response.end(body)
}

export function sendFailure(response: ServerResponse, error: unknown): void {
  const { status, code, message } = error instanceof HttpError ? error : httpErrorOf(error)
  send(response, status, 'application/json', JSON.stringify({ ok: false, error: message, code }))
}

function httpErrorOf(error: unknown): HttpError {
  const { code, message } = explain(error)
  const [status] = STATUS_BY_CODE.find(([, codes]) => codes.split(' ').includes(code)) ?? []
  return status ? new HttpError(status, message, code) : new HttpError(500, message, code)
}
