import { equal } from 'node:assert/strict'
import { cpSync, globSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Ledger } from '@forge/ledger'
import { checkpoint, Forge, readSettings } from '@forge/tools'
import { mountHost } from '../../../examples/dsh/test/host/in-process.ts'
import installHost from '../../../examples/dsh/test/host/install.ts'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import type { CorpusName } from '../corpora.ts'
import { longHistory } from '../histories.ts'
import { commandLine, mcpServer, outputOf } from '../interfaces.ts'

export default async function ledger(bench: Bench): Promise<void> {
  for (const types of [false, true]) await oneEdit(bench, types)
  if (!bench.wants('the rest')) return
  await storage(bench)
  await history(bench)
  for (const corpus of bench.corpora) await checkpoints(bench, corpus)
}

function openForge(bench: Bench, root: string, dataDir = bench.scratch(), types = true) {
  const forge = new Forge({ root, settings: readSettings({}, { dataDir, types }) })
  bench.defer(() => forge.dispose())
  const call = async (tool: string, args: object) => {
    const result = await forge.call(tool, args)
    if (result.isError) throw new Error(result.text)
    return result
  }
  return { forge, call, dataDir }
}

/** Real TypeScript, from this repository, padded with a comment to exactly `bytes`. */
function sourceOf(bytes: number): string {
  const folder = join(import.meta.dirname, '../../../packages')
  let text = ''
  for (const file of globSync('{ledger,projects}/src/**/*.ts', { cwd: folder }).sort()) {
    const next = text + readFileSync(join(folder, file), 'utf8')
    if (Buffer.byteLength(next) < bytes - 3) text = next
  }
  return `${text}${'/'.repeat(bytes - Buffer.byteLength(text) - 1)}\n`
}

type Replace = (path: string, find: string, replaceWith: string) => Promise<unknown>

/** With `types`, each receipt waits for the language server, which the peer has none of. */
async function oneEdit(bench: Bench, types: boolean): Promise<void> {
  await installHost()
  const host = await mountHost()
  bench.defer(() => host.dispose())
  const root = bench.scratch()
  const session = await host.startSession(root)
  const { call } = openForge(bench, root, bench.scratch(), types)
  const overMcp = await mcpServer(bench, root, { FORGE_TYPES: types ? '1' : '0' })
  const reason = 'bench'
  const peer: Replace = (file_path, old_string, new_string) =>
    session.call('edit', { file_path, old_string, new_string })
  const ways: Record<string, Replace> = {
    library: (path, find, replaceWith) => call('ff_edit', { path, find, replaceWith, reason }),
    MCP: (path, find, replaceWith) => overMcp('ff_edit', { path, find, replaceWith, reason }),
  }

  const source = sourceOf(88_000)
  let files = 0
  /** Each side edits a file of its own, whose content no other side has stored. */
  const editor = (replace: Replace) => {
    const file = { path: '', version: 0 }
    return {
      async renew() {
        Object.assign(file, { path: `file-${++files}.ts`, version: 0 })
        writeFileSync(join(root, file.path), `// ${files}\n${source}const version = 0\n`)
        if (replace === peer) await session.call('read', { file_path: file.path })
      },
      async edit() {
        await replace(file.path, `version = ${file.version}`, `version = ${++file.version}`)
        return join(root, file.path)
      },
    }
  }

  for (const [way, replace] of Object.entries(ways)) {
    for (const first of [true, false]) {
      const [ours, theirs] = [editor(replace), editor(peer)]
      const renew = () => Promise.all([ours.renew(), theirs.renew()])
      await renew()
      await bench.compare({
        name: `One edit of 88 KB, ${first ? 'a file’s first' : 'from the second on'} (${way}, ${types ? 'with' : 'no'} types)`,
        forge: ours.edit,
        peers: { 'DSH `edit`, unrecorded': theirs.edit },
        essence: (path) => readFileSync(path, 'utf8').replace(/^.*\n/, ''),
        ...(first && { prepare: renew }),
        target: first ? 1 : 2,
        rounds: types ? 11 : 101,
      })
    }
  }
}

async function storage(bench: Bench): Promise<void> {
  const root = bench.scratch()
  const { call, dataDir } = openForge(bench, root)
  writeFileSync(join(root, 'file.txt'), sourceOf(100_000))
  for (let edit = 1; edit <= 1000; edit++) {
    const steps = [{ start: 1 + ((edit * 7919) % 2000), text: `const changed${edit} = true` }]
    await call('ff_edit', { path: 'file.txt', steps, reason: `edit ${edit}` })
  }
  const bytes = bytesIn(dataDir)
  bench.figure('Storage for 1,000 one-line edits of 100 KB', megabytes(bytes), {
    target: 'under 10 MB',
    met: bytes < 1e7,
  })
}

/** A workspace whose newest batches are the same whatever their number. */
async function recorded(bench: Bench, batches: number) {
  const { root, dataDir } = await longHistory(bench, batches)
  const cold = commandLine(bench, root, { FORGE_DATA_DIR: dataDir })
  return { batches, cold, ...openForge(bench, root, dataDir) }
}

async function history(bench: Bench): Promise<void> {
  const sizes = [await recorded(bench, 100_000), await recorded(bench, 100)]
  const queries: Record<string, (last: number) => [string, object]> = {
    'History page': () => ['ff_history', {}],
    'History page of one actor': () => ['ff_history', { actor: 'session-1' }],
    'History of a rare keyword': () => ['ff_history', { keyword: 'change 7.' }],
    'Rollback plan': () => ['ff_rollback', { latest: true }],
    'Rollback plan through 10 batches': (last) => ['ff_rollback', { throughBatch: last - 10 }],
  }
  for (const [name, query] of Object.entries(queries)) {
    const warm = sizes.map(
      ({ call, batches }) =>
        () =>
          call(...query(batches)),
    )
    const cold = sizes.map(({ cold, batches }) => () => {
      const [tool, args] = query(batches)
      return cold('call', tool, JSON.stringify(args))
    })
    const answers = await Promise.all(warm.map((run) => run()))
    const [many, few] = answers.map(({ value }) => (value as { items: unknown[] }).items.length)
    equal(many, few, name)

    for (const [way, sides, rounds] of [
      ['library', warm, 101],
      ['command line', cold, 5],
    ] as const) {
      const [large = 0, small = 0] = await timeInTurn(sides, rounds)
      bench.figure(`${name} at 100,000 batches (${way})`, milliseconds(large), {
        peer: `at 100: ${milliseconds(small)}`,
        target: 'within 2x',
        met: large <= 2 * small,
      })
    }
  }
}

async function checkpoints(bench: Bench, corpus: CorpusName): Promise<void> {
  const root = join(bench.scratch(), 'copy')
  const isHistory = (path: string) => path === join(bench.corpus(corpus), '.git')
  cpSync(bench.corpus(corpus), root, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !isHistory(path),
  })
  const git = (...args: string[]) => outputOf('git', args, { cwd: root })
  const writeTree = () => outputOf('sh', ['-c', 'git add -A && git write-tree'], { cwd: root })
  const { forge, dataDir } = openForge(bench, root)
  const take = () => checkpoint(forge.context())

  await git('init', '--quiet')
  await git('config', 'core.safecrlf', 'false')
  const [first = 0, gitFirst = 0] = await timeInTurn([take, writeTree], 1)
  bench.figure(
    `First checkpoint (${corpus})`,
    `${milliseconds(first)}, ${megabytes(bytesIn(dataDir))}`,
    {
      peer: `git ${milliseconds(gitFirst)}, ${megabytes(bytesIn(join(root, '.git')))}`,
    },
  )

  let version = 0
  const content = () => `${'export const unchanged = true\n'.repeat(300)}// ${version}\n`
  const change = () => {
    version++
    writeFileSync(join(root, 'changed.ts'), content())
  }
  const stored = {
    async forge() {
      const ledger = new Ledger({ root, dataDir })
      const [node] = ledger.batch(ledger.head().lastBatch).nodes
      const text = ledger.snapshot(node?.after ?? '').toString()
      ledger.close()
      return text
    },
    git: () => git('show', ':changed.ts'),
  }
  change()
  await Promise.all([take(), writeTree()])
  equal(await stored.forge(), await stored.git())

  const cold = commandLine(bench, root, { FORGE_DATA_DIR: dataDir })
  for (const [way, ours] of [
    ['running server', take],
    ['command line', () => cold('checkpoint')],
  ] as const) {
    await bench.compare<unknown>({
      name: `Checkpoint with one file changed (${corpus}, ${way})`,
      forge: ours,
      peers: { '`git add -A && git write-tree`': writeTree },
      prepare: change,
      // What each side stored was compared above; their receipts have nothing in common.
      essence: () => undefined,
      ...(ours === take && { target: 10, rounds: 21 }),
    })
  }
}

function bytesIn(folder: string): number {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, entry) => sum + statSync(join(entry.parentPath, entry.name)).size, 0)
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`
}
