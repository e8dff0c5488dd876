// One file as Git compares it: HEAD with the index, or the index with the working copy.
import { existsSync, lstatSync, readFileSync, readlinkSync } from 'node:fs'
import { dirname } from 'node:path'
import { diffFile, type Ledger, textOf } from '@forge/ledger'
import type { GitDiff, GitSide } from '../../protocol.ts'
import { HttpError } from '../http.ts'
import { type Git, recordsOf, withoutFilters } from './command.ts'
import { readStatus, SHALLOW } from './status.ts'

const MAX_SIDE_BYTES = 2 ** 20

const ABSENT: GitSide = { exists: false, binary: false, oversized: false, text: '', bytes: 0 }
const SEALED: GitSide = { ...ABSENT, exists: true, sealed: true }

const DIFF = [
  ...[
    '--literal-pathspecs',
    '-c',
    'diff.suppressBlankEmpty=false',
    'diff',
    '--unified=3',
    '--text',
  ],
  ...['--no-color', '--no-ext-diff', '--no-textconv', '-M', SHALLOW],
]

interface Wanted {
  /** From the top of the repository. */
  path: string
  absolute: string
  staged: boolean
}

export async function compare(git: Git, ledger: Ledger, wanted: Wanted): Promise<GitDiff> {
  const { path, absolute, staged } = wanted
  if (await isSealed(git, ledger, wanted)) return { path, before: ABSENT, after: SEALED, patch: '' }

  const entries = staged ? (await readStatus(git)).staged : []
  const oldPath = entries.find((one) => one.path === path)?.origPath ?? path
  // Stage 2 is "ours", which stands in while the file is in conflict.
  const index = await storedSide(git, `:0:${path}`, `:2:${path}`)
  const before = staged ? await storedSide(git, `HEAD:${oldPath}`) : index
  const after = staged ? index : workingSide(absolute)
  const sides = { path, before, after }
  if ([before, after].some(({ binary, oversized }) => binary || oversized))
    return { ...sides, patch: '' }

  // Git's own diff knows the repository's rules for line ends and encodings.
  if (before.exists && after.exists) {
    const diff = await (await withoutFilters(git))(
      ...[...DIFF, staged ? '--cached' : '--ours', '--', oldPath, path],
    )
    const patches = diff.stdout.toString().split(/(?<=\n)(?=diff --git )/)
    const own = patches.filter((patch) => patch.startsWith('diff --git '))
    // A file that became a link comes as two patches.
    if (diff.failure === undefined && own.length < 2) return { ...sides, patch: own[0] ?? '' }
  }
  const stateOf = ({ text }: GitSide) => ({ bytes: Buffer.from(text), mode: 0o644 })
  return { ...sides, patch: diffFile(path, stateOf(before), stateOf(after)).patch }
}

/** Git's tracking a file lifts its seal. Any other is shown only if Git would offer to add it. */
async function isSealed(git: Git, ledger: Ledger, { path, absolute, staged }: Wanted) {
  const lists = async (...flags: string[]) =>
    recordsOf(await git('--literal-pathspecs', 'ls-files', '-z', ...flags, '--', path)).includes(
      path,
    )
  if (await lists('--cached')) return false
  if (staged) return ledger.seals(absolute)
  const { exists, oversized } = workingSide(absolute)
  if (!exists) return false
  if (!(await lists('--others', '--exclude-standard'))) return true
  const isFile = !oversized && lstatSync(absolute).isFile()
  return ledger.seals(absolute, isFile ? readFileSync(absolute) : undefined)
}

/** The first of Git's `objects` that exists. */
async function storedSide(git: Git, ...objects: string[]): Promise<GitSide> {
  for (const object of objects) {
    const { stdout, failure } = await git('cat-file', 'blob', object)
    if (failure === undefined) return sideOf(stdout.length, () => stdout)
  }
  return ABSENT
}

function workingSide(absolute: string): GitSide {
  const stats = existsSync(dirname(absolute)) && lstatSync(absolute, { throwIfNoEntry: false })
  if (!stats) return ABSENT
  if (stats.isSymbolicLink()) return sideOf(stats.size, () => readlinkSync(absolute, 'buffer'))
  if (stats.isFile()) return sideOf(stats.size, () => readFileSync(absolute))
  const message = 'That is a folder or a submodule, which has no text to compare.'
  throw new HttpError(400, message, 'GIT_FOLDER')
}

function sideOf(bytes: number, read: () => Buffer): GitSide {
  const present = { ...ABSENT, exists: true, bytes }
  if (bytes > MAX_SIDE_BYTES) return { ...present, oversized: true }
  const text = textOf(read())
  return { ...present, binary: text === undefined, text: text ?? '' }
}
