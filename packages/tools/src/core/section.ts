/** One area's part of the status report. Making it starts nothing. */
export interface StatusSection {
  /** Merged into the report's value. */
  value: Record<string, unknown>
  /** Each of the form `Topic: facts`. */
  lines: string[]
  /** Something here needs the user's attention. */
  unhealthy?: boolean
}
