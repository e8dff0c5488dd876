// A language with a dialect has its names resolved by syntax. The others have scope alone.
import type { LanguageId } from '@forge/symbols'
import type { Dialect } from '../meaning.ts'
import { go } from './go.ts'
import { csharp, java } from './namespaces.ts'
import { python } from './python.ts'
import { rust } from './rust.ts'
import { javascript, tsx, typescript } from './script.ts'

export const DIALECTS: Partial<Record<LanguageId, Dialect>> = {
  javascript,
  typescript,
  tsx,
  python,
  go,
  rust,
  java,
  csharp,
}
