import * as z from 'zod'
import type { ToolDefinition } from './tool.ts'

/** The part of JSON Schema that OpenAI, Gemini and Anthropic all take. */
export interface JsonSchema {
  type?: string
  description?: string
  properties?: Record<string, JsonSchema>
  required?: string[]
  items?: JsonSchema
  anyOf?: JsonSchema[]
  enum?: unknown[]
}

/** A tool as a host lists it. */
export interface ToolDescription {
  name: string
  description: string
  inputSchema: JsonSchema & { type: 'object' }
  annotations: {
    readOnlyHint: boolean
    destructiveHint: boolean
    idempotentHint: boolean
    openWorldHint: boolean
  }
}

export function describeParameters(schema: z.ZodObject): JsonSchema {
  return narrow(z.toJSONSchema(schema, { io: 'input' }) as Emitted)
}

export function describeTool(tool: ToolDefinition): ToolDescription {
  const schema = describeParameters(tool.schema)
  for (const name of tool.unlisted ?? []) delete schema.properties?.[name]
  if (tool.required) schema.required = [...(schema.required ?? []), ...tool.required]
  const reads = tool.access === 'read'
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { ...schema, type: 'object' },
    annotations: {
      readOnlyHint: reads,
      destructiveHint: !reads,
      idempotentHint: reads,
      openWorldHint: tool.runsCode === true,
    },
  }
}

type Emitted = JsonSchema & { oneOf?: Emitted[]; const?: unknown }

/** Bounds and defaults cost tokens in every request, and an error states them when they matter. */
function narrow(schema: Emitted): JsonSchema {
  const { type, description, properties, required, items, anyOf = schema.oneOf } = schema
  const narrowed = {
    type,
    description,
    enum: 'const' in schema ? [schema.const] : schema.enum,
    items: items && narrow(items),
    anyOf: anyOf?.map(narrow),
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, narrow(inner)])),
    required,
  }
  return Object.fromEntries(Object.entries(narrowed).filter(([, value]) => value !== undefined))
}
