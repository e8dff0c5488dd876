import { isDeepStrictEqual } from 'node:util'
import {
  describeTools,
  type FileDiff,
  guidanceFor,
  type JsonSchema,
  type ToolDescription,
  ToolError,
} from '@forge/tools'
import type { Dispose, Tool } from './dsh.ts'
import type { Plugin } from './plugin.ts'
import { resultSchema } from './results.ts'

/** Just before the sections of the built-in file tools. */
const PROMPT_ORDER = 99

/** What a call shows beside its value. */
interface Presentation {
  value: unknown
  text: string
  diffs: FileDiff[]
}

export function isForgeTool(name: string): boolean {
  return name.startsWith('ff_')
}

/** Keeps the tools of the current surface registered, with their guidance. */
export function offerTools(plugin: Plugin): void {
  const { ctx, switches, workspaces } = plugin
  const registered = new Map<string, Dispose>()

  switches.watch(({ surface }) => {
    workspaces.surface = surface
    const wanted = describeTools({ ...workspaces.settings, surface })
    for (const [name, dispose] of registered) {
      if (wanted.some((tool) => tool.name === name)) continue
      registered.delete(name)
      dispose()
    }
    for (const tool of wanted) {
      if (!registered.has(tool.name))
        registered.set(tool.name, ctx.tools.register(adapt(plugin, tool)))
    }
  })

  ctx.systemPrompt.section({
    name: 'forge',
    order: PROMPT_ORDER,
    text: ({ scope }) => guidanceFor(ctx.tools.schemas(scope).map((tool) => tool.name)),
  })
}

function adapt({ workspaces, turns }: Plugin, description: ToolDescription): Tool {
  const { name, inputSchema, annotations } = description
  // The host renders from the arguments and a copy of the value. Text and whole files must stay out
  // of the value, which Code Mode programs get, so they wait here under the call's arguments.
  const presentations = new WeakMap<object, Presentation>()

  function presentationOf(args: unknown, value: unknown): Presentation {
    const kept = presentations.get(Object(args))
    // Another plugin may have replaced the value, such as to redact it.
    if (kept && isDeepStrictEqual(kept.value, value)) return kept
    return { value, text: JSON.stringify(value), diffs: [] }
  }

  return {
    name,
    description: description.description,
    parameters: withOneOf(inputSchema),
    output: {
      schema: resultSchema(name),
      render: (args, value) => [{ type: 'text', text: presentationOf(args, value).text }],
      ...(!annotations.readOnlyHint && {
        presentationMeta: (args, value) => ({ diffs: presentationOf(args, value).diffs }),
      }),
    },
    async execute(args, exec) {
      const diffs: FileDiff[] = []
      const result = await workspaces.use(exec, async (forge) => {
        if (!annotations.readOnlyHint) await turns.enter(forge, exec.agent)
        return forge.call(name, args, { showDiffs: (shown) => diffs.push(...shown) })
      })
      // The host keeps only the message of an error that is not its own.
      if (result.isError) throw new ToolError(result.code, `${result.text} [${result.code}]`)
      // The host refuses a value with an `undefined` anywhere in it.
      const value: unknown = JSON.parse(JSON.stringify(result.value))
      presentations.set(Object(args), { value, text: result.text, diffs })
      return value
    },
    isConcurrencySafe: () => annotations.readOnlyHint,
    presentResult: (_args, { meta }) => diffCard(meta),
  }
}

/** The host's schemas know a union only as `oneOf`, which the providers behind other hosts refuse. */
function withOneOf(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema).replaceAll('"anyOf":[', '"oneOf":['))
}

/** `meta` comes back from the session log, so a card shows the files as they were at the call. */
function diffCard(meta: unknown) {
  const { diffs } = Object(meta) as { diffs?: FileDiff[] }
  if (!Array.isArray(diffs) || diffs.length === 0) return undefined
  return { card: 'diff', title: `Edit ${diffs.map(({ path }) => path).join(', ')}`, diffs }
}
