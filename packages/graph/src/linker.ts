import { randomUUID } from 'node:crypto'
import { crc32 } from 'node:zlib'
import type { DiskCache, Snapshot } from '@forge/source'
import { digest, once, remember } from './collections.ts'
import { type Extracted, pacer } from './extraction.ts'
import type { Group, Language, Outcome, Resolver, Site } from './language.ts'
import { Mirror, recordingProject, type Setup } from './project.ts'
import type { FileFacts, Reference } from './types.ts'

/** Where a file's references lead, and what that rests on besides the file itself. */
export interface Links {
  setup: string
  /** One for each reference; `null` for a name that is no reference to another file. */
  outcomes: (Outcome | Group | null)[]
  /** Unlisted paths that were probed, and whether each existed. */
  probes?: Probes
  /** A digest of all references of the language, if the resolver looked at them. */
  references?: string
  /** A checksum of the file's own references, from which that digest is made. */
  spelling: number
}

type Probes = Record<string, boolean>

export interface Entry extends Extracted<FileFacts> {
  links?: Links
}

/** One language's share of a scan. */
export interface LinkJob {
  name: string
  load(): Promise<Language>
  view: Snapshot
  /** The language's files. Entries are replaced as they are linked. */
  entries: Map<string, Entry>
  only: ReadonlySet<string> | undefined
  compileCommands: string | undefined
  signal: AbortSignal | undefined
}

interface Live {
  setup: string
  resolve: Resolver
  /** All that it has probed: its caches hold the answers, also for references that are gone. */
  probes: Probes
}

const NON_LITERAL: Outcome = { reason: 'non_literal' }

/** Resolves references, again only where something that the last result rested on has changed. */
export class Linker {
  readonly setups: DiskCache<Setup>
  readonly #resolvers: Map<string, Live>

  constructor(setups: DiskCache<Setup>, resolvers: Iterable<[string, Live]> = []) {
    this.setups = setups
    this.#resolvers = new Map(resolvers)
  }

  /** A copy whose work is never saved. */
  fork(): Linker {
    return new Linker(this.setups.fork(), this.#resolvers)
  }

  /** Returns the setup in force and the paths whose entries it replaced. */
  async link(job: LinkJob): Promise<{ setup: Setup; linked: string[] }> {
    const key = keyOf(job)
    const known = this.setups.entries.get(job.name)
    const valid = known?.key === key && stillHolds(known, job) ? known : undefined
    const references = new AllReferences(job.entries)
    const linked: string[] = []
    for (const [path, { value, links }] of job.entries) {
      const current = valid && links?.setup === valid.id && references.agreeWith(links)
      if (value && !current && (job.only?.has(path) ?? true)) linked.push(path)
    }
    if (valid && linked.length === 0) return { setup: valid, linked }

    const mirror = new Mirror(job.view, job.only)
    try {
      const { setup, live } = await this.#resolverFor(job, key, valid, mirror)
      const pause = pacer(job.signal)
      for (const [index, path] of linked.entries()) {
        const entry = job.entries.get(path) as Entry & { value: FileFacts }
        const links = linkFile(path, entry.value, live, job.view, references)
        Object.assign(live.probes, links.probes)
        job.entries.set(path, { stamp: entry.stamp, value: entry.value, links })
        if (index % 32 === 31) await pause()
      }
      return { setup, linked }
    } finally {
      mirror.remove()
    }
  }

  async #resolverFor(job: LinkJob, key: string, valid: Setup | undefined, mirror: Mirror) {
    const known = this.#resolvers.get(job.name)
    if (valid && known?.setup === valid.id && probesHold(known.probes, job.view))
      return { setup: valid, live: known }

    const id = valid?.id ?? randomUUID().slice(0, 13)
    const setup: Setup = { id, key, inputs: {}, groups: [], issues: [], coverage: {} }
    const project = recordingProject(job.view, setup, {
      declarations: new Map([...job.entries].map(([path, e]) => [path, e.value?.declares ?? []])),
      compileCommands: job.compileCommands,
      diskRoot: () => mirror.root(),
    })
    const live = { setup: id, resolve: await (await job.load()).resolver(project), probes: {} }
    this.#resolvers.set(job.name, live)
    if (!valid) this.setups.set(job.name, setup)
    return { setup: valid ?? setup, live }
  }
}

function keyOf({ view, entries, compileCommands }: LinkJob): string {
  const parts = [view.listing.digest(), compileCommands ?? '']
  for (const [path, { value }] of entries) {
    if (value?.declares) parts.push(path, value.declares.join('\n'))
  }
  return digest(parts)
}

function stillHolds(setup: Setup, { view, entries }: LinkJob): boolean {
  if (Object.entries(setup.inputs).some(([path, stamp]) => view.stamp(path) !== stamp)) return false
  for (const { links } of entries.values()) {
    if (links?.probes && links.setup === setup.id && !probesHold(links.probes, view)) return false
  }
  return true
}

function probesHold(probes: Probes, view: Snapshot): boolean {
  for (const path in probes) {
    if (view.exists(path) !== probes[path]) return false
  }
  return true
}

class AllReferences {
  readonly byPath: () => ReadonlyMap<string, readonly Reference[]>
  readonly digest: () => string
  readonly #entries: ReadonlyMap<string, Entry>
  readonly #spellings = new Map<string, number>()

  constructor(entries: ReadonlyMap<string, Entry>) {
    this.byPath = once(() => new Map([...entries].map(([p, e]) => [p, e.value?.references ?? []])))
    this.#entries = entries
    this.digest = once(() =>
      digest([Array.from(entries.keys(), (path) => this.spellingOf(path)).join()]),
    )
  }

  spellingOf(path: string): number {
    const { value, links } = this.#entries.get(path) ?? {}
    return (
      links?.spelling ??
      remember(this.#spellings, path, () =>
        crc32((value?.references ?? []).map(({ kind, spec }) => kind + spec).join()),
      )
    )
  }

  agreeWith(links: Links): boolean {
    return links.references === undefined || links.references === this.digest()
  }
}

function linkFile(
  path: string,
  facts: FileFacts,
  { setup, resolve }: Live,
  view: Snapshot,
  references: AllReferences,
): Links {
  const links: Links = { setup, outcomes: [], spelling: references.spellingOf(path) }
  const site: Site = {
    path,
    facts,
    exists(probed) {
      if (view.listing.files.has(probed)) return true
      const exists = view.exists(probed)
      links.probes ??= {}
      links.probes[probed] = exists
      return exists
    },
    everyReference() {
      links.references = references.digest()
      return references.byPath()
    },
  }
  links.outcomes = facts.references.map((reference) =>
    reference.computed ? NON_LITERAL : (resolve(reference, site) ?? null),
  )
  return links
}
