// The command line's client in Node, for platforms that have no `crates/client`.
import { realpathSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { isatty } from 'node:tty'
import { crc32 } from 'node:zlib'
import { Exchange, type Reason } from './exchange.ts'
import { encodeCommand, frame, Kind } from './frames.ts'
import { ownMounts } from './view.ts'

/** What the program must know to run a command that the process did not finish. */
export interface Handover {
  reason: Reason
  /** Standard output that the reader has had already. */
  printed: { bytes: number; checksum: number }
  /** Standard input, if it has been read already. */
  input?: Buffer
}

export interface RelayOptions {
  dataDir: string
  build: string
  args: readonly string[]
}

/** Runs this process's command in the process of the nearest folder above, and gives its exit code. */
export async function relay({ dataDir, build, args }: RelayOptions): Promise<number | Handover> {
  const handover: Handover = { reason: 'absent', printed: { bytes: 0, checksum: 0 } }
  const exchange = await nearest(dataDir, namedFolder(args) ?? '.')
  if (!exchange) return handover

  const { socket } = exchange
  const { printed } = handover
  const request = encodeCommand({
    build,
    cwd: process.cwd(),
    cwdInode: `${statSync('.', { bigint: true }).ino}`,
    mounts: ownMounts(),
    isTerminal: isatty(1),
    isErrorTerminal: isatty(2),
    args,
    env: process.env,
  })
  let reading: Promise<void> | undefined
  const reply = await exchange.call(frame(Kind.command, request), (kind, payload) => {
    if (kind === Kind.errorOutput) process.stderr.write(payload)
    if (kind === Kind.wantsInput) reading = sendInput()
    if (kind !== Kind.output) return
    if (printed.bytes === 0) process.stdout.on('error', onOutputError)
    printed.bytes += payload.length
    printed.checksum = crc32(payload, printed.checksum)
    socket.pause()
    process.stdout.write(payload, () => socket.resume())
  })
  socket.destroy()
  if ('payload' in reply) return reply.payload[0] ?? 0
  await reading
  return { ...handover, reason: reply.reason }

  async function sendInput(): Promise<void> {
    handover.input = Buffer.concat(await process.stdin.toArray())
    socket.write(frame(Kind.input, handover.input))
  }

  function onOutputError(error: NodeJS.ErrnoException): void {
    if (error.code !== 'EPIPE') throw error
    socket.write(frame(Kind.readerGone))
  }
}

/** Reads what `crates/client` says in `FORGE_HANDOVER`. */
export function parseHandover(text: string): Handover {
  const [reason, bytes = 0, checksum = 0] = text.split(' ')
  return { reason: reason as Reason, printed: { bytes: Number(bytes), checksum: Number(checksum) } }
}

/** Only a hint: the process declines a command that proves to be for another repository. */
function namedFolder(args: readonly string[]): string | undefined {
  const place = args.findIndex((arg) => /^--cwd(=|$)/.test(arg))
  return args[place] === '--cwd' ? args[place + 1] : args[place]?.slice('--cwd='.length)
}

async function nearest(dataDir: string, start: string): Promise<Exchange | undefined> {
  let folder: string
  try {
    folder = realpathSync.native(start)
  } catch {
    // The program has the words for a folder that is not there.
    return undefined
  }
  for (; ; folder = dirname(folder)) {
    const exchange = await Exchange.open({ dataDir, folder })
    if (exchange || folder === dirname(folder)) return exchange
  }
}
