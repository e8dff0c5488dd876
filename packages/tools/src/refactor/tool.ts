// ff_refactor: changes that reach many files, each applied at once as one batch.
import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import { asTyped, fileText } from '../core/parameters.ts'
import type { Fields } from '../core/repair.ts'
import { defineTool, type Handler, type WriteResult } from '../core/tool.ts'
import { writeParameters } from '../edit/tool.ts'

const EVERY_ACTION = ['action', 'reason', 'dryRun', ...Object.keys(writeParameters)]

const restructure = async () => (await import('./restructure.ts')).restructure

/** Each action's own parameters, and its handler. */
const ACTIONS = {
  replace: {
    accepts: ['path', 'find', 'replaceWith', 'match', 'encoding'],
    load: async () => (await import('./replace.ts')).replace,
  },
  rename: { accepts: ['symbol', 'path', 'to', 'ticket', 'choice'], load: restructure },
  move: { accepts: ['symbol', 'path', 'to', 'ticket', 'choice'], load: restructure },
  delete: { accepts: ['symbol', 'path'], load: restructure },
}

const schema = z.object({
  action: z.enum(Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]),
  path: z.string().optional(),
  symbol: z.string().optional(),
  to: z.string().optional(),
  find: asTyped().optional(),
  replaceWith: fileText().optional(),
  match: z.enum(['text', 'regex', 'syntax']).default('text'),
  encoding: z.string().optional(),
  reason: z.string().optional(),
  dryRun: z.boolean().default(false),
  ticket: z.string().optional(),
  choice: z.string().optional(),
  ...writeParameters,
})

export type RefactorArguments = z.output<typeof schema>

function formOf({ action }: Fields): Form | undefined {
  if (typeof action !== 'string' || !Object.hasOwn(ACTIONS, action)) return undefined
  const { accepts } = ACTIONS[action as keyof typeof ACTIONS]
  return { name: `action "${action}"`, accepts: [...EVERY_ACTION, ...accepts] }
}

export const refactorTool = defineTool({
  name: 'ff_refactor',
  description:
    'Change many files as one undoable batch; needs reason, or dryRun for the diff. ' +
    'rename {symbol:"a.ts#Cart.total", to:"sum"}; move {path or symbol, to:PATH} mends imports; delete {symbol} if unused; ' +
    'replace {find, replaceWith} everywhere in path (folders, globs); match regex takes $1, syntax is code with $A and $$$ARGS.',
  schema,
  access: 'write',
  unlisted: ['encoding', ...Object.keys(writeParameters)],
  formOf,
  remedies: {
    SYNTAX_ERROR: 'Mend the replacement, or leave that file out with "!FILE" in path.',
    SYMBOL_NOT_FOUND: 'ff_symbols finds its name.',
  },
  load:
    async (): Promise<Handler<RefactorArguments, WriteResult['value']>> => async (args, context) =>
      (await ACTIONS[args.action].load())(args, context),
})
