// What the ledger asks of a Git repository. It reads only, and every answer is optional: without
// Git nothing is tracked, which seals more files rather than fewer.
import { spawnSync } from 'node:child_process'
import { closeSync, openSync, readFileSync, readSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { gitCommand, stampOf } from '@forge/source'
import type { GitHead } from '../types.ts'
import { statOf, unlessUnreadable } from './files.ts'

/** The repository whose top level is `top`. Git is started only when its files have changed. */
export class GitRepository {
  readonly #top: string
  readonly #answers = new Map<string, { stamp: string; value: unknown }>()

  constructor(top: string) {
    this.#top = top
  }

  get exists(): boolean {
    return statOf(join(this.#top, '.git')) !== undefined
  }

  /** A second checkout of another folder's repository, which has a history of its own. */
  get isLinkedWorktree(): boolean {
    const { own, common } = this.#folders()
    return own !== common
  }

  tracked(): ReadonlySet<string> {
    const stamp = stampsOf(join(this.#folders().own, 'index'))
    return this.#remembered('tracked', stamp, () => {
      return new Set(this.#ask('ls-files', '-z')?.split('\0'))
    })
  }

  /** Changes when files join or leave the index, but not when Git merely refreshes it. */
  membership(): string {
    const path = join(this.#folders().own, 'index')
    const header = Buffer.alloc(12)
    unlessUnreadable(() => {
      const descriptor = openSync(path, 'r')
      readSync(descriptor, header)
      closeSync(descriptor)
    })
    return `${header.toString('hex')} ${statOf(path)?.size}`
  }

  /** The files of ignore rules that lie outside the work tree, the weakest first. */
  excludeFiles(): string[] {
    if (!this.exists) return []
    const { common } = this.#folders()
    const personal = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git')
    const settings = [
      join(common, 'config'),
      join(homedir(), '.gitconfig'),
      join(personal, 'config'),
    ]
    const named = this.#remembered('excludes', stampsOf(...settings), () => {
      return this.#ask('config', '--path', '--get', 'core.excludesFile')?.trim()
    })
    return [resolve(this.#top, named || join(personal, 'ignore')), join(common, 'info', 'exclude')]
  }

  /** Changes whenever `head` does. */
  headStamp(): string {
    const { own, common } = this.#folders()
    const head = textAt(join(own, 'HEAD'))
    const branch = join(common, /^ref: (.*)/.exec(head)?.[1] ?? 'HEAD')
    const tables = [own, common].map((folder) => join(folder, 'reftable', 'tables.list'))
    return `${head} ${textAt(branch)} ${stampsOf(join(common, 'packed-refs'), ...tables)}`
  }

  head(): GitHead | undefined {
    const branch = this.#ask('symbolic-ref', '--quiet', 'HEAD')?.trim()
    const commit = this.#ask('rev-parse', '--quiet', '--verify', 'HEAD')?.trim()
    if (!branch && !commit) return undefined
    return {
      ...(branch && { branch: branch.replace(/^refs\/heads\//, '') }),
      ...(commit && { commit }),
    }
  }

  #folders(): { own: string; common: string } {
    const entry = join(this.#top, '.git')
    if (statOf(entry)?.isDirectory()) return { own: entry, common: entry }
    const own = resolve(this.#top, /^gitdir: (.*)/.exec(textAt(entry))?.[1] ?? entry)
    return { own, common: resolve(own, textAt(join(own, 'commondir'))) }
  }

  #remembered<Value>(question: string, stamp: string, ask: () => Value): Value {
    const known = this.#answers.get(question)
    if (known?.stamp === stamp) return known.value as Value
    const value = ask()
    this.#answers.set(question, { stamp, value })
    return value
  }

  #ask(...args: string[]): string | undefined {
    if (!this.exists) return undefined
    const { argv, cwd, env } = gitCommand(this.#top, args)
    const [program, ...words] = argv
    const { status, stdout } = spawnSync(program, words, {
      ...{ cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] },
      ...{ encoding: 'utf8', maxBuffer: 2 ** 29, timeout: 60_000, windowsHide: true },
    })
    return status === 0 ? stdout : undefined
  }
}

export function stampsOf(...paths: string[]): string {
  return paths
    .map((path) => unlessUnreadable(() => statOf(path)))
    .map((stats) => stats && stampOf(stats))
    .join()
}

function textAt(path: string): string {
  return (unlessUnreadable(() => statOf(path) && readFileSync(path, 'utf8')) ?? '').trim()
}
