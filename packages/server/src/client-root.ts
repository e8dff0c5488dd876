// Which folder a client means. A process's own folder is only a guess: some clients start every
// server in `/`, and a client may move on to another project without starting a new one.
import { homedir } from 'node:os'
import { dirname } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { contains } from '@forge/tools'
import type { Server } from '@modelcontextprotocol/server'

/** How long a call waits for the client's roots. A later answer serves the later calls. */
const PATIENCE_MS = 3000

export interface Place {
  folder: string
  /** Why the folder is a mere guess, in which nothing may be written. */
  doubt?: string
}

export class ClientRoot {
  #server: Server | undefined
  #startedIn: string | undefined
  #asking: Promise<string | undefined> | undefined

  /** `startedIn` is the folder that the client named at the start, if it did. */
  constructor(startedIn: string | undefined) {
    this.#startedIn = startedIn
  }

  follow(server: Server): void {
    this.#server = server
    server.setNotificationHandler('notifications/roots/list_changed', () => {
      this.#startedIn = undefined
      this.#asking = undefined
    })
  }

  async place(): Promise<Place> {
    if (this.#startedIn !== undefined) return { folder: this.#startedIn }
    const folder = process.cwd()
    const server = this.#server
    // Only clients of the handshake era have roots.
    if (server?.getClientCapabilities()?.roots === undefined) {
      const isNoProject = dirname(folder) === folder || contains(folder, homedir())
      return isNoProject ? { folder, doubt: `The server was started in ${folder}` } : { folder }
    }

    this.#asking ??= firstRootOf(server)
    const asking = this.#asking
    const answer = await Promise.race([asking, delay(PATIENCE_MS, null, { ref: false })])
    // The roots may have changed again while the answer was on its way.
    if (answer) return this.#asking === asking ? { folder: answer } : this.place()
    if (answer === null) return { folder, doubt: 'The client has not yet named its workspace' }
    if (this.#asking === asking) this.#asking = undefined
    return { folder, doubt: 'The client names no workspace' }
  }
}

async function firstRootOf(server: Server): Promise<string | undefined> {
  try {
    const { roots } = await server.listRoots()
    const uri = roots.find((root) => root.uri.startsWith('file:'))?.uri
    return uri && fileURLToPath(uri)
  } catch {
    return undefined
  }
}
