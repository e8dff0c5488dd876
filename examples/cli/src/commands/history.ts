// What `log`, `diff` and `undo` share. Like Git's, they cover the repository from any folder in it.
import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Forge, type HistoryItem, readSettings, repositoryOf } from '@forge/tools'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { caller } from '../caller.ts'
import { inert, paint } from '../output.ts'
import { flagsOf, withForge } from '../run.ts'

export const KIND_COLOURS = { edit: 'blue', rollback: 'yellow', external: 'magenta' } as const

export interface Target {
  batch: number
  node?: string
}

export interface AuthorFlags {
  turn?: string | true
  session?: string | true
}

export async function withRepository<Result>(
  command: Command,
  work: (forge: Forge) => Promise<Result>,
): Promise<Result> {
  const root = await repositoryOf(fromHere(command, '.'), readSettings(caller().env).dataDir)
  return withForge(command, work, { root: existsSync(fromHere(command, '.')) ? root : undefined })
}

/** A path as the caller typed it, made absolute. */
export function fromHere(command: Command, path: string): string {
  return resolve(caller().cwd, flagsOf(command).cwd ?? '.', path)
}

/** Parses `12`, `b12` or `b12:n0`. */
export function batchOrNode(value: string): Target {
  const [, batch, index] = /^b?(\d+)(?::n(\d+))?$/.exec(value) ?? []
  if (!Number(batch)) throw new InvalidArgumentError('Give a batch (12) or a node (b12:n0).')
  return { batch: Number(batch), ...(index && { node: `b${batch}:n${index}` }) }
}

/** Parses a batch that is a boundary: `12`, `b12`, or 0 for the start. */
export function boundary(value: string): number {
  if (!/^b?\d+$/.test(value))
    throw new InvalidArgumentError('Give a batch (12), or 0 for the start.')
  return Number(value.replace('b', ''))
}

export const turnFlag = () =>
  new Option('--turn [number]', 'one prompt’s changes; default: the newest turn')

export const sessionFlag = () =>
  new Option('--session [id]', 'one session’s changes; default: the newest')

export function authorArguments({ turn, session }: AuthorFlags) {
  const named = (flag: string | true | undefined) => (flag === true ? 'latest' : flag)
  return { turn: named(turn), session: named(session) }
}

/** Stops with a usage error if more than one of `choices`, by their names, is given. */
export function atMostOne(command: Command, choices: Record<string, unknown>): void {
  const given = Object.keys(choices).filter((name) => choices[name] !== undefined)
  if (given.length > 1) command.error(`give ${given.join(' or ')}, not both`)
}

export function batchHeading(item: HistoryItem, { withActor = true } = {}): string {
  const { batch, ts, kind, actor, reason, undone } = item
  const parts = [
    paint('bold', `b${batch}`),
    paint('dim', `${ts.slice(0, 19)}Z`),
    paint(KIND_COLOURS[kind], kind),
    withActor && paint('dim', actor),
    inert(oneLine(reason)),
    undone && paint('yellow', `(${undone.wholly ? '' : 'partly '}undone by b${undone.by})`),
  ]
  return parts.filter(Boolean).join('  ')
}

export function oneLine(text: string): string {
  return text.replace(/\s*\n\s*/g, ' ')
}
