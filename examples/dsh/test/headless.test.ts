// The packed plugin in the real `dsh` program. Only the model is scripted.
import { globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest'
import { scratchProgram } from '../../cli/test/support.ts'
import { LAST_WORDS, resultsIn, startModel } from './host/model.ts'
import { Profile, packPlugin, pluginFolder } from './host/program.ts'

// Adding the packed plugin to a profile downloads its dependencies.
vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 })

const FILES = {
  'src/store.ts':
    'export class Store {\r\n  /** Saves. */\r\n  save() {\r\n    return 1\r\n  }\r\n}\r\n',
  'notes.txt': 'first\n',
}

const apply = { dryRun: false, reason: 'take it back' }
const STEPS = [
  () => ['ff_find', { pattern: 'stor' }],
  () => ['grep', { pattern: 'class Store' }],
  () => ['glob', { pattern: '*.txt' }],
  () => ['read', { file_path: 'src/store.ts#Store.save' }],
  () => ['edit', { file_path: 'src/store.ts', old_string: 'return 1', new_string: 'return 2' }],
  () => ['bash', { command: 'echo second >> notes.txt', description: 'Add a note' }],
  () => ['ff_history', {}],
  () => ['ff_rollback', { batch: 2, ...apply }],
  () => ['ff_rollback', { batch: 1 }],
  (plan) => ['ff_rollback', { batch: 1, planId: /planId": ?"(\w+)/.exec(plan)?.[1], ...apply }],
  () => ['ff_file', { action: 'read', files: [{ path: 'notes.txt' }] }],
]

const asProgram = ([tool, args]) => [
  'run_code',
  { code: `return await tools.${tool}(${JSON.stringify(args)})`, description: tool },
]

const base = mkdtempSync(join(tmpdir(), 'forge-dsh-'))
const profile = new Profile(join(base, 'packed'), 'headless')

beforeAll(async () => profile.addPlugin(await packPlugin(base)))
afterAll(() => rmSync(base, { recursive: true, force: true }))

async function modelOf(script) {
  const model = await startModel(script)
  onTestFinished(() => model.close())
  return model
}

const filesIn = ({ read }) =>
  Object.fromEntries(Object.keys(FILES).map((file) => [file, read(file)]))

it.each(['native', 'code'])('edits, runs a command and undoes both, in %s mode', async (mode) => {
  const workspace = scratchProgram(FILES)
  const traces = join(workspace.base, 'traces')
  profile.configure({ surface: 'full', record: traces, attach: true })
  const states = []
  const model = await modelOf((results) => {
    states.push(filesIn(workspace))
    const call = STEPS[results.length]?.(results.at(-1))
    return call && mode === 'code' ? asProgram(call) : call
  })
  const env = { DSH_TOOLS_MODE: mode, DSH_FORGE_DATA_DIR: workspace.dataDir }
  const { stdout } = await profile.run({ cwd: workspace.root, model, env })

  expect(stdout.trim()).toBe(LAST_WORDS)
  const results = resultsIn(model.requests.at(-1))
  expect(results.filter((text) => text.startsWith('Error'))).toEqual([])
  expect(results).toHaveLength(STEPS.length)
  expect(results[0]).toContain('src/store.ts')
  expect(results[3]).toContain('Saves.')
  expect(results[3]).not.toContain('class Store')
  expect(results[6]).toMatch(/ran: echo second.*built-in edit/s)
  expect(states[6]).toEqual({
    'src/store.ts': FILES['src/store.ts'].replace('1', '2'),
    'notes.txt': 'first\nsecond\n',
  })
  expect(filesIn(workspace)).toEqual(FILES)
  expect(workspace.run(['log']).stdout).toContain('take it back')

  const [trace] = globSync(join(traces, '*.jsonl'))
  const session = JSON.parse(readFileSync(trace, 'utf8').split('\n')[0]).meta.actor
  const [log] = globSync(join(profile.home, 'sessions/*', session, 'session.jsonl.zstd'))
  workspace.write('../imported.jsonl', workspace.run(['import', log]).stdout)
  for (const file of [trace, join(workspace.base, 'imported.jsonl')]) {
    const fresh = scratchProgram(FILES)
    const replay = fresh.run([
      'repl',
      '--trace',
      file,
      '--replay-all',
      '--verify',
      '--approve',
      'auto',
    ])
    expect(replay.stdout).toContain(`${STEPS.length} passed`)
    expect(replay.status).toBe(0)
    expect(filesIn(fresh)).toEqual(FILES)
    expect(fresh.run(['log']).stdout).toContain('ran: echo second')
  }
})

it('loads as a link to the checkout, with three tools when it has no settings', async () => {
  const workspace = scratchProgram(FILES)
  const linked = new Profile(join(workspace.base, 'home'), 'headless')
  await linked.addPlugin(`link:${pluginFolder}`)
  const model = await modelOf((results) => (results.length === 0 ? STEPS[3]() : undefined))
  await linked.run({ cwd: workspace.root, model })

  const names = model.requests[0].tools.map((tool) => tool.function.name)
  expect(names.filter((name) => name.startsWith('ff_'))).toEqual([
    'ff_find',
    'ff_grep',
    'ff_symbols',
  ])
  expect(resultsIn(model.requests[1])[0]).toContain('(End of Store.save')
})

it('after forge setup, has a turn undone and its log replayed', async () => {
  const workspace = scratchProgram(FILES)
  const linked = new Profile(join(workspace.base, 'home'), 'headless')
  const env = { ...workspace.env, DSH_HOME: linked.home }
  expect(workspace.run(['setup', 'dsh', '--yes'], { env })).toMatchObject({ status: 0, stderr: '' })
  const misquoted = {
    file_path: 'src/store.ts',
    old_string: '\treturn 1',
    new_string: '\treturn 2',
  }
  const steps = [STEPS[3](), ['edit', misquoted], STEPS[5]()]
  const model = await modelOf((results) => steps[results.length])
  await linked.run({ cwd: workspace.root, model, env: { DSH_FORGE_DATA_DIR: workspace.dataDir } })

  const after = {
    'src/store.ts': FILES['src/store.ts'].replace('1', '2'),
    'notes.txt': 'first\nsecond\n',
  }
  expect(filesIn(workspace)).toEqual(after)
  expect(workspace.run(['log']).stdout).toContain('turn 1: Follow the script.')
  workspace.run(['undo', '--turn', '--yes'])
  expect(filesIn(workspace)).toEqual(FILES)
  const [log] = globSync(join(linked.home, 'sessions/*/*/session.jsonl.zstd'))
  workspace.run(['replay', log, '--approve', 'auto'])
  expect(filesIn(workspace)).toEqual(after)

  workspace.run(['setup', 'dsh', '--remove', '--yes'], { env })
  const later = await modelOf(() => undefined)
  await linked.run({ cwd: workspace.root, model: later })
  expect(JSON.stringify(later.requests[0].tools)).not.toContain('ff_')
})

it('stops the boot on a bad setting, and names it', async () => {
  profile.configure({ surface: 'everything' })
  const launch = { cwd: scratchProgram().root, model: await modelOf(() => undefined) }
  await expect(profile.run(launch)).rejects.toThrow(/retrieval.*full/)
})
