import type { Evaluator } from './evaluator.ts'
import { type Exposure, memberName } from './exposures.ts'
import {
  type Expression,
  type Place,
  type Position,
  placeOf,
  type ScriptFacts,
} from './expression.ts'

/** A place that reads a bridge global or a member of it. */
export interface BridgeUse extends Place {
  global: string
  keys: readonly string[]
  /** The exposed key that `keys` name, dotted. Empty where the object itself is taken. */
  member: string
  /** A key is computed. */
  dynamic?: true
  /** It goes through an alias that may hold something else. */
  uncertain?: true
  /** The other globals of an `a || b`, any of which may be the one that is there. */
  fallbacks?: readonly string[]
}

export function readUses(
  facts: ScriptFacts,
  evaluator: Evaluator,
  providers: ReadonlyMap<string, readonly Exposure[]>,
): BridgeUse[] {
  const uses = new Map<string, BridgeUse>()

  function record(expression: Expression, position: Position): void {
    const values = evaluator.evaluate(expression).filter((value) => value.kind === 'bridge')
    for (const { kind, ...value } of values) {
      const member = memberName(providers.get(value.global) ?? [], value.keys)
      const use: BridgeUse = { ...placeOf(facts, position), ...value, member }
      const fallbacks = values.map(({ global }) => global).filter((name) => name !== value.global)
      if (fallbacks.length > 0) use.fallbacks = fallbacks
      uses.set([use.line, use.global, member, use.dynamic].join('\0'), use)
    }
  }

  for (const read of facts.reads) if (!read.continued) record(read, read)
  // A member that was destructured earlier is called by its bare name.
  for (const call of facts.calls) if (call.callee.kind === 'name') record(call.callee, call)
  return [...uses.values()]
}

/** One use for each place: `(a || b).open` is recorded under both globals, but is written once. */
export function distinctUses(uses: readonly BridgeUse[]): BridgeUse[] {
  const keyOf = ({ path, line, global, fallbacks = [], member, dynamic }: BridgeUse) =>
    [path, line, member, dynamic, ...[global, ...fallbacks].sort()].join('\0')
  return [...Map.groupBy(uses, keyOf).values()].flatMap((group) => group.slice(0, 1))
}
