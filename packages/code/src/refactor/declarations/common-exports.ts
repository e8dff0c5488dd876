// How a CommonJS module offers its declarations: in one object, one by one, or as the whole module.
import { escapeRegex, type Span } from '@forge/source'
import { addItem, listIn, removeItems } from '../lists.ts'
import { refusal, siteOf } from '../plan.ts'
import { type Sheet, spansOf } from '../sheet.ts'
import type { Exports } from './exports.ts'
import type { Transfer } from './transfer.ts'

/** The statement `module.exports = …`, with its items if the value is an object literal. */
async function wholeOf(sheet: Sheet) {
  const code = await sheet.code()
  const [head] = spansOf(code, /^(?:exports = )?module\.exports\s*=\s*(?:exports = )?/gm)
  if (!head) return undefined
  if (code[head.to] !== '{') return { head, statement: head }
  const statement = { from: head.from, to: (await sheet.names()).expressions.closing(head.to) + 1 }
  return { head, statement, items: listIn(code, statement) }
}

export async function commonExports(transfer: Transfer): Promise<Exports> {
  const { plan, piece, source, target } = transfer
  const code = await source.code()
  const end = /;$/m.test(code) ? ';' : ''
  const start = piece.symbols[0]?.from ?? 0
  // `exports.total = function …` and `module.exports = class Cart …` declare and offer at once.
  const [inline, key] =
    /^(?:module\.)?exports(?:\.([\w$]+))?\s*=\s*/.exec(code.slice(start, start + 200)) ?? []
  const name = key ?? piece.name
  const inner = spansOf(code, /(?<![\w$.])(?:module\.)?exports\b/g).find(
    (span) => transfer.leaves(span) && span.from !== start,
  )
  if (inner || !/^[\w$]+$/.test(name) || name === 'exports')
    throw refusal(
      'UNPROVED',
      `${piece.qualifiedName} speaks of its own module's exports. Use plain names in it first.`,
      [siteOf(source, inner?.from ?? start)],
    )

  const [own, other] = [await wholeOf(source), await wholeOf(target)]
  const word = escapeRegex(name)
  const isOwn = ({ from, to }: Span) =>
    new RegExp(`^(${word}\\s*:\\s*)?${word}$`).test(code.slice(from, to))
  const assigning = (left: string) =>
    spansOf(code, new RegExp(String.raw`^${left}\s*=\s*${word}[ \t]*(;|$)`, 'gm'))
  const singles = assigning(String.raw`(module\.)?exports\.${word}`)
  const [alone] = assigning(String.raw`module\.exports`)
  const counts = [source, target].map(({ file }) => plan.graph.facts(file)?.exports?.length ?? 0)
  const isWhole = inline ? !key : alone !== undefined && counts[0] === 1
  const offers = new Map<string, string>()
  if (isWhole) offers.set('default', counts[1] === 0 && !other ? 'default' : name)
  else if (key || singles.length > 0 || own?.items?.some(isOwn)) offers.set(name, name)
  if (inline && !key && (offers.get('default') !== 'default' || counts[0] !== 1))
    throw refusal(
      'UNPROVED',
      `${name} is declared in module.exports, which other exports share. Declare it on its own first.`,
    )
  if (
    new RegExp(String.raw`\b(?:exports|this)\.${word}\b(?!\s*=[^=])`).test(code) &&
    offers.has(name)
  )
    transfer.passOn('it reaches it through its own exports')

  const line = (whole: unknown, local: string) =>
    `${whole || /^module\.exports\./m.test(code) ? 'module.' : ''}exports.${local} = ${local}${end}`
  const isEmptied = (): boolean => !transfer.isPassedOn && (own?.items?.every(isOwn) ?? false)
  const shared: string[] = []

  function writeSource(spec: () => string): void {
    const { items = [], statement } = own ?? {}
    const gone = transfer.isPassedOn ? [] : items.filter(isOwn)
    const kept = items.filter((item) => !gone.includes(item))
    if (statement && gone[0] && isEmptied()) {
      if (shared.length === 0) source.removeStatement(statement)
      else source.replace(gone[0], shared.splice(0).join(', '))
    }
    if (kept.length > 0) {
      removeItems(source, items, gone)
      for (const local of shared.splice(0)) addItem(source, kept, local)
    }
    if (!transfer.isPassedOn)
      for (const span of [...singles, ...(isWhole && alone ? [alone] : [])])
        source.removeStatement(span)
    const lines = shared.map((local) => line(own, local))
    if (inline && transfer.isPassedOn)
      lines.unshift(
        `${own || !key ? 'module.' : ''}exports${key ? `.${key}` : ''} = require('${spec()}')${key ? `.${key}` : ''}${end}`,
      )
    if (lines.length > 0)
      source.insert(
        source.text.length,
        `${source.text.endsWith('\n') ? '' : '\n'}${lines.join('\n')}\n`,
      )
  }

  async function hand(spec: () => string) {
    writeSource(spec)
    if (inline) {
      // `exports` no longer is the module once that has been assigned to.
      if (other && inline.startsWith('exports')) source.insert(start, 'module.')
      return {}
    }
    if (offers.get('default') === 'default') return { tail: `module.exports = ${name}${end}` }
    if (other?.items?.length) {
      addItem(target, other.items, name)
      return { before: other.statement.from }
    }
    const isFirst = !other && counts[1] === 0
    return { tail: isFirst && own ? `module.exports = { ${name} }${end}` : line(other, name) }
  }
  return {
    offers,
    imported: offers.get('default') ?? name,
    share: (local) => void shared.push(local),
    hand,
  }
}
