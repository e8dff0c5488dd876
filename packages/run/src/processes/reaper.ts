import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { killTree, signal } from './process-tree.ts'

/**
 * Keeps the last line that it reads. Once its input closes it kills those process groups, and
 * where there is a /proc, each process that has the mark `$0` in its environment.
 */
const WATCHDOG = `
  while read -r line; do groups=$line; done
  marked=$(cd /proc && grep -lsF -e "$0" [0-9]*/environ | cut -d / -f 1)
  kill -s KILL -- $groups $marked`
const MARK = 'FORGE_CONSOLE'

/** Sees to it that no process outlives the console, even if the console is killed. */
export class Reaper {
  /** For the environment of each command. It finds a daemon that has left the command's session. */
  readonly mark = { [MARK]: randomUUID() }
  readonly #leaders = new Set<number>()
  #watchdog: ChildProcess | undefined

  adopt(leader: number): void {
    this.#leaders.add(leader)
    this.refresh()
  }

  /** A shell on a terminal gives each job a group of its own, which stays when the shell ends. */
  adoptJobsOf(leader: number): void {
    for (const group of groupsInSession(leader)) this.#leaders.add(group)
  }

  /** Forgets the groups that have ended, whose ids the system may give out again. */
  refresh(): void {
    if (process.platform === 'win32') return
    // A child on a pseudo-terminal forms its group only a moment after it has started.
    const groups = [...this.#leaders].filter((leader) => signal(-leader, 0) || signal(leader, 0))
    if (this.#leaders.size > 0) this.#watchdog ??= startWatchdog(`${MARK}=${this.mark[MARK]}`)
    this.#watchdog?.stdin?.write(`${groups.map((leader) => -leader).join(' ')}\n`)
    for (const leader of this.#leaders) if (!groups.includes(leader)) this.#leaders.delete(leader)
  }

  /** Sends a command what Ctrl+C would. */
  interrupt(leader: number): void {
    signal(-leader, 'SIGINT')
  }

  /** Ends all that the commands have left. */
  async killAll(): Promise<void> {
    if (process.platform === 'win32') return
    this.refresh()
    for (const leader of this.#leaders) killTree(leader)
    this.#leaders.clear()

    const watchdog = this.#watchdog
    this.#watchdog = undefined
    if (watchdog?.exitCode !== null || watchdog.signalCode) return
    watchdog.ref()
    await new Promise((resolve) => watchdog.once('exit', resolve).stdin?.end('\n'))
  }
}

function startWatchdog(mark: string): ChildProcess {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, mark], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  // Without it, the commands' groups are still ended on every exit but a kill.
  watchdog.on('error', () => {}).stdin.on('error', () => {})
  watchdog.unref()
  return watchdog
}

function groupsInSession(leader: number): number[] {
  const ids = process.platform === 'linux' ? readdirSync('/proc').filter(Number) : []
  return ids.flatMap((id) => {
    const [, , group, session] = statusOf(id)
    return Number(session) === leader ? [Number(group)] : []
  })
}

/** The fields after the process's name, which may itself hold spaces and brackets. */
function statusOf(id: string): string[] {
  try {
    const line = readFileSync(`/proc/${id}/stat`, 'latin1')
    return line.slice(line.lastIndexOf(')') + 2).split(' ')
  } catch {
    // It has ended.
    return []
  }
}
