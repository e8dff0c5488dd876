// From a typed line to a call: its words become the arguments that the tool's schema describes.

import { messageOf, UsageError } from '../errors.ts'
import type { ParameterSchema } from '../runtime.ts'
import { isFlag, jsonIn, unquote, wordsOf } from './words.ts'

/** Reads what follows a tool's name: JSON, or flags whose values the schema types. */
export function parseArguments(text: string, schema: ParameterSchema): unknown {
  const words = wordsOf(text)
  const [first] = words
  const quotedJson = words.length === 1 && first?.raw.startsWith("'{") ? unquote(first.raw) : ''
  const json = jsonIn(quotedJson || text)
  if (json) return parseJson(json, 'The arguments')

  const args = new Map<string, unknown>()
  const unnamed: string[] = []
  for (let word = words.shift(); word; word = words.shift()) {
    if (!isFlag(word)) {
      unnamed.push(unquote(word.raw))
      continue
    }
    const [, flag = '', attached] = /^--([^=]+)(?:=(.*))?$/s.exec(unquote(word.raw)) ?? []
    const name = parameterNamed(flag, schema)
    const next = attached === undefined && !isFlag(words[0]) ? words.shift() : undefined
    const given = next ? unquote(next.raw) : attached
    args.set(name, merge(name, args.get(name), typed(given, name, schema.properties?.[name])))
  }

  const free = positionalNames(schema).filter((name) => !args.has(name))
  for (const given of unnamed) {
    const name = free.shift()
    if (!name)
      throw new UsageError(`${JSON.stringify(given)} follows no flag. Quote a value with spaces.`)
    args.set(name, typed(given, name, schema.properties?.[name]))
  }
  return Object.fromEntries(args)
}

/** Values without a flag fill the required parameters, or else the first one. */
export function positionalNames({ required, properties = {} }: ParameterSchema): string[] {
  return required?.length ? required : Object.keys(properties).slice(0, 1)
}

/** `--file-path` and `--dry-run` name `file_path` and `dryRun`. */
function parameterNamed(flag: string, { properties = {} }: ParameterSchema): string {
  if (Object.hasOwn(properties, flag)) return flag
  const plain = (name: string) => name.replace(/[-_]/g, '').toLowerCase()
  return Object.keys(properties).find((name) => plain(name) === plain(flag)) ?? flag
}

function typed(given: string | undefined, name: string, schema: ParameterSchema = {}): unknown {
  if (given === undefined) return true
  switch (schema.type) {
    case 'string':
      return given
    case 'integer':
    case 'number':
      if (given.trim() !== '' && Number.isFinite(Number(given))) return Number(given)
      throw new UsageError(`--${name} takes a number, not ${JSON.stringify(given)}.`)
    case 'boolean':
      if (given === 'true' || given === 'false') return given === 'true'
      throw new UsageError(`--${name} takes true, false or nothing, not ${JSON.stringify(given)}.`)
    case 'object':
      return parseJson(given, `--${name}`)
    case 'array': {
      const list = jsonOrText(given)
      return Array.isArray(list) ? list : [typed(given, name, schema.items)]
    }
    default:
      return jsonOrText(given)
  }
}

function merge(name: string, earlier: unknown, value: unknown): unknown {
  if (earlier === undefined) return value
  if (Array.isArray(earlier) && Array.isArray(value)) return [...earlier, ...value]
  throw new UsageError(`--${name} is given twice.`)
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new UsageError(`${what} must be valid JSON: ${messageOf(error)}`)
  }
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}
