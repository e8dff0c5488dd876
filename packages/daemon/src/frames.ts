// The wire: a byte for the kind, four for the length, then the payload. `crates/client` speaks it too.
import type { Socket } from 'node:net'

export const Kind = {
  // From a client. A connection carries one call at a time, and closing it cancels that call.
  command: 'C',
  question: 'Q',
  input: 'I',
  readerGone: 'G',
  status: 'S',
  stop: 'T',
  // From the process.
  output: 'O',
  errorOutput: 'E',
  wantsInput: 'R',
  exit: 'X',
  answer: 'A',
  /** The client is to do the work itself. */
  declined: 'D',
  /** Sent when a call begins, and every second during it. */
  alive: '.',
} as const

/** After this long without a frame, a client does the work itself, unless its call is at work. */
export const SILENCE_MS = 4000

const HEAD_BYTES = 5

export function frame(kind: string, payload: string | Uint8Array = ''): Buffer {
  const length = Buffer.byteLength(payload)
  const bytes = Buffer.allocUnsafe(HEAD_BYTES + length)
  bytes.write(kind, 'latin1')
  bytes.writeUInt32LE(length, 1)
  if (typeof payload === 'string') bytes.write(payload, HEAD_BYTES)
  else bytes.set(payload, HEAD_BYTES)
  return bytes
}

/** Calls `handle` for each whole frame. One that is cut short by the connection's end is dropped. */
export function onFrames(socket: Socket, handle: (kind: string, payload: Buffer) => void): void {
  let chunks: Buffer[] = []
  let held = 0
  let needed = HEAD_BYTES
  socket.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    held += chunk.length
    if (held < needed) return
    let rest = chunks.length === 1 ? chunk : Buffer.concat(chunks)
    for (;;) {
      needed = HEAD_BYTES + (rest.length < HEAD_BYTES ? 0 : rest.readUInt32LE(1))
      if (rest.length < needed) break
      handle(rest.toString('latin1', 0, 1), rest.subarray(HEAD_BYTES, needed))
      rest = rest.subarray(needed)
    }
    chunks = rest.length > 0 ? [rest] : []
    held = rest.length
  })
}

export interface CommandRequest {
  build: string
  cwd: string
  /** A client in a container may know another folder by the same path. */
  cwdInode: string
  /** Its table of mounts, for the same reason. */
  mounts: string
  isTerminal: boolean
  isErrorTerminal: boolean
  args: readonly string[]
  env: Readonly<Record<string, string | undefined>>
}

export function encodeCommand(request: CommandRequest): string {
  const { build, cwd, cwdInode, mounts, isTerminal, isErrorTerminal, args, env } = request
  const terminals = `${Number(isTerminal)}${Number(isErrorTerminal)}`
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`)
  return [build, cwd, cwdInode, mounts, terminals, args.length, ...args, ...variables].join('\0')
}

export function decodeCommand(payload: Buffer): CommandRequest {
  const fields = payload.toString().split('\0')
  const [build = '', cwd = '', cwdInode = '', mounts = '', terminals = '', count] = fields.splice(
    0,
    6,
  )
  const args = fields.splice(0, Number(count))
  const env: Record<string, string> = Object.create(null)
  for (const field of fields) {
    const end = field.indexOf('=')
    env[field.slice(0, end)] = field.slice(end + 1)
  }
  const [isTerminal, isErrorTerminal] = [terminals[0] === '1', terminals[1] === '1']
  return { build, cwd, cwdInode, mounts, isTerminal, isErrorTerminal, args, env }
}
