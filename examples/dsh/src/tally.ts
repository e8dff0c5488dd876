/** Reasons can quote a path, so their number is bounded. */
const MAX_OUTCOMES = 12

/** How the calls of each built-in tool ended since the plugin was loaded. */
export class Tally {
  readonly #tools = new Map<string, Map<string, number>>()

  count(tool: string, outcome: string): void {
    const outcomes = this.#tools.get(tool) ?? new Map<string, number>()
    const key = outcomes.has(outcome) || outcomes.size < MAX_OUTCOMES ? outcome : 'other'
    this.#tools.set(tool, outcomes.set(key, (outcomes.get(key) ?? 0) + 1))
  }

  /** One line for each tool that was called, and for each of `always`. */
  describe(always: readonly string[]): string[] {
    return [...new Set([...always, ...this.#tools.keys()])].map((tool) => {
      const counts = [...(this.#tools.get(tool) ?? [])].map(([outcome, n]) => `${n} ${outcome}`)
      return `${tool}: ${counts.join('; ') || 'no calls'}`
    })
  }
}
