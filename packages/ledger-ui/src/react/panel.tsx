import {
  type RefObject,
  useEffect,
  useLayoutEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
} from 'react'
import type { ProjectReply, ProjectsReply, TimelineReply } from '../protocol.ts'
import { useAnchor } from './anchor.ts'
import { addressOf } from './client.ts'
import { useEnvironment, useText } from './environment.tsx'
import { GitTab } from './git-tab.tsx'
import { Bar } from './navigation.tsx'
import { Failure, Progress } from './parts.tsx'
import { type Place, type Tab, tabOf, viewOf } from './place.ts'
import { PlanTab } from './plan/plan-tab.tsx'
import { useReply } from './requests.ts'
import { onReviewKey } from './review/keys.ts'
import { ReviewTab } from './review/review-tab.tsx'
import { type Actions, ActionsContext, type Offer, ScopeContext } from './scope.ts'
import { TimelineTab } from './timeline-tab.tsx'
import { Undo } from './undo/undo.tsx'

export interface PanelProps {
  place: Place
  /** With `replace`, only the reader's position or a default has changed: Back should skip it. */
  onNavigate(place: Place, options: { replace: boolean }): void
  /** Shows a Back button, for a host that has none of its own. */
  onBack?: (() => void) | undefined
  /** The session to open on, once it has changed something. Default: the newest. */
  session?: string | undefined
  /** False while the host keeps the panel mounted but out of sight. */
  visible?: boolean
}

/** The ledger of one workspace, in four tabs. It fills its container, and scrolls itself. */
export function LedgerPanel({ place, onNavigate, onBack, session, visible = true }: PanelProps) {
  const t = useText()
  const { workspace, projectId } = place
  const [tab, view] = [tabOf(place), viewOf(place)]
  const { data, refresh, chosen, error, projectsError } = useWorkspaceData(place, visible)
  const [offer, setOffer] = useState<Offer>()
  const scroller = useRef<HTMLDivElement>(null)

  const latest = useRef({ place, onNavigate })
  latest.current = { place, onNavigate }
  const move = (change: Partial<Place>, replace: boolean) => {
    latest.current.place = { ...latest.current.place, ...change }
    latest.current.onNavigate(latest.current.place, { replace })
  }
  const field = tab === 'review' ? 'at' : tab === 'timeline' ? 'row' : undefined
  const flush = useAnchor(scroller, view, field && place[field], (anchor) => {
    if (field) move({ [field]: anchor }, true)
  })
  const actions = useMemo<Actions>(
    () => ({
      ...{ workspace, refresh, offer: setOffer },
      go(change, { replace = false } = {}) {
        if (!replace) flush.current?.()
        move(change, replace)
      },
    }),
    [workspace],
  )

  useLayoutEffect(() => {
    // The control that led here may be gone, and the keys should go on working.
    if (document.activeElement === document.body) scroller.current?.focus({ preventScroll: true })
  }, [view])

  useKeys(scroller, tab, visible)

  return (
    <ActionsContext.Provider value={actions}>
      <ScopeContext.Provider value={{ ...data, place, visible }}>
        <section
          className="scroller"
          ref={scroller}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll only what has the focus.
          tabIndex={0}
          aria-label={t('ledger')}
        >
          <div>
            <Bar onBack={onBack} />
            <div className="panel stack" role="tabpanel" aria-label={t(tab)} key={workspace}>
              <Failure error={error ?? (tab === 'plan' ? projectsError : undefined)} />
              {tab === 'review' && <ReviewTab preferred={session} />}
              {tab === 'timeline' && <TimelineTab />}
              {tab === 'plan' && projectId !== undefined && !error && <Progress of={chosen} />}
              {tab === 'plan' && <PlanTab key={projectId} />}
              {tab === 'git' && <GitTab />}
            </div>
          </div>
        </section>
        <Undo key={workspace} offer={offer} onOffer={setOffer} />
      </ScopeContext.Provider>
    </ActionsContext.Provider>
  )
}

/** The keys work anywhere in the panel, and while nothing has the focus, but not in a field or a dialog. */
function useKeys(ref: RefObject<HTMLElement>, tab: Tab, visible: boolean): void {
  useEffect(() => {
    const scroller = ref.current
    if (!scroller || !visible) return
    const onKeyDown = (event: KeyboardEvent) => {
      const { key, altKey, ctrlKey, metaKey } = event
      const target = event.target as Element
      const isOurs = target === document.body || scroller.closest('.forge')?.contains(target)
      const isTaken = target.closest('dialog, textarea, select, input:not([type=checkbox])')
      if (!isOurs || isTaken || altKey || ctrlKey || metaKey) return
      if (key === '/') scroller.querySelector<HTMLElement>('.search input')?.focus()
      else if (tab !== 'review' || !onReviewKey(key, scroller)) return
      event.preventDefault()
    }
    document.addEventListener('keydown', onKeyDown)
    return () => document.removeEventListener('keydown', onKeyDown)
  }, [ref, tab, visible])
}

/** Polls two cheap replies. The costly ones are fetched only when those have changed. */
function useWorkspaceData(place: Place, visible: boolean) {
  const { workspace, projectId } = place
  const { client } = useEnvironment()
  const [refreshes, refresh] = useReducer((count: number) => count + 1, 0)
  useEffect(() => {
    // The person may have edited files elsewhere, which the next poll then shows.
    const catchUp = () => client.post('/forge-sessions', { workspace }).catch(() => undefined)
    const onReturn = () => {
      if (document.hidden) return
      refresh()
      void catchUp()
    }
    if (!visible) return
    const unmounted = new AbortController()
    const first = setTimeout(catchUp, 1000)
    document.addEventListener('visibilitychange', onReturn, { signal: unmounted.signal })
    window.addEventListener('focus', onReturn, { signal: unmounted.signal })
    return () => {
      unmounted.abort()
      clearTimeout(first)
    }
  }, [client, workspace, visible])

  const polling = { version: refreshes, live: visible }
  const head = useReply<TimelineReply>(addressOf('/forge-ledger', { workspace, limit: 1 }), polling)
  const list = useReply<ProjectsReply>(addressOf('/forge-projects', { workspace }), polling)
  const projects = list.data?.projects
  const project = projects?.find(({ id }) => id === projectId)

  const newest = head.data && (head.data.batches[0]?.id ?? 0)
  const state = head.data && `${newest} ${head.data.generation} ${head.data.verification.revision}`
  const version = `${refreshes} ${visible} ${state} ${project?.updatedAt}`
  const chosen = useReply<ProjectReply>(
    tabOf(place) === 'plan' && projectId
      ? addressOf('/forge-projects', { workspace, projectId })
      : undefined,
    { version },
  )
  const data = { newest, version, refreshes, projects, project, overview: chosen.data?.overview }
  return { data, refresh, chosen, error: head.error, projectsError: list.error }
}
