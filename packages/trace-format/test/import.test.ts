import { createHash } from 'node:crypto'
import { dirname } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { importLog } from '../src/index.ts'
import { jsonl, readAll, scratch } from './support.ts'

const imported = (records, options = {}) =>
  readAll(importLog, scratch()('log.jsonl', jsonl(...records)), options)
const brief = ({ calls }) => calls.map((call) => [call.tool, call.arguments, call.result?.is_error])

describe('Claude Code', () => {
  const line = (type, uuid, parentUuid, content, more = {}) => {
    const { messageId: id = uuid, ...rest } = more
    return { type, uuid, parentUuid, sessionId: 's', cwd: '/w', message: { id, content }, ...rest }
  }
  const use = (id, parent, name, input, more = {}) =>
    line('assistant', id, parent, [{ type: 'tool_use', id: `toolu_${id}`, name, input }], more)
  const answer = (id, content, { is_error = undefined, ...more } = {}) =>
    line(
      'user',
      `${id}r`,
      id,
      [{ type: 'tool_result', tool_use_id: `toolu_${id}`, content, is_error }],
      more,
    )
  const prompt = (id, parent) => line('user', id, parent, 'hello')
  const paths = ({ calls }) => calls.map((call) => call.arguments.file_path)
  const reading = (id, parent, more = {}) => use(id, parent, 'Read', { file_path: id }, more)

  it('pairs parallel calls by id and keeps a call with no result', async () => {
    const log = await imported([
      prompt('u', null),
      use('a', 'u', 'Grep', { pattern: 'x', '-i': true, output_mode: 'count' }, { messageId: 'm' }),
      use('b', 'a', 'Bash', { command: 'ls', timeout: 5 }, { messageId: 'm', cwd: '/w/src' }),
      answer('b', [{ type: 'text', text: 'Exit code 1' }], { is_error: true }),
      answer('a', 'found'),
      use('c', 'ar', 'Edit', {
        file_path: 'f',
        old_string: 'a',
        new_string: '',
        replace_all: true,
      }),
    ])
    expect(log.records[0].meta).toMatchObject({ root: '/w', origin: 'claude-code', imported: true })
    expect(brief(log)).toEqual([
      ['Grep', { pattern: '(?i)x' }, false],
      ['Bash', { command: 'ls', timeout_ms: 5, workdir: '/w/src' }, true],
      ['Edit', { file_path: 'f', old_string: 'a', new_string: '', replace_all: true }, undefined],
    ])
  })

  it('keeps an abandoned branch from being replayed, across a compaction', async () => {
    const lines = [
      ...[prompt('u', null), reading('a', 'u'), answer('a', '')],
      ...[prompt('wrong', 'ar'), reading('b', 'wrong'), answer('b', '')],
      ...[prompt('right', 'ar'), reading('c', 'right'), answer('c', '')],
      { type: 'system', uuid: 'compact', parentUuid: null, logicalParentUuid: 'cr' },
      reading('d', 'compact'),
    ]
    const skipped = ({ calls }) => paths({ calls: calls.filter((call) => call.not_run) })
    const log = await imported(lines)
    expect([paths(log), skipped(log)]).toEqual([['a', 'b', 'c', 'd'], ['b']])
    expect(skipped(await imported(lines, { allBranches: true }))).toEqual([])
  })

  it('marks a call that the user refused, so that no replay runs it', async () => {
    const refusal = answer('a', "The user doesn't want to proceed.", { is_error: true })
    const { calls } = await imported([use('a', null, 'Bash', { command: 'rm -r .' }), refusal])
    expect(calls[0].not_run).toMatch(/refused/)
  })

  it('puts subagents in order of time and reads stored results from the session only', async () => {
    const save = scratch()
    const at = (second) => ({ timestamp: `2026-01-01T00:00:0${second}Z` })
    const stored = (path) => ({ toolUseResult: { persistedOutputPath: path } })
    save('s/tool-results/big.txt', 'the whole result')
    save('s/subagents/agent-1.jsonl', jsonl(reading('b', null, { ...at(2), isSidechain: true })))
    const lines = [
      ...[reading('a', null, at(1)), answer('a', 'preview', stored('/moved/big.txt'))],
      ...[reading('c', 'ar', at(3)), answer('c', 'preview', stored(save('other.txt', 'private')))],
    ]
    const log = await readAll(importLog, save('s.jsonl', jsonl(...lines)))
    expect(paths(log)).toEqual(['a', 'b', 'c'])
    expect(log.calls.map((call) => call.result?.content)).toEqual([
      'the whole result',
      undefined,
      'preview',
    ])
  })
})

describe('Codex', () => {
  const meta = { type: 'session_meta', payload: { id: 's', cwd: '/w' } }
  const item = (type, call_id, more) => ({
    type: 'response_item',
    payload: { type, call_id, ...more },
  })
  const call = (id, name, args) =>
    item('function_call', id, { name, arguments: JSON.stringify(args) })
  const output = (id, text) => item('function_call_output', id, { output: text })
  const event = (type, more) => ({ type: 'event_msg', payload: { type, ...more } })

  it('takes the error flag from an event before or after the output, or else from the text', async () => {
    const log = await imported([
      meta,
      call('1', 'shell', { command: ['bash', '-lc', 'a | b'] }),
      event('exec_command_end', { call_id: '1', exit_code: 2, aggregated_output: 'repeated' }),
      output('1', 'plain'),
      item('custom_tool_call', '2', { name: 'apply_patch', input: '*** Begin Patch' }),
      item('custom_tool_call_output', '2', { output: [{ type: 'input_text', text: 'no' }] }),
      event('patch_apply_end', { call_id: '2', success: false }),
      call('3', 'exec_command', { cmd: 'x' }),
      output('3', 'Process exited with code 0\nOutput:\nExit code: 9'),
      item('local_shell_call', '4', { action: { command: ['echo', "it's"] } }),
      output('4', 'Exit code: 1\nOutput:\n'),
    ])
    expect(brief(log)).toEqual([
      ['shell_command', { command: 'a | b' }, true],
      ['apply_patch', { patch: '*** Begin Patch' }, true],
      ['exec_command', { cmd: 'x' }, false],
      ['shell_command', { command: "echo 'it'\\''s'" }, true],
    ])
    expect(log.calls[0].result.content).toBe('plain')
  })

  it('takes a here-document for apply_patch as a patch', async () => {
    const command = ['bash', '-lc', "apply_patch <<'EOF'\n*** Begin Patch\n*** End Patch\nEOF\n"]
    const { calls } = await imported([meta, call('1', 'shell', { command })])
    expect(calls[0].arguments).toEqual({ patch: '*** Begin Patch\n*** End Patch' })
  })

  it('keeps the id of a running process, which a replay maps to its own', async () => {
    const running = output('1', 'Process running with session ID 4711\nOutput:\n')
    const ended = event('exec_command_end', { call_id: '1', exit_code: 130 })
    const { calls } = await imported([
      meta,
      call('1', 'exec_command', { cmd: 'x' }),
      running,
      ended,
    ])
    expect(calls[0].result).toMatchObject({ is_error: false, structured: { session_id: 4711 } })
  })

  it('imports what a script ran in place of the script, and a direct call once', async () => {
    const completed = (fields) => event('item_completed', { item: fields })
    const ran = { type: 'CommandExecution', command: ['sh', '-c', 'ls'], exit_code: 0 }
    const changes = { '/w/a': { type: 'update', unified_diff: '@@ -1 +1 @@\n-a\n+b\n' } }
    const log = await imported([
      meta,
      item('custom_tool_call', '1', { name: 'exec', input: 'await tools.exec_command()' }),
      completed({ ...ran, id: 'inner', cwd: 'file:///w/a%20b' }),
      completed({ type: 'FileChange', id: 'change', changes, status: 'completed' }),
      item('custom_tool_call_output', '1', { output: 'done' }),
      ...[
        call('2', 'shell_command', { command: 'ls' }),
        completed({ ...ran, id: '2' }),
        output('2', ''),
      ],
    ])
    expect(brief(log)).toEqual([
      ['shell_command', { command: 'ls', workdir: '/w/a b' }, false],
      [
        'apply_patch',
        { patch: '*** Begin Patch\n*** Update File: /w/a\n@@\n-a\n+b\n*** End Patch' },
        false,
      ],
      ['shell_command', { command: 'ls' }, false],
    ])
  })
})

describe('DSH', () => {
  const header = (version) => ({ type: 'session', version, id: 's', cwd: '/w' })
  const call = (callId, name, args) => ({
    type: 'tool/call',
    data: { callId, name, arguments: JSON.stringify(args) },
  })
  const body = (toolCallId, text, isError = false) => ({
    toolCallId,
    isError,
    content: [{ type: 'text', text }],
  })
  const result = (message, error = undefined) => ({ type: 'tool/result', data: { message, error } })

  it('reads results of both versions, and ignores replacements', async () => {
    const todos = ['a', 'b'].map((content) => ({ content, status: 'in_progress' }))
    const log = await imported([
      header(4),
      call('1', 'grep', { pattern: 'x', include: '*.ts' }),
      { ...result(body('1', 'shortened', true)), surfaceOp: { op: 'replace' } },
      result(body('1', 'whole')),
      call('2', 'bash', { command: 'false', description: 'Fail' }),
      result({ content: [body('2', '(no output)\n[exit code: 1]')] }),
      call('3', 'todo_write', { todos }),
      result(body('3', 'Error', true), { code: 'ABORTED' }),
    ])
    const plan = [
      { step: 'a', status: 'in_progress' },
      { step: 'b', status: 'pending' },
    ]
    expect(brief(log)).toEqual([
      ['Grep', { pattern: 'x', glob: '*.ts' }, false],
      ['Bash', { command: 'false' }, true],
      ['update_plan', { plan }, true],
    ])
    expect(log.calls.map((each) => Boolean(each.not_run))).toEqual([false, false, true])
  })

  it('imports the calls inside run_code, not the outer one too', async () => {
    const inner = { subCallId: '1:ptc:1', name: 'read', arguments: { file_path: 'a' }, content: [] }
    const dispatch = { type: 'tool/ptc-dispatch', data: inner }
    const log = await imported([
      header(4),
      call('1', 'run_code', {}),
      dispatch,
      result(body('1', '')),
    ])
    expect(brief(log)).toEqual([['Read', { file_path: 'a' }, false]])
  })

  it('reads every Zstandard frame, wherever the frames and the file are cut', async () => {
    const save = scratch()
    // Text that hardly compresses, so that the file spans several reads.
    const noise = Array.from({ length: 200 }, (_, at) =>
      createHash('shake256', { outputLength: 700 }).update(`${at}`).digest('base64'),
    )
    const frames = [
      header(4),
      ...noise.map((content, id) => call(`${id}`, 'write', { content })),
    ].map((record) => zstdCompressSync(jsonl(record)))
    const cuts = fc.tuple(fc.integer({ min: 1, max: 200 }), fc.nat(20))
    const property = fc.asyncProperty(cuts, async ([whole, torn]) => {
      const bytes = Buffer.concat([...frames.slice(0, whole), frames[whole].subarray(0, torn)])
      const { calls, warnings } = await readAll(importLog, save('session.v4.jsonl.zstd', bytes))
      expect(warnings).toEqual(torn > 0 ? [expect.stringMatching(/torn/)] : [])
      expect(calls.map((each) => each.arguments.content)).toEqual(noise.slice(0, whole - 1))
    })
    await fc.assert(property, { seed: 1, numRuns: 15, examples: [[[200, 0]]] })
  })

  it('says so when frames are followed by something else', async () => {
    const bytes = Buffer.concat([zstdCompressSync(jsonl(header(4))), Buffer.from('not a frame')])
    const reading = readAll(importLog, scratch()('session.v4.jsonl.zstd', bytes))
    await expect(reading).rejects.toMatchObject({ code: 'UNREADABLE' })
  })

  it('reads the highest version of a session', async () => {
    const save = scratch()
    const old = save('s/session.jsonl', jsonl(header(0)))
    save('s/session.v4.jsonl', jsonl(header(4), call('1', 'read', {})))
    expect((await readAll(importLog, old)).calls).toHaveLength(1)
    expect((await readAll(importLog, dirname(old))).calls).toHaveLength(1)
  })

  it('reports a bad line by number and goes on', async () => {
    const text = `${jsonl(header(4))}{oops\r\n${jsonl(call('1', 'read', {}))}{"type":`
    const { calls, warnings } = await readAll(importLog, scratch()('log.jsonl', text))
    expect(calls).toHaveLength(1)
    expect(warnings.map((warning) => /line (\d)/.exec(warning)[1])).toEqual(['2', '4'])
  })

  it('keeps the order and every result, however late it comes or if it never does', async () => {
    const plan = fc.record({
      size: fc.constantFrom(1, 1, 1, 700_000),
      // The number of later calls that precede the result.
      delay: fc.option(fc.oneof(fc.constant(0), fc.nat(40))),
    })
    const plans = fc.array(plan, { minLength: 20, maxLength: 40 })
    const property = fc.asyncProperty(plans, async (planned) => {
      const turns = planned.map(({ size }, id) => [
        call(`${id}`, 'write', { content: 'x'.repeat(size) }),
      ])
      for (const [id, { delay }] of planned.entries()) {
        if (delay === null) continue
        turns[Math.min(id + delay, turns.length - 1)].push(result(body(`${id}`, `result ${id}`)))
      }
      const { calls, warnings } = await imported([header(4), ...turns.flat()])
      expect(calls.map((each) => [each.arguments.content.length, each.result?.content])).toEqual(
        planned.map(({ size, delay }, id) => [size, delay === null ? undefined : `result ${id}`]),
      )
      expect(warnings).toEqual([])
    })
    await fc.assert(property, { seed: 1, numRuns: 12 })
  })
})

it('says so when it finds no call, as in a log of another format', async () => {
  const reading = imported([{ type: 'tool/call', data: { name: 'read' } }], { format: 'codex' })
  await expect(reading).rejects.toThrow(/codex log, it holds no conversation/)
})

it.each([{ name: 'a' }, { kind: 'main', id: 1 }])('refuses %j, which is no log', async (line) => {
  await expect(imported([line])).rejects.toMatchObject({ code: 'UNKNOWN_FORMAT' })
})
