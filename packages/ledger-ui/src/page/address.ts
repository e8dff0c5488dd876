import { useSyncExternalStore } from 'react'
import { addressOf } from '../react/client.ts'
import { type Place, TABS, tabOf } from '../react/place.ts'

const TEXTS = [
  ...['session', 'match', 'q', 'actor', 'kind', 'taskId', 'file'],
  ...['pages', 'gitFile', 'row', 'at'],
] as const
const NUMBERS = ['batch', 'turn', 'since', 'top'] as const
const FLAGS = ['split', 'unassigned', 'staged'] as const

/** The place, kept in the address's fragment, such as `#batch=12`. `home` is the default workspace. */
export function usePlace(home: string) {
  const shown = useSyncExternalStore(watchHash, () => location.hash)
  const fields = new URLSearchParams(shown.slice(1))
  const place: Place = {
    workspace: fields.get('workspace') ?? home,
    tab: TABS.find((tab) => tab === fields.get('tab')) ?? 'review',
    projectId: fields.get('project') || undefined,
  }
  for (const name of TEXTS) Object.assign(place, { [name]: fields.get(name) || undefined })
  for (const name of FLAGS) place[name] = fields.has(name) || undefined
  for (const name of NUMBERS)
    place[name] = /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : undefined

  function navigate(next: Place, { replace }: { replace: boolean }): void {
    // The browser tells of a new address late. The old view's position must not overwrite it.
    if (replace && location.hash !== shown) return
    const { workspace, projectId, tab: _, ...rest } = next
    const unusual = {
      tab: tabOf(next) !== 'review' && next.tab,
      workspace: workspace !== home && workspace,
    }
    const hash = `#${addressOf('', { ...unusual, project: projectId, ...rest }).slice(1)}`
    if (hash === (location.hash || '#')) return
    history[replace ? 'replaceState' : 'pushState'](null, '', hash)
    dispatchEvent(new HashChangeEvent('hashchange'))
  }

  return [place, navigate] as const
}

function watchHash(onChange: () => void): () => void {
  addEventListener('hashchange', onChange)
  return () => removeEventListener('hashchange', onChange)
}
