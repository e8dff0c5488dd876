import type { Project, Report } from '@forge/projects'
import { useState } from 'react'
import type { EvidenceReply } from '../../protocol.ts'
import { addressOf } from '../client.ts'
import { Button, Form, SelectField, TextArea, useOptions } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { Actor, Card, Failure, Pill, Progress, Rows, Time } from '../parts.tsx'
import { toReview } from '../place.ts'
import { useReply } from '../requests.ts'
import { useActions } from '../scope.ts'
import { useStored } from '../stored.ts'
import { useProjectChange } from './changes.ts'

/** A draft, since any other report also sets the project's status. */
const BLANK = { conclusion: '', issues: '', status: 'draft' as Report['status'] }

export function Reports({ project }: { project: Project }) {
  return (
    <Card title={useText()('reports')}>
      <ReportForm project={project} />
      <Rows items={project.reports.toReversed()}>
        {(report) => <ReportView key={report.id} project={project} report={report} />}
      </Rows>
    </Card>
  )
}

function ReportForm({ project }: { project: Project }) {
  const t = useText()
  const [draft = BLANK, update] = useStored<typeof BLANK>(`report ${project.id}`)
  const setDraft = (next: typeof BLANK) => update(() => next)
  const { change, busy, error } = useProjectChange(project)

  async function submit(): Promise<void> {
    if (busy || draft.conclusion.trim() === '') return
    const issues = draft.issues
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
    // What was typed meanwhile stays.
    if (await change(() => ({ action: 'report', ...draft, issues })))
      update((last) => (last === draft ? undefined : last))
  }

  return (
    <Form onSubmit={submit}>
      <TextArea
        label={t('conclusion')}
        value={draft.conclusion}
        onChange={(conclusion) => setDraft({ ...draft, conclusion })}
      />
      <TextArea
        label={t('issues')}
        value={draft.issues}
        onChange={(issues) => setDraft({ ...draft, issues })}
      />
      <div className="inline-form">
        <SelectField
          label={t('status')}
          options={useOptions(['draft', 'review', 'accepted'])}
          value={draft.status}
          onChange={(status) => setDraft({ ...draft, status })}
        />
        <Button type="submit" variant="primary">
          {t('submitReport')}
        </Button>
      </div>
      {draft.status !== 'draft' && draft.status !== project.status && (
        <p className="dim">{t('setsStatus', { status: t(draft.status) })}</p>
      )}
      <Failure error={error} />
    </Form>
  )
}

function ReportView({ project, report }: { project: Project; report: Report }) {
  const t = useText()
  const [open, setOpen] = useState(false)
  const { id, status, conclusion, issues, submitter, revision, createdAt, evidence } = report
  return (
    <article className="stack report">
      <div className="row facts">
        <Pill word={status} />
        <Time iso={createdAt} />
        <Actor id={submitter} />
        <span>{t('revision', { n: revision })}</span>
      </div>
      <p className="prose">{conclusion}</p>
      {issues.length > 0 && (
        <ul>
          {[...new Set(issues)].map((issue) => (
            <li key={issue}>{issue}</li>
          ))}
        </ul>
      )}
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          {t('evidence')} <span className="dim">{t('batchCount', { n: evidence.batches })}</span>
        </summary>
        {open && <FrozenBatches project={project} reportId={id} />}
      </details>
    </article>
  )
}

function FrozenBatches({ project, reportId }: { project: Project; reportId: string }) {
  const { go } = useActions()
  const query = { workspace: project.workspace, projectId: project.id, reportId }
  const loaded = useReply<EvidenceReply>(addressOf('/forge-projects', query))
  return (
    <div className="list">
      <Progress of={loaded} />
      <Rows items={loaded.data?.evidence.batches ?? []}>
        {({ id, reason }) => (
          <button
            type="button"
            className="item"
            key={id}
            onClick={() => go(toReview({ batch: id }))}
          >
            <span className="batch-id">#{id}</span>
            <span className="grow">{reason}</span>
          </button>
        )}
      </Rows>
    </div>
  )
}
