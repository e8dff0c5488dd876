import type { Graph, Script } from '@forge/graph'
import { isPage } from '@forge/graph'

export interface PageScript {
  script: Script
  status: 'inline' | 'file' | 'external' | 'missing' | 'outside_root'
  /** The file of a script with `src`. */
  path?: string
  /** What it loads, each file after those that it imports, and so its own file last. */
  closure: string[]
  /** Its turn to run, from 0: modules and deferred scripts wait for the rest. Absent if `async`. */
  turn?: number
}

/** The pages whose path is `name`, or else ends with it. */
export function findPages(graph: Graph, name: string): string[] {
  const pages = graph.sources.filter(isPage)
  return pages.includes(name) ? [name] : pages.filter((page) => page.endsWith(`/${name}`))
}

/** A page's scripts in document order. */
export function pageScripts(graph: Graph, page: string): PageScript[] {
  const scripts = graph.facts(page)?.scripts ?? []
  const waits = (script: Script) => script.module || script.loading === 'defer'
  const turns = scripts.toSorted((a, b) => Number(waits(a)) - Number(waits(b)))
  return scripts.map((script, index) => {
    const entry =
      script.src === undefined
        ? inlineScript(graph, page, script, scripts[index + 1])
        : sourcedScript(graph, page, script)
    return script.loading === 'async' ? entry : { ...entry, turn: turns.indexOf(script) }
  })
}

function inlineScript(
  graph: Graph,
  page: string,
  script: Script,
  next: Script | undefined,
): PageScript {
  const imports = graph
    .dependencies(page)
    .filter(
      ({ kind, line }) =>
        kind !== 'script' &&
        line >= script.line &&
        (!next || line < next.line || line === script.line),
    )
  return {
    script,
    status: 'inline',
    closure: loadOrder(
      graph,
      imports.map(({ to }) => to),
    ),
  }
}

function sourcedScript(graph: Graph, page: string, script: Script): PageScript {
  const isThis = ({ line, spec }: { line: number; spec: string }) =>
    line === script.line && spec === script.src
  const path = graph.dependencies(page).find(isThis)?.to
  if (path) return { script, status: 'file', path, closure: loadOrder(graph, [path]) }
  const reason = graph.unresolved(page).find(isThis)?.reason
  if (reason === 'outside_root') return { script, status: reason, closure: [] }
  return { script, status: reason === 'external_package' ? 'external' : 'missing', closure: [] }
}

/** Depth first, without recursion: a chain of imports may be longer than the stack is deep. */
function loadOrder(graph: Graph, entries: readonly string[]): string[] {
  const order: string[] = []
  const seen = new Set<string>()
  const stack = entries.map((path) => ({ path, isDone: false })).reverse()
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isDone) order.push(top.path)
    if (seen.has(top.path)) continue
    seen.add(top.path)
    stack.push({ path: top.path, isDone: true })
    for (const { to, kind } of graph.dependencies(top.path).toReversed()) {
      if (kind !== 'preload') stack.push({ path: to, isDone: false })
    }
  }
  return order
}
