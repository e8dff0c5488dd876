import type { BridgeUse, IpcSite, Place } from '../electron/index.ts'

const MAX_SUGGESTIONS = 10

/** Short items, several to a row. */
export function packed(items: readonly string[], perRow: number): string[] {
  return Array.from({ length: Math.ceil(items.length / perRow) }, (_, row) =>
    items.slice(row * perRow, (row + 1) * perRow).join(', '),
  )
}

export function cite({ path, line, within }: Place): string {
  return within ? `${path}:${line} in ${within}` : `${path}:${line}`
}

/** Cites a place in the file that the answer is about. */
export function citeLine({ line, within }: Place): string {
  return within ? `L${line} in ${within}` : `L${line}`
}

export function operationOf({ role, method }: IpcSite): string {
  const objects = {
    register: 'ipcMain',
    call: 'ipcRenderer',
    subscribe: 'ipcRenderer',
    push: 'webContents',
  }
  return `${method === 'reply' ? 'event' : objects[role]}.${method}`
}

export function accessOf({ global, fallbacks, member, dynamic, uncertain }: BridgeUse): string {
  const object = fallbacks ? `(${[global, ...fallbacks].join(' || ')})` : global
  const name = member ? `${object}.${member}` : object
  return `${name}${dynamic ? '[…]' : ''}${uncertain ? ' (uncertain alias)' : ''}`
}

/** Names that contain the query, shortest first. */
export function suggest(names: Iterable<string>, query: string): string {
  const wanted = query.toLowerCase()
  const near = [...new Set(names)].filter((name) => name.toLowerCase().includes(wanted))
  near.sort((a, b) => a.length - b.length || (a < b ? -1 : 1))
  return near.length > 0 ? ` Similar: ${near.slice(0, MAX_SUGGESTIONS).join(', ')}.` : ''
}
