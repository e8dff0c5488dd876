import { expect, it } from 'vitest'
import { scratchSession } from './support.ts'

function say({ agent, startTurn }, turn, text) {
  startTurn(turn)
  for (const [kind, words] of [
    ['plugin', 'Runtime context'],
    ['user', text],
  ]) {
    const message = {
      id: `${turn}${kind}`,
      role: 'user',
      source: { kind },
      content: [{ type: 'text', text: words }],
    }
    agent.session.append('user/message', message, { surfaceOp: 'append' })
  }
}

it.each([true, false])(
  'puts each kind of write in its turn (recordPrompts: %s)',
  async (recordPrompts) => {
    const config = { surface: 'full', recordPrompts }
    const session = await scratchSession({}, { config, sandbox: 'danger-full-access' })
    say(session, 1, 'first')
    await session.call('write', { file_path: 'a.txt', content: 'a' })
    await session.call('bash', { command: 'echo b > b.txt', description: 'Write' })
    say(session, 2, 'second')
    await session.call('ff_file', { action: 'create', path: 'c.txt', content: 'c', reason: 'r' })

    const turns = (await session.history()).map(({ actor, turn }) => [actor, turn.id, turn.prompt])
    const expected = [
      [1, 'first'],
      [1, 'first'],
      [2, 'second'],
    ]
    expect(turns).toEqual(
      expected.map(([id, prompt]) => [session.agent.id, id, recordPrompts ? prompt : undefined]),
    )
  },
)

it('counts a subagent’s writes to its parent’s turn', async () => {
  const session = await scratchSession()
  say(session, 1, 'delegate')
  const { agent } = await session.ctx.agents.create({
    sessionId: 'child',
    meta: {
      cwd: session.root,
      origin: 'subagent',
      parentSession: session.agent.id,
      delegationDepth: 1,
    },
    agentOptions: { provider: 'none', model: 'none' },
  })
  await session.call('write', { file_path: 'a.txt', content: 'a' }, { agent })
  expect(await session.history()).toMatchObject([
    { actor: session.agent.id, turn: { prompt: 'delegate' } },
  ])
})

it('mends a misquoted edit under the host’s rules, and shows what is there when it cannot', async () => {
  const files = { 't.py': 'if x:\r\n\tone()\r\n' }
  const { call, attempt, refusal, read, setMode, history } = await scratchSession(files, {
    sandbox: 'read-only',
  })
  const edit = { file_path: 't.py', old_string: '    one()', new_string: '    two()' }
  await call('read', { file_path: 't.py' })
  await refusal('edit', edit)
  expect(read('t.py')).toBe(files['t.py'])

  setMode('workspace-write')
  const { content } = await attempt('edit', { ...edit, old_string: 'if x:\n\tone(7)' })
  expect(content[0].text).toMatch(/Forge: .*one\(\)/s)
  await call('edit', edit)
  expect(read('t.py')).toBe('if x:\r\n\ttwo()\r\n')
  expect(await history()).toMatchObject([{ reason: 'built-in edit' }])
})
