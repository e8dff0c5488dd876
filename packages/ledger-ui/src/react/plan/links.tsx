import type { Project } from '@forge/projects'
import { useState } from 'react'
import type { BatchSummary, SearchReply } from '../../protocol.ts'
import { addressOf } from '../client.ts'
import { Button, Checkbox, TextField } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { useSettled } from '../hooks.ts'
import { Card, Failure, Progress, useReason } from '../parts.tsx'
import { useReply } from '../requests.ts'
import { useScope } from '../scope.ts'
import { useProjectChange } from './changes.ts'

const BATCHES_OFFERED = 6

/** Ticks link one batch to any number of tasks. */
export function Links({ project }: { project: Project }) {
  const t = useText()
  const [batch, setBatch] = useState<BatchSummary>()
  return (
    <Card title={t('linkBatch')}>
      <BatchChoice chosen={batch} onChoose={setBatch} />
      {batch && <Ticks key={batch.id} project={project} batch={batch} />}
    </Card>
  )
}

function BatchChoice(props: {
  chosen: BatchSummary | undefined
  onChoose(batch: BatchSummary): void
}) {
  const t = useText()
  const { place, refreshes } = useScope()
  const [typed, setTyped] = useState('')
  const q = useSettled(typed)
  const [older, setOlder] = useState<{ q: string; before: number }>()
  const before = older?.q === q ? older.before : undefined
  const query = { workspace: place.workspace, q, before, limit: BATCHES_OFFERED }
  // Not live: a row must not move from under the pointer.
  const loaded = useReply<SearchReply>(addressOf('/forge-search', query), {
    subject: 'batches',
    version: props.chosen ? -1 : refreshes,
  })
  const worded = useReason()
  const { batches, next } = loaded.data ?? {}
  return (
    <>
      <TextField label={t('findBatch')} type="search" value={typed} onChange={setTyped} />
      <Progress of={loaded} />
      {batches?.length === 0 && !next && <p className="dim">{t('noMatch')}</p>}
      <div className="list">
        {batches?.map((batch) => (
          <button
            type="button"
            className="item"
            key={batch.id}
            aria-current={batch.id === props.chosen?.id}
            onClick={() => props.onChoose(batch)}
          >
            <span className="batch-id">#{batch.id}</span>
            <span className="grow clipped">{worded(batch.reason)}</span>
          </button>
        ))}
        {next && (
          <Button variant="ghost" onClick={() => setOlder({ q, before: next })}>
            {t('older')}
          </Button>
        )}
      </div>
    </>
  )
}

function Ticks({
  project,
  batch: { id: batchId, reason },
}: {
  project: Project
  batch: BatchSummary
}) {
  const t = useText()
  const { change, busy, error } = useProjectChange(project)
  // A tick shows at once, and stands until the project that is shown has caught up with it.
  const [ticks, setTicks] = useState<Record<string, boolean>>({})
  const [revision, setRevision] = useState(0)
  if (!busy && project.revision >= revision && Object.keys(ticks).length > 0) setTicks({})
  const isLinked = ({ links }: Project, taskId: string) =>
    links.some((link) => link.batchId === batchId && link.taskId === taskId)

  function tick(taskId: string, on: boolean): void {
    setTicks((last) => ({ ...last, [taskId]: on }))
    void change((now) => {
      const isNews = isLinked(now, taskId) !== on
      setRevision(now.revision + Number(isNews))
      return isNews ? { action: on ? 'link' : 'unlink', taskId, batchId } : undefined
    })
  }

  return (
    <fieldset className="stack editor">
      <legend className="clipped">{t('linkTo', { id: batchId, reason })}</legend>
      {project.tasks.map(({ id, title }) => (
        <Checkbox
          key={id}
          label={title}
          value={(error ? undefined : ticks[id]) ?? isLinked(project, id)}
          onChange={(on) => tick(id, on)}
        />
      ))}
      <Failure error={error} />
    </fieldset>
  )
}
