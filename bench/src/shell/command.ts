// The installed command: the native client, with a background process that ends with the suite.
import { setTimeout } from 'node:timers/promises'
import type { Bench } from '../bench.ts'
import { nativeClient, outputOf, sharedProcess } from '../interfaces.ts'
import type { Place, Query } from '../search/peers.ts'

type Variables = Record<string, string>

export const quoted = (words: readonly string[]) =>
  words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ')

/** Gives a function that runs the commands one after another in one shell. */
export function inOneShell(cwd: string, commands: readonly string[][], env: Variables = {}) {
  const script = commands.map((words) => `${quoted(words)} </dev/null 2>&1`).join('\n')
  return () => outputOf('sh', ['-c', script], { cwd, env })
}

export function installedCommand(bench: Bench, root: string) {
  const env = sharedProcess(bench, root)
  const run = (...args: string[]) => outputOf(nativeClient, args, { cwd: root, env, lenient: true })
  return {
    env,
    run,
    async grep({ patterns, regex }: Query): Promise<Place[]> {
      const flags = [regex ? '-E' : '-F', ...patterns.map((pattern) => `--regexp=${pattern}`)]
      return JSON.parse(await run('grep', '--json', ...flags)).items
    },
    inOneShell: (lines: readonly string[][], more: Variables = {}) =>
      inOneShell(
        root,
        lines.map((args) => [nativeClient, ...args]),
        { ...env, ...more },
      ),
    /** Starts the process, waits until its index is whole, and gives its id. */
    async settle(): Promise<number> {
      for (; ; await setTimeout(200)) {
        // The first starts the process. A subfolder's index starts only with its first search there.
        await run('grep', '-q', 'start')
        const { search, daemon } = JSON.parse(await run('status', '--json'))
        if (search.indexedFiles > 0 && search.pendingFiles === 0) return daemon.pid
      }
    },
  }
}
