import type { Node, PropertyKey } from 'oxc-parser'
import {
  type Expression,
  type FunctionValue,
  type Member,
  type ObjectValue,
  type Property,
  type ScriptFacts,
  text,
} from './expression.ts'
import type { Scope } from './scope.ts'

export interface Assignment {
  target: Expression
  value: Expression
}

/** Where in a script the reader stands. Entering a function or a block makes a changed copy. */
export interface Walk {
  facts: ScriptFacts
  /** The whole file, and the offset in it of the script that is being read. */
  source: string
  base: number
  scope: Scope
  owner: FunctionValue | undefined
  /** What `this` is. */
  self: ObjectValue | undefined
  property: Property | undefined
  exports: ObjectValue
  /** Applied once names are resolved. A merge is `Object.assign(target, value)`. */
  assignments: Assignment[]
  merges: Assignment[]
  /** Reads a node. `name` is what its value is about to be called. */
  read(walk: Walk, node: Node | null | undefined, name?: string): Expression
}

/** Records a read of `object[key]` at `node`. */
export function readMember(walk: Walk, node: Node, object: Expression, key: Expression): Member {
  const member = memberOf(walk, node, object, key)
  walk.facts.reads.push(member)
  return member
}

export function memberOf(walk: Walk, node: Node, object: Expression, key: Expression): Member {
  if (object.kind === 'member') object.continued = true
  return { kind: 'member', object, key, at: walk.base + node.start, owner: walk.owner }
}

export function readKey(walk: Walk, key: PropertyKey, computed: boolean): Expression {
  if (computed) return walk.read(walk, key)
  if (key.type === 'PrivateIdentifier') return text(`#${key.name}`)
  return text(key.type === 'Identifier' ? key.name : String((key as { value: unknown }).value))
}

export function setProperty(
  walk: Walk,
  object: ObjectValue,
  node: Node,
  name: string,
  value: Expression,
): Property {
  const property = { name, value, start: walk.base + node.start, end: walk.base + node.end }
  object.properties.set(name, property)
  return property
}
