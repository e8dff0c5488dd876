import type { NameMatch } from '../types.ts'

/** The files that an answer may name, each ended by NUL. */
export interface Among {
  /** The default file set, sent only when it has changed. */
  files?: string | undefined
  /** Present when the query has a narrower or another scope. */
  scoped?: string | undefined
  /** The folder that holds all of `scoped`; empty for the root. */
  folder: string
}

export interface Requests {
  rescan: { request: object; reply: null }
  find: {
    request: Among & { query: string; limit: number }
    reply: { matches: NameMatch[]; total: number }
  }
}

export type Request = {
  [Kind in keyof Requests]: { kind: Kind } & Requests[Kind]['request']
}[keyof Requests]

export type Reply = { value: unknown } | { error: string }
