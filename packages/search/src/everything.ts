// The machine-wide name index of Everything, on Windows, asked through its `es` program.
import type { ExecFileException } from 'node:child_process'
import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, isAbsolute } from 'node:path'
import { contains } from '@forge/source'

export interface MachineQuery {
  program: string
  /** An absolute path. Without it, the whole machine is searched. */
  folder?: string | undefined
  /** Folders that are asked by themselves if the rest of the machine has used up the rows. */
  wanted?: readonly string[]
  signal?: AbortSignal | undefined
}

export type MachineAnswer =
  /** Real paths that exist, shortest name first. `cutAt` is set if there may be more than so many. */
  { entries: { path: string; isFolder: boolean }[]; cutAt?: number } | { failure: string }

/** Nothing that `es` would read as a switch, or Everything as an operator. */
const LITERAL_NAME = /^(?!.* -)[\p{L}\p{N}_.@][\p{L}\p{N}_.@+ -]+$/u
const MOST_ROWS = 1000
const TIMEOUT_MS = 3000
const EXIT_NOT_RUNNING = 8

export function suitsEverything(name: string): boolean {
  return LITERAL_NAME.test(name)
}

export async function askEverything(name: string, query: MachineQuery): Promise<MachineAnswer> {
  if (!suitsEverything(name)) return { entries: [] }
  const { program, folder, wanted = [], signal } = query
  const [{ execFile }, { promisify }] = await Promise.all([
    import('node:child_process'),
    import('node:util'),
  ])
  const rowsIn = async (place: string | undefined) => {
    // Without the UTF-8 code page, names outside ASCII come out as other characters.
    const flags = ['-cp', '65001', '-n', `${MOST_ROWS}`, ...(place ? ['-path', place] : [])]
    const options = { signal, timeout: TIMEOUT_MS, windowsHide: true }
    const { stdout } = await promisify(execFile)(program, [...flags, ...name.split(/ +/)], options)
    return stdout.split(/\r?\n/).filter((row) => isAbsolute(row))
  }
  try {
    const rows = await rowsIn(folder)
    if (!folder && rows.length >= MOST_ROWS)
      rows.push(...(await Promise.all(wanted.map(rowsIn))).flat())
    const paths = new Set(
      rows.filter((row) => existsSync(row)).map((row) => realpathSync.native(row)),
    )
    const entries = [...paths]
      .filter((path) => folder === undefined || contains(folder, path))
      .sort((a, b) => basename(a).length - basename(b).length)
      .map((path) => ({ path, isFolder: statSync(path).isDirectory() }))
    return rows.length < MOST_ROWS ? { entries } : { entries, cutAt: MOST_ROWS }
  } catch (error) {
    signal?.throwIfAborted()
    return { failure: causeOf(error as ExecFileException, program) }
  }
}

function causeOf({ code, killed }: ExecFileException, program: string): string {
  if (killed) return `it gave no answer in ${TIMEOUT_MS / 1000} s`
  if (code === EXIT_NOT_RUNNING) return 'it is not running'
  return code === 'ENOENT'
    ? `${program} does not exist; check FORGE_ES_PATH`
    : `${program} failed (${code})`
}
