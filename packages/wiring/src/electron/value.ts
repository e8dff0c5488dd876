import {
  type ElectronObject,
  type FunctionValue,
  type List,
  type ObjectValue,
  type Parameter,
  type Text,
  UNKNOWN,
} from './expression.ts'

/** What an expression can be at run time, as far as wiring cares. */
export type Value =
  | Text
  | FunctionValue
  | ObjectValue
  | List
  | Parameter
  | ElectronValue
  | BridgeValue
  | typeof WINDOW
  | typeof UNKNOWN

export const WINDOW = { kind: 'window' } as const

/** One of Electron's objects, or a method of it. */
export interface ElectronValue {
  kind: 'electron'
  object: ElectronObject
  method?: string
}

/** A global that a preload script exposes, or a member of it. */
export interface BridgeValue {
  kind: 'bridge'
  global: string
  keys: readonly string[]
  /** The keys go on with one that is computed. */
  dynamic?: true
  /** It came through a variable or parameter that may also hold something else. */
  uncertain?: true
}

const NAMED_OBJECTS = ['ipcMain', 'ipcRenderer', 'contextBridge', 'webContents'] as const
const MAX_KEYS = 6

/** Bounds the work where a helper receives hundreds of different things. */
const MAX_OF_A_KIND = 24

/** A member of something that is not the project's own. Its name is all there is to go by. */
export function foreignMember(key: string | undefined): Value {
  const object = NAMED_OBJECTS.find((name) => name === key)
  return object ? { kind: 'electron', object } : UNKNOWN
}

export function electronMember({ object, method }: ElectronValue, key: string | undefined): Value {
  if (method !== undefined || key === undefined) return UNKNOWN
  const isSender = object === 'event' && (key === 'sender' || key === 'senderFrame')
  if (isSender || (object === 'webContents' && key === 'mainFrame')) {
    return { kind: 'electron', object: 'webContents' }
  }
  if (object === 'webContents' && key === 'ipc') return { kind: 'electron', object: 'ipcMain' }
  return { kind: 'electron', object, method: key }
}

export function bridgeMember(value: BridgeValue, key: string | undefined): Value {
  if (value.dynamic || value.keys.length === MAX_KEYS) return value
  return key === undefined ? { ...value, dynamic: true } : { ...value, keys: [...value.keys, key] }
}

/** The distinct values of all the lists. */
export function union(lists: readonly (readonly Value[])[]): readonly Value[] {
  if (lists.length === 1) return lists[0] ?? []
  const values = new Map<unknown, Value>()
  const counts = new Map<Value['kind'], number>()
  for (const list of lists) {
    for (const value of list) {
      const identity = identityOf(value)
      const count = counts.get(value.kind) ?? 0
      if (values.has(identity) || count === MAX_OF_A_KIND) continue
      values.set(identity, value)
      counts.set(value.kind, count + 1)
    }
  }
  return [...values.values()]
}

/** Marks bridge values as uncertain when they are not the only thing that `values` can be. */
export function doubted(values: readonly Value[]): readonly Value[] {
  if (values.filter((value) => value.kind !== 'parameter').length < 2) return values
  return values.map((value) => (value.kind === 'bridge' ? { ...value, uncertain: true } : value))
}

function identityOf(value: Value): unknown {
  const isPlainData = value.kind === 'text' || value.kind === 'electron' || value.kind === 'bridge'
  return isPlainData ? JSON.stringify(value) : value
}
