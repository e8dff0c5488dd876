// One reader and resolver for each module system. The language table says which files use which.
import { PlainText } from '@forge/source'
import { type ModuleSystem, traitsOf } from '@forge/symbols/languages'
import { once } from '../collections.ts'
import type { Language } from '../language.ts'
import { moved } from './place.ts'

export interface LanguageEntry {
  name: string
  /** A scan that the cache answers loads no language at all. */
  load(): Promise<Language>
}

const LOADERS: Record<ModuleSystem, LanguageEntry['load']> = {
  javascript: async () => (await import('./javascript/index.ts')).javascript,
  python: async () => (await import('./python/index.ts')).python,
  rust: async () => (await import('./rust/index.ts')).rust,
  go: async () => (await import('./go/index.ts')).go,
  c: async () => (await import('./c/index.ts')).c,
  java: async () => (await import('./java.ts')).java,
  csharp: async () => (await import('./csharp.ts')).csharp,
  php: async () => (await import('./php.ts')).php,
  ruby: async () => (await import('./ruby.ts')).ruby,
  swift: async () => (await import('./swift.ts')).swift,
  dart: async () => (await import('./dart.ts')).dart,
  zig: async () => (await import('./zig.ts')).zig,
  elixir: async () => (await import('./elixir.ts')).elixir,
  lua: async () => (await import('./lua.ts')).lua,
}

export const LANGUAGE_NAMES = Object.keys(LOADERS)

const ENTRIES = new Map<string | undefined, LanguageEntry>(
  Object.entries(LOADERS).map(([name, load]) => [
    name,
    { name, load: once(async () => withPlainOffsets(await load())) },
  ]),
)

export function languageOf(path: string, text?: string): LanguageEntry | undefined {
  return languageNamed(traitsOf(path, text)?.modules)
}

export const languageNamed = (name: string | undefined) => ENTRIES.get(name)

/** Readers count offsets in the text as it is. A `Place` counts a CRLF as one unit. */
function withPlainOffsets(language: Language): Language {
  return {
    ...language,
    async extract(file, ...helpers) {
      const facts = await language.extract(file, ...helpers)
      if (!file.text.includes('\r\n')) return facts
      const plain = new PlainText(file.text)
      const references = facts.references.map((one) => moved(one, (at) => plain.fromOriginal(at)))
      return { ...facts, references }
    },
  }
}
