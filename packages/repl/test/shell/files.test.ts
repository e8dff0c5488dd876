import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchConsole } from './support.ts'

const patchOf = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n')

describe('Read', () => {
  it('gives the text as it is, and in a range whole lines', async () => {
    const { ok } = scratchConsole({ a: '\ufeffone\r\ntwo\r\nthree' })
    expect(await ok('Read', { file_path: 'a' })).toBe('\ufeffone\r\ntwo\r\nthree')
    expect(await ok('Read', { file_path: 'a', offset: 2 })).toBe('two\nthree\n')
    expect(await ok('Read', { file_path: 'a', offset: 2, limit: 1 })).toBe('two\n')
    expect(await ok('Read', { file_path: 'a', offset: 9 })).toBe('')
  })

  it('names why it fails', async () => {
    const { fails } = scratchConsole({ bad: Buffer.from([0xff]), big: 'x'.repeat(2 ** 21 + 1) })
    expect(await fails('Read', { file_path: '.' })).toMatch(/a folder/)
    expect(await fails('Read', { file_path: 'bad' })).toMatch(/not UTF-8/)
    expect(await fails('Read', { file_path: 'big' })).toMatch(/over 2 MiB/)
    expect(await fails('Read', { file_path: 'none' })).toMatch(/does not exist/)
    expect(await fails('Reed', {})).toMatch(/Unknown tool/)
  })
})

describe('Glob and Grep', () => {
  const files = {
    '.gitignore': 'out\n',
    'a.ts': 'Foo\nfoo\n',
    'out/b.ts': 'foo\n',
    'c.md': 'foo\n',
  }

  it('give absolute paths, and read no ignore file', async () => {
    const { ok, root } = scratchConsole(files)
    const [a, b] = [join(root, 'a.ts'), join(root, 'out/b.ts')]
    expect(await ok('Glob', { pattern: '**/*.ts' })).toBe(`${a}\n${b}`)
    expect(await ok('Glob', { pattern: '*.ts' })).toBe(a)
    expect(await ok('Glob', { pattern: '*.ts', path: 'out' })).toBe(b)
    expect(await ok('Glob', { pattern: '*.rs' })).toBe('(no matches)')
    expect(await ok('Grep', { pattern: 'fo+', glob: '*.ts' })).toBe(`${a}:2:foo\n${b}:1:foo`)
    expect(await ok('Grep', { pattern: 'Foo', path: 'a.ts' })).toBe(`${a}:1:Foo`)
  })

  it('cut long lists and lines, and refuse bad patterns', async () => {
    const { ok, fails, root } = scratchConsole({ a: `${'é'.repeat(300)}\n`.repeat(250) })
    const lines = (await ok('Grep', { pattern: 'é' })).split('\n')
    expect(lines[0]).toBe(`${join(root, 'a')}:1:${'é'.repeat(250)}`)
    expect(lines.slice(200)).toEqual(['… truncated: showing 200 of 250 matches …'])
    expect(await fails('Grep', { pattern: '(' })).toMatch(/not valid/)
    expect(await fails('Grep', { pattern: 'x'.repeat(1001) })).toMatch(/over 1000 bytes/)
    expect(await fails('Glob', { pattern: '/etc/*' })).toMatch(/relative/)
  })
})

describe('writes', () => {
  it('enter the ledger under the console’s name', async () => {
    const { ok, read, history, runtime } = scratchConsole()
    expect(await ok('Write', { file_path: 'new/a', content: 'one' })).toBe('created')
    expect(await ok('Write', { file_path: 'new/a', content: 'one two' })).toBe('overwritten')
    expect(await ok('Edit', { file_path: 'new/a', old_string: ' two', new_string: '$&' })).toBe(
      'ok',
    )
    expect(read('new/a')).toBe('one$&')
    expect((await history()).map(({ actor }) => actor)).toEqual(Array(3).fill(runtime.actor))
  })

  it('edit only text that occurs exactly once, keeping line ends and the BOM', async () => {
    const { ok, fails, read } = scratchConsole({ a: '\ufeffx = 1\r\ny = 1\r\n' })
    await fails('Edit', { file_path: 'a', old_string: '1', new_string: '2' })
    await fails('Edit', { file_path: 'a', old_string: 'none', new_string: 'none' })
    await ok('Edit', { file_path: 'a', old_string: 'x', new_string: 'x' })
    await fails('Edit', { file_path: 'a', old_string: 'x  = 1', new_string: '' })
    await ok('Edit', { file_path: 'a', old_string: '1\ny', new_string: '2\nz' })
    expect(read('a')).toBe('\ufeffx = 2\r\nz = 1\r\n')
    await ok('Edit', { file_path: 'a', old_string: ' = ', new_string: '=', replace_all: true })
    expect(read('a')).toBe('\ufeffx=2\r\nz=1\r\n')
  })

  it('stay inside the workspace, through links too', async () => {
    const { fails, root, base } = scratchConsole()
    symlinkSync(base, join(root, 'link'))
    await fails('Write', { file_path: '../x', content: '' })
    await fails('Write', { file_path: 'link/x', content: '' })
    await fails('apply_patch', patchOf('*** Add File: link/x', '+'))
    await fails('shell_command', { command: 'touch x', workdir: 'link' })
    expect(existsSync(join(base, 'x'))).toBe(false)
  })

  it.each([
    ['patch', (patch) => ({ patch })],
    ['input', (input) => ({ input })],
    ['a bare string', (patch) => patch],
    ['command', (patch) => ({ command: ['apply_patch', patch] })],
  ])('apply a patch given as %s', async (_, wrap) => {
    const { ok, read, root } = scratchConsole({ gone: '', old: 'a\nb\n' })
    const update = ['*** Update File: old', '*** Move to: moved', '@@', ' a', '-b', '+c']
    const patch = patchOf('*** Delete File: gone', ...update, '*** Add File: new', '+n')
    expect(await ok('apply_patch', wrap(patch))).toBe(
      `A ${join(root, 'new')}\nM ${join(root, 'moved')}\nD ${join(root, 'gone')}\n`,
    )
    expect([read('moved'), read('new'), existsSync(join(root, 'old'))]).toEqual([
      'a\nc\n',
      'n\n',
      false,
    ])
  })

  it('apply all of a patch or none', async () => {
    const { fails, root } = scratchConsole({ a: 'a\n' })
    await fails(
      'apply_patch',
      patchOf('*** Add File: new', '+n', '*** Update File: a', '@@', '-x', '+y'),
    )
    expect(existsSync(join(root, 'new'))).toBe(false)
  })
})

describe('rewind', () => {
  it('undoes the session’s edits and commands, again and again, and keeps other work', async () => {
    const { ok, read, write, root, runtime } = scratchConsole({ a: '1\n2\n3\n4\n5\n' })
    for (const mine of ['first', 'second']) {
      await ok('Edit', { file_path: 'a', old_string: '1', new_string: 'one' })
      write('mine', mine)
      await ok('shell_command', { command: 'echo > made' })
      await runtime.rewind([runtime.actor])
      expect([read('a'), read('mine')]).toEqual(['1\n2\n3\n4\n5\n', mine])
      expect(existsSync(join(root, 'made'))).toBe(false)
    }
  })

  it('restores nothing when a later change collides', async () => {
    const { ok, read, write, runtime } = scratchConsole({ a: '1\n' })
    await ok('Write', { file_path: 'a', content: '2\n' })
    write('a', '3\n')
    await expect(runtime.rewind([runtime.actor])).rejects.toThrow(/collide in a/)
    expect(read('a')).toBe('3\n')
  })
})

describe('session tools', () => {
  it('keep the plan, the flag and the tokens', async () => {
    const { ok, fails, runtime } = scratchConsole()
    const step = { step: 'a', status: 'in_progress' }
    expect(await ok('update_plan', { plan: [step] })).toBe('Plan updated')
    await fails('update_plan', { plan: [step, step] })
    await ok('new_context', {})
    expect(await ok('get_context_remaining', {})).toBe(
      '{\n  "tokens_remaining": null,\n  "status": "unknown"\n}',
    )
    await runtime.applySession({ tokens_remaining: 9 })
    expect(JSON.parse(await ok('get_context_remaining', {}))).toEqual({
      tokens_remaining: 9,
      status: 'ok',
    })
    expect(await runtime.getSession()).toMatchObject({ plan: [step], new_context_requested: true })
  })

  it('pass questions and permissions to the person', async () => {
    const { ok, fails } = scratchConsole()
    const questions = [{ id: 'q', header: 'H', question: 'Which?', options: [{ label: 'x' }] }]
    const answered = await ok(
      'request_user_input',
      { questions },
      { answer: { granted: true, text: 'x' } },
    )
    expect(JSON.parse(answered)).toEqual({ answers: { q: 'x' } })
    const permissions = { network: true }
    expect(JSON.parse(await ok('request_permissions', { permissions }))).toEqual({
      permissions,
      scope: 'session',
    })
    await fails('request_permissions', { permissions }, { answer: { granted: false } })
  })
})
