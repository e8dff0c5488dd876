// A top-level declaration that stands inside a larger statement. Each function says whether it can go.
import type { Piece } from '../piece.ts'
import type { Plan } from '../plan.ts'
import { holds } from '../sheet.ts'

/** Python's `if` or `try` goes whole, if it declares nothing else. */
export async function takeCondition(piece: Piece): Promise<boolean> {
  const { sheet, name, symbols } = piece
  if (
    sheet.modules !== 'python' ||
    symbols.every(({ from }) => sheet.lines.lineStart(from) === from)
  )
    return false
  const { top } = await sheet.names()
  const found = await sheet.query('(module [(if_statement) (try_statement)] @block)')
  const block = found.find(({ block }) => block && symbols.every((one) => holds(block, one)))?.block
  const others = [...top.names.values()].flat().filter((one) => one.name !== name)
  if (!block || others.some(({ at }) => block.from <= at && at < block.to)) return false
  piece.spans = [{ from: block.from, to: block.to }]
  return true
}

/** One of Go's `const ( … )`, `var ( … )` or `type ( … )` leaves it, unless places give the values. */
export async function takeFromGroup(plan: Plan, piece: Piece): Promise<boolean> {
  const { sheet, name, symbols, spans } = piece
  const { code, expressions } = await sheet.names()
  const [{ from = 0, nameFrom = 0 } = {}] = symbols
  const open = expressions.opening(nameFrom)
  const start = sheet.lines.lineStart(Math.max(0, open))
  const keyword = /^(const|var|type)\s*$/.exec(code.slice(start, open))?.[1]
  const [own] = spans
  if (open === -1 || !keyword || !own) return false
  const close = expressions.closing(open)
  const isCounted = keyword === 'const' && /\biota\b|^\s*\w+\s*$/m.test(code.slice(open + 1, close))
  if (isCounted || (code.slice(open + 1, own.from) + code.slice(own.to, close)).trim() === '') {
    const [comment = ''] = /(?:^\/\/.*\n)*(?![\s\S])/m.exec(sheet.text.slice(0, start)) ?? []
    piece.spans = [{ from: start - comment.length, to: close + 1 }]
    if (isCounted) plan.notes.add(`Took along the constants that are counted with ${name}.`)
    return true
  }
  if (code.slice(own.to, sheet.lines.lineEnd(own.to)).trim() === '')
    own.to = sheet.lines.lineEnd(own.to)
  sheet.insert(from, `${keyword} `)
  const text = sheet.text.slice(own.from, own.to)
  // A raw string keeps its tabs.
  for (const { index } of text.includes('`') ? [] : text.matchAll(/(?<=\n)\t/g))
    sheet.replace({ from: own.from + index, to: own.from + index + 1 }, '')
  return true
}
