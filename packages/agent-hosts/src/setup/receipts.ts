// What set-up did to one file, kept in the data folder so that it can be taken back exactly.
import { createHash } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { ToolError } from '@forge/tools'
import type { Change } from './entries.ts'

const VERSION = 1

export interface Receipt {
  changes: Change[]
  /** The outermost of the file and its folders that set-up made. */
  created?: string | undefined
}

function receiptFile(dataDir: string, path: string): string {
  return join(
    dataDir,
    'setup',
    `${createHash('sha256').update(path).digest('hex').slice(0, 16)}.json`,
  )
}

export function readReceipt(dataDir: string, path: string): Receipt | undefined {
  const file = receiptFile(dataDir, path)
  if (!existsSync(file)) return undefined
  const { version, changes, created } = JSON.parse(readFileSync(file, 'utf8'))
  if (version === VERSION) return { changes, created }
  throw new ToolError('STORE_TOO_NEW', `${path} was set up by a newer Forge. Use that one.`)
}

export function writeReceipt(dataDir: string, path: string, receipt: Receipt): void {
  replaceFile(receiptFile(dataDir, path), JSON.stringify({ version: VERSION, path, ...receipt }))
}

/** A running host must never read half of it. It may hold keys, or be a link into the user's dotfiles. */
export function replaceFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  const stats = statSync(path, { throwIfNoEntry: false })
  const target = stats ? realpathSync(path) : path
  const draft = `${target}.${process.pid}.tmp`
  writeFileSync(draft, text, { mode: 0o600, flush: true })
  if (stats) chmodSync(draft, stats.mode)
  renameSync(draft, target)
}
