import type { DiskCache, Listing, Snapshot } from '@forge/source'
import type { Parser } from '@forge/symbols'
import { append } from './collections.ts'
import { detached, type Extracted, extractChanged, type Reader } from './extraction.ts'
import type { Language } from './language.ts'
import { type LanguageEntry, languageNamed, languageOf } from './languages/index.ts'
import { LIMITS } from './limits.ts'
import type { Entry, Linker } from './linker.ts'
import { extensionOf } from './paths.ts'
import type { Setup } from './project.ts'
import type { ScriptPool } from './script-pool.ts'
import type { FileFacts, Issue } from './types.ts'

/** Changes whenever an extractor or a resolver would answer differently, and discards the caches. */
export const EXTRACTOR_VERSION = '13'

export interface ScanJob {
  view: Snapshot
  /** The cache of one language's files. */
  storeOf(language: string): DiskCache<Entry>
  /** The language that the `#!` line of each file without an extension names. */
  shebangs: DiskCache<Extracted<string>>
  /** Default: all. */
  languages?: readonly string[] | undefined
  /** Resolves the references of these files alone. */
  only?: ReadonlySet<string> | undefined
  linker: Linker
  /** What went wrong while the files were listed. */
  walkIssues: readonly Issue[]
  parser(): Promise<Parser>
  scripts: ScriptPool
  compileCommands: string | undefined
  signal: AbortSignal | undefined
}

export interface Scan {
  view: Snapshot
  entries: ReadonlyMap<string, Entry>
  setups: readonly Setup[]
  walkIssues: readonly Issue[]
  truncated: boolean
}

interface Sources {
  byLanguage: Map<LanguageEntry, string[]>
  /** Their names do not tell. */
  bare: string[]
  truncated: boolean
}

/** A larger file without an extension is a compiled or bundled program. */
const MAX_SCRIPT_BYTES = 1 << 20

const sourcesByListing = new WeakMap<Listing, Sources>()

/** Extracts and resolves every source of the view, reusing whatever the stores still vouch for. */
export async function scan(job: ScanJob): Promise<Scan> {
  const sources = sourcesOf(job.view.listing)
  const { truncated } = sources
  const wanted = [...(await withScripts(sources, job))].filter(
    ([{ name }]) => job.languages?.includes(name) ?? true,
  )
  const scans = wanted.map(([language, paths]) => scanLanguage(language, paths, job))
  // No language may still be at work when the next scan begins.
  await Promise.allSettled(scans)

  const all = new Map<string, Entry>()
  const setups: Setup[] = []
  for (const { entries, setup } of await Promise.all(scans)) {
    for (const [path, entry] of entries) all.set(path, entry)
    setups.push(setup)
  }
  return { view: job.view, entries: all, setups, walkIssues: job.walkIssues, truncated }
}

/** Adds the files that go by their `#!` line. */
async function withScripts({ byLanguage, bare }: Sources, job: ScanJob) {
  const { view, shebangs, languages, signal } = job
  if (languages?.length === 0) return byLanguage
  const reader = (): Reader<string> => ({
    maxBytes: MAX_SCRIPT_BYTES,
    extract: (file) =>
      file.bytes.includes(0) ? undefined : languageOf(file.path, file.text)?.name,
  })
  const found = await extractChanged<string, Extracted<string>>(
    view,
    bare,
    reader,
    shebangs,
    signal,
  )
  shebangs.retain(found)
  shebangs.save()
  const all = new Map(byLanguage)
  for (const [path, { value }] of found) {
    const language = languageNamed(value)
    if (language) all.set(language, [...(all.get(language) ?? []), path])
  }
  return all
}

async function scanLanguage({ name, load }: LanguageEntry, paths: string[], job: ScanJob) {
  const { view, linker, compileCommands, signal } = job
  const files = job.storeOf(name)
  const reader = async () => readerOf(await load(), job)
  const entries: Map<string, Entry> = await extractChanged(view, paths, reader, files, signal)
  const { setup, linked } = await linker.link({
    name,
    load,
    view,
    entries,
    only: job.only,
    compileCommands,
    signal,
  })
  for (const path of linked) files.set(path, entries.get(path) as Entry)
  if (files.entries.size > entries.size) files.retain(entries)
  linker.setups.save()
  files.save()
  return { entries, setup }
}

function readerOf(
  { extract, extractFromDisk }: Language,
  { parser, scripts }: ScanJob,
): Reader<FileFacts> {
  return {
    extract: async (file) => detached(await extract(file, parser, scripts)),
    extractFromDisk: extractFromDisk && ((file) => extractFromDisk(file, parser)),
  }
}

function sourcesOf(listing: Listing): Sources {
  const known = sourcesByListing.get(listing)
  if (known) return known

  const sources: Sources = { byLanguage: new Map(), bare: [], truncated: false }
  let count = 0
  for (const path of listing.paths) {
    const language = languageOf(path)
    if (!language && extensionOf(path) === '') sources.bare.push(path)
    if (!language) continue
    sources.truncated = ++count > LIMITS.files
    if (sources.truncated) break
    append(sources.byLanguage, language, path)
  }
  sourcesByListing.set(listing, sources)
  return sources
}
