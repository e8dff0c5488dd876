// Which folder a client means. A process's own folder is only a guess: some clients start every
// server in `/`, and a client may move on to another project without starting a new one.
import { homedir } from 'node:os'
import { dirname } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { otherWorktree } from '@forge/agent-hosts'
import { contains } from '@forge/tools'
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server'

/** How long a call waits for the client's roots. A later answer serves the later calls. */
const PATIENCE_MS = 3000
const NO_ROOT = 'The client names no workspace'

export interface Place {
  folder: string
  /** Why the folder is a mere guess, in which nothing may be written. */
  doubt?: string
}

export type McpRequest = ServerContext['mcpReq']

/**
 * Without a handshake a client cannot announce a move, so each call is first answered with a request
 * for its roots. The client then sends the call again, with them.
 */
export function rootsQuestionFor(request: McpRequest) {
  if (!offersRoots(request) || request.inputResponses !== undefined) return undefined
  return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } })
}

function offersRoots(request: McpRequest | undefined): boolean {
  return Object(request?.envelope)[CLIENT_CAPABILITIES_META_KEY]?.roots !== undefined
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

  async place(request?: McpRequest): Promise<Place> {
    const started = this.#startedIn
    const sent = firstFolderOf(request?.inputResponses?.roots)
    if (started !== undefined)
      return { folder: sent && otherWorktree(started, sent) ? sent : started }
    if (sent) return { folder: sent }
    const folder = process.cwd()
    if (offersRoots(request)) return { folder, doubt: NO_ROOT }
    const server = this.#server
    if (server?.getClientCapabilities()?.roots === undefined) {
      const isNoProject = dirname(folder) === folder || contains(folder, homedir())
      return isNoProject ? { folder, doubt: `The server was started in ${folder}` } : { folder }
    }

    this.#asking ??= server.listRoots().then(firstFolderOf, () => undefined)
    const asking = this.#asking
    const answer = await Promise.race([asking, delay(PATIENCE_MS, null, { ref: false })])
    // The roots may have changed again while the answer was on its way.
    if (answer) return this.#asking === asking ? { folder: answer } : this.place()
    if (answer === null) return { folder, doubt: 'The client has not yet named its workspace' }
    if (this.#asking === asking) this.#asking = undefined
    return { folder, doubt: NO_ROOT }
  }
}

function firstFolderOf(answer: unknown): string | undefined {
  try {
    const { roots } = answer as { roots: { uri: string }[] }
    const uri = roots.find((root) => root.uri.startsWith('file:'))?.uri
    return uri && fileURLToPath(uri)
  } catch {
    return undefined
  }
}
