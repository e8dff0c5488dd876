// Starting a process, on pipes or on a pseudo-terminal. It leads a session of its own, so that all
// it starts can be ended with it.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import type { Readable } from 'node:stream'
import { setTimeout as delay } from 'node:timers/promises'
import type { Launch } from './sandbox.ts'

export type Stream = 'stdout' | 'stderr' | 'pty'
export type OnOutput = (stream: Stream, text: string) => void

/** A process whose output is heard as text. */
export interface Child {
  pid: number
  /** The exit code; 128 plus the number of a signal that ended it, as in a shell. */
  exited: Promise<number>
  /** Present on a pseudo-terminal. */
  write?(text: string): void
}

/** Without `input`, the process has no standard input. */
export async function startProcess({ argv, cwd, env }: Launch, input?: string) {
  const [program = '', ...args] = argv
  const child = spawn(program, args, {
    cwd,
    env,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    windowsHide: true,
    windowsVerbatimArguments: isQuoted(program),
  })
  // A program that does not read its input fails in a way that says more than this error would.
  child.stdin?.on('error', () => {}).end(input)
  return started(child)
}

/** `cmd.exe` reads its command line by rules of its own, so its arguments come quoted. */
function isQuoted(program: string): boolean {
  return program === 'cmd.exe'
}

/**
 * Windows ends a killed Node's children, but not theirs, and then nothing leads to those. So a
 * process that outlives this one starts the command, and ends its whole tree once its input closes.
 */
const KEEPER = `
  const { spawn, spawnSync } = require('node:child_process')
  const [[program, ...args], windowsVerbatimArguments] = JSON.parse(process.argv[1])
  const stdio = ['ignore', 'inherit', 'inherit']
  const child = spawn(program, args, { stdio, windowsHide: true, windowsVerbatimArguments })
  child.on('exit', (code) => process.exit(code ?? 1))
  child.on('error', (error) => (console.error(error.message), process.exit(127)))
  const end = () => spawnSync('taskkill', ['/pid', child.pid, '/t', '/f'], { windowsHide: true })
  process.stdin.on('close', () => (end(), process.exit(1))).resume()`

function startKept({ argv, cwd, env }: Launch) {
  const args = ['--eval', KEEPER, JSON.stringify([argv, isQuoted(argv[0] ?? '')])]
  return started(spawn(process.execPath, args, { cwd, env, detached: true, windowsHide: true }))
}

async function started(child: ChildProcess) {
  const closed = new Promise((resolve) => child.once('close', resolve))
  const exited = new Promise<{ exitCode: number | null; signal: NodeJS.Signals | null }>(
    (resolve) => {
      child.once('exit', (exitCode, signal) => resolve({ exitCode, signal }))
    },
  )
  await once(child, 'spawn')
  return {
    pid: child.pid as number,
    stdout: child.stdout as Readable,
    stderr: child.stderr as Readable,
    exited,
    /** Waits for the rest of the output. A child of the process may hold the pipes open for ever. */
    drained: (mostMs: number) => Promise.race([closed, delay(mostMs, undefined, { ref: false })]),
  }
}

export async function startPiped(launch: Launch, onOutput: OnOutput): Promise<Child> {
  const child = await (process.platform === 'win32' ? startKept(launch) : startProcess(launch))
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => onOutput(stream, text))
  }
  const exited = child.exited.then(async ({ exitCode, signal }) => {
    await child.drained(100)
    return exitCode ?? 128 + constants.signals[signal ?? 'SIGKILL']
  })
  return { pid: child.pid, exited }
}

export async function startOnTerminal(launch: Launch, onOutput: OnOutput): Promise<Child> {
  const { spawn: spawnOnPty } = await import('@lydell/node-pty')
  const [program = '', ...args] = launch.argv
  const { cwd, env } = launch
  // A fixed size and type, so that a replay gets the same output wherever it runs.
  const pty = spawnOnPty(program, isQuoted(program) ? args.join(' ') : args, {
    cwd,
    env,
    name: 'dumb',
    cols: 120,
    rows: 40,
  })
  pty.onData((text) => onOutput('pty', text))
  const exited = new Promise<number>((resolve) => {
    pty.onExit(({ exitCode, signal }) => resolve(signal ? 128 + signal : exitCode))
  })
  return { pid: pty.pid, exited, write: (text) => pty.write(text) }
}
