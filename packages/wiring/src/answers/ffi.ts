import { counted } from '@forge/output-budget'
import type { Binary } from '../ffi/binary.ts'
import { binariesOf, type FfiMatch, findFfi } from '../ffi/ffi.ts'
import type { Answer, FileWiring } from './answer.ts'
import type { WiringQuery } from './query.ts'

const MAX_MATCHES = 100

export async function answerFfi(name: string, { graph, signal }: WiringQuery): Promise<Answer> {
  const { matches, issues } = await findFfi(graph, name, { signal })
  const declared = matches.filter(({ kind }) => kind !== 'binary_export')
  const exported = matches.filter(({ kind }) => kind === 'binary_export')
  const found = matches.length > 0
  const ffi = {
    name,
    total: matches.length,
    truncated: matches.length > MAX_MATCHES,
    matches: matches.slice(0, MAX_MATCHES),
  }
  return {
    found,
    headline: found
      ? `${name}: ${counted(declared.length, 'source declaration')}, ${counted(exported.length, 'binary export')}`
      : `No FFI declaration or binary export is named exactly ${JSON.stringify(name)}.`,
    sections: [
      {
        title: 'Source declarations',
        rows: declared.map(
          (match) => `${match.path}:${match.line}: ${match.lang} ${describeMarker(match)}`,
        ),
      },
      {
        title: 'Binary exports',
        rows: exported.map(
          (match) => `${match.path}: ${match.format} export ${describeExport(match)}`,
        ),
      },
    ],
    caveats: matches.length > 1 ? ['A shared name proves no call, linkage or ABI match.'] : [],
    value: { ffi },
    issues,
  }
}

export function describeMarker({ kind, name, symbol, abi }: FfiMatch): string {
  return `${kind} ${name}${symbol ? ` (symbol ${symbol})` : ''}${abi ? `, ABI ${abi}` : ''}`
}

function describeExport({ name, ordinal, forwarder }: Binary['exports'][number]): string {
  return [name, ordinal !== undefined && `@${ordinal}`, forwarder && `-> ${forwarder}`]
    .filter(Boolean)
    .join(' ')
}

export async function describeBinary(
  path: string,
  { graph, signal }: WiringQuery,
): Promise<FileWiring> {
  const { binaries, issues } = await binariesOf(graph, { paths: [path], signal })
  const binary = binaries.get(path)
  if (!binary) return { sections: [], issues }
  const { format, architecture, libraries, problem } = binary
  const exports = [...new Set(binary.exports.map(describeExport))]
  const count = `${problem || binary.truncated ? 'at least ' : ''}${counted(exports.length, 'export')}`
  const identity = [format.toUpperCase(), architecture, count].filter(Boolean).join(', ')
  return {
    sections: [
      { title: 'Binary', rows: format === 'unknown' ? ['unknown format'] : [identity] },
      { title: format === 'wasm' ? 'Imported modules' : 'Libraries', rows: libraries },
      { title: 'Exports', rows: exports },
    ],
    issues,
  }
}
