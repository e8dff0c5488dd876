import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join, posix, relative, sep, win32 } from 'node:path'
import { contains } from '@forge/tools'
import { isInGitFolder, ledgerOf } from '@forge/workspace'
import * as z from 'zod'
import type { PageHost } from '../host.ts'
import { HttpError, type Input, parse } from '../http.ts'
import { inWorkspace } from '../workspaces.ts'
import { type Git, gitIn, recordsOf } from './command.ts'
import { compare } from './compare.ts'
import { readStatus } from './status.ts'

const Query = z.object({
  workspace: z.string(),
  file: z.string().optional(),
  staged: z.stringbool().default(false),
})

export function readGit(host: PageHost, input: Input): Promise<object> {
  const { workspace, file, staged } = parse(Query, input)
  return inWorkspace(host, workspace, async (context) => {
    const { root } = context.workspace
    const { spawn } = host
    if (!spawn)
      throw new HttpError(503, 'This host has no subprocess service, so Git cannot run.', 'NO_GIT')
    const place = await gitIn(spawn, root)('rev-parse', '--show-toplevel', '--show-prefix')
    if (/not a git repository|must be run in a work tree/.test(place.failure ?? '')) {
      if (file === undefined) return { repo: { isRepo: false } }
      throw new HttpError(400, 'This workspace is not in a Git repository.')
    }
    const [top = root, prefix = ''] = recordsOf(place, '\n')
    const toplevel = realpathSync.native(top)
    const git = gitIn(spawn, toplevel)
    if (file === undefined) {
      return { repo: { isRepo: true, root, toplevel, prefix, ...(await readStatus(git)) } }
    }
    const { path, absolute } = locate(toplevel, file)
    if (!contains(root, absolute)) await assertListed(git, path)
    const ledger = await ledgerOf(context.workspace)
    return { diff: await compare(git, ledger, { path, absolute, staged }) }
  })
}

/** Links in the folders are followed. One in the last place is a file to Git. */
function locate(toplevel: string, file: string) {
  const path = posix.normalize(file.replaceAll(sep, '/'))
  const folder = join(toplevel, dirname(path))
  const absolute = join(existsSync(folder) ? realpathSync.native(folder) : folder, basename(path))
  const spellings = [path, relative(toplevel, absolute)].map((one) => one.replaceAll('\\', '/'))
  const leaves = win32.isAbsolute(path) || !contains(toplevel, absolute) || absolute === toplevel
  if (leaves || path.includes('\0') || spellings.some(isInGitFolder)) {
    throw new HttpError(
      400,
      'file must be a relative path inside the repository, and outside .git.',
    )
  }
  return { path, absolute }
}

/** Of a repository that is larger than the workspace, only the changes may be read. */
async function assertListed(git: Git, path: string): Promise<void> {
  const { staged, changes, conflicts } = await readStatus(git)
  if ([...staged, ...changes, ...conflicts].some((entry) => entry.path === path)) return
  throw new HttpError(400, `${path} is outside the workspace, and Git lists no change to it.`)
}
