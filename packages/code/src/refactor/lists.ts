// Lists with commas between their items: the names of an import, the branches of a `use`.
import type { Span } from '@forge/source'
import type { Sheet } from './sheet.ts'

/** Takes some items out, with their commas. At least one must stay. */
export function removeItems(sheet: Sheet, items: readonly Span[], gone: readonly Span[]): void {
  const { text, lines } = sheet
  const lastKept = items.findLast((item) => !gone.includes(item))
  let end = lastKept?.to ?? 0
  for (const [index, item] of items.entries()) {
    if (!gone.includes(item)) continue
    const line = { from: lines.lineStart(item.from), to: lines.lineEnd(item.to) }
    const isAlone =
      text.slice(line.from, item.from).trim() === '' &&
      /^\s*,\s*((#|\/\/).*)?$/.test(text.slice(item.to, line.to))
    if (isAlone) sheet.replace({ from: line.from, to: line.to + 1 }, '')
    else if (item.from < end)
      sheet.replace({ from: item.from, to: items[index + 1]?.from ?? item.to }, '')
    else {
      // A comment after the item before it stays.
      const isBare = /^[\s,]*$/.test(text.slice(end, item.from))
      sheet.replace({ from: isBare ? end : item.from, to: item.to }, '')
      end = item.to
    }
  }
}

/** Adds an item in the list's own layout, and in its order if it has one. */
export function addItem(sheet: Sheet, items: readonly Span[], item: string): void {
  const { text, lines } = sheet
  const [first] = items
  const last = items.at(-1)
  if (!first || !last) return
  const names = items.map(({ from, to }) => text.slice(from, to).replace(/^type /, ''))
  const order = [(name: string) => name, (name: string) => name.toLowerCase()].find((key) =>
    names.every((name, index) => index === 0 || key(names[index - 1] ?? '') <= key(name)),
  )
  const next =
    order && items[names.findIndex((name) => order(name) > order(item.replace(/^type /, '')))]
  const indent = text.slice(lines.lineStart(last.from), last.from)
  const gap = indent.trim() === '' ? `\n${indent}` : ' '
  if (next) sheet.insert(next.from, `${item},${gap}`)
  else sheet.insert(last.to, `,${gap}${item}`)
}

/** The items in a span of code, between its first `opening` bracket and its last character. */
export function listIn(code: string, { from, to }: Span, opening = /\{/): Span[] {
  const items: Span[] = []
  let start = from + code.slice(from, to).search(opening) + 1
  for (let at = start, depth = 0; at < to; at++) {
    const character = code.charAt(at)
    if ('([{'.includes(character)) depth++
    else if (')]}'.includes(character)) depth--
    if (depth > 0 || (depth === 0 && character !== ',')) continue
    const text = code.slice(start, at)
    if (text.trim() !== '')
      items.push({ from: at - text.trimStart().length, to: start + text.trimEnd().length })
    start = at + 1
  }
  return items
}
