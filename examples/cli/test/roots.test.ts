import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { Client } from '@modelcontextprotocol/client'
import { expect, it } from 'vitest'
import { scratchProgram } from './support.ts'

const FILES = { 'a.txt': 'port 80', 'main/a.txt': 'port 80', 'branch/a.txt': 'port 80' }
const EDIT = {
  name: 'ff_edit',
  arguments: { path: 'a.txt', find: '80', replaceWith: '81', reason: 'r' },
}

async function connectWithRoots(program, folders, args = [], mode = 'legacy') {
  const options = {
    capabilities: { roots: { listChanged: true } },
    versionNegotiation: { mode },
  }
  const client = new Client({ name: 'test', version: '1' }, options)
  client.setRequestHandler('roots/list', async () => ({
    roots: (await folders()).map((name) => ({ uri: pathToFileURL(join(program.root, name)).href })),
  }))
  return program.connect(args, { client })
}

const edited = (program) => Object.keys(FILES).filter((file) => program.read(file) !== FILES[file])

it.each([
  [[], 'branch/a.txt'],
  [['--cwd', 'main'], 'main/a.txt'],
])('with %j, an edit after the roots have changed lands in %s', async (args, file) => {
  const program = scratchProgram(FILES)
  let roots = ['main']
  const client = await connectWithRoots(program, () => roots, args)
  await client.callTool({ name: 'ff_grep', arguments: { pattern: 'port' } })
  roots = ['branch']
  await client.sendRootsListChanged()
  await client.callTool(EDIT)
  expect(edited(program)).toEqual([file])
})

it('asks a client without a handshake for its roots at each call', async () => {
  const program = scratchProgram(FILES)
  let roots = []
  const client = await connectWithRoots(program, () => roots, [], { pin: '2026-07-28' })
  expect((await client.callTool(EDIT)).isError).toBe(true)
  roots = ['branch']
  await client.callTool(EDIT)
  expect(edited(program)).toEqual(['branch/a.txt'])
})

it('writes nothing while the client names no root, and reads say where they looked', async () => {
  const program = scratchProgram(FILES)
  let roots = []
  const client = await connectWithRoots(program, () => roots)
  expect((await client.callTool(EDIT)).content[0].text).toMatch(/nothing was written.*--cwd/)
  const { content } = await client.callTool({ name: 'ff_read', arguments: { files: ['a.txt'] } })
  expect(content[0].text).toContain(`names no workspace; this is of ${program.root}`)
  roots = ['main']
  await client.callTool(EDIT)
  expect(edited(program)).toEqual(['main/a.txt'])
})

it('writes nothing until a slow client has answered', async () => {
  const program = scratchProgram(FILES)
  const answer = Promise.withResolvers()
  const client = await connectWithRoots(program, () => answer.promise)
  expect((await client.callTool(EDIT)).isError).toBe(true)
  answer.resolve(['main'])
  await client.callTool(EDIT)
  expect(edited(program)).toEqual(['main/a.txt'])
})

it('takes the workspace and the session from a call of Codex, if it was started elsewhere', async () => {
  const program = scratchProgram(FILES)
  Object.assign(program.env, { HOME: program.root, USERPROFILE: program.root })
  const turn = { session_id: 'codex-1', workspaces: { [join(program.root, 'branch')]: {} } }
  await (await program.connect()).callTool({ ...EDIT, _meta: { 'x-codex-turn-metadata': turn } })
  expect(edited(program)).toEqual(['branch/a.txt'])
  expect(program.run(['log', '--cwd', 'branch']).stdout).toContain('codex-1')
})

it('does not take the home folder for a workspace', async () => {
  const program = scratchProgram(FILES)
  Object.assign(program.env, { HOME: program.root, USERPROFILE: program.root })
  expect((await (await program.connect()).callTool(EDIT)).isError).toBe(true)
  expect(edited(program)).toEqual([])
})
