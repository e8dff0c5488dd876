import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { channelViews, leafKeys, wiringOf } from '../../src/electron/index.ts'
import { graphOf } from './support.ts'

const link = async (files) => wiringOf(await graphOf(files))
const sitesOf = async (files) =>
  (await link(files)).sites.map(
    ({ path, line, method, via, channel = '-' }) => `${path}:${line} ${method} ${via} ${channel}`,
  )
const usesOf = async (files) =>
  (await link(files)).uses
    .filter(({ member, dynamic }) => member || dynamic)
    .map(
      ({ line, global, member, dynamic, uncertain }) =>
        `${line} ${global}.${dynamic ? '[]' : member}${uncertain ? '?' : ''}`,
    )

describe('IPC sites', () => {
  it('says how each channel was found', async () => {
    const main = `const { ipcMain: ipc } = require('electron')
const { CHANNELS } = require('./channels')
const PREFIX = 'app'
ipc.handle('literal', () => {})
ipc.on(CHANNELS.file.open, () => {})
ipc.once(\`\${PREFIX}:quit\`, () => {})
ipc.handle(\`app:\${process.platform}\`, () => {})
for (const name of ['a', 'b']) ipc.on(name, () => {})
let changing = 'x'; changing = pick(); ipc.on(changing, () => {})
names.map((name) => ipc.on(name, () => {}))`
    const channels = `exports.CHANNELS = Object.freeze({ file: { open: 'file:open' } })`
    expect(await sitesOf({ 'main.js': main, 'channels.js': channels })).toEqual([
      'main.js:4 handle literal literal',
      'main.js:5 on const file:open',
      'main.js:6 once const app:quit',
      'main.js:7 handle dynamic -',
      'main.js:8 on const a',
      'main.js:8 on const b',
      'main.js:9 on dynamic -',
      'main.js:10 on dynamic -',
    ])
  })

  it('follows wrappers through classes, barrels and files that never name Electron', async () => {
    expect(
      await sitesOf({
        'bus.ts': `import { ipcMain } from 'electron'
class Bus { serve(run: () => void, channel: string) { ipcMain.handle(channel, run) } }
export const bus = new Bus()`,
        'index.ts': `export * from './bus'\nexport enum Name { Save = 'save' }`,
        'helper.ts': `import { bus } from './index'\nexport const serve = (name: string) => bus.serve(() => {}, name)`,
        'feature.ts': `import { serve } from './helper'\nimport { Name } from './index'\nserve(Name.Save)\nserve(process.title)`,
      }),
    ).toEqual([
      'bus.ts:2 handle param -',
      'feature.ts:3 handle wrapper save',
      'feature.ts:4 handle dynamic -',
      'helper.ts:2 handle param -',
    ])
  })

  it('follows a generic sender across the bridge, and ipcMain into a parameter', async () => {
    expect(
      await sitesOf({
        'preload.js': `contextBridge.exposeInMainWorld('app', { ask: (...args) => ipcRenderer.invoke(...args) })`,
        'page.html': `<p>\n<script>\nwindow.app.ask('time')\n</script>`,
        'main.js': `require('./routes')(require('electron').ipcMain)`,
        'routes.js': `module.exports = (router) => router.handle('time', Date.now)`,
      }),
    ).toEqual([
      'page.html:3 invoke wrapper time',
      'preload.js:1 invoke param -',
      'routes.js:1 handle literal time',
    ])
  })

  it('takes nothing from comments, strings or unrelated objects', async () => {
    const source = `// ipcMain.handle('comment')
const note = "ipcRenderer.send('string')"
{ const ipcMain = new EventEmitter(); ipcMain.on('emitter', run) }
socket.send('socket'); mail.sender.send('mail')
ipcMain.on('real', (event) => { event.reply('answer'); event.sender.send('also'); win.webContents.send('too') })`
    expect((await sitesOf({ 'main.js': source })).map((site) => site.split(' ').at(-1))).toEqual([
      'real',
      'answer',
      'also',
      'too',
    ])
  })

  it('gives the same lines whatever the line ends, mark and encoding', async () => {
    const source = `// é😀\n\nipcMain.handle('ü', run)\n`
    const utf16 = Buffer.from(`\ufeff${source}`, 'utf16le')
    const forms = {
      'a.js': source,
      'b.js': `\ufeff${source.replaceAll('\n', '\r\n')}`,
      'c.js': utf16,
    }
    expect(await sitesOf(forms)).toEqual(
      Object.keys(forms).map((path) => `${path}:3 handle literal ü`),
    )
  })

  it('ends on any tangle of aliases, spreads and calls', async () => {
    const name = fc.constantFrom('a', 'b', 'c')
    const forms = [
      (x, y) => `var ${x} = ${y}`,
      (x, y) => `var ${x} = { ...${y}, k: ${y}.k }`,
      (x, y) => `var ${x} = (p) => ${y}(p)(${x})`,
      (x, y) => `${x}.k = ${y}.k + ${x}.k`,
      (x, y) => `var ${x} = [...${y}, window.api]`,
      (x, y) => `Object.assign(${x}, ${y})`,
      (x, y) => `function ${x}(p) { ipcRenderer.send(p); ${y}(p) }`,
      (x, y) => `contextBridge.exposeInMainWorld('api', { ${x}, ...${y} })`,
      (x, y) => `window.api.${x}(${y}.k)`,
    ]
    const statement = fc
      .tuple(fc.constantFrom(...forms), name, name)
      .map(([form, x, y]) => form(x, y))
    const graph = await graphOf({})
    const property = fc.asyncProperty(
      fc.array(statement, { maxLength: 12 }),
      async (statements) => {
        const source = Buffer.from([...statements, `ipcMain.handle('last', run)`].join(';\n'))
        const { sites } = await wiringOf(await graph.withContents(new Map([['a.js', source]])))
        expect(sites.at(-1)).toMatchObject({ channel: 'last', line: statements.length + 1 })
      },
    )
    await fc.assert(property, { seed: 7, numRuns: 150 })
  })
})

describe('exposures', () => {
  it.each([
    ['{ a() {}, b: 1, fs: { read } }', ['a', 'b', 'fs.read'], [], true],
    ['Object.freeze(Object.assign({ a }, base))', ['a', 'inherited', 'added'], [], true],
    ['{ a, ...elsewhere }', ['a'], ['spread'], false],
    ['{ a, [key]: 1 }', ['a'], ['computed'], false],
    ['build()', [], ['runtime'], false],
  ])('reads the keys of %s', async (object, keys, limits, closed) => {
    const { exposures } = await link({
      'preload.js': `const base = { inherited }\nbase.added = 1\ncontextBridge.exposeInMainWorld('api', ${object})`,
    })
    expect(exposures).toMatchObject([{ global: 'api', line: 3, limits, closed }])
    expect(leafKeys(exposures[0]).map(([key]) => key)).toEqual(keys)
  })

  it('follows consumers through aliases, but not past a shadowing local', async () => {
    const renderer = `const bridge = (window as any).api
bridge?.open()
const { fs: { read } } = bridge
read()
function other(api, window) { api.no(); window.api.no() }
let either = window.api; either = mock; either.close()
window.api[name]()
declare const api: Api
api.bare.length
settings.api.no()`
    expect(
      await usesOf({
        'preload.js': `contextBridge.exposeInMainWorld('api', { open, close, bare, fs: { read } })`,
        'renderer.ts': renderer,
      }),
    ).toEqual([
      '2 api.open',
      '3 api.fs.read',
      '4 api.fs.read',
      '6 api.close?',
      '7 api.[]',
      '9 api.bare',
    ])
  })

  it('derives API names through chained calls, even for an object built at run time', async () => {
    const wiring = await link({
      'preload.js': `const invoke = (channel) => (...args) => ipcRenderer.invoke(channel, ...args)
const catalog = { open: invoke('app:open').roles('editor') }
contextBridge.exposeInMainWorld('api', pick(catalog))`,
      'renderer.js': `window.api.open()\nwindow.electronAPI.open()`,
    })
    const [view] = channelViews(wiring, 'open')
    expect(view).toMatchObject({ channel: 'app:open', warnings: ['callers but no handler'] })
    expect(view.apis).toMatchObject([
      { name: 'open', origin: 'derived', callers: [{ line: 1 }, { line: 2 }] },
    ])
  })
})

describe('warnings', () => {
  it.each([
    [`ipcMain.handle('x'); ipcRenderer.invoke('x')`, []],
    [`ipcMain.handle('x')`, [/no callers/]],
    [`ipcMain.on('x'); ipcRenderer.invoke('x')`, [/invoke needs ipcMain.handle/]],
    [`ipcMain.handle('x'); ipcRenderer.send('x')`, [/send needs ipcMain.on/]],
    [`ipcMain.handle('x'); ipcMain.handle('x'); ipcRenderer.invoke('x')`, [/several handle/]],
    [`ipcRenderer.on('x')`, [/nobody pushes/]],
    [`ipcRenderer.on('x'); win.webContents.send('x')`, []],
  ])('for %s', async (source, expected) => {
    const [view] = channelViews(await link({ 'a.js': source }), 'x')
    expect(view.warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)))
  })
})

describe('preload edges', () => {
  it.each([
    [`path.join(__dirname, '..', 'preloads', 'chat.js')`, 'preloads/chat.js certain'],
    [`'preloads/chat.js'`, 'preloads/chat.js certain'],
    ['PRELOAD', 'preloads/chat.js candidate'],
    [`preloadFor(Role.Chat)`, 'preloads/chat.js candidate'],
    [`path.join(__dirname, 'built.js')`, 'main/built.ts candidate'],
    [`path.join(somewhere, 'chat.js')`, undefined],
  ])('for %s', async (option, expected) => {
    const graph = await graphOf({
      'main/window.js': `const { PRELOAD, Role } = require('../paths')\nnew BrowserWindow({ webPreferences: { preload: ${option} } })`,
      'main/built.ts': '',
      'paths.js': `module.exports = { PRELOAD: path.resolve(__dirname, 'preloads/chat.js'), Role: { Chat: 'chat' } }`,
      'preloads/chat.js': '',
    })
    const edges = graph.dependencies('main/window.js').filter(({ kind }) => kind === 'preload')
    expect(edges.map(({ to, evidence }) => `${to} ${evidence.confidence}`)).toEqual(
      expected ? [expected] : [],
    )
  })
})
