// The built program on code that we did not write, as a new user meets it.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, globSync, readdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { describe, expect, it } from 'vitest'
import { builtProgram, scratchProgram } from './support.ts'

const repository = join(import.meta.dirname, '..', '..', '..')
const FILE = 'zod/src/v4/core/registries.ts'
const SYMBOL = `${FILE}#$ZodRegistry.remove`
const EDIT = {
  path: FILE,
  find: 'this._map.delete(schema);',
  replaceWith: 'this._map.delete(schema); // forgotten',
  reason: 'explain',
}

/** Two published packages: some 2,000 files. */
function realRepository(variables) {
  const program = scratchProgram({}, variables)
  for (const [name, owner] of [
    ['zod', 'packages/tools'],
    ['knip', '.'],
  ]) {
    const source = realpathSync(join(repository, owner, 'node_modules', name))
    cpSync(source, join(program.root, name), { recursive: true })
  }
  expect(globSync('**/*.*', { cwd: program.root }).length).toBeGreaterThan(2000)
  return program
}

describe.each([
  { addon: 'with the addon', variables: {} },
  { addon: 'without the addon', variables: { FORGE_INDEXER: '0' } },
])('find, read, edit and undo $addon', ({ variables }) => {
  it('from the command line', () => {
    const program = realRepository(variables)
    const original = program.bytes(FILE)
    const forge = (...args) => {
      const { status, stdout, stderr } = program.run(args)
      expect(status, stderr).toBe(0)
      return stdout
    }

    expect(forge('status')).toMatch(
      variables.FORGE_INDEXER ? /Native search: off/ : /Native search: on/,
    )
    expect(forge('find', 'registires.ts')).toContain(FILE)
    expect(forge('grep', 'class $ZodRegistry<')).toContain(FILE)
    expect(forge('read', SYMBOL)).toContain(EDIT.find)
    forge('call', 'ff_edit', JSON.stringify(EDIT))
    expect(program.read(FILE)).toBe(original.toString().replace(EDIT.find, EDIT.replaceWith))
    expect(forge('diff')).toContain(`+    ${EDIT.replaceWith}`)
    forge('undo', '--yes')
    expect(program.bytes(FILE)).toEqual(original)
  })

  it.each(['legacy', 'modern'])('over MCP, in the %s era', async (era) => {
    const program = realRepository(variables)
    const original = program.bytes(FILE)
    const client = await program.connect([], { era })
    const call = async (name, args) => {
      const { content, isError } = await client.callTool({ name, arguments: args })
      expect(isError, content[0].text).toBeFalsy()
      return content[0].text
    }

    expect(await call('ff_find', { pattern: 'registires.ts' })).toContain(FILE)
    expect(await call('ff_grep', { pattern: 'class $ZodRegistry<' })).toContain(FILE)
    const symbol = await call('ff_read', { files: [SYMBOL] })
    expect(symbol).toContain(EDIT.find)
    expect(symbol).not.toContain('clear()')
    await call('ff_edit', EDIT)
    expect(await call('ff_grep', { pattern: EDIT.replaceWith })).toContain(FILE)
    expect(await call('ff_history', { batch: 1 })).toContain(`+    ${EDIT.replaceWith}`)
    await call('ff_rollback', { latest: true, dryRun: false, reason: 'undo' })
    expect(program.bytes(FILE)).toEqual(original)
  })
})

describe('a mistake', () => {
  const write = { find: 'a', replaceWith: 'b', reason: 'r' }
  const MISTAKES = [
    ['ff_nope', {}, /Use one of: ff_find/, 2],
    ['ff_grep', { pattern: 'a', colour: 'red' }, /"colour"\. It takes: pattern/, 2],
    ['ff_edit', { path: 'missing.txt', ...write }, /missing\.txt.*ff_fi/, 1],
    ['ff_read', { files: ['missing.txt'] }, /missing\.txt.*ff_find/, 1],
    ['ff_read', { files: ['../outside.txt'] }, /outside the workspace.*--allow-read/, 1],
    [
      'ff_file',
      { action: 'create', path: '../new.txt', content: '', reason: 'r' },
      /a path inside/,
      1,
    ],
  ]

  it.each([['ff_grep', '{"pattern":', /not valid JSON.*Send/, 2], ...MISTAKES])(
    'in %s %j gives one line with the remedy',
    (tool, args, remedy, status) => {
      const program = scratchProgram({ 'a.txt': 'a' })
      const result = program.run([
        'call',
        tool,
        typeof args === 'string' ? args : JSON.stringify(args),
      ])
      expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(remedy) })
      expect(result.stderr).toMatch(/^forge: .*\n$/)
      expect(readdirSync(program.root)).toEqual(['a.txt'])
      expect(readdirSync(program.base)).not.toContain('new.txt')
    },
  )

  it('leaves the server serving', async () => {
    const client = await scratchProgram({ 'a.txt': 'needle' }).connect()
    for (const [name, args, remedy] of MISTAKES) {
      const { isError, content } = await client.callTool({ name, arguments: args })
      expect({ isError, text: content[0].text }).toEqual({
        isError: true,
        text: expect.stringMatching(remedy),
      })
    }
    const { content } = await client.callTool({ name: 'ff_grep', arguments: { pattern: 'needle' } })
    expect(content[0].text).toContain('a.txt')
  })

  it('on the wire is answered, and the server goes on until its input closes', async () => {
    const { root, env } = scratchProgram()
    const server = spawn(process.execPath, [builtProgram, 'mcp'], { cwd: root, env })
    const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]()
    const exchange = async (line) => {
      server.stdin.write(`${line}\n`)
      return JSON.parse((await replies.next()).value)
    }
    const params = {
      protocolVersion: '2025-06-18',
      capabilities: {},
      clientInfo: { name: 't', version: '1' },
    }

    await exchange(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }))
    expect((await exchange('{"jsonrpc":')).error).toMatchObject({
      code: -32700,
      message: expect.stringContaining('Send'),
    })
    const { result } = await exchange('{"jsonrpc":"2.0","id":2,"method":"tools/list"}')
    expect(result.tools).toHaveLength(11)
    server.stdin.end()
    expect(await once(server, 'exit')).toEqual([0, null])
  })
})
