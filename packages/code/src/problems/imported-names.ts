import type { Binding, Edge, Graph } from '@forge/graph'
import { type Parser, wordOffsets } from '@forge/symbols'
import { moduleMembers } from '@forge/wiring/electron'
import type { Finding, Graphs } from './change.ts'
import { Names } from './exported-names.ts'

const MAX_IMPORT_LINES = 500

/** A name that a file takes from another. */
interface Taking {
  edge: Edge
  name: string
  line: number
}

/** The imported names that a batch took away, and those that it imports in vain. */
export async function missingNames(
  graphs: Graphs,
  parser: Parser,
  signal: AbortSignal,
): Promise<Finding[]> {
  const { changed } = graphs
  const before = new Names(graphs.before, parser)
  const after = new Names(graphs.after, parser)
  const affected = reExporters(graphs)
  const known = new Set<string>()
  for (const taking of [...changed].flatMap((path) => takingsOf(graphs.before, path, () => true))) {
    if ((await before.presence(taking.edge.to, taking.name)) !== 'yes')
      known.add(identityOf(taking))
  }

  const findings: Finding[] = []
  for (const path of importersOf(graphs)) {
    signal.throwIfAborted()
    const isChanged = changed.has(path)
    if (!isChanged) findings.push(...(await unboundNames(path, graphs, after)))
    for (const taking of takingsOf(graphs.after, path, ({ to }) => isChanged || affected.has(to))) {
      const { edge, name } = taking
      const now = await after.presence(edge.to, name)
      if (now === 'yes') continue
      const wasThere = (await before.presence(edge.to, name)) === 'yes'
      const isNewlyWritten = isChanged && now === 'no' && !known.has(identityOf(taking))
      if (wasThere || isNewlyWritten)
        findings.push(missingName(graphs.after, taking, now !== 'maybe'))
    }
  }
  return findings
}

/**
 * Where an import names a package, each name leads to a file of its own. One that is gone leaves
 * the import resolved and only takes that edge away.
 */
async function unboundNames(
  path: string,
  { before, after, changed }: Graphs,
  names: Names,
): Promise<Finding[]> {
  const findings: Finding[] = []
  const reported = new Set(after.unresolved(path).map(({ spec }) => spec))
  const edges = Map.groupBy(after.dependencies(path), ({ spec }) => spec)
  for (const edge of before.dependencies(path)) {
    if (!changed.has(edge.to) || reported.has(edge.spec)) continue
    for (const binding of edge.bindings ?? []) {
      if (await isStillBound(binding, edges.get(edge.spec) ?? [], names)) continue
      findings.push({
        kind: binding.imported === '*' ? 'import_target_missing' : 'import_export_missing',
        file: path,
        line: edge.line,
        // Within a package nothing is imported, and the same word may be a local.
        attribution: edge.evidence.basis === 'same_package' ? 'unknown' : 'new',
        message: `${binding.local} no longer resolves; it was in ${edge.to}`,
      })
    }
  }
  return findings
}

async function isStillBound(
  { imported, local }: Binding,
  edges: readonly Edge[],
  names: Names,
): Promise<boolean> {
  for (const { to, bindings = [] } of edges) {
    const now = bindings.find((binding) => binding.local === local)?.imported
    if (now === undefined) continue
    if (now === imported || now === '*' || (await names.presence(to, now)) === 'yes') return true
  }
  return local === undefined
}

function missingName(graph: Graph, { edge, name, line }: Taking, isSure: boolean): Finding {
  // In an import of many lines, a compiler too points at the name, so the two are told once.
  const lines =
    graph
      .read(edge.from)
      ?.text.split('\n', line + MAX_IMPORT_LINES)
      .slice(line - 1) ?? []
  const below = /[{(][^})]*$/.test(lines[0] ?? '')
    ? lines.findIndex((text) => wordOffsets(text, name).length > 0)
    : 0
  return {
    kind: 'import_export_missing',
    file: edge.from,
    line: line + Math.max(0, below),
    attribution: isSure ? 'new' : 'unknown',
    message: `${edge.to} ${isSure ? 'does not' : 'may no longer'} export ${name}`,
  }
}

function identityOf({ edge, name }: Taking): string {
  return `${edge.spec}\0${name}`
}

function takingsOf(graph: Graph, path: string, isWanted: (edge: Edge) => boolean): Taking[] {
  const edges = graph.dependencies(path).filter((edge) => isWanted(edge) && graph.facts(edge.to))
  const named = edges.flatMap((edge) =>
    (edge.bindings ?? [])
      .filter(({ imported }) => imported !== '*')
      .map(({ imported }) => ({ edge, name: imported, line: edge.line })),
  )
  const whole = edges.filter((edge) => edge.kind === 'require' || isWhole(edge))
  const members = (whole.length > 0 ? moduleMembers(graph, path) : []).flatMap(
    ({ spec, name, line }) => {
      const ofSpec = whole.filter((candidate) => candidate.spec === spec)
      const edge = ofSpec.find(isWhole) ?? ofSpec[0]
      const isNamed = named.some(
        (taking) => taking.name === name && (taking.edge === edge || taking.line === line),
      )
      return edge && !isNamed ? [{ edge, name, line }] : []
    },
  )
  return [...named, ...members]
}

function isWhole({ bindings = [] }: Edge): boolean {
  return bindings.some(({ imported }) => imported === '*')
}

/** The changed files, and those that pass their exports on. */
function reExporters({ before, changed }: Graphs): Set<string> {
  const files = new Set(changed)
  for (const path of files) {
    for (const { from, kind } of before.dependants(path)) if (kind === 'export') files.add(from)
  }
  return files
}

/** The changed files, and all that take names from them. */
export function importersOf(graphs: Graphs): Set<string> {
  const { before, after, changed } = graphs
  const referrers = [...reExporters(graphs)].flatMap((path) => [
    ...before.referrers(path),
    ...after.referrers(path),
  ])
  return new Set([...changed, ...referrers])
}
