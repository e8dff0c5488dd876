import { execFileSync } from 'node:child_process'
import { renameSync, rmSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, relative } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as fc from 'fast-check'
import { describe, expect, it, vi } from 'vitest'
import { Forge } from '../../tools/src/index.ts'
import { scratchWorkspace } from '../../tools/test/support.ts'
import { exactReplacement } from '../src/hook/rescue.ts'
import { callerOf, runHook } from '../src/index.ts'

const TABS = 'def f():\n\tif x:\n\t\treturn 1\n'
const [OLD, NEW] = ['    if x:\n        return 1', '    if y:\n        return 2']
const [EXACT_OLD, EXACT_NEW] = ['\tif x:\n\t\treturn 1', '\tif y:\n\t\treturn 2']

function session(host, files = {}, options = {}) {
  const workspace = scratchWorkspace(files, { resident: false })
  const { settings } = workspace.forge.workspace
  async function withForge(root, work) {
    await using forge = new Forge({ root, settings })
    return await work(forge)
  }
  const send = async (hook_event_name, fields = {}) => {
    const payload = { hook_event_name, session_id: 's', cwd: workspace.root, ...fields }
    const answer = await runHook(payload, {
      host,
      project: workspace.root,
      settings,
      withForge,
      ...options,
    })
    return answer?.hookSpecificOutput
  }
  /** Oldest first. */
  const history = (root = workspace.root) =>
    withForge(root, async (forge) => (await forge.call('ff_history', {})).value.items.toReversed())
  return { ...workspace, send, history }
}

const call = (tool_name, tool_input, tool_use_id = tool_name) => ({
  tool_name,
  tool_input,
  tool_use_id,
})
const authors = (items) => items.map(({ files, actor }) => [files.join(), actor === 's'])

it('gives an edit only its own file, though a person saves another meanwhile', async () => {
  const { send, write, root, history } = session('claude', { 'a.txt': 'a', 'mine.txt': 'm' })
  const edit = call('Edit', { file_path: join(root, 'a.txt') })
  await send('PreToolUse', edit)
  write('mine.txt', 'more')
  write('a.txt', 'b')
  await send('PostToolUse', edit)
  expect(authors(await history())).toEqual([
    ['mine.txt', false],
    ['a.txt', true],
  ])
})

it.each([
  ['PermissionDenied', call('bash', { command: 'rm a.txt' })],
  ['PostToolUseFailure', { ...call('edit', { path: 'a.txt' }), error: 'No.' }],
])('gives nothing to a call that ends in %s', async (event, fields) => {
  const { send, write, history } = session('pi', { 'a.txt': 'a' })
  await send('PreToolUse', fields)
  write('a.txt', 'by a person')
  await send(event, fields)
  expect(authors(await history())).toEqual([['a.txt', false]])
})

it.each([true, false])(
  'begins a turn with each prompt, but not with a notification (prompts: %s)',
  async (prompts) => {
    const { send, write, history } = session('claude', {}, { prompts })
    for (const [index, prompt] of ['first', '<task-notification>done', 'second'].entries()) {
      await send('UserPromptSubmit', { prompt, prompt_id: `${index}` })
      await send('PreToolUse', call('PowerShell', { command: 'x' }))
      write(`${index}.txt`, '')
      await send('PostToolUseFailure', {
        ...call('PowerShell', { command: 'x' }),
        error: 'Exit code 1',
      })
    }
    const turns = (await history()).map(({ turn }) => [turn.id, turn.prompt])
    expect(turns).toEqual(
      [
        [1, 'first'],
        [1, 'first'],
        [2, 'second'],
      ].map(([id, prompt]) => [id, prompts ? prompt : undefined]),
    )
  },
)

it('ends a command in the worktree where it began, and sends the server there', async () => {
  const { send, root, base, dataDir, history } = session('claude', { 'a.txt': 'a' })
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: root,
      stdio: 'pipe',
    })
  const cwd = join(base, 'side')
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'a'], ['worktree', 'add', cwd]])
    git(...args)
  await send('UserPromptSubmit', { prompt: 'go' })

  const command = call('Bash', { command: 'rm a.txt; cd -' })
  await send('PreToolUse', { ...command, cwd })
  rmSync(join(cwd, 'a.txt'))
  await send('PostToolUse', command)
  expect(await history(cwd)).toMatchObject([{ actor: 's', turn: { prompt: 'go' } }])

  await send('UserPromptSubmit', { prompt: 'come back', cwd })
  await send('PreToolUse', call('Bash', { command: 'rm a.txt' }, 'back'))
  rmSync(join(root, 'a.txt'))
  await send('PostToolUse', call('Bash', { command: 'rm a.txt' }, 'back'))
  expect(await history()).toMatchObject([{ actor: 's', turn: { prompt: 'come back' } }])

  const request = { _meta: { 'claudecode/toolUseId': 'id' } }
  for (const [folder, worktree] of [
    [cwd, cwd],
    [join(root, 'src'), undefined],
    [base, undefined],
  ]) {
    await send('PreToolUse', { ...call('mcp__forge__ff_edit', {}, 'id'), cwd: folder })
    expect(callerOf(request, dataDir)).toEqual({ session: 's', worktree, args: {} })
  }
  expect(callerOf(request, dataDir).session).toBeUndefined()
})

it('builds a plan from tasks that come one at a time', async () => {
  const { send, call: tool } = session('claude')
  for (const id of ['1', '2']) {
    await send('PostToolUse', {
      ...call('TaskCreate', { subject: `Step ${id}` }, id),
      tool_response: { task: { id } },
    })
  }
  await send('PostToolUse', call('TaskUpdate', { taskId: '1', status: 'completed' }))
  const { text } = await tool('ff_project', { action: 'list' })
  expect(text.match(/Todo/g)).toHaveLength(1)
  expect(text).toContain('"total":2,"pending":1,"doing":0,"done":1')
})

it('leaves a person the file that they saved while a command waited for approval', async () => {
  const { send, write, root, history } = session('claude', { 'mine.txt': 'm', 'old/a.txt': 'a' })
  const command = call('Bash', { command: 'mv old new; touch b.txt' })
  await send('PreToolUse', command)
  await send('PermissionRequest', { ...command, tool_use_id: undefined })
  write('mine.txt', 'more')
  await sleep(50)
  const approved = Date.now()
  await sleep(50)
  renameSync(join(root, 'old'), join(root, 'new'))
  write('b.txt', '')
  // Spares the test the seconds that the hook allows for its own delay.
  vi.spyOn(Date, 'now').mockReturnValueOnce(approved + 3000)
  await send('PostToolUse', { ...command, duration_ms: 0 })
  expect(authors(await history())).toEqual([
    ['mine.txt', false],
    ['b.txt,new/a.txt,old/a.txt', true],
  ])
})

describe('a misquoted edit', () => {
  const patch = (old, fresh) =>
    `*** Begin Patch\n*** Add File: n\n+n\n*** Update File: t.py\n@@\n${old.replace(/^/gm, '-')}\n${fresh.replace(/^/gm, '+')}\n*** End Patch`

  it.each([
    ['codex', 'apply_patch', (old, fresh) => ({ command: patch(old, fresh) })],
    ['opencode', 'edit', (oldString, newString) => ({ filePath: 't.py', oldString, newString })],
    ['pi', 'edit', (oldText, newText) => ({ path: 't.py', edits: [{ oldText, newText }] })],
  ])('is reworded for %s, which does the writing', async (host, tool, input) => {
    const { send, read } = session(host, { 't.py': TABS })
    const reworded = async (...texts) =>
      (await send('PreToolUse', call(tool, input(...texts))))?.updatedInput
    expect(await reworded(OLD, NEW)).toEqual(input(EXACT_OLD, EXACT_NEW))
    expect(await reworded(EXACT_OLD, NEW)).toBeUndefined()
    expect(await reworded('    if z:', NEW)).toBeUndefined()
    expect(read('t.py')).toBe(TABS)
  })

  it('is explained to Claude Code’s model, unless the file is outside or the edit was refused', async () => {
    const { send, base } = session('claude', { 't.py': TABS.replaceAll('\n', '\r\n') })
    writeFileSync(join(base, 'outside.py'), TABS)
    const told = async (
      file_path,
      old_string,
      tool_response = '<tool_use_error>String to replace not found',
    ) => {
      const tool_calls = [
        { ...call('Edit', { file_path, old_string, new_string: NEW }), tool_response },
      ]
      return (await send('PostToolBatch', { tool_calls }))?.additionalContext
    }
    expect(await told('t.py', OLD)).toContain(
      JSON.stringify({ old_string: EXACT_OLD, new_string: EXACT_NEW }),
    )
    expect(await told('t.py', '\tif x:\n\t\treturn 7')).toContain('return 1')
    expect(await told('../outside.py', OLD)).toBeUndefined()
    expect(await told('t.py', OLD, 'Permission to edit was denied')).toBeUndefined()
  })

  it('becomes a text that occurs once, and gives the engine’s result', () => {
    const lines = fc.array(fc.constantFrom('a', 'b', '\ta', 'aa', ''), { maxLength: 8 })
    const property = fc.property(lines, lines, lines, lines, (head, old, fresh, tail) => {
      const [before, after] = [old, fresh].map(
        (middle) => `${[...head, 'x', ...middle, ...tail].join('\n')}\n`,
      )
      const { find, replaceWith } = exactReplacement(before, after)
      expect(before.indexOf(find)).toBe(before.lastIndexOf(find))
      expect(before.replace(find, () => replaceWith)).toBe(after)
    })
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })
})

it.each([() => '@a.txt', (root) => `~/${relative(homedir(), root)}/a.txt`])(
  'knows a file by the other names that pi takes (%#)',
  async (nameIn) => {
    const { send, write, root, history } = session('pi', { 'a.txt': 'a' })
    const edit = call('write', { path: nameIn(root) })
    await send('PreToolUse', edit)
    write('a.txt', 'b')
    await send('PostToolUse', edit)
    expect(authors(await history())).toEqual([['a.txt', true]])
  },
)
