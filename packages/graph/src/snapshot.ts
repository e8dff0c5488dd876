import type { DiskCache, Overlay } from '@forge/source'
import { type ModuleSystem, traitsOf } from '@forge/symbols/languages'
import { append, digest, once, unique } from './collections.ts'
import { detached, type Extracted, extractChanged } from './extraction.ts'
import type { Target } from './language.ts'
import { isPage } from './languages/markup-files.ts'
import { LIMITS } from './limits.ts'
import type { Links } from './linker.ts'
import { edgeFinder, originOf } from './origin.ts'
import { EXTRACTOR_VERSION, type Scan } from './scan.ts'
import { sourceFile } from './text.ts'
import type {
  Collected,
  Collector,
  Coverage,
  Edge,
  Evidence,
  FileFacts,
  Graph,
  Issue,
  Origin,
  Reference,
  SourceFile,
  Unresolved,
} from './types.ts'

/** What a graph needs of the index that made it. */
export interface Services {
  containing(word: string, signal: AbortSignal | undefined): Promise<readonly string[]>
  extract(file: SourceFile): Promise<FileFacts | undefined>
  storeFor<T>(collector: Collector<T>): DiskCache<Extracted<T>>
  withContents(base: Scan, contents: Overlay, only?: ReadonlySet<string>): Promise<Graph>
}

const NO_TARGETS: readonly Target[] = []

/** A scan, presented as a graph. Edges are made on demand from the resolved references. */
export class ScannedGraph implements Graph {
  readonly #scan: Scan
  readonly #services: Services
  readonly #added = new Map<string, Edge[]>()
  readonly #edgeTo = edgeFinder(this)
  readonly #referrers = once(() => this.#findReferrers())
  readonly #sources = once(() => [...this.#scan.entries.keys()].sort())
  readonly #issues = once(() => issuesOf(this.#scan))
  readonly #coverage = once(() => coverageOf(this.#scan, this.issues))
  readonly #configKey = once(() => configKeyOf(this.#scan))
  readonly #fingerprint = once(() => fingerprintOf(this.#scan, this.configKey))

  /** `added` are edges that no reference stands for, such as those to preload scripts. */
  constructor(scan: Scan, services: Services, added: readonly Edge[] = []) {
    this.#scan = scan
    this.#services = services
    for (const edge of added) append(this.#added, edge.from, edge)
  }

  get root(): string {
    return this.#scan.view.root
  }

  get files(): ReadonlySet<string> {
    return this.#scan.view.listing.files
  }

  get sources(): readonly string[] {
    return this.#sources()
  }

  get issues(): readonly Issue[] {
    return this.#issues()
  }

  get coverage(): Coverage {
    return this.#coverage()
  }

  get configKey(): string {
    return this.#configKey()
  }

  get fingerprint(): string {
    return this.#fingerprint()
  }

  facts(path: string): FileFacts | undefined {
    return this.#scan.entries.get(path)?.value
  }

  modulesOf(path: string): ModuleSystem | undefined {
    return (traitsOf(path) ?? (this.facts(path) && traitsOf(path, this.read(path)?.text)))?.modules
  }

  dependencies(from: string, among?: ReadonlySet<string>): readonly Edge[] {
    const { value, links } = this.#scan.entries.get(from) ?? {}
    const isWanted = ({ to }: { to: string }) => to !== from && (among?.has(to) ?? true)
    const edges: Edge[] = []
    value?.references.forEach((reference, index) => {
      const outcome = links?.outcomes[index]
      const config = outcome && 'group' in outcome ? outcome.config : undefined
      for (const target of this.#targets(links, index)) {
        if (isWanted(target)) edges.push(edgeOf(from, reference, target, config))
      }
    })
    const added = this.#added.get(from)
    return added ? edges.concat(added.filter(isWanted)) : edges
  }

  dependants(path: string): readonly Edge[] {
    const among = new Set([path])
    return this.referrers(path).flatMap((from) => this.dependencies(from, among))
  }

  referrers(path: string): readonly string[] {
    return this.#referrers().get(path) ?? []
  }

  unresolved(path: string): readonly Unresolved[] {
    const { value, links } = this.#scan.entries.get(path) ?? {}
    const found: Unresolved[] = []
    value?.references.forEach(({ line, within, spec }, index) => {
      const outcome = links?.outcomes[index]
      if (!outcome || !('reason' in outcome)) return
      found.push(
        Object.assign(within ? { path, line, within, spec } : { path, line, spec }, outcome),
      )
    })
    return found
  }

  origin(path: string, name: string): Origin {
    return originOf(this, this.#edgeTo, path, name)
  }

  read(path: string): SourceFile | undefined {
    const reading = this.#scan.view.read(path, LIMITS.sourceBytes)
    return 'file' in reading ? reading.file : undefined
  }

  version(path: string): string | undefined {
    const proof = this.#scan.view.proof(path)
    return proof.endsWith('?') ? undefined : proof
  }

  async containing(word: string, { signal }: { signal?: AbortSignal } = {}) {
    const found = await this.#services.containing(word, signal)
    const paths = unique([...found, ...this.#scan.view.overlay.keys()])
    return paths.filter((path) => this.files.has(path)).sort()
  }

  async collect<T>(
    collector: Collector<T>,
    { signal, paths }: { signal?: AbortSignal; paths?: Iterable<string> } = {},
  ): Promise<Collected<T>> {
    const { view } = this.#scan
    const shared = this.#services.storeFor(collector)
    const store = view.overlay.size > 0 ? shared.fork() : shared
    const chosen = [...(paths ?? this.files)].filter((path) => collector.accepts(path))
    const extract = async (file: SourceFile) => detached(await collector.extract(file))
    const reader = () => ({ ...collector, extract })
    const entries = await extractChanged<T, Extracted<T>>(view, chosen, reader, store, signal)
    store.retain(this.files)
    store.save()

    const facts = new Map<string, T>()
    const issues: Issue[] = []
    for (const [path, { value, issue }] of entries) {
      if (value !== undefined) facts.set(path, value)
      if (issue) issues.push(issue)
    }
    return { facts, issues }
  }

  factsOf(path: string, text: string): Promise<FileFacts | undefined> {
    return this.#services.extract(sourceFile(path, Buffer.from(text)))
  }

  withContents(contents: Overlay, only?: ReadonlySet<string>): Promise<Graph> {
    return this.#services.withContents(this.#scan, contents, only)
  }

  #targets(links: Links | undefined, index: number): readonly Target[] {
    const outcome = links?.outcomes[index]
    if (Array.isArray(outcome)) return outcome
    if (!outcome || 'reason' in outcome) return NO_TARGETS
    return this.#scan.setups.find(({ id }) => id === links.setup)?.groups[outcome.group] ?? []
  }

  #findReferrers(): Map<string, string[]> {
    const referrers = new Map<string, string[]>()
    const note = (from: string, to: string) => {
      if (to === from) return
      const known = referrers.get(to)
      if (!known) referrers.set(to, [from])
      else if (known[known.length - 1] !== from) known.push(from)
    }
    for (const [from, { links }] of this.#scan.entries) {
      for (let index = 0; index < (links?.outcomes.length ?? 0); index++) {
        for (const { to } of this.#targets(links, index)) note(from, to)
      }
      for (const { to } of this.#added.get(from) ?? []) note(from, to)
    }
    return referrers
  }
}

/** A walk makes one for each reference, so it copies no object by spreading. */
function edgeOf(from: string, reference: Reference, target: Target, config = target.config): Edge {
  const { line, kind, spec, at, within, conditional } = reference
  const { to, basis, confidence, bindings = reference.bindings } = target
  const evidence: Evidence = { confidence: conditional ? 'candidate' : confidence, basis }
  if (config) evidence.config = config
  const edge: Edge = { from, to, line, kind, spec, evidence }
  if (at) edge.at = at
  if (within) edge.within = within
  if (bindings) edge.bindings = bindings
  return edge
}

function issuesOf({ entries, setups, walkIssues }: Scan): Issue[] {
  const issues = [...walkIssues, ...setups.flatMap((setup) => setup.issues)]
  for (const [path, { value, issue }] of entries) {
    if (issue) issues.push(issue)
    if (value?.errorLine === undefined) continue
    const message = 'not parsed; references near it may be missing'
    issues.push({ path, reason: 'partial_parse', message, line: value.errorLine })
  }
  return issues
}

function coverageOf({ entries, setups, truncated }: Scan, issues: readonly Issue[]): Coverage {
  const count = (...reasons: Issue['reason'][]) =>
    issues.filter(({ reason }) => reasons.includes(reason)).length
  const described: Partial<Coverage> = Object.assign({}, ...setups.map((setup) => setup.coverage))
  const limited = ['failed', 'partial'].includes(described.compilation?.status ?? '')
  let scanned = 0
  let pages = 0
  for (const [path, { value }] of entries) {
    if (value) scanned++
    if (value?.scripts && isPage(path)) pages++
  }
  return {
    scanned,
    pages,
    parseErrors: count('parse_failed'),
    partialFiles: count('partial_parse'),
    walkErrors: count('stat_failed', 'read_failed'),
    ...(truncated && { truncated }),
    ...described,
    incomplete: truncated || limited || issues.length > 0,
  }
}

function configKeyOf({ view, setups }: Scan): string {
  const inputs = setups.flatMap((setup) => Object.keys(setup.inputs))
  return digest([EXTRACTOR_VERSION, view.root, ...inputs.map((path) => path + view.stamp(path))])
}

function fingerprintOf({ view, entries }: Scan, configKey: string): string {
  const parts = [configKey, view.listing.digest()]
  for (const [path, { links }] of entries) {
    parts.push(view.stamp(path))
    if (links?.probes) parts.push(Object.values(links.probes).join())
  }
  return digest(parts)
}
