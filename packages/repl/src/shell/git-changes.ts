import { readOnlyGit } from '@forge/source'

/** Plain text, whatever viewers the repository's configuration names. */
const DIFF = ['diff', '--no-ext-diff', '--no-textconv', '--no-color', '--relative']
const SHALLOW = ['--ignore-submodules=dirty', '--submodule=short']

const SECTIONS = {
  'Unstaged changes:': [...DIFF, ...SHALLOW],
  'Staged changes:': [...DIFF, ...SHALLOW, '--cached'],
  'Untracked files:': ['ls-files', '--others', '--exclude-standard'],
}

/** Unstaged changes, staged changes and untracked files, as text. */
export async function gitChanges(root: string): Promise<string> {
  const sections: string[] = []
  try {
    const git = await readOnlyGit(root)
    // Outside a repository, `git diff` would answer with its usage.
    await git('rev-parse', '--git-dir')
    for (const [heading, args] of Object.entries(SECTIONS)) {
      const text = await git('-c', 'core.quotePath=false', ...args)
      if (text !== '') sections.push(heading, text)
    }
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string }
    const cause = code === 'ENOENT' ? 'git is not installed' : stderr?.trim() || message
    return `No Git changes to show: ${cause}`
  }
  return sections.join('\n') || 'No changes.'
}
