import { describe, expect, it } from 'vitest'
import { scratchWorkspace } from '../support.ts'
import { APP } from '../verify/app.ts'

function tracer(files) {
  const workspace = scratchWorkspace(files)
  const trace = async (target, more) => {
    const { value, text } = await workspace.call('ff_trace', { target, ...more })
    return { ...value, text }
  }
  return { ...workspace, trace }
}

/** The smallest WebAssembly module that exports a memory as `add`. */
const WASM = Buffer.from('0061736d01000000' + '0503010001' + '0707010361646402' + '00', 'hex')

const DECLARATIONS = JSON.stringify({
  apis: [
    { name: 'open', channel: 'file:open', kind: 'query', roles: ['editor'] },
    { name: 'print', channel: 'file:print', kind: 'command', roles: ['viewer'] },
  ],
  roleGlobals: { viewer: 'api' },
})

describe('ipc: and api:', () => {
  it('give one view, by channel or by name', async () => {
    const { trace } = tracer(APP)
    const { text } = await trace('ipc:file:open')
    expect(text).toContain('main.js:4 in setUp: ipcMain.handle (literal)')
    expect(text).toContain('api.open at preload.js:3')
    expect(text).toContain('ui/renderer.js:3 in load: api.open')
    expect((await trace('api:open')).text).toBe(text)
  })

  it('suggest names on a miss', async () => {
    expect(await tracer(APP).trace('ipc:file')).toMatchObject({
      found: false,
      text: expect.stringContaining('file:open'),
    })
  })

  it('see a write at once, also after a restart', async () => {
    const { trace, write, open } = tracer(APP)
    await trace('ipc:file:open')
    write('main.js', APP['main.js'].replace('file:open', 'file:nope'))
    expect((await trace('ipc:file:open')).text).toContain('callers but no handler')
    write('main.js', APP['main.js'])
    expect((await open().call('ff_trace', { target: 'ipc:file:open' })).text).toContain(
      '1 handler,',
    )
  })

  it('keep declared APIs apart from derived ones, and check roles', async () => {
    const { trace } = tracer({ ...APP, 'apis.json': `\ufeff${DECLARATIONS}` })
    const { text, decls } = await trace('api:open', { declarations: 'apis.json' })
    expect(decls).toBe('ok')
    expect(text).toMatch(
      /ui\/renderer.js:3 calls api.open, which the role viewer lacks.*Declared APIs.*Derived preload APIs/s,
    )
    expect((await trace('api:print', { declarations: 'apis.json' })).text).toContain(
      'no handler and no callers',
    )
  })

  it.each(['{', '{"apis": [{"name": "a"}]}', ' '.repeat(300_000)])(
    'answer without bad declarations (%#)',
    async (content) => {
      const { trace } = tracer({ ...APP, 'apis.json': content })
      expect(await trace('api:open', { declarations: 'apis.json' })).toMatchObject({
        found: true,
        decls: 'failed',
      })
    },
  )
})

describe('exposes:', () => {
  it('gives detail to a small filtered query, and a line each otherwise', async () => {
    const { trace, root } = tracer(APP)
    for (const filter of ['api', 'preload.js', `${root}/preload.js`]) {
      expect((await trace(`exposes:${filter}`)).text).toMatch(
        /open: ui\/renderer.js:3 in load\n\s*unused: quit/,
      )
    }
    for (const filter of ['', 'all', '*']) {
      expect((await trace(`exposes:${filter}`)).text).toContain(
        'preload.js:2 api: 2 keys, 1 used at 1 site in 1 file (ui/renderer.js); unused: quit',
      )
    }
    expect((await trace('exposes:other')).found).toBe(false)
  })

  it('reaches every site by paging', async () => {
    const { trace } = tracer({ ...APP, 'many.js': 'window.api.quit()\n'.repeat(900) })
    const lines = new Set()
    let cursor: string | undefined
    do {
      const { text, page } = await trace('exposes:api', { format: 'detail', cursor })
      for (const [, line] of text.matchAll(/many\.js:(\d+)/g)) lines.add(line)
      cursor = page.nextCursor
    } while (cursor)
    expect(lines.size).toBe(900)
  })
})

describe('global: and page:', () => {
  it('warns of a use that loads first, but not of a module, which waits', async () => {
    const { text } = await tracer({
      ...APP,
      'bare.html': '<script src="ui/renderer.js"></script>',
    }).trace('global:store')
    expect(text).toContain('ui/index.html: the use at ui/renderer.js:5 loads before the definition')
    expect(text).toContain('bare.html loads no definition')
    expect(text).not.toMatch(/late.js:2 loads/)
  })

  it('counts a top-level declaration only in a classic script', async () => {
    const { trace } = tracer({ ...APP, 'ui/late.js': 'function hidden() {}' })
    expect((await trace('global:load')).text).toContain('ui/renderer.js:2: top-level declaration')
    expect((await trace('global:hidden')).found).toBe(false)
    expect((await trace('global:tor')).text).toContain('Similar: store')
  })

  it('lists scripts in order, by a unique suffix', async () => {
    const { trace, write } = tracer({ ...APP, 'ui/shared.js': 'window.api.nope()' })
    const { text } = await trace('page:index.html')
    expect(text.match(/\d\. L.*/g)).toEqual([
      '1. L2 ui/renderer.js (closure 1 file)',
      '2. L3 inline',
      '3. L4 ui/late.js (module, closure 2 files)',
      '4. L5 https://example.com/lib.js (external)',
      '5. L6 gone.js (missing)',
      '6. L7 ../../outside.js (outside the root)',
    ])
    expect(text).toContain('ui/shared.js:1: api.nope is not exposed')
    write('other/index.html', '')
    expect(await trace('page:index.html')).toMatchObject({
      found: false,
      text: expect.stringContaining('other/index.html'),
    })
  })
})

describe('ffi: and file:', () => {
  const NATIVE = {
    'lib.rs': '#[no_mangle]\npub extern "C" fn add() {}\n',
    'lib.wasm': WASM,
    'cut.dll': 'MZ',
  }

  it('keep source and binary evidence apart, and report a damaged binary', async () => {
    const { ffi, diagnostics, incomplete } = await tracer(NATIVE).trace('ffi:add')
    expect(ffi.matches).toEqual([
      { path: 'lib.rs', name: 'add', kind: 'export', lang: 'rust', line: 2, abi: 'C' },
      { path: 'lib.wasm', name: 'add', kind: 'binary_export', lang: 'binary', format: 'wasm' },
    ])
    expect(diagnostics.issues).toMatchObject([
      { path: 'cut.dll', message: expect.stringContaining('truncated') },
    ])
    expect(incomplete).toBe(true)
  })

  it('describe a file of each kind', async () => {
    const { trace } = tracer({ ...APP, ...NATIVE })
    expect((await trace('file:lib.wasm')).text).toContain('WASM, wasm32, 1 export')
    expect((await trace('file:lib.rs')).text).toContain('L2: export add, ABI C')
    expect((await trace('file:preload.js')).text).toMatch(
      /main.js:2.*L3 in open: ipcRenderer.invoke "file:open".*L2: api: 2 keys/s,
    )
    expect((await trace('file:ui/renderer.js')).text).toContain('L3 in load: api.open')
  })
})
