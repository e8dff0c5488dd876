import type { ReviewRange, Selection } from '../../protocol.ts'

export function selectionOf({ since, ...rest }: ReviewRange): Selection {
  return since === undefined ? rest : { throughBatch: since }
}
