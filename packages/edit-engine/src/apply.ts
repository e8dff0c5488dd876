import { HunkPlacer } from './plan/hunks.ts'
import { placeLines } from './plan/line-step.ts'
import { applyLiteral, spliceLiteral, viewOffsets } from './plan/literal.ts'
import { guardNesting } from './plan/nesting.ts'
import type { Place } from './plan/place.ts'
import { checkStep } from './plan/shape.ts'
import { placeTarget, spliceAll } from './plan/target.ts'
import { Refusal } from './refusal.ts'
import { ambiguity, type Change, reportsOf } from './reports.ts'
import { applySplices, type Splice } from './rewrite/splice.ts'
import { Source } from './source.ts'
import { toView } from './text.ts'
import type { Ambiguous, Choice, EditOptions, EditResult, Op, Step, TargetStep } from './types.ts'

/** In UTF-16 units. Near twice this, a JavaScript engine can no longer make the string. */
const MAX_NEW_TEXT = 2 ** 28

/**
 * Applies all of the steps to `text`, or none. Each addresses the text as it is given, so their
 * order does not matter. Whatever is wrong with a step comes back as a refusal.
 */
export function applyEdit(
  text: string,
  steps: readonly Step[],
  options: EditOptions = {},
): EditResult {
  const edit = new Edit(new Source(text), steps, options)
  try {
    return edit.run()
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const { code, message, evidence } = error
    return { status: 'refused', code, step: edit.current, message, ...evidence }
  }
}

class Edit {
  /** The step that a refusal is about. */
  current = 0
  readonly #source: Source
  readonly #steps: readonly Step[]
  readonly #options: EditOptions
  readonly #hunks: HunkPlacer
  readonly #changes: Change[] = []
  #newText = 0
  #ambiguous: Ambiguous | undefined

  constructor(source: Source, steps: readonly Step[], options: EditOptions) {
    this.#source = source
    this.#steps = steps
    this.#options = options
    this.#hunks = new HunkPlacer(source, options.firstHunkMatch ?? false)
  }

  run(): EditResult {
    // A refusal outranks an ambiguity: no choice could save the edit.
    for (const [index, step] of this.#steps.entries()) {
      this.current = index
      this.#plan(step, index)
    }
    const changes = this.#changes.sort((a, b) => a.from - b.from || a.to - b.to)
    this.#refuseOverlap(changes)
    if (this.#ambiguous) return this.#ambiguous

    const source = this.#source
    if (this.#options.match !== 'literal') {
      const text = applySplices(source, changes)
      return { status: 'applied', text, reports: reportsOf(source, changes) }
    }
    const toOffset = viewOffsets(source)
    const inView = changes.map(({ from, to, text, index, op }) => ({
      from: toOffset(from),
      to: toOffset(to),
      text: toView(text),
      index,
      op,
    }))
    const text = applyLiteral(source.raw, changes)
    return { status: 'applied', text, reports: reportsOf(source, inView) }
  }

  #plan(given: Step, index: number): void {
    const { op, step } = checkStep(given)
    if (this.#options.match === 'literal') {
      for (const splice of spliceLiteral(this.#source, step)) this.#add(splice, index, op)
      return
    }
    if ('find' in step && step.replaceAll) {
      for (const splice of spliceAll(this.#source, step)) {
        if (this.#options.offside && splice.text.includes('\n'))
          guardNesting(this.#source, splice, step)
        this.#add(splice, index, op)
      }
      return
    }
    const places = this.#place(step, index)
    const choice = this.#options.choices?.[index]
    if (places.length > 1 && choice === undefined) {
      this.#ambiguous ??= ambiguity(this.#source, index, op, places)
      return
    }
    for (const place of choose(places, choice ?? 'all')) {
      const splice = place.rewrite()
      if (this.#options.offside && 'find' in step) guardNesting(this.#source, splice, step)
      this.#add(splice, index, op, place)
    }
  }

  #add(splice: Splice, index: number, op: Op, place?: Place): void {
    const { from, to, text, indentShifted, verbatim } = splice
    this.#newText += text.length
    if (this.#newText > MAX_NEW_TEXT) {
      throw new Refusal('too_large', 'the new text would be over 256 MiB. Replace less at once.')
    }
    // Spelled out, since V8 gives an object made by spreading several times the memory.
    const { drift, reason } = place ?? {}
    this.#changes.push({ from, to, text, indentShifted, verbatim, index, op, drift, reason })
  }

  #place(step: Step, index: number): Place[] {
    if (!('find' in step)) return placeLines(this.#source, step)
    if (!step.hunk) return placeTarget(this.#source, step)
    const isHunk = (other: Step): other is TargetStep => 'hunk' in other
    return this.#hunks.place(step, step.hunk, this.#steps.slice(index + 1).filter(isHunk))
  }

  #refuseOverlap(sorted: readonly Change[]): void {
    for (const [position, change] of sorted.entries()) {
      const previous = sorted[position - 1]
      if (!previous || (change.from >= previous.to && change.to > previous.from)) continue
      const [first, second] = [previous.index, change.index].sort((a, b) => a - b)
      this.current = second ?? 0
      const rival = first === second ? 'another of its own matches' : `step ${first}`
      throw new Refusal(
        'overlap',
        `it touches the same place as ${rival}. Every step addresses the file as it was, so ` +
          'make them one step.',
      )
    }
  }
}

function choose(places: Place[], choice: Choice): Place[] {
  if (choice === 'all') return places
  const chosen = [...new Set(choice)].flatMap((index) => places[index] ?? [])
  if (chosen.length > 0 && chosen.length === choice.length) return chosen
  throw new Refusal(
    'invalid_choice',
    `choice must be distinct indexes from 0 to ${places.length - 1}, or "all".`,
  )
}
