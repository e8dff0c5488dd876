import { hash } from 'node:crypto'
import { join } from 'node:path'
import type { Graph } from '@forge/graph'
import { digest } from '@forge/graph/scripts'
import { readRecord, writeRecord } from '@forge/source'
import { LRUCache } from 'lru-cache'

/** Raise it when linking gives other results, or results of another shape. */
const VERSION = '1'

interface Linked {
  files: ReadonlyMap<string, string>
}

let recent: LRUCache<string, Linked> | undefined

/**
 * Keeps the last few results of linking, and with a folder the last one across processes.
 * A graph reads files when it is asked, so a result counts only while their hashes hold too.
 */
export async function cached<Result extends Linked>(
  graph: Graph,
  { parameters, folder }: { parameters: readonly string[]; folder: string | undefined },
  link: () => Promise<Result>,
): Promise<Result> {
  recent ??= new LRUCache({ max: 4 })
  const key = digest([VERSION, graph.fingerprint, ...parameters])
  const file = folder && join(folder, 'wiring')
  const known = recent.get(key) ?? (file ? readRecord<Linked>(file, key) : undefined)
  const result = known && stillHolds(graph, known) ? (known as Result) : await link()
  recent.set(key, result)
  if (file && result !== known && result.files.size > 0) writeRecord(file, key, result)
  return result
}

function stillHolds(graph: Graph, { files }: Linked): boolean {
  return [...files].every(
    ([path, known]) => hash('sha256', graph.read(path)?.bytes ?? '') === known,
  )
}
