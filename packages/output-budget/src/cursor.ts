import { createHash } from 'node:crypto'

/** What a cursor is tied to. Both parts are any JSON, compared by digest. */
export interface CursorScope {
  /** The workspace, the tool and the arguments that select the rows. */
  readonly query: unknown
  /** Identifies what was read, so that a change ends the cursor. Left out where rows never change. */
  readonly content?: unknown
}

const CAUSES = {
  CURSOR_INVALID: 'The cursor is unknown, or belongs to other arguments or another workspace',
  CURSOR_STALE: 'The content changed after this cursor was made',
  CURSOR_EXPIRED: 'The cursor has expired, or belongs to other arguments or another workspace',
  CURSOR_LIMIT: 'The limit differs from that of the first page',
} as const

export class CursorError extends Error {
  override readonly name = 'CursorError'
  readonly code: keyof typeof CAUSES

  constructor(code: keyof typeof CAUSES) {
    super(CAUSES[code])
    this.code = code
  }
}

/**
 * A cursor that needs no stored state, and so works in any process:
 * the position's numbers in base 36, a digest of them and the query, and a digest of the content.
 */
export function encodeCursor(scope: CursorScope, position: readonly number[]): string {
  if (!position.every((number) => Number.isSafeInteger(number) && number >= 0)) {
    throw new RangeError(`a position holds whole numbers from 0, not ${position.join(', ')}`)
  }
  const numbers = position.map((number) => number.toString(36))
  // A leading letter keeps clients from sending the cursor back as a number.
  return `c${[...numbers, digest([scope.query, numbers]) + contentDigest(scope)].join('.')}`
}

/** The position that `encodeCursor` was given. Throws `CursorError` unless the scope is the same. */
export function decodeCursor(scope: CursorScope, cursor: string): number[] {
  const numbers = cursor.slice(1).split('.')
  const digests = numbers.pop() ?? ''
  const expected = digest([scope.query, numbers])
  if (!cursor.startsWith('c') || !digests.startsWith(expected)) {
    throw new CursorError('CURSOR_INVALID')
  }
  if (digests !== expected + contentDigest(scope)) throw new CursorError('CURSOR_STALE')
  return numbers.map((number) => Number.parseInt(number, 36))
}

function contentDigest({ content }: CursorScope): string {
  return content === undefined ? '' : digest(content)
}

/** 32 bits: it guards against mistakes, not against forgery, and every character costs tokens. */
export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8)
}
