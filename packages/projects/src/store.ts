import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Database, hashOf, type Ledger, LedgerError } from '@forge/ledger'
import { ProjectError } from './errors.ts'
import type { Evidence, Project } from './types.ts'

const FILE = 'projects.sqlite'

const FORMAT = {
  schema: `
    CREATE TABLE projects (
      id TEXT NOT NULL UNIQUE, session TEXT, updatedAt TEXT NOT NULL, json TEXT NOT NULL
    ) STRICT;
    CREATE INDEX projects_by_session ON projects (session);
    CREATE TABLE evidence (report TEXT PRIMARY KEY, digest TEXT NOT NULL, json TEXT NOT NULL) STRICT`,
}

/** Projects as JSON documents, in a database beside the workspace's ledger. */
export class ProjectStore {
  readonly database: Database
  readonly #ledger: Ledger

  constructor(ledger: Ledger) {
    this.#ledger = ledger
    this.database = new Database(join(ledger.directory, FILE), FORMAT)
    for (const { directory, batchOffset } of ledger.absorbed())
      this.#takeIn(join(directory, FILE), batchOffset)
  }

  /** No other process writes between `work`'s reads and its writes. */
  transaction<Result>(work: () => Result): Result {
    this.#ledger.establish()
    return this.database.transaction(work)
  }

  find(id: string): Project | undefined {
    return this.#select('WHERE id = ?', id)[0]
  }

  /** Last updated first. */
  all(): Project[] {
    return this.#select('ORDER BY updatedAt DESC, rowid DESC')
  }

  /** Newest first. */
  ofSession(sessionId: string): Project[] {
    return this.#select('WHERE session = ? ORDER BY rowid DESC', sessionId)
  }

  save(project: Project): void {
    this.database.run(
      `INSERT INTO projects VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET updatedAt = excluded.updatedAt, json = excluded.json`,
      ...[project.id, project.todoSource?.sessionId ?? null, project.updatedAt],
      JSON.stringify(project),
    )
  }

  saveEvidence(evidence: Evidence): void {
    const json = JSON.stringify(evidence)
    this.database.run(
      'INSERT INTO evidence VALUES (?, ?, ?)',
      evidence.reportId,
      hashOf(json),
      json,
    )
  }

  evidence(reportId: string): Evidence {
    const sql = 'SELECT digest, json FROM evidence WHERE report = ?'
    const row = this.database.get<{ digest: string; json: string }>(sql, reportId)
    if (row && hashOf(row.json) === row.digest) return JSON.parse(row.json)
    throw new ProjectError('RECORD_UNREADABLE', `The evidence of report ${reportId} is damaged`)
  }

  /** Takes over the projects of a subfolder's old ledger. It can be repeated after a kill. */
  #takeIn(path: string, batchOffset: number): void {
    if (!existsSync(path)) return
    const old = new Database(path, FORMAT)
    try {
      this.transaction(() => {
        for (const { json } of old.all<{ json: string }>(
          'SELECT json FROM projects ORDER BY rowid',
        )) {
          const project: Project = JSON.parse(json)
          for (const link of project.links) link.batchId += batchOffset
          if (!this.find(project.id)) this.save(project)
        }
        // Evidence is frozen, and keeps the numbers that its batches had at the time.
        for (const row of old.all<Record<string, string>>('SELECT * FROM evidence')) {
          this.database.run(
            'INSERT OR IGNORE INTO evidence VALUES (?, ?, ?)',
            ...Object.values(row),
          )
        }
      })
      old.close()
      for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true })
    } catch (error) {
      // A file that cannot be read stays where it is, and must not block the other projects.
      old.close()
      if (!(error instanceof LedgerError || error instanceof SyntaxError)) throw error
    }
  }

  #select(clause: string, ...values: string[]): Project[] {
    const rows = this.database.all<{ json: string }>(
      `SELECT json FROM projects ${clause}`,
      ...values,
    )
    try {
      return rows.map(({ json }) => ({
        ...withDefaults(JSON.parse(json)),
        workspace: this.#ledger.root,
      }))
    } catch (cause) {
      throw this.database.damaged('a project is unreadable', cause)
    }
  }
}

/** A field that an older writer did not know reads as its default. */
function withDefaults(project: Project): Project {
  const source = project.todoSource
  if (source) {
    source.turn ??= null
    source.callIds ??= [source.callId]
    source.writes ??= source.callIds.length
    source.todos ??= []
  }
  return project
}
