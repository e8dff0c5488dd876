// JavaScript and TypeScript are checked by oxc: the grammar rejects 2% of valid files, and accepts
// some invalid ones.
import { extname } from 'node:path'
import type { Backend } from './backend/backend.ts'
import { SymbolsError } from './error.ts'
import type { RawProblem } from './problem.ts'
import type { Source } from './source.ts'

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

interface Excerpt {
  text: string
  offsets: number[]
}

/** The text without the statements that hold none of the offsets, where the addon can tell them. */
export async function focusScript(
  backend: Backend,
  path: string,
  whole: Excerpt,
): Promise<Excerpt> {
  const excerpt = await backend.scriptExcerpt(dialectOf(path), whole.text, whole.offsets)
  if (!excerpt) return whole
  const offsets = whole.offsets.map((at) => {
    const [here, inScript] = excerpt.resumes.findLast((resume) => resume[1] <= at) ?? [0, 0]
    return here + at - inScript
  })
  return { text: excerpt.text, offsets }
}

/** A file name from which oxc takes the right dialect. A `.js` file may hold JSX. */
export function dialectOf(path: string): string {
  const extension = (/\.d\.[cm]?ts$/i.exec(path)?.[0] ?? extname(path)).toLowerCase()
  return `source${extension === '.js' ? '.jsx' : extension}`
}
