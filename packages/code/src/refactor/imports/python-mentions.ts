// A moved module's dotted name, outside imports. Where it may be loaded, run or compared, that is asked.
import { kindOf } from '@forge/source'
import type { Move } from '../move.ts'
import { folderOf, wayTo } from '../paths.ts'
import { siteOf } from '../plan.ts'
import { spansOf, wordPattern } from '../sheet.ts'
import { absoluteName, IDENTIFIER, rootAbove } from './python-modules.ts'
import { PROMPT, testsDocuments } from './python-reflection.ts'

/** One word in quotes is seldom a module's name, but where code works with such names. */
const NAMES_MODULES =
  /\b(?:__module__|__package__|__import__|sys\.modules|INSTALLED_APPS|runpy|resources|pkg_resources|pkgutil)\b|['"]-m['"]/

/** `roots` are the folders that its absolute names were seen to count from. */
export async function askAboutStrings(
  { plan, filesAfter }: Move,
  { from, to }: { from: string; to: string },
  roots: ReadonlySet<string>,
  files: readonly string[],
): Promise<void> {
  const areTested = await testsDocuments(plan)
  for (const root of new Set([...roots, rootAbove(plan.graph.files, folderOf(from))])) {
    const name = wayTo(root, from).replaceAll('/', '.')
    const renamed = absoluteName(filesAfter, to, root)
    if (name === renamed || !name.split('.').every((part) => IDENTIFIER.test(part))) continue
    for (const sheet of files.map((file) => plan.sheet(file))) {
      const { text, lines, file } = sheet
      const isPython = sheet.modules === 'python'
      const marks = [
        String.raw`(?=[.:](?!pyi?\b)\w)`,
        String.raw`(?<=>>> (?:from|import) \w+)`,
        ...(NAMES_MODULES.test(text) ? [String.raw`(?<=['"]\w+)(?=\.?['"])`] : []),
      ]
      const pattern = wordPattern(
        name,
        '(?<![./-])',
        name.includes('.') ? '' : `(?:${marks.join('|')})`,
      )
      for (const span of spansOf(text, pattern).filter((one) => !sheet.isChanged(one))) {
        const before = text.slice(lines.lineStart(span.from), span.from)
        const isWhole =
          /['"]$/.test(before) && /^[\w.:]*['"]/.test(text.slice(span.to, span.to + 200))
        const isLive =
          (isWhole && /\.(pyi?|toml)$/.test(file)) ||
          // An entry point, and what a test expects to be printed.
          (/\.(cfg|ini)$/.test(file) && /=\s*$/.test(before)) ||
          (isPython && kindOf(file) === 'test' && /['"<]$/.test(before)) ||
          ((isPython || areTested) && PROMPT.test(before))
        if (isLive && renamed) plan.ask(sheet, span, () => sheet.replace(span, renamed))
        else if (name.includes('.') || !isPython) plan.mentions.push(siteOf(sheet, span.from))
      }
    }
  }
}
