import { isAbsolute, relative } from 'node:path'
import * as z from 'zod'
import type { Plugin } from '../plugin.ts'
import { type Call, type Reply, standIn } from './stand-in.ts'

/** The built-ins fail when ripgrep prints more. */
const MAX_OUTPUT_BYTES = 20_000_000
/** What `rg --json` prints for a hit beside its path and line, at the least. */
const HIT_BYTES = 150

const VERSION_CONTROL = ['.git', '.svn', '.hg', '.bzr', '.jj', '.sl']

const TOO_LARGE = { unsure: 'the result is too large' }

const text = z.string().regex(/\S/)

const grepArguments = z.strictObject({
  pattern: z.string().min(1),
  path: text.optional(),
  // One positive glob: a comma is allowed only between braces.
  include: text.regex(/^(?!!)(?:[^{},]|\{[^{}]*\})+$/).optional(),
})

const globArguments = z.strictObject({ pattern: text, path: text.optional() })

/** Answers the built-in `grep` and `glob` from the resident index. */
export function answerSearches(plugin: Plugin): void {
  standIn(plugin, { name: 'grep', arguments: grepArguments, fields: ['matches'] }, grep)
  standIn(plugin, { name: 'glob', arguments: globArguments, fields: ['root', 'paths'] }, glob)
}

async function grep(call: Call<z.output<typeof grepArguments>>): Promise<Reply> {
  const { pattern, path, include } = call.args
  if (isAmbiguous(call)) return { unsure: 'the workspace is reached through a link' }
  const { grepAsRipgrep } = await import('./ripgrep.ts')
  const overrides = include === undefined ? [] : [include]
  const scope = { path, overrides, hidden: false, ignore: 'in-repository' } as const
  const limit = Math.floor(MAX_OUTPUT_BYTES / HIT_BYTES)
  const found = await grepAsRipgrep(call.context, pattern, scope, limit)
  if ('unsure' in found) return found

  const bytes = found.answer.reduce(
    (sum, hit) => sum + HIT_BYTES + hit.file.length + Buffer.byteLength(hit.text),
    0,
  )
  if (bytes > MAX_OUTPUT_BYTES) return TOO_LARGE
  const matches = found.answer.map((hit) => ({
    path: hit.file,
    lineNumber: hit.line,
    line: hit.lossy ? '(line is not valid UTF-8)' : hit.text,
  }))
  return { answer: { matches } }
}

async function glob(call: Call<z.output<typeof globArguments>>): Promise<Reply> {
  const { pattern, path = '.' } = call.args
  if (isAmbiguous(call)) return { unsure: 'the workspace is reached through a link' }
  const { listAsRipgrep } = await import('./ripgrep.ts')
  const excluded = VERSION_CONTROL.flatMap((name) => [`!**/${name}`, `!**/${name}/**`])
  const overrides = [pattern, ...excluded]
  const scope = { path: call.args.path, overrides, hidden: true, ignore: 'never' } as const
  const found = await listAsRipgrep(call.context, scope)
  if ('unsure' in found) return found

  const paths = found.answer
  const bytes = paths.reduce((sum, file) => sum + Buffer.byteLength(file) + 1, 0)
  if (bytes > MAX_OUTPUT_BYTES) return TOO_LARGE
  const root = isAbsolute(path) ? relative(call.folder, path) || '.' : path
  return { answer: { root, paths } }
}

/** The host shortens an absolute path by its own spelling of the folder, and ripgrep by the real one. */
function isAmbiguous({ args, folder, context }: Call<{ path?: string | undefined }>): boolean {
  return isAbsolute(args.path ?? '') && folder !== context.workspace.root
}
