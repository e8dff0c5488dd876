import { describe, expect, it } from 'vitest'
import { importLog } from '../src/index.ts'
import { jsonl, readAll, scratch } from './support.ts'

const imported = (records) => readAll(importLog, scratch()('log.jsonl', jsonl(...records)))
/** What a replay would run. */
const replayed = ({ calls }) =>
  calls.filter((call) => !call.not_run).map((call) => [call.tool, call.arguments])
const DIFF = '--- a\n+++ a\n@@ -1,2 +1,2 @@\n if x:\n-\tone\n+\ttwo\n'
const MENDED = [
  'ff_edit',
  {
    path: 'a',
    reason: 'built-in edit',
    steps: [{ find: 'if x:\n\tone', replaceWith: 'if x:\n\ttwo' }],
  },
]

describe('Claude Code', () => {
  const call = (id, name, input, result = {}, line = {}) => [
    {
      type: 'assistant',
      sessionId: 's',
      cwd: line.cwd ?? '/w',
      message: { content: [{ type: 'tool_use', id, name, input }] },
    },
    {
      type: 'user',
      sessionId: 's',
      message: {
        content: [{ type: 'tool_result', tool_use_id: id, content: 'New words.', ...result }],
      },
      ...line,
    },
  ]
  const failed = { is_error: true }

  it('replays only what the log shows to have run, whatever the wording', async () => {
    const log = await imported([
      ...call('1', 'Read', { file_path: '.env' }, failed, { toolDenialKind: 'permission-rule' }),
      ...call('2', 'Bash', { command: 'rm a' }, {}, { permissionDecision: { decision: 'reject' } }),
      ...call('3', 'Bash', { command: 'rm b' }, failed),
      ...call('4', 'mcp__forge__ff_file', { action: 'remove', path: 'c' }, failed),
      ...call('5', 'PowerShell', { command: 'exit 3' }, { ...failed, content: 'Exit code 3' }),
      ...call('6', 'mcp__forge__ff_edit', { path: 'a' }, {}, { cwd: '/w/.claude/worktrees/x' }),
      call('7', 'Bash', { command: 'rm d' })[0],
    ])
    expect(replayed(log)).toEqual([['Bash', { command: 'exit 3', shell: 'powershell' }]])
    expect(log.calls).toHaveLength(7)
  })

  it('takes a line that is written again for the same call, and a reused id for another', async () => {
    const once = (uuid) =>
      call('t', 'Bash', { command: uuid }).map((line) => ({ ...line, uuid, isSidechain: true }))
    const log = await imported([...once('a'), ...once('a'), ...once('b')])
    expect(replayed(log).map(([, { command }]) => command)).toEqual(['a', 'b'])
  })
})

describe('Codex', () => {
  const meta = { type: 'session_meta', payload: { cwd: '/w' } }
  const item = (fields) => ({
    type: 'event_msg',
    payload: { type: 'item_completed', item: fields },
  })
  const call = (call_id, args, output) => [
    {
      type: 'response_item',
      payload: {
        type: 'function_call',
        call_id,
        name: 'exec_command',
        arguments: JSON.stringify(args),
      },
    },
    { type: 'response_item', payload: { type: 'function_call_output', call_id, output } },
  ]

  it('skips what failed without an exit code or a result', async () => {
    const log = await imported([
      meta,
      item({ type: 'CommandExecution', id: '1', command: ['rm', 'a'], status: 'failed' }),
      item({ type: 'CommandExecution', id: '0', command: ['rm'], status: 'failed', exit_code: -1 }),
      item({
        type: 'CommandExecution',
        id: '2',
        command: ['false'],
        status: 'failed',
        exit_code: 1,
      }),
      item({
        type: 'McpToolCall',
        id: '3',
        server: 'forge',
        tool: 'ff_file',
        status: 'failed',
        error: { message: 'no' },
      }),
      ...call('4', { cmd: 'rm b' }, 'exec_command failed: Rejected("approval request failed")'),
    ])
    expect(replayed(log)).toEqual([['shell_command', { command: 'false' }]])
  })

  it('applies a patch in the folder that its command entered', async () => {
    const cmd = `cd 'a b' && apply_patch <<'EOF'\n*** Update File: x\n*** Move to: ../y\n*** Delete File: /w/z\nEOF`
    const log = await imported([meta, ...call('1', { cmd, workdir: '/w/src' }, 'Exit code: 0')])
    const patch = '*** Update File: /w/src/a b/x\n*** Move to: /w/src/y\n*** Delete File: /w/z'
    expect(replayed(log)).toEqual([['apply_patch', { patch }]])
  })

  it('reads the events of codex exec, and says what they lack', async () => {
    const command = { type: 'command_execution', command: String.raw`/bin/zsh -lc "echo \"it's\""` }
    const event = (type, fields) => ({ type: `item.${type}`, item: fields })
    const log = await imported([
      { type: 'thread.started' },
      event('started', { id: '1', ...command, exit_code: null, status: 'in_progress' }),
      event('completed', { id: '1', ...command, exit_code: 1, status: 'failed' }),
      event('completed', { id: '2', ...command, exit_code: null, status: 'failed' }),
      event('completed', { id: '0', ...command, exit_code: -1, status: 'failed' }),
      event('completed', { id: '3', type: 'file_change', changes: [], status: 'completed' }),
    ])
    expect(replayed(log)).toEqual([['Bash', { command: `echo "it's"` }]])
    expect(log.calls).toHaveLength(4)
    expect(log.warnings).toEqual([expect.stringContaining('leaves out the text of patches')])
  })
})

describe('Gemini CLI', () => {
  const header = { sessionId: 's', projectHash: 'h', kind: 'main' }
  const context = '<session_context>\n- **Workspace Directories:**\n  - /w\n'
  const message = (id, name, args, status, more = {}) => {
    const result = [{ functionResponse: { response: { output: 'Output: \nExit Code: 3' } } }]
    return { id, type: 'gemini', toolCalls: [{ id, name, args, status, result, ...more }] }
  }
  const shell = (id, status) =>
    message(id, 'run_shell_command', { command: id, dir_path: 'src' }, status)
  const messages = [
    { id: 'context', type: 'user', content: [{ text: context }] },
    ...['scheduled', 'success', 'success'].map((status) => shell('ran', status)),
    ...[shell('denied', 'error'), shell('cancelled', 'cancelled'), shell('waits', 'scheduled')],
    message(
      'edit',
      'replace',
      { file_path: 'a', old_string: '  one', new_string: '  two' },
      'success',
      { resultDisplay: { fileDiff: DIFF } },
    ),
  ]
  const expected = [['Bash', { command: 'ran', workdir: 'src' }], MENDED]

  it('takes each call once, as it ended, and none that was rewound', async () => {
    const log = await imported([
      header,
      ...messages,
      shell('undone', 'success'),
      { $rewindTo: 'undone' },
    ])
    expect(replayed(log)).toEqual(expected)
    expect(log.records[0].meta.root).toBe('/w')
    expect(log.calls[0].result.is_error).toBe(true)
  })

  it('reads the one document of older releases', async () => {
    const text = JSON.stringify({ ...header, messages }, null, 2)
    expect(replayed(await readAll(importLog, scratch()('log.json', text)))).toEqual(expected)
  })
})

describe('opencode', () => {
  const part = (tool, input, status, metadata) => ({
    type: 'tool',
    tool,
    callID: tool,
    state: { status, input, metadata },
  })
  const parts = [
    part('bash', { command: 'rm a' }, 'error'),
    part('bash', { command: 'exit 3' }, 'completed', { exit: 3 }),
    part('edit', { filePath: 'a', oldString: '  one', newString: '  two' }, 'completed', {
      diff: DIFF,
    }),
    part('forge_ff_grep', { pattern: 'x' }, 'completed'),
  ]
  const undone = {
    info: { id: 'undone' },
    parts: [part('write', { filePath: 'b', content: '' }, 'completed')],
  }
  const info = { directory: '/w', revert: { messageID: 'undone' } }
  const text = JSON.stringify({ info, messages: [{ parts }, undone] }, null, 2)

  it.each([text, `\ufeff${text.replaceAll('\n', '\r\n')}`, `Exporting session: s\n${text}`])(
    'reads an export (%#)',
    async (content) => {
      const log = await readAll(importLog, scratch()('log.json', content))
      expect(replayed(log)).toEqual([
        ['Bash', { command: 'exit 3' }],
        MENDED,
        ['ff_grep', { pattern: 'x' }],
      ])
      expect(log.warnings).toEqual([])
    },
  )

  it('refuses an export that was cut short', async () => {
    await expect(readAll(importLog, scratch()('log.json', text.slice(0, 200)))).rejects.toThrow(
      /export it again/,
    )
  })
})

describe('pi', () => {
  const call = (id, parentId, name, args, text, more = {}) => [
    {
      type: 'message',
      id,
      parentId,
      message: { role: 'assistant', content: [{ type: 'toolCall', id, name, arguments: args }] },
    },
    {
      type: 'message',
      id: `${id}r`,
      parentId: id,
      message: { role: 'toolResult', toolCallId: id, content: [{ type: 'text', text }], ...more },
    },
  ]

  it('follows the path to the last entry, and skips a blocked command', async () => {
    const failed = { isError: true }
    const edit = { path: 'a', edits: [{ oldText: '  one', newText: '  two' }] }
    const log = await imported([
      { type: 'session', version: 3, timestamp: '2026-01-01T00:00:00Z', cwd: '/w' },
      ...call(
        '1',
        null,
        'bash',
        { command: 'exit 3', timeout: 2 },
        'x\n\nCommand exited with code 3',
        failed,
      ),
      ...call('2', '1r', 'write', { path: 'left', content: '' }, 'ok'),
      ...call('3', '1r', 'bash', { command: 'rm a' }, 'Not today.', failed),
      ...call('4', '3r', 'edit', edit, 'ok', { details: { patch: DIFF } }),
    ])
    expect(replayed(log)).toEqual([['Bash', { command: 'exit 3', timeout_ms: 2000 }], MENDED])
  })
})
