import type { ScriptSource } from '@forge/symbols'
import { extensionOf } from '../../paths.ts'

export type Syntax = ScriptSource['syntax']

export function syntaxOf(path: string): Syntax {
  if (/\.d(\.[^./]+)?\.[cm]?ts$/i.test(path)) return 'dts'
  const extension = extensionOf(path)
  if (extension === '.tsx') return 'tsx'
  return extension.endsWith('ts') ? 'ts' : 'jsx'
}
