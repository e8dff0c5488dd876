// Names that cross into native code: marked declarations in sources, and the exports of binaries.
// Each language and each binary format has a reader of its own.

import type { Collector, Graph, Issue } from '@forge/graph'
import { lineFinder } from '@forge/graph'
import { type Binary, isBinaryPath, MAX_BINARY_BYTES, readBinary } from './binary.ts'
import { cMarkers } from './c-markers.ts'
import { goMarkers } from './go-markers.ts'
import type { Marker } from './marker.ts'
import { MAX_SYMBOLS } from './reader.ts'
import { rustMarkers } from './rust-markers.ts'

/** A source declaration or a binary's export. Two of one name need have nothing to do with each other. */
export interface FfiMatch extends Omit<Marker, 'at' | 'kind'> {
  path: string
  kind: Marker['kind'] | 'binary_export'
  lang: 'rust' | 'c' | 'cpp' | 'go' | 'binary'
  line?: number
  format?: Binary['format']
  ordinal?: number
  forwarder?: string
}

const C_HINT = /extern\s*"C"|dllexport|visibility\s*\(|\b(?:NODE|NAPI|NAN)_(?:MODULE|API_)/
const LANGUAGES = [
  { lang: 'rust', files: /\.rs$/i, hint: /no_mangle|export_name|extern/, read: rustMarkers },
  { lang: 'go', files: /\.go$/i, hint: /\/\/export/, read: goMarkers },
  { lang: 'c', files: /\.c$/i, hint: C_HINT, read: cMarkers },
  { lang: 'cpp', files: /\.(h|hh|hpp|hxx|cc|cpp|cxx|cppm|ixx)$/i, hint: C_HINT, read: cMarkers },
] as const

const BINARIES: Collector<Binary> = {
  name: 'binaries',
  version: 1,
  accepts: isBinaryPath,
  maxBytes: MAX_BINARY_BYTES,
  extract: ({ bytes }) => readBinary(bytes),
}

/** The declarations in one source file that cross a language boundary. */
export function ffiDeclarations(graph: Graph, path: string): FfiMatch[] {
  const language = LANGUAGES.find(({ files }) => files.test(path))
  const file = language && graph.read(path)
  if (!language || !file || !language.hint.test(file.text)) return []
  const lineOf = lineFinder(file.text)
  return language
    .read(file.text)
    .map(({ at, ...marker }) => ({ path, ...marker, lang: language.lang, line: lineOf(at) }))
}

/** Reads the binaries of a graph, or some of them. One that is damaged is also an issue. */
export async function binariesOf(
  graph: Graph,
  options: { paths?: string[]; signal?: AbortSignal } = {},
): Promise<{ binaries: ReadonlyMap<string, Binary>; issues: Issue[] }> {
  const { facts, issues } = await graph.collect(BINARIES, options)
  const damaged = [...facts].flatMap(([path, { problem, truncated }]): Issue[] => {
    if (problem) return [{ path, reason: 'parse_failed', message: problem }]
    const message = `only its first ${MAX_SYMBOLS} exports were read`
    return truncated ? [{ path, reason: 'partial_parse', message }] : []
  })
  return { binaries: facts, issues: [...issues, ...damaged] }
}

/** Source declarations, then binary exports, of exactly that name. */
export async function findFfi(
  graph: Graph,
  name: string,
  options: { signal?: AbortSignal } = {},
): Promise<{ matches: FfiMatch[]; issues: Issue[] }> {
  const declared = (await graph.containing(name, options))
    .flatMap((path) => ffiDeclarations(graph, path))
    .filter((match) => match.name === name || match.symbol === name)
  const { binaries, issues } = await binariesOf(graph, options)
  const exported = [...binaries].flatMap(([path, { format, exports }]) => {
    // ELF lists a name once for each of its versions.
    const entry = exports.find((each) => each.name === name)
    return entry ? [{ path, ...entry, kind: 'binary_export', lang: 'binary', format } as const] : []
  })
  return { matches: [...declared, ...exported], issues }
}
