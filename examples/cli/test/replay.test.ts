import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { scratchProgram } from './support.ts'

const fixtures = join(import.meta.dirname, 'fixtures', 'traces')
const jsonl = (...records) => records.map((each) => `${JSON.stringify(each)}\n`).join('')
const verifying = (trace) => ['repl', '--trace', trace, '--replay-all', '--verify']

describe('forge replay', () => {
  it('verifies our fixtures, each in a copy of its workspace', () => {
    const { stdout, status } = scratchProgram().run([
      'replay',
      '--verify',
      '--approve',
      'auto',
      fixtures,
    ])
    expect(stdout).toContain('3 traces: 8 passed, 0 failed, 0 skipped')
    expect([status, existsSync(join(fixtures, 'patch.workspace', 'TODO.txt'))]).toEqual([0, true])
  })

  it('runs no command unasked', () => {
    const { run, root } = scratchProgram({ 'names.txt': 'pear\napple\n' })
    const { stdout, status } = run(verifying(join(fixtures, 'shell-approval.jsonl')))
    expect(stdout).toMatch(/verify FAIL #5 shell_command.*--approve auto/s)
    expect([status, existsSync(join(root, 'sorted.txt'))]).toEqual([1, false])
  })

  it('shows the first divergence and goes on to the other traces', () => {
    const { run, base } = scratchProgram()
    const copy = join(base, 'traces')
    cpSync(fixtures, copy, { recursive: true })
    writeFileSync(join(copy, 'shell-approval.workspace', 'names.txt'), 'plum\napple\n')
    const { stdout, status } = run(['replay', '--verify', '--approve', 'auto', copy])
    expect(stdout.match(/verify FAIL.*/g)).toEqual([
      'verify FAIL #5 shell_command: content differs',
    ])
    expect(stdout).toContain(' apple\n-pear\n+plum\n')
    expect([status, stdout.split('\n').at(-2)]).toEqual([
      1,
      '3 traces: 6 passed, 2 failed, 0 skipped',
    ])
  })
})

describe('forge repl', () => {
  it.each([
    [['--replay-all'], /--trace/],
    [['--trace', 'none.jsonl'], /no such file/],
    [['--trace', 'bad.jsonl'], /line 2/],
    [['--sandbox', 'jail'], /restricted/],
    [['--connect'], /No server is running/],
  ])('exits 2 on %j', (args, message) => {
    const { stderr, status } = scratchProgram({ 'bad.jsonl': '{"seq":1}\nnot json\n' }).run([
      'repl',
      ...args,
    ])
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)])
  })

  it('forks a recorded run in its own workspace by rewinding it', () => {
    const { run, read, base } = scratchProgram({ a: 'one\n' })
    const trace = join(base, 'out', 'run.jsonl')
    run(['repl', '--record', trace], { input: 'Edit a one two\nEdit a two three\n' })
    const recorded = readFileSync(trace, 'utf8')
    const fork = ['repl', '--trace', trace, '--fork', '4', '--rewind', '--verify']
    expect(run(fork, { input: 'Edit a two other\n' }).status).toBe(0)
    expect([read('a'), readFileSync(trace, 'utf8')]).toEqual(['other\n', recorded])
  })

  it('warns once when a search finds the recording itself', () => {
    const { run } = scratchProgram({ a: 'needle' })
    const warnings = (input) =>
      run(['repl', '--record', 'run.jsonl'], { input }).stdout.match(/warning: .*outside/g)
    expect(warnings('Read a\n')).toBeNull()
    expect(warnings('Grep needle\nGrep needle\n')).toHaveLength(1)
  })

  it('joins a running process', () => {
    assume('posix')
    const script = [
      `exec_command 'read line; echo "got $line" > out; sleep 600'`,
      ':exec attach 1',
      "it's me",
      ':detach',
      "Bash 'until test -s out; do sleep 0.1; done' --timeout_sec 60",
    ].join('\n')
    const { run, read } = scratchProgram()
    expect(run(['repl'], { input: script }).stdout).toContain('Attached to process 1')
    expect(read('out')).toBe("got it's me\n")
  })
})

describe('forge import', () => {
  it('prints a log as a trace that replays to the same files', () => {
    const { run, read, base } = scratchProgram({ 'a.txt': 'one\r\ntwo\r\n' })
    const input = { file_path: '/old/a.txt', old_string: 'one\ntwo', new_string: 'one\n2' }
    const content = [{ type: 'tool_use', id: 'toolu_1', name: 'Edit', input }]
    const result = { content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'ok' }] }
    const log = join(base, 'log.jsonl')
    writeFileSync(
      log,
      `${jsonl({ type: 'assistant', uuid: 'a', cwd: '/old', message: { content } }, { type: 'user', message: result })}{"ty`,
    )
    const { stdout, stderr, status } = run(['import', log])
    expect([status, stderr]).toEqual([0, expect.stringMatching(/line 3.*torn/)])
    writeFileSync(join(base, 'trace.jsonl'), stdout)
    run(['repl', '--trace', join(base, 'trace.jsonl'), '--replay-all'])
    expect(read('a.txt')).toBe('one\r\n2\r\n')
  })
})

describe('forge mcp --record', () => {
  const lines = Array.from({ length: 80 }, (_, at) => `export const value${at} = ${at}\n`).join('')
  const files = {
    'src/a.ts': lines,
    'src/b.ts': "import { value1 } from './a'\n",
    'twice.txt': 'x\n-\nx\n',
  }

  it('answers and records the calls that were sent just before its input closed', () => {
    const { run, base } = scratchProgram(files)
    const clientInfo = { name: 'test', version: '1' }
    const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }
    const input = jsonl(
      ...[
        { method: 'initialize', params: hello },
        { method: 'tools/call', params: { name: 'ff_grep', arguments: { pattern: 'value79' } } },
        { method: 'tools/call', params: { name: 'ff_symbols', arguments: { path: 'src/a.ts' } } },
      ].map((request, id) => ({ jsonrpc: '2.0', id, ...request })),
    )
    const trace = join(base, 'run.jsonl')
    const lines = run(['mcp', '--record', trace], { input }).stdout.trim().split('\n')
    expect(lines.map((line) => JSON.parse(line).id).sort()).toEqual([0, 1, 2])
    expect(run(verifying(trace)).stdout).toContain('2 passed, 0 failed, 0 skipped')
  })

  it('records a run that verifies elsewhere, though its ids, cursors and times differ', async () => {
    const here = scratchProgram(files)
    // The ledger's numbers are ahead of a fresh one's.
    here.run(['repl'], { input: 'Write old 1\nWrite old 2\nBash "rm old"\n' })
    const trace = join(here.base, 'run.jsonl')
    const client = await here.connect(['--record', trace, '--structured'])
    let calls = 0
    const call = async (name, args) => {
      const result = await client.callTool({ name, arguments: args })
      expect(result.isError, result.content[0].text).toBeFalsy()
      calls += 1
      return result.structuredContent
    }

    const { nextCursor: cursor } = await call('ff_grep', { pattern: 'value' })
    await call('ff_grep', { pattern: 'value', cursor })
    await call('ff_find', { pattern: 'twice' })
    const outline = await call('ff_symbols', { path: 'src/a.ts' })
    await call('ff_symbols', { path: 'src/a.ts', cursor: outline.page.nextCursor })
    await call('ff_trace', { target: 'file:src/a.ts', capture: true })
    await call('ff_read', { files: [join(here.root, 'src/a.ts:1-2')] })
    const { project } = (await call('ff_project', { action: 'create', name: 'P' })).payload
    const edit = { path: 'src/a.ts', reason: 'r', find: '= 7\n', replaceWith: '= 70\n' }
    const { batch } = await call('ff_edit', { ...edit, projectId: project.id, receipt: 'diff' })
    const { ticket } = await call('ff_edit', {
      path: 'twice.txt',
      reason: 'r',
      find: 'x',
      replaceWith: 'y',
    })
    await call('ff_edit', { ticket, choice: '1' })
    await call('ff_edit', { action: 'verify', batch })
    await call('ff_file', { action: 'create', path: 'new.txt', content: '', reason: 'r' })
    await call('ff_history', { batch, checks: true })
    await call('ff_history', { keyword: 'r', kind: 'edit', projectId: project.id })
    await call('ff_history', { batch, detail: 'record' })
    const report = { action: 'report', projectId: project.id, revision: 1, status: 'draft' }
    const reportId = (await call('ff_project', { ...report, conclusion: 'c', issues: [] })).payload
      .report.id
    await call('ff_project', { action: 'get', projectId: project.id, detail: 'evidence', reportId })
    const { planId } = await call('ff_rollback', { batch })
    await call('ff_rollback', { batch, planId, dryRun: false, reason: 'r' })
    await client.close()

    const there = scratchProgram(files)
    const { stdout, status } = there.run(verifying(trace))
    expect(stdout).toContain(`${calls} passed, 0 failed, 0 skipped`)
    expect([status, there.read('twice.txt')]).toEqual([0, here.read('twice.txt')])
    expect(scratchProgram({ ...files, 'src/b.ts': 'value\n' }).run(verifying(trace)).status).toBe(1)
  })
})
