import { constants, cp, mkdtemp, readdir, realpath, rm, stat } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { messageOf, UsageError } from './errors.ts'
import { count } from './output.ts'
import { type Streams, type Surroundings, withSurroundings } from './repl.ts'
import { describeTally, Replay, type Tally } from './replay.ts'
import type { ToolRuntime } from './runtime.ts'
import { Session } from './session.ts'

export interface FixtureOptions extends Streams {
  /** Traces, and folders to search for them. */
  paths: readonly string[]
  /** The workspace of a trace that has none beside it. */
  root: string
  /** Run in a copy of `root`, too. */
  fresh?: boolean | undefined
  verify?: boolean | undefined
  dryRun?: boolean | undefined
  /** `scratch` is a folder for private data, given when the workspace is a copy that goes with it. */
  openRuntime(root: string, scratch: string | undefined): Promise<ToolRuntime>
}

const TRACE_NAME = /\.jsonl(?:\.zstd?)?$/i
const NOT_SEARCHED = /^\.|^node_modules$|(?:^|\.)workspace$/

/**
 * Replays many traces, each in a runtime of its own. `NAME.jsonl` runs in a copy of `NAME.workspace`
 * or `workspace` beside it. Resolves to 0, 1 (a mismatch) or 2 (a trace could not be read).
 */
export async function replayFixtures(options: FixtureOptions): Promise<number> {
  const files = (await Promise.all(options.paths.map(findTraces))).flat()
  return withSurroundings(options, (surroundings) =>
    surroundings.foreground.run(async (signal) => {
      const { output } = surroundings
      const total: Tally = { passed: 0, failed: 0, skipped: 0 }
      let unreadable = 0
      for (const file of files) {
        if (signal.aborted) return 130
        output.line(['bold', file])
        try {
          const tally = await replayFixture(file, options, surroundings, signal)
          for (const kind of ['passed', 'failed', 'skipped'] as const) total[kind] += tally[kind]
          if (!options.verify) continue
          output.line(verdictOn(tally), describeTally(tally))
        } catch (error) {
          unreadable += 1
          output.error(messageOf(error))
        }
      }
      const heading = `${count(files.length, 'trace')}${unreadable ? `, ${unreadable} unusable` : ''}`
      output.line(['bold', options.verify ? `${heading}: ${describeTally(total)}` : heading])
      return unreadable > 0 ? 2 : total.failed > 0 ? 1 : signal.aborted ? 130 : 0
    }),
  )
}

function verdictOn({ passed, failed }: Tally): ['red' | 'green' | 'yellow', string] {
  if (failed > 0) return ['red', '  FAIL ']
  return passed > 0 ? ['green', '  ok '] : ['yellow', '  nothing verified ']
}

async function findTraces(path: string): Promise<string[]> {
  if (!(await isFolder(path))) return [path]
  const found = await search(path)
  if (found.length === 0) throw new UsageError(`${path} holds no .jsonl trace.`)
  return found
}

async function search(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true })
  const found: string[] = []
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name)
    if (entry.isDirectory() && !NOT_SEARCHED.test(entry.name)) found.push(...(await search(path)))
    else if (TRACE_NAME.test(entry.name)) found.push(path)
  }
  return found
}

async function replayFixture(
  file: string,
  options: FixtureOptions,
  { approvals, output }: Surroundings,
  signal: AbortSignal,
): Promise<Tally> {
  const { verify, dryRun: dry } = options
  return inWorkspace(file, options, async (runtime) => {
    const session = new Session({ runtime, tools: await runtime.listTools(), approvals, output })
    const replay = await Replay.load(file, session, { verify, dry, quiet: verify === true })
    await replay.advance(Number.POSITIVE_INFINITY, {}, signal)
    return replay.tally
  })
}

async function inWorkspace<Result>(
  file: string,
  options: FixtureOptions,
  work: (runtime: ToolRuntime) => Promise<Result>,
): Promise<Result> {
  const source = (await workspaceBeside(file)) ?? (options.fresh ? options.root : undefined)
  const scratch = source && (await mkdtemp(join(tmpdir(), 'forge-replay-')))
  const root = scratch ? join(scratch, 'workspace') : options.root
  let runtime: ToolRuntime | undefined
  try {
    // Links are kept as written, or a relative one would lead back into the original.
    const copy = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE }
    if (source) await cp(await realpath(source), root, copy)
    runtime = await options.openRuntime(root, scratch && join(scratch, 'data'))
    return await work(runtime)
  } finally {
    await runtime?.close?.()
    if (scratch) await rm(scratch, { recursive: true, force: true, maxRetries: 3 })
  }
}

async function workspaceBeside(file: string): Promise<string | undefined> {
  const named = `${file.replace(TRACE_NAME, '')}.workspace`
  for (const folder of [named, join(dirname(file), 'workspace')]) {
    if (await isFolder(folder)) return folder
  }
  return undefined
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() === true
}
