// Importing a module runs the `__init__.py` of each package around it. So a move into a package can
// close a circle that no import spells.
import type { Edge, Graph } from '@forge/graph'
import type { Move } from '../move.ts'
import { folderOf, isWithin, nameOf } from '../paths.ts'
import { refusal, siteOf } from '../plan.ts'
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
    const outside = new Set(
      importers
        .map(({ from }) => from)
        .filter((file) => !isWithin(folder, file) && !moved.includes(file)),
    )
    for (const edge of edgesAtLoad(graph, entry).filter((one) => outside.has(one.to))) {
      const sheet = plan.sheet(edge.from)
      const names = await sheet.names()
      const runsAtLoad = (offset: number) => {
        for (let scope = names.scopeAt(offset); scope.parent; scope = scope.parent)
          if (/function|lambda/.test(scope.kind)) return false
        return true
      }
      // A module that is still loading can be imported, but nothing can be taken from it.
      const { bindings = [] } = edge
      const taken = bindings.find(
        ({ imported }) => !['*', nameOf(moduleOf(edge.to))].includes(imported),
      )
      const uses = await Promise.all(
        bindings.map(({ local, imported }) => sheet.freeUses(local ?? imported)),
      )
      const early = uses.flat().find((use) => names.code[use.to] === '.' && runsAtLoad(use.from))
      if (!taken && !early) continue
      throw refusal(
        'CYCLE',
        `Importing it would then run ${entry}, which needs ${edge.to} while that is still loading. Choose another package.`,
        [siteOf(sheet, early?.from ?? sheet.lines.startOf(edge.line))],
      )
    }
  }
}

const isAtLoad = ({ within }: Edge) => within === undefined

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
