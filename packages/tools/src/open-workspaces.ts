import { realpathSync, statSync } from 'node:fs'
import { Forge, type ForgeOptions } from './forge.ts'

/** A session and its subagents may each work in a worktree. */
const KEPT_IDLE = 4

export interface Lease {
  forge: Forge
  release(): Promise<void>
}

interface Opened {
  forge: Forge
  users: number
}

/** One Forge for each folder that a server has been sent to. The longest unused are closed. */
export class OpenWorkspaces {
  readonly #options: Omit<ForgeOptions, 'root'>
  /** By `identityOf` the folder. The most recently used comes last. */
  readonly #opened = new Map<string, Opened>()

  constructor(options: Omit<ForgeOptions, 'root'>) {
    this.#options = options
  }

  /** Throws if `folder` is not one. */
  lease(folder: string): Lease {
    const identity = identityOf(folder)
    const opened = this.#opened.get(identity) ?? {
      forge: new Forge({ ...this.#options, root: folder }),
      users: 0,
    }
    this.#opened.delete(identity)
    this.#opened.set(identity, opened)
    opened.users += 1
    return {
      forge: opened.forge,
      release: () => {
        opened.users -= 1
        const idle = [...this.#opened].filter(([, { users }]) => users === 0)
        return this.#close(idle.slice(0, -KEPT_IDLE))
      },
    }
  }

  dispose(): Promise<void> {
    return this.#close([...this.#opened])
  }

  async #close(entries: [string, Opened][]): Promise<void> {
    for (const [identity] of entries) this.#opened.delete(identity)
    await Promise.all(entries.map(([, { forge }]) => forge.dispose()))
  }
}

/** A folder that was deleted and made again is another: no watch of the old one sees into it. */
function identityOf(folder: string): string {
  try {
    const { ino, birthtimeMs } = statSync(folder)
    return `${ino} ${birthtimeMs} ${realpathSync.native(folder)}`
  } catch {
    // Forge words the error of a folder that is missing.
    return ''
  }
}
