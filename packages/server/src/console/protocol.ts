import type { Request } from '@forge/repl'
import type { ConsoleRuntime } from '@forge/repl/shell'
import * as z from 'zod'
import type { Activity } from '../agent-gate.ts'

/**
 * A console talks MCP to this path. What it does are tools there; what it is told while one of them
 * runs are that call's progress notifications, so a dropped connection cancels whatever it held.
 */
export const CONSOLE_PATH = '/console'

/** The parts of a runtime that take and give plain JSON. */
export const PLAIN_METHODS = [
  'listTools',
  'getSession',
  'applySession',
  'listProcesses',
  'readProcess',
  'stopProcesses',
  'describeChanges',
  'rewind',
] as const

type PlainMethod = (typeof PLAIN_METHODS)[number]

/** What a host gives a console to call. A command whose part is missing says so. */
export type HostRuntime = Pick<ConsoleRuntime, 'root' | 'call' | 'listTools'> &
  Partial<Pick<ConsoleRuntime, PlainMethod | 'actor' | 'close'>>

const session = z.string().describe('From the first notice of `open`.')

export const OPERATIONS = {
  /** Runs for as long as the console is connected. */
  open: z.object({ sandbox: z.string().optional() }),
  call: z.object({ session, tool: z.string(), arguments: z.unknown() }),
  invoke: z.object({ session, method: z.enum(PLAIN_METHODS), parameters: z.array(z.unknown()) }),
  answer: z.object({ id: z.string(), granted: z.boolean(), text: z.string().optional() }),
  /** Runs for as long as the console is attached to the agent. */
  watch: z.object({}),
  steer: z.object({ action: z.enum(['pause', 'step', 'resume']) }),
}

export type Operation = keyof typeof OPERATIONS

export interface Opened {
  kind: 'opened'
  session: string
  root: string
  actor?: string | undefined
  methods: PlainMethod[]
}

export type Notice = Opened | Activity | { kind: 'request'; id: string; request: Request }
