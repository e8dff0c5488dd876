import type { Socket } from 'node:net'
import { deserialize } from 'node:v8'
import { connectTo, type Place } from './address.ts'
import { frame, Kind, onFrames, SILENCE_MS } from './frames.ts'
import { isBusy } from './pulse.ts'

/** Why a client has to do the work itself. A process that dies during a call is `absent`. */
export type Reason = 'absent' | 'declined' | 'silent'

export type Reply = { payload: Buffer } | { reason: Reason }

type Listener = (kind: string, payload: Buffer) => void

/** A client's end of a connection. It keeps its process alive only during a call. */
export class Exchange {
  readonly socket: Socket
  readonly #place: Place
  #listener: Listener | undefined

  static async open(place: Place): Promise<Exchange | undefined> {
    const socket = await connectTo(place)
    return socket && new Exchange(socket, place)
  }

  private constructor(socket: Socket, place: Place) {
    this.#place = place
    this.socket = socket.unref()
    onFrames(socket, (kind, payload) => this.#listener?.(kind, payload))
  }

  /** Sends a request and waits for its last frame. `onFrame` gets the ones before. */
  call(request: Buffer, onFrame?: Listener): Promise<Reply> {
    const { socket } = this
    return new Promise((resolve) => {
      let isSilent = false
      let hasBegun = false
      const finish = (reply: Reply) => {
        clearTimeout(silence)
        socket.off('close', onClose).unref()
        this.#listener = undefined
        resolve(reply)
      }
      const onClose = () => finish({ reason: isSilent ? 'silent' : 'absent' })
      const silence = setTimeout(() => {
        isSilent = !socket.isPaused() && !(hasBegun && isBusy(this.#place))
        // If this process was the one that stalled, frames are waiting to be read first.
        setImmediate(() => (isSilent ? socket.destroy() : silence.refresh()))
      }, SILENCE_MS)
      this.#listener = (kind, payload) => {
        isSilent = false
        hasBegun = true
        silence.refresh()
        if (kind === Kind.declined) finish({ reason: 'declined' })
        else if (kind === Kind.exit || kind === Kind.answer) finish({ payload })
        else onFrame?.(kind, payload)
      }
      if (socket.destroyed) onClose()
      else socket.ref().once('close', onClose).write(request)
    })
  }
}

export interface ProcessStatus {
  pid: number
  folder: string
  build: string
  /** Milliseconds since 1970. */
  startedAt: number
  /** Commands and questions that it has answered. */
  calls: number
  memoryBytes: number
}

/** What the process says of itself, or why it says nothing. This starts none. */
export async function statusOf(place: Place): Promise<ProcessStatus | Reason> {
  const exchange = await Exchange.open(place)
  const reply = (await exchange?.call(frame(Kind.status))) ?? { reason: 'absent' }
  exchange?.socket.destroy()
  return 'reason' in reply ? reply.reason : deserialize(reply.payload)
}
