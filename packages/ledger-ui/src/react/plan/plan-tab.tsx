import type { Overview, Project } from '@forge/projects'
import { Button, Form, SelectField, TextField, useOptions } from '../controls.tsx'
import { useText } from '../environment.tsx'
import { Actor, Card, Dot, Empty, LineCounts, Pill, Rows, Time } from '../parts.tsx'
import { toProject, toReview, toTimeline } from '../place.ts'
import { useActions, useScope } from '../scope.ts'
import { type Update, useStored } from '../stored.ts'
import { type Draft, EditorFoot, useEditing, useFocusAfter } from './editing.tsx'
import { Links } from './links.tsx'
import { Reports } from './reports.tsx'
import { Tasks } from './tasks.tsx'

const TODO_WORDS: Record<string, 'doing' | 'done'> = { in_progress: 'doing', completed: 'done' }

export function PlanTab() {
  const { place, project, overview } = useScope()
  if (place.projectId === undefined) return <NewestPlan />
  if (project === undefined || overview === undefined) return null
  return (
    <>
      <Summary project={project} overview={overview} />
      <div className="columns">
        <div className="stack">
          <Tasks project={project} />
          {project.tasks.length > 0 && <Links project={project} />}
        </div>
        <div className="stack">
          <Reports project={project} />
          {overview.actors.length > 0 && <Contributors actors={overview.actors} />}
          <OriginalTodos project={project} />
        </div>
      </div>
    </>
  )
}

function NewestPlan() {
  const t = useText()
  const { projects } = useScope()
  const { go } = useActions()
  if (projects === undefined) return null
  const plan = projects.find(({ todoSource }) => todoSource)
  if (plan === undefined)
    return (
      <Empty title={t('noPlan')}>
        <p>{t('noPlanHint')}</p>
      </Empty>
    )
  return (
    <Card
      title={plan.name}
      actions={<Button onClick={() => go(toProject(plan.id, 'plan'))}>{t('choosePlan')}</Button>}
    >
      <div className="list">
        {plan.tasks
          .filter(({ archived }) => !archived)
          .map(({ id, title, status }) => (
            <Step key={id} title={title} status={status} />
          ))}
      </div>
      <p className="dim">{t('planHint')}</p>
    </Card>
  )
}

function Step({ title, status }: Pick<Project['tasks'][number], 'title' | 'status'>) {
  return (
    <div className="item">
      <Dot tone={status} />
      <span className="grow">{title}</span>
      <Pill word={status} />
    </div>
  )
}

type Fields = Pick<Project, 'name' | 'status'>

function ProjectForm(props: {
  project: Project
  draft: Draft<Fields>
  update: Update<Draft<Fields>>
}) {
  const { project, draft, update } = props
  const t = useText()
  const { values, edit, save, error } = useEditing<Fields>(project, [draft, update], (now) => now, {
    action: 'update',
  })
  const close = () => update(() => undefined)
  return (
    <Form className="stack editor" onSubmit={save} onEscape={close}>
      <div className="fields">
        <TextField
          label={t('name')}
          autoFocus
          value={values.name}
          onChange={(name) => edit({ name })}
        />
        <SelectField
          label={t('projectStatus')}
          options={useOptions(['active', 'review', 'accepted', 'archived'])}
          value={values.status}
          onChange={(status) => edit({ status })}
        />
      </div>
      <EditorFoot {...{ draft, update, error }} required={values.name} />
    </Form>
  )
}

function Summary({ project, overview }: { project: Project; overview: Overview }) {
  const t = useText()
  const { go } = useActions()
  const [draft, update] = useStored<Draft<Fields>>(`project ${project.id}`)
  const ref = useFocusAfter(draft !== undefined)
  const { name, tasks, status, revision, updatedAt } = project
  const { added, deleted, unavailable } = overview.lineChanges
  const metrics = {
    tasksDone: `${tasks.filter((task) => task.status === 'done').length} / ${tasks.length}`,
    batches: overview.batches,
    changedFiles: overview.files.length,
    lines: <LineCounts added={added} deleted={deleted} />,
  }
  return (
    <Card
      title={name}
      actions={
        <div className="row tight" ref={ref}>
          <Button variant="ghost" onClick={() => go(toReview({}))}>
            {t('changedFiles')}
          </Button>
          {!draft && (
            <Button
              variant="ghost"
              onClick={() => update(() => ({ base: { name, status }, edits: {} }))}
            >
              {t('editProject')}
            </Button>
          )}
        </div>
      }
    >
      <div className="row facts">
        <Pill word={status} />
        <span>{t('revision', { n: revision })}</span>
        <Time iso={updatedAt} />
      </div>
      {draft && <ProjectForm {...{ project, draft, update }} />}
      <dl className="metrics">
        {(Object.keys(metrics) as (keyof typeof metrics)[]).map((metric) => (
          <div key={metric}>
            <dt>{t(metric)}</dt>
            <dd>{metrics[metric]}</dd>
          </div>
        ))}
      </dl>
      {unavailable > 0 && <p className="dim">{t('uncounted', { n: unavailable })}</p>}
    </Card>
  )
}

function Contributors({ actors }: Pick<Overview, 'actors'>) {
  const t = useText()
  const { go } = useActions()
  return (
    <Card title={t('contributors')}>
      <div className="list">
        <Rows items={actors}>
          {({ actor, batches }) => (
            <button
              type="button"
              className="item"
              key={actor}
              onClick={() => go(toTimeline({ actor }))}
            >
              <span className="grow">
                <Actor id={actor} />
              </span>
              <span className="dim">{t('batchCount', { n: batches })}</span>
            </button>
          )}
        </Rows>
      </div>
    </Card>
  )
}

function OriginalTodos({ project: { todoSource } }: { project: Project }) {
  const t = useText()
  if (todoSource === undefined) return null
  return (
    <details className="card">
      <summary>
        {t('originalTodos')}{' '}
        <span className="dim">
          <Time iso={todoSource.capturedAt} />
        </span>
      </summary>
      {[...todoSource.todos.entries()].map(([position, { content, status }]) => (
        <Step key={position} title={content} status={TODO_WORDS[status] ?? 'pending'} />
      ))}
    </details>
  )
}
