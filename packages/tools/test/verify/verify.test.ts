import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'
import { APP } from './app.ts'

function project(files) {
  const workspace = scratchWorkspace(files)
  const edit = (path, find, replaceWith, more) =>
    workspace.call('ff_edit', {
      path,
      find,
      replaceWith,
      match: 'literal',
      reason: 'test',
      ...more,
    })
  async function verify(subject, checks) {
    const { value, text } = await workspace.call('ff_edit', {
      action: 'verify',
      ...subject,
      verify: checks,
    })
    const found = value.check.findings.map(
      ({ attribution, kind, file, line }) => `${attribution} ${kind} ${file}:${line}`,
    )
    return { ...value.check, text, found }
  }
  const verified = async (written, checks = ['bridge', 'imports', 'syntax']) =>
    verify({ batch: (await written).value.batch }, checks)
  const file = (args) => workspace.call('ff_file', { reason: 'test', ...args })
  return { ...workspace, edit, file, verify, verified }
}

describe('verify of the bridge', () => {
  it('fails at the caller when a channel is renamed, and passes when that is undone', async () => {
    const { edit, verified, verify, call } = project(APP)
    expect((await verified(edit('main.js', 'file:open', 'file:load'))).text).toBe(
      'verify failed, batch 1: bridge failed, imports passed, syntax passed\n' +
        'new preload.js:3 in open ipc_endpoint_missing: invoke("file:open") has no handler',
    )
    const { value } = await call('ff_rollback', { batch: 1, dryRun: false, reason: 'undo' })
    expect((await verified(Promise.resolve({ value: { batch: value.newBatch } }))).status).toBe(
      'passed',
    )
    expect((await verify({ batch: 1 })).status).toBe('stale')
  })

  it.each([
    ['main.js', 'ipcMain.handle', 'ipcMain.on', ['new ipc_method_mismatch preload.js:3']],
    ['main.js', 'ipcMain.on', '// ipcMain.on', ['new ipc_endpoint_missing preload.js:4']],
    ['preload.js', 'open:', 'read:', ['new expose_member_missing ui/renderer.js:3']],
    [
      'ui/renderer.js',
      'bridge.open',
      'bridge.opne',
      ['new expose_member_missing ui/renderer.js:3'],
    ],
    [
      'preload.js',
      "'api'",
      "'app'",
      ['new expose_global_missing ui/renderer.js:1', 'new expose_global_missing ui/renderer.js:3'],
    ],
    ['preload.js', 'quit:', 'exit:', []],
  ])('in %s, %s to %s', async (path, find, replaceWith, found) => {
    const { edit, verified } = project(APP)
    expect(await verified(edit(path, find, replaceWith), ['bridge', 'ipc'])).toMatchObject({
      status: found.length > 0 ? 'failed' : 'passed',
      found,
    })
  })

  it('does not blame a batch for an old fault, even one that it moves', async () => {
    const { edit, verified } = project({ ...APP, 'old.js': `ipcRenderer.send('nobody')` })
    expect(await verified(edit('old.js', 'ipcRenderer', '\n\nipcRenderer'))).toMatchObject({
      status: 'partial',
      found: ['existing ipc_endpoint_missing old.js:3'],
    })
  })

  it.each([
    ['window.api[name]()', /dynamic member/],
    ['ipcRenderer.invoke(name)', /dynamic channel/],
    ['let a = window.api; a = mock; a.open()', /reassigned alias/],
    [`contextBridge.exposeInMainWorld('api', {})`, /second provider/],
    ['window.api.open( {', /incomplete scan/],
  ])('does not pass beside %s', async (source, limitation) => {
    const { edit, verified } = project({ ...APP, 'other.js': source })
    expect(await verified(edit('preload.js', 'quit:', 'exit:'), ['bridge'])).toMatchObject({
      status: 'partial',
      limitations: [expect.stringMatching(limitation)],
    })
  })

  it('is unsure where a spread may supply the removed member', async () => {
    const { edit, verified } = project(APP)
    const check = await verified(
      edit('preload.js', "open: () => ipcRenderer.invoke('file:open')", '...plugin'),
    )
    expect(check).toMatchObject({
      status: 'partial',
      found: ['unknown expose_member_missing ui/renderer.js:3'],
    })
  })
})

describe('verify of imports', () => {
  const MODULES = {
    'lib/a.ts': 'export const one = 1\nexport type Two = 2\n',
    'lib/index.ts': `export * from './a'\n`,
    'named.ts': `import { one, type Two } from './lib'\nimport './never-there'\n`,
    'whole.ts': `import * as lib from './lib/a'\n\nlib.one\n`,
    'old.cjs': 'function three() {}\nmodule.exports = { three }\n',
    'user.cjs': `const { three } = require('./old.cjs')\nconst old = require('./old.cjs')\nold.three()\n`,
  }

  it.each([
    ['lib/a.ts', 'one', 'uno', ['named.ts:1', 'whole.ts:3']],
    ['lib/a.ts', 'export type', 'type', ['named.ts:1']],
    ['old.cjs', '{ three }', '{}', ['user.cjs:1', 'user.cjs:3']],
    ['named.ts', 'one,', 'one, four,', ['named.ts:1']],
    ['named.ts', 'one,', 'one as first,', []],
  ])('in %s, %s to %s', async (path, find, replaceWith, places) => {
    const { edit, verified } = project(MODULES)
    const { found, status } = await verified(edit(path, find, replaceWith))
    expect(found.sort()).toEqual(places.map((place) => `new import_export_missing ${place}`))
    expect(status).toBe(places.length > 0 ? 'failed' : 'passed')
  })

  it('finds both the importers and the imports of a moved file', async () => {
    const { file, verified } = project(MODULES)
    const { found } = await verified(
      file({ action: 'move', path: 'lib/index.ts', destination: 'all.ts' }),
    )
    expect(found).toEqual([
      'new import_target_missing all.ts:1',
      'new import_target_missing named.ts:1',
    ])
  })

  it('finds what a change of configuration broke', async () => {
    const { edit, verified } = project({
      ...MODULES,
      'tsconfig.json': '{"compilerOptions": {"paths": {"@lib": ["./lib/index.ts"]}}}',
      'aliased.ts': `import '@lib'`,
    })
    expect((await verified(edit('tsconfig.json', '@lib', '@library'))).found).toEqual([
      'new import_target_missing aliased.ts:1',
    ])
  })

  it.each([
    [
      {
        'Cargo.toml': '[package]\nname = "m"\n',
        'src/a.rs': 'pub struct Gone;\n',
        'src/lib.rs': 'mod a;\nuse a::Gone;\n',
      },
      'src/a.rs',
      'src/lib.rs:2',
    ],
    [
      {
        'p/A.java': 'package p;\nclass Gone {}\n',
        'q/Use.java': 'package q;\nimport p.Gone;\nclass Use {}\n',
      },
      'p/A.java',
      'q/Use.java:2',
    ],
  ])('finds a renamed declaration in another language (%#)', async (files, path, place) => {
    const { edit, verified } = project(files)
    expect((await verified(edit(path, 'Gone', 'Renamed'))).findings).toMatchObject([
      { attribution: 'new', file: place.split(':')[0], line: Number(place.split(':')[1]) },
    ])
  })

  it('finds a Python name or module that is gone', async () => {
    const { edit, file, verified } = project({
      'pkg/__init__.py': '',
      'pkg/util.py': 'def helper():\n    pass\n',
      'app.py': 'import os\nfrom pkg.util import helper\n',
      'other.py': 'from pkg import util\n',
    })
    expect((await verified(edit('pkg/util.py', 'helper', 'assist'))).found).toEqual([
      'new import_export_missing app.py:2',
    ])
    expect((await verified(file({ action: 'remove', path: 'pkg/util.py' }))).found).toEqual([
      'new import_target_missing app.py:2',
      'new import_target_missing other.py:1',
    ])
  })

  it('finds the uses of a removed Python name through its module or a star', async () => {
    const { edit, verified } = project({
      'pkg/__init__.py': '',
      'pkg/util.py': 'def helper():\n    pass\n',
      'a.py': 'import pkg.util\npkg.util.helper()\n# pkg.util.helper\n',
      'b.py': 'from pkg import util as u\nother.helper()\nu.helper()\n',
      'c.py': 'from pkg.util import *\nhelper()\n',
      'd.py': 'from pkg.util import *\ndef helper():\n    pass\nhelper()\n',
    })
    expect((await verified(edit('pkg/util.py', 'helper', 'assist'))).found).toEqual([
      'new import_export_missing a.py:2',
      'new import_export_missing b.py:3',
      'new import_export_missing c.py:2',
    ])
  })

  it('finds the uses of a Go name that left its package, and not of one that moved in it', async () => {
    const { edit, verified } = project({
      'go.mod': 'module example.com/app\n',
      'cart/a.go': 'package cart\n\nfunc Total() {}\nfunc Count() {}\n',
      'cart/b.go': 'package cart\n\nfunc Count() {}\n',
      'main.go':
        'package main\n\nimport "example.com/app/cart"\n\nfunc main() {\n\tcart.Total()\n\tcart.Count()\n}\n',
      'tool/main.go': 'package main\n\nimport c "example.com/app/cart"\n\nvar f = c.Total\n',
    })
    expect((await verified(edit('cart/a.go', 'func Count() {}\n', ''))).status).toBe('passed')
    expect((await verified(edit('cart/a.go', 'Total', 'Sum'))).found).toEqual([
      'new import_export_missing main.go:6',
      'new import_export_missing tool/main.go:5',
    ])
  })
})

describe('verify of syntax', () => {
  it('tells a new error from an old one, and does not pass what it cannot parse', async () => {
    const { edit, verified } = project({
      'a.py': 'x = 1\n',
      'b.py': 'y = 1\ndef broken(:\n    pass\n',
      'notes.txt': 'a\n',
    })
    expect(await verified(edit('a.py', '1', '(1'), ['syntax'])).toMatchObject({
      status: 'failed',
      found: ['new syntax_error a.py:1'],
    })
    expect(await verified(edit('b.py', '1', '2\n'), ['syntax'])).toMatchObject({
      status: 'partial',
      found: ['existing syntax_error b.py:3'],
    })
    expect((await verified(edit('notes.txt', 'a', 'b'))).status).toBe('partial')
  })

  it('checks one file without a baseline', async () => {
    const { verify } = project({
      'good.rs': 'fn main() {}\n',
      'bad.ts': '\nlet = ;',
      'notes.txt': '',
    })
    const statusOf = async (path, checks) => (await verify({ path }, checks)).status
    expect([
      await statusOf('good.rs'),
      await statusOf('bad.ts'),
      await statusOf('notes.txt'),
    ]).toEqual(['partial', 'failed', 'not_run'])
    expect((await verify({ path: 'good.rs' }, ['ipc'])).checks).toMatchObject([
      { status: 'not_run', reason: 'no_baseline' },
    ])
  })

  it('keeps hundreds of findings within the budget', async () => {
    const { edit, verified } = project({ ...APP, 'many.js': 'window.api.open()\n'.repeat(500) })
    const { text, found, findingsTotal, ...check } = await verified(
      edit('preload.js', 'open:', 'read:'),
    )
    // A file this long goes to the graph's built worker. If that is missing or old, this says so.
    expect(check.limitations).toEqual([])
    expect(findingsTotal).toBe(501)
    expect(text.split('\n').at(-1)).toBe('+481 more')
    expect(JSON.stringify(check).length).toBeLessThan(12_288)
  })

  it('refuses a call with two subjects, or an unknown batch', async () => {
    const { refusal, edit } = project(APP)
    await edit('main.js', "'text'", "'more'")
    for (const subject of [
      { batch: 1, since: 0 },
      { batch: 1, path: 'main.js' },
    ]) {
      expect((await refusal('ff_edit', { action: 'verify', ...subject })).text).toContain(
        'at most one',
      )
    }
    expect((await refusal('ff_edit', { action: 'verify', batch: 9 })).code).toBe('UNKNOWN_BATCH')
  })
})

describe('records', () => {
  it('go stale when a file that the verdict rests on changes, and apply again when it is back', async () => {
    const { edit, call, write } = project(APP)
    const { value } = await edit('preload.js', 'quit:', 'exit:', { verify: ['bridge'] })
    expect(value.verification).toMatchObject({ status: 'passed', persisted: true })
    const record = async () => (await call('ff_history', { checks: true })).value.items[0].checks[0]

    write('ui/renderer.js', 'window.api.quit()')
    expect(await record()).toMatchObject({
      id: value.verification.id,
      recorded: 'passed',
      effective: 'stale',
    })
    write('ui/renderer.js', APP['ui/renderer.js'])
    expect(await record()).toMatchObject({ effective: 'passed', applicable: true })
  })
})

describe('the audit', () => {
  it('starts no scan', async () => {
    const { value } = await project(APP).edit('preload.js', 'open:', 'read:')
    expect(value.audit).toMatchObject({ status: 'not_run', reason: 'no_baseline' })
  })

  it('survives an edit that nests too deeply to parse', async () => {
    const { edit, call } = project(APP)
    await call('ff_trace', { target: 'exposes:api' })
    const { value } = await edit('preload.js', 'open:', `x: ${'void '.repeat(200_000)}0, open:`)
    expect(value).toMatchObject({ status: 'applied', audit: { reason: 'audit_error' } })
  })

  it('speaks only when callers of something removed remain', async () => {
    const { edit, call } = project(APP)
    await call('ff_trace', { target: 'exposes:api' })
    const harmless = await edit('preload.js', 'quit:', 'exit:')
    expect(harmless.value.audit).toMatchObject({ status: 'partial', reason: 'heuristic', rows: [] })
    expect(harmless.text).not.toContain('audit')

    const member = await edit('preload.js', 'open:', 'read:')
    expect(member.value.audit.rows).toEqual([
      { object: 'api', member: 'open', sites: 1, files: 1, sample: ['ui/renderer.js:3'] },
    ])
    expect(member.text).toContain('ui/renderer.js:3')
    const global = await edit('ui/index.html', 'window.store', 'window.state')
    expect(global.value.audit.globals).toMatchObject([{ name: 'store', sites: 2, files: 2 }])
  })
})

it('mentions the checks of Electron only where there is some', async () => {
  const said = async (files) => {
    const { edit, verified } = project({ ...files, 'port.js': 'export const port = 80\n' })
    return (await verified(edit('port.js', '80', '81'))).text
  }
  expect(await said({})).toBe('verify passed, batch 1: imports passed, syntax passed')
  expect(await said(APP)).toContain('bridge')
})
