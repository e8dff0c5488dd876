import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative, sep } from 'node:path'
import { onTestFinished } from 'vitest'
import { Ledger } from '../src/index.ts'
import { openSqlite } from '../src/store/sqlite.ts'

const IDENTITY = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']

/** A temporary workspace holding `files`, and its ledger. Removed when the test ends. */
export function scratchLedger(files = {}, options = {}) {
  const base = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'forge-ledger-')))
  const root = join(base, 'workspace')
  const dataDir = join(base, 'data')
  fs.mkdirSync(root)
  onTestFinished(() => fs.rmSync(base, { recursive: true, force: true }))

  const path = (file) => join(root, file)
  const bytes = (file) => (fs.existsSync(path(file)) ? fs.readFileSync(path(file)) : null)
  const write = (file, content) => {
    fs.mkdirSync(dirname(path(file)), { recursive: true })
    fs.writeFileSync(path(file), content)
  }
  const list = () =>
    fs
      .readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.includes('.git'))
      .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
      .sort()
  const open = (folder = '') => {
    const opened = new Ledger({ root: join(root, folder), dataDir, ...options })
    onTestFinished(() => opened.close())
    return opened
  }
  const changesTo = (contents) =>
    Object.entries(contents).map(([file, content]) => ({
      file,
      before: bytes(file),
      after: content === null ? null : Buffer.from(content),
    }))
  for (const [file, content] of Object.entries(files)) write(file, content)
  const ledger = open()
  const storePath = join(ledger.directory, 'ledger.sqlite')

  return {
    ...{ base, root, dataDir, storePath, ledger, open, path, bytes, write, list, changesTo },
    read: (file) => bytes(file)?.toString() ?? null,
    mode: (file) => fs.statSync(path(file)).mode & 0o777,
    /** Every file's text, by path. */
    tree: () => Object.fromEntries(list().map((file) => [file, bytes(file).toString()])),
    /** Commits new contents (`null` deletes), and gives the batch's id. */
    async edit(contents, more = {}) {
      const { batch } = await ledger.commit({
        reason: 'test',
        changes: changesTo(contents),
        ...more,
      })
      return batch?.id
    },
    undo: (selection, more = {}) => ledger.rollback(selection, { reason: 'undo', ...more }),
    checkpoint: (more = {}) => ledger.checkpoint(more),
    /** Records what `change` does as one command of `session`, and gives its batch. */
    async command(change, session = 'agent') {
      const command = { session, id: 'command' }
      await ledger.checkpoint({ before: command })
      await change()
      return (await ledger.checkpoint({ after: command, reason: 'ran' })).batch
    },
    remove: (file) => fs.rmSync(path(file), { recursive: true, force: true }),
    move: (from, to) => fs.renameSync(path(from), path(to)),
    git: (...args) =>
      execFileSync('git', ['-C', root, ...IDENTITY, ...args], { encoding: 'utf8', stdio: 'pipe' }),
    /** Changes the store behind the ledger's back. */
    tamper(sql, ...values) {
      const database = openSqlite(storePath)
      database.prepare(sql).run(...values)
      database.close()
    },
  }
}

export function numbered(count, changed = {}) {
  return Array.from({ length: count }, (_, at) => `${changed[at + 1] ?? `line ${at + 1}`}\n`).join(
    '',
  )
}
