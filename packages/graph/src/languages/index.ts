import { once } from '../collections.ts'
import type { Language } from '../language.ts'
import { extensionOf } from '../paths.ts'
import { COMPONENTS, PAGES } from './markup-files.ts'

export interface LanguageEntry {
  name: string
  extensions: readonly string[]
  /** A scan that the cache answers loads no language at all. */
  load(): Promise<Language>
}

const SCRIPTS = ['.js', '.mjs', '.cjs', '.jsx', '.ts', '.mts', '.cts', '.tsx']
const C = ['.c', '.h', '.cu', '.cuh', '.inl', '.ipp', '.tpp']
const CPP = ['.cc', '.cpp', '.cxx', '.hpp', '.hh', '.hxx', '.cppm', '.ixx']

const LANGUAGES: readonly LanguageEntry[] = [
  {
    name: 'javascript',
    extensions: [...SCRIPTS, ...PAGES, ...COMPONENTS],
    load: once(async () => (await import('./javascript/index.ts')).javascript),
  },
  {
    name: 'python',
    extensions: ['.py', '.pyi'],
    load: once(async () => (await import('./python/index.ts')).python),
  },
  {
    name: 'rust',
    extensions: ['.rs'],
    load: once(async () => (await import('./rust/index.ts')).rust),
  },
  { name: 'go', extensions: ['.go'], load: once(async () => (await import('./go/index.ts')).go) },
  {
    name: 'c',
    extensions: [...C, ...CPP],
    load: once(async () => (await import('./c/index.ts')).c),
  },
  { name: 'java', extensions: ['.java'], load: once(async () => (await import('./java.ts')).java) },
  {
    name: 'csharp',
    extensions: ['.cs'],
    load: once(async () => (await import('./csharp.ts')).csharp),
  },
  { name: 'lua', extensions: ['.lua'], load: once(async () => (await import('./lua.ts')).lua) },
]

export const LANGUAGE_NAMES = LANGUAGES.map(({ name }) => name)

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((entry) => entry.extensions.map((extension) => [extension, entry] as const)),
)

export function languageOf(path: string): LanguageEntry | undefined {
  return BY_EXTENSION.get(extensionOf(path))
}
