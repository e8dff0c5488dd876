// Set-up is planned whole before anything is written, so a file that cannot be edited stops it early.
import { isUtf8 } from 'node:buffer'
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs'
import { delimiter, dirname, isAbsolute, join } from 'node:path'
import { contains, ToolError } from '@forge/tools'
import { addEntry, type Change, entryIn, undoChange } from './entries.ts'
import {
  HOSTS,
  type HostName,
  type Machine,
  NO_PROMPTS,
  rowOf,
  type Target,
  type Wishes,
} from './hosts.ts'
import { PLUGIN_MARK } from './plugins.ts'
import { type Receipt, readReceipt, replaceFile, writeReceipt } from './receipts.ts'

export interface SetupOptions extends Machine, Wishes {
  dataDir: string
  remove?: boolean | undefined
}

export interface FileChange {
  path: string
  op: 'create' | 'update' | 'delete'
  /** For a person: each entry that is set or removed. Other settings, which may be keys, are not shown. */
  lines: string[]
  apply(): void
}

export interface SetupPlan {
  title: string
  /** None if all is as wished. */
  files: FileChange[]
  notes: string[]
}

type Config = Extract<Target, { entries: unknown }>

const BOM = '\ufeff'

/** Those whose program is on PATH, or whose folder exists. */
export function installedHosts(machine: Machine): HostName[] {
  const folders = (machine.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder))
  const endings = machine.platform === 'win32' ? ['.exe', '.cmd'] : ['']
  return (Object.keys(HOSTS) as HostName[]).filter((host) => {
    const { program, folder } = rowOf(host)
    const programs = folders.flatMap((each) => endings.map((end) => join(each, program + end)))
    return [folder(machine), ...programs].some(existsSync)
  })
}

export function planSetup(host: HostName, options: SetupOptions): SetupPlan {
  const row = rowOf(host)
  const targetsFor = (wishes: Wishes) => row.targets(row.folder(options), wishes, options)
  const isPrivate = (target: Target) =>
    !('link' in target) && readText(target.path)?.includes(NO_PROMPTS)
  const prompts = options.prompts ?? (targetsFor(options).some(isPrivate) ? false : undefined)
  const targets = targetsFor({ ...options, prompts, approve: options.approve || options.remove })
  const files = (options.remove ? targets.toReversed() : targets).flatMap(
    (target) => planFile(target, options) ?? [],
  )
  const notes = options.remove ? [] : (row.notes?.(options) ?? [])
  return { title: row.title, files, notes: notes.filter((note) => typeof note === 'string') }
}

function planFile(target: Target, options: SetupOptions): FileChange | undefined {
  const outcome = outcomeFor(target, options)
  if (outcome === undefined) return undefined
  const { path } = target
  const op = outcome.text === null ? 'delete' : exists(path) ? 'update' : 'create'
  // The host may have saved the file again while the user was reading the plan.
  return { path, op, lines: outcome.lines, apply: () => apply(target, options) }
}

interface Outcome {
  /** `null` deletes the file. */
  text: string | null
  lines: string[]
  changes?: Change[]
}

function outcomeFor(target: Target, { dataDir, remove }: SetupOptions): Outcome | undefined {
  const { path } = target
  const receipt = readReceipt(dataDir, path)
  if (target.isFormer && !(remove && receipt)) return undefined
  if ('link' in target) {
    if (remove) return receipt?.created && exists(path) ? { text: null, lines: [] } : undefined
    if (existsSync(path)) return undefined
    if (target.link !== undefined) return { text: target.link, lines: [`a link to ${target.link}`] }
    const remedy = 'Install the forge-dsh tarball beside forge-tools, with the same npm command.'
    throw new ToolError('NO_PLUGIN', `The plugin is not installed. ${remedy}`)
  }

  const text = readText(path)
  if (text === undefined && exists(path) && !remove) throw unusable(path, 'it is a broken link')
  if ('content' in target) {
    const isOwn = text?.startsWith(PLUGIN_MARK)
    if (remove) return isOwn ? { text: null, lines: [] } : undefined
    if (text === target.content) return undefined
    if (text !== undefined && !isOwn) throw unusable(path, 'forge setup did not write it')
    return { text: target.content, lines: ['a plugin that passes each event to the hook command'] }
  }

  const mark = text?.startsWith(BOM) ? BOM : ''
  const body = text?.slice(mark.length) ?? target.seed ?? ''
  try {
    const outcome = remove ? without(target, body, receipt) : including(target, body, receipt)
    if (outcome.text === body) return undefined
    const isBare = outcome.text === target.seed || /^\s*(?:\{\s*\}|\[\s*\])?\s*$/.test(outcome.text)
    return { ...outcome, text: receipt?.created && isBare ? null : mark + outcome.text }
  } catch (error) {
    throw unusable(path, (error as Error).message.trim().split('\n').at(-1) ?? '')
  }
}

function including({ format, entries }: Config, body: string, receipt: Receipt | undefined) {
  const outcome = { text: body, lines: [] as string[], changes: [...(receipt?.changes ?? [])] }
  for (const entry of entries) {
    const { text, change } = addEntry(format, outcome.text, entry)
    if (change === undefined) continue
    const value = entryIn(format.parse(text), entry)
    outcome.lines.push(
      `${nameOf(change)} ${entry.inList ? '+=' : '='} ${shown(value, change.previous)}`,
    )
    outcome.changes.push(change)
    outcome.text = text
  }
  return outcome
}

function without({ format, entries }: Config, body: string, receipt: Receipt | undefined) {
  // Without a receipt, as after the data folder was deleted, only the entries themselves are known.
  const changes = receipt?.changes ?? entries.map(({ at, inList }) => ({ at, inList, kept: 0 }))
  const lines = new Map<string, string>()
  const text = changes.reduceRight((edited, change: Change) => {
    const undone = undoChange(format, edited, change)
    const what = change.previous === undefined ? "Forge's entry goes" : 'as it was before'
    if (undone !== edited) lines.set(nameOf(change), `${nameOf(change)}: ${what}`)
    return undone
  }, body)
  return { text, lines: [...lines.values()].reverse() }
}

function apply(target: Target, options: SetupOptions): void {
  const outcome = outcomeFor(target, options)
  if (outcome === undefined) return
  const { path } = target
  const { dataDir, remove } = options
  const earlier = readReceipt(dataDir, path)?.created
  // Written first, so that no change is ever without its receipt. It may make folders that both need.
  const created = exists(path) ? earlier : outermostMissing(path)
  if (!remove) writeReceipt(dataDir, path, { changes: outcome.changes ?? [], created })

  if (outcome.text === null) removeUpTo(path, earlier ?? path)
  else if ('link' in target) {
    mkdirSync(dirname(path), { recursive: true })
    rmSync(path, { force: true })
    symlinkSync(outcome.text, path, 'junction')
  } else replaceFile(path, outcome.text)
  // An empty receipt keeps a second removal from taking the user's own entries for Forge's.
  if (remove) writeReceipt(dataDir, path, { changes: [] })
}

function outermostMissing(path: string): string {
  return exists(dirname(path)) ? path : outermostMissing(dirname(path))
}

function removeUpTo(path: string, outermost: string): void {
  rmSync(path)
  let folder = dirname(path)
  for (
    ;
    contains(outermost, folder) && readdirSync(folder).length === 0;
    folder = dirname(folder)
  ) {
    rmdirSync(folder)
  }
}

function nameOf({ at }: Change): string {
  return at.join('.') || 'rows'
}

/** Only the fields that change: the user's own may hold keys. */
function shown(value: unknown, previous: unknown): string {
  if (typeof value !== 'object' || previous === undefined) return JSON.stringify(value)
  const changed = Object.entries(Object(value)).filter(
    ([key, field]) => JSON.stringify(field) !== JSON.stringify(Object(previous)[key]),
  )
  return JSON.stringify(Object.fromEntries(changed)).replace(/^\{/, '{…, ')
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined
}

function readText(path: string): string | undefined {
  if (!existsSync(path)) return undefined
  const bytes = readFileSync(path)
  if (!isUtf8(bytes)) throw unusable(path, 'it is not UTF-8 text')
  return bytes.toString()
}

function unusable(path: string, why: string): ToolError {
  return new ToolError(
    'BAD_CONFIGURATION',
    `${path} was left alone: ${why}. Mend it, and run this again.`,
  )
}
