import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { setTimeout as delay } from 'node:timers/promises'
import type { Launch } from './sandbox.ts'

export type Stream = 'stdout' | 'stderr' | 'pty'
export type OnOutput = (stream: Stream, text: string) => void

/** A process that leads a session of its own, so that all it starts can be ended with it. */
export interface Child {
  pid: number
  /** The exit code; 128 plus the number of a signal that ended it, as in a shell. */
  exited: Promise<number>
  /** Present on a pseudo-terminal. */
  write?(text: string): void
}

/** A background child of the command may hold its pipes open for ever. */
const DRAIN_MS = 100

export async function startPiped({ argv, cwd, env }: Launch, onOutput: OnOutput): Promise<Child> {
  const [program = '', ...args] = argv
  const child = spawn(program, args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsVerbatimArguments: program === 'cmd.exe',
  })
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => onOutput(stream, text))
  }
  const closed = new Promise((resolve) => child.once('close', resolve))
  const exited = new Promise<number>((resolve) => {
    child.once('exit', async (code, signal) => {
      await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })])
      resolve(code ?? 128 + constants.signals[signal ?? 'SIGKILL'])
    })
  })
  await once(child, 'spawn')
  return { pid: child.pid as number, exited }
}

export async function startOnTerminal(launch: Launch, onOutput: OnOutput): Promise<Child> {
  const { spawn: spawnOnPty } = await import('@lydell/node-pty')
  const [program = '', ...args] = launch.argv
  const { cwd, env } = launch
  // A fixed size and type, so that a replay gets the same output wherever it runs.
  const pty = spawnOnPty(program, args, { cwd, env, name: 'dumb', cols: 120, rows: 40 })
  pty.onData((text) => onOutput('pty', text))
  const exited = new Promise<number>((resolve) => {
    pty.onExit(({ exitCode, signal }) => resolve(signal ? 128 + signal : exitCode))
  })
  return { pid: pty.pid, exited, write: (text) => pty.write(text) }
}
