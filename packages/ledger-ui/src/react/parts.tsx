// The small pieces of display that every tab uses.
import { type ReactNode, useState } from 'react'
import type { BatchSummary, Check, LineTotals } from '../protocol.ts'
import type { RequestError } from './client.ts'
import { Button } from './controls.tsx'
import { useEnvironment, useText } from './environment.tsx'
import { gistOf } from './messages/causes.ts'
import { english } from './messages/en.ts'
import type { MessageKey } from './messages/index.ts'
import type { Loaded } from './requests.ts'

const ROWS_AT_ONCE = 100
const PROSE_LENGTH = 400
const PROSE_LINES = 5

/** Each word has its colour in the style sheet. */
export function Pill({ word }: { word: MessageKey }) {
  return (
    <span className="pill" data-tone={word}>
      {useText()(word)}
    </span>
  )
}

export function Dot({ tone }: { tone: string }) {
  return <span className="dot" data-tone={tone} />
}

/** A batch that only creates or only deletes is of that kind. */
export function kindOf({ kind, files }: BatchSummary) {
  const only = (['create', 'delete'] as const).find((op) => files.every((file) => file.op === op))
  return kind === 'edit' && only ? only : kind
}

/** Its colour is that of the present verdict, so a pass that has gone stale does not look like one. */
export function CheckBadge({ check }: { check: Check | undefined }) {
  const t = useText()
  if (check === undefined) return null
  const { recorded, effective, drifted } = check
  const title = drifted.length > 0 ? t('drifted', { files: drifted.join(', ') }) : t('check')
  return (
    <span className="pill" data-tone={effective} title={title}>
      {recorded === effective ? t(recorded) : `${t(recorded)}→${t(effective)}`}
    </span>
  )
}

export function timeText(iso: string, language: string): string {
  const date = new Date(iso)
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric'
  return date.toLocaleString(language, {
    year,
    month: 'short',
    day: 'numeric',
    hour: 'numeric',
    minute: '2-digit',
  })
}

export function Time({ iso }: { iso: string }) {
  return (
    <time dateTime={iso} title={iso}>
      {timeText(iso, useEnvironment().language)}
    </time>
  )
}

/** The ledger's names for those who are no session. */
const PEOPLE = new Map<string, MessageKey>([
  ['system:external', 'byHand'],
  ['forge-ledger-http', 'onThisPage'],
  ['cli', 'commandLine'],
])

export function useActorName(): (actor: string) => string {
  const t = useText()
  return (actor) => {
    const key = PEOPLE.get(actor)
    return key ? t(key) : actor
  }
}

/** A batch's reason. The one that the ledger gives to what it found is in the reader's language. */
export function useReason(): (reason: string) => string {
  const t = useText()
  return (reason) => (reason === english.changedOutside ? t('changedOutside') : reason)
}

export function Actor({ id }: { id: string }) {
  const name = useActorName()(id)
  return (
    <span className="actor clipped" title={name}>
      {name}
    </span>
  )
}

/** A person's or an agent's words, with their line breaks. A long text starts cut. */
export function Prose({ text }: { text: string }) {
  const t = useText()
  const [isOpen, setOpen] = useState(false)
  const start = text.slice(0, PROSE_LENGTH).split('\n', PROSE_LINES).join('\n')
  return (
    <span className="words">
      {isOpen || start === text ? text : `${start}…`}{' '}
      {start !== text && (
        <Button variant="ghost" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {t(isOpen ? 'showFewer' : 'showAll')}
        </Button>
      )}
    </span>
  )
}

export function totalsOf(files: readonly LineTotals[]): LineTotals {
  const sum = (count: keyof LineTotals) => files.reduce((all, file) => all + file[count], 0)
  return { added: sum('added'), deleted: sum('deleted') }
}

export function LineCounts({ added, deleted }: LineTotals) {
  return (
    <span className="line-counts">
      <span data-tone="create">+{added}</span> <span data-tone="delete">−{deleted}</span>
    </span>
  )
}

export function Notice({ tone = 'plain', children }: { tone?: string; children: ReactNode }) {
  return (
    <div className="notice" data-tone={tone} role={tone === 'failed' ? 'alert' : 'status'}>
      {children}
    </div>
  )
}

/** The page's own codes, which come with no words of the server's. */
const OWN_FAILURES: Record<string, MessageKey | undefined> = {
  OFFLINE: 'offline',
  NEVER_ARRIVED: 'neverArrived',
  OUTCOME_UNKNOWN: 'outcomeUnknown',
}

export function Failure({ error }: { error: RequestError | undefined }) {
  const t = useText()
  const { language } = useEnvironment()
  if (error === undefined) return null
  const { code = '', message } = error
  const own = OWN_FAILURES[code]
  const gist = own ? t(own) : gistOf(language, code)
  return (
    <Notice tone="failed">
      <div>
        {gist ?? message}
        {gist && !own && (
          <details>
            <summary>{t('serverWords')}</summary>
            <span lang="en">{message}</span>
          </details>
        )}
      </div>
    </Notice>
  )
}

/** Stands in for a reply that has not come, or says why it failed. */
export function Progress({ of: { data, error } }: { of: Loaded<unknown> }) {
  const t = useText()
  if (error) return <Failure error={error} />
  return data ? null : <p className="loading">{t('loading')}</p>
}

export function HowToBegin() {
  const t = useText()
  return (
    <Empty title={t('emptyLedger')}>
      <p>{t('beginWithAgent')}</p>
      <code>forge setup</code>
      <p>{t('beginWithCommand')}</p>
      <code>forge run -- npm run format</code>
    </Empty>
  )
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  )
}

export function Card({
  title,
  actions,
  children,
}: {
  title: ReactNode
  actions?: ReactNode
  children: ReactNode
}) {
  return (
    <section className="card stack">
      <header className="row">
        <h2 className="grow">{title}</h2>
        {actions}
      </header>
      {children}
    </section>
  )
}

/** Draws a long list a part at a time. */
export function Rows<Item>({
  items,
  children,
}: {
  items: readonly Item[]
  children(item: Item): ReactNode
}) {
  const t = useText()
  const [shown, setShown] = useState(ROWS_AT_ONCE)
  return (
    <>
      {items.slice(0, shown).map((item) => children(item))}
      {items.length > shown && (
        <Button onClick={() => setShown(shown * 2)}>
          {t('showMore', { n: items.length - shown })}
        </Button>
      )}
    </>
  )
}

const ICONS = {
  refresh: 'M13.5 8a5.5 5.5 0 1 1-1.7-4M12.2 1.3v3h-3',
  back: 'M13 8H3m4.5-4.5L3 8l4.5 4.5',
  up: 'm4 10 4-4 4 4',
  down: 'm4 6 4 4 4-4',
  right: 'm6 4 4 4-4 4',
  tick: 'm3 8.5 3.5 3.5L13 4.5',
  search: 'M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10Zm3.6-1.4L14 14',
}

export function Icon({ name, label }: { name: keyof typeof ICONS; label?: string }) {
  return (
    <svg
      className="icon"
      viewBox="0 0 16 16"
      role="img"
      aria-label={label}
      aria-hidden={label === undefined}
    >
      <path d={ICONS[name]} />
    </svg>
  )
}
