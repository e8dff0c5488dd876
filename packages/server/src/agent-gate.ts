import type { Answer, Request } from '@forge/repl'
import type { ToolResult } from '@forge/trace-format'

export type Activity =
  | { kind: 'attached' }
  | { kind: 'held' | 'started'; tool: string; arguments: unknown }
  | { kind: 'finished'; tool: string; result: ToolResult }

export interface Watcher {
  /** Ends the watch. */
  signal: AbortSignal
  onActivity(activity: Activity): void
  ask(request: Request): Promise<Answer>
}

export type Steering = 'pause' | 'step' | 'resume'

/**
 * Stands between an agent and its tools, whoever runs them. With nobody attached it does nothing.
 * A person who attaches sees each call, and holds the agent until they resume it or go away.
 */
export class AgentGate {
  #watcher: Watcher | undefined
  #paused = false
  /** Calls that `step` has let through before they came. */
  #credit = 0
  /** The release of each held call, oldest first. */
  readonly #held = new Set<() => void>()

  /** For the host, before a call: resolves when it may run, or when `signal` cancels it. */
  async before(tool: string, args: unknown, signal?: AbortSignal): Promise<void> {
    if (this.#paused && this.#credit > 0) {
      this.#credit -= 1
    } else if (this.#paused && !signal?.aborted) {
      this.#watcher?.onActivity({ kind: 'held', tool, arguments: args })
      const { promise, resolve } = Promise.withResolvers<void>()
      const release = () => {
        this.#held.delete(release)
        signal?.removeEventListener('abort', release)
        resolve()
      }
      this.#held.add(release)
      signal?.addEventListener('abort', release)
      return promise
    }
    this.#watcher?.onActivity({ kind: 'started', tool, arguments: args })
  }

  /** For the host, after a call. */
  after(tool: string, { content, is_error }: ToolResult): void {
    this.#watcher?.onActivity({ kind: 'finished', tool, result: { content, is_error } })
  }

  /** For the host: the person's answer, or `undefined` if nobody is attached or they leave first. */
  async ask(request: Request): Promise<Answer | undefined> {
    const watcher = this.#watcher
    const answer = await watcher?.ask(request)
    return watcher?.signal.aborted ? undefined : answer
  }

  /** For the person: attaches and pauses, until the watcher's signal aborts. */
  watch(watcher: Watcher): void {
    if (this.#watcher) throw new Error('Another console is attached to this agent.')
    watcher.signal.throwIfAborted()
    this.#watcher = watcher
    this.steer('pause')
    watcher.signal.addEventListener('abort', () => {
      this.#watcher = undefined
      this.steer('resume')
    })
    watcher.onActivity({ kind: 'attached' })
  }

  /** For the person. */
  steer(action: Steering): void {
    this.#paused = action !== 'resume' && this.#watcher !== undefined
    const [oldest] = this.#held
    if (action !== 'step') this.#credit = 0
    else if (oldest) oldest()
    else this.#credit += 1
    if (!this.#paused) for (const release of this.#held) release()
  }
}
