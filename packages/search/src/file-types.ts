// ripgrep's file types, as globs. The program is asked for its table once.
import { SearchError } from './error.ts'
import { runRipgrep } from './ripgrep-process.ts'

let table: Map<string, string[]> | undefined

/** Exclusions go last, since the last glob that matches wins. */
export async function globsOfTypes(cwd: string, types: readonly string[]): Promise<string[]> {
  const known = table ?? (await readTable(cwd))
  table = known
  const globs = types.flatMap((type) => {
    const name = type.replace(/^!/, '')
    const own = name === 'all' ? [...known.values()].flat() : known.get(name)
    if (own !== undefined) return name === type ? own : own.map((glob) => `!${glob}`)
    const similar = [...known].find(([, globs]) => globs.includes(`*.${name}`))?.[0]
    const remedy = similar ? `${similar} covers *.${name}` : `a glob such as *.${name} names files`
    throw new SearchError('BAD_TYPE', `There is no file type ${JSON.stringify(name)}; ${remedy}`)
  })
  return globs.toSorted((a, b) => Number(a.startsWith('!')) - Number(b.startsWith('!')))
}

async function readTable(cwd: string): Promise<Map<string, string[]>> {
  const types = new Map<string, string[]>()
  await runRipgrep({
    cwd,
    args: ['--type-list'],
    stop: new AbortController().signal,
    separator: '\n',
    onRecord(row) {
      const [name = '', globs = ''] = row.trimEnd().split(': ')
      types.set(name, globs.split(', '))
    },
  })
  return types
}
