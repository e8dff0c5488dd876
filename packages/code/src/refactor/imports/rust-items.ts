// A Rust item with its attributes and documentation, which go wherever it does.
import type { Plan } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import type { Module } from './rust-modules.ts'

const ATTRIBUTE = String.raw`#\[(?:[^[\]]|\[[^\]]*\])*\]`
const ATTACHED = String.raw`(?:[ \t]*(?:${ATTRIBUTE}(?:[ \t]*\n)?|///.*\n)(?:[ \t]*//(?!/).*\n)*)*`
const BEFORE_ITEM = new RegExp(String.raw`^${ATTACHED}[ \t]*(?![\s\S])`, 'm')
const MAX_ATTACHED = 8000

/** The first group is what is attached, and the second the name. */
export const DECLARATIONS = new RegExp(
  String.raw`^(?![ \t])(${ATTACHED} ?)(?:pub(?:\([^)]*\))? )?mod (\w+);.*(?:\n|$)`,
  'gm',
)

/** All that belongs before the item at `offset`, from the start of a line. */
export function attachedTo({ text, lines }: Sheet, offset: number): string {
  const start = lines.lineStart(Math.max(0, offset - MAX_ATTACHED))
  return BEFORE_ITEM.exec(text.slice(start, offset))?.[0] ?? ''
}

export function declarationOf(plan: Plan, { parent, name }: Module) {
  return (
    parent &&
    [...plan.sheet(parent.file).text.matchAll(DECLARATIONS)].find((match) => match[2] === name)
  )
}

/** Its `#[cfg(…)]`, from its declaration and from the top of its file. */
export function conditionsOf(plan: Plan, module: Module): string[] {
  const inner = plan.sheet(module.file).text.replace(/^#\[/gm, '').replace(/^#!\[/gm, '#[')
  const outer = declarationOf(plan, module)?.[1] ?? ''
  return [
    ...(outer.match(new RegExp(ATTRIBUTE, 'g')) ?? []),
    ...(inner.match(new RegExp(`^${ATTRIBUTE}`, 'gm')) ?? []),
  ].filter((one) => one.startsWith('#[cfg('))
}
