import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import {
  asTyped,
  badArguments,
  countedFromOne,
  fileText,
  isRecord,
  noSuchFile,
  notAFile,
  ToolError,
} from '@forge/tools/kit'
import { type ResolvedPath, resolveForRead } from '@forge/workspace'
import * as z from 'zod'
import { baseTool, either } from './base-tool.ts'

const MAX_READ_MIB = 2

const writes = () => import('./file-writes.ts')

export const read = baseTool({
  name: 'Read',
  description: 'Read a text file, or a range of its lines.',
  schema: z.object({
    file_path: z.string(),
    offset: countedFromOne().optional().describe('First line, from 1.'),
    limit: z.int().min(0).optional().describe('Number of lines.'),
  }),
  run({ file_path, offset, limit }, call) {
    const text = readText(resolveForRead(call, file_path))
    if (offset === undefined && limit === undefined) return text

    const lines = text.split(/\r?\n/)
    if (lines.at(-1) === '') lines.pop()
    const range = lines.slice((offset ?? 1) - 1).slice(0, limit)
    return range.map((line) => `${line}\n`).join('')
  },
})

export const write = baseTool({
  name: 'Write',
  description: 'Create or overwrite a file.',
  schema: z.object({ file_path: z.string(), content: fileText() }),
  needs: 'write',
  run: async ({ file_path, content }, call) => (await writes()).writeFile(call, file_path, content),
})

export const edit = baseTool({
  name: 'Edit',
  description: 'Replace text that occurs exactly once in a file.',
  schema: z.object({
    file_path: z.string(),
    old_string: asTyped(),
    new_string: fileText(),
    replace_all: z.boolean().optional().describe('Replace every occurrence.'),
  }),
  needs: 'write',
  run: async ({ file_path, ...change }, call) => (await writes()).editFile(call, file_path, change),
})

export const applyPatch = baseTool({
  name: 'apply_patch',
  description: 'Apply a "*** Begin Patch" text: all of its files, or none.',
  schema: z.object({
    patch: asTyped().optional(),
    input: asTyped().optional().describe('Same as patch.'),
  }),
  needs: 'write',
  reshape(args) {
    if (typeof args === 'string') return { patch: args }
    if (!isRecord(args) || !Array.isArray(args.command)) return args
    const { command, ...rest } = args
    if (command.length === 2 && command[0] === 'apply_patch') return { ...rest, patch: command[1] }
    throw badArguments('command must be ["apply_patch", TEXT].')
  },
  async run(args, call) {
    const patch = either(args)
    if (patch === undefined) throw badArguments('patch is required; send it as a string.')
    return (await writes()).patchFiles(call, patch)
  },
})

function readText({ real, file }: ResolvedPath): string {
  const stats = statSync(real, { throwIfNoEntry: false })
  if (!stats) throw noSuchFile(file)
  if (stats.isDirectory())
    throw new ToolError('EISDIR', `${file} is a folder. Glob lists its files.`)
  if (!stats.isFile()) throw notAFile(file)
  if (stats.size > MAX_READ_MIB * 2 ** 20) {
    const remedy = 'ff_read reads a range of it.'
    throw new ToolError('FILE_TOO_LARGE', `${file} is over ${MAX_READ_MIB} MiB. ${remedy}`)
  }
  const bytes = readFileSync(real)
  if (!isUtf8(bytes)) throw new ToolError('NOT_TEXT', `${file} is not UTF-8 text.`)
  return bytes.toString()
}
