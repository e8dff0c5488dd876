import type { Project, Task } from '@forge/projects'
import { useState } from 'react'
import {
  Button,
  Checkbox,
  Form,
  SelectField,
  TextArea,
  TextField,
  useOptions,
} from '../controls.tsx'
import { Dialog, useArmed } from '../dialog.tsx'
import { useText } from '../environment.tsx'
import { Card, Dot, Failure, Notice, Pill, Rows } from '../parts.tsx'
import { toTimeline } from '../place.ts'
import { useActions } from '../scope.ts'
import { type Update, useStored } from '../stored.ts'
import { useProjectChange } from './changes.ts'
import { type Draft, EditorFoot, useEditing, useFocusAfter } from './editing.tsx'

type Fields = Pick<Task, 'title' | 'note' | 'status' | 'archived'>

interface TaskProps {
  project: Project
  id: string
  /** Absent once somebody has deleted it. */
  task: Task | undefined
  draft: Draft<Fields> | undefined
  update: Update<Draft<Fields>>
}

export function Tasks({ project }: { project: Project }) {
  const t = useText()
  const [drafts = {}, setDrafts] = useStored<Record<string, Draft<Fields> | undefined>>(
    `tasks ${project.id}`,
  )
  const tasks = new Map(project.tasks.map((task) => [task.id, task]))
  const ids = new Set([...tasks.keys(), ...Object.keys(drafts).filter((id) => drafts[id])])
  return (
    <Card title={t('tasks')}>
      <div className="list">
        <Rows items={[...ids]}>
          {(id) => (
            <TaskRow
              key={id}
              {...{ project, id, task: tasks.get(id), draft: drafts[id] }}
              update={(change) => setDrafts((last) => ({ ...last, [id]: change(last?.[id]) }))}
            />
          )}
        </Rows>
      </div>
      <NewTask project={project} />
    </Card>
  )
}

function NewTask({ project }: { project: Project }) {
  const t = useText()
  const [title = '', setTitle] = useStored<string>(`new task ${project.id}`)
  const { change, error } = useProjectChange(project)

  // The field is free for the next title at once, and gets this one back if it was not saved.
  async function add(): Promise<void> {
    if (title.trim() === '') return
    setTitle(() => undefined)
    if (!(await change(() => ({ action: 'task_add', title }))))
      setTitle((later) => [title, later].filter(Boolean).join(' '))
  }

  return (
    <>
      <Form className="inline-form" onSubmit={add}>
        <TextField label={t('newTask')} value={title} onChange={(text) => setTitle(() => text)} />
        <Button type="submit">{t('addTask')}</Button>
      </Form>
      <Failure error={error} />
    </>
  )
}

function TaskRow(props: TaskProps) {
  const { task, draft, update } = props
  const t = useText()
  const { go } = useActions()
  const ref = useFocusAfter(draft !== undefined)
  if (draft) return <TaskForm {...props} draft={draft} />
  if (!task) return null
  const { id, title, note, status, archived } = task
  return (
    <div className="item" ref={ref}>
      <Dot tone={status} />
      <button
        type="button"
        className="link grow"
        title={t('showBatches')}
        onClick={() => go(toTimeline({ taskId: id }))}
      >
        {title}
        {note && <span className="dim prose">{note}</span>}
      </button>
      <Pill word={archived ? 'archived' : status} />
      <Button
        variant="ghost"
        aria-label={`${t('editTask')}: ${title}`}
        onClick={() => update(() => ({ base: { title, note, status, archived }, edits: {} }))}
      >
        {t('editTask')}
      </Button>
    </div>
  )
}

function TaskForm({ project, id, task, draft, update }: TaskProps & { draft: Draft<Fields> }) {
  const t = useText()
  const find = ({ tasks }: Project): Fields | undefined => tasks.find((one) => one.id === id)
  const { values, edit, save, change, error } = useEditing(project, [draft, update], find, {
    action: 'task_update',
    taskId: id,
  })
  const [isDeleting, setDeleting] = useState(false)
  const { title, note, status, archived } = values
  const close = () => update(() => undefined)

  async function finish(body: { action: string } & Record<string, unknown>): Promise<void> {
    setDeleting(false)
    if (await change(() => body)) close()
  }

  return (
    <>
      <Form
        className="stack editor"
        onSubmit={task ? save : () => finish({ action: 'task_add', title, note, status })}
        // What has been typed is not thrown away by one key.
        onEscape={() => Object.keys(draft.edits).length === 0 && close()}
      >
        {!task && <Notice tone="failed">{t('taskGone')}</Notice>}
        <div className="fields">
          <TextField
            label={t('title')}
            autoFocus
            value={title}
            onChange={(text) => edit({ title: text })}
          />
          <SelectField
            label={t('status')}
            options={useOptions(['pending', 'doing', 'done', 'blocked'])}
            value={status}
            onChange={(next) => edit({ status: next })}
          />
        </div>
        <TextArea label={t('note')} value={note} onChange={(text) => edit({ note: text })} />
        <Checkbox
          label={t('archiveTask')}
          value={archived}
          onChange={(next) => edit({ archived: next })}
        />
        <EditorFoot
          {...{ draft, update, error }}
          required={title}
          label={task ? 'save' : 'addAgain'}
        >
          {task && (
            <Button variant="ghost" onClick={() => setDeleting(true)}>
              {t('deleteTask')}
            </Button>
          )}
        </EditorFoot>
      </Form>
      {isDeleting && (
        <DeleteDialog
          title={draft.base.title}
          onClose={() => setDeleting(false)}
          onDelete={() => finish({ action: 'task_delete', taskId: id })}
        />
      )}
    </>
  )
}

function DeleteDialog({
  title,
  onClose,
  onDelete,
}: {
  title: string
  onClose(): void
  onDelete(): void
}) {
  const t = useText()
  return (
    <Dialog title={t('deleteQuestion', { title })} onClose={onClose}>
      <p className="body">{t('deleteHint')}</p>
      <footer className="row end">
        <Button onClick={onClose}>{t('cancel')}</Button>
        <Button variant="primary" disabled={!useArmed(title)} onClick={onDelete}>
          {t('reallyDelete')}
        </Button>
      </footer>
    </Dialog>
  )
}
