// The machine-wide name index of Everything, on Windows, asked through its `es` program.

import { type ExecFileException, execFile } from 'node:child_process'
import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, isAbsolute, resolve } from 'node:path'
import { promisify } from 'node:util'
import { contains, displayPath } from '@forge/source'
import { mayRead } from '@forge/workspace'
import type { ToolContext } from '../core/tool.ts'
import type { SearchScope } from './scope.ts'

export interface MachineAnswer {
  /** What the caller may read, shortest name first. A folder ends in `/`. */
  paths: string[]
  notes: string[]
}

/** Nothing that `es` would read as a switch, or Everything as an operator. */
const LITERAL_NAME = /^(?!.* -)[\p{L}\p{N}_.@][\p{L}\p{N}_.@+ -]+$/u
const MOST_ROWS = 1000
const TIMEOUT_MS = 3000
const EXIT_NOT_RUNNING = 8

export async function askEverything(
  context: ToolContext,
  name: string,
  scope: SearchScope,
): Promise<MachineAnswer> {
  const { root, settings } = context.workspace
  const unavailable = (why: string) => ({
    paths: [],
    notes: settings.globalIndex === 'everything' ? [`Everything is unavailable: ${why}.`] : [],
  })
  if (settings.globalIndex === 'off' || scope.globs || scope.paths || !LITERAL_NAME.test(name))
    return { paths: [], notes: [] }
  const program = settings.esPath ?? settings.esCandidates.find(existsSync)
  if (program === undefined)
    return unavailable('es.exe was not found; install it or set FORGE_ES_PATH')

  const folder = scope.path === undefined ? undefined : resolve(root, scope.path)
  // Without the UTF-8 code page, names outside ASCII come out as other characters.
  const args = [
    '-cp',
    '65001',
    '-n',
    `${MOST_ROWS}`,
    ...(folder ? ['-path', folder] : []),
    ...name.split(/ +/),
  ]
  try {
    const options = { signal: context.signal, timeout: TIMEOUT_MS, windowsHide: true }
    const { stdout } = await promisify(execFile)(program, args, options)
    const rows = stdout.split(/\r?\n/).filter((row) => isAbsolute(row))
    const paths = rows.flatMap((row) => shownPath(context, row, folder) ?? [])
    const notes =
      rows.length < MOST_ROWS ? [] : [`Only Everything's first ${MOST_ROWS} names were read.`]
    return {
      paths: [...new Set(paths)].sort((a, b) => basename(a).length - basename(b).length),
      notes,
    }
  } catch (error) {
    context.signal.throwIfAborted()
    return unavailable(causeOf(error as ExecFileException, program))
  }
}

/** `undefined` for a row that is gone, outside `folder`, or not the caller's to read. */
function shownPath(
  context: ToolContext,
  row: string,
  folder: string | undefined,
): string | undefined {
  if (!existsSync(row)) return undefined
  const real = realpathSync.native(row)
  if (!mayRead(context, real) || (folder !== undefined && !contains(folder, real))) return undefined
  return displayPath(context.workspace.root, real) + (statSync(real).isDirectory() ? '/' : '')
}

function causeOf({ code, killed }: ExecFileException, program: string): string {
  if (killed) return `it gave no answer in ${TIMEOUT_MS / 1000} s`
  if (code === EXIT_NOT_RUNNING) return 'it is not running'
  return code === 'ENOENT'
    ? `${program} does not exist; check FORGE_ES_PATH`
    : `${program} failed (${code})`
}
