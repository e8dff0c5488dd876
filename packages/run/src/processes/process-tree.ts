import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'

/**
 * Ends a process that leads its own group, and all that it started. The group alone is not enough:
 * a child may have left it, as a detached one does.
 */
export function killTree(pid: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
    // The caller waits for this one, and taskkill may be missing or refused.
    signal(pid, 'SIGKILL')
    return
  }
  // Each is stopped before its children are listed, so that it starts no more.
  signal(-pid, 'SIGSTOP')
  const tree = new Set([pid])
  for (const member of tree) {
    signal(member, 'SIGSTOP')
    for (const child of childrenOf(member)) tree.add(child)
  }
  for (const member of tree) {
    killGroup(member)
    signal(member, 'SIGKILL')
  }
}

/** Ends what is left of the group that `pid` led. */
export function killGroup(pid: number): void {
  if (process.platform !== 'win32') signal(-pid, 'SIGKILL')
}

/** Returns whether there was a process to receive it. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name)
  } catch {
    // It has ended already, or leads no group.
    return false
  }
}

function childrenOf(pid: number): number[] {
  const listing =
    process.platform === 'linux'
      ? childrenInProc(pid)
      : spawnSync('pgrep', ['-P', String(pid)], { encoding: 'utf8' }).stdout
  return listing?.match(/\d+/g)?.map(Number) ?? []
}

/** Small containers have no `pgrep` or `ps`. */
function childrenInProc(pid: number): string | undefined {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .map((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8'))
      .join(' ')
  } catch {
    return undefined
  }
}
