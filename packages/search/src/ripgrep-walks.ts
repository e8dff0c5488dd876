// A scope as runs of ripgrep. No flag of its own obeys `.gitignore` outside a repository and yet
// stops at the top of one, so repositories below a plain folder are found first and get their own run.
import { existsSync } from 'node:fs'
import { isAbsolute, join, resolve } from 'node:path'
import type { EngineScope } from './engine.ts'
import { withSlashes } from './paths.ts'
import { reachOf } from './reach.ts'
import { type RipgrepRun, runRipgrep } from './ripgrep-process.ts'
import { escapeGlob } from './scope.ts'
import type { Unreadable } from './types.ts'

/** Keeps a command line within what Windows takes. */
const PATHS_PER_RUN = 100

const MARK_GLOBS = [
  '.{git,jj}',
  '**/.{git,jj}/**',
  '!**/.git/{objects,refs,logs,modules,worktrees,lfs}',
]

interface Walk {
  flags: string[]
  paths: string[]
  /** Folders that another walk covers. */
  without: string[]
}

export type ScopedRun = Omit<RipgrepRun, 'onRecord'> & {
  /** `isOwn` is false for a path whose records another run gives. */
  onRecord(record: string, isOwn: (path: string) => boolean): void
}

export async function runInScope(scope: EngineScope, run: ScopedRun): Promise<Unreadable[]> {
  const unreadable: Unreadable[] = []
  for (const { flags, paths, without } of await walksOf(scope, run)) {
    const isOwn = (path: string) => !without.some((folder) => path.startsWith(`${folder}/`))
    // Only a speed-up, so it may be partial.
    const skipped = without.slice(0, PATHS_PER_RUN).filter((folder) => !isAbsolute(folder))
    const globs = [...scope.overrides, ...skipped.map((folder) => `!/${escapeGlob(folder)}`)]
    const args = [...run.args, ...flags, ...walkArguments(scope, globs, paths)]
    const onRecord = (record: string) => run.onRecord(record, isOwn)
    unreadable.push(...(await runRipgrep({ ...run, args, onRecord })))
  }
  return unreadable.map(({ path, reason }) => ({ path: pathOf(path), reason }))
}

export function pathOf(printed: string): string {
  return withSlashes(printed).replace(/^\.\//, '')
}

async function walksOf(scope: EngineScope, run: ScopedRun): Promise<Walk[]> {
  if (scope.files) return walksOfEach(scope.files)
  const paths = scope.path === '' ? [] : [scope.path]
  if (scope.ignore === 'never') return [{ flags: ['--no-ignore'], paths, without: [] }]
  const isPlain = scope.ignore === 'in-repository' || scope.isFile
  const reach = isPlain ? 'repository' : reachOf(run.cwd, resolve(run.cwd, scope.path))
  if (reach === 'repository') return [{ flags: [], paths, without: [] }]

  const flags = ['--no-require-git', ...(reach === 'root' ? rootOnlyFlags(run.cwd, scope) : [])]
  const tops = await repositoriesIn(scope, flags, paths, run)
  return [{ flags, paths, without: tops }, ...walksOfEach(tops)]
}

function walksOfEach(paths: readonly string[]): Walk[] {
  return Array.from({ length: Math.ceil(paths.length / PATHS_PER_RUN) }, (_, run) => ({
    flags: [],
    paths: paths.slice(run * PATHS_PER_RUN, (run + 1) * PATHS_PER_RUN),
    without: [],
  }))
}

function rootOnlyFlags(root: string, { path }: EngineScope): string[] {
  const needsRootRules = path !== '' && !isAbsolute(path) && existsSync(join(root, '.gitignore'))
  return ['--no-ignore-parent', ...(needsRootRules ? ['--ignore-file=.gitignore'] : [])]
}

/** The outermost top levels that the walk meets. */
async function repositoriesIn(
  scope: EngineScope,
  flags: string[],
  paths: string[],
  run: ScopedRun,
) {
  const tops = new Set<string>()
  const globs = [...scope.overrides, ...MARK_GLOBS]
  await runRipgrep({
    ...run,
    args: ['--files', '--null', ...flags, ...walkArguments(scope, globs, paths)],
    separator: '\0',
    onRecord(record) {
      const top = /^(.+?)\/\.(?:git|jj)(?:\/|$)/s.exec(pathOf(record))?.[1]
      if (top !== undefined && top.length > scope.path.length) tops.add(top)
    },
  })
  const all = [...tops]
  return all.filter((top) => !all.some((outer) => top.startsWith(`${outer}/`)))
}

function walkArguments({ hidden }: EngineScope, globs: string[], paths: string[]): string[] {
  return [
    ...(hidden ? ['--hidden', '--glob=!.git'] : []),
    ...globs.map((glob) => `--glob=${glob}`),
    // Alone, `-` would mean standard input.
    ...(paths.length === 0 ? [] : ['--', ...paths.map((path) => (path === '-' ? './-' : path))]),
  ]
}
