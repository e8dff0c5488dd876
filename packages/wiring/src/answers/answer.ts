import type { Issue } from '@forge/graph'

/** A titled list in an answer. Each row is one line of text; paging counts rows. */
export interface Section {
  title: string
  rows: readonly string[]
}

/** What one kind of target found. A caller adds paging, scope, coverage and diagnostics. */
export interface Answer {
  found: boolean
  /** The answer in a line or a few; on a miss, what was not found and any suggestions. */
  headline: string
  /** Empty sections are not shown. */
  sections: readonly Section[]
  /** Only those that can affect this kind of query. */
  caveats?: readonly string[]
  /** Problems met beyond those of the scan, such as a damaged binary. */
  issues?: readonly Issue[]
  /** Fields of the structured result, such as `ffi`. Lists are cut to fit the budget. */
  value?: Record<string, unknown>
  /** Set when the rows must not be paged, although the kind of target allows it. */
  unpaged?: true
}

export type FileWiring = Pick<Answer, 'sections' | 'issues'>
