// ripgrep and fff, each giving hits as `file:line`.
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import type { Bench } from '../bench.ts'
import { outputOf } from '../interfaces.ts'
import { condaPackages } from '../packages.ts'
import type { Request, Work } from './fff-child.ts'

export interface Query {
  patterns: string[]
  regex?: boolean
}

export interface Place {
  file: string
  line: number
}

const FILE_SET = ['--hidden', '--no-require-git', '--glob=!.git']

export function ripgrepIn(root: string) {
  const program = join(condaPackages('ripgrep'), 'bin/rg')
  const run = async (...args: string[]) =>
    (await outputOf(program, ['--no-config', ...args, '.'], { cwd: root })).split('\n').slice(0, -1)
  const patternFlags = ({ patterns, regex }: Query) => [
    '--smart-case',
    ...(regex ? [] : ['--fixed-strings']),
    ...patterns.map((pattern) => `--regexp=${pattern}`),
  ]
  return {
    /** Prints what `forge grep text` does. */
    commandFor: (text: string) => [
      program,
      ...['--no-config', '--line-number', ...FILE_SET, ...patternFlags({ patterns: [text] })],
    ],
    files: async (...flags: string[]) =>
      (await run('--files', ...FILE_SET, ...flags)).map((path) => path.slice(2)),
    async grep(query: Query, flags = FILE_SET) {
      const rows = await run('--null', '--line-number', ...flags, ...patternFlags(query))
      // A row without NUL is a warning about a binary file.
      return rows
        .filter((row) => row.includes('\0'))
        .map((row) => {
          const nul = row.indexOf('\0')
          const colon = row.indexOf(':', nul)
          return {
            file: row.slice(2, nul),
            line: Number(row.slice(nul + 1, colon)),
            text: row.slice(colon + 1),
          }
        })
    },
  }
}

/**
 * fff in a process of its own: its results are freed by finalizers, which here would take seconds of
 * the next side's time. A timed run costs it one small message each way, for all of its queries.
 */
export async function fffIn(bench: Bench, root: string) {
  const child = fork(join(import.meta.dirname, 'fff-child.ts'), [root], {
    execArgv: ['--expose-gc'],
  })
  bench.defer(() => child.kill())
  const ended = new AbortController()
  child.on('exit', (status, signal) => ended.abort(new Error(`fff ended: ${signal ?? status}`)))
  const reply = async () => (await once(child, 'message', { signal: ended.signal }))[0]
  const ask = (request: Request) => {
    child.send(request)
    return reply()
  }
  await reply()

  /** Does the work each time. Only the first run, which is not timed, sends the answers across. */
  function side<Answer>(work: Work, keep: (answer: Answer) => Answer) {
    let answers: Answer[] | undefined
    return async () => {
      const sent: Answer[] = await ask({ work, wantsAnswers: answers === undefined })
      answers ??= sent.map(keep)
      return answers
    }
  }
  return {
    /** fff also searches some files that ripgrep ignores. */
    grep: (queries: Query[], files: ReadonlySet<string>) =>
      side<Place[]>({ queries }, (hits) => hits.filter((hit) => files.has(hit.file))),
    find: (names: string[], pageSize: number) =>
      side<string[]>({ names, pageSize }, (paths) => paths),
    settle: () => ask('settle'),
  }
}

export function places(hits: readonly Place[]): string[] {
  return hits.map(({ file, line }) => `${file}:${line}`).sort()
}
