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
