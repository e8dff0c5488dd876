// Whether a replayed result equals the recorded one, once what differs between runs is masked.

import { isObject, type ToolResult, type TraceEvent } from '../records.ts'
import type { CallStep } from '../steps.ts'
import { readableDiff } from './diff.ts'
import { Handles, tokensIn } from './handles.ts'
import { mapLeaves } from './json.ts'
import { comparable } from './masks.ts'
import { rootMapper } from './roots.ts'

export type Verdict =
  | { kind: 'passed' }
  /** The trace has no result for the call. */
  | { kind: 'unrecorded' }
  /** `diff` is in unified form: `-` lines were recorded, `+` lines are from this run. */
  | { kind: 'failed'; reason: string; diff: string }

/** Events that tell how a run was hosted. They count only where the trace has them too. */
const OPTIONAL_EVENTS = ['tool_begin', 'tool_end', 'exec_approval_request']

/** Holds one replay against its trace. It follows the ids that differ, so give it calls in order. */
export class Comparison {
  readonly #root: string
  readonly #handles = new Handles()

  /** `root` is the workspace of the replay. */
  constructor(root: string) {
    this.#root = root
  }

  /** The arguments that mean in this run what the recorded ones meant in theirs. */
  argumentsFor(step: CallStep): unknown {
    const { call, header } = step
    const mapRoot = rootMapper(header.root, this.#root)
    const mapped = mapLeaves(call.arguments, (leaf) =>
      typeof leaf === 'string' ? mapRoot(leaf) : leaf,
    )
    const args = this.#handles.translate(mapped)
    const implied = isImported(step) ? header.defaults?.[call.tool] : undefined
    return implied && isObject(args) ? { ...implied, ...args } : args
  }

  compare(step: CallStep, actual: ToolResult, events: readonly TraceEvent[] = []): Verdict {
    const { tool, result: recorded } = step.call
    if (!recorded) return { kind: 'unrecorded' }
    const mapIds =
      !recorded.structured && tool.startsWith('ff_')
        ? this.#handles.learn(tokensIn(recorded.content), tokensIn(actual.content))
        : this.#handles.learn(recorded.structured, actual.structured)
    const mapRoot = rootMapper(step.header.root, this.#root)
    const expected = comparable(tool, mapIds(mapRoot(recorded.content)))
    const got = comparable(tool, actual.content)

    if (recorded.is_error !== actual.is_error) {
      return failed(`is_error was ${recorded.is_error} and is ${actual.is_error}`, expected, got)
    }
    // A file may itself name the recorded root, and then reads the same in both runs.
    const same = expected === got || comparable(tool, recorded.content) === got
    if (!same && !recorded.is_error && !isImported(step)) {
      return failed('content differs', expected, got)
    }
    return compareEvents(step.events, events)
  }
}

function isImported({ call, header }: CallStep): boolean {
  return call.imported ?? header.imported ?? false
}

function compareEvents(recorded: readonly TraceEvent[], actual: readonly TraceEvent[]): Verdict {
  if (recorded.length === 0) return { kind: 'passed' }
  const ignored = OPTIONAL_EVENTS.filter((kind) => !recorded.some((event) => event.kind === kind))
  const listed = (events: readonly TraceEvent[]) =>
    events
      .filter(({ kind }) => kind !== 'exec_output_delta' && !ignored.includes(kind))
      .map(({ kind, source }) => `${kind} from ${source ?? 'the host'}\n`)
      .join('')
  if (listed(recorded) === listed(actual)) return { kind: 'passed' }
  return failed('events differ', listed(recorded), listed(actual))
}

function failed(reason: string, expected: string, actual: string): Verdict {
  return { kind: 'failed', reason, diff: readableDiff(expected, actual) }
}
