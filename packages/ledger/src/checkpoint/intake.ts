// Reads the files that may have changed into the store, or says why one is only noticed.
import type { Stats } from 'node:fs'
import { extname } from 'node:path'
import { isSettled, stampOf } from '@forge/source'
import { readFound } from '../disk/files.ts'
import { childOf, foldersAbove, parentOf } from '../disk/paths.ts'
import { hasCode, isSystemError } from '../errors.ts'
import { isUntouched, unstoredAt } from '../store/known.ts'
import { freeBytes, RESERVE_BYTES } from '../store/reserve.ts'
import type { Store } from '../store/store.ts'
import type { FileState, WhyUnstored } from '../types.ts'
import type { Differences, Suspect } from './differences.ts'
import { BULK_FILES } from './survey.ts'

/** Past the quota, a change is still stored if it takes no more than this, */
const SMALL_BYTES = 64 * 2 ** 10
/** and one checkpoint's small changes no more than this together. */
const ALLOWANCE_BYTES = 8 * 2 ** 20

/** An ignored folder with no more files of one ending, such as an editor's settings, is no build's. */
const FEW_FILES = 20

export interface Finding extends Suspect {
  /** `null` if it has gone since the survey. */
  state: FileState | null
  /** Absent while the file is so fresh that it could change again and keep its stamp. */
  signature?: string | undefined
}

export class Intake {
  readonly #store: Store
  readonly #differences: Differences
  readonly #bulk: Set<string>
  #underQuota: number
  #allowance = ALLOWANCE_BYTES
  #onDisk: number

  constructor(store: Store, differences: Differences, quotaBytes: number) {
    const isIdle = differences.suspects.length === 0
    this.#store = store
    this.#differences = differences
    this.#bulk = buildOutputAmong(store, differences)
    this.#underQuota = isIdle ? 0 : quotaBytes - store.usedBytes()
    // Each byte is written to the log first, and then to the database.
    this.#onDisk = isIdle ? 0 : (freeBytes(store.directory) - RESERVE_BYTES / 2) / 2
  }

  /** Gives nothing for a file that is only noticed, and adds it to the differences' `unstored`. */
  read(suspect: Suspect): Finding | undefined {
    const { file, stats } = suspect
    const outcome = this.#standingReason(file, stats) ?? this.#tryRead(suspect)
    if (typeof outcome !== 'string') return outcome
    this.#differences.unstored.set(file, { ...unstoredAt(file, outcome, stats), stats })
    return undefined
  }

  #standingReason(file: string, stats: Stats): WhyUnstored | undefined {
    if (this.#bulk.has(file)) return 'bulk'
    const was = this.#differences.wasUnstored.get(file)
    const stillFitsNowhere =
      was?.why === 'no room' && stats.size > Math.min(this.#underQuota, this.#onDisk)
    return stillFitsNowhere && isUntouched(was, stats) ? 'no room' : undefined
  }

  #tryRead(suspect: Suspect): Finding | WhyUnstored {
    const { file, known } = suspect
    try {
      const readAt = Date.now()
      const found = readFound(this.#store.root, file)
      if (!found) return { ...suspect, state: null }
      const { state, bytes, stats } = found
      if (state.hash !== known?.hash) {
        const room = Math.min(
          this.#onDisk,
          Math.max(this.#underQuota, Math.min(SMALL_BYTES, this.#allowance)),
        )
        const taken = this.#store.snapshots.put(state.hash, bytes, known?.hash ?? undefined, room)
        if (taken === undefined) return 'no room'
        if (taken > this.#underQuota) this.#allowance -= taken
        this.#underQuota -= taken
        this.#onDisk -= taken
      }
      return {
        ...suspect,
        stats,
        state,
        signature: isSettled(stats, readAt) ? stampOf(stats) : undefined,
      }
    } catch (error) {
      if (hasCode(error, 'FILE_TOO_LARGE')) return 'too large'
      if (isSystemError(error)) return 'unreadable'
      throw error
    }
  }
}

/**
 * A build may leave its output beside the sources: very many ignored files with one ending. A file
 * that a rule picks out by its name, such as `.env` or `settings.local.json`, is not among them.
 */
function buildOutputAmong(
  { ignores, database }: Store,
  { suspects, wasUnstored }: Differences,
): Set<string> {
  const unknown = suspects.filter(({ known }) => !known).map(({ file }) => file)
  const kinds = Map.groupBy(unknown, (file) => extname(file))
  const output = [...kinds].flatMap(([ending, files]) => {
    const sql =
      "SELECT 1 FROM unstored WHERE why = 'bulk' AND NOT isFolder AND substr(path, -length(?1)) = ?1"
    const isEstablished = ending !== '' && database.get(sql, ending) !== undefined
    if (files.length <= BULK_FILES && !isEstablished)
      return files.filter((file) => wasUnstored.get(file)?.why === 'bulk')
    const isAnyNameIgnored = (file: string) =>
      ignores.matches(childOf(parentOf(file), `\0${ending}`))
    const ignored = files.filter(
      (file) => !ignores.isTracked(file) && ignores.matches(file) && isAnyNameIgnored(file),
    )
    if (!isEstablished && ignored.length <= BULK_FILES) return []
    const byFolder = Map.groupBy(ignored, (file) =>
      foldersAbove(file).find((folder) => ignores.matches(folder, { isFolder: true })),
    )
    return [...byFolder].flatMap(([folder, own]) => (folder && own.length <= FEW_FILES ? [] : own))
  })
  return new Set(output)
}
