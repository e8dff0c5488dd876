// The uses of one definition. Syntax judges every place where its name, or an alias of it, stands.
// A language server is then asked only about what is left, and what it does not know stays a
// candidate.
import { aliasesOf } from '@forge/graph'
import { isUnread, mayBeCode, spellingsOf, stemOf, wordOffsets } from '@forge/symbols'
import { LANGUAGES, traitsOf } from '@forge/symbols/languages'
import pLimit from 'p-limit'
import type { FileNames } from '../names/file-names.ts'
import type { Resolver } from '../names/resolver.ts'
import { byPlace, type Definition, definitionAt, type Place, placeOf, type Use } from '../places.ts'
import type { Project } from '../project.ts'
import type { Leave } from '../servers/servers.ts'
import { aliasUses, judgeByScope } from './by-scope.ts'
import { memberBehind, settleByServer } from './by-server.ts'
import { type Hit, judge, judgeRespelled, type Verdict } from './by-syntax.ts'
import { Crossings } from './foreign.ts'
import { isInUnreadCode, reachOf } from './reach.ts'
import { roleByText } from './roles.ts'
import { mayBeMember } from './spelling.ts'
import { Subject } from './subject.ts'

export interface UsesOptions extends Leave {
  /** Gives the files to search that hold a word. Default: the whole workspace's. */
  containing?: ((word: string) => Promise<readonly string[]>) | undefined
  /** Files that are not reached in this time become gaps. Default: 20 s. */
  timeoutMs?: number | undefined
  /** `false` spares parsing the files in which the name can only be prose, and leaves `mentions` short. */
  mentions?: boolean | undefined
  /** `false` answers from syntax alone. */
  ask?: boolean | undefined
}

export interface Uses {
  /** By file and offset. */
  uses: Use[]
  /** Each name that declares it: its own, its overloads', and those of the members in `via`. */
  declarations: Place[]
  /** In strings and comments. */
  mentions: Place[]
  /** Files that hold the name and could not be read as code. */
  gaps: string[]
  /** How many of the gaps there was no time or room for. */
  unreached?: number
  /** How many files hold the name. */
  searched: number
  /** The language server that was asked. */
  server?: string
  /** Why none was, if there are candidates. */
  noServer?: string
}

export async function findUses(
  project: Project,
  resolver: Resolver,
  definition: Definition,
  options: UsesOptions,
): Promise<Uses> {
  const home = await resolver.settle(() => resolver.file(definition.file))
  if (!home)
    return { uses: [], declarations: [], mentions: [], gaps: [definition.file], searched: 0 }
  const subject = await resolver.settle(() => new Subject(resolver, home, definition))
  if (subject.isLoose && options.ask !== false) {
    const member = await memberBehind(project, resolver, subject, options)
    if (member && 'name' in member) return findUses(project, resolver, member, options)
    subject.inLibrary = member ?? undefined
    subject.isLoose = member === undefined
  }
  const search = new Search(resolver, subject, options)
  await search.run()

  const { hits } = search
  const isOpen = hits.some(({ verdict }) => verdict.is === 'candidate' || 'inLibrary' in verdict)
  const served =
    isOpen && options.ask !== false
      ? await settleByServer(project, subject, hits, options)
      : undefined
  const result: Uses = {
    uses: [],
    declarations: [],
    mentions: [],
    gaps: [...search.gaps].sort(),
    searched: search.searched.size,
    unreached: search.unreached,
  }
  for (const { file, name, at, verdict } of hits) {
    if (verdict.is === 'other') continue
    const place = placeOf(file, at, name)
    if (!('role' in verdict)) result.mentions.push(place)
    else if (verdict.role === 'declaration' && verdict.is === 'certain')
      result.declarations.push(place)
    else {
      const via =
        typeof verdict.via === 'object'
          ? definitionAt(verdict.via.file, verdict.via.at, name).qualifiedName
          : verdict.via
      result.uses.push({
        ...place,
        name,
        role: verdict.role,
        confidence: verdict.is,
        ...(via && { via }),
      })
    }
  }
  for (const list of [result.uses, result.declarations, result.mentions]) list.sort(byPlace)
  return {
    ...result,
    ...(served && ('server' in served ? { server: served.server } : { noServer: served.failure })),
  }
}

const isVue = (path: string) => traitsOf(path) === LANGUAGES.vue

const TIME_LIMIT_MS = 20_000
/** All files of one answer are in memory together. */
const MAX_CHARACTERS = 64_000_000
const FILES_IN_FLIGHT = 32

class Search {
  unreached = 0
  #characters = 0
  readonly #start = performance.now()
  readonly hits: Hit[] = []
  readonly gaps = new Set<string>()
  readonly searched = new Set<string>()
  readonly #resolver: Resolver
  readonly #subject: Subject
  readonly #options: UsesOptions

  constructor(resolver: Resolver, subject: Subject, options: UsesOptions) {
    this.#resolver = resolver
    this.#subject = subject
    this.#options = options
  }

  async run(): Promise<void> {
    const { definition, home, isMember } = this.#subject
    const names = new Set([definition.name])
    // A default import need not spell the name at all.
    if (traitsOf(home.path)?.modules === 'javascript' && !isMember) {
      for (const { name } of aliasesOf(this.#resolver.graph, home.path, definition.name))
        if (name !== 'default') names.add(name)
    }
    for (const name of names) {
      const hits = await this.#hitsOf(name)
      for (const hit of hits) {
        if (!home.dialect && 'role' in hit.verdict) this.hits.push(...aliasUses(hit))
        const alias = hit.file.bindings.get(hit.at)
        const isImported = 'role' in hit.verdict && alias?.kind === 'import'
        if (isImported && hit.verdict.is === 'certain' && alias.name !== 'default')
          names.add(alias.name)
        if (isImported && hit.verdict.is === 'candidate' && alias.name !== name)
          await this.#addLocal(hit.file, alias.name)
        if (
          name === definition.name
            ? name !== 'default' || hit.verdict.is === 'certain'
            : hit.verdict.is === 'certain'
        )
          this.hits.push(hit)
      }
    }
  }

  /** Whatever an import that was not resolved binds is as doubtful as the import. */
  async #addLocal(file: FileNames, name: string): Promise<void> {
    for (const hit of await this.#judged(file, name))
      if (hit.verdict.is === 'candidate') this.hits.push(hit)
  }

  /** Another language's word for the name. */
  async #addForeign(path: string, word: string): Promise<void> {
    const resolver = this.#resolver
    if (!mayBeCode(path) || !resolver.mentions(path, word)) return
    const file = await resolver.settle(() => resolver.file(path))
    if (!file) return void this.gaps.add(path)
    for (const at of wordOffsets(file.text, word).filter((one) => file.isCode(one))) {
      const role = roleByText(file.text, at, word, this.#subject.definition)
      this.hits.push({ file, name: word, at, verdict: { is: 'candidate', role } })
    }
  }

  async #hitsOf(name: string): Promise<Hit[]> {
    const resolver = this.#resolver
    const { home, isLocal, definition } = this.#subject
    const { signal, containing = (word) => resolver.graph.containing(word, signal && { signal }) } =
      this.#options
    const isScript = traitsOf(home.path)?.modules === 'javascript'
    const fits =
      this.#options.mentions === false && isScript && this.#subject.isMember
        ? mayBeMember(name)
        : undefined
    const holders = new Set([home.path, ...(isLocal ? [] : await containing(stemOf(name)))])
    // A file that spells it in another way need not hold the name itself.
    const { kebab, eloquent } = spellingsOf(name)
    const isInVue = () => [home.path, ...resolver.graph.referrers(home.path)].some(isVue)
    const other = isScript ? kebab && isInVue() && kebab : eloquent
    for (const path of other && !isLocal ? await containing(other) : []) {
      if (isScript ? isVue(path) : mayBeCode(path)) holders.add(path)
    }
    const crossings = new Crossings(resolver.graph, home, definition, [...holders])
    const isOwnName = name === definition.name
    for (const { word, isIn } of isOwnName && !isLocal ? crossings.spellings : [])
      for (const path of (await containing(word)).filter(isIn)) await this.#addForeign(path, word)
    const found = pLimit(FILES_IN_FLIGHT).map(holders, async (path) => {
      if (await isInUnreadCode(resolver.graph, path, home, name)) this.gaps.add(path)
      const isUnknown = isUnread(path) && isUnread(path, resolver.graph.read(path)?.text)
      if (!isUnknown && path !== home.path) {
        const reach = reachOf(resolver.graph, path, home, name, crossings)
        if (reach === 'unseen') this.gaps.add(path)
        if (reach !== 'seen') return []
      }
      const isLate = performance.now() - this.#start > (this.#options.timeoutMs ?? TIME_LIMIT_MS)
      if ((isLate || this.#characters > MAX_CHARACTERS) && path !== home.path) {
        this.gaps.add(path)
        this.unreached++
        return []
      }
      const respelled = traitsOf(path)?.respelled?.(name)
      // Most files that hold a short name hold it inside longer ones.
      if (!respelled && !resolver.mentions(path, name, fits)) return []
      this.searched.add(path)
      const file = await resolver.settle(() => resolver.file(path))
      signal?.throwIfAborted()
      if (!file) this.gaps.add(path)
      this.#characters += file?.text.length ?? 0
      const spelled: Hit[] = []
      for (const { 0: spelling, index: at } of (respelled && file?.text.matchAll(respelled)) ||
        []) {
        if (!file || !(file.isCode(at) || (spelling !== name && traitsOf(path)?.markup))) continue
        const verdict = await resolver.settle(() => judgeRespelled(this.#subject, file, name, at))
        // Under its own name it counts as any use does, also where that name is an alias.
        const list = spelling === name ? spelled : this.hits
        list.push({ file, name: spelling, at, verdict })
      }
      return file ? [...(await this.#judged(file, name)), ...spelled] : []
    })
    const hits = (await found).flat()
    return home.dialect ? hits : judgeByScope(this.#subject, hits)
  }

  #judged(file: FileNames, name: string): Promise<Hit[]> {
    const verdictAt = (at: number): Verdict =>
      file.dialect && this.#subject.home.dialect
        ? judge(this.#subject, file, name, at)
        : { is: 'candidate', role: 'read' }
    const offsets = file.dialect ? file.occurrences(name) : wordOffsets(file.text, name)
    const sought = offsets.filter((at) => this.#subject.isInReach(file, at) || !file.isCode(at))
    const hits: Hit[] = []
    // Each try goes on where the last one had to wait for a file.
    return this.#resolver.settle(() => {
      for (const at of sought.slice(hits.length))
        hits.push({ file, name, at, verdict: verdictAt(at) })
      return hits
    })
  }
}
