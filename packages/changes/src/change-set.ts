// A ChangeSet is an overlay on a folder: the files as they are, and as they shall be. Planners read
// and write it, so each sees what the one before it did. Only `commit` touches the disk.
import { isUtf8 } from 'node:buffer'
import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import { toView } from '@forge/edit-engine'
import { MAX_FILE_BYTES } from '@forge/ledger'
import {
  decode,
  encodeUtf8,
  isNotebook,
  nameKey,
  notebookView,
  type Span,
  spelledOnDisk,
  whyUnusable,
} from '@forge/source'
import { createParser, type Parser } from '@forge/symbols'
import { badRequest, ChangeError, missingFile } from './error.ts'
import { decodeFile, looseView, type TextFile, versionOf } from './text-file.ts'

export interface Place {
  /** Relative to the root, with `/`. */
  file: string
  /** A link in the last place is not followed. */
  absolute: string
  /** Every link is followed. It need not exist. */
  real: string
}

export interface ChangeSetOptions {
  root: string
  /** Called when a file first needs parsing. By default, change sets share one parser. */
  parser?: () => Parser | Promise<Parser>
  /** Resolves a path, or throws to refuse it. By default, any path below the root will do. */
  locate?: (path: string) => Place
}

/** `null` is an absent file. */
export interface ChangedFile extends Place {
  before: Buffer | null
  after: Buffer | null
  mode?: number
  movedFrom?: string
  /** A syntax error that this change adds refuses it. */
  mustParse?: boolean
  /** The planner has proved that it adds none, so the file need not be parsed. */
  keepsSyntax?: boolean
  /** Where the two views differ. A check need read only around these. */
  places?: { before: readonly Span[]; after: readonly Span[] } | undefined
}

/** Something that the caller should know about a change. */
export interface Finding {
  kind: string
  file: string
  line?: number
  message: string
  /** The change is not written. The error's code is `kind` in capitals. */
  refuses?: boolean
}

interface Entry extends ChangedFile {
  /** What `before` and `after` were decoded to, if anything has read them. */
  original?: TextFile | undefined
  current?: TextFile | undefined
}

let sharedParser: Parser | undefined

export class ChangeSet {
  readonly root: string
  /** What planners had to say. It joins the receipt. */
  readonly findings: Finding[] = []
  /** Whether the folders that it leaves empty go too. */
  removesEmptied = false
  readonly #options: ChangeSetOptions
  readonly #byRealPath = new Map<string, Entry>()
  readonly #places = new Map<string, Place>()
  /** By `nameKey`, the new files and their folders as they were first spelled. */
  readonly #spellings = new Map<string, string>()

  constructor(options: ChangeSetOptions) {
    this.root = realpathSync.native(options.root)
    this.#options = options
  }

  /** The files that differ from the disk, in the order in which they were first read. */
  get files(): ChangedFile[] {
    return this.seen.filter(({ before, after }) =>
      before && after ? !before.equals(after) : before !== after,
    )
  }

  /** Every file that was read or changed. */
  get seen(): ChangedFile[] {
    return [...this.#byRealPath.values()]
  }

  async parser(): Promise<Parser> {
    if (this.#options.parser) return this.#options.parser()
    sharedParser ??= createParser()
    return sharedParser
  }

  locate(path: string): Place {
    let place = this.#places.get(path)
    if (!place) {
      place = this.#options.locate?.(path) ?? locateBelow(this.root, path)
      place = this.#asPlanned(place)
      this.#places.set(path, place).set(place.file, place)
    }
    return place
  }

  /** Where `path` would move to. Another spelling of its own name, as in letter case, is a new place. */
  destinationOf(path: string, destination: string): Place {
    const to = this.locate(destination)
    if (to.real !== this.locate(path).real) return to
    const depth = to.file.split('/').length
    const typed = this.#placeAt(resolve(this.root, destination).split(sep).slice(-depth).join('/'))
    return spelledOnDisk(this.root, typed.real) === to.real ? typed : to
  }

  /** The file as the changes so far leave it. `encoding` is for one that is not UTF-8 or marked. */
  async read(path: string, encoding?: string): Promise<TextFile> {
    const entry = this.#entry(path)
    if (!entry.current) {
      entry.current = await decodeFile(entry.file, entry.after, encoding)
      if (entry.after === entry.before) entry.original = entry.current
    }
    return entry.current
  }

  /** Gives a file that was read a new text, in its own encoding. */
  setText(
    old: TextFile,
    text: string,
    {
      mustParse = false,
      keepsSyntax = false,
      places,
    }: Pick<ChangedFile, 'mustParse' | 'keepsSyntax' | 'places'> = {},
  ): TextFile {
    const { file } = old
    const { json = text, removed = [] } = old.notebook?.write(text) ?? {}
    if (removed.length > 0) {
      const message = `Removed from ${file}, with outputs and metadata: cell ${removed.join(', ')}`
      this.findings.push({ kind: 'note', file, message })
    }
    const entry = this.#entry(file)
    entry.keepsSyntax = keepsSyntax && entry.after === entry.before
    entry.places = entry.after === entry.before ? places : undefined
    entry.after = old.encode(json)
    entry.current = versionOf(old, entry.after, json)
    entry.mustParse ||= mustParse
    return entry.current
  }

  /** The bytes as the changes so far leave them. */
  bytes(path: string): Buffer | null {
    return this.#entry(path).after
  }

  /** Gives a file, which need not exist, this content whole. Text is written as UTF-8. */
  write(path: string, content: string | Buffer): void {
    const entry = this.#entry(path)
    if (!entry.before) this.#claim(entry.file)
    entry.keepsSyntax = false
    entry.places = undefined
    entry.after = typeof content === 'string' ? bytesFor(entry, content) : content
    entry.current = undefined
  }

  create(
    path: string,
    content: string | Buffer,
    { overwrite = false, mode }: { overwrite?: boolean; mode?: number | undefined } = {},
  ): void {
    const found = this.#unlinked(path)
    const entry = found.before && !found.after ? this.#arrival(found.file, path) : found
    if (entry.after && !overwrite) throw new ChangeError('EEXIST', `${entry.file} exists.`)
    this.write(path, content)
    if (mode !== undefined) entry.mode = mode
  }

  remove(path: string): void {
    const entry = this.#unlinked(path)
    if (!entry.after) throw missingFile(entry.file)
    entry.after = null
    entry.current = undefined
  }

  /** Moves a file with its mode, and with the changes that it has had so far. */
  move(path: string, destination: string, { overwrite = false } = {}): void {
    const from = this.#unlinked(path)
    if (!from.after) throw missingFile(from.file)
    const to = this.#arrival(path, destination)
    if (to === from) throw badRequest(`${from.file} is its own destination.`)
    const mode = from.mode ?? (from.before ? statSync(from.real).mode & 0o7777 : undefined)
    this.create(destination, from.after, { overwrite, mode })
    to.movedFrom = from.movedFrom ?? from.file
    to.mustParse ||= from.mustParse === true
    to.current = from.current?.notebook
      ? undefined
      : from.current && { ...from.current, file: to.file }
    this.remove(path)
  }

  /** Frees a file's texts, and forgets it if it is unchanged. For work on thousands of files. */
  release(path: string): void {
    const entry = this.#entry(path)
    if (entry.after === entry.before) this.#byRealPath.delete(entry.real)
    // Plain UTF-8 is all that can be decoded again without being told how.
    else if (isUtf8(entry.before ?? Buffer.alloc(0)) && isUtf8(entry.after ?? Buffer.alloc(0))) {
      entry.original = undefined
      entry.current = undefined
    }
  }

  /** Both sides of a changed file, for a check. The old side of a moved file is where it came from. */
  textsOf({ file }: ChangedFile): { before: string; after: string } {
    const entry = this.#entry(file)
    const origin = entry.movedFrom === undefined ? entry : this.#entry(entry.movedFrom)
    return {
      before: origin.original?.view ?? looseView(origin.file, origin.before),
      after: entry.current?.view ?? looseView(file, entry.after),
    }
  }

  #entry(path: string): Entry {
    const { file, absolute, real } = this.locate(path)
    let entry = this.#byRealPath.get(real)
    if (!entry) {
      const before = readBytes(real, file)
      entry = { file, absolute, real, before, after: before }
      this.#byRealPath.set(real, entry)
    }
    return entry
  }

  /** The entry that takes the place of `path`. From now on, `destination` leads there. */
  #arrival(path: string, destination: string): Entry {
    const place = this.destinationOf(path, destination)
    if (place.real !== this.locate(destination).real) {
      this.#places.set(destination, place).set(place.file, place)
      this.#byRealPath.set(place.real, { ...place, before: null, after: null })
    }
    return this.#entry(destination)
  }

  #claim(file: string): void {
    const why = whyUnusable(file)
    if (why) throw badRequest(`${file} cannot be made: ${why}. Choose another name.`)
    for (const path of waysTo(file)) this.#spellings.set(nameKey(this.root, path), path)
  }

  /** The disk cannot tell yet that two spellings of a new name are one. */
  #asPlanned(place: Place): Place {
    if (this.#spellings.size === 0) return place
    for (const path of waysTo(place.file).reverse()) {
      const first = this.#spellings.get(nameKey(this.root, path))
      if (first === path) break
      if (first && !existsSync(join(this.root, path)))
        return this.#placeAt(first + place.file.slice(path.length))
    }
    return place
  }

  #placeAt(file: string): Place {
    const absolute = join(this.root, file)
    return { file, absolute, real: absolute }
  }

  /** An edit goes through a link, but of a whole file it is unclear which of the two is meant. */
  #unlinked(path: string): Entry {
    const { file, absolute } = this.locate(path)
    if (!lstatSync(absolute, { throwIfNoEntry: false })?.isSymbolicLink()) return this.#entry(path)
    const cause = `${file} is a symbolic link. Name the file that it leads to.`
    throw new ChangeError('SYMBOLIC_LINK', cause)
  }
}

const EMPTY_NOTEBOOK =
  '{\n "cells": [],\n "metadata": {},\n "nbformat": 4,\n "nbformat_minor": 5\n}\n'

/** A notebook is read as its cells, so it may be written as them. Those that stay keep their outputs. */
function bytesFor({ file, after }: Entry, text: string): Buffer {
  if (!isNotebook(file) || !text.startsWith('# %%')) return encodeUtf8(text, file)
  const cells = (after && notebookView(decode(after))) ?? notebookView(EMPTY_NOTEBOOK)
  return encodeUtf8(cells?.write(toView(text)).json ?? text, file)
}

/** The folders on the way to `file`, outermost first, and the file. */
function waysTo(file: string): string[] {
  return [...file.matchAll(/\/|$/g)].map(({ index }) => file.slice(0, index))
}

function locateBelow(root: string, path: string): Place {
  const absolute = resolve(root, path)
  const real = spelledOnDisk(root, existsSync(absolute) ? realpathSync.native(absolute) : absolute)
  const way = relative(root, real)
  if (way.split(sep)[0] === '..' || isAbsolute(way)) {
    throw new ChangeError('OUTSIDE_WORKSPACE', `${path} is outside ${root}.`)
  }
  return { file: way.replaceAll(sep, '/'), absolute, real }
}

function readBytes(real: string, file: string): Buffer | null {
  const stats = statSync(real, { throwIfNoEntry: false })
  if (!stats) return null
  if (!stats.isFile()) throw new ChangeError('NOT_A_FILE', `${file} is not a regular file.`)
  if (stats.size > MAX_FILE_BYTES) {
    throw new ChangeError('FILE_TOO_LARGE', `${file} is over the limit of 64 MiB for a write.`)
  }
  return readFileSync(real)
}
