import type { Project } from '@forge/projects'
import { useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { ProjectsReply } from '../protocol.ts'
import { addressOf } from './client.ts'
import { Button, Form, SegmentedTabs, SelectField, TextField, useOptions } from './controls.tsx'
import { Dialog } from './dialog.tsx'
import { useText } from './environment.tsx'
import { useSettled } from './hooks.ts'
import { Failure, Icon, Notice, Pill, Progress, Rows } from './parts.tsx'
import { filtersOf, TABS, tabOf, toProject, toTimeline } from './place.ts'
import { useReply, useSender } from './requests.ts'
import { useActions, useScope } from './scope.ts'

/** The tabs and the search box, which stay in sight. The rarer ways to get somewhere are a click away. */
export function Bar({ onBack }: { onBack?: (() => void) | undefined }) {
  const t = useText()
  const { place, project } = useScope()
  const { go, refresh } = useActions()
  const [open, setOpen] = useState(false)
  const ref = useRef<HTMLElement>(null)
  useLayoutEffect(() => {
    const bar = ref.current
    const scroller = bar?.closest<HTMLElement>('.scroller')
    if (!bar || !scroller) return
    // Whatever else sticks must know how much room is left.
    const observer = new ResizeObserver(() => {
      scroller.style.setProperty('--bar', `${bar.offsetHeight}px`)
      scroller.style.setProperty('--room', `${scroller.clientHeight - bar.offsetHeight}px`)
    })
    for (const box of [bar, scroller]) observer.observe(box)
    return () => observer.disconnect()
  }, [])
  return (
    <nav className="bar" ref={ref} aria-label={t('ledger')}>
      {onBack && <IconButton icon="back" label={t('back')} onClick={onBack} />}
      <SegmentedTabs
        label={t('ledger')}
        options={useOptions(TABS).map(([tab, text]) => [
          tab,
          tab === 'review' ? t('reviewTab') : text,
        ])}
        value={tabOf(place)}
        onChange={(tab) => go({ tab })}
      />
      <SearchBox />
      <Button aria-haspopup="dialog" title={t('projects')} onClick={() => setOpen(true)}>
        <span className="clipped project-name">{project?.name ?? t('projects')}</span>
      </Button>
      <IconButton icon="refresh" label={t('refresh')} onClick={refresh} />
      {open && (
        <Dialog title={t('projects')} onClose={() => setOpen(false)}>
          <div className="stack body">
            <Choices onDone={() => setOpen(false)} />
            <NewProject onDone={() => setOpen(false)} />
            <ProjectSearch onDone={() => setOpen(false)} />
          </div>
          <footer className="row end">
            <Button onClick={() => setOpen(false)}>{t('close')}</Button>
          </footer>
        </Dialog>
      )}
    </nav>
  )
}

function IconButton(props: { icon: 'back' | 'refresh'; label: string; onClick(): void }) {
  const { icon, label, onClick } = props
  return (
    <Button aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </Button>
  )
}

function SearchBox() {
  const t = useText()
  const { place } = useScope()
  const { go } = useActions()
  const [typed, setTyped] = useState<string>()
  const settled = useSettled(typed)

  function search(text: string): void {
    // One search is one step of Back, however many letters it has.
    const replace = tabOf(place) === 'timeline' && place.q !== undefined
    go(toTimeline({ ...filtersOf(place), q: text || undefined }), { replace })
    setTyped(undefined)
  }
  useEffect(() => {
    if (settled !== undefined && settled === typed) search(settled)
  }, [settled, typed])

  return (
    <Form className="search" onSubmit={() => search(typed ?? place.q ?? '')}>
      <Icon name="search" />
      <input
        className="input"
        type="search"
        maxLength={1000}
        aria-label={t('search')}
        placeholder={t('searchHint')}
        value={typed ?? place.q ?? ''}
        onChange={(event) => setTyped(event.target.value)}
      />
    </Form>
  )
}

interface Step {
  onDone(): void
}

/** Arrow keys change a list's value, so nothing happens before Show. */
function Choices({ onDone }: Step) {
  const t = useText()
  const { place, projects = [] } = useScope()
  const { go } = useActions()
  const { data } = useReply<{ workspaces: string[] }>('/forge-workspaces')
  const [workspace, setWorkspace] = useState(place.workspace)
  const [projectId, setProjectId] = useState(place.projectId ?? '')
  const roots = [...new Set([place.workspace, ...(data?.workspaces ?? [])])].sort()
  const own = workspace === place.workspace ? projects : []

  function show(): void {
    const chosen = own.find(({ id }) => id === projectId)
    go({ workspace, ...toProject(chosen?.id, tabOf(place)) })
    onDone()
  }

  return (
    <Form onSubmit={show}>
      <SelectField
        label={t('workspace')}
        options={roots.map((root) => [root, root])}
        value={workspace}
        onChange={setWorkspace}
      />
      <div className="inline-form">
        <SelectField
          label={t('project')}
          options={[['', t('allChanges')], ...own.map(({ id, name }) => [id, name] as const)]}
          value={projectId}
          onChange={setProjectId}
        />
        <Button type="submit">{t('show')}</Button>
      </div>
    </Form>
  )
}

function NewProject({ onDone }: Step) {
  const t = useText()
  const { workspace, go, refresh } = useActions()
  const [name, setName] = useState('')
  const { send, busy, error } = useSender()

  async function create(): Promise<void> {
    const reply = await send<{ project: Project }>('/forge-projects', {
      action: 'create',
      workspace,
      name,
    })
    if (reply === undefined) return
    refresh()
    go(toProject(reply.project.id, 'plan'))
    onDone()
  }

  return (
    <>
      <Form className="inline-form" onSubmit={create}>
        <TextField label={t('newProject')} value={name} onChange={setName} readOnly={busy} />
        <Button type="submit" disabled={busy || name.trim() === ''}>
          {t('createProject')}
        </Button>
      </Form>
      <Failure error={error} />
    </>
  )
}

function ProjectSearch({ onDone }: Step) {
  const t = useText()
  const { go } = useActions()
  const [query, setQuery] = useState('')
  const address = addressOf('/forge-projects', { query: useSettled(query) })
  const found = useReply<ProjectsReply>(address, { subject: 'projects' })
  const { projects, unreadable } = found.data ?? {}

  function choose({ id, workspace }: Project): void {
    go({ workspace, ...toProject(id, 'plan') })
    onDone()
  }

  return (
    <>
      <TextField label={t('searchProjects')} type="search" value={query} onChange={setQuery} />
      <Progress of={found} />
      {unreadable && (
        <Notice tone="stale">{t('projectsUnreadable', { names: unreadable.join(', ') })}</Notice>
      )}
      {projects?.length === 0 && <p className="dim">{t('noProjects')}</p>}
      <div className="list">
        <Rows items={projects ?? []}>
          {(project) => (
            <button type="button" className="item" key={project.id} onClick={() => choose(project)}>
              <span className="grow">
                {project.name} <span className="dim">{project.workspace}</span>
              </span>
              <Pill word={project.status} />
            </button>
          )}
        </Rows>
      </div>
    </>
  )
}
