import { type Alias, aliasesOf, type Graph } from '@forge/graph'
import {
  type LookupOptions,
  languageOf,
  type Reference,
  type References,
  type SymbolIndex,
  type SymbolKind,
} from '@forge/symbols'
import type { ToolContext } from '../core/tool.ts'
import type { LookupArguments } from '../symbols/lookup.ts'
import { graphOf } from './resource.ts'

type Definition = References['definitions'][number]

/** Languages whose imports bind names. An `#include` binds none. */
const BINDING_LANGUAGES = new Set([
  'javascript',
  'typescript',
  'tsx',
  'python',
  'go',
  'rust',
  'java',
])

interface Lookup {
  index: SymbolIndex
  options: LookupOptions
  args: LookupArguments
  kinds: readonly SymbolKind[] | undefined
}

/** Makes certain the uses that imports tie to a definition, and adds those under another name. */
export async function tieReferences(
  result: References,
  lookup: Lookup,
  { workspace, signal }: ToolContext,
): Promise<Reference[]> {
  const found = result.references
  const meant = await definitionsMeant(result, lookup, signal)
  const definitions = meant.filter(({ file }) => BINDING_LANGUAGES.has(languageOf(file) ?? ''))
  if (definitions.length === 0) return found
  const ownName = lookup.args.symbol.split(/\.|::/).at(-1) ?? ''
  const languagesOf = definitions.map(({ file }) => file)
  const graph = await (await graphOf(workspace)).current({ languagesOf, signal })
  const byName = Map.groupBy(
    definitions.flatMap((definition) => spellingsOf(graph, definition)),
    ({ name }) => name,
  )

  const own = confidenceBy(byName.get(ownName) ?? [], found)
  const references = found.map(
    (use): Reference => (own.get(use) === 'certain' ? { ...use, confidence: 'certain' } : use),
  )
  byName.delete(ownName)
  byName.delete('default')
  for (const [name, aliases] of byName) {
    for (const [use, confidence] of confidenceBy(aliases, await usesOf(name, aliases, lookup))) {
      references.push({ ...use, confidence })
    }
  }
  return references.sort(
    (a, b) => Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.col - b.col,
  )
}

/** The definition may lie outside the files whose uses were asked for. */
async function definitionsMeant(
  { definitions }: References,
  { index, args, kinds }: Lookup,
  signal: AbortSignal,
): Promise<Definition[]> {
  if (args.path === undefined && args.glob === undefined) return definitions
  const everywhere = await index.definitions(args.symbol, { signal })
  return everywhere.definitions.filter(({ kind }) => kinds?.includes(kind) ?? true)
}

/** A member is spelled `Owner.member`, under whatever name its owner was imported. */
function spellingsOf(graph: Graph, { file, qualifiedName }: Definition): Alias[] {
  const [owner = '', member, ...deeper] = qualifiedName.split(/\.|::/)
  const aliases = deeper.length > 0 ? [] : aliasesOf(graph, file, owner)
  if (member === undefined) return aliases
  return aliases
    .filter(({ statementLine }) => statementLine === undefined)
    .map((alias) => ({
      ...alias,
      name: member,
      qualifier: [alias.qualifier, alias.name].filter(Boolean).join('.'),
    }))
}

async function usesOf(name: string, aliases: readonly Alias[], { index, options }: Lookup) {
  const files = new Set(aliases.map(({ path }) => path))
  const inScope = (await options.within?.containing(name, options)) ?? [...files]
  const within = { containing: async () => inScope.filter((file) => files.has(file)) }
  return (await index.references(name, { ...options, within })).references
}

/** The uses that one of the aliases accounts for. All of them spell the same name. */
function confidenceBy(aliases: readonly Alias[], uses: readonly Reference[]) {
  const usesByFile = Map.groupBy(uses, ({ file }) => file)
  const tied = new Map<Reference, Alias['confidence']>()
  for (const alias of aliases) {
    const inFile = usesByFile.get(alias.path) ?? []
    const { statementLine } = alias
    const matching =
      statementLine === undefined
        ? inFile.filter((use) => isSpelledAs(alias, use))
        : inFile.filter(({ line }) => line >= statementLine).slice(0, 1)
    for (const use of matching) if (tied.get(use) !== 'certain') tied.set(use, alias.confidence)
  }
  return tied
}

function isSpelledAs({ name, qualifier }: Alias, use: Reference): boolean {
  if (use.shadowed) return false
  // A use knows only a qualifier of one word.
  if (qualifier?.includes('.'))
    return use.qualifier === '' && use.text.includes(`${qualifier}.${name}`)
  return use.qualifier === qualifier
}
