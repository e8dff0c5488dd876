// What undo covers: stored, sealed, and only noticed.

import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { MAX_FILE_BYTES } from '../src/index.ts'
import { scratchLedger } from './support.ts'

const SECRET = 'KEY=hunter2-hunter2\n'
const many = (name) =>
  Object.fromEntries(Array.from({ length: 1001 }, (_, at) => [name(at), `${at}`]))
const left = ({ items }) =>
  Object.fromEntries(items.filter((one) => one.left).map((one) => [one.file, one.left]))
const forced = (space, selection) =>
  space.undo(selection, { ...space.ledger.planRollback(selection), force: true })

/** All that the ledger will tell of its history. */
function everythingShown({ ledger }) {
  const { batches } = ledger.history({}, { limit: 100 })
  const diffs = batches.flatMap(({ nodes }) => nodes.map((node) => ledger.diff(node)))
  const net = ledger
    .review({ throughBatch: 0 })
    .files.map((file) => [file.diff(), file.sides()?.after?.bytes.toString()])
  const found = ledger.history({ content: 'hunter2' }).batches.map(() => 'hunter2')
  return JSON.stringify([
    batches,
    diffs,
    net,
    found,
    batches.map(({ id }) => ledger.planRollback({ batch: id })),
  ])
}

describe('an ignored file', () => {
  it.each([
    ['.gitignore', '.env\n'],
    ['.gitignore', '\ufeff# local\r\n\r\n.env\r\n'],
    ['app/.gitignore', '/.env'],
    ['.git/info/exclude', 'app/\n'],
  ])('is restored but never shown, by a rule in %s of %j', async (file, rules) => {
    const space = scratchLedger({ 'app/.env': SECRET })
    space.git('init')
    space.write(file, rules)
    await space.command(() => space.write('app/.env', `${SECRET}PORT=1\n`))
    await space.edit({ 'app/.env': `${SECRET}PORT=2\n` })
    const batch = await space.command(() => space.remove('app/.env'))

    await space.undo({ batch })

    expect(space.read('app/.env')).toBe(`${SECRET}PORT=2\n`)
    expect(everythingShown(space)).not.toContain('hunter2')
    expect(() => space.ledger.snapshot(space.ledger.batch(1).nodes[0].before)).toThrow('sealed')
  })

  it('stays sealed when its rule goes, and when it is moved or copied', async () => {
    const space = scratchLedger({ '.gitignore': '.env\n', '.env': SECRET })
    await space.command(() => space.remove('.gitignore'))
    await space.command(() => space.write('copy', SECRET))
    await space.edit({ '.env': null, moved: SECRET })
    await space.edit({ moved: `${SECRET}more\n`, copy: `${SECRET}more\n` })
    expect(everythingShown(space)).not.toContain('hunter2')
  })

  it('has its earlier history sealed by a new rule', async () => {
    const space = scratchLedger()
    await space.edit({ '.env': SECRET })
    await space.command(() => space.write('.gitignore', '.env\n'))
    expect(everythingShown(space)).not.toContain('hunter2')
  })

  it('is sealed by a rule that Forge itself writes, with no checkpoint', async () => {
    const space = scratchLedger()
    await space.edit({ 'app/.env': SECRET })
    await space.edit({ '.gitignore': '.env\n' })
    expect(everythingShown(space)).not.toContain('hunter2')
  })

  it('is sealed once Git stops tracking it', async () => {
    const space = scratchLedger({ '.gitignore': '.env\n', '.env': SECRET })
    space.git('init')
    space.git('add', '--force', '.env')
    await space.command(() => space.git('rm', '--cached', '.env'))
    await space.command(() => space.remove('.env'))
    expect(everythingShown(space)).not.toContain('hunter2')
  })

  it('stays sealed when one command moves and changes it', async () => {
    assume('a whole system')
    const space = scratchLedger({ '.gitignore': '.env\n', '.env': SECRET })
    await sleep(60)
    await space.command(() => {
      space.move('.env', 'old')
      space.write('old', `# retired\n${SECRET}`)
    })
    expect(everythingShown(space)).not.toContain('hunter2')
  })

  it('seals a copy that is made with it, but not the source of a build', async () => {
    const space = scratchLedger({ '.gitignore': '.env\ndist/\n' })
    await space.command(() => {
      for (const file of ['.env', '.env.bak']) space.write(file, SECRET)
      for (const file of ['a.css', 'dist/a.css']) space.write(file, 'p { color: red }')
    })
    expect(everythingShown(space)).not.toContain('hunter2')
    expect(everythingShown(space)).toContain('color: red')
  })

  it('is not taken for build output that has the same ending', async () => {
    const own = { '.env': SECRET, 'a.local.json': '1', '.editor/settings.json': '2' }
    const space = scratchLedger({
      '.gitignore': '.env\n*.local.json\n.editor/\nout*/\n',
      ...many((at) => `out${at % 3}/${at}`),
      ...many((at) => `out${at % 3}/${at}.json`),
      ...own,
    })
    await space.undo({ batch: await space.command(() => Object.keys(own).map(space.remove)) })
    expect(Object.keys(own).map(space.read)).toEqual(Object.values(own))
  })

  it('is shown once Git tracks it, but for what it held before', async () => {
    const space = scratchLedger({ '.gitignore': '.env\n', '.env': SECRET })
    space.git('init')
    await space.command(() => {
      space.write('.env', 'KEY=\n')
      space.git('add', '--force', '.env')
    })
    await space.edit({ '.env': 'KEY=example\n' })
    expect(everythingShown(space)).toContain('+KEY=example')
    expect(everythingShown(space)).not.toContain('hunter2')
  })

  it('does not seal the file that it was copied from, or one that search alone ignores', async () => {
    const space = scratchLedger({
      '.gitignore': '.env\n',
      '.ignore': 'notes\n',
      example: SECRET,
      '.env': SECRET,
    })
    const batch = await space.command(() => {
      space.move('example', 'sample')
      space.write('notes', 'n')
    })
    expect(space.ledger.batch(batch).nodes.map((node) => node.sealed)).toEqual([
      undefined,
      undefined,
      undefined,
    ])
  })
})

describe('a bulk folder', () => {
  const installed = () =>
    scratchLedger({ '.gitignore': 'deps/\n', 'app/a': 'a', ...many((at) => `app/deps/${at}`) })

  it('is named when it goes, and a new file is kept until forced', async () => {
    const space = installed()
    const batch = await space.command(() => {
      space.remove('app/deps')
      space.write('deps.tar', 'all of it')
      space.move('app/a', 'app/b')
    })
    expect(space.ledger.stats().snapshots).toBeLessThan(5)

    const result = await space.undo({ batch })
    expect([result.partly, left(result)]).toEqual([
      'minor',
      { 'app/deps/': 'minor', 'deps.tar': 'minor' },
    ])
    expect(space.list()).toEqual(['.gitignore', 'app/a', 'deps.tar'])
    await forced(space, { batch })
    expect(space.list()).toEqual(['.gitignore', 'app/a'])
  })

  it('keeps an archive that an earlier batch made, but no source file', async () => {
    const space = installed()
    await space.command(() => space.write('deps.tgz', '\x1f\0packed'))
    await space.edit({ 'new.ts': 'text' }, { actor: 'agent' })
    await space.command(() => space.remove('app/deps'))
    await space.undo({ session: 'agent' })
    expect(space.list()).toEqual(['.gitignore', 'app/a', 'deps.tgz'])
  })

  it('is moved back with the folder that holds it, and forth again by a redo', async () => {
    const space = installed()
    const batch = await space.command(() => space.move('app', 'service'))

    expect((await space.undo({ batch })).partly).toBeUndefined()
    expect([fs.readdirSync(space.root).sort(), space.read('app/deps/7')]).toEqual([
      ['.gitignore', 'app'],
      '7',
    ])
    expect((await space.checkpoint()).status).toBe('unchanged')
    await space.undo({ latest: true })
    expect([fs.existsSync(space.path('app')), space.read('service/deps/7')]).toEqual([false, '7'])
  })

  it('stays bulk when its rule goes, and covers the files that Git tracks in it', async () => {
    const space = installed()
    space.git('init')
    await space.checkpoint()
    space.git('add', '--force', 'app/deps/7')
    const batch = await space.command(() => {
      space.remove('.gitignore')
      space.write('app/deps/7', 'patched')
    })
    expect(space.ledger.batch(batch).nodes.map((node) => node.file)).toEqual([
      '.gitignore',
      'app/deps/7',
    ])
    await space.undo({ batch })
    expect(space.read('app/deps/7')).toBe('7')
  })

  it('may be object files among the sources', async () => {
    const space = scratchLedger({ '.gitignore': '*.o\n', ...many((at) => `${at}.o`) })
    const batch = await space.command(() => space.remove('7.o'))
    expect(space.ledger.stats().snapshots).toBe(1)
    expect(left(await space.undo({ batch }))).toEqual({ '7.o': 'minor' })
  })
})

describe('a file that is too large', () => {
  const grow = (space, file) => {
    fs.appendFileSync(space.path(file), '')
    fs.truncateSync(space.path(file), MAX_FILE_BYTES + 1)
  }

  it.each([
    ['removed', (space) => space.remove('big.log')],
    ['emptied', (space) => space.write('big.log', '')],
  ])('leaves its compressed copy in place when it was %s', async (_, lose) => {
    const space = scratchLedger()
    grow(space, 'big.log')
    const batch = await space.command(() => {
      space.write('big.log.gz', 'packed')
      lose(space)
    })
    const result = await space.undo({ batch })
    expect([result.partly, left(result)['big.log'], space.read('big.log.gz')]).toEqual([
      'lost',
      'lost',
      'packed',
    ])
  })

  it.each([
    ['over a stored file', { kept: 'mine' }, () => {}],
    ['aside for a new one', {}, (space) => space.write('big', 'new')],
  ])('is moved back when it was moved %s, and forth by a redo', async (_, files, more) => {
    const space = scratchLedger(files)
    grow(space, 'big')
    const sizes = () => space.list().map((file) => [file, fs.statSync(space.path(file)).size])
    const before = sizes()
    const batch = await space.command(() => {
      space.move('big', 'kept')
      more(space)
    })
    const after = sizes()

    for (const [selection, wanted] of [
      [{ batch }, before],
      [{ latest: true }, after],
    ]) {
      expect((await space.undo(selection)).partly).toBeUndefined()
      expect(sizes()).toEqual(wanted)
      expect((await space.checkpoint()).status).toBe('unchanged')
    }
  })

  it('is overwritten or deleted only by force', async () => {
    const space = scratchLedger({ grown: 'small' })
    await sleep(30)
    const batch = await space.command(() => ['grown', 'new'].map((file) => grow(space, file)))
    expect(left(await space.undo({ batch }))).toEqual({ grown: 'lost', new: 'lost' })

    expect((await forced(space, { batch })).partly).toBeUndefined()
    expect(space.tree()).toEqual({ grown: 'small' })
    expect((await space.checkpoint()).status).toBe('unchanged')
  })
})

it('names a nested repository that went, and restores its files by its own rules', async () => {
  const space = scratchLedger({ '.gitignore': '*.txt\n', 'vendor/lib/a.txt': 'a\n' })
  space.git('init', 'vendor/lib')
  const batch = await space.command(() => space.remove('vendor'))
  expect(space.ledger.diff(space.ledger.batch(batch).nodes[0]).patch).toContain('-a')
  const result = await space.undo({ batch })
  expect([result.partly, left(result)]).toEqual(['lost', { 'vendor/lib/.git/': 'lost' }])
})

it('undoes what a command did to folders alone', async () => {
  assume('posix')
  const space = scratchLedger()
  for (const folder of ['gone/deep', 'closed'])
    fs.mkdirSync(space.path(folder), { recursive: true, mode: 0o750 })
  const batch = await space.command(() => {
    space.remove('gone')
    fs.chmodSync(space.path('closed'), 0o700)
    fs.mkdirSync(space.path('new/deep'), { recursive: true })
  })
  await space.undo({ batch })
  expect(fs.readdirSync(space.root, { recursive: true }).sort()).toEqual([
    'closed',
    'gone',
    'gone/deep',
  ])
  expect([space.mode('closed'), space.mode('gone/deep')]).toEqual([0o750, 0o750])
  expect((await space.checkpoint()).status).toBe('unchanged')
})

it.each([
  [['checkout', 'topic']],
  [['checkout', '--detach', 'topic']],
  [['merge', 'topic']],
  [['commit', '--allow-empty', '--message=empty']],
])('gives the commands that take back the move of HEAD by git %j', async (args) => {
  const space = scratchLedger({ a: 'main\n' })
  const commit = () =>
    ['add', 'commit'].map((verb) => space.git(verb, verb === 'add' ? '.' : '--message=m'))
  space.git('init', '--initial-branch=main')
  commit()
  space.git('checkout', '-b', 'topic')
  space.write('a', 'topic\n')
  commit()
  space.git('checkout', 'main')
  const state = () => space.git('status', '--porcelain=v2', '--branch')
  const before = state()

  const { head } = await space.undo({ batch: await space.command(() => space.git(...args)) })
  for (const command of head.commands) space.git(...command.split(' ').slice(1))

  expect([head.from, state()]).toEqual([expect.stringContaining('main'), before])
})

describe('an edit and its undo', () => {
  it('leave a file outside alone that is linked to theirs', async () => {
    const space = scratchLedger()
    fs.writeFileSync(`${space.base}/store`, 'shared')
    fs.linkSync(`${space.base}/store`, space.path('a'))
    await space.edit({ a: 'mine' })
    expect([space.read('a'), fs.readFileSync(`${space.base}/store`, 'utf8')]).toEqual([
      'mine',
      'shared',
    ])
  })

  it('keep extended attributes and the ACL, and do not take on the folder’s', async () => {
    assume('posix')
    const { getAttributeSync, listAttributesSync, setAttributeSync } = await import(
      '@napi-rs/xattr'
    )
    const space = scratchLedger({ listed: '1', plain: '1' })
    // Owner, user 1234, group, mask and others, as Linux stores an ACL.
    const acl = Buffer.from(
      '0200000001000600ffffffff02000600d204000004000000ffffffff10000600ffffffff20000000ffffffff',
      'hex',
    )
    const attributes = {
      'user.note': Buffer.from('kept'),
      ...(process.platform === 'linux' && { 'system.posix_acl_access': acl }),
    }
    for (const [name, value] of Object.entries(attributes))
      setAttributeSync(space.path('listed'), name, value)
    if (process.platform === 'linux') setAttributeSync(space.root, 'system.posix_acl_default', acl)

    await space.undo({ batch: await space.edit({ listed: '2', plain: '2' }) })

    for (const [name, value] of Object.entries(attributes))
      expect(getAttributeSync(space.path('listed'), name)).toEqual(value)
    expect(listAttributesSync(space.path('plain'))).toEqual([])
  })
})

it('writes in the folders that a command has made read-only', async () => {
  assume('posix')
  const space = scratchLedger({ 'app/a': 'a' })
  const batch = await space.command(() => {
    space.write('app/a', 'b')
    space.write('cache/module/m', 'm')
    for (const folder of ['app', 'cache/module', 'cache']) fs.chmodSync(space.path(folder), 0o555)
  })
  // Root may write anywhere.
  const isRoot = process.geteuid() === 0
  if (isRoot) execFileSync('chown', ['-R', '65534', space.base])
  if (isRoot) process.seteuid(65534)
  const result = await space.undo({ batch }).finally(() => isRoot && process.seteuid(0))

  expect([result.partly, space.tree(), space.mode('app')]).toEqual([
    undefined,
    { 'app/a': 'a' },
    0o755,
  ])
})

it('undoes on a disk that is full, when that frees space', () => {
  assume('linux')
  const space = scratchLedger()
  const script = `
    import fs from 'node:fs'
    import { Ledger } from ${JSON.stringify(new URL('../src/index.ts', import.meta.url).href)}
    const open = () => new Ledger({ root: 'repo', dataDir: 'data' })
    fs.mkdirSync('repo')
    fs.writeFileSync('repo/log', 'start\\n')
    fs.writeFileSync('repo/gone', 'x'.repeat(1_500_000))
    const first = open()
    await first.checkpoint()
    fs.rmSync('repo/gone')
    fs.appendFileSync('repo/log', Buffer.alloc(1_000_000))
    fs.writeFileSync('repo/new', Buffer.alloc(1_000_000))
    await first.checkpoint()
    first.close()
    try { fs.writeFileSync('filler', Buffer.alloc(9_000_000)) } catch (error) { console.log(error.code) }
    await open().rollback({ latest: true }, { reason: 'undo' })
    console.log(fs.readdirSync('repo').map((name) => name + ' ' + fs.statSync('repo/' + name).size).join())`
  const smallDisk = [
    '--dev-bind',
    '/',
    '/',
    '--size',
    '8000000',
    '--tmpfs',
    space.root,
    '--chdir',
    space.root,
  ]
  const node = [
    process.execPath,
    '--conditions=forge-source',
    '--input-type=module',
    '--eval',
    script,
  ]
  const [sandbox, ...args] = ['bwrap', ...smallDisk, ...node]
  expect(execFileSync(sandbox, args, { encoding: 'utf8' })).toBe('ENOSPC\ngone 1500000,log 6\n')
})
