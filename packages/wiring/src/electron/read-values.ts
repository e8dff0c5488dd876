import type {
  ArrowFunctionExpression,
  CallExpression,
  Class,
  Function as FunctionNode,
  NewExpression,
  Node,
  ObjectExpression,
  PropertyKey,
  TSEnumDeclaration,
} from 'oxc-parser'
import {
  type Call,
  type ElectronObject,
  type Expression,
  type FunctionValue,
  keyOf,
  lastName,
  type ObjectValue,
  objectIn,
  UNKNOWN,
} from './expression.ts'
import { declare, moduleNamed } from './read-bindings.ts'
import { Scope } from './scope.ts'
import { readKey, setProperty, type Walk } from './walk.ts'

/** Tried on a parameter's text, which is its name and any type annotation. */
const ELECTRON_PARAMETERS: [ElectronObject, RegExp][] = [
  ['ipcMain', /^ipcMain\b|^\w+\??: *(Electron\.)?IpcMain\b/],
  ['ipcRenderer', /^ipcRenderer\b|^\w+\??: *(Electron\.)?IpcRenderer\b/],
  ['contextBridge', /^contextBridge\b/],
  ['webContents', /^webContents\b|^\w+\??: *(Electron\.)?(WebContents|WebFrameMain)\b/],
]
const EVENT_PARAMETER = /^(_*(e|ev|evt|event)|\{ *sender)\b|^\w+: *(Electron\.)?IpcMain\w*Event\b/

const API_VALUES = ['ArrowFunctionExpression', 'FunctionExpression', 'CallExpression']

/** `elements` is given for a callback of `forEach`, whose first parameter takes each in turn. */
export function readFunction(
  walk: Walk,
  node: FunctionNode | ArrowFunctionExpression,
  name?: string,
  elements?: Expression,
): FunctionValue {
  const value: FunctionValue = {
    kind: 'function',
    path: walk.facts.path,
    start: walk.base + node.start,
    end: walk.base + node.end,
    within: name ?? node.id?.name ?? walk.owner?.within,
    returns: [],
  }
  const inner = { ...walk, scope: new Scope(walk.scope), owner: value }
  if (node.id) declare(node.type === 'FunctionExpression' ? inner : walk, node.id, value)

  const parameters = node.params.filter((entry) => !('name' in entry && entry.name === 'this'))
  for (const [index, entry] of parameters.entries()) {
    if (index === 0 && elements) declare(inner, entry, { kind: 'element', of: elements })
    else readParameter(inner, entry, value, index)
  }
  const body = walk.read(inner, node.body)
  if (node.expression) value.returns.push(body)
  return value
}

function readParameter(walk: Walk, node: Node, of: FunctionValue, index: number): void {
  const pattern = node.type === 'TSParameterProperty' ? node.parameter : node
  const source = walk.source.slice(walk.base + pattern.start, walk.base + pattern.end)
  const electron = electronParameter(walk, source)
  const [name] = declare(walk, pattern, { kind: 'parameter', of, index, electron })
  if (pattern !== node && walk.self && name) {
    setProperty(walk, walk.self, node, name, walk.scope.use(name))
  }
}

function electronParameter(walk: Walk, source: string): ElectronObject | undefined {
  // Elsewhere, `event.reply` is as likely to answer a chat message.
  if (walk.facts.mentionsElectron && EVENT_PARAMETER.test(source)) return 'event'
  return ELECTRON_PARAMETERS.find(([, pattern]) => pattern.test(source))?.[0]
}

export function readObject(walk: Walk, node: ObjectExpression, name?: string): ObjectValue {
  const object = objectIn(walk.facts.path)
  for (const entry of node.properties) {
    if (entry.type === 'Property') {
      const self = entry.value.type === 'FunctionExpression' ? object : walk.self
      readProperty({ ...walk, self }, object, entry, { parent: name })
    } else {
      object.spread = true
      object.parts.push(walk.read(walk, entry.argument))
    }
  }
  return object
}

export function readClass(walk: Walk, node: Class, name = node.id?.name): ObjectValue {
  const object = objectIn(walk.facts.path)
  if (node.id && node.type === 'ClassDeclaration') declare(walk, node.id, object)
  if (node.superClass) object.parts.push(walk.read(walk, node.superClass))
  const inner = { ...walk, self: object }
  for (const entry of node.body.body) {
    if ('key' in entry) readProperty(inner, object, entry, { prefix: name && `${name}.` })
    else walk.read(inner, entry)
  }
  return object
}

function readProperty(
  walk: Walk,
  object: ObjectValue,
  node: Node & { key: PropertyKey; computed: boolean; value: Node | null; kind?: string },
  { parent, prefix = '' }: { parent?: string | undefined; prefix?: string | undefined },
): void {
  const key = readKey(walk, node.key, node.computed)
  if (key.kind !== 'text') {
    object.computed = true
    walk.read(walk, node.value)
    return
  }
  const property = setProperty(walk, object, node, key.text, UNKNOWN)
  property.parent = parent
  const inner = API_VALUES.includes(node.value?.type ?? '') ? { ...walk, property } : walk
  const value = walk.read(inner, node.value, prefix + key.text)
  const isGetter = node.kind === 'get' && value.kind === 'function'
  property.value = isGetter ? { kind: 'either', options: value.returns } : value
  if (key.text === 'preload') walk.facts.preloads.push(property)
}

export function readEnum(walk: Walk, node: TSEnumDeclaration): void {
  const object = objectIn(walk.facts.path)
  for (const entry of node.body.members) {
    const key = readKey(walk, entry.id, entry.computed)
    const value = entry.initializer ? walk.read(walk, entry.initializer) : UNKNOWN
    if (key.kind === 'text') setProperty(walk, object, entry, key.text, value)
  }
  declare(walk, node.id, object)
}

export function readCall(
  walk: Walk,
  node: CallExpression | NewExpression,
  name?: string,
): Expression {
  const callee = walk.read(walk, node.callee)
  const method = lastName(callee)
  const receiver = callee.kind === 'member' ? callee.object : undefined
  const isOfObject = receiver !== undefined && lastName(receiver) === 'Object'
  const args = node.arguments.map((argument) =>
    method === 'forEach' && argument.type === 'ArrowFunctionExpression'
      ? readFunction(walk, argument, undefined, receiver)
      : walk.read(walk, argument, isOfObject ? name : undefined),
  )
  for (const argument of args) if (argument.kind === 'function') argument.isCallback = true
  const [first = UNKNOWN] = args

  if (method === 'require' && first.kind === 'text') return moduleNamed(walk, first.text)
  if (method === 'bind' && receiver && args.length <= 1) return receiver
  if (isOfObject && (method === 'freeze' || method === 'seal')) return first
  if (isOfObject && method === 'assign') return readMerge(walk, args)

  const call: Call = {
    kind: 'call',
    path: walk.facts.path,
    callee,
    args,
    constructs: node.type === 'NewExpression',
    // In a chain over several lines, a call stands where its method is named.
    at: callee.kind === 'member' && keyOf(callee) ? callee.at : walk.base + node.start,
    owner: walk.owner,
    property: walk.property,
  }
  walk.facts.calls.push(call)
  return call
}

function readMerge(walk: Walk, parts: Expression[]): ObjectValue {
  const [target = UNKNOWN, ...values] = parts
  for (const value of values) walk.merges.push({ target, value })
  return { ...objectIn(walk.facts.path), parts }
}
