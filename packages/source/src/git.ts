// A repository's settings can name programs, which a mere look at it must not start.
import { execFile } from 'node:child_process'
import { devNull } from 'node:os'
import { dirname } from 'node:path'
import { promisify } from 'node:util'

const ENVIRONMENT = {
  GIT_CONFIG_COUNT: '0',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  LC_MESSAGES: 'C',
  // These would override the language, or name another repository.
  LC_ALL: undefined,
  LANGUAGE: undefined,
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  FORGE_EMPTY: '',
}

const SETTINGS = [
  'core.fsmonitor=false',
  `core.hooksPath=${devNull}`,
  'diff.autoRefreshIndex=false',
  'protocol.allow=never',
].flatMap((setting) => ['-c', setting])

/** Git with no monitor, hook, lock or fetch. To read work files it also needs `flagsAgainstFilters`. */
export function gitCommand(folder: string, args: readonly string[]) {
  const argv = ['git', '-C', folder, ...SETTINGS, ...args] as const
  // Not in the workspace, where Windows would look for a program named git first.
  return { argv, cwd: dirname(process.execPath), env: ENVIRONMENT }
}

/** Turns off every content filter. Only Git can tell their names; `outputOf` runs it. */
export async function flagsAgainstFilters(
  outputOf: (...args: string[]) => Promise<string>,
): Promise<string[]> {
  const names = (await outputOf('config', '-z', '--name-only', '--list')).split('\0')
  // Unlike `-c`, this flag also takes a name that holds `=`.
  return names
    .filter((name) => name.startsWith('filter.'))
    .map((name) => `--config-env=${name}=FORGE_EMPTY`)
}

/** Runs Git for its output. A caller must keep it out of submodules, which have filters of their own. */
export async function readOnlyGit(
  folder: string,
  limits: { signal?: AbortSignal; timeout?: number } = {},
): Promise<(...args: string[]) => Promise<string>> {
  async function outputOf(...args: string[]): Promise<string> {
    const { argv, cwd, env } = gitCommand(folder, args)
    const [program, ...words] = argv
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28, windowsHide: true }
    return (await promisify(execFile)(program, words, { ...options, ...limits })).stdout
  }
  const flags = await flagsAgainstFilters(outputOf)
  return (...args) => outputOf(...flags, ...args)
}

/** A path that differs, as `git status` tells it: `x` is its state in the index, `y` in the work tree. */
export interface GitChange {
  path: string
  origPath: string | null
  x: string
  y: string
  kind: 'ordinary' | 'renamed' | 'unmerged' | 'untracked'
}

/** The command whose output `parseGitStatus` reads, once it is split at each NUL. */
export const GIT_STATUS = ['status', '--porcelain=v2', '-z', '--untracked-files=all']

/** For each type of record in porcelain v2: its kind, and how many fields precede the path. */
const RECORDS: Record<string, [GitChange['kind'], number]> = {
  '1': ['ordinary', 8],
  '2': ['renamed', 9],
  u: ['unmerged', 10],
  '?': ['untracked', 1],
}

export function parseGitStatus(records: readonly string[]) {
  const headers = new Map<string, string>()
  const changes: GitChange[] = []
  const queue = records.values()
  for (const record of queue) {
    const fields = record.split(' ')
    const [type = '', second = ''] = fields
    if (type === '#') headers.set(second, fields.slice(2).join(' '))
    const [kind, skipped] = RECORDS[type] ?? []
    if (kind === undefined) continue
    const [x = '?', y = '?'] = kind === 'untracked' ? '' : second
    const origPath = kind === 'renamed' ? (queue.next().value ?? null) : null
    changes.push({ path: fields.slice(skipped).join(' '), origPath, x, y, kind })
  }
  return { headers, changes }
}
