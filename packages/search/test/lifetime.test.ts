import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { truncateSync } from 'node:fs'
import { describe, expect, it, onTestFinished } from 'vitest'
import { assume } from '../../../scripts/platforms/assume.ts'
import { Search } from '../src/index.ts'
import { MODES, scratch } from './support.ts'

const LINES = 'const needle = resolveRetryPolicy()\n'.repeat(300)
const MANY = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`f${n}.ts`, LINES]))

describe.each(Object.entries(MODES))('%s', (_, mode) => {
  it('refuses bad input by name, and keeps working', async () => {
    const search = await scratch({ 'a.ts': 'a(b' }).open(mode)

    await expect(search.grep('a(b', { regex: true })).rejects.toMatchObject({
      code: 'BAD_PATTERN',
      message: 'The pattern is not valid: unclosed group',
    })
    await expect(search.grep('a\\nb', { regex: true, multiline: false })).rejects.toMatchObject({
      code: 'BAD_PATTERN',
    })
    await expect(search.grep('a\0b')).rejects.toMatchObject({ code: 'BAD_PATTERN' })
    await expect(search.glob('{a')).rejects.toMatchObject({ code: 'BAD_GLOB' })
    await expect(search.list({ path: 'gone' })).rejects.toMatchObject({ code: 'BAD_PATH' })
    await expect(search.grep('a', { limit: -1 })).rejects.toThrow(RangeError)
    expect((await search.grep('a(b')).total).toBe(1)
  })

  it('rejects a call that is cancelled or disposed', async () => {
    const search = await scratch(MANY).open(mode)
    const controller = new AbortController()

    const cancelled = search.grep('needle', { signal: controller.signal })
    controller.abort(new Error('enough'))
    await expect(cancelled).rejects.toThrow('enough')

    const cutShort = expect(search.find('f1')).rejects.toMatchObject({ code: 'DISPOSED' })
    await search.dispose()
    await cutShort
    await expect(search.list()).rejects.toMatchObject({ code: 'DISPOSED' })
  })

  it('says so when it runs out of time', async () => {
    const search = await scratch({
      'slow.txt': 'é word '.repeat(400).concat('\n').repeat(3000),
    }).open(mode)

    const found = await search.grep('(\\b\\w+\\W+){30}\\d', { regex: true, timeoutMs: 1 })

    expect(found).toMatchObject({ total: 0, complete: false, timedOut: true })
  })

  it('says so when a folder cannot be read', async () => {
    assume('posix')
    const { root, open } = scratch({ 'a.txt': 'needle' })
    // A path too long to open is the one thing that even the superuser cannot read.
    const nest = `for (let n = 0; n < 20; n++) { fs.mkdirSync(name); process.chdir(name) }`
    execFileSync(process.execPath, ['-e', `const name = 'd'.repeat(250); ${nest}`], { cwd: root })
    onTestFinished(() => execFileSync('rm', ['-rf', root]))

    const found = await (await open(mode)).grep('needle')

    expect(found).toMatchObject({ total: 1, complete: false, timedOut: false })
    expect(found.unreadable[0].reason).toMatch(/too long/)
  })
})

it('answers its first query from the disk, and later ones from the index', async () => {
  await using search = new Search({ root: scratch(MANY).root })
  expect(search.status().freshness).toBe('unloaded')

  expect(await search.grep('needle')).toMatchObject({ source: 'disk', total: 12_000 })

  await expect.poll(() => search.status().indexedFiles, { timeout: 20_000 }).toBe(40)
  expect(await search.grep('needle')).toMatchObject({ source: 'index', total: 12_000 })
})

it('keeps nothing when it is not resident', async () => {
  const search = await scratch(MANY).open({ resident: false })

  await search.grep('needle')
  await search.find('f1')

  expect(search.status()).toMatchObject({ freshness: 'scan', files: 0, indexBytes: 0 })
})

it('keeps the index the same size while files are rewritten', async () => {
  const { write, open } = scratch(MANY)
  const search = await open()
  const { indexBytes } = search.status()

  for (let round = 0; round < 20; round++) {
    for (const file of Object.keys(MANY)) write(file, LINES)
    await search.warmUp()
  }

  expect(search.status()).toMatchObject({ indexBytes, indexedFiles: 40 })
})

it('survives files that shrink and vanish during queries', async () => {
  const { root, at, open } = scratch(MANY)
  const search = await open()
  const churn = `for (let n = 0; ; n++) {
    const file = 'f' + (n % 39 + 1) + '.ts'
    fs.writeFileSync(file, ${JSON.stringify(LINES)})
    if (n % 2) fs.truncateSync(file, 10); else fs.rmSync(file)
    if (n === 0) console.log('started')
  }`
  const writer = spawn(process.execPath, ['-e', churn], { cwd: root })
  onTestFinished(() => writer.kill())
  await once(writer.stdout, 'data')

  for (let round = 0; round < 100; round++) {
    const { hits, complete } = await search.grep('needle')
    expect(complete).toBe(true)
    expect(hits.filter((hit) => hit.file === 'f0.ts')).toHaveLength(300)
  }
  writer.kill()
  await once(writer, 'exit')

  // This would kill a process that had the file mapped.
  expect((await search.fuzzyGrep('resolveRetyPolicy', { path: 'f0.ts' })).total).toBe(300)
  truncateSync(at('f0.ts'), 36)
  expect((await search.fuzzyGrep('resolveRetyPolicy', { path: 'f0.ts' })).total).toBe(1)
})

it('lets a program exit that forgets to dispose', () => {
  assume('a whole system')
  const program = `
    import { Search } from ${JSON.stringify(new URL('../src/index.ts', import.meta.url))}
    const search = new Search({ root: process.argv[1] })
    await search.warmUp()
    console.log((await search.find('f17.ts')).matches[0].path, (await search.grep('needle')).total)`
  const args = [
    '--conditions=forge-source',
    '--input-type=module',
    '-e',
    program,
    scratch(MANY).root,
  ]

  expect(execFileSync(process.execPath, args, { encoding: 'utf8', timeout: 25_000 })).toBe(
    'f17.ts 12000\n',
  )
}, 30_000)
