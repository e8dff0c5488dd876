// JavaScript and TypeScript are checked by oxc: the grammar rejects 2% of valid files, and accepts
// some invalid ones.
import { extname } from 'node:path'
import type { Backend } from './backend/backend.ts'
import { SymbolsError } from './error.ts'
import { type Excerpt, excerptOf } from './excerpt.ts'
import type { Source } from './source.ts'
import type { RawProblem } from './syntax-errors.ts'

/** `undefined` if the text nests more deeply than oxc can follow. */
export async function scriptErrors(
  backend: Backend,
  { path, text }: Source,
): Promise<RawProblem[] | undefined> {
  try {
    const errors = await backend.scriptErrors(dialectOf(path), text)
    // A `.js` file may also be CommonJS, with a `return` at its top level.
    if (errors.length === 0 || !/\.js$/i.test(path)) return errors
    return (await backend.scriptErrors('source.cjs', text)).length === 0 ? [] : errors
  } catch (error) {
    // A worker's stack is smaller than the addon's, and overflowing it ends only the worker.
    if (error instanceof SymbolsError && error.code === 'TOO_COMPLEX') return undefined
    throw error
  }
}

/** The text without the statements that hold none of the offsets, where the addon can tell them. */
export async function focusScript(
  backend: Backend,
  path: string,
  whole: Excerpt,
): Promise<Excerpt> {
  const statements = await backend.scriptStatements(dialectOf(path), whole.text)
  return statements ? excerptOf(whole, statements) : whole
}

/** A file name from which oxc takes the right dialect. A `.js` file may hold JSX. */
function dialectOf(path: string): string {
  const extension = (/\.d\.[cm]?ts$/i.exec(path)?.[0] ?? extname(path)).toLowerCase()
  return `source${extension === '.js' ? '.jsx' : extension}`
}
