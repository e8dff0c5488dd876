import { shorten } from '@forge/output-budget'
import * as z from 'zod'
// Named, since a use of `z.core` would bundle every locale and slow the command line's start.
import { toDotPath } from 'zod/v4/core'
import { badArguments } from './error.ts'
import { type Fields, isBlank, isRecord, repairFields } from './repair.ts'
import { underOwnNames } from './synonyms.ts'

/** One way of calling a tool, such as one `action`: the parameters that belong to it. */
export interface Form {
  /** As an error names it: `action "read"`. */
  name: string
  accepts: readonly string[]
  /** Dropped whatever their value. Any other stranger is dropped only if it is filler. */
  ignores?: readonly string[]
}

interface Signature<Schema extends z.ZodObject> {
  name: string
  schema: Schema
  formOf?(fields: Fields): Form | undefined
  unlisted?: readonly string[]
}

/** The one way from a client's arguments to a handler's: repair, drop filler, validate. */
export function parseArguments<Schema extends z.ZodObject>(
  tool: Signature<Schema>,
  given: unknown,
): z.output<Schema> {
  const fields = repairFields(tool.schema, underOwnNames(tool.schema, asFields(tool.name, given)))
  const known = Object.keys(tool.schema.shape)
  const unknown = Object.keys(fields).filter((name) => !known.includes(name))
  if (unknown.length > 0) throw strangers(tool, unknown, { name: tool.name, accepts: known })

  const form = tool.formOf?.(fields)
  const relevant = form === undefined ? fields : keepToForm(tool, fields, form)
  const result = tool.schema.safeParse(relevant, { reportInput: true })
  if (result.success) return result.data
  const problems = result.error.issues
    .slice(0, 5)
    .map((issue) => describeIssue(asListed(tool, issue)))
  throw badArguments(`${tool.name}: ${problems.join('; ')}.`)
}

/**
 * Drops the fields that do not belong to `form` and hold filler (blank, `false`, 0 or their
 * default), and refuses the other strangers by name.
 */
function keepToForm<Given extends Fields>(
  tool: Signature<z.ZodObject>,
  fields: Given,
  form: Form,
): Given {
  const refused = Object.keys(fields).filter((name) => {
    if (form.accepts.includes(name) || form.ignores?.includes(name)) return false
    const value = fields[name]
    const declared = tool.schema.shape[name]
    const isDefault = declared instanceof z.ZodDefault && value === declared.def.defaultValue
    return !(isBlank(value) || value === false || value === 0 || isDefault)
  })
  if (refused.length > 0) throw strangers(tool, refused, form)
  return Object.fromEntries(
    Object.entries(fields).filter(([name]) => form.accepts.includes(name)),
  ) as Given
}

function asFields(tool: string, given: unknown): Fields {
  const value = typeof given === 'string' ? parseJson(given) : (given ?? {})
  if (isRecord(value)) return value
  throw badArguments(`${tool} takes a JSON object, not ${quote(value)}. Send {"name": value, …}.`)
}

function parseJson(text: string): unknown {
  try {
    // `trim` also drops a byte order mark, which PowerShell puts before piped text.
    return JSON.parse(text.trim() || '{}')
  } catch (error) {
    const cause = (error as Error).message.replace(/\s+/g, ' ')
    throw badArguments(`The arguments are not valid JSON (${cause}). Send {"name": value, …}.`)
  }
}

/** An error offers only what the model's schema shows. */
function strangers(
  { unlisted = [] }: Signature<z.ZodObject>,
  names: readonly string[],
  form: Form,
): Error {
  const refused = names.slice(0, 10).map(quote).join(', ')
  const offered = form.accepts.filter((name) => !unlisted.includes(name)).join(', ')
  return badArguments(`${form.name} does not take ${refused}. It takes: ${offered}.`)
}

/** An enum may accept more values than it lists. */
function asListed({ schema }: Signature<z.ZodObject>, issue: z.core.$ZodIssue): z.core.$ZodIssue {
  const values = schema.shape[issue.path.join('.')]?.meta()?.enum
  return issue.code === 'invalid_value' && values ? { ...issue, values } : issue
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const name = toDotPath(issue.path) || 'the call'
  const isMissing = issue.input === undefined
  const instead = isMissing ? '' : `, not ${quote(issue.input)}`
  switch (issue.code) {
    case 'invalid_type':
      if (isMissing) return `${name} is required; send it as ${typeName(issue.expected)}`
      return `${name} must be ${typeName(issue.expected)}${instead}`
    case 'invalid_value':
      return `${name} must be one of ${issue.values.join(', ')}${instead}`
    case 'too_small':
      return `${name} must ${bound('at least', issue.minimum, issue.origin)}`
    case 'too_big':
      return `${name} must ${bound('at most', issue.maximum, issue.origin)}`
    case 'unrecognized_keys':
      return `${name} does not take ${issue.keys.map(quote).join(', ')}; leave it out`
    case 'invalid_union':
      // The last option is the most detailed one, such as an object beside its string shorthand.
      return (issue.errors.at(-1) ?? [])
        .map((inner) => describeIssue({ ...inner, path: [...issue.path, ...inner.path] }))
        .join('; ')
    default:
      return `${name}: ${issue.message}`
  }
}

function bound(direction: string, limit: number | bigint, origin: string): string {
  if (origin === 'array') return `have ${direction} ${limit} item(s)`
  if (origin === 'string') return `have ${direction} ${limit} character(s)`
  return `be ${direction} ${limit}`
}

function typeName(type: string): string {
  if (type === 'int') return 'a whole number'
  return /^[aeiou]/.test(type) ? `an ${type}` : `a ${type}`
}

function quote(value: unknown): string {
  return shorten(JSON.stringify(value), 60).text
}
