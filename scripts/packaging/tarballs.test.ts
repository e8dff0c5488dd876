// Installs the tarballs as a stranger would: in an empty folder, with npm, outside the checkout.
import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, it, onTestFinished } from 'vitest'
import { repository } from '../commands.ts'
import { packages, withNeeds } from './packages.ts'

const libraries = packages.filter(({ name }) => name.startsWith('@'))

const environmentOf = (cwd) => ({
  ...process.env,
  FORGE_DAEMON: '1',
  FORGE_DATA_DIR: `${cwd}-data`,
})

async function run(cwd, program, ...args) {
  const env = environmentOf(cwd)
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`)
  })
  return stdout
}

const tool = (name) => join(repository, 'node_modules', '.bin', name)

/** Installs with the `@forge` scope pointed at a local registry, which must hear nothing. */
async function install(...specs) {
  const folder = mkdtempSync(join(tmpdir(), 'forge-install-'))
  const requests = []
  const registry = createServer((request, response) => {
    requests.push(request.url)
    response.writeHead(404).end()
  }).listen(0, '127.0.0.1')
  onTestFinished(() => {
    registry.close()
    for (const path of [folder, `${folder}-data`]) rmSync(path, { recursive: true, force: true })
  })
  await once(registry, 'listening')

  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}')
  writeFileSync(
    join(folder, '.npmrc'),
    `@forge:registry=http://127.0.0.1:${registry.address().port}/`,
  )
  // With no install scripts, nothing can call a compiler.
  await run(
    folder,
    'npm',
    'install',
    '--ignore-scripts',
    '--prefer-offline',
    '--no-audit',
    ...specs,
  )
  expect(requests).toEqual([])
  return folder
}

describe.each(libraries)('$name', ({ name, folder, tarball }) => {
  it('runs and type-checks its README example', async () => {
    const [, example] = readFileSync(join(folder, 'README.md'), 'utf8').match(/```js\n(.*?)```/s)
    expect(example).toContain('assert')
    const project = await install('@types/node@22', ...withNeeds(name).map((need) => need.tarball))
    writeFileSync(join(project, 'example.ts'), example)
    writeFileSync(join(project, 'example.js'), example)

    await run(project, process.execPath, 'example.js')
    const options = '--noEmit --strict --skipLibCheck --module nodenext --types node'.split(' ')
    await run(project, tool('tsc'), ...options, 'example.ts')
  })

  it('has types that resolve', async () => {
    expect(await run(repository, tool('attw'), tarball, '--profile', 'esm-only')).toContain(name)
  })
})

it.each(packages)('$name passes publint', async ({ tarball }) => {
  expect(await run(repository, tool('publint'), '--strict', tarball)).toContain('All good')
})

it('keeps the entries that the first release documented', async () => {
  const project = await install(...withNeeds('@forge/tools').map((need) => need.tarball))
  const program = `
    import { findFfi, GraphIndex } from '@forge/graph'
    import { wiringOf } from '@forge/graph/electron'
    import { Forge, readSettings } from '@forge/tools'
    import { ConsoleRuntime } from '@forge/tools/base'
    const index = new GraphIndex({ root: '.' })
    const graph = await index.current()
    const runtime = new ConsoleRuntime(new Forge({ root: '.', settings: readSettings(process.env) }))
    const caller = { signal: new AbortController().signal }
    console.log((await findFfi(graph, 'add')).matches[0].path, (await wiringOf(graph)).sites[0].channel)
    console.log((await runtime.call('Read', { file_path: 'add.rs', limit: 1 }, caller)).content)
    await index.close()`
  writeFileSync(join(project, 'add.rs'), '#[no_mangle]\npub extern "C" fn add() {}\n')
  writeFileSync(join(project, 'main.js'), "require('electron').ipcMain.handle('save', () => {})\n")
  const output = await run(project, process.execPath, '--input-type=module', '--eval', program)
  expect(output).toBe('add.rs save\n#[no_mangle]\n\n')
})

it('forge-tools gives a forge command that finds, reads, edits and undoes', async () => {
  const project = await install(withNeeds('forge-tools')[0].tarball)
  const command = join(project, 'node_modules', '.bin', 'forge')
  const forge = (...args) => run(project, command, ...args)
  onTestFinished(() => forge('stop'))
  const source = 'def greet():\r\n    return "hello"\r\n'
  writeFileSync(join(project, '.gitignore'), 'node_modules\npackage-lock.json\n')
  writeFileSync(join(project, 'greeting.py'), source)
  writeFileSync(join(project, 'a.ts'), "import './b.ts'\n")
  writeFileSync(join(project, 'b.ts'), '')

  expect(await forge('find', 'gretting')).toContain('greeting.py')
  expect(await forge('grep', 'hello')).toContain('greeting.py')
  expect(await forge('read', 'greeting.py#greet')).toContain('return "hello"')
  expect(await forge('trace', 'impact:b.ts')).toContain('a.ts')
  // By now the command is the native client, and a process answers it.
  const withoutNode = { cwd: project, env: { ...environmentOf(project), PATH: '' } }
  const found = await promisify(execFile)(command, ['grep', 'hello'], withoutNode)
  expect(found.stdout).toContain('greeting.py')
  const edit = { path: 'greeting.py', find: 'hello', replaceWith: 'bye', reason: 'try' }
  await forge('call', 'ff_edit', JSON.stringify(edit))
  expect(await forge('read', 'greeting.py#greet')).toContain('return "bye"')
  await forge('undo', '--yes')
  expect(readFileSync(join(project, 'greeting.py'), 'utf8')).toBe(source)
})
