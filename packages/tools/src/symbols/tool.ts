import * as z from 'zod'
import type { Form } from '../core/arguments.ts'
import { clamped } from '../core/parameters.ts'
import type { Fields } from '../core/repair.ts'
import { defineTool, type Handler, type ValueFrom } from '../core/tool.ts'
import type { runSymbols } from './handler.ts'

const schema = z.object({
  view: z
    .enum([
      'outline',
      'definitions',
      'references',
      'callers',
      'callees',
      'implementations',
      'tests',
      'map',
    ])
    .optional(),
  path: z.string().optional(),
  symbol: z.string().max(1024).optional(),
  kind: z.string().optional().describe('e.g. class,method'),
  scope: z.enum(['declarations', 'all']).optional(),
  depth: z.int().min(1).max(20).optional(),
  glob: z.string().optional(),
  limit: clamped(1, 200).optional(),
  cursor: z.string().optional(),
})

export type SymbolsArguments = z.output<typeof schema>

const OUTLINE_ONLY = ['scope', 'depth']
const LOOKUP_ONLY = ['symbol', 'glob']

/** Some providers make the model fill every field, so those of another view are dropped. */
function formOf({ view, symbol }: Fields): Form {
  const isLookup = view === undefined ? symbol !== undefined : view !== 'outline' && view !== 'map'
  const ignores = isLookup
    ? OUTLINE_ONLY
    : [...LOOKUP_ONLY, ...(view === 'map' ? OUTLINE_ONLY : [])]
  const accepts = Object.keys(schema.shape).filter((name) => !ignores.includes(name))
  return { name: 'ff_symbols', accepts, ignores }
}

const USE_GREP = 'Search it with ff_grep.'

export const symbolsTool = defineTool({
  name: 'ff_symbols',
  description:
    'Code structure without bodies. {symbol:"Cart.total"} finds definitions; add a view for its uses ("a.ts#Cart.total" picks one). {path} outlines a file or maps a folder.',
  schema,
  access: 'read',
  formOf,
  remedies: {
    UNSUPPORTED_LANGUAGE: USE_GREP,
    SOURCE_TOO_LARGE: USE_GREP,
    TOO_COMPLEX: USE_GREP,
    GRAMMAR_UNAVAILABLE: 'Ask the user to check FORGE_GRAMMAR_DIR, or use ff_grep.',
  },
  load: async (): Promise<Handler<SymbolsArguments, ValueFrom<typeof runSymbols>>> =>
    (await import('./handler.ts')).runSymbols,
})
