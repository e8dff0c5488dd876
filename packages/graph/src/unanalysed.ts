// What an answer about a file's dependants may lack.
import { escapeRegex } from '@forge/source'
import { isUnread, mayHoldUnreadCode, traitsOf, unreadCodeIn } from '@forge/symbols/languages'
import { remember } from './collections.ts'
import { type LooseImport, looseImportsOf, mayHideImports } from './loose-imports.ts'
import { ancestorsOf, folderOf, joinPath, nameOf } from './paths.ts'
import type { Graph, Unresolved } from './types.ts'
import { withDependants } from './walk.ts'

/** Up to this many files are read. More are left to the search. */
const MAX_READ = 200
/** Such a file is known by the name of its folder. */
const ENTRY = /^(?:index|mod|__init__|init)$/
/** Nuxt imports what lies in these by itself. */
const AUTO_IMPORTED = /(?:^|\/)(?:components|composables|utils|stores)\//

/**
 * The files that name `path`, or something that it declares, and may depend on it in a way that the
 * graph cannot see: their imports are not read, or one was not resolved, or a framework adds it.
 * Also those with a loose import that may load it or one of its dependants.
 */
export async function unanalysedMentions(
  graph: Graph,
  path: string,
  options: { signal?: AbortSignal } = {},
): Promise<string[]> {
  const [stem = ''] = nameOf(path).split(/(?<=.)\./)
  const name =
    (ENTRY.test(stem) && nameOf(folderOf(path).replace(/(?:^|\/)(?:src|lib)$/, ''))) || stem
  const facts = graph.facts(path)
  const declared = (facts?.declares ?? []).flatMap(
    (one) => /^\S* (?:\w+\.)*([A-Z]\w*)$/.exec(one)?.[1] ?? [],
  )
  const isImplicit =
    path.endsWith('.vue') || (AUTO_IMPORTED.test(path) && hasAutoImports(graph, path))
  const exported = isImplicit ? (facts?.exports ?? []).map((one) => one.name) : []
  const words = [...new Set([name, ...declared.slice(0, 3), ...exported])].filter(
    (one) => !/^(?:default|\*)$/.test(one),
  )
  const escaped = words.map(escapeRegex).join('|')
  const mention = new RegExp(`(?<![\\w-])(?:${escaped})(?![\\w-])`)
  const kebab = name.replace(/(?<=[a-z\d])[A-Z]/g, '-$&').toLowerCase()
  // A tag may have a prefix: that of its folders, or `Lazy`.
  const implicit = path.endsWith('.vue')
    ? new RegExp(`<\\w*${escaped}\\b|<${kebab.replace(/\W/g, '\\$&')}(?![\\w-])`)
    : mention
  const referrers = new Set([path, ...graph.referrers(path)])
  const { troubled, isOpaque, opaque, unresolved } = remember(blindSpots, graph, () =>
    blindSpotsOf(graph),
  )

  const mayImport = (file: string) => traitsOf(file)?.script || file.endsWith('.vue')
  const suspects = isImplicit ? new Set([...opaque, ...[...graph.files].filter(mayImport)]) : opaque
  const searched = isImplicit && kebab !== name.toLowerCase() ? [...words, kebab] : words
  const holders =
    suspects.size <= MAX_READ
      ? suspects
      : new Set((await Promise.all(searched.map((word) => graph.containing(word, options)))).flat())
  const named = [...holders].filter((file) => {
    if (!suspects.has(file) || referrers.has(file)) return false
    const text = graph.read(file)?.text
    if (text === undefined) return troubled.has(file)
    if (text.includes('\0')) return false
    if (isOpaque(file, text)) return mention.test(text)
    if (unreadCodeIn(file, text).some((code) => mention.test(code))) return true
    const isBound = graph
      .facts(file)
      ?.references.some(({ bindings }) =>
        bindings?.some(({ local }) => words.includes(local ?? '')),
      )
    return isImplicit && graph.facts(file) !== undefined && !isBound && implicit.test(text)
  })
  const guessing = unresolved
    .filter(({ path: file, spec }) => !referrers.has(file) && mention.test(spec))
    .map(({ path: file }) => file)
  return [
    ...new Set([
      ...named,
      ...guessing,
      ...(await looseImporters(graph, path, unresolved, options)),
    ]),
  ].sort()
}

const looseImports = new WeakMap<Graph, LooseImport[]>()

async function looseImporters(
  graph: Graph,
  path: string,
  unresolved: readonly Unresolved[],
  options: { signal?: AbortSignal },
) {
  let imports = looseImports.get(graph)
  if (!imports) {
    let holders = [...graph.files].filter((file) => mayHideImports(graph, file))
    if (holders.length > MAX_READ) {
      const found = await Promise.all(
        ['import(', 'import (', 'require('].map((word) => graph.containing(word, options)),
      )
      holders = [...new Set(found.flat())].filter((file) => mayHideImports(graph, file))
    }
    imports = looseImportsOf(graph, unresolved, holders)
    looseImports.set(graph, imports)
  }
  if (imports.length === 0) return []
  const reached = withDependants(graph, path)
  const targets = [...reached]
  return imports
    .filter(({ file, loads }) => !reached.has(file) && targets.some((one) => loads.test(one)))
    .map(({ file }) => file)
}

/** They are the same for every file, and a graph lasts for as long as nothing changes. */
const blindSpots = new WeakMap<Graph, ReturnType<typeof blindSpotsOf>>()

/** Whether it is code whose imports are not read. */
function mayUse(file: string, text?: string): boolean {
  const traits = traitsOf(file, text)
  return traits ? !traits.document && !(traits.modules && traitsOf(file)) : isUnread(file, text)
}

function blindSpotsOf(graph: Graph) {
  const troubled = new Set(graph.issues.map((issue) => issue.path))
  const isOpaque = (file: string, text?: string) =>
    troubled.has(file) || (!graph.facts(file) && mayUse(file, text))
  const opaque = new Set(
    [...graph.files].filter((file) => isOpaque(file) || mayHoldUnreadCode(file)),
  )
  const unresolved = graph.sources.flatMap((file) =>
    graph.unresolved(file).filter(({ reason }) => reason !== 'external_package'),
  )
  return { troubled, isOpaque, opaque, unresolved }
}

const AUTO_IMPORTERS = [
  'nuxt.config.ts',
  'nuxt.config.js',
  'nuxt.config.mjs',
  'nitro.config.ts',
  'auto-imports.d.ts',
]

/** Whether a framework adds the imports that scripts around this file leave out. */
export function hasAutoImports({ files }: Graph, path: string): boolean {
  return [...ancestorsOf(path)].some((folder) =>
    AUTO_IMPORTERS.some((name) => files.has(joinPath(folder, name))),
  )
}
