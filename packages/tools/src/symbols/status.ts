import { counted } from '@forge/output-budget'
import { parserOf, symbolsOf } from '@forge/workspace'
import type { StatusSection, ToolContext } from '../core/tool.ts'

/** Opening the parser loads the addon, but no grammar. */
export async function parserSection({ workspace }: ToolContext): Promise<StatusSection> {
  const { name, reason, threads } = (await parserOf(workspace)).engine
  const cachedFiles = symbolsOf.ifOpen(workspace)?.cachedFiles ?? 0
  const engine = name === 'native' ? 'on' : `off, so WASM parses (${reason})`
  return {
    value: {
      parser: { native: name === 'native', ...(reason && { reason }), threads, cachedFiles },
    },
    lines: [`Native parser: ${engine}; ${counted(cachedFiles, 'outline')} in memory`],
  }
}
