import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { importFromHost } from './host/in-process.ts'
import { scratchSession } from './support.ts'

const RETRIEVAL = ['ff_find', 'ff_grep', 'ff_symbols']
const FULL = [
  ...RETRIEVAL,
  'ff_trace',
  'ff_edit',
  'ff_file',
  'ff_refactor',
  'ff_history',
  'ff_rollback',
  'ff_project',
]
const FILES = { 'port.ts': 'export const port = 80\n' }
const EDIT = { path: 'port.ts', match: 'literal', find: '80', replaceWith: '8080', reason: 'move' }
const full = { config: { surface: 'full' } }

const forgeTools = (session) => session.toolNames().filter((name) => name.startsWith('ff_'))

it('offers three tools, and nine once switched, with guidance only for those it offers', async () => {
  const session = await scratchSession(FILES)
  expect(forgeTools(session)).toEqual(RETRIEVAL)
  expect(await session.prompt()).toMatch(/read path#Symbol.*Use the read tool/s)
  expect(await session.prompt()).not.toContain('ff_edit')
  await session.call('ff_grep', { pattern: 'port' })

  session.plugin.switches.set({ surface: 'full' })
  expect(forgeTools(session)).toEqual(FULL)
  expect(await session.prompt()).toContain('ff_edit')
  await session.call('ff_history', {})
  expect(await session.command('/forge-status')).toContain('Surface: full')

  session.plugin.switches.set({ surface: 'retrieval' })
  expect(forgeTools(session)).toEqual(RETRIEVAL)
  expect(await session.refusal('ff_history', {})).toContain('unknown tool')
})

it('keeps the type of every argument in Code Mode', async () => {
  const session = await scratchSession(FILES, { ...full, mode: 'code' })
  const { jsonSchemaToTs } = await importFromHost('dsh-tools')
  for (const { name, parameters } of session.ctx.tools.schemas(session.agent)) {
    expect(jsonSchemaToTs(parameters), name).not.toMatch(/^unknown|: unknown/)
  }
  expect(await session.prompt()).toMatch(/ff_symbols: \{.*view\?: "outline" \| "definitions"/s)
})

it("tells a program the fields of a tool's value", async () => {
  const session = await scratchSession(FILES, { mode: 'code' })
  expect(await session.prompt()).toContain('/** {file, line, col, text}[] */')
  const { value } = await session.call('ff_grep', { pattern: 'port' }, { parent: Symbol() })
  expect(value.items).toEqual([
    { file: 'port.ts', line: 1, col: 3, text: 'export const port = 80' },
  ])
})

it('gives a program the value, and the model the text', async () => {
  const session = await scratchSession(FILES, { mode: 'code' })
  const code = 'return (await tools.ff_symbols({ path: "port.ts" })).items[0].qualifiedName'
  const { text } = await session.call('run_code', { code, description: 'Outline' })
  expect(text).toBe('port')

  const direct = await scratchSession(FILES)
  const outline = await direct.call('ff_symbols', { path: 'port.ts' })
  expect(outline.text).toContain('port')
  expect(outline.text).not.toContain('qualifiedName')
})

it('does not show the text of a value that another plugin replaced', async () => {
  const session = await scratchSession(FILES)
  session.ctx.on('tools/post-execute', async () => ({ kind: 'accept', value: { redacted: true } }))
  expect((await session.call('ff_grep', { pattern: 'port' })).text).toBe('{"redacted":true}')
})

it('reports a failure through the host, with its remedy and code', async () => {
  const session = await scratchSession(FILES)
  expect(await session.refusal('ff_find', { name: 'x' })).toMatch(/It takes: .*\[BAD_ARGUMENTS\]$/)
})

it('lets only the reading tools run in parallel', async () => {
  const { ctx, agent } = await scratchSession(FILES, full)
  const parallel = FULL.filter(
    (name) => ctx.tools.executionMode({ name, agent }).kind === 'parallel',
  )
  expect(parallel).toEqual([...RETRIEVAL, 'ff_trace', 'ff_history'])
})

it('shows an edit as a diff card that is frozen, and keeps the files out of the value', async () => {
  const session = await scratchSession(
    { 'port.ts': '// far away\n\n\n\n\nexport const port = 80\n' },
    full,
  )
  await session.call('read', { file_path: 'port.ts' })
  const oldText = session.read('port.ts')
  const result = await session.call('ff_edit', EDIT)
  session.write('port.ts', 'later')

  expect(session.ctx.tools.get('ff_edit').presentResult(EDIT, result)).toMatchObject({
    card: 'diff',
    diffs: [{ path: 'port.ts', oldText, newText: oldText.replace('80', '8080') }],
  })
  expect(JSON.stringify(result.value)).not.toContain('far away')
})

describe('hideBuiltinWrites', () => {
  const config = { surface: 'full', hideBuiltinWrites: true }
  const writes = (session, agent) =>
    session.toolNames(agent).filter((name) => /^(edit|write)$/.test(name))

  it('takes edit and write from the tools and the prompt, of later agents too', async () => {
    const session = await scratchSession(FILES, { config })
    expect(writes(session)).toEqual([])
    expect(writes(session, (await session.startSession(session.root)).agent)).toEqual([])
    expect(await session.prompt()).not.toMatch(/Use the (edit|write) tool/)
    expect(await session.refusal('write', { file_path: 'a', content: '' })).toContain(
      'unknown tool',
    )
    expect(await session.command('/forge-status')).toContain('edit: hidden')
  })

  it.each([
    ['turned off', (session) => session.plugin.switches.set({ hideBuiltinWrites: false })],
    ['on retrieval', (session) => session.plugin.switches.set({ surface: 'retrieval' })],
    ['unloaded', (session) => session.unload()],
    ['without ff_edit', (session) => session.agent.ctx.tools.restrict({ deny: ['ff_edit'] })],
  ])("lifts its own restriction and nobody else's when %s", async (_name, change) => {
    const session = await scratchSession(FILES, { config })
    session.agent.ctx.tools.restrict({ deny: ['write'] })
    await change(session)
    expect(writes(session)).toEqual(['edit'])
    expect(await session.prompt()).toContain('Use the edit tool')
  })

  it("follows the session's sandbox mode", async () => {
    const session = await scratchSession(FILES, { config, sandbox: 'workspace-write' })
    expect(writes(session)).toHaveLength(2)
    expect(await session.command('/forge-status')).toContain('edit: not hidden (a workspace-write')
    session.setMode('danger-full-access')
    expect(writes(session)).toEqual([])
    session.setMode('read-only')
    expect(writes(session)).toHaveLength(2)
  })

  it("leaves an agent's own tool alone", async () => {
    const session = await scratchSession(FILES, { config: { surface: 'full' } })
    session.agent.ctx.tools.register({ ...session.ctx.tools.get('edit') })
    session.plugin.switches.set({ hideBuiltinWrites: true })
    expect(writes(session)).toEqual(['edit'])
    expect(await session.command('/forge-status')).toContain('not hidden (the agent has its own)')
  })
})

it('depends at run time on just the packages that cannot be bundled', () => {
  const manifest = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'))
  expect(manifest('../package.json').dependencies).toEqual(
    manifest('../../../package.json').dependencies,
  )
})
