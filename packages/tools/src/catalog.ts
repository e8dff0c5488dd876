import type { Settings } from './core/settings.ts'
import type { ToolDefinition } from './core/tool.ts'
import { editTool } from './edit/tool.ts'
import { fileTool, readTool } from './file/tool.ts'
import { traceTool } from './graph/tool.ts'
import { historyTool, rollbackTool } from './ledger/tools.ts'
import { projectTool } from './project/tool.ts'
import { findTool, grepTool } from './search/tools.ts'
import { symbolsTool } from './symbols/tool.ts'

/** The tools that `settings` offer, always in one order, so that a provider's prompt cache holds. */
export function toolsFor(settings: Settings): ToolDefinition[] {
  const retrieval: ToolDefinition[] = [
    findTool,
    grepTool,
    symbolsTool,
    ...(settings.readTool ? [readTool] : []),
  ]
  if (settings.surface === 'retrieval') return retrieval
  return [
    ...retrieval,
    traceTool,
    editTool(settings),
    fileTool(settings),
    historyTool,
    rollbackTool,
    projectTool,
  ]
}
