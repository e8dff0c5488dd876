// What Java finds at run time by a type's package: the type by its full name, and resources beside it.
import { escapeRegex } from '@forge/source'
import { isIn } from '../move.ts'
import { type Plan, siteOf } from '../plan.ts'
import { type Sheet, spansOf, wordPattern } from '../sheet.ts'

/** Asks where the name is a whole string or a value in settings, and lists it elsewhere. */
export function askAboutName(plan: Plan, sheet: Sheet, old: string, name: string): void {
  const isSettings = /\.(?:xml|properties|ya?ml|gradle|MF)$|META-INF\/services\//.test(sheet.file)
  for (const span of spansOf(sheet.text, wordPattern(old)).filter((one) => !sheet.isChanged(one))) {
    const isString = isIn('java', sheet.file) && sheet.text[span.from - 1] === '"'
    if (isSettings || isString) plan.ask(sheet, span, () => sheet.replace(span, name))
    else plan.mentions.push(siteOf(sheet, span.from))
  }
}

/** `Cart.class.getResource("rates.txt")` counts from the package `old`, so it comes to spell that out. */
export function keepResources(plan: Plan, sheet: Sheet, type: string, old: string, isOwn: boolean) {
  const owner = String.raw`\b(?:${escapeRegex(type)}\.class${isOwn ? String.raw`|getClass\(\)` : ''})`
  const lookUp = new RegExp(String.raw`${owner}\s*\.getResource(?:AsStream)?\(\s*`, 'g')
  for (const { from, to } of spansOf(sheet.text, lookUp)) {
    const { file, line } = siteOf(sheet, from)
    if (sheet.text[to] !== '"')
      plan.notes.add(`Not proved: ${file}:${line} may seek a resource in the old package.`)
    else if (sheet.text[to + 1] !== '/')
      sheet.insert(to + 1, old ? `/${old.replaceAll('.', '/')}/` : '/')
  }
}
