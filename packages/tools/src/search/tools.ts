import * as z from 'zod'
import { asTyped, clamped, jsonText } from '../core/parameters.ts'
import { defineTool } from '../core/tool.ts'

// As JSON text, a list is taken too, and the schema stays a plain string.
const path = jsonText().optional().describe('Folders, files or globs, space-separated (! excludes)')
const limit = clamped(1, 200).optional()
const cursor = z.string().optional()

const findSchema = z.object({
  pattern: z.string().optional(),
  about: z.string().optional().describe('Instead of pattern: a question; ranks files and symbols'),
  path,
  limit,
  cursor,
})

const grepSchema = z.object({
  pattern: asTyped().optional(),
  patterns: z.array(asTyped()).max(16).optional().describe('Instead of pattern: any of these'),
  regex: z.boolean().default(false),
  multiline: z.boolean().default(false),
  fuzzy: z.boolean().default(false),
  path,
  output: z.enum(['lines', 'files', 'count']).default('lines'),
  context: clamped(0, 20).default(0),
  limit,
  cursor,
})

export type FindArguments = z.output<typeof findSchema>
export type GrepArguments = z.output<typeof grepSchema>

const BAD_GLOB = 'Close each { and [, or put \\ before it.'

export const findTool = defineTool({
  name: 'ff_find',
  description:
    'Find files by approximate name, typos tolerated: {"pattern":"userservice"}. With * or { it is an exact glob.',
  schema: findSchema,
  access: 'read',
  remedies: { BAD_GLOB },
  load: async () => (await import('./find.ts')).find,
})

export const grepTool = defineTool({
  name: 'ff_grep',
  description:
    'Search file contents for literal text: {"pattern":"retry("}. All-lowercase ignores case.',
  schema: grepSchema,
  access: 'read',
  remedies: {
    BAD_GLOB,
    BAD_PATTERN: "Send plain text, or with regex: true an expression in ripgrep's syntax.",
  },
  load: async () => (await import('./grep.ts')).grep,
})
