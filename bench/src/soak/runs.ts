import { deepStrictEqual, equal, ok } from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { linkSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { hashOf, Ledger } from '@forge/ledger'
import { changesOf, filesAfter, LINKED_FILE, TWIN_FILE } from './files.ts'

/** A few commits long, so that kills land in every step of one. */
const LONGEST_LIFE_MS = 40

export interface KillReport {
  batches: number
  /** How many kills left a commit that recovery then finished, or undid. */
  finish: number
  undo: number
}

/** Kills a writer `kills` times, and throws unless every batch is whole or absent and none is lost. */
export async function killWriters(
  folder: string,
  kills: number,
  seed: number,
): Promise<KillReport> {
  const place = placeIn(folder)
  const ledger = new Ledger(place)
  const [linked, twin] = [join(place.root, LINKED_FILE), join(place.root, TWIN_FILE)]
  mkdirSync(dirname(twin))
  writeFileSync(linked, '')
  linkSync(linked, twin)
  await ledger.commit({ reason: 'batch 1', changes: changesOf(place.root, 1) })

  const report = { batches: 1, finish: 0, undo: 0 }
  let acknowledged = 1
  let leftToWriter = false
  for (let kill = 1; kill <= kills; kill++) {
    // Closed, so that each recovery also starts from the log that the dead writer left.
    ledger.close()
    const writer = await startWriter(folder, 'endless')
    writer.go()
    // On a slow machine most kills would otherwise land before the first commit has begun.
    if (!leftToWriter) await writer.spoken()
    await sleep(fraction(seed, kill) * LONGEST_LIFE_MS)
    writer.child.kill('SIGKILL')
    acknowledged = Number((await writer.lines('SIGKILL')).at(-1) ?? acknowledged)

    const pending = ledger.pendingRecovery()
    if (pending) report[pending.action]++
    // Now and then the next writer must recover, and may be killed while it does.
    leftToWriter = kill % 10 === 1 && kill < kills
    if (leftToWriter) continue
    await ledger.recover()
    report.batches = ledger.head().lastBatch
    ok(report.batches >= acknowledged, `kill ${kill}: acknowledged batch ${acknowledged} is lost`)
    deepStrictEqual(hashesOf(filesIn(place.root)), hashesOf(filesAfter(report.batches)))
    equal(statSync(twin).nlink, 2)
  }
  assertHistory(ledger, report.batches)
  ledger.close()
  return report
}

/** Has several processes append to the same two files, and throws if an acknowledged line is lost. */
export async function raceWriters(
  folder: string,
  processes: number,
  edits: number,
): Promise<number> {
  const place = placeIn(folder)
  for (const file of ['one.txt', 'two.txt']) writeFileSync(join(place.root, file), '')
  const names = Array.from({ length: processes }, (_, index) => `writer-${index}`)
  const writers = await Promise.all(
    names.map((name) => startWriter(folder, 'append', name, `${edits}`)),
  )
  for (const writer of writers) writer.go()
  const acknowledged = (await Promise.all(writers.map((writer) => writer.lines(null)))).flat()

  const ledger = new Ledger(place)
  const recorded = ledger.batchIds({}).map((id) => ledger.batch(id).reason)
  deepStrictEqual(recorded.toSorted(), acknowledged.toSorted())
  for (const bytes of filesIn(place.root).values()) equal(`${bytes}`, `${recorded.join('\n')}\n`)
  deepStrictEqual(ledger.checkIntegrity().problems, [])
  ledger.close()
  return acknowledged.length
}

function assertHistory(ledger: Ledger, last: number): void {
  for (let id = 1; id <= last; id++) {
    const { reason, nodes } = ledger.batch(id)
    const written = nodes.flatMap(({ file, after }) => (after ? [[file, after]] : []))
    deepStrictEqual(
      [reason, Object.fromEntries(written)],
      [`batch ${id}`, hashesOf(filesAfter(id))],
    )
  }
  deepStrictEqual(ledger.checkIntegrity().problems, [])
}

function placeIn(folder: string) {
  const root = join(folder, 'workspace')
  mkdirSync(root, { recursive: true })
  return { root, dataDir: join(folder, 'data') }
}

async function startWriter(folder: string, task: string, ...rest: string[]) {
  const { root, dataDir } = placeIn(folder)
  const script = join(import.meta.dirname, 'writer.ts')
  const args = ['--conditions=forge-source', '--no-warnings', script, task, root, dataDir, ...rest]
  const env = { ...process.env, NODE_COMPILE_CACHE: join(folder, 'compiled') }
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] })
  const closed = once(child, 'close')
  let output = ''
  child.stdout.on('data', (chunk) => {
    output += chunk
  })
  const spoken = () => Promise.race([once(child.stdout, 'data'), closed])
  await spoken()
  return {
    child,
    spoken,
    go: () => child.stdin.end(),
    /** What it acknowledged, once it has ended as expected. */
    async lines(signal: string | null): Promise<string[]> {
      deepStrictEqual(await closed, [signal ? null : 0, signal], 'the writer failed by itself')
      return output.split('\n').slice(1, -1)
    },
  }
}

function filesIn(root: string): Map<string, Buffer> {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
  return new Map(
    paths.map((path) => [relative(root, path).replaceAll(sep, '/'), readFileSync(path)]),
  )
}

function hashesOf(files: Map<string, Buffer>): Record<string, string> {
  return Object.fromEntries([...files].map(([file, bytes]) => [file, hashOf(bytes)]))
}

/** A repeatable number from 0 up to 1. */
function fraction(seed: number, index: number): number {
  return createHash('sha256').update(`${seed} ${index}`).digest().readUInt32BE() / 2 ** 32
}
