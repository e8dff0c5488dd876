import { LineIndex } from '@forge/source'
import type { Workspace } from '../core/workspace.ts'
import { parserOf } from '../resources/code.ts'

/** The innermost symbol at each line of a text, from 1. A text that cannot be outlined has none. */
export async function symbolsAt(
  workspace: Workspace,
  source: { path: string; text: string },
  lines: readonly number[],
): Promise<(string | undefined)[]> {
  const { hasSymbols } = await import('@forge/symbols')
  if (lines.length === 0 || !hasSymbols(source.path)) return []
  const index = new LineIndex(source.text)
  const offsets = lines.map((line) => index.startOf(line))
  return (await parserOf(workspace)).enclosingNames(source, offsets).catch(() => [])
}
