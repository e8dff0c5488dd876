import { counted } from '@forge/output-budget'
import { graphOf } from '@forge/workspace'
import type { StatusSection, ToolContext } from '../core/tool.ts'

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
