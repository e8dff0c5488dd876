import * as z from 'zod'

/** The plugin's row in `cordis.patch.yml`. */
export const Config = z
  .strictObject({
    surface: z.enum(['retrieval', 'full']).default('retrieval'),
    hideBuiltinWrites: z.boolean().default(false),
    /** Bytes of text in one result of a Forge tool. */
    budget: z.int().positive().optional(),
    /** A folder that gets one trace for each session. */
    record: z.string().min(1).optional(),
    /** Whether the ledger keeps the prompt of each turn that writes. */
    recordPrompts: z.boolean().default(true),
    /** Lets `forge repl --attach` reach every session, without `/forge-attach`. */
    attach: z.boolean().default(false),
  })
  .prefault({})

export type Config = z.output<typeof Config>
