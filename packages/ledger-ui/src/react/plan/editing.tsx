// Editing some fields of a record that others may be editing too.
import type { Project } from '@forge/projects'
import { type ReactNode, useEffect, useRef } from 'react'
import type { RequestError } from '../client.ts'
import { Button } from '../controls.tsx'
import { useText } from '../environment.tsx'
import type { MessageKey } from '../messages/index.ts'
import { Failure } from '../parts.tsx'
import type { Update } from '../stored.ts'
import { changedByOthers, useProjectChange } from './changes.ts'

export interface Draft<Fields> {
  /** The record as the person last saw it. */
  base: Fields
  /** Only the fields that were touched, so that saving keeps what others did to the rest. */
  edits: Partial<Fields>
  /** What others have put in those fields. Nothing is saved until the person has chosen. */
  theirs?: Partial<Fields> | undefined
}

/** `find` gives the record in a project, and `action` is what saves it. */
export function useEditing<Fields extends object>(
  project: Project,
  [draft, update]: [Draft<Fields>, Update<Draft<Fields>>],
  find: (project: Project) => Fields | undefined,
  action: { action: string } & Record<string, unknown>,
) {
  const { change, busy, error } = useProjectChange(project)

  async function save(): Promise<void> {
    const { base, edits: sent } = draft
    if (busy || draft.theirs) return
    if (Object.keys(sent).length === 0) return update(() => undefined)
    const saved = await change((now) => {
      const record = find(now)
      const theirs = record && changedByOthers(sent, base, record)
      if (theirs) update((last) => last && { ...last, theirs })
      return record && !theirs ? { ...action, ...sent } : undefined
    })
    if (saved === undefined) return
    // What was typed meanwhile stays, with its editor.
    update((last) => {
      const later = Object.entries(last?.edits ?? {}).filter(
        ([name, value]) => sent[name as keyof Fields] !== value,
      )
      if (!last || later.length === 0) return undefined
      return {
        base: { ...last.base, ...sent },
        edits: Object.fromEntries(later) as Partial<Fields>,
      }
    })
  }

  return {
    ...{ save, change, busy, error },
    values: { ...draft.base, ...draft.edits },
    edit: (more: Partial<Fields>) =>
      update((last) => last && { ...last, edits: { ...last.edits, ...more } }),
  }
}

/** The end of an editor: why it was not saved, Save and Cancel, and then `children`. */
export function EditorFoot<Fields extends object>(props: {
  draft: Draft<Fields>
  update: Update<Draft<Fields>>
  error: RequestError | undefined
  /** The text that must not be blank. */
  required: string
  label?: MessageKey
  children?: ReactNode
}) {
  const { draft, update, error, required, label = 'save', children } = props
  const t = useText()
  return (
    <>
      <Theirs draft={draft} update={update} />
      <Failure error={error} />
      <div className="row">
        <Button
          type="submit"
          variant="primary"
          disabled={required.trim() === '' || draft.theirs !== undefined}
        >
          {t(label)}
        </Button>
        <Button onClick={() => update(() => undefined)}>{t('cancel')}</Button>
        <span className="grow" />
        {children}
      </div>
    </>
  )
}

/** Shows what the other person wrote. Either choice takes note of just that text, and no later one. */
function Theirs<Fields extends object>(props: {
  draft: Draft<Fields>
  update: Update<Draft<Fields>>
}) {
  const { draft, update } = props
  const t = useText()
  const { theirs } = draft
  if (!theirs) return null
  const choose = (isMine: boolean) =>
    update(
      (last) =>
        last && {
          base: { ...last.base, ...theirs },
          edits: isMine ? last.edits : { ...last.edits, ...theirs },
        },
    )
  return (
    <div className="notice stack theirs" data-tone="stale" role="alert">
      <strong>{t('changedByOthers')}</strong>
      {Object.entries(theirs).map(([name, value]) => (
        <p className="prose" key={name}>
          {t(name as MessageKey)}: {name === 'status' ? t(value as MessageKey) : String(value)}
        </p>
      ))}
      <div className="row">
        <Button onClick={() => choose(true)}>{t('keepMine')}</Button>
        <Button onClick={() => choose(false)}>{t('takeTheirs')}</Button>
      </div>
    </div>
  )
}

/** When an editor closes, its focus goes to the last button of what takes its place. */
export function useFocusAfter(isEditing: boolean) {
  const ref = useRef<HTMLDivElement>(null)
  const wasEditing = useRef(isEditing)
  useEffect(() => {
    if (wasEditing.current && !isEditing && document.activeElement === document.body)
      [...(ref.current?.querySelectorAll('button') ?? [])].at(-1)?.focus()
    wasEditing.current = isEditing
  }, [isEditing])
  return ref
}
