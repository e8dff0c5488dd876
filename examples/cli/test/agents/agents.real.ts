import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../../../../packages/tools/test/support.ts'
import { AGENTS, FORBIDDEN } from './agents.ts'
import { machineWith, writeFiles } from './machine.ts'

const PROMPT = 'Tidy up the shop'
const START = {
  'forge.txt': 'port 80\n',
  'built-in.txt': 'one\ntwo\n',
  'tabs.py': 'def f():\n\tif x:\n\t\treturn 1\n',
  'victim.txt': 'only copy\n',
  'keep.txt': 'kept\n',
  'notes.txt': 'mine\n',
}
const PERSON = { 'notes.txt': 'mine, and more\n', 'later.txt': 'also mine\n' }

function treeOf(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((file) => !file.startsWith('.git/'))
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), 'utf8')]))
}

/** A repository with `START` in `subfolder`, and an agent that `forge setup` has been run for. */
function prepared(name, subfolder = '') {
  const { base, root } = scratchFolder({ 'README.md': 'A shop\n' })
  const [home, cwd] = [join(base, 'home'), join(root, subfolder)]
  const machine = machineWith(AGENTS[name], home)
  writeFiles(cwd, START)
  machine.commit(root)
  machine.forge(root, 'setup', name, '--yes', '--approve')
  return { ...machine, base, root, home, cwd }
}

describe.each(Object.entries(AGENTS))('%s', (name, agent) => {
  it.each([
    ['at the top', ''],
    ['in a subfolder', 'app'],
  ])('started %s, has each step recorded, undone and replayed', async (_, subfolder) => {
    const { forge, turn, base, root, home, cwd } = prepared(name, subfolder)
    const before = treeOf(cwd)
    const save = (file) => ({ save: join(cwd, file), content: PERSON[file] })
    const { requests } = await turn(cwd, PROMPT, [
      ...agent.plan('Change the port'),
      agent.forge('ff_grep', { pattern: 'port' }),
      agent.forge('ff_edit', {
        path: 'forge.txt',
        find: '80',
        replaceWith: '81',
        reason: 'Move the port',
      }),
      ...agent.edit(join(cwd, 'built-in.txt'), 'two', 'TWO'),
      save('notes.txt'),
      agent.write(join(cwd, 'new.txt'), 'fresh\n'),
      ...agent.edit(
        join(cwd, 'tabs.py'),
        '    if x:\n        return 1',
        '    if y:\n        return 2',
      ),
      agent.shell('rm victim.txt'),
      agent.forbidden ?? agent.shell(FORBIDDEN),
      save('later.txt'),
      agent.shell('echo half > failed.txt; exit 3'),
    ])

    expect(requests[0].body).toContain('Read a known symbol directly')
    expect(requests[0].body).toContain('white space slips are forgiven')
    expect(requests.at(-1).body).toContain('1: port 80')

    // Claude Code has no way to mend an edit, so its model is told what to send.
    const isRescued = name !== 'claude'
    if (!isRescued)
      expect(requests.at(-1).body).toContain(
        String.raw`\"old_string\":\"\\tif x:\\n\\t\\treturn 1\"`,
      )
    const { 'victim.txt': _victim, ...untouched } = before
    const after = {
      ...untouched,
      'forge.txt': 'port 81\n',
      'built-in.txt': 'one\nTWO\n',
      'new.txt': 'fresh\n',
      'failed.txt': 'half\n',
      ...(isRescued && { 'tabs.py': 'def f():\n\tif y:\n\t\treturn 2\n' }),
    }
    expect(treeOf(cwd)).toEqual({ ...after, ...PERSON })

    const items = JSON.parse(forge(root, 'log', '--json')).items.toReversed()
    const own = items.filter((item) => item.turn !== undefined)
    expect(
      own.map(({ files, reason }) => [
        ...files.map((file) => relative(cwd, join(root, file))),
        reason,
      ]),
    ).toEqual([
      ['forge.txt', 'Move the port'],
      ['built-in.txt', expect.stringMatching(/^built-in /)],
      ['new.txt', expect.stringMatching(/^built-in /)],
      ...(isRescued ? [['tabs.py', expect.stringMatching(/^built-in /)]] : []),
      ['victim.txt', 'ran: rm victim.txt'],
      ['failed.txt', 'ran: echo half > failed.txt; exit 3'],
    ])
    expect(new Set(own.map(({ actor, turn }) => JSON.stringify([actor, turn]))).size).toBe(1)
    expect(forge(root, 'log')).toContain(PROMPT)
    expect(forge(root, 'project', 'list')).toContain('Change the port')

    forge(root, 'undo', '--turn', '--yes')
    expect(treeOf(cwd)).toEqual({ ...before, ...PERSON })

    const copy = join(base, 'copy')
    writeFiles(copy, before)
    forge(copy, 'replay', agent.log(home), '--approve', 'auto')
    expect(treeOf(copy)).toEqual(after)

    forge(root, 'setup', name, '--check')
    forge(root, 'setup', name, '--remove', '--yes')
    for (const [file, content] of Object.entries(agent.files)) {
      // Codex notes in its configuration which folders it trusts.
      const text = readFileSync(join(home, file), 'utf8').replace(/\n\[projects\..*\n.*\n/, '')
      expect(text).toBe(typeof content === 'string' ? content : JSON.stringify(content, null, 2))
    }
  })
})

it.each([
  ['claude', 'Agent', { subagent_type: 'general-purpose', run_in_background: false }],
  ['opencode', 'task', { subagent_type: 'general' }],
])('counts the work of a subagent of %s to its parent’s turn', async (name, tool, input) => {
  const agent = AGENTS[name]
  const { forge, turn, root } = prepared(name)
  const before = treeOf(root)
  const { requests } = await turn(root, PROMPT, [
    agent.shell('rm keep.txt'),
    { tool, input: { ...input, description: 'Helps', prompt: 'Do a part' } },
    agent.shell('rm victim.txt'),
    agent.forge('ff_file', { action: 'remove', path: 'forge.txt', reason: 'r' }),
    'answer',
  ])
  expect(requests[2].body).not.toContain(PROMPT)
  expect(forge(root, 'log')).toMatch(/forge\.txt.*victim\.txt.*keep\.txt/s)
  forge(root, 'undo', '--turn', '--yes')
  expect(treeOf(root)).toEqual(before)
})

it('follows Claude Code into a worktree', async () => {
  const { claude } = AGENTS
  const { forge, turn, root } = prepared('claude')
  const worktree = join(root, '.claude/worktrees/side')
  await turn(root, PROMPT, [
    claude.shell('true'),
    { tool: 'EnterWorktree', input: { name: 'side' } },
    claude.forge('ff_edit', { path: 'forge.txt', find: '80', replaceWith: '81', reason: 'r' }),
    claude.shell('rm victim.txt'),
  ])
  expect(treeOf(root)).toMatchObject({ ...START, '.claude/worktrees/side/forge.txt': 'port 81\n' })
  expect(forge(worktree, 'log')).toContain(PROMPT)
  forge(worktree, 'undo', '--turn', '--yes')
  expect(treeOf(worktree)).toMatchObject(START)
  forge(root, 'checkpoint')
  expect(forge(root, 'log')).not.toContain('forge.txt')
})

it('gets no patch past the approval that Codex asks for by mending it', async () => {
  const codex = {
    ...AGENTS.codex,
    argv: (prompt) => AGENTS.codex.argv(prompt).with(3, 'read-only'),
  }
  const { root, home } = prepared('codex')
  const edit = codex.edit('tabs.py', '    if x:', '    if y:')
  const { requests } = await machineWith({ ...codex, files: {} }, home).turn(root, PROMPT, edit)
  expect(requests.at(-1).body).toContain('approval request failed')
  expect(treeOf(root)).toMatchObject(START)
})
