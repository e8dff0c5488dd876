import { execFile } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import type { Request, Step } from './model.ts'

/** Every run has a network of its own, so the port is always free. */
const PORT = 8099
export const MODEL_URL = `http://127.0.0.1:${PORT}`

export interface Run {
  argv: readonly string[]
  cwd: string
  /** The whole environment: nothing is inherited. */
  env: Record<string, string> & { HOME: string }
  steps?: readonly Step[]
}

/** The agents that the test has installed, this Node, and the system's own programs. */
export const PATH = [
  join(import.meta.dirname, 'programs', 'node_modules', '.bin'),
  dirname(process.execPath),
  ...['/usr/bin', '/bin', '/usr/sbin', '/sbin'],
].join(':')

/** Runs an agent and its scripted model with no network but their own loopback. Linux only. */
export async function runIsolated({ argv, cwd, env, steps = [] }: Run) {
  const jobFile = join(env.HOME, 'job.json')
  writeFileSync(jobFile, JSON.stringify({ argv, steps, port: PORT }))
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user']
  const namespaces = [...asRoot, '--net', '--pid', '--fork', '--kill-child', '--mount-proc']
  const inside = [process.execPath, join(import.meta.dirname, 'inside.ts'), jobFile]
  const options = { cwd, env, maxBuffer: 2 ** 26, timeout: 280_000, killSignal: 'SIGKILL' } as const
  const output = await promisify(execFile)('unshare', [...namespaces, ...inside], options)
  return { ...output, requests: JSON.parse(readFileSync(jobFile, 'utf8')) as Request[] }
}
