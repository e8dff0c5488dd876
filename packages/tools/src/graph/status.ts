import type { StatusSection } from '../core/section.ts'
import type { ToolContext } from '../core/tool.ts'
import { counted } from '../core/wording.ts'
import { graphOf } from './resource.ts'

export function traceSection({ workspace }: ToolContext): StatusSection {
  const graph = graphOf.ifOpen(workspace)?.cached()
  if (!graph) return { value: { trace: null }, lines: ['Trace: no graph in this process yet'] }
  const { scanned, pages } = graph.coverage
  const facts = [
    counted(scanned, 'source file'),
    counted(pages, 'page'),
    counted(graph.issues.length, 'issue'),
  ]
  return { value: { trace: graph.coverage }, lines: [`Trace: ${facts.join(', ')}`] }
}
