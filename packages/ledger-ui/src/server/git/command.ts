import { text } from 'node:stream/consumers'
import { explain, flagsAgainstFilters, gitCommand } from '@forge/tools'
import type { PageHost } from '../host.ts'
import { HttpError } from '../http.ts'

const TIMEOUT_MS = 30_000
const MAX_OUTPUT_BYTES = 8 * 2 ** 20

export interface GitOutput {
  stdout: Buffer
  /** There was more than the limit, and Git was stopped. */
  cut: boolean
  /** Git's words, if it failed. */
  failure: string | undefined
}

export type Git = (...args: string[]) => Promise<GitOutput>

export function gitIn(spawn: NonNullable<PageHost['spawn']>, folder: string): Git {
  return async (...args) => {
    const enough = new AbortController()
    const timeout = AbortSignal.timeout(TIMEOUT_MS)
    const signal = AbortSignal.any([enough.signal, timeout])
    const program = spawn({ ...gitCommand(folder, args), signal })
    const ending = Promise.allSettled([program.exitCode, text(program.stderr)])

    const chunks: Buffer[] = []
    let bytes = 0
    for await (const chunk of program.stdout) {
      if (bytes <= MAX_OUTPUT_BYTES) chunks.push(chunk)
      bytes += chunk.length
      if (bytes > MAX_OUTPUT_BYTES) enough.abort()
    }
    const [exit, stderr] = await ending
    const stdout = Buffer.concat(chunks).subarray(0, MAX_OUTPUT_BYTES)
    if (enough.signal.aborted) return { stdout, cut: true, failure: undefined }
    if (timeout.aborted)
      throw new HttpError(500, 'Git took more than 30 seconds, and was stopped.', 'GIT_SLOW')
    if (exit.status === 'rejected') {
      throw new HttpError(
        503,
        `Git could not be started: ${explain(exit.reason).code}. Is it installed?`,
        'NO_GIT',
      )
    }
    const words = stderr.status === 'fulfilled' ? stderr.value.trim() : ''
    return { stdout, cut: false, failure: exit.value === 0 ? undefined : words }
  }
}

/** The same Git with every content filter turned off. */
export async function withoutFilters(git: Git): Promise<Git> {
  const flags = await flagsAgainstFilters(async (...args) =>
    recordsOf(await git(...args)).join('\0'),
  )
  return (...args) => git(...flags, ...args)
}

/** The whole records of an output. Throws if Git failed. */
export function recordsOf({ stdout, failure }: GitOutput, terminator = '\0'): string[] {
  if (failure !== undefined) throw new HttpError(500, `Git failed: ${failure}`)
  return stdout.toString().split(terminator).slice(0, -1)
}
