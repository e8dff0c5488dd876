import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const reason = 'test'
const STORE =
  'export class Store {\n  save() {\n    return 1\n  }\n  load() {\n    return 1\n  }\n}\n'

describe('a receipt', () => {
  it('names the batch, the hash, the lines and the symbol', async () => {
    const { call, bytes, root } = scratchWorkspace({ 'a.ts': STORE })
    const { value, text } = await call('ff_edit', {
      path: 'a.ts',
      reason,
      steps: [{ start: 1, text: '    return 2', expect: 'return 1' }],
    })

    expect(value).toMatchObject({
      status: 'applied',
      workspace: root,
      batch: 1,
      applied: 1,
      audit: { status: 'not_run' },
    })
    expect(value.hash).toBe(createHash('sha256').update(bytes('a.ts')).digest('hex').slice(0, 12))
    expect(value.reports).toMatchObject([
      { op: 'replace', status: 'drifted', drift: 2, symbol: 'Store.save' },
    ])
    expect(text).toBe('Edited a.ts (batch 1): line 3 in Store.save (step 0 drifted +2)')
  })

  it('shows the diff in place of coordinates, and runs the checks asked for', async () => {
    const { call } = scratchWorkspace({ 'a.py': 'x = 1\n' })
    const { value, text } = await call('ff_edit', {
      path: 'a.py',
      reason,
      find: '1',
      replaceWith: '2',
      receipt: 'diff',
      verify: ['syntax'],
    })
    expect(text).toContain('-x = 1\n+x = 2')
    expect(text).not.toContain('line 1')
    expect(value.verification.status).toBe('passed')
  })

  it('makes no batch for unchanged content', async () => {
    const { call } = scratchWorkspace({ 'a.txt': 'a\n' })
    const { value } = await call('ff_edit', {
      path: 'a.txt',
      reason,
      steps: [{ start: 1, text: 'a' }],
      verify: ['syntax'],
    })
    expect(value).toMatchObject({
      status: 'applied',
      note: expect.any(String),
      verification: { status: 'not_run' },
    })
    expect([value.batch, value.audit]).toEqual([undefined, undefined])
  })

  it('is archived when it is too large', async () => {
    const { call } = scratchWorkspace({ 'a.txt': 'old\n'.repeat(500) })
    const { value } = await call('ff_edit', {
      path: 'a.txt',
      reason,
      find: 'old',
      replaceWith: 'new',
      replaceAll: true,
    })
    expect(value).toMatchObject({ applied: 500, receiptComplete: false })

    const whole = await call(
      'ff_history',
      { detail: 'receipt', receiptRef: value.receiptRef },
      { person: true },
    )
    expect(JSON.parse(whole.value.page.record).reports).toHaveLength(500)
  })
})

describe('syntax', () => {
  const breaking = { path: 'a.ts', reason, find: 'save() {', replaceWith: 'save( {' }

  it('writes a new error, and says so first', async () => {
    const { call, read } = scratchWorkspace({ 'a.ts': STORE })
    expect((await call('ff_edit', breaking)).text).toMatch(/^New syntax error at line \d/)
    expect(read('a.ts')).toContain('save( {')
  })

  it('refuses it on request', async () => {
    const { refusal, read } = scratchWorkspace({ 'a.ts': STORE })
    expect((await refusal('ff_edit', { ...breaking, revertOnSyntaxError: true })).code).toBe(
      'SYNTAX_ERROR',
    )
    expect(read('a.ts')).toBe(STORE)
  })

  it('only warns about a file that was broken already', async () => {
    const { call } = scratchWorkspace({ 'a.ts': `let a = 1\n${STORE}}` })
    const { value, text } = await call('ff_edit', {
      path: 'a.ts',
      reason,
      find: 'a = 1',
      replaceWith: 'a =\n2',
      revertOnSyntaxError: true,
    })
    expect(value.syntaxWarning).toContain('from before')
    expect(text).toMatch(/^Edited/)
  })
})

describe('a ticket', () => {
  const ambiguous = {
    path: 'a.ts',
    reason: 'the first reason',
    find: '    return 1',
    replaceWith: '    return 2',
  }

  it('survives a restart, holds the whole call, and is used up', async () => {
    const { call, open, read, refusal } = scratchWorkspace({ 'a.ts': STORE })
    const { value, negative } = await call('ff_edit', ambiguous)
    expect(value.candidates).toMatchObject([
      { start: 3, symbol: 'Store.save' },
      { start: 6, symbol: 'Store.load' },
    ])
    expect([negative, read('a.ts')]).toEqual([true, STORE])

    await open().call('ff_edit', { ticket: value.ticket, choice: '#1' })
    expect(read('a.ts')).toBe(STORE.replace(/1(?=\n {2}\}\n\})/, '2'))
    expect((await call('ff_history', {})).value.items[0].reason).toBe('the first reason')
    expect((await refusal('ff_edit', { ticket: value.ticket, choice: '0' })).code).toBe(
      'UNKNOWN_TICKET',
    )
  })

  it('outlasts a bad reply, and carries its choice to the next ticket', async () => {
    const { call, refusal, read } = scratchWorkspace({ 'a.txt': 'a\na\nb\nb\n' })
    const steps = [
      { find: 'a', replaceWith: 'x' },
      { find: 'b', replaceWith: 'y' },
    ]
    const { ticket } = (await call('ff_edit', { path: 'a.txt', reason, steps })).value
    for (const reply of [{ choice: '2' }, { choice: 'first' }, { choice: '0', reason }]) {
      expect((await refusal('ff_edit', { ticket, ...reply })).code).toBe('BAD_ARGUMENTS')
    }
    const next = (await call('ff_edit', { ticket, choice: 0 })).value
    await call('ff_edit', { ticket: next.ticket, choice: 'all' })
    expect(read('a.txt')).toBe('x\na\ny\ny\n')
  })

  it('is void once the file has changed', async () => {
    const { call, refusal, read, write } = scratchWorkspace({ 'a.ts': STORE })
    const first = (await call('ff_edit', ambiguous)).value
    write('a.ts', `// new\n${STORE}`)
    const second = (await call('ff_edit', { ticket: first.ticket, choice: '0' })).value
    expect(second).toMatchObject({ status: 'ticket', candidates: [{ start: 4 }, { start: 7 }] })

    const unique = STORE.replace('1', '0')
    write('a.ts', unique)
    expect((await refusal('ff_edit', { ticket: second.ticket, choice: '0' })).code).toBe(
      'TICKET_VOID',
    )
    expect(read('a.ts')).toBe(unique)
  })

  it('ends after 24 hours', async () => {
    const { call, refusal } = scratchWorkspace({ 'a.ts': STORE })
    const { ticket } = (await call('ff_edit', ambiguous)).value
    vi.setSystemTime(Date.now() + 24 * 3_600_000 + 1000)
    onTestFinished(() => vi.useRealTimers())
    expect((await refusal('ff_edit', { ticket, choice: '0' })).code).toBe('UNKNOWN_TICKET')
  })

  it('checks its attribution again', async () => {
    const { call, refusal, read } = scratchWorkspace({ 'a.ts': STORE })
    const { id: projectId } = (await call('ff_project', { action: 'create', name: 'P' })).value
      .payload.project
    const { ticket } = (await call('ff_edit', { ...ambiguous, projectId })).value
    await call('ff_project', { action: 'update', projectId, revision: 1, status: 'archived' })
    expect((await refusal('ff_edit', { ticket, choice: '0' })).text).toContain('archived')
    expect(read('a.ts')).toBe(STORE)
  })
})

describe('encodings', () => {
  const edit = { path: 'a.txt', reason, find: 'n = 1', replaceWith: 'n = é' }
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')

  it.each([
    ['UTF-16LE', utf16, undefined],
    ['UTF-16BE', (text) => utf16(text).swap16(), undefined],
    ['Latin-1', (text) => Buffer.from(text, 'latin1'), 'latin1'],
  ])('keeps %s', async (_, encode, encoding) => {
    const { call, bytes } = scratchWorkspace({ 'a.txt': encode('été\r\nn = 1\r\n') })
    await call('ff_edit', { ...edit, encoding })
    expect(bytes('a.txt')).toEqual(encode('été\r\nn = é\r\n'))
  })

  it.each([
    ['bytes that are not UTF-8', Buffer.from('é\nn = 1\n', 'latin1'), {}, 'encoding'],
    [
      'a character that does not fit',
      Buffer.from('é\nn = 1\n', 'latin1'),
      { encoding: 'latin1', replaceWith: '好' },
      '好',
    ],
    [
      'another encoding for a UTF-8 file',
      Buffer.from('é\nn = 1\n'),
      { encoding: 'latin1' },
      'is utf-8',
    ],
    [
      'an encoding that loses bytes',
      Buffer.from('\x81\nn = 1\n', 'latin1'),
      { encoding: 'gbk' },
      'not valid gbk',
    ],
    ['a binary file', Buffer.from('\0\nn = 1\n'), {}, 'binary'],
    ['half a character', Buffer.from('n = 1\n'), { replaceWith: '\ud83d' }, 'surrogate'],
  ])('refuses %s', async (_, content, more, cause) => {
    const { refusal, bytes } = scratchWorkspace({ 'a.txt': content })
    expect((await refusal('ff_edit', { ...edit, ...more })).text).toContain(cause)
    expect(bytes('a.txt')).toEqual(content)
  })
})

describe('arguments', () => {
  it('sees through a model that fills every field', async () => {
    const { call, read } = scratchWorkspace({ 'a.txt': 'a\nb\nc\n' })
    const blank = {
      find: '',
      replaceWith: '',
      inline: false,
      after: 0,
      start: 0,
      end: 0,
      text: '',
      expect: '',
    }
    const steps = [
      { ...blank, find: 'a', replaceWith: 'x' },
      { ...blank, op: 'delete', start: 2 },
      { ...blank, text: 'top' },
    ]
    await call('ff_edit', {
      ...{
        action: 'edit',
        path: 'a.txt',
        reason,
        steps: JSON.stringify(steps),
        find: '',
        replaceWith: '',
      },
      ...{
        replaceAll: false,
        match: 'block',
        sourceSymbol: '',
        content: '',
        includeLeadingComment: true,
      },
      ...{ ticket: null, choice: '', verify: [], batch: 0, args: '[]', timeoutMs: 5000, offset: 0 },
    })
    expect(read('a.txt')).toBe('top\nx\nc\n')
  })

  it.each([
    [{ find: 'a' }, 'replaceWith'],
    [{ find: 'a', replaceWith: 'b', reason: ' ' }, 'reason'],
    [{ find: 'a', replaceWith: 'b', steps: [{ after: 0, text: 'x' }] }, '"find"'],
    [{ steps: [{ find: 'a', replaceWith: 'b' }], replaceAll: true }, '"replaceAll"'],
    [{ steps: [{ start: 1 }] }, 'op: "delete"'],
    [{ find: 'a', replaceWith: 'b', verify: ['style'] }, 'syntax'],
    [{ sourceSymbol: 'a', edit: 'delete', content: 'x' }, '"content"'],
    [{ action: 'eval', sourceSymbol: 'a' }, '--allow-eval'],
  ])('refuses %j', async (args, named) => {
    const { refusal, read } = scratchWorkspace({ 'a.txt': 'a\n' })
    expect(await refusal('ff_edit', { path: 'a.txt', reason, ...args })).toMatchObject({
      code: 'BAD_ARGUMENTS',
      text: expect.stringContaining(named),
    })
    expect(read('a.txt')).toBe('a\n')
  })

  it('lists eval only where it is allowed', () => {
    const { forge, open } = scratchWorkspace()
    const listed = (each) => JSON.stringify(each.listTools().find(({ name }) => name === 'ff_edit'))
    expect(listed(forge)).not.toMatch(/eval|kwargs/)
    expect(listed(open({ allowEval: true }))).toMatch(/"eval".*kwargs/)
  })

  it('creates a missing file only by an insert at the top', async () => {
    const { call, refusal, read, root } = scratchWorkspace()
    await refusal('ff_edit', { path: 'a.txt', reason, find: 'a', replaceWith: 'b' })
    await refusal('ff_edit', { path: '../a.txt', reason, steps: [{ after: 0, text: 'a\n' }] })
    expect(existsSync(join(root, 'a.txt')) || existsSync(join(root, '../a.txt'))).toBe(false)
    const { value } = await call('ff_edit', {
      path: 'a.txt',
      reason,
      steps: [{ after: 0, text: 'a\n' }],
    })
    expect([value.created, read('a.txt')]).toEqual([true, 'a\n'])
  })
})
