import { readBytes } from '../bytes.ts'
import { placed, type ReadOptions, TraceError } from '../errors.ts'
import { readJsonLines, TORN_LINE } from '../json-lines.ts'
import { isObject } from '../records.ts'

const MAX_DOCUMENT_MIB = 256
const DOCUMENT_START = /^[^{]*\{\s*\n\s*"/

export type Fields = Record<string, unknown>

export interface Entry {
  fields: Fields
  line: number
}

/** The objects of another agent's log. A bad line is a warning: the other calls are still of use. */
export async function* readEntries(file: string, options: ReadOptions = {}): AsyncGenerator<Entry> {
  let isFirst = true
  for await (const line of readJsonLines(file)) {
    const document = isFirst && 'problem' in line && (await readDocument(file))
    if (document) return yield { fields: document, line: line.number }
    isFirst = false
    if ('problem' in line) {
      const problem = line.torn ? TORN_LINE : `${line.problem}; left out`
      options.onWarning?.(placed(file, problem, line.number))
    } else if (isObject(line.value)) {
      yield { fields: line.value, line: line.number }
    }
  }
}

/** Some agents write one indented object, which may follow a line of progress. */
async function readDocument(file: string): Promise<Fields | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of readBytes(file, () => {})) {
    if (size === 0 && !DOCUMENT_START.test(chunk.toString('utf8', 0, 1000))) return undefined
    chunks.push(chunk)
    size += chunk.length
    if (size > MAX_DOCUMENT_MIB * 2 ** 20) {
      throw new TraceError('UNREADABLE', file, `one JSON document of over ${MAX_DOCUMENT_MIB} MiB`)
    }
  }
  const text = Buffer.concat(chunks).toString()
  try {
    return JSON.parse(text.slice(text.indexOf('{')))
  } catch (error) {
    throw new TraceError(
      'UNREADABLE',
      file,
      `not JSON (${(error as Error).message}); export it again`,
    )
  }
}

// Logs change between releases, so a field of an unexpected type reads as absent.

export function fieldsOf(value: unknown): Fields {
  return isObject(value) ? value : {}
}

export function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.filter(isObject) : []
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined
}

/** The text of a result, given as a string, a block or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === 'string') return content
  const blocks = listOf(Array.isArray(content) ? content : [content])
  return blocks.map((block) => stringOf(block.text) ?? `[${block.type ?? 'data'}]`).join('\n')
}

/** Parses JSON text. What a model sent may not be JSON, and is then kept as it was. */
export function parseLoosely(value: unknown): unknown {
  if (typeof value !== 'string') return value ?? {}
  try {
    return JSON.parse(value)
  } catch {
    return value
  }
}
