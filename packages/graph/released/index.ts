// An entry of the first release, for programs that were written against it. The build bundles the
// code from its present home, so that no package depends on one above it.
import { preloadEdges } from '../../wiring/src/electron/files.ts'
import { type GraphOptions, GraphIndex as ImportsOnly } from '../src/index.ts'

export { type Binary, readBinary } from '../../wiring/src/ffi/binary.ts'
export { type FfiMatch, findFfi } from '../../wiring/src/ffi/ffi.ts'
export * from '../src/index.ts'

export class GraphIndex extends ImportsOnly {
  constructor(options: GraphOptions) {
    super({ moreEdges: preloadEdges, ...options })
  }
}
