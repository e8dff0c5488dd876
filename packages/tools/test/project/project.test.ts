import { mirrorTodos } from '@forge/workspace'
import { expect, it } from 'vitest'
import { recordedWorkspace } from '../ledger/support.ts'

async function withTask() {
  const space = recordedWorkspace()
  const projectId = (await space.project({ action: 'create', name: 'Ship it' })).project.id
  let revision = 1
  const change = (action, args) =>
    space.project({ action, projectId, revision: revision++, ...args })
  const taskId = (await change('task_add', { title: 'First', note: 'a note' })).task.id
  return { ...space, projectId, taskId, change }
}

const nextCursor = (value) => value.payload.nextCursor
const batches = async (space, filter) =>
  (await space.call('ff_history', filter)).value.items.map((item) => item.batch)

it('counts attributed and linked batches once, and leaves the rest unassigned', async () => {
  const space = await withTask()
  const { projectId, taskId } = space
  await space.commit({ a: '1\n2\n' }, { projectId, taskId })
  await space.commit({ a: '1\n3\n', image: '\0' })
  await space.commit({ b: '1' })
  for (const batchId of [1, 2]) await space.change('link', { taskId, batchId })

  expect(await batches(space, { projectId, taskId })).toEqual([2, 1])
  expect(await batches(space, { unassigned: true })).toEqual([3])
  expect((await space.project({ action: 'overview', projectId })).overview).toMatchObject({
    ...{ batches: 2, tasks: 1, actors: 1, files: 2 },
    lineChanges: { added: 3, deleted: 1, unavailable: 1 },
  })

  await space.change('task_delete', { taskId })
  expect(await batches(space, { projectId })).toEqual([1])
})

it('refuses an unknown or archived attribution before writing', async () => {
  const space = await withTask()
  const { projectId, taskId } = space
  await space.change('task_update', { taskId, archived: true })
  for (const [attribution, code] of [
    [{ projectId: 'x' }, 'UNKNOWN_PROJECT'],
    [{ taskId }, 'BAD_ARGUMENTS'],
    [{ projectId, taskId: 'x' }, 'UNKNOWN_TASK'],
    [{ projectId, taskId }, 'ARCHIVED'],
  ]) {
    const call = { action: 'create', path: 'a', content: '1', reason: 'test', ...attribution }
    expect((await space.refusal('ff_file', call)).code).toBe(code)
  }
  expect(await batches(space, {})).toEqual([])
})

it('gives the payload as its text, clears a note with an empty one, and drops filler', async () => {
  const space = await withTask()
  const { projectId, taskId } = space
  expect((await space.change('task_update', { taskId, note: '', title: '' })).task).toMatchObject({
    title: 'First',
    note: '',
  })

  const filler = {
    revision: 0,
    note: '',
    issues: [],
    archived: false,
    limit: 20,
    detail: 'summary',
  }
  const { value, text } = await space.call('ff_project', { action: 'get', projectId, ...filler })
  expect(JSON.parse(text)).toEqual(value.payload)
  expect(value).toMatchObject({
    ok: true,
    action: 'get',
    payload: { project: { revision: 3, tasks: { pending: 1 } } },
  })
})

it.each([
  [{ action: 'update', revision: 1, name: 'x' }, 'at revision 2'],
  [{ action: 'update', name: 'x' }, 'revision'],
  [{ action: 'update', revision: 2 }, 'at least one'],
  [{ action: 'update', revision: 2, status: 'done' }, 'active, review'],
  [{ action: 'update', revision: 2, status: 'accepted' }, 'every task done'],
  [{ action: 'task_add', revision: 2, title: 'x'.repeat(20_001) }, '20000'],
  [{ action: 'task_add', revision: 2, title: 'x', limit: 5 }, 'limit'],
  [{ action: 'report', revision: 2, conclusion: 'x', status: 'draft' }, 'issues'],
  [{ action: 'get', detail: 'evidence' }, 'reportId'],
  [{ action: 'get', detail: 'tasks', reportId: 'x' }, 'reportId'],
  [{ action: 'get', workspace: 'relative' }, 'absolute'],
])('refuses, changing nothing (%#)', async (args, cause) => {
  const { projectId, ...space } = await withTask()
  expect((await space.refusal('ff_project', { projectId, ...args })).text).toContain(cause)
  expect((await space.project({ action: 'get', projectId })).project.revision).toBe(2)
})

it('pages long records, and keeps a cursor on evidence whatever happens later', async () => {
  const space = await withTask()
  const { projectId } = space
  await space.commit(Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`f${n}`, 'x'])), {
    projectId,
  })
  const conclusion = '"😀'.repeat(6000)
  const { report } = await space.change('report', { conclusion, issues: [], status: 'review' })
  const get = { action: 'get', projectId, reportId: report.id }
  expect(report).toMatchObject({ truncated: ['conclusion'], evidence: { batches: 1, nodes: 60 } })

  const pages = await space.pages('ff_project', { ...get, detail: 'record' }, nextCursor)
  expect(JSON.parse(pages.map((page) => page.payload.text).join('')).conclusion).toBe(conclusion)

  const first = await space.project({ ...get, detail: 'evidence' })
  await space.change('update', { name: 'Renamed' })
  const second = await space.project({ ...get, detail: 'evidence', cursor: first.nextCursor })
  expect(second.offset).toBe(first.text.length)
})

it('ends a cursor on tasks when a todo changes them', async () => {
  const space = recordedWorkspace()
  const mirror = (callId, status) => {
    const todos = ['a', 'b'].map((content) => ({ content, status }))
    return mirrorTodos(space.forge.context(), { sessionId: 's', callId, todos })
  }
  const get = { action: 'get', ...(await mirror('1', 'pending')), detail: 'tasks', limit: 1 }
  const cursor = (await space.project(get)).nextCursor
  await mirror('2', 'completed')
  expect((await space.refusal('ff_project', { ...get, cursor })).code).toBe('CURSOR_STALE')
})

it('lists another workspace’s projects only where the caller may read it', async () => {
  const theirs = await withTask()
  const mine = recordedWorkspace({}, { dataDir: theirs.dataDir })
  const list = { action: 'list', query: 'FIRST' }

  expect((await mine.project(list)).total).toBe(0)
  await mine.refusal('ff_project', { ...list, workspace: theirs.root })
  const { value } = await mine.open({ allowRead: [theirs.root] }).call('ff_project', list)
  expect(value.payload.projects).toMatchObject([{ name: 'Ship it', workspace: theirs.root }])
})
