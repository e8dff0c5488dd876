// `#name` among the files of a read.
import { counted, some } from '@forge/output-budget'
import { symbolsOf } from '@forge/workspace'
import { ToolError } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { coverageNote } from '../symbols/lookup.ts'
import type { Selection } from './tool.ts'

const MOST_DEFINITIONS = 5

/** Throws unless the name has a few definitions, and every file that holds it was understood. */
export async function definitionsOf(
  { workspace, signal }: ToolContext,
  name: string,
): Promise<Selection[]> {
  const { definitions, coverage } = await (await symbolsOf(workspace)).definitions(name, { signal })
  const bodies = definitions.filter(({ forward }) => !forward)
  const found = new Map(
    (bodies.length > 0 ? bodies : definitions).map(({ file: path, qualifiedName: symbol }) => [
      `${path}#${symbol}`,
      { path, symbol },
    ]),
  )
  const gaps = coverageNote(coverage)
  if (found.size === 0)
    throw new ToolError(
      'UNKNOWN_SYMBOL',
      `No definition of ${name} found. ${gaps || 'ff_symbols suggests near names.'}`,
    )
  if (found.size <= MOST_DEFINITIONS && !gaps) return [...found.values()]
  const choice = `${name} has ${counted(found.size, 'definition')}. Send those that you mean: ${some([...found.keys()], 20)}.`
  throw new ToolError('AMBIGUOUS_SYMBOL', `${choice} ${gaps}`.trimEnd())
}
