// How a module offers its declarations. Python offers them all, and an ES module what it exports.
import { escapeRegex, type Span } from '@forge/source'
import type { CodeSymbol } from '@forge/symbols'
import { listIn, removeItems } from '../lists.ts'
import { refusal } from '../plan.ts'
import { spansOf } from '../sheet.ts'
import type { Transfer } from './transfer.ts'

export interface Exports {
  /** Each name that the source offers the piece under, and what that is called in the target. */
  readonly offers: ReadonlyMap<string, string>
  /** What the source imports it as, if it must. */
  readonly imported: string
  /** Has the source export another of its declarations. */
  share(name: string, declared: readonly CodeSymbol[]): void
  /**
   * Moves the offers to the target, once it is known whether the source passes them on. `tail` is to
   * follow the piece, which must stand `before` that offset of the target.
   */
  hand(spec: () => string): Promise<{ tail?: string; before?: number }>
}

export function pythonExports({ piece: { name } }: Transfer): Exports {
  return { offers: new Map([[name, name]]), imported: name, share() {}, hand: async () => ({}) }
}

export async function moduleExports(transfer: Transfer): Promise<Exports> {
  const { plan, piece, source, target } = transfer
  const { name, symbols } = piece
  const code = await source.code()
  const headerOf = ({ from }: Span) =>
    /^(export\s+)?(default\s+)?/.exec(code.slice(from, from + 40)) ?? []
  const [, isExported, isDefault] = headerOf(symbols[0] ?? { from: 0, to: 0 })
  const [statement] = spansOf(
    code,
    new RegExp(String.raw`^export\s+default\s+${escapeRegex(name)}[ \t]*(;|$)`, 'gm'),
  )
  const lists = spansOf(code, /^export\s+(?:type\s+)?\{[^}]*\}(?!\s*from\b)/gm).map((whole) => ({
    whole,
    items: listIn(code, whole),
  }))
  const says = (text: string) => (item: Span) =>
    code
      .slice(item.from, item.to)
      .replace(/^type\s+/, '')
      .replace(/\s+/g, ' ') === text
  const isOwn = (item: Span) => says(name)(item) || says(`${name} as default`)(item)
  const items = lists.flatMap((list) => list.items)

  const isFree = !plan.graph.facts(target.file)?.exports?.some((one) => one.name === 'default')
  const offers = new Map<string, string>()
  if ((isExported && !isDefault) || items.some(says(name))) offers.set(name, name)
  if (isDefault || statement || items.some(says(`${name} as default`))) {
    if (!isFree && name === 'default')
      throw refusal(
        'CLASH',
        `${target.file} has a default export already. Give this one a name first.`,
      )
    offers.set('default', isFree ? 'default' : name)
  }
  const imported = offers.get(name) ?? offers.get('default') ?? name
  const share = (_: string, declared: readonly CodeSymbol[]) => {
    for (const symbol of declared) if (!headerOf(symbol)[1]) source.insert(symbol.from, 'export ')
  }

  async function hand(spec: () => string) {
    if (statement) source.removeStatement(statement)
    for (const { whole, items: all } of lists) {
      if (all.length > 0 && all.every(isOwn)) source.removeStatement(whole)
      else removeItems(source, all, all.filter(isOwn))
    }
    for (const [local, now] of transfer.isPassedOn ? offers : []) {
      const wish = { spec: spec(), imported: now, local, isType: transfer.isType() }
      ;(await transfer.importsOf(source)).add({ ...wish, isPassedOn: true })
    }
    const end = /;$/m.test(code) ? ';' : ''
    if (isDefault && isFree)
      return offers.has(name) && name !== 'default' ? { tail: `export { ${name} }${end}` } : {}
    for (const symbol of isDefault ? symbols : []) {
      const [whole = '', keyword = ''] = headerOf(symbol)
      source.replace({ from: symbol.from + keyword.length, to: symbol.from + whole.length }, '')
    }
    if (imported === name) share(name, symbols)
    return offers.get('default') === 'default' ? { tail: `export default ${name}${end}` } : {}
  }
  return { offers, imported, share, hand }
}
