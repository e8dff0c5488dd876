import type { Language } from '../../language.ts'
import { isMarkup } from '../markup-files.ts'
import { extractMarkup } from './pages.ts'
import { skim } from './skim.ts'
import { type Syntax, syntaxOf } from './syntax.ts'

/** JavaScript and TypeScript, also inside HTML, Vue and Svelte. */
export const javascript: Language = {
  extract(file, parser, scripts) {
    const read = async (text: string, syntax: Syntax) =>
      (await skim(await parser(), { text, syntax })) ?? scripts.extract({ text, syntax })
    return isMarkup(file.path) ? extractMarkup(file, read) : read(file.text, syntaxOf(file.path))
  },
  extractFromDisk: async (file, parser) =>
    isMarkup(file) ? undefined : skim(await parser(), { file, syntax: syntaxOf(file) }),
  resolver: async (project) => (await import('./project-resolver.ts')).resolverOf(project),
}
