import type { Settings } from '@forge/workspace'
import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import { countedFromOne, fileText } from '../core/parameters.ts'
import type { Fields } from '../core/repair.ts'
import { defineTool, type Handler, type ValueFrom } from '../core/tool.ts'
import { symbolRemedies, writeParameters } from '../edit/tool.ts'
import type { handleFile } from './handler.ts'

const selection = z.strictObject({
  path: z.string(),
  symbol: z.string().optional(),
  startLine: countedFromOne().optional(),
  endLine: countedFromOne().optional(),
})

const readSchema = z.object({
  files: z
    .array(z.union([z.string(), selection]))
    .max(20)
    .optional(),
  cursor: z.string().optional(),
})

export type ReadArguments = z.output<typeof readSchema>

const READING = '{files: ["a.ts", "b.ts#Class.method", "c.ts:10-20"]}'

export const readTool = defineTool({
  name: 'ff_read',
  description: `Read up to 20 files, symbols or line ranges: ${READING}. "#name" looks in every file.`,
  schema: readSchema,
  access: 'read',
  load: async () => (await import('./read.ts')).readFiles,
})

const WRITES = ['create', 'remove', 'move', 'copy_code', 'move_code'] as const

function schemaFor(listsRead: boolean) {
  const listed = z.enum(listsRead ? ['read', ...WRITES] : WRITES)
  return z.object({
    // Where ff_read is offered, `read` still works here, but is not advertised a second time.
    action: z.enum(['read', ...WRITES]).meta({ enum: listed.options }),
    ...readSchema.shape,
    path: z.string().optional(),
    reason: z.string().optional(),
    content: fileText().optional(),
    overwrite: z.boolean().default(false),
    destination: z.string().optional(),
    sourceSymbol: z.string().optional(),
    fromLines: z.string().optional(),
    after: z.int().min(0).optional(),
    before: countedFromOne().optional(),
    afterSymbol: z.string().optional(),
    beforeSymbol: z.string().optional(),
    includeLeadingComment: z.boolean().optional(),
    indent: z.enum(['auto', 'none']).default('auto'),
    ...writeParameters,
  })
}

export type FileArguments = z.output<ReturnType<typeof schemaFor>>

const EVERY_WRITE = ['action', 'path', 'reason', ...Object.keys(writeParameters)]
const TRANSFER = [
  ...['destination', 'sourceSymbol', 'fromLines', 'indent'],
  ...['after', 'before', 'afterSymbol', 'beforeSymbol'],
]

const ACCEPTED: Record<string, string[]> = {
  read: ['action', 'files', 'cursor'],
  create: [...EVERY_WRITE, 'content', 'overwrite'],
  remove: EVERY_WRITE,
  move: [...EVERY_WRITE, 'destination', 'overwrite'],
  copy_code: [...EVERY_WRITE, ...TRANSFER],
  move_code: [...EVERY_WRITE, ...TRANSFER],
}

function formOf({ action, sourceSymbol, includeLeadingComment }: Fields): Form | undefined {
  if (typeof action !== 'string' || !Object.hasOwn(ACCEPTED, action)) return undefined
  const accepts = ACCEPTED[action] ?? []
  const takesComment = accepts.includes('sourceSymbol') && sourceSymbol !== undefined
  return {
    name: `action "${action}"`,
    accepts: takesComment ? [...accepts, 'includeLeadingComment'] : accepts,
    ignores: includeLeadingComment === true ? ['includeLeadingComment'] : [],
  }
}

export function fileTool({ readTool: hasReadTool }: Settings) {
  const writing =
    'Write whole files: create {content}, remove, move {destination}. copy_code and ' +
    'move_code take sourceSymbol or fromLines ("10-20"), destination and one anchor in it.'
  return defineTool({
    name: 'ff_file',
    description: hasReadTool ? writing : `read ${READING}. ${writing} Writes need path and reason.`,
    schema: schemaFor(!hasReadTool),
    access: 'write',
    unlisted: hasReadTool ? ['files', 'cursor'] : [],
    required: hasReadTool ? ['path', 'reason'] : [],
    formOf,
    remedies: {
      ...symbolRemedies('Use fromLines and a line as the anchor, or a text edit.'),
      EEXIST: 'Send overwrite: true to replace it.',
      NOT_A_FILE: 'ff_file takes one file at a time; ff_refactor moves a folder.',
      SHARED_LINE: 'Anchor on a line, with after or before.',
      SYNTAX_ERROR: 'Choose another block or anchor, or use ff_edit.',
    },
    load: async (): Promise<Handler<FileArguments, ValueFrom<typeof handleFile>>> =>
      (await import('./handler.ts')).handleFile,
  })
}
