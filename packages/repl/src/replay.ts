import {
  type CallStep,
  Comparison,
  headerOf,
  importLog,
  type Step,
  stepsOf,
  type Verdict,
} from '@forge/trace-format'
import { UsageError } from './errors.ts'
import { outcome, shorten } from './output.ts'
import type { Session } from './session.ts'

const SHOWN_CHARACTERS = 400

export interface ReplayMode {
  dry?: boolean | undefined
  verify?: boolean | undefined
}

export interface Tally {
  passed: number
  failed: number
  skipped: number
}

export interface ReplayOptions extends ReplayMode {
  /** Calls before this `seq` are passed over. */
  from?: number | undefined
  /** Prints only the first divergence. */
  quiet?: boolean
}

/** A loaded trace, and how far it has been replayed. */
export class Replay {
  readonly file: string
  /** Since the last summary. */
  tally: Tally = { passed: 0, failed: 0, skipped: 0 }
  /** Whether any call of this session has failed its verification. */
  diverged = false
  readonly #session: Session
  readonly #steps: readonly Step[]
  readonly #calls: readonly CallStep[]
  readonly #options: ReplayOptions
  #comparison: Comparison
  /** The index of the next step. A dry run looks ahead with a place of its own. */
  #next = 0
  #nextDry = 0
  #verified = false

  /** Reads the whole trace first, so that a bad line stops a replay before it has done anything. */
  static async load(file: string, session: Session, options: ReplayOptions): Promise<Replay> {
    const onWarning = (message: string) => session.output.warning(message)
    let isImported = false
    async function* records() {
      for await (const record of importLog(file, { onWarning })) {
        isImported ||= headerOf(record)?.imported === true
        yield record
      }
    }
    const steps = await stepsOf(records())
    // A host may have changed how it logs calls, and that must not pass for a replay without faults.
    if (isImported && !steps.some((step) => 'call' in step && session.tools.has(step.call.tool))) {
      throw new UsageError(
        `${file} holds no call that can be replayed. forge import shows what was read.`,
      )
    }
    return new Replay(file, steps, session, options)
  }

  private constructor(file: string, steps: Step[], session: Session, options: ReplayOptions) {
    this.file = file
    this.#steps = steps
    this.#calls = steps.filter((step) => 'call' in step)
    this.#session = session
    this.#options = options
    this.#comparison = new Comparison(session.runtime.root)
    if (this.#calls.length === 0) session.output.warning(`${file} holds no call`)
    const last = this.#calls.at(-1)?.seq ?? 0
    if ((options.from ?? 0) > Math.max(last, 1)) {
      throw new UsageError(`No call is left from #${options.from} on: the last is #${last}.`)
    }
  }

  /** Calls behind the position, out of all: `2/7`. */
  get progress(): string {
    const next = this.#steps[this.#options.dry ? this.#nextDry : this.#next]
    const position = Math.max(next?.seq ?? Number.POSITIVE_INFINITY, this.#options.from ?? 0)
    return `${this.#calls.filter(({ seq }) => seq < position).length}/${this.#calls.length}`
  }

  get started(): boolean {
    return this.#next > 0 || this.#nextDry > 0
  }

  get calls(): readonly CallStep[] {
    return this.#calls
  }

  /** Replays up to `limit` calls, and sums up if that reaches the end. */
  async advance(limit: number, mode: ReplayMode, signal: AbortSignal): Promise<void> {
    const end = await this.#run({ limit }, mode, signal)
    if (signal.aborted) this.#session.output.note(`replay stopped at ${this.progress}`)
    else if (end && !this.#options.quiet) this.#summarise('replay complete')
  }

  /** Starts again and replays the calls up to `seq`. */
  async fork(seq: number, rewind: boolean, signal: AbortSignal): Promise<void> {
    if (rewind && !this.#options.dry) await this.#rewind()
    this.#next = 0
    this.#nextDry = 0
    this.#comparison = new Comparison(this.#session.runtime.root)
    await this.#run({ through: seq }, {}, signal)
    if (signal.aborted) return this.#session.output.note(`fork stopped at ${this.progress}`)
    const next = this.#calls.find((step) => step.seq > seq)
    const ahead = next ? `next is #${next.seq} ${next.call.tool}` : 'no call is left'
    this.#summarise(`forked at #${seq}; ${ahead}`)
  }

  async #rewind(): Promise<void> {
    const { runtime, output } = this.#session
    if (!runtime.rewind)
      throw new UsageError('This runtime keeps no snapshots. Fork without rewind.')
    // The run that recorded the trace counts too: its edits are in the way of replaying it here.
    const actors = new Set([runtime.actor, ...this.#calls.map(({ header }) => header.actor)])
    output.block(await runtime.rewind([...actors].filter((actor) => actor !== undefined)))
  }

  /** Returns whether the end of the trace was reached. */
  async #run(bounds: { limit?: number; through?: number }, mode: ReplayMode, signal: AbortSignal) {
    const { limit = Number.POSITIVE_INFINITY, through = Number.POSITIVE_INFINITY } = bounds
    const dry = mode.dry || this.#options.dry
    const verify = mode.verify || this.#options.verify
    let at = dry ? this.#nextDry : this.#next
    let done = 0
    for (let step = this.#steps[at]; step && step.seq <= through; step = this.#steps[++at]) {
      if (signal.aborted || ('call' in step && done === limit)) break
      if ('session' in step) {
        if (!dry) await this.#session.apply(step.session)
      } else if (step.seq >= (this.#options.from ?? 0)) {
        if (dry) this.#describe(step)
        else await this.#replay(step, verify === true, signal)
        done += 1
      }
    }
    this.#nextDry = at
    if (!dry) this.#next = at
    return at === this.#steps.length
  }

  #describe(step: CallStep): void {
    const args = JSON.stringify(this.#comparison.argumentsFor(step))
    this.#session.output.line(['dim', `dry-run #${step.seq} `], `call ${step.call.tool} ${args}`)
    const obstacle = this.#obstacleTo(step)
    if (obstacle) this.#session.output.note(`  would be skipped; ${obstacle}`)
  }

  #obstacleTo({ call: { tool, not_run } }: CallStep): string | undefined {
    if (!this.#session.tools.has(tool)) return 'no such tool here'
    return not_run && `in the trace: ${not_run}`
  }

  async #replay(step: CallStep, verify: boolean, signal: AbortSignal): Promise<void> {
    const { output } = this.#session
    const { tool } = step.call
    const heading = `replay #${step.seq} ${tool} `
    this.#verified ||= verify
    const obstacle = this.#obstacleTo(step)
    if (obstacle) {
      this.tally.skipped += 1
      if (!this.#options.quiet) output.line(heading, ['yellow', '[skipped] '], ['dim', obstacle])
      return
    }

    const args = this.#comparison.argumentsFor(step)
    const { result, events } = await this.#session.call(tool, args, 'replay', signal)
    if (!this.#options.quiet) {
      output.line(heading, outcome(result))
      output.block(shorten(result.content, SHOWN_CHARACTERS))
    }
    // Comparing also learns the ids that later calls need, so it is done even when not verifying.
    const verdict = this.#comparison.compare(step, result, events)
    if (signal.aborted) this.tally.skipped += 1
    else if (verify) this.#judge(step, verdict)
    else this.tally[result.is_error ? 'failed' : 'passed'] += 1
  }

  #judge({ seq, call }: CallStep, verdict: Verdict): void {
    const { output } = this.#session
    this.tally[verdict.kind === 'unrecorded' ? 'skipped' : verdict.kind] += 1
    if (verdict.kind === 'unrecorded' && !this.#options.quiet) {
      output.note(`verify skipped #${seq} ${call.tool}: the trace has no result`)
    }
    if (verdict.kind !== 'failed' || (this.diverged && this.#options.quiet)) return
    this.diverged = true
    output.line(['red', `verify FAIL #${seq} ${call.tool}`], `: ${verdict.reason}`)
    if (verdict.diff) output.shortDiff(verdict.diff)
  }

  #summarise(heading: string): void {
    const { passed, failed, skipped } = this.tally
    const { output } = this.#session
    output.line(['bold', heading])
    if (this.#verified) output.line([failed > 0 ? 'red' : 'green', describeTally(this.tally)])
    else if (passed + failed + skipped > 0) {
      output.note(`${passed} ok, ${failed} with an error, ${skipped} skipped; none verified`)
    }
    this.tally = { passed: 0, failed: 0, skipped: 0 }
    this.#verified = false
  }
}

export function describeTally({ passed, failed, skipped }: Tally): string {
  return `${passed} passed, ${failed} failed, ${skipped} skipped`
}
