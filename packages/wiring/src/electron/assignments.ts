import {
  type Expression,
  either,
  isGlobal,
  isWindow,
  keyOf,
  type Member,
  type ObjectValue,
  type ScriptFacts,
  text,
} from './expression.ts'
import type { Assignment } from './walk.ts'

/** How many aliases are followed to the object that an assignment changes. */
const MAX_ALIASES = 8

/** Adds an assigned value to the variable, property or export that receives it. */
export function applyAssignment(facts: ScriptFacts, { target, value }: Assignment): void {
  if (value.kind === 'nothing') return
  if (target.kind === 'name') target.variable?.values.push(value)
  if (target.kind !== 'member') return
  if (isModuleExports(target)) {
    facts.replacedExports.push(value)
    return
  }

  const object = objectBehind(facts, target.object)
  if (!object) return
  const name = keyOf(target)
  if (name === undefined) {
    object.computed = true
    return
  }
  const property = object.properties.get(name)
  if (property) property.value = either(property.value, value)
  else object.properties.set(name, { name, value, start: target.at, end: target.at })
}

/** `Object.assign(target, value)`. */
export function applyMerge(facts: ScriptFacts, { target, value }: Assignment): void {
  objectBehind(facts, target)?.parts.push(value)
  if (!isWindow(target)) return
  for (const { name, start } of objectBehind(facts, value)?.properties.values() ?? []) {
    facts.writes.push({
      kind: 'member',
      object: target,
      key: text(name),
      at: start,
      owner: undefined,
    })
  }
}

function isModuleExports(member: Member): boolean {
  return isGlobal(member.object, 'module') && keyOf(member) === 'exports'
}

function objectBehind(
  facts: ScriptFacts,
  expression: Expression | undefined,
  depth = 0,
): ObjectValue | undefined {
  if (!expression || depth > MAX_ALIASES) return undefined
  if (expression.kind === 'object') return expression
  if (isGlobal(expression, 'exports')) return facts.exports
  if (expression.kind === 'name') {
    return objectBehind(facts, expression.variable?.values[0], depth + 1)
  }
  if (expression.kind !== 'member') return undefined
  if (isModuleExports(expression)) return facts.exports
  const holder = objectBehind(facts, expression.object, depth + 1)
  return objectBehind(facts, holder?.properties.get(keyOf(expression) ?? '')?.value, depth + 1)
}
