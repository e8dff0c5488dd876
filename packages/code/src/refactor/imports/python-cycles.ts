// Importing a module runs the `__init__.py` of each package around it. So a move into a package can
// close a circle that no import spells.
import type { Edge, Graph } from '@forge/graph'
import { liesIn } from '../../names/scopes.ts'
import type { Move } from '../move.ts'
import { folderOf, isWithin, nameOf } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
import type { Sheet } from '../sheet.ts'
import { moduleOf } from './python-modules.ts'

export async function refuseCircle(
  { plan }: Move,
  moved: readonly string[],
  to: string,
): Promise<void> {
  const { graph } = plan
  const importers = moved.flatMap((file) => graph.dependants(file)).filter(isAtLoad)
  for (let folder = folderOf(to); folder !== ''; folder = folderOf(folder)) {
    const entry = `${folder}/__init__.py`
    if (moved.some((file) => isWithin(folder, file))) return
    const earlier = loadedBefore(graph, entry)
    const outside = new Set(
      importers
        .map(({ from }) => from)
        .filter((file) => !isWithin(folder, file) && !moved.includes(file))
        .filter((file) => earlier?.has(file) ?? true),
    )
    for (const edge of edgesAtLoad(graph, entry).filter((one) => outside.has(one.to))) {
      const sheet = plan.sheet(edge.from)
      const early = await earlyUse(graph, sheet, edge)
      if (early === undefined) continue
      throw refusal(
        'CYCLE',
        `Importing it would then run ${entry}, which needs ${edge.to} while that is still loading. Choose another package.`,
        [siteOf(sheet, early)],
      )
    }
  }
}

/** A module that is still loading can be imported, but nothing can be taken from it. Gives an offset. */
async function earlyUse(graph: Graph, sheet: Sheet, { to, line, bindings = [] }: Edge) {
  const module = moduleOf(to)
  const isSubmodule = (name: string) =>
    ['.py', '/__init__.py'].some((end) => graph.files.has(`${module}/${name}${end}`))
  const own = bindings.filter(({ imported }) => !isSubmodule(imported))
  if (own.some(({ imported }) => imported !== '*' && imported !== nameOf(module)))
    return sheet.lines.startOf(line)

  const names = await sheet.names()
  const runsAtLoad = (offset: number) => !liesIn(names.scopeAt(offset), /function|lambda/)
  const uses = await Promise.all(
    own.map(({ local, imported }) => sheet.freeUses(local ?? imported)),
  )
  return uses.flat().find((use) => names.code[use.to] === '.' && runsAtLoad(use.from))?.from
}

const isAtLoad = ({ within }: Edge) => within === undefined

/** The outermost package always loads first. If that loads `entry`, these have begun by then. */
function loadedBefore(graph: Graph, entry: string): Set<string> | undefined {
  let top = folderOf(entry)
  while (folderOf(top) !== '' && graph.files.has(`${folderOf(top)}/__init__.py`))
    top = folderOf(top)
  const begun = new Set<string>()
  const reaches = (file: string): boolean => {
    if (isWithin(folderOf(entry), file)) return true
    if (begun.has(file)) return false
    begun.add(file)
    const edges = graph
      .dependencies(file)
      .filter(isAtLoad)
      .toSorted((a, b) => a.line - b.line)
    return edges.some(({ to }) => reaches(to))
  }
  return top !== folderOf(entry) && reaches(`${top}/__init__.py`) ? begun : undefined
}

function edgesAtLoad(graph: Graph, entry: string): Edge[] {
  const edges: Edge[] = []
  const loaded = new Set([entry])
  for (const file of loaded) {
    for (const edge of graph.dependencies(file).filter(isAtLoad)) {
      edges.push(edge)
      // A package around the entry is loading already.
      if (!(edge.to.endsWith('__init__.py') && isWithin(folderOf(edge.to), entry)))
        loaded.add(edge.to)
    }
  }
  return edges
}
