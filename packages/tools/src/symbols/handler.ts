// `ff_symbols`: the view that was asked for, or else the one that the arguments suggest.

import { statSync } from 'node:fs'
import { hasSymbols } from '@forge/symbols/languages'
import { resolveForRead } from '@forge/workspace'
import { badArguments } from '../core/error.ts'
import type { ToolContext } from '../core/tool.ts'
import { definitions, map, outline } from './declarations.ts'
import type { SymbolsArguments } from './tool.ts'
import { references, relations } from './uses.ts'

export async function runSymbols(args: SymbolsArguments, context: ToolContext) {
  const view = args.view ?? inferView(args, context)
  if (view === 'outline') return outline(args, context)
  if (view === 'map') return map(args, context)

  const symbol = args.symbol?.trim()
  if (!symbol) throw badArguments(`view "${view}" needs symbol. Send {"symbol": "Name"}.`)
  if (view === 'references' || view === 'callers') return references({ ...args, symbol }, context)
  if (view !== 'definitions') return relations(view, { ...args, symbol }, context)
  const [, path = args.path, name = symbol] = /^(.*?[^.#]\.\w+)#(.+)$/.exec(symbol) ?? []
  const lookup = path !== undefined && hasSymbols(path) ? { path, symbol: name } : { symbol }
  return definitions({ ...args, view, ...lookup }, context)
}

function inferView({ symbol, path = '.' }: SymbolsArguments, context: ToolContext) {
  if (symbol !== undefined) return 'definitions'
  const { real } = resolveForRead(context, path)
  return statSync(real, { throwIfNoEntry: false })?.isDirectory() ? 'map' : 'outline'
}
