import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import {
  type CodeSymbol,
  languageOf,
  MAX_SOURCE_BYTES,
  SymbolsError,
  selectSymbols,
} from '@forge/symbols'
import { symbolRemedies } from '@forge/tools/builtins'
import type { ToolContext } from '@forge/tools/kit'
import { explain, type ToolError } from '@forge/tools/kit'
import { parserOf, resolveForRead } from '@forge/workspace'
import type { StandIn } from './ripgrep.ts'

export interface SymbolPlace {
  /** As it was typed. */
  path: string
  name: string
  /** With its leading comment. */
  startLine: number
  endLine: number
  /** Whether the file no longer holds the bytes that these lines were counted in. */
  changed(): boolean
}

/** Where `path#Symbol` stands, for a host's own read tool, which ends lines at LF only. */
export async function locateSymbol(
  context: ToolContext,
  reference: string,
): Promise<StandIn<SymbolPlace> | { error: ToolError }> {
  const statOf = (path: string) =>
    statSync(resolve(context.workspace.root, path), { throwIfNoEntry: false })
  if (statOf(reference)) return { unsure: 'a file has that name' }
  // Both a folder's name and a private member's may hold a `#`.
  const cut = [...reference.matchAll(/#/g)].find(({ index }) =>
    statOf(reference.slice(0, index))?.isFile(),
  )
  if (!cut) return { unsure: 'there is no such file' }
  const [path, name] = [reference.slice(0, cut.index), reference.slice(cut.index + 1).trim()]
  if (!name || !languageOf(path)) return { unsure: 'no symbol of a known language is named' }
  if ((statOf(path)?.size ?? 0) > MAX_SOURCE_BYTES) return { unsure: 'the file is over 8 MiB' }

  const { real, file } = resolveForRead(context, path)
  const bytes = readFileSync(real)
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  if (/\r(?!\n)/.test(text)) return { unsure: 'a line ends in a lone CR' }
  try {
    const source = { path: file, text }
    const { symbols } = await (await parserOf(context.workspace)).outline(source)
    // Overloads and accessors are shown from the first to the last.
    const found = selectSymbols({ ...source, symbols }, name, { suffix: true })
    const [first, { endLine }] = [found[0], found.at(-1)] as [CodeSymbol, CodeSymbol]
    const startLine = first.commentStartLine ?? first.startLine
    const changed = () => !readFileSync(real).equals(bytes)
    return { answer: { path, name: first.qualifiedName, startLine, endLine, changed } }
  } catch (error) {
    if (!(error instanceof SymbolsError)) throw error
    return { error: explain(error, symbolRemedies('Name a range of lines instead.')) }
  }
}
