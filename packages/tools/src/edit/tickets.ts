import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { EditOptions, Step } from '@forge/edit-engine'
import { codeOf, ToolError } from '../core/error.ts'
import type { StatusSection } from '../core/section.ts'
import type { ToolContext } from '../core/tool.ts'
import { ledgerOf } from '../ledger/resource.ts'
import type { WriteCall } from './write.ts'

export interface TextCall extends WriteCall, Pick<EditOptions, 'match' | 'choices'> {
  path: string
  encoding?: string | undefined
  steps: Step[]
}

/** A call that waits for a choice. */
export interface Ticket {
  call: TextCall
  /** The step that is ambiguous. */
  step: number
  /** SHA-256 of the file when the ticket was issued. */
  hash: string
}

const VERSION = 1
const LIFETIME_MS = 24 * 3_600_000
/** The time of issue in base 36, then random digits. */
const ID = /^t([0-9a-z]{9})[0-9a-f]{4}$/

async function folderOf({ workspace }: ToolContext): Promise<string> {
  return join((await ledgerOf(workspace)).directory, 'tickets')
}

function isLive(id: string): boolean {
  return Date.now() - Number.parseInt(ID.exec(id)?.[1] ?? '', 36) <= LIFETIME_MS
}

export async function issueTicket(context: ToolContext, ticket: Ticket): Promise<string> {
  const ledger = await ledgerOf(context.workspace)
  ledger.establish()
  const folder = await folderOf(context)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  for (const name of readdirSync(folder)) {
    if (ID.test(name) && !isLive(name)) rmSync(join(folder, name), { force: true })
  }
  const id = `t${Date.now().toString(36).padStart(9, '0')}${randomBytes(2).toString('hex')}`
  const json = JSON.stringify({ version: VERSION, root: context.workspace.root, ...ticket })
  writeFileSync(join(folder, id), json, { mode: 0o600, flag: 'wx' })
  return id
}

export async function loadTicket(context: ToolContext, id: string): Promise<Ticket> {
  const stored = isLive(id) ? readTicket(join(await folderOf(context), id)) : undefined
  // The folders of one repository share a ledger, and a ticket's path is relative to its own.
  const { root = context.workspace.root } = stored ?? {}
  if (stored?.version === VERSION && root === context.workspace.root) return stored
  let cause = stored
    ? 'is from another version of Forge'
    : 'is unknown, used up or over 24 hours old'
  if (root !== context.workspace.root) cause = 'was issued in another folder'
  throw new ToolError(
    'UNKNOWN_TICKET',
    `Ticket ${JSON.stringify(id)} ${cause}. Send the edit again.`,
  )
}

function readTicket(path: string): (Ticket & { version: number; root?: string }) | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'))
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'ENOENT') return undefined
    throw error
  }
}

export async function discardTicket(context: ToolContext, id: string): Promise<void> {
  rmSync(join(await folderOf(context), id), { force: true })
}

export async function ticketSection(context: ToolContext): Promise<StatusSection> {
  const folder = await folderOf(context)
  const tickets = existsSync(folder) ? readdirSync(folder).filter(isLive).length : 0
  return { value: { tickets }, lines: [`Tickets: ${tickets} live`] }
}
