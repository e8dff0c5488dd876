// Two agents and a person share a repository. One agent has hooks and works at the top; the other
// has none and works in a subfolder. Each author writes lines of their own, so that whose change an
// undo has removed can be read from the disk.
import fs from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { Forge, readSettings } from '../../src/index.ts'
import { scratchFolder } from '../support.ts'

const SECRET = 'hunter2'
const AUTHORS = ['hooked', 'plain', 'person']
const SHARED = ['top.txt', 'sub/a.txt', 'sub/deep/b.txt', 'sub/c.local']
const SEALED = ['.env', 'sub/.env']
const RULES = ['.env\n', '.env\n*.local\n', '', 'sub/\n']

/** Each author's line lies far enough from the others' for any undo to merge. */
const textOf = (secret) =>
  `${AUTHORS.map((who) => `${who} 0${secret}\n-${who}\n--${who}\n`).join('')}`

const file = fc.constantFrom(...SHARED, ...SEALED)
const shell = fc.oneof(
  fc.record({ does: fc.constant('change'), file }),
  fc.record({
    does: fc.constantFrom('create', 'remove', 'folder', 'link', 'copy'),
    name: fc.nat(2),
  }),
  fc.record({ does: fc.constant('rules'), rules: fc.constantFrom(...RULES) }),
)
const step = fc.oneof(
  fc.record({ does: fc.constant('edit'), who: fc.constantFrom('hooked', 'plain'), file }),
  fc.record({
    does: fc.constant('command'),
    actions: fc.array(shell, { minLength: 1, maxLength: 3 }),
    interrupted: fc.boolean(),
  }),
  fc.record({ does: fc.constant('save'), file }),
  fc.record({ does: fc.constantFrom('turn', 'refusedCommand') }),
  fc.record({
    does: fc.constant('undo'),
    who: fc.constantFrom('hooked', 'plain'),
    what: fc.constantFrom({ latest: true }, { turn: 'latest' }, { session: 'latest' }),
  }),
  fc.record({ does: fc.constant('undoSince'), back: fc.nat(4) }),
)

class World {
  outputs = []
  count = 0
  /** The tree after each batch that ended a step. */
  trees = new Map()

  constructor(tally, resident) {
    this.tally = tally
    this.folder = scratchFolder({
      '.git/HEAD': '',
      '.gitignore': RULES[0],
      ...Object.fromEntries(SHARED.map((name) => [name, textOf('')])),
      ...Object.fromEntries(SEALED.map((name) => [name, textOf(` ${SECRET} ${name}`)])),
    })
    const { root, dataDir } = this.folder
    const open = (folder, host) =>
      new Forge({ root: folder, settings: readSettings({}, { dataDir, resident }), host })
    this.hooked = open(root, { actor: 'hooked' })
    this.plain = open(join(root, 'sub'), { actor: 'plain', catchesUp: true })
    this.person = open(root, { actor: 'cli' }).with({ person: true })
  }

  tree() {
    const { root } = this.folder
    const entries = fs.readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name)
      const content = entry.isFile()
        ? fs.readFileSync(path, 'utf8')
        : entry.isDirectory()
          ? '(folder)'
          : fs.readlinkSync(path)
      return [relative(root, path).replaceAll(sep, '/'), content]
    })
    return Object.fromEntries(entries)
  }

  async call(who, tool, args) {
    const result = await this[who].call(tool, args)
    this.outputs.push(JSON.stringify(result))
    return result
  }

  async hook(request) {
    const result = await this.hooked.perform('checkpoint', { ...request, automatic: true })
    expect(result.isError, result.text).toBe(false)
    this.outputs.push(JSON.stringify(result))
  }

  async lastBatch() {
    return (await this.call('person', 'ff_history', { limit: 1 })).value.items[0]?.batch ?? 0
  }

  change(who, name) {
    this.folder.write(
      name,
      this.folder.read(name).replace(new RegExp(`^${who} \\d+`, 'm'), `${who} ${++this.count}`),
    )
  }

  save({ file }) {
    this.change('person', file)
  }

  async edit({ who, file }) {
    if (who === 'plain' && !file.startsWith('sub/')) return
    const [find] = new RegExp(`^${who} \\d+`, 'm').exec(this.folder.read(file))
    const path = who === 'plain' ? file.slice('sub/'.length) : file
    const result = await this.call(who, 'ff_edit', {
      path,
      find,
      replaceWith: `${who} ${++this.count}`,
      reason: 'edit',
    })
    expect(result.isError, result.text).toBe(false)
  }

  turn() {
    return this.hooked.perform('turn', { prompt: `prompt ${++this.count}` })
  }

  refusedCommand() {
    return this.hook({ begins: { id: `refused ${++this.count}` } })
  }

  async command({ actions, interrupted }) {
    await this.hook({ begins: { id: 'shell' } })
    const before = this.tree()
    const last = await this.lastBatch()
    for (const action of actions) {
      this.act(action)
      if (interrupted) await this.call('plain', 'ff_history', {})
    }
    await this.hook({ ends: { id: 'shell' }, command: 'script' })
    expect(await this.lastBatch()).toBeLessThanOrEqual(last + 1)
    if ((await this.lastBatch()) === last) return expect(this.tree()).toEqual(before)

    const after = this.tree()
    for (const expected of [before, after]) {
      await this.call('hooked', 'ff_rollback', {
        latest: true,
        dryRun: false,
        reason: 'there and back',
      })
      expect(this.tree()).toEqual(expected)
    }
    this.tally.commands++
  }

  act({ does, file, name, rules }) {
    const folder = join(this.folder.root, 'sub', `made-${name}`)
    const entry = (kind) => {
      fs.mkdirSync(folder, { recursive: true })
      return join(folder, `${kind}-${++this.count}`)
    }
    if (does === 'change') this.change('hooked', file)
    if (does === 'rules') this.folder.write('.gitignore', rules)
    if (does === 'create') fs.writeFileSync(entry('file'), `new ${this.count}\n`)
    if (does === 'folder') fs.mkdirSync(entry('empty'))
    if (does === 'link') fs.symlinkSync('../a.txt', entry('link'))
    if (does === 'copy') fs.copyFileSync(join(dirname(folder), '.env'), entry('copy'))
    if (does === 'remove') fs.rmSync(folder, { recursive: true, force: true })
  }

  /** No undo removes another author's change, and a session's undo removes all of its own. */
  async undo({ who, what }) {
    const before = this.tree()
    const result = await this.call(who, 'ff_rollback', { ...what, dryRun: false, reason: 'undo' })
    const after = this.tree()
    if (result.isError || result.value.status === 'conflict') return expect(after).toEqual(before)

    this.tally.undos++
    const linesOf = (tree, author) =>
      [...SHARED, ...SEALED].map((name) => new RegExp(`^${author} \\d+`, 'm').exec(tree[name])[0])
    for (const other of AUTHORS.filter((one) => one !== who))
      expect(linesOf(after, other)).toEqual(linesOf(before, other))
    if (what.session && !this.hasGoneBack)
      expect(new Set(linesOf(after, who))).toEqual(new Set([`${who} 0`]))
  }

  /** The tree is as it was, or the result names each difference. */
  async undoSince({ back }) {
    const [throughBatch, expected] = [...this.trees].at(-1 - Math.min(back, this.trees.size - 1))
    await this.person.perform('catchUp', { wait: 'through' })
    const plan = await this.call('person', 'ff_rollback', { throughBatch })
    if (plan.isError) return expect(this.tree()).toEqual(expected)
    const { value } = await this.call('person', 'ff_rollback', {
      throughBatch,
      planId: plan.value.planId,
      dryRun: false,
      reason: 'back',
    })

    this.hasGoneBack = true
    this.tally.returns++
    const tree = this.tree()
    const differences = Object.keys({ ...tree, ...expected }).filter(
      (path) => tree[path] !== expected[path],
    )
    expect(differences.sort()).toEqual(
      value.items
        .filter((item) => item.left)
        .map((item) => item.file)
        .sort(),
    )
  }

  async run(steps) {
    await this.hook({})
    this.trees.set(0, this.tree())
    for (const next of steps) {
      await this[next.does](next)
      if (next.does !== 'command') continue
      this.trees.set(await this.lastBatch(), this.tree())
    }
    const last = await this.lastBatch()
    for (let batch = 1; batch <= last; batch++) {
      for (const detail of ['hunks', 'record'])
        await this.call('person', 'ff_history', { batch, detail })
      await this.call('person', 'ff_rollback', { batch })
    }
    for (const args of [{ since: 0 }, { turn: 'latest' }, { session: 'plain' }])
      await this.call('person', 'ff_history', args)
    expect((await this.call('person', 'ff_history', { content: SECRET })).value.items).toEqual([])
    expect(this.outputs.filter((output) => output.includes(SECRET))).toEqual([])
  }
}

it.each([true, false])(
  'keeps the laws of undo among two agents and a person (watching: %s)',
  async (resident) => {
    const tally = { commands: 0, undos: 0, returns: 0 }
    const property = fc.asyncProperty(
      fc.array(step, { minLength: 8, maxLength: 24, size: 'max' }),
      async (steps) => {
        const world = new World(tally, resident)
        await world
          .run(steps)
          .finally(() => Promise.all(AUTHORS.map((who) => world[who].dispose())))
      },
    )
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 5),
      numRuns: Number(process.env.RUNS ?? 15),
      endOnFailure: true,
    })
    for (const count of Object.values(tally)) expect(count).toBeGreaterThan(5)
  },
)
