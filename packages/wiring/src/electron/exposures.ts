import type { Evaluator } from './evaluator.ts'
import {
  type Call,
  type Expression,
  type ObjectValue,
  type Place,
  type Property,
  placeOf,
  type ScriptFacts,
  UNKNOWN,
} from './expression.ts'

/** The keys of an exposed object. */
export interface Shape {
  keys: ReadonlyMap<string, ExposedKey>
  /** No other key can be there. */
  closed: boolean
  /** Why the object's own text does not show all of its keys. */
  limits: readonly ('spread' | 'computed' | 'runtime')[]
}

export interface ExposedKey extends Place {
  /** Present when the key holds an object. */
  shape?: Shape
}

export interface Exposure extends Place, Shape {
  /** Absent when the name is computed. */
  global?: string
}

/** A key with the property behind it, from which its API is derived. */
export interface ExposedProperty {
  global: string
  /** Dotted below a nested object. */
  name: string
  path: string
  property: Property
}

export interface ExposureReader {
  facts(path: string): ScriptFacts | undefined
  constants: Evaluator
  evaluator: Evaluator
}

const MAX_NESTING = 4

/** Reads one `exposeInMainWorld` call. A helper that is called with several names gives several. */
export function readExposures(
  call: Call,
  reader: ExposureReader,
): { exposures: Exposure[]; properties: ExposedProperty[] } {
  const facts = reader.facts(call.path)
  if (!facts) return { exposures: [], properties: [] }
  const [name, object = UNKNOWN] = call.args
  const found: Omit<ExposedProperty, 'global'>[] = []
  const exposure = { ...placeOf(facts, call), ...readShape(object, [], { ...reader, found }) }
  const globals = reader.evaluator.texts(name)
  if (!globals) return { exposures: [exposure], properties: [] }
  return {
    exposures: globals.map((global) => ({ ...exposure, global })),
    properties: globals.flatMap((global) => found.map((entry) => ({ ...entry, global }))),
  }
}

export function shapeOf(expression: Expression, reader: ExposureReader): Shape {
  return readShape(expression, [], { ...reader, found: [] })
}

type ShapeReader = ExposureReader & { found: Omit<ExposedProperty, 'global'>[] }

function readShape(expression: Expression, above: readonly string[], reader: ShapeReader): Shape {
  const { objects, closed, limits } = gatherObjects(expression, reader)
  const keys = new Map<string, ExposedKey>()
  for (const { path, properties } of objects) {
    for (const property of properties.values()) {
      if (keys.has(property.name)) continue
      const key: ExposedKey = { path, line: reader.facts(path)?.lineOf(property.start) ?? 1 }
      const names = [...above, property.name]
      const isObject = reader.constants.evaluate(property.value)[0]?.kind === 'object'
      if (isObject && names.length < MAX_NESTING)
        key.shape = readShape(property.value, names, reader)
      else reader.found.push({ name: names.join('.'), path, property })
      keys.set(property.name, key)
    }
  }
  return { keys, closed, limits }
}

/** The object and those that it takes properties from. */
function gatherObjects(expression: Expression, { constants, evaluator }: ExposureReader) {
  const objects = new Set<ObjectValue>()
  const limits = new Set<Shape['limits'][number]>()
  let closed = true
  const pending = [expression]
  for (const part of pending) {
    const values = evaluator.evaluate(part)
    const isRuntime = constants
      .evaluate(part)
      .some(({ kind }) => kind === 'unknown' || kind === 'parameter')
    if (isRuntime && !limits.has('spread')) limits.add('runtime')
    if (values.length !== 1 || values[0]?.kind !== 'object') closed = false
    // A helper returns what any of its callers passed, and most of that is not exposed.
    if (isRuntime && values.length > 1) continue
    for (const value of values) {
      if (value.kind !== 'object' || objects.has(value)) continue
      objects.add(value)
      pending.push(...value.parts)
      if (value.spread) limits.add('spread')
      if (value.computed) limits.add('computed')
    }
  }
  return { objects, closed: closed && !limits.has('computed'), limits: [...limits] }
}

/** Whether the object has the member that `keys` lead to. */
export function offers(shape: Shape, [name, ...deeper]: readonly string[]): 'yes' | 'no' | 'maybe' {
  if (name === undefined || name in Object.prototype) return 'yes'
  const key = shape.keys.get(name)
  if (!key) return shape.closed ? 'no' : 'maybe'
  return key.shape ? offers(key.shape, deeper) : 'yes'
}

/** The member that `keys` name, dotted: `fs.read`, but `version` for `version.length`. */
export function memberName(
  shapes: readonly Shape[],
  [name = '', ...deeper]: readonly string[],
): string {
  const nested = shapes.flatMap((shape) => shape.keys.get(name)?.shape ?? [])
  return nested.length > 0 && deeper.length > 0 ? `${name}.${memberName(nested, deeper)}` : name
}

/** Every key with its dotted name. An object that has keys is listed through them. */
export function leafKeys(shape: Shape): [string, ExposedKey][] {
  return [...shape.keys].flatMap(([name, key]): [string, ExposedKey][] => {
    const inner = key.shape ? leafKeys(key.shape) : []
    return inner.length > 0 ? inner.map(([rest, leaf]) => [`${name}.${rest}`, leaf]) : [[name, key]]
  })
}
