// What the panel keeps outside React, because a host unmounts it whenever its own tab changes.
import { useCallback, useSyncExternalStore } from 'react'

type Area = 'sessionStorage' | 'localStorage'

export type Update<Value> = (change: (last: Value | undefined) => Value | undefined) => void

const values = new Map<string, unknown>()
const watchers = new Set<() => void>()

function watch(onChange: () => void): () => void {
  const onOtherTab = ({ key }: StorageEvent) => {
    if (key !== null && values.delete(key)) onChange()
  }
  watchers.add(onChange)
  addEventListener('storage', onOtherTab)
  return () => {
    watchers.delete(onChange)
    removeEventListener('storage', onOtherTab)
  }
}

/** A browser may deny its storage, or have it full. The value then lasts until a reload. */
function unlessDenied<Value>(use: () => Value): Value | undefined {
  try {
    return use()
  } catch {
    return undefined
  }
}

/**
 * A value that survives a reload: in this tab alone, or with `localStorage` in all of them.
 * An update that gives `undefined` discards it.
 */
export function useStored<Value>(
  name: string,
  area: Area = 'sessionStorage',
): [Value | undefined, Update<Value>] {
  const key = `forge.${name}`
  const read = useCallback(() => {
    if (!values.has(key))
      values.set(
        key,
        unlessDenied(() => JSON.parse(window[area].getItem(key) ?? '')),
      )
    return values.get(key) as Value | undefined
  }, [key, area])
  const update = useCallback<Update<Value>>(
    (change) => {
      const next = change(read())
      values.set(key, next)
      unlessDenied(() =>
        next === undefined
          ? window[area].removeItem(key)
          : window[area].setItem(key, JSON.stringify(next)),
      )
      for (const watcher of watchers) watcher()
    },
    [key, area, read],
  )
  return [useSyncExternalStore(watch, read), update]
}
