/**
 * A script, reduced to how values travel: names, members, calls, objects and strings.
 * Control flow is gone, so a variable stands for everything that is ever assigned to it.
 */
export type Expression =
  | Text
  | Name
  | Member
  | Call
  | FunctionValue
  | ObjectValue
  | List
  | Parameter
  | { kind: 'concatenation'; parts: Expression[] }
  | { kind: 'either'; options: Expression[] }
  | { kind: 'element'; of: Expression }
  | { kind: 'module'; from: string; spec: string }
  | typeof UNKNOWN
  | typeof NOTHING

export const UNKNOWN = { kind: 'unknown' } as const
/** `null` and `undefined`, which take no part in wiring. */
export const NOTHING = { kind: 'nothing' } as const

export interface Text {
  kind: 'text'
  text: string
}

/** Without a variable, the name is a global. */
export interface Name {
  kind: 'name'
  name: string
  variable?: Variable | undefined
}

export interface Variable {
  /** The UTF-16 offset of the declaration in its file, like every `at`, `start` and `end` here. */
  at: number
  values: Expression[]
}

export interface Position {
  at: number
  /** The innermost function around it. */
  owner: FunctionValue | undefined
}

export interface Member extends Position {
  kind: 'member'
  object: Expression
  key: Expression
  /** The chain goes on, as `a.b` does in `a.b.c`. */
  continued?: true
}

export interface Call extends Position {
  kind: 'call'
  path: string
  callee: Expression
  args: Expression[]
  constructs: boolean
  /** The innermost property around it whose value is a function or a call. */
  property: Property | undefined
}

export interface FunctionValue {
  kind: 'function'
  path: string
  start: number
  end: number
  /** Its own name, or else that of the nearest named function around it. */
  within: string | undefined
  returns: Expression[]
  /** It is written as an argument, so whoever receives it decides how it is called. */
  isCallback?: true
}

export interface Parameter {
  kind: 'parameter'
  of: FunctionValue
  index: number
  /** What its name or type annotation says that it is. */
  electron?: ElectronObject | undefined
}

export type ElectronObject = 'ipcMain' | 'ipcRenderer' | 'contextBridge' | 'webContents' | 'event'

export interface List {
  kind: 'list'
  items: Expression[]
}

/** An object literal, an enum, a module's exports, or a class together with its instances. */
export interface ObjectValue {
  kind: 'object'
  path: string
  properties: Map<string, Property>
  /** Objects whose properties this one takes over. */
  parts: Expression[]
  spread?: true
  /** It has a property whose name is not written out. */
  computed?: true
}

export interface Property {
  name: string
  value: Expression
  start: number
  end: number
  /** The property or variable whose value is the object that holds this one. */
  parent?: string | undefined
}

export interface Place {
  path: string
  line: number
  /** The enclosing function. */
  within?: string
}

export interface ScriptFacts {
  path: string
  calls: Call[]
  reads: Member[]
  /** Members that are assigned to. */
  writes: Member[]
  /** Top-level declarations, which are globals if a page loads the file as a classic script. */
  declarations: Map<string, Variable>
  exports: ObjectValue
  /** What `module.exports` is set to. */
  replacedExports: Expression[]
  preloads: Property[]
  /** Whether the text names Electron at all. */
  mentionsElectron: boolean
  lineOf(at: number): number
}

export function placeOf(facts: ScriptFacts, { at, owner }: Position): Place {
  const place = { path: facts.path, line: facts.lineOf(at) }
  return owner?.within ? { ...place, within: owner.within } : place
}

export function byPlace(a: Place, b: Place): number {
  if (a.path === b.path) return a.line - b.line
  return a.path < b.path ? -1 : 1
}

export function text(content: string): Text {
  return { kind: 'text', text: content }
}

export function either(...options: Expression[]): Expression {
  return { kind: 'either', options }
}

export function objectIn(path: string): ObjectValue {
  return { kind: 'object', path, properties: new Map(), parts: [] }
}

/** The key of a member, if it is written out. */
export function keyOf(member: Member): string | undefined {
  return member.key.kind === 'text' ? member.key.text : undefined
}

/** The last name in a callee such as `join` or `path.join`. */
export function lastName(expression: Expression): string | undefined {
  if (expression.kind === 'name') return expression.name
  return expression.kind === 'member' ? keyOf(expression) : undefined
}

export function isGlobal(expression: Expression, ...names: string[]): boolean {
  return expression.kind === 'name' && !expression.variable && names.includes(expression.name)
}

export function isWindow(expression: Expression): boolean {
  return isGlobal(expression, 'window', 'globalThis')
}
