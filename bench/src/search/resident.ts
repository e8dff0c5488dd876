import { readFileSync } from 'node:fs'

/** Of a process, its children and any others. They all run Node, so the pages of that program count once. */
export function residentMegabytes(pid: number, others: readonly number[] = []): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? []
  const more = [...children, ...others].map((child) => megabytesOf(Number(child), 'RssAnon'))
  return more.reduce((sum, size) => sum + size, megabytesOf(pid, 'VmRSS'))
}

function megabytesOf(pid: number, field: string): number {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8')
    return Math.round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024)
  } catch (error) {
    // A run of Git may have ended meanwhile.
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return 0
    throw error
  }
}
