import type { DiskCache, Listing, Snapshot } from '@forge/source'
import type { Parser } from '@forge/symbols'
import { append } from './collections.ts'
import { detached, extractChanged, type Reader } from './extraction.ts'
import type { Language } from './language.ts'
import { type LanguageEntry, languageOf } from './languages/index.ts'
import { LIMITS } from './limits.ts'
import type { Entry, Linker } from './linker.ts'
import type { Setup } from './project.ts'
import type { ScriptPool } from './script-pool.ts'
import type { FileFacts, Issue } from './types.ts'

/** Changes whenever an extractor or a resolver would answer differently, and discards the caches. */
export const EXTRACTOR_VERSION = '12'

export interface ScanJob {
  view: Snapshot
  /** The cache of one language's files. */
  storeOf(language: string): DiskCache<Entry>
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
  truncated: boolean
}

const sourcesByListing = new WeakMap<Listing, Sources>()

/** Extracts and resolves every source of the view, reusing whatever the stores still vouch for. */
export async function scan(job: ScanJob): Promise<Scan> {
  const { byLanguage, truncated } = sourcesOf(job.view.listing)
  const wanted = [...byLanguage].filter(([{ name }]) => job.languages?.includes(name) ?? true)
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

  const sources: Sources = { byLanguage: new Map(), truncated: false }
  let count = 0
  for (const path of listing.paths) {
    const language = languageOf(path)
    if (!language) continue
    sources.truncated = ++count > LIMITS.files
    if (sources.truncated) break
    append(sources.byLanguage, language, path)
  }
  sourcesByListing.set(listing, sources)
  return sources
}
