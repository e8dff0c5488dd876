import { LINK_MODE, PERSON } from '../types.ts'

/** Format 1. It never changes: a later format is a migration. */
export const SCHEMA = `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY) STRICT, WITHOUT ROWID;

  -- With a base, data is compressed against that snapshot; depth counts the bases below it.
  CREATE TABLE snapshots (
    hash TEXT NOT NULL UNIQUE, size INTEGER NOT NULL, eol TEXT NOT NULL, bom INTEGER NOT NULL,
    base TEXT, depth INTEGER NOT NULL, data BLOB NOT NULL
  ) STRICT;

  CREATE TABLE batches (
    id INTEGER PRIMARY KEY, ts TEXT NOT NULL, kind TEXT NOT NULL, actor TEXT NOT NULL,
    reverted INTEGER, project TEXT, task TEXT, foldedReason TEXT NOT NULL, reason TEXT NOT NULL
  ) STRICT;
  CREATE INDEX batches_by_project ON batches (project, task) WHERE project IS NOT NULL;

  CREATE TABLE nodes (
    batch INTEGER NOT NULL, position INTEGER NOT NULL, file TEXT NOT NULL, op TEXT NOT NULL,
    before TEXT, after TEXT, bytes INTEGER NOT NULL, eol TEXT NOT NULL, bom INTEGER NOT NULL,
    beforeMode INTEGER, mode INTEGER, PRIMARY KEY (batch, position)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX nodes_by_file ON nodes (file, batch);

  -- The last known state of each file. A null hash is known to be absent.
  CREATE TABLE files (
    path TEXT PRIMARY KEY, hash TEXT, mode INTEGER, signature TEXT, ignored INTEGER NOT NULL DEFAULT 0
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX links ON files (path) WHERE mode = ${LINK_MODE};

  CREATE TABLE folders (
    path TEXT PRIMARY KEY, mode INTEGER, made INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE receipts (
    ref TEXT PRIMARY KEY, ts TEXT NOT NULL, batch INTEGER, json TEXT NOT NULL
  ) STRICT;

  CREATE TABLE verifications (
    sequence INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, ts TEXT NOT NULL, batch INTEGER,
    digest TEXT NOT NULL, json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX verifications_by_batch ON verifications (batch)`

const AUTHORS_AND_COVERAGE = `
  ALTER TABLE batches ADD turn INTEGER;
  ALTER TABLE batches ADD inPassing INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE batches ADD partOf INTEGER;
  ALTER TABLE batches ADD head TEXT;
  -- 1 if it came from a subfolder's ledger, so that its id says nothing of its age.
  ALTER TABLE batches ADD absorbed INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX batches_by_turn ON batches (turn) WHERE turn IS NOT NULL;
  CREATE INDEX absorbed_by_time ON batches (ts) WHERE absorbed;
  CREATE INDEX parts ON batches (partOf) WHERE partOf IS NOT NULL;
  UPDATE batches SET inPassing = 1 WHERE actor = '${PERSON}' AND reason = 'changed outside Forge';

  CREATE TABLE turns (
    id INTEGER PRIMARY KEY, session TEXT NOT NULL, key TEXT, ts TEXT NOT NULL, prompt TEXT
  ) STRICT;
  -- The sessions whose host tells of its commands, and the turn that each is in.
  CREATE TABLE sessions (id TEXT PRIMARY KEY, turn INTEGER) STRICT, WITHOUT ROWID;
  -- The commands that have begun, each after a batch. Only some have a process to look for.
  CREATE TABLE commands (
    session TEXT, id TEXT, after INTEGER NOT NULL, pid INTEGER, ts TEXT NOT NULL,
    callsForge INTEGER NOT NULL,    PRIMARY KEY (session, id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE reverts (
    batch INTEGER, rollback INTEGER, wholly INTEGER NOT NULL, PRIMARY KEY (batch, rollback)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX reverts_by_rollback ON reverts (rollback);
  INSERT INTO reverts
    SELECT reverted, id, count(*) = (SELECT count(*) FROM nodes WHERE batch = reverted)
    FROM batches JOIN nodes AS back ON back.batch = id
    JOIN nodes AS done ON done.batch = reverted AND done.file = back.file
    WHERE kind = 'rollback' AND back.after IS done.before GROUP BY id;

  ALTER TABLE nodes ADD sealed INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE sealed (path TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  ALTER TABLE folders ADD present INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE folder_changes (
    batch INTEGER, path TEXT, beforeMode INTEGER, mode INTEGER, PRIMARY KEY (batch, path)
  ) STRICT, WITHOUT ROWID;

  -- What is there but not stored, and what each batch did to such things.
  CREATE TABLE unstored (
    path TEXT PRIMARY KEY, why TEXT NOT NULL, isFolder INTEGER NOT NULL,
    identity TEXT NOT NULL, signature TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX unstored_by_kind ON unstored (why, isFolder);
  CREATE TABLE notices (
    batch INTEGER, position INTEGER, path TEXT NOT NULL, why TEXT NOT NULL, isFolder INTEGER NOT NULL,
    change TEXT NOT NULL, movedTo TEXT, identity TEXT NOT NULL, signature TEXT NOT NULL,
    before TEXT, beforeMode INTEGER, PRIMARY KEY (batch, position)
  ) STRICT, WITHOUT ROWID;

  -- The subfolder that a record's paths start from.
  ALTER TABLE verifications ADD folder TEXT NOT NULL DEFAULT '';
  CREATE TABLE absorbed (name TEXT PRIMARY KEY, batchOffset INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  DROP INDEX links`

export const MIGRATIONS = [AUTHORS_AND_COVERAGE]
