// Moves a top-level declaration between two modules of JavaScript, TypeScript or Python. It takes the
// imports that it needs, the two files import from each other what they must, and its users follow.
import type { Span } from '@forge/source'
import { isListed } from '../imports/python-modules.ts'
import { listIn, removeItems } from '../lists.ts'
import { append, decoratorOf, type Piece } from '../piece.ts'
import { type Plan, refusal } from '../plan.ts'
import { holds, spansOf } from '../sheet.ts'
import { commonExports } from './common-exports.ts'
import { checkCircle, noteEarlyUse, refuseAssignment } from './cycles.ts'
import { moduleExports, pythonExports } from './exports.ts'
import type { Bound } from './imports.ts'
import { takeNeeds } from './needs.ts'
import { formatOf, Transfer } from './transfer.ts'
import { mendUsers } from './users.ts'

const EXPORTS = { python: pythonExports, esm: moduleExports, commonjs: commonExports }
const ASSIGNMENTS =
  '(program (expression_statement (assignment_expression left: (member_expression) @left)) @statement)'

export async function moveBetweenModules(
  plan: Plan,
  piece: Piece,
  to: string,
  following: readonly string[],
): Promise<void> {
  const { sheet: source, name } = piece
  const target = plan.graph.files.has(to) ? plan.sheet(to) : plan.create(to)
  const format = (await formatOf(plan, source)) ?? 'esm'
  if (((await formatOf(plan, target)) ?? format) !== format)
    throw refusal(
      'UNPROVED',
      `One of ${source.file} and ${to} is CommonJS, and the other an ES module. Choose a file of the same kind.`,
    )
  if (format !== 'python') await addProperties(piece)
  const transfer = new Transfer(plan, piece, target, format, following)
  const exports = await EXPORTS[format](transfer)
  const { offers } = exports

  const isDeclared = name !== 'default' && !piece.isInline
  const mine = (await transfer.importsOf(target)).all.filter(
    ({ target: file, imported }) =>
      file === source.file &&
      (offers.has(imported) ||
        (imported === '*' && format === 'commonjs' && offers.has('default'))),
  )
  const isTaken = isDeclared
    ? (await target.freeUses(name)).length > 0 && !mine.some(({ local }) => local === name)
    : plan.graph.facts(to)?.exports?.some((one) => one.name === exports.imported)
  if (isTaken) throw refusal('CLASH', `${name} means something else in ${to}.`)

  await takeNeeds(transfer, exports)
  await mendUsers(transfer, offers)
  const imports = await transfer.importsOf(source)
  const spec = () => transfer.spec(imports, to)
  const { tail, before } = await exports.hand(spec)
  const staying = (isDeclared ? await source.freeUses(name) : []).filter(
    (use) => !transfer.leaves(use) && !source.isChanged(use),
  )
  await refuseAssignment(transfer, name, staying)
  const isUsed =
    (staying.length > 0 ||
      isListed(source, name) ||
      (format === 'python' && transfer.isPassedOn)) &&
    !(await unlist(transfer, staying))
  if (isUsed)
    imports.add({
      spec: spec(),
      imported: exports.imported,
      local: name,
      isType: transfer.isType(),
    })
  if (
    plan.graph
      .referrers(source.file)
      .some((file) => offers.has('default') || plan.sheet(file).text.includes(name))
  )
    await noteEarlyUse(transfer, piece.symbols, staying)
  await checkCircle(transfer, isUsed || transfer.isPassedOn, offers)
  const decorator = isUsed ? undefined : await decoratorOf(piece)
  if (decorator) plan.notes.add(`Not proved: ${decorator} now runs only once ${to} is loaded.`)
  await write(transfer, tail, (await firstUser(transfer, mine)) ?? before)
}

/** `__all__` goes on offering the name, unless importing it for that would make a cycle. */
async function unlist({ plan, piece, source, needed, isPassedOn }: Transfer, uses: Span[]) {
  if (!needed.has(source.file) || isPassedOn || source.file.endsWith('__init__.py')) return false
  const [list] = spansOf(await source.code(), /^__all__[^=]*=\s*[[(][^\])]*[\])]/gm)
  if (!list || uses.some((use) => !holds(list, use))) return false
  const items = listIn(source.text, list, /[[(]/)
  const own = items.filter(({ from, to }) => source.text.slice(from + 1, to - 1) === piece.name)
  // A tuple of one needs its comma.
  if (own.length === 0 || items.length - own.length < (source.text[list.to - 1] === ')' ? 2 : 1))
    return false
  removeItems(source, items, own)
  plan.notes.add(`Took ${piece.name} out of __all__ in ${source.file}.`)
  return true
}

/** `Button.displayName = …` and `Cart.prototype.total = …` are part of their declaration. */
async function addProperties({ sheet, name, spans }: Piece): Promise<void> {
  if (!sheet.text.includes(`\n${name}.`)) return
  for (const { left, statement } of await sheet.query(ASSIGNMENTS)) {
    if (!statement || !left?.text.startsWith(`${name}.`)) continue
    const symbol = (await sheet.names()).symbols.find(({ from }) => from === statement.from)
    const from = symbol?.commentFrom ?? statement.from
    const last = spans.at(-1)
    if (last && last.to <= from && sheet.text.slice(last.to, from).trim() === '')
      last.to = statement.to
    else spans.push({ from, to: statement.to })
  }
}

async function write(transfer: Transfer, tail: string | undefined, before: number | undefined) {
  const { piece, source, target, format } = transfer
  const gap = format === 'python' ? '\n\n' : '\n'
  const text = [...piece.spans.map((span) => source.lift(span)), ...(tail ? [tail] : [])].join(
    `\n${gap}`,
  )
  for (const span of piece.spans) source.removeStatement(span)
  let hasHeader = false
  for (const imports of transfer.imports.values()) {
    await imports.dropUnused()
    hasHeader = (imports.write() && imports.sheet === target) || hasHeader
  }
  if (before === undefined) append(target, text, gap, hasHeader)
  else target.insert(before, `${text}\n${gap}`)
  const directive = /^(['"])use (client|server|strict)\1;?/m.exec(source.text)?.[0]
  if (directive && target.text === '' && !transfer.isType())
    target.insertFirst(0, `${directive}\n\n`)
}

/** Where the target first uses the name, unless what the declaration needs comes after that. */
async function firstUser(
  transfer: Transfer,
  imported: readonly Bound[],
): Promise<number | undefined> {
  const { source, target } = transfer
  if (imported.length === 0) return undefined
  const [use] = (await target.freeUses(imported[0]?.local ?? '')).filter(
    (one) => !imported.some(({ statement }) => holds(statement, one)),
  )
  if (!use) return undefined
  const { symbols, code } = await target.names()
  const user = symbols.find((symbol) => holds(symbol, use))
  const start = user
    ? (user.commentFrom ?? user.from)
    : code.slice(0, use.to).search(/^[^\s)}\]](?![\s\S]*\n[^\s)}\]])/m)
  const own = (await transfer.importsOf(source)).all.filter((one) => one.target === target.file)
  const isNeededLater = symbols.some(
    (symbol) => symbol.from >= start && own.some((one) => one.imported === symbol.qualifiedName),
  )
  return isNeededLater ? undefined : start
}
