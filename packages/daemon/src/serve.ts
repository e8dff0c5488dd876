// The process's side: it takes the folder's lock, answers calls, and knows when to end.
import { existsSync, rmSync, statSync } from 'node:fs'
import { createServer, type Socket } from 'node:net'
import { dirname } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { fileOf, identityOf, listenAt, type Place, prepareFolder } from './address.ts'
import type { ProcessStatus } from './exchange.ts'
import { decodeCommand, frame, Kind, onFrames } from './frames.ts'
import { takeLock } from './lock.ts'
import { startPulse } from './pulse.ts'
import { RemoteCaller } from './remote-caller.ts'
import { mountsInside, ownMounts } from './view.ts'

/** What a handler throws to have the client do the work in its own process. */
export class Declined extends Error {
  override readonly name = 'Declined'
}

/** A handler that throws anything has declined: the client then meets the failure itself. */
export interface Service {
  /** Runs a command line, and leaves its code in `caller.exitCode`. */
  command(caller: RemoteCaller): Promise<void>
  /** Answers what `Link.ask` was given. Both cross as structured clones. */
  answer(question: unknown, signal: AbortSignal, surroundings?: string): Promise<unknown>
  /** Called every second. `quietMs` is 0 during a call. */
  tick?(quietMs: number): void
  /** May save what it holds. Not called once the data folder has been deleted. */
  close?(): Promise<void>
}

export interface ServeOptions extends Place {
  /** Names the program's version. A command from another ends this process. */
  build: string
  /** Ends the process after this long without a call. */
  idleMs: number
  /** Called only in the process that has won the lock. `retire` ends it in good order. */
  open(retire: () => void): Promise<Service>
}

const TICK_MS = 1000
/** How long calls in progress, and then `close`, may each hold up the end. Clients finish the rest. */
const LAST_CALLS_MS = 1500

interface Call {
  stop: AbortController
  caller?: RemoteCaller
}

/**
 * Serves until the process is idle, stopped or replaced, or its folder or socket goes. Resolves at
 * once if another process serves the folder. The program should then exit.
 */
export async function serve(options: ServeOptions): Promise<void> {
  const socketFile = fileOf(options, 'sock')
  // The starter has made this folder. If it is gone, somebody has cleaned up, and it must stay gone.
  const isCleanedUp = () => !existsSync(dirname(socketFile))
  if (isCleanedUp()) return
  prepareFolder(options)
  const release = await takeLock(options)
  if (!release) return

  const retired = Promise.withResolvers<void>()
  const folderIdentity = identityOf(options.folder)
  // Clients that come while the program loads wait for it, which is sooner than loading their own.
  const opening = Promise.withResolvers<Service>()
  const calls = new Calls(options, opening.promise, retired.resolve)
  const server = createServer((socket) => calls.accept(socket))
  await listenAt(options, server)
  const socketIdentity = identityOf(socketFile)
  const service = await options.open(retired.resolve)
  opening.resolve(service)

  const notBlocked = startPulse(options)
  const ticks = setInterval(() => {
    notBlocked()
    const hasMoved = !folderIdentity || identityOf(options.folder) !== folderIdentity
    const isUnreachable = identityOf(socketFile) !== socketIdentity
    if (hasMoved || isUnreachable || calls.quietMs >= options.idleMs) retired.resolve()
    calls.sayAlive()
    service.tick?.(calls.quietMs)
  }, TICK_MS)
  await retired.promise

  // A successor may start at once.
  if (identityOf(socketFile) === socketIdentity) rmSync(socketFile, { force: true })
  server.close()
  release()
  await briefly(calls.finish())
  clearInterval(ticks)
  if (!isCleanedUp()) await briefly(service.close?.())
}

function briefly(work: Promise<unknown> | undefined): Promise<unknown> {
  const timeUp = new Promise((resolve) => setTimeout(resolve, LAST_CALLS_MS).unref())
  return Promise.race([work, timeUp])
}

/** The calls in progress, one at most on each connection. */
class Calls {
  readonly #options: ServeOptions
  readonly #service: Promise<Service>
  readonly #mounts: string
  readonly #retire: () => void
  readonly #running = new Map<Socket, Call>()
  readonly #startedAt = Date.now()
  #answered = 0
  #lastEnd = performance.now()
  #onAllDone: (() => void) | undefined

  constructor(options: ServeOptions, service: Promise<Service>, retire: () => void) {
    this.#options = options
    this.#service = service
    this.#mounts = mountsInside(options.folder, ownMounts())
    this.#retire = retire
  }

  get quietMs(): number {
    return this.#running.size > 0 ? 0 : performance.now() - this.#lastEnd
  }

  accept(socket: Socket): void {
    socket.on('error', () => undefined).on('close', () => this.#running.get(socket)?.stop.abort())
    onFrames(socket, (kind, payload) => {
      const call = this.#running.get(socket)
      if (kind === Kind.input) call?.caller?.receiveInput(payload)
      else if (kind === Kind.readerGone) call?.stop.abort()
      else if (call) socket.destroy()
      else if (kind === Kind.command || kind === Kind.question) this.#run(socket, kind, payload)
      else if (kind === Kind.status) socket.write(frame(Kind.answer, serialize(this.#status())))
      else if (kind === Kind.stop) this.#retire()
      else socket.destroy()
    })
  }

  sayAlive(): void {
    for (const [socket, { caller }] of this.#running) {
      if (caller) caller.flush(frame(Kind.alive))
      else socket.write(frame(Kind.alive))
    }
  }

  /** Declines all further calls, and waits for those in progress. */
  finish(): Promise<void> {
    return new Promise((resolve) => {
      this.#onAllDone = resolve
      if (this.#running.size === 0) resolve()
    })
  }

  async #run(socket: Socket, kind: string, payload: Buffer): Promise<void> {
    const call: Call = { stop: new AbortController() }
    this.#running.set(socket, call)
    try {
      if (this.#onAllDone) throw new Declined()
      socket.write(frame(Kind.alive))
      if (kind === Kind.command) await this.#command(socket, payload, call)
      else await this.#question(socket, payload, call)
      this.#answered++
      // A process that only declines is of no use, and should go when its time is up.
      this.#lastEnd = performance.now()
    } catch {
      socket.write(frame(Kind.declined))
    }
    this.#running.delete(socket)
    if (this.#running.size === 0) this.#onAllDone?.()
  }

  async #command(socket: Socket, payload: Buffer, call: Call): Promise<void> {
    const request = decodeCommand(payload)
    if (request.build !== this.#options.build) {
      this.#retire()
      throw new Declined()
    }
    if (`${statSync(request.cwd, { bigint: true }).ino}` !== request.cwdInode) throw new Declined()
    if (mountsInside(this.#options.folder, request.mounts) !== this.#mounts) throw new Declined()
    call.caller = new RemoteCaller(request, socket, call.stop.signal)
    await (await this.#service).command(call.caller)
    call.caller.flush(frame(Kind.exit, Uint8Array.of(call.caller.exitCode)))
  }

  /** A long-lived asker of another version does not replace the process: two would take turns. */
  async #question(socket: Socket, payload: Buffer, call: Call): Promise<void> {
    const [build, mounts, surroundings, question] = deserialize(payload)
    if (build !== this.#options.build || mounts !== this.#mounts) throw new Declined()
    const answer = await (await this.#service).answer(question, call.stop.signal, surroundings)
    socket.write(frame(Kind.answer, serialize(answer)))
  }

  #status(): ProcessStatus {
    const { folder, build } = this.#options
    const counts = { calls: this.#answered, memoryBytes: process.memoryUsage.rss() }
    return { pid: process.pid, folder, build, startedAt: this.#startedAt, ...counts }
  }
}
