import type { FileSet } from '@forge/source'
import type { Parser } from '@forge/symbols'

export interface RankerOptions {
  root: string
  /** By default every file below the root, but for `.git` and `node_modules`. */
  files?: FileSet | undefined
  /** A folder in which the index lasts across restarts. It is made when there is something to keep. */
  cacheDir?: string | undefined
  /** One to share. Otherwise the ranker starts its own, and closes it. */
  parser?: Pick<Parser, 'outline'> | undefined
}

export interface Patience {
  /** Aborting rejects the call. What was indexed until then is kept. */
  signal?: AbortSignal | undefined
  /** When this runs out, the answer comes from the files that are indexed so far. */
  timeoutMs?: number | undefined
  /** Called while files are being indexed, if there are more than a few. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined
}

export interface RankOptions extends Patience {
  /** 10 unless given. */
  limit?: number | undefined
  /** Ranks only these files. They need not be in the file set. */
  among?: readonly string[] | undefined
}

export interface Coverage {
  /** False if files are `pending` or `unreadable`. "Nothing found" then means "could not tell". */
  complete: boolean
  /** Files that there was no time to index. The next call goes on with them. */
  pending: number
  unreadable: readonly { path: string; reason: string }[]
}

export interface Ranking extends Coverage {
  /** Best first. */
  files: RankedFile[]
  /** The files that hold any word of the question, or one like it. */
  total: number
  /** The question's words that no file holds, in any form. */
  unknownWords: string[]
}

export interface RankedFile {
  path: string
  /** Only for comparing the files of one answer. */
  score: number
  /** Best first: up to three for the first three files, and then one. Empty if the file has no grammar, or no symbol of it matches. */
  symbols: RankedSymbol[]
  /** The line that matches best, for a file without such symbols. */
  line?: { number: number; text: string }
}

export interface RankedSymbol {
  /** Qualified, as in `Cart.total`. */
  name: string
  line: number
  signature: string
  /** The first line of its comment or docstring. */
  comment?: string
}
