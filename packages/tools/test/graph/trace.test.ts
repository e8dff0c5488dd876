import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'

const APP = {
  'index.html': '<script type="module" src="/src/main.ts"></script>',
  'src/main.ts': "import 'react'\nimport { total } from './shop'\nimport './gone'\n",
  'src/shop/index.ts': "export * from './cart'\n",
  'src/shop/cart.ts': '\nexport const total = 1\n',
}

const manyUsers = (count) => ({
  'hub.ts': 'export const x = 1',
  ...Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`users/user-${at}.ts`, "import { x } from '../hub'"]),
  ),
})

describe('targets', () => {
  it.each([
    [
      'a.ts',
      'class A {\n  async load() { await import("./b") }\n}',
      'b.ts',
      'dynamic_import in load',
    ],
    ['a.js', '\nconst load = () => [1].map(() => require("./b"))', 'b.js', 'require in load'],
    ['a.py', 'def load():\n    import b', 'b.py', 'in load'],
    ['a.lua', 'function M.load()\n  require("b")\nend', 'b.lua', 'require in M.load'],
    ['lib.rs', 'fn load() {\n  include_str!("b.txt");\n}', 'b.txt', 'in load'],
  ])('cites the function around a reference in %s', async (path, source, target, details) => {
    const { call } = scratchWorkspace({ [path]: source, [target]: '' })
    const { text } = await call('ff_trace', { target: `impact:${target}` })
    expect(text).toContain(`1 ${path}:2 ${details}`)
  })

  it('answers file: with both directions, origins and what is unresolved', async () => {
    const { call } = scratchWorkspace(APP)
    const { text, value } = await call('ff_trace', { target: 'file:./src/main.ts' })

    expect(text.split('\n')).toEqual([
      'src/main.ts: depends on 1 file; 1 file refers to it.',
      'Loaded by pages: index.html',
      'Dependencies (1):',
      '  L2 src/shop/index.ts {total}; declared: total in src/shop/cart.ts',
      'Dependants (1):',
      '  index.html:1 script [candidate: site_root]',
      'Unresolved (2):',
      '  L3 ./gone: missing_target',
      '  external_package: react',
      'Scope: 4 source files, 1 page.',
    ])
    expect(value).toMatchObject({
      found: true,
      text,
      scanned: 4,
      incomplete: false,
      decls: 'absent',
      snapshot: { strength: 'observed' },
    })
    expect(value.diagnostics.unresolved.map(({ reason }) => reason)).toEqual([
      'external_package',
      'missing_target',
    ])
    expect((await call('ff_trace', { target: 'file:src/shop/cart.ts' })).text).toContain(
      'src/main.ts:2 {total} via src/shop/index.ts',
    )
  })

  it('answers impact: with distances and pages, and can leave candidates out', async () => {
    const { call } = scratchWorkspace(APP)
    const all = (await call('ff_trace', { target: 'impact:src/shop/cart.ts' })).value
    const certain = (
      await call('ff_trace', { target: 'impact:src/shop/cart.ts', edgeMode: 'certain' })
    ).value

    expect(all.analysis).toMatchObject({
      files: [
        { path: 'src/shop/index.ts', depth: 1 },
        { path: 'src/main.ts', depth: 2 },
        { path: 'index.html', depth: 3 },
      ],
      pages: ['index.html'],
      complete: true,
      truncated: false,
    })
    expect(certain.analysis).toMatchObject({ totalFiles: 2, pages: [] })
    expect(all.diagnostics).toMatchObject({ unresolved: [{ spec: './gone' }], unresolvedTotal: 2 })
  })

  it('answers path: with a shortest chain, or says why there is none', async () => {
    const { call } = scratchWorkspace(APP)
    const target = 'path:index.html -> src/shop/cart.ts'
    expect((await call('ff_trace', { target })).value.analysis).toMatchObject({ distance: 3 })

    const miss = await call('ff_trace', { target, edgeMode: 'certain' })
    expect(miss).toMatchObject({ negative: true, value: { found: false } })
    expect(miss.text).toMatch(/^Scope: .*\nNo chain .* There is one through candidates\./)
  })

  it('tells a missing file from an ignored one and from a folder', async () => {
    const { call } = scratchWorkspace({ ...APP, '.gitignore': 'dist', 'dist/a.js': '' })
    const textOf = async (path) => (await call('ff_trace', { target: `impact:${path}` })).text
    expect(await textOf('cart.js')).toContain('There is no file cart.js. Similar: src/shop/cart.ts')
    expect(await textOf('dist/a.js')).toContain('is ignored')
    expect(await textOf('src')).toContain('is a folder')
    expect(await textOf('index.html/x')).toContain('There is no file')
  })

  it('sees a write that finished before the call', async () => {
    const { call, write } = scratchWorkspace(APP)
    for (let round = 0; round < 5; round++) {
      write(`new${round}.ts`, "import './src/main'")
      const { value } = await call('ff_trace', { target: 'impact:src/main.ts' })
      expect(value.analysis.totalFiles).toBe(round + 2)
    }
  })

  it('folds issues of one kind in one folder', async () => {
    const broken = Object.fromEntries(['a', 'b', 'c'].map((name) => [`bad/${name}.js`, 'let = ;']))
    const { text, value } = await scratchWorkspace({ ...APP, ...broken }).call('ff_trace', {
      target: 'file:src/main.ts',
    })
    expect(text).toContain('the scan is incomplete.\nIssue: partial_parse in bad/: 3 files')
    expect(value).toMatchObject({
      incomplete: true,
      partialFiles: 3,
      diagnostics: { issuesTotal: 3 },
    })
  })

  it.each([
    [{ target: 'symbol:total' }, 'ff_symbols'],
    [{ target: 'src/main.ts' }, '<kind>:<value>'],
    [{ target: 'file:' }, 'needs a value'],
    [{ target: 'path:a->b' }, 'a space on each side'],
    [{ target: 'impact:../x.ts' }, 'outside the workspace'],
    [{ target: 'ipc:x', edgeMode: 'all' }, '"edgeMode"'],
    [{ target: 'path:a -> b', limit: 100 }, '"limit"'],
    [{ target: 'file:a', format: 'auto' }, '"format"'],
    [{ target: 'file:a', limit: 501 }, 'at most 500'],
    [{ target: 'file:a', cursor: 'nonsense' }, 'cursor'],
  ])('refuses %j', async (args, cause) => {
    expect((await scratchWorkspace(APP).refusal('ff_trace', args)).text).toContain(cause)
  })
})

describe('paging', () => {
  const target = 'impact:hub.ts'

  it.each([undefined, 500])(
    'reaches every row once within the budget, with limit %s',
    async (limit) => {
      const { call } = scratchWorkspace(manyUsers(450))
      const rows = []
      let cursor: string | undefined
      do {
        const { text, value } = await call('ff_trace', { target, limit, cursor })
        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000)
        expect(Buffer.byteLength(JSON.stringify(value))).toBeLessThanOrEqual(12_288)
        expect(value.page).toMatchObject({ offset: rows.length, total: 450, stale: false })
        rows.push(...text.match(/user-\d+/g))
        cursor = value.page.nextCursor
      } while (cursor)
      expect([rows.length, new Set(rows).size]).toEqual([450, 450])
    },
  )

  it('goes on in another process, and from the old rows once the workspace has changed', async () => {
    const { call, open, root } = scratchWorkspace(manyUsers(3))
    const cursor = (await call('ff_trace', { target, limit: 2 })).value.page.nextCursor
    const fresh = await open().call('ff_trace', { target, cursor })
    expect(fresh.value).toMatchObject({
      page: { stale: false, returned: 1 },
      analysis: { files: [{ path: 'users/user-2.ts' }] },
    })

    rmSync(join(root, 'users'), { recursive: true })
    const stale = await call('ff_trace', { target, cursor })
    expect(stale.text).toMatch(/user-2\.ts[\s\S]*Stale/)
    expect(stale.value.page.stale).toBe(true)
    expect(stale.value).not.toHaveProperty('analysis')
  })

  it('refuses a cursor with other arguments', async () => {
    const { call, refusal } = scratchWorkspace(manyUsers(3))
    const cursor = (await call('ff_trace', { target, limit: 2 })).value.page.nextCursor
    for (const other of [{ limit: 3 }, { edgeMode: 'certain' }, { target: 'file:hub.ts' }]) {
      expect((await refusal('ff_trace', { target, cursor, ...other })).code).toMatch(/^CURSOR_/)
    }
  })
})
