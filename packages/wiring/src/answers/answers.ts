// Questions about wiring, answered as titled rows of text that a caller can page.
import { holdsScripts } from '../electron/files.ts'
import { isBinaryPath } from '../ffi/binary.ts'
import { ffiDeclarations } from '../ffi/ffi.ts'
import type { Answer, FileWiring } from './answer.ts'
import { answerFfi, describeBinary, describeMarker } from './ffi.ts'
import type { WiringQuery } from './query.ts'

/** The Electron targets load on first need, as they bring the JavaScript parser with them. */
export async function answerWiring(
  kind: 'ipc' | 'api' | 'global' | 'page' | 'exposes' | 'ffi',
  value: string,
  query: WiringQuery,
): Promise<Answer> {
  switch (kind) {
    case 'ipc':
    case 'api':
      return (await import('./ipc.ts')).answerIpc(kind, value, query)
    case 'global':
      return (await import('./global.ts')).answerGlobal(value, query)
    case 'page':
      return (await import('./page.ts')).answerPage(value, query)
    case 'exposes':
      return (await import('./exposes.ts')).answerExposes(value, query)
    case 'ffi':
      return answerFfi(value, query)
  }
}

/** What `file:` says of a file beyond its imports. */
export async function wiringOfFile(path: string, query: WiringQuery): Promise<FileWiring> {
  if (isBinaryPath(path)) return describeBinary(path, query)
  if (holdsScripts(path))
    return { sections: await (await import('./script-file.ts')).scriptSections(path, query) }
  const rows = ffiDeclarations(query.graph, path).map(
    (match) => `L${match.line}: ${describeMarker(match)}`,
  )
  return { sections: [{ title: 'FFI declarations', rows }] }
}
