import { isAbsolute, posix, resolve } from 'node:path'
import type { Coverage } from '@forge/search'
import { displayPath, escapeGlob } from '@forge/source'
import { asTyped, badArguments, ToolError } from '@forge/tools/kit'
import { resolveForRead, searchOf } from '@forge/workspace'
import * as z from 'zod'
import { type BaseCall, baseTool } from './base-tool.ts'
import { firstBytes } from './text.ts'

const MAX_PATHS = 500
const MAX_HITS = 200
const MAX_LINE_BYTES = 500
const MAX_PATTERN_BYTES = 1000

export const glob = baseTool({
  name: 'Glob',
  description: 'List the files that match a pattern, such as **/*.ts. Ignore files do not count.',
  schema: z.object({ pattern: z.string(), path: z.string().default('.') }),
  async run({ pattern, path }, call) {
    if (isAbsolute(pattern) || pattern.split('/').includes('..')) {
      throw badArguments('pattern must be relative, without "..". Give the folder as path.')
    }
    const search = await searchOf(call.workspace)
    const found = await search.glob(anchored(call, path, pattern), scopeOf(call, path))
    const paths = found.paths.slice(0, MAX_PATHS).map((file) => resolve(call.workspace.root, file))
    return listOf(paths, found.paths.length, found)
  },
})

export const grep = baseTool({
  name: 'Grep',
  description: 'List the lines that match a regular expression. Ignore files do not count.',
  schema: z.object({
    pattern: asTyped(),
    path: z.string().default('.'),
    glob: z.string().optional().describe('On the file name, such as *.ts.'),
  }),
  async run({ pattern, path, glob: names }, call) {
    if (Buffer.byteLength(pattern) > MAX_PATTERN_BYTES) {
      throw badArguments(`pattern is over ${MAX_PATTERN_BYTES} bytes. Shorten it.`)
    }
    const search = await searchOf(call.workspace)
    const found = await search.grep(pattern, {
      ...scopeOf(call, path),
      overrides: names === undefined ? undefined : [names],
      regex: true,
      case: 'sensitive',
      multiline: false,
      lookAround: false,
      limit: MAX_HITS,
    })
    const lines = found.hits.map(({ file, line, text }) => {
      return `${resolve(call.workspace.root, file)}:${line}:${firstBytes(text, MAX_LINE_BYTES)}`
    })
    return listOf(lines, found.total, found)
  },
})

/** The library's globs start at the root, or at any depth. This one starts at `path`, as in a shell. */
function anchored(call: BaseCall, path: string, pattern: string): string {
  const folder = displayPath(call.workspace.root, resolveForRead(call, path).real)
  const escaped = escapeGlob(folder)
  const start = folder === '.' ? '' : isAbsolute(folder) ? posix.join('**', escaped) : `/${escaped}`
  return `${start}/${pattern.replace(/^(\.\/)+/, '')}`
}

function scopeOf(call: BaseCall, path: string) {
  return { path: resolveForRead(call, path).real, ignore: 'never', signal: call.signal } as const
}

function listOf(lines: string[], total: number, { unreadable }: Coverage): string {
  const [closed] = unreadable
  if (total === 0 && closed) {
    throw new ToolError(
      'UNREADABLE',
      `No match, but ${closed.path} could not be read: ${closed.reason}`,
    )
  }
  if (total === 0) return '(no matches)'
  if (total === lines.length) return lines.join('\n')
  return `${lines.join('\n')}\n… truncated: showing ${lines.length} of ${total} matches …`
}
