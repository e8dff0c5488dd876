import { statSync } from 'node:fs'
import { badArguments } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'
import type { ToolContext, ToolResult } from '../core/tool.ts'
import type { SymbolsArguments } from './tool.ts'

export async function runSymbols(
  args: SymbolsArguments,
  context: ToolContext,
): Promise<ToolResult> {
  const view = args.view ?? inferView(args, context)
  if (view === 'outline') return (await import('./outline.ts')).outline(args, context)
  if (view === 'map') return (await import('../graph/map.ts')).mapFolder(args, context)

  const symbol = args.symbol?.trim()
  if (!symbol) throw badArguments(`view "${view}" needs symbol. Send {"symbol": "Name"}.`)
  if (view === 'references') {
    return (await import('./references.ts')).references({ ...args, symbol }, context)
  }
  return (await import('./definitions.ts')).definitions({ ...args, symbol }, context)
}

function inferView({ symbol, path = '.' }: SymbolsArguments, context: ToolContext) {
  if (symbol !== undefined) return 'definitions'
  const { real } = resolveForRead(context, path)
  return statSync(real, { throwIfNoEntry: false })?.isDirectory() ? 'map' : 'outline'
}
