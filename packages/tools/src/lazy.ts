// What adapters call beside the tools. Each loads its library only when it is first used.

import type { CheckpointRequest } from '@forge/workspace/history'
import { explain } from './core/error.ts'
import type { ToolContext } from './core/tool.ts'

export async function checkpoint(context: ToolContext, request?: CheckpointRequest) {
  const { reportedCheckpoint } = await import('./ledger/checkpoint.ts')
  return reportedCheckpoint(context, request).catch(rethrowExplained)
}

export async function runStatus(context: ToolContext, words?: readonly string[]) {
  return (await import('./status/status.ts')).runStatus(context, words).catch(rethrowExplained)
}

function rethrowExplained(error: unknown): never {
  throw explain(error)
}

/** The folder whose history `folder` shares. */
export async function repositoryOf(folder: string, dataDir: string): Promise<string> {
  return (await import('@forge/ledger')).repositoryOf(folder, dataDir)
}

/** Draws a result of `ff_trace`. It brings the graph library with it, so it loads on first need. */
export const loadDrawing = async () => (await import('./graph/drawing.ts')).drawResult

let grepStream: Promise<typeof import('./search/grep-stream.ts').streamGrep> | undefined

/** A search whose hits come a batch at a time, however many there are. It loads on first need. */
export function loadGrepStream() {
  grepStream ??= import('./search/grep-stream.ts').then(({ streamGrep }) => streamGrep)
  return grepStream
}
