import { languageOf } from '@forge/symbols/languages'
import type { Language } from '../../language.ts'
import { extensionOf } from '../../paths.ts'
import { isMarkup } from '../markup-files.ts'
import { extractMarkup } from './pages.ts'
import { skim } from './skim.ts'
import { type Syntax, syntaxOf } from './syntax.ts'

/** JavaScript and TypeScript, also inside HTML, Vue and Svelte. */
export const javascript: Language = {
  extract(file, parser, scripts) {
    const read = async (text: string, syntax: Syntax) =>
      (await skim(await parser(), { text, syntax })) ?? scripts.extract({ text, syntax })
    if (isMarkup(file.path)) return extractMarkup(file, read)
    const isTyped = !extensionOf(file.path) && languageOf(file.path, file.text) === 'typescript'
    return read(file.text, isTyped ? 'ts' : syntaxOf(file.path))
  },
  extractFromDisk: async (file, parser) =>
    isMarkup(file) || !extensionOf(file)
      ? undefined
      : skim(await parser(), { file, syntax: syntaxOf(file) }),
  resolver: async (project) => (await import('./project-resolver.ts')).resolverOf(project),
}
