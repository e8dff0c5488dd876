// An edit's steps and a ticket's choice, from the forms in which models send them.

import type { Step } from '@forge/edit-engine'
import { badArguments } from '../core/error.ts'
import { isBlank } from '../core/repair.ts'
import type { EditArguments, StepArguments } from './tool.ts'

/** The engine's steps for a call. The engine checks their shape. */
export function stepsOf(args: EditArguments): Step[] {
  const { steps, find, replaceWith, replaceAll, match } = args
  const isFind = (text: string | undefined) =>
    match === 'literal' ? text !== undefined : !isBlank(text)
  if (steps !== undefined) return steps.map((step) => withoutFiller(step, isFind(step.find)))
  if (find !== undefined && isFind(find) && replaceWith !== undefined) {
    return [{ find, replaceWith, ...(replaceAll && { replaceAll }) }]
  }
  if (isFind(find)) throw badArguments('find needs replaceWith. Send "" to delete the text.')
  if (find === undefined && isBlank(replaceWith)) {
    throw badArguments('Say what to change: find and replaceWith, steps, or sourceSymbol and edit.')
  }
  throw badArguments(
    'find is empty or blank, so it names no place. To add lines, send steps: [{after, text}]; ' +
      'to match white space alone, match: "literal".',
  )
}

/** Drops the empty fields that belong to other kinds of step. */
function withoutFiller(step: StepArguments, hasFind: boolean): Step {
  const kept = { ...step }
  const op = step.op ?? inferOp(step, hasFind)
  if (!hasFind) delete kept.find
  if (!step.inline) delete kept.inline
  if (op !== 'target' && step.replaceWith === '') delete kept.replaceWith
  if (op !== 'insert' && step.after === 0) delete kept.after
  if (op !== 'insert' && op !== 'replace' && step.text === '') delete kept.text
  return kept as Step
}

function inferOp({ after, start, replaceWith }: StepArguments, hasFind: boolean) {
  if (hasFind || replaceWith) return 'target'
  if (after || (after === 0 && start === undefined)) return 'insert'
  return start === undefined ? 'target' : 'replace'
}

/** `all`, one of the tool's own `words`, or indexes and ranges such as `0,2-4`. Undefined for anything else. */
export function choiceOf<Word extends string = never>(
  choice: string | undefined,
  words: readonly Word[],
) {
  const text = (choice ?? '')
    .replace(/[[\]#]/g, '')
    .replace(/\s*-\s*/g, '-')
    .trim()
    .toLowerCase()
  const word = (['all', ...words] as const).find((one) => one === text)
  if (word) return word
  const parts = text.split(/[\s,]+/)
  if (!parts.every((part) => /^\d{1,6}(-\d{1,6})?$/.test(part))) return undefined
  return parts.flatMap((part) => {
    const [from = 0, to = from] = part
      .split('-')
      .map(Number)
      .sort((a, b) => a - b)
    return Array.from({ length: to - from + 1 }, (_, index) => from + index)
  })
}
