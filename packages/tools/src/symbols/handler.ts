import { statSync } from 'node:fs'
import { hasSymbols } from '@forge/symbols/languages'
import { resolveForRead } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import type { SymbolsArguments } from './tool.ts'

export async function runSymbols(args: SymbolsArguments, context: ToolContext) {
  const view = args.view ?? inferView(args, context)
  if (view === 'outline') return (await import('./outline.ts')).outline(args, context)
  if (view === 'map') return (await import('./map.ts')).mapFolder(args, context)

  const symbol = args.symbol?.trim()
  if (!symbol) throw badArguments(`view "${view}" needs symbol. Send {"symbol": "Name"}.`)
  if (view === 'callees' || view === 'implementations' || view === 'tests') {
    return (await import('./relations.ts')).relations(view, { ...args, symbol }, context)
  }
  if (view === 'references' || view === 'callers') {
    return (await import('./references.ts')).references({ ...args, symbol }, context)
  }
  const [, path = args.path, name = symbol] = /^(.*?[^.#]\.\w+)#(.+)$/.exec(symbol) ?? []
  const lookup = path !== undefined && hasSymbols(path) ? { path, symbol: name } : { symbol }
  return (await import('./definitions.ts')).definitions({ ...args, ...lookup }, context)
}

function inferView({ symbol, path = '.' }: SymbolsArguments, context: ToolContext) {
  if (symbol !== undefined) return 'definitions'
  const { real } = resolveForRead(context, path)
  return statSync(real, { throwIfNoEntry: false })?.isDirectory() ? 'map' : 'outline'
}
