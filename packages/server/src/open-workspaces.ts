import { realpathSync } from 'node:fs'
import { Forge, type Settings } from '@forge/tools'

/** A session and its subagents may each work in a worktree. */
const KEPT_IDLE = 4

export interface Lease {
  forge: Forge
  release(): Promise<void>
}

/** One Forge for each folder that a server has been sent to. The longest unused are closed. */
export class OpenWorkspaces {
  readonly #settings: Settings
  /** The most recently used comes last. */
  readonly #opened = new Map<string, { forge: Forge; users: number }>()

  constructor(settings: Settings) {
    this.#settings = settings
  }

  /** Throws if `folder` is not one. */
  lease(folder: string): Lease {
    const opened = this.#opened.get(realPathOf(folder)) ?? {
      forge: new Forge({ root: folder, settings: this.#settings }),
      users: 0,
    }
    const { root } = opened.forge.workspace
    this.#opened.delete(root)
    this.#opened.set(root, opened)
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

  async #close(entries: [string, { forge: Forge }][]): Promise<void> {
    for (const [root] of entries) this.#opened.delete(root)
    await Promise.all(entries.map(([, { forge }]) => forge.dispose()))
  }
}

/** Forge words the error of a folder that is missing. */
function realPathOf(folder: string): string {
  try {
    return realpathSync.native(folder)
  } catch {
    return ''
  }
}
