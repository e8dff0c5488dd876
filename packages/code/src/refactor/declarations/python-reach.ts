// A Python declaration may be reached through its old module in ways that no import shows.
import { escapeRegex } from '@forge/source'
import { definitionAt, placeOf } from '../../places.ts'
import { absoluteName, moduleOf } from '../imports/python-modules.ts'
import { listingOf } from '../imports/python-reflection.ts'
import { isIn } from '../move.ts'
import { nameOf } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import { isLookedUp } from '../rename/lookups.ts'
import { settingsOf } from '../rename/python-strings.ts'
import { spansOf, wordPattern } from '../sheet.ts'
import type { Transfer } from './transfer.ts'

const chainOf = ({ source, piece }: Transfer) => `${nameOf(moduleOf(source.file))}.${piece.name}`

/** Where a string such as `'shop.cart.total'` may lead to it, the old module keeps the name. */
export async function keepForStrings(transfer: Transfer): Promise<void> {
  const { plan, source, piece } = transfer
  const [own] = spansOf(await source.code(), /\bglobals\(\)/g).filter((span) =>
    transfer.leaves(span),
  )
  if (own)
    throw refusal('UNPROVED', `${piece.name} takes names from its module at run time.`, [
      siteOf(source, own.from),
    ])
  const definition = definitionAt(await source.names(), piece.symbols[0]?.nameFrom ?? 0, piece.name)
  const keep = (file: string, line: number) => {
    transfer.isSought = true
    transfer.passOn(`${file}:${line} may look for it there`)
  }
  const listing = await listingOf(plan, definition)
  if (listing) return keep(listing.file, listing.line)
  for (const sheet of (await plan.code.holders(piece.name)).map((file) => plan.sheet(file))) {
    const [setting] = settingsOf(plan, sheet, definition)
    if (setting) return keep(sheet.file, sheet.lines.lineOf(setting.from))
    const names = isIn('python', sheet.file) ? await sheet.names() : undefined
    // `shop.cart.total` after `import shop` counts on others to go on loading the module.
    const far = names?.code.search(wordPattern(chainOf(transfer), '(?<=\\w\\.)')) ?? -1
    if (far !== -1 && !plan.graph.referrers(source.file).includes(sheet.file))
      return keep(sheet.file, sheet.lines.lineOf(far))
    for (const at of names?.occurrences(piece.name) ?? []) {
      const place = names && !names.isCode(at) && placeOf(names, at, piece.name)
      if (place && (await isLookedUp(plan, place, definition))) return keep(place.file, place.line)
    }
  }
}

/** Where `cart.total` is left once the users are mended, the old module keeps the name. */
export async function keepForChains(transfer: Transfer): Promise<void> {
  const { plan, piece } = transfer
  const chain = wordPattern(chainOf(transfer))
  for (const sheet of (await plan.code.holders(piece.name)).map((file) => plan.sheet(file))) {
    const code = isIn('python', sheet.file) ? await sheet.code() : ''
    for (const span of spansOf(sheet.text, chain).filter((one) => !sheet.isChanged(one))) {
      const site = siteOf(sheet, span.from)
      if (code[span.from] === sheet.text[span.from])
        transfer.passOn(`${site.file}:${site.line} reaches it there`)
      else if (!transfer.isPassedOn) plan.mentions.push(site)
    }
  }
}

/** Other code may replace what the old module calls `name`, which the target would not see. */
export async function followPatches({ plan, piece, source, target }: Transfer, name: string) {
  const [stem, word] = [nameOf(moduleOf(source.file)), name].map(escapeRegex)
  const assigned = new RegExp(
    String.raw`(?<=(?:^|\n)[ \t]*[\w.]*)\b${stem}\.${word}\s*=(?!=)|\b(?:setattr|patch\.object)\(\s*[\w.]*\b${stem},\s*['"]${word}['"]`,
  )
  const patched = new RegExp(
    String.raw`(?<=\b(?:patch|setattr)\(\s*['"])(?:\w+\.)*${stem}(?=\.${word}['"])`,
    'g',
  )
  const module = absoluteName(plan.graph.files, moduleOf(target.file))
  for (const file of (await plan.code.holders(name)).filter((one) => isIn('python', one))) {
    const sheet = plan.sheet(file)
    const at = sheet.text.search(assigned)
    const isOther = async () =>
      [...(await sheet.names()).bindings.values()].some(
        (one) => one.name === stem && one.kind !== 'import',
      )
    if (at !== -1 && !(await isOther()))
      throw refusal(
        'UNPROVED',
        `${piece.name} needs ${name}, which is replaced in ${source.file} from outside. It would keep the first value.`,
        [siteOf(sheet, at)],
      )
    for (const span of module ? spansOf(sheet.text, patched) : [])
      plan.ask(sheet, span, () => sheet.replace(span, `${module}`), `patch it in ${module}`)
  }
}
