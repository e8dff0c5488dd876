// The batches that changed one symbol's text, found by outlining both sides of each change.

import type { BatchNode, Ledger } from '@forge/ledger'
import { decode } from '@forge/source'
import type { Caller } from '../core/caller.ts'
import { BAD_ARGUMENTS, WorkspaceError } from '../core/error.ts'
import { resolveForRead } from '../core/paths.ts'
import type { Workspace } from '../core/workspace.ts'
import { parserOf } from '../libraries/symbols.ts'

export interface SymbolHistory {
  ids: number[]
  /** Batches with a version that could not be outlined, so that nothing can be told of them. */
  unsearched: number[]
}

/** `symbol` is `Cart.total`, in any file, or `cart.ts#Cart.total`, which follows renames. */
export async function symbolHistory(
  ledger: Ledger,
  symbol: string,
  context: Caller,
): Promise<SymbolHistory> {
  const mark = symbol.indexOf('#')
  // A private member's name has a `#` of its own.
  const hasPath = mark > 0 && !/[.:]$/.test(symbol.slice(0, mark))
  const name = hasPath ? symbol.slice(mark + 1) : symbol
  if (name === '')
    throw new WorkspaceError(BAD_ARGUMENTS, 'symbol needs a name, as in "cart.ts#Cart.total".')
  const textOf = await symbolReader(ledger, context.workspace, name)
  const found: SymbolHistory = { ids: [], unsearched: [] }
  const compare = async (id: number, pairs: { before: BatchNode; after: BatchNode }[]) => {
    context.signal.throwIfAborted()
    try {
      for (const { before, after } of pairs) {
        if ((await textOf(before, 'before')) === (await textOf(after, 'after'))) continue
        found.ids.push(id)
        return
      }
    } catch {
      found.unsearched.push(id)
    }
  }

  if (!hasPath) {
    for (const id of ledger.batchIds({})) {
      await compare(
        id,
        ledger.batch(id).nodes.map((node) => ({ before: node, after: node })),
      )
    }
    return found
  }
  let { file } = resolveForRead(context, symbol.slice(0, mark))
  for (let ids = ledger.batchIds({ file }), id = ids.pop(); id !== undefined; id = ids.pop()) {
    const { nodes } = ledger.batch(id)
    const after = nodes.find((node) => node.file === file) as BatchNode
    const from =
      after.op === 'create'
        ? ledger.review({ batches: [id] }).files.find((one) => one.file === file)?.from
        : undefined
    await compare(id, [{ before: nodes.find((node) => node.file === from) ?? after, after }])
    if (from === undefined) continue
    const renamedIn = id
    file = from
    ids = ledger.batchIds({ file }).filter((earlier) => earlier < renamedIn)
  }
  return found
}

/** The text of every declaration of `name` on one side of a change. One version is parsed once. */
async function symbolReader(ledger: Ledger, workspace: Workspace, name: string) {
  const { hasSymbols, resolveSymbol } = await import('@forge/symbols')
  const parser = await parserOf(workspace)
  const word = name.split(/[.:]/).at(-1) ?? name
  const texts = new Map<string, string>()
  return async (node: BatchNode, side: 'before' | 'after'): Promise<string> => {
    const hash = node[side]
    if (hash === null || node.sealed || !hasSymbols(node.file)) return ''
    const key = `${hash} ${node.file}`
    if (!texts.has(key)) {
      const text = decode(ledger.snapshot(hash))
      const symbols = text.includes(word)
        ? (await parser.outline({ path: node.file, text })).symbols
        : []
      const named = resolveSymbol(symbols, name)
      const all =
        named.kind === 'found' ? [named.symbol] : named.kind === 'ambiguous' ? named.symbols : []
      const spans = all.map(({ commentFrom, from, to }) => text.slice(commentFrom ?? from, to))
      texts.set(key, spans.join('\0').replaceAll('\r\n', '\n'))
    }
    return texts.get(key) ?? ''
  }
}
