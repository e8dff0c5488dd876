// One process for a folder. The lock is SQLite's, since that is the one file lock that Node has:
// the system releases it when its holder dies, so it is never stale.
import { closeSync, openSync, readFileSync, readlinkSync, rmSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { setTimeout as delay } from 'node:timers/promises'
import { fileOf, type Place } from './address.ts'
import { Exchange, statusOf } from './exchange.ts'
import { frame, Kind, SILENCE_MS } from './frames.ts'
import { isBusy } from './pulse.ts'

const RETRY_MS = 25
const SQLITE_BUSY = 5

/** Gives the way to release the lock, or `undefined` if a working process has it. */
export async function takeLock(place: Place): Promise<(() => void) | undefined> {
  let deadline = Date.now() + SILENCE_MS
  for (let hasKilled = false; ; await delay(RETRY_MS * (1 + Math.random()))) {
    const release = tryLock(place)
    if (release && !wasStopped(place)) return release
    if (release) return void release()
    const holder = holderOf(place)
    if (typeof (await statusOf(place)) === 'object') return undefined
    if (Date.now() < deadline) continue
    if (hasKilled || isBusy(place)) return undefined
    hasKilled = killIfHolding(place, holder)
    if (!hasKilled && holder === holderOf(place)) return undefined
    deadline = Date.now() + SILENCE_MS
  }
}

/** Ends the process, by force if it does not answer. Gives whether there was one. */
export async function stop(place: Place): Promise<boolean> {
  try {
    writeFileSync(fileOf(place, 'stop'), `${Date.now()}`, { mode: 0o600 })
  } catch {
    // Where this cannot be written, no process can be starting.
  }
  const holder = holderOf(place)
  const exchange = await Exchange.open(place)
  // The connection closes when the process has gone.
  const reply = await exchange?.call(frame(Kind.stop))
  if (reply && 'reason' in reply && reply.reason === 'absent') return true
  // One that is still starting has the lock, but no socket yet.
  if (killIfHolding(place, holder)) return true
  // A busy machine may take long to end one that has let go of the lock already.
  return exchange !== undefined && holderOf(place) !== holder
}

function tryLock(place: Place): (() => void) | undefined {
  const file = fileOf(place, 'lock')
  closeSync(openSync(file, 'a', 0o600))
  // Node 22 announces that SQLite is experimental.
  const { emitWarning } = process
  process.emitWarning = () => undefined
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite')
  process.emitWarning = emitWarning
  const lock = new DatabaseSync(file)
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
  } catch (error) {
    lock.close()
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) return undefined
    throw error
  }
  const mine = `${process.pid} ${numbering()}`
  writeFileSync(fileOf(place, 'pid'), mine, { mode: 0o600 })
  return () => {
    if (holderOf(place) === mine) rmSync(fileOf(place, 'pid'), { force: true })
    lock.close()
  }
}

/** A process that was on its way when `stop` ran must not come up behind it. */
function wasStopped(place: Place): boolean {
  const stoppedAt = Number(read(fileOf(place, 'stop')))
  return stoppedAt > performance.timeOrigin && stoppedAt <= Date.now()
}

function holderOf(place: Place): string | undefined {
  return read(fileOf(place, 'pid'))
}

function read(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8')
  } catch {
    return undefined
  }
}

/** A number is trusted only while the lock is held and still bears it: any other may be reused. */
function killIfHolding(place: Place, holder: string | undefined): boolean {
  const [, pid, where] = /^([1-9]\d*) (.*)$/.exec(holder ?? '') ?? []
  if (where !== numbering()) return false
  try {
    const release = tryLock(place)
    release?.()
    return !release && holderOf(place) === holder && process.kill(Number(pid), 'SIGKILL')
  } catch {
    return false
  }
}

/** Where a process's number means that process: a container or another machine has its own. */
function numbering(): string {
  try {
    return `${hostname()} ${readlinkSync('/proc/self/ns/pid')}`
  } catch {
    return hostname()
  }
}
