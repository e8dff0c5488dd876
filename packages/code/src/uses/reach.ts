// Which files can name a definition at all, going by their language.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Graph } from '@forge/graph'
import { isNotebook } from '@forge/source'
import { hasSymbols, wordOffsets } from '@forge/symbols'
import { codeCellsOf, mayHoldUnreadCode, traitsOf, unreadCodeIn } from '@forge/symbols/languages'
import type { FileNames } from '../names/file-names.ts'
import type { Crossings } from './foreign.ts'

/** Languages that share a runtime name each other's symbols, though neither imports a file. */
const JVM = /\.(?:java|kts?|scala|groovy)$/i
/** What a server's template engine fills in. */
const SERVER_TAG = /\{\{[^{}]+|\{%[^%]+|<%[^%]+|<\?(?:php|=)[\s\S]*?(?:\?>|$)|[$*]\{[^{}]+/g

/** `unseen` if the file may use the name in a way that its syntax cannot settle. */
export function reachOf(
  graph: Graph,
  path: string,
  home: FileNames,
  name: string,
  crossings: Crossings,
): 'seen' | 'unseen' | undefined {
  const textOf = () => graph.read(path)?.text ?? ''
  const own = traitsOf(home.path, home.text)
  const other = traitsOf(path) ?? (/\.[^./]+$/.test(path) ? undefined : traitsOf(path, textOf()))
  if (JVM.test(path) && JVM.test(home.path)) return 'seen'
  if (
    own?.modules
      ? other?.modules === own.modules
      : other === own && hasSymbols(home.path, home.text)
  ) {
    // A script that goes by its `#!` line is run, not imported.
    return !home.dialect || traitsOf(home.path) ? 'seen' : undefined
  }
  if (!other || other.document || own?.document) return undefined
  const text = textOf()
  const holds = (code: string) => wordOffsets(code, name).length > 0
  const isInTag = other.markup === 'page' && text.match(SERVER_TAG)?.some(holds)
  return isInTag || crossings.mayUse(other, text) ? 'unseen' : undefined
}

/** Whether the name stands in an SVG's script, or on a notebook's line that is not Python. */
export async function isInUnreadCode(
  graph: Graph,
  path: string,
  home: FileNames,
  name: string,
): Promise<boolean> {
  if (!mayHoldUnreadCode(path)) return false
  if (!isNotebook(path) && traitsOf(home.path)?.modules !== 'javascript') return false
  const text = graph.read(path)?.text
  if (text === undefined) return true
  const holds = (code: string) => wordOffsets(code, name).length > 0
  if (unreadCodeIn(path, text).some(holds)) return true
  if (!isNotebook(path) || !codeCellsOf(text).some(({ source }) => holds(source))) return false
  return !/^python/i.test(await kernelLanguageOf(join(graph.root, path)))
}

/** Empty if it cannot be read. A notebook that states none is taken for Python's. */
async function kernelLanguageOf(file: string): Promise<string> {
  try {
    const { metadata } = JSON.parse((await readFile(file, 'utf8')).trimStart())
    const { kernelspec, language_info: info } = metadata ?? {}
    return kernelspec?.language ?? info?.name ?? kernelspec?.name ?? 'python'
  } catch {
    return ''
  }
}
