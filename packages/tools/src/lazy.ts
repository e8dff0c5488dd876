// What adapters call beside the tools. Each loads its library only when it is first used.
import type { ToolContext } from './core/tool.ts'
import type { CheckpointRequest } from './ledger/checkpoint.ts'

export async function checkpoint(context: ToolContext, request?: CheckpointRequest) {
  return (await import('./ledger/checkpoint.ts')).checkpoint(context, request)
}

export async function runStatus(context: ToolContext, words?: readonly string[]) {
  return (await import('./status/status.ts')).runStatus(context, words)
}

/** The folder whose history `folder` shares. */
export async function repositoryOf(folder: string, dataDir: string): Promise<string> {
  return (await import('@forge/ledger')).repositoryOf(folder, dataDir)
}
