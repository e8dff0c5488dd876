// Moves a top-level declaration to another file: between modules, or between Go's files and packages.
import { traitsOf } from '@forge/symbols'
import type { Definition } from '../../places.ts'
import { moveGoDeclaration } from '../imports/go-relocation.ts'
import { isIn } from '../move.ts'
import { pieceOf } from '../piece.ts'
import { type Plan, refusal, siteOf } from '../plan.ts'
import { takeCondition, takeFromGroup } from './enclosures.ts'
import { moveBetweenModules } from './modules.ts'

/** `following` names the declarations that are to go the same way after it. */
export async function moveDeclaration(
  plan: Plan,
  definition: Definition,
  to: string,
  following: readonly string[] = [],
): Promise<undefined> {
  const { file, qualifiedName } = definition
  const modules = traitsOf(file)?.modules ?? ''
  if (
    !['javascript', 'python', 'go'].includes(modules) ||
    [file, to].some((path) => traitsOf(path)?.markup)
  ) {
    throw refusal(
      'UNPROVED',
      'Forge moves declarations in JavaScript, TypeScript, Python and Go. Elsewhere, move the file.',
    )
  }
  if (to === file || !isIn(modules, to))
    throw refusal('BAD_ARGUMENTS', `to must be another file in the language of ${file}.`)
  const piece = await pieceOf(plan, definition)
  const isMethod = modules === 'go' && definition.kind === 'method'
  const isEnclosed = await (modules === 'go' ? takeFromGroup(plan, piece) : takeCondition(piece))
  const inner = piece.symbols.find(
    ({ level, shared, from }) =>
      (level > 1 && !isMethod) ||
      shared ||
      (!isEnclosed && piece.sheet.lines.lineStart(from) !== from),
  )
  if (inner) {
    throw refusal('UNPROVED', `${qualifiedName} is no top-level declaration of its own.`, [
      siteOf(piece.sheet, inner.nameFrom),
    ])
  }
  if (modules === 'go') await moveGoDeclaration(plan, piece, to)
  else await moveBetweenModules(plan, piece, to, following)
}
