// Deletes a declaration that nothing uses, with the imports of it and those that only it needed.
import { escapeRegex, type Span } from '@forge/source'
import { traitsOf } from '@forge/symbols'
import type { Definition } from '../places.ts'
import { importsOf } from './declarations/transfer.ts'
import { GoImports } from './imports/go-imports.ts'
import { isListed } from './imports/python-modules.ts'
import { listIn, removeItems } from './lists.ts'
import { isIn } from './move.ts'
import { decoratorOf, type Piece, pieceOf } from './piece.ts'
import { type Plan, refusal, siteOf } from './plan.ts'
import { refuseContracts } from './rename/contracts.ts'
import { isLookedUp } from './rename/lookups.ts'
import { familyUses } from './rename/rename.ts'
import { holds, type Sheet, spansOf, wordPattern } from './sheet.ts'

/** Returns whether the cut itself is still to make, as any edit of a symbol is, with the file's spacing. */
export async function planDelete(plan: Plan, definition: Definition): Promise<boolean> {
  const piece = await pieceOf(plan, definition)
  const { sheet, spans, name } = piece
  const { uses, declarations, mentions } = await familyUses(plan, definition)
  const offers = await withdrawOffers(sheet, name)
  const isOutside = (place: Span & { file: string }) =>
    place.file !== sheet.file || ![...spans, ...offers].some((span) => holds(span, place))
  const isLookup = await Promise.all(mentions.map((place) => isLookedUp(plan, place, definition)))
  const others = [
    ...uses,
    ...mentions
      .filter((_, index) => isLookup[index])
      .map((place) => ({ ...place, role: 'read', confidence: 'candidate' })),
    ...declarations.map((place) => ({ ...place, role: 'declaration', confidence: 'certain' })),
  ].filter(isOutside)
  const isIdle = ({ role, file }: (typeof others)[number]) =>
    role === 'import' &&
    /\.([cm]?[jt]sx?|py)$/.test(file) &&
    !file.endsWith('__init__.py') &&
    !isListed(plan.sheet(file), name)
  const remaining = others.filter((place) => !isIdle(place))
  if (remaining.length > 0) {
    const isCertain = remaining.some(({ confidence }) => confidence === 'certain')
    const sites = remaining.map(({ file, from }) => siteOf(plan.sheet(file), from))
    throw refusal(
      'IN_USE',
      `${definition.qualifiedName} ${isCertain ? 'is' : 'may be'} still used in ${remaining.length} place${remaining.length === 1 ? '' : 's'}:`,
      sites,
    )
  }
  if (isListed(sheet, name)) throw refusal('IN_USE', `${sheet.file} offers ${name} in __all__.`)
  await refuseContracts(plan, definition, declarations, [])
  await weighEffects(plan, piece, definition)

  for (const [file, places] of Map.groupBy(others, (place) => place.file)) {
    const imports = await importsOf(plan, plan.sheet(file))
    for (const bound of imports.all)
      if (places.some((place) => holds(bound.item, place))) imports.remove(bound)
    imports.write()
  }
  const [span] = spans
  const { symbols, code } = await sheet.names()
  const owner =
    span &&
    symbols.findLast((one) => one.kind === 'class' && one.from < span.from && one.to === span.to)
  const isWholeBody =
    owner && sheet.file.endsWith('.py') && /^[^:]*:\s*$/.test(code.slice(owner.nameFrom, span.from))
  if (isWholeBody) sheet.replace(span, 'pass')
  for (const each of spans) sheet.retire(each)
  await dropImports(plan, sheet)
  for (const { file, from } of mentions.filter(isOutside))
    plan.mentions.push(siteOf(plan.sheet(file), from))
  return !isWholeBody
}

/** A script's own list of exports is no more a use than the keyword `export` is. */
async function withdrawOffers(sheet: Sheet, name: string): Promise<Span[]> {
  if (!isIn('javascript', sheet.file)) return []
  const { code, expressions } = await sheet.names()
  const word = escapeRegex(name)
  const offers = spansOf(
    code,
    new RegExp(String.raw`^(module\.)?exports\.${word} = ${word}(;|$)`, 'gm'),
  )
  for (const offer of offers) sheet.removeStatement(offer)
  for (const head of spansOf(code, /^(export (type )?|module\.exports = )\{/gm)) {
    const list = { from: head.from, to: expressions.closing(head.to - 1) + 1 }
    const items = listIn(code, list)
    const own = items.filter(({ from, to }) => code.slice(from, to).replace(/^type /, '') === name)
    if (own.length === 0 || expressions.after(list.to).startsWith('from')) continue
    // An empty list keeps the file a module.
    if (own.length === items.length) sheet.replace({ from: head.to, to: list.to - 1 }, '')
    else removeItems(sheet, items, own)
    offers.push(...own)
  }
  return offers
}

/** A declaration may matter by standing where it does, or by being run. */
async function weighEffects(plan: Plan, piece: Piece, definition: Definition) {
  const { sheet, spans } = piece
  const { name, nameFrom, kind } = definition
  const { code, expressions } = await sheet.names()
  const { to } = spans.find((span) => span.from <= nameFrom && nameFrom < span.to) ?? {}
  const open = expressions.opening(nameFrom)
  if (sheet.file.endsWith('.go') && open !== -1 && /\bconst$/.test(expressions.before(open))) {
    const [group, rest] = [open, to].map((start) => code.slice(start, expressions.closing(open)))
    if (rest?.trim() && (/\biota\b/.test(group ?? '') || /^\s*\w+[ \t]*\n/.test(rest)))
      throw refusal(
        'IN_USE',
        `The constants after ${name} would change their values. Rename it to _ with an edit.`,
      )
  }
  const decorator = await decoratorOf(piece)
  if (decorator) plan.notes.add(`Not proved: ${decorator} may have handed ${name} to other code.`)
  else if (
    /variable|constant|field/.test(kind) &&
    /^[^=]*=\s*(?:await |new )?(?!(?:async|function|func)\b)[\w$.]+\(/.test(
      code.slice(nameFrom, to),
    )
  )
    plan.notes.add(`Not proved: the call that gave ${name} its value no longer runs.`)
}

async function dropImports(plan: Plan, sheet: Sheet): Promise<void> {
  const modules = traitsOf(sheet.file)?.modules
  if (modules === 'go') {
    const imports = new GoImports(plan, sheet)
    await imports.dropUnused()
    imports.write()
  } else if (modules === 'javascript' || modules === 'python') {
    const imports = await importsOf(plan, sheet)
    await imports.dropUnused()
    imports.write()
  } else if (modules === 'java' || modules === 'rust') await dropPaths(sheet)
}

/** Java's imports, and Rust's private `use` of one path or of one list of names. */
async function dropPaths(sheet: Sheet): Promise<void> {
  const code = await sheet.code()
  for (const { 0: whole, 1: list = '', index } of code.matchAll(
    /^(?:import|use) [\w.: ]*?(\{[\w\s,]*\}|\w+);/gm,
  )) {
    const statement = { from: index, to: index + whole.length }
    const start = statement.to - 1 - list.length
    const items = spansOf(list, /\w+(\s+as\s+\w+)?/g).map(({ from, to }) => ({
      from: start + from,
      to: start + to,
    }))
    const gone = items.filter(({ from, to }) => {
      const name = /\w+$/.exec(code.slice(from, to))?.[0] ?? ''
      const uses = spansOf(sheet.text, wordPattern(name)).filter((use) => !holds(statement, use))
      // A Rust trait is used without being named, through its methods.
      const mayBeTrait =
        whole.startsWith('use') &&
        new RegExp(String.raw`(impl|dyn|:|\+|for)\s*${name}\b(?!::)`).test(
          code.slice(statement.to),
        ) &&
        /^[A-Z]/.test(name) &&
        !new RegExp(String.raw`\b${name}(::|\s*\{)`).test(code.slice(statement.to))
      return (
        name !== 'self' &&
        !mayBeTrait &&
        uses.length > 0 &&
        uses.every((use) => sheet.isChanged(use))
      )
    })
    if (gone.length === items.length) sheet.removeStatement(statement)
    else removeItems(sheet, items, gone)
  }
}
