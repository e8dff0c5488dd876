import { deepStrictEqual } from 'node:assert'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { type CorpusName, corpusByPackage } from './corpora.ts'

export type Suite = (bench: Bench) => Promise<void>

export interface Comparison<Answer> {
  /** The work, such as `warm grep, selective (small, MCP)`. */
  name: string
  forge: () => Answer | Promise<Answer>
  peers: Record<string, () => Answer | Promise<Answer>>
  /** The least ratio of a peer's time to Forge's: one for the fastest peer, or one for each. */
  target?: number | Record<string, number>
  /** Reduces an answer to what must be equal before times count. Not timed. */
  essence?: (answer: Answer) => unknown
  /** Runs before every timed call, such as to change a file. Not timed. */
  prepare?: () => unknown
  rounds?: number
}

interface Flags {
  corpus?: string
  small?: string
  large?: string
  rounds?: string
  questions?: string
  only?: string
}

/** What a suite measures with. It prints one Markdown table row for each result. */
export class Bench {
  readonly #flags: Flags
  readonly #cleanups: (() => unknown)[] = []

  constructor(suite: string, flags: Flags) {
    this.#flags = flags
    console.log(`\n### ${suite}\n`)
    printRow('Work', 'Forge', 'Peer', 'Ratio', 'Target')
    printRow('---', '--:', '---', '--:', '---')
  }

  /** The corpora that this run covers. */
  get corpora(): CorpusName[] {
    return (['small', 'large'] as const).filter((name) => (this.#flags.corpus ?? name) === name)
  }

  /** What `--rounds` says, for a suite that counts samples. */
  get rounds(): number | undefined {
    return this.#flags.rounds === undefined ? undefined : Number(this.#flags.rounds)
  }

  /** Whether `--only` lets the project of this name run, in a suite that has several. */
  wants(name: string): boolean {
    return new RegExp(this.#flags.only ?? '', 'i').test(name)
  }

  /** A set of questions from outside the project. */
  get questionFile(): string | undefined {
    return this.#flags.questions
  }

  /** A corpus's folder, which a suite leaves as it found it. */
  corpus(name: CorpusName): string {
    const given = this.#flags[name]
    return given === undefined ? corpusByPackage(name) : resolve(given)
  }

  /** An empty folder that goes when the suite ends. */
  scratch(): string {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'forge-bench-')))
    this.defer(() => rmSync(folder, { recursive: true, force: true }))
    return folder
  }

  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup)
  }

  /** Proves the answers equal in a first round, then times all sides in turn and prints medians. */
  async compare<Answer>(comparison: Comparison<Answer>): Promise<void> {
    const { name, forge, peers, target, essence = (answer) => answer, prepare } = comparison
    await prepare?.()
    const expected = essence(await forge())
    for (const [peer, run] of Object.entries(peers)) {
      await prepare?.()
      deepStrictEqual(essence(await run()), expected, `${name}: ${peer} gives another answer`)
    }

    const rounds = Number(this.#flags.rounds ?? comparison.rounds ?? 7)
    const [ours = 0, ...theirs] = await timeInTurn(
      [forge, ...Object.values(peers)],
      rounds,
      prepare,
    )
    for (const [index, peer] of Object.keys(peers).entries()) {
      const time = theirs[index] ?? 0
      const isFastest = time === Math.min(...theirs)
      const least = typeof target === 'object' ? target[peer] : isFastest ? target : undefined
      const ratio = time / ours
      const goal = least === undefined ? '' : verdict(`${least}x`, ratio >= least)
      printRow(
        name,
        milliseconds(ours),
        `${peer} ${milliseconds(time)}`,
        `${rounded(ratio)}x`,
        goal,
      )
    }
  }

  /** A figure that is no ratio of times: memory, tokens, accuracy. */
  figure(
    name: string,
    forge: string,
    about: { peer?: string; target?: string; met?: boolean } = {},
  ): void {
    const goal = about.target === undefined ? '' : verdict(about.target, about.met === true)
    printRow(name, forge, about.peer ?? '', '', goal)
  }

  /** What `work` defers ends with it, and not only with the suite. */
  async scoped<Result>(work: () => Promise<Result>): Promise<Result> {
    const earlier = this.#cleanups.length
    return work().finally(() => this.finish(earlier))
  }

  async finish(kept = 0): Promise<void> {
    for (const cleanup of this.#cleanups.splice(kept).reverse()) await cleanup()
  }
}

/** The median time of each side in ms. Taking turns spreads the machine's noise over all of them. */
export async function timeInTurn(
  sides: readonly (() => unknown)[],
  rounds: number,
  prepare?: () => unknown,
): Promise<number[]> {
  const times = sides.map((): number[] => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of sides.entries()) {
      await prepare?.()
      const start = performance.now()
      await run()
      times[index]?.push(performance.now() - start)
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[Math.floor(list.length / 2)] ?? 0)
}

export function milliseconds(time: number): string {
  return `${rounded(time)} ms`
}

function rounded(number: number): string {
  return number.toLocaleString('en-US', { maximumSignificantDigits: number < 10 ? 2 : 3 })
}

function verdict(target: string, met: boolean): string {
  return `${target}: ${met ? 'met' : '**missed**'}`
}

function printRow(...cells: string[]): void {
  console.log(`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
}
