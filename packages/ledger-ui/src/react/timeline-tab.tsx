import { useEffect } from 'react'
import type { SearchReply } from '../protocol.ts'
import { BatchRow } from './batch-row.tsx'
import { addressOf } from './client.ts'
import { Button, Checkbox, Select, useOptions } from './controls.tsx'
import { useText } from './environment.tsx'
import { Empty, HowToBegin, Notice, Progress, useActorName } from './parts.tsx'
import { type Filters, filtersOf, toReview, toTimeline, viewOf } from './place.ts'
import { useReply } from './requests.ts'
import { useActions, useScope } from './scope.ts'

const PAGE = 50

export function TimelineTab() {
  const { place, newest } = useScope()
  const bound = place.pages?.split(',').at(-1)
  if (newest === 0) return <HowToBegin />
  return (
    <>
      <FilterRow />
      <Batches key={viewOf(place)} before={bound ? Number(bound) : place.top} found={0} isFirst />
    </>
  )
}

/** A search comes in steps, each of which draws the next until the page is full. */
function Batches(props: { before: number | undefined; found: number; isFirst?: boolean }) {
  const { before, found, isFirst } = props
  const t = useText()
  const { place, version, refreshes } = useScope()
  const { go } = useActions()
  const { workspace, projectId, q, row, top, pages } = place
  const query = { workspace, projectId, ...filtersOf(place), before, limit: PAGE - found }
  // A search is too costly to repeat for every new batch.
  const freshness = { subject: 'page', version: q ? refreshes : version }
  const loaded = useReply<SearchReply>(addressOf('/forge-search', query), freshness)
  const { batches = [], next, total, unsearched = 0 } = loaded.data ?? {}

  // Away from the top, new batches would push the reader's rows off the page.
  const pinned = row && !pages && !q ? (top ?? (batches[0] && batches[0].id + 1)) : undefined
  useEffect(() => {
    if (isFirst && loaded.data && pinned !== top) go({ top: pinned }, { replace: true })
  })

  if (!loaded.data) {
    if (isFirst || loaded.error) return <Progress of={loaded} />
    return <p className="loading">{t('searching', { id: before ?? 0 })}</p>
  }
  const count = found + batches.length
  return (
    <>
      {total !== undefined && (
        <p className="dim" role="status">
          {t('batchCount', { n: total })}
        </p>
      )}
      {batches.map((batch) => (
        <div className="card entry" key={batch.id} data-anchor={`b${batch.id}`}>
          <BatchRow batch={batch} withPrompt />
        </div>
      ))}
      {unsearched > 0 && <Notice tone="stale">{t('unsearched', { n: unsearched })}</Notice>}
      {next && count < PAGE ? (
        <Batches before={next} found={count} />
      ) : (
        <End count={count} next={next} />
      )}
    </>
  )
}

function End({ count, next }: { count: number; next: number | undefined }) {
  const t = useText()
  const { place } = useScope()
  const { go } = useActions()
  const bounds = place.pages?.split(',') ?? []
  const turnTo = (pages: (string | number)[]) =>
    go({ pages: pages.join() || undefined, top: undefined, row: undefined })
  if (bounds.length === 0 && !next) return count === 0 && <Empty title={t('noMatch')} />
  return (
    <div className="row spread">
      <Button disabled={bounds.length === 0} onClick={() => turnTo(bounds.slice(0, -1))}>
        {t('newer')}
      </Button>
      <span className="dim">{t('page', { n: bounds.length + 1 })}</span>
      <Button disabled={!next} onClick={() => next && turnTo([...bounds, next])}>
        {t('older')}
      </Button>
    </div>
  )
}

function FilterRow() {
  const t = useText()
  const { place, project } = useScope()
  const { go } = useActions()
  const nameOf = useActorName()
  const filter = (change: Filters) => go(toTimeline({ ...filtersOf(place), ...change }))
  const chips = {
    actor: place.actor && nameOf(place.actor),
    file: place.file,
    taskId: place.taskId && (project?.tasks.find(({ id }) => id === place.taskId)?.title ?? '…'),
  }
  return (
    <div className="row">
      <Select
        label={t('kind')}
        options={[['', t('anyKind')], ...useOptions(['edit', 'rollback', 'external'])]}
        value={place.kind}
        onChange={(kind) => filter({ kind: kind || undefined })}
      />
      {place.projectId === undefined && (
        <Checkbox
          label={t('unassigned')}
          value={place.unassigned}
          onChange={(on) => filter({ unassigned: on || undefined })}
        />
      )}
      {(['actor', 'file', 'taskId'] as const).map(
        (name) =>
          chips[name] && (
            <button
              type="button"
              className="pill"
              data-tone="edit"
              key={name}
              title={t('removeFilter')}
              onClick={() => filter({ [name]: undefined })}
            >
              {t(name)}: {chips[name]} ×
            </button>
          ),
      )}
      <span className="grow" />
      <Button variant="ghost" onClick={() => go(toReview({ since: 0 }))}>
        {t('reviewAll')}
      </Button>
    </div>
  )
}
