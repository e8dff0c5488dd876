// The errors of some files with a change, less those without it. The server is shown the old files
// only if it finds errors, and has not told of that state already. Each switch between the two makes
// it forget what it has worked out, so all files are asked about in one state before the other.
import type { Edge, Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { kindOf, type LineIndex, PlainText } from '@forge/source'
import type { Diagnostic } from 'vscode-languageserver-protocol'
import type { Server } from '../servers/server.ts'
import type { Leave, Served } from '../servers/servers.ts'
import type { ServerRow } from '../servers/table.ts'
import { type Change, type ChangedFile, type CheckResult, textOf } from './change.ts'

interface Flaw {
  file: string
  line: number
  code: string
  message: string
  /** The text of its line. */
  source: string
}

const isAmong = (codes: ServerRow['fatal'], { code }: Flaw) =>
  codes?.some((one) => String(one) === code)

/** What a server said while the changed files had these texts. */
interface Verdicts {
  texts: string[]
  flaws: Map<string, Flaw[]>
}

/** One edit's new state is the next one's old. It holds while no other file changes. */
const memories = new WeakMap<Server, { files: string; mark: number; states: Verdicts[] }>()
const STATES_KEPT = 3

/** After so many files, a job that waits for the server gets it. */
const FILES_AT_ONCE = 16

/**
 * To open a document, TypeScript's server looks through every open one and every loaded project.
 * A check of more files than this keeps few open, where a smaller one leaves them for the next.
 */
const WIDE = 400

/** A project of tests keeps all that it refers to loaded, so tests come last. */
const byProject = (a: string, b: string) =>
  Number(kindOf(a) === 'test') - Number(kindOf(b) === 'test') || (a < b ? -1 : 1)

type State = 'before' | 'after'
type Outcome = Pick<CheckResult, 'findings' | 'limitations'>

/** `files` are the changed ones of one language, and `paths` those to check. */
export async function compare(
  change: Change,
  files: readonly ChangedFile[],
  paths: readonly string[],
  graph: Graph | undefined,
  leave: Leave,
): Promise<Served<Outcome>> {
  const { project, signal } = change
  let comparison: Comparison | undefined
  for (;;) {
    const served = await project.servers.use(
      (files[0] as ChangedFile).file,
      { ...leave, signal, isResumed: comparison !== undefined },
      (server, isWanted) => {
        if (comparison?.server !== server) comparison = new Comparison(change, files, server, graph)
        return comparison.advance(paths, isWanted)
      },
    )
    if ('failure' in served) return served
    if (served.value) return { ...served, value: served.value }
  }
}

class Comparison {
  readonly server: Server
  readonly #change: Change
  readonly #files: ReadonlyMap<string, ChangedFile>
  readonly #graph: Graph | undefined
  readonly #flaws = { before: new Map<string, Flaw[]>(), after: new Map<string, Flaw[]>() }
  readonly #unbuilt = new Set<string>()
  #mark = 0
  #external: Promise<Set<string>> | undefined

  constructor(
    change: Change,
    files: readonly ChangedFile[],
    server: Server,
    graph: Graph | undefined,
  ) {
    this.#change = change
    this.#files = new Map(files.map((changed) => [changed.file, changed]))
    this.server = server
    this.#graph = graph
  }

  /** One turn at the server. Undefined if it was given up to another job before the end. */
  async advance(paths: readonly string[], isWanted: () => boolean): Promise<Outcome | undefined> {
    const { before, after } = this.#flaws
    // A file's two lists must come from the same state of all others.
    if (!this.#isCurrent(this.#mark)) {
      for (const [file, flaws] of after)
        if (flaws.length > 0 && !before.has(file)) after.delete(file)
    }
    this.#mark = this.server.mark
    try {
      if (!(await this.#ask('after', paths, isWanted))) return undefined
      const all = paths.flatMap((file) => after.get(file) ?? [])
      // Without the graph at hand, it is cheaper to see first whether such an error is new.
      const now = this.#graph ? await this.#withoutUninstalled(all) : all
      const flawed = new Set(now.map(({ file }) => file))
      // Code that moves takes its errors along, so the changed files count as one.
      if (now.some(({ file }) => this.#files.has(file))) {
        for (const changed of this.#files.values())
          flawed[changed.before ? 'add' : 'delete'](changed.file)
      }
      if (!(await this.#ask('before', [...flawed], isWanted))) return undefined
      return await this.#outcome([...before.values()].flat(), now)
    } finally {
      await this.#restore()
    }
  }

  async #outcome(old: Flaw[], now: Flaw[]): Promise<Outcome> {
    const { row } = this.server
    const blind = new Set(old.filter((flaw) => isAmong(row.fatal, flaw)).map(({ file }) => file))
    const isUnrecorded = (file: string) =>
      this.#files.has(file) && this.#files.get(file)?.before === undefined
    const unchecked = (files: ReadonlySet<string>, why: string) =>
      files.size > 0 ? [`types of ${some([...files], 2)}: ${why}`] : []
    return {
      findings: (await this.#withoutUninstalled(this.#added(old, now)))
        .filter(({ file }) => !blind.has(file))
        .map(({ file, line, message }) => ({
          kind: 'type_error',
          file,
          line,
          message,
          attribution: isUnrecorded(file) ? 'unknown' : 'new',
        })),
      limitations: [
        ...unchecked(blind, `${row.name} lacks their headers`),
        ...unchecked(this.#unbuilt, 'a build constraint leaves that out'),
      ],
    }
  }

  /** Whether no file but the changed ones has been written since that mark. */
  #isCurrent(mark: number): boolean {
    return this.server.toldSince(mark).every((file) => this.#files.has(file))
  }

  /** A server cannot be told that a file on the disk is absent, so it is shown one with nothing in it. */
  #textIn(state: State, changed: ChangedFile): string {
    // What nobody recorded is taken not to have changed, so that nothing is blamed on a guess.
    const bytes = changed[state] === undefined ? changed.after : changed[state]
    if (bytes || !changed.file.endsWith('.go')) return textOf(bytes)
    return `${/^package \w+/m.exec(textOf(changed.before ?? changed.after))?.[0] ?? ''}\n`
  }

  #verdictsOn(state: State): Verdicts {
    const changed = [...this.#files.values()]
    const files = [...this.#files.keys()].join('\0')
    const known = memories.get(this.server)
    const states = known?.files === files && this.#isCurrent(known.mark) ? known.states : []
    const texts = changed.map((one) => this.#textIn(state, one))
    const isSame = (one: Verdicts) => one.texts.every((text, at) => text === texts[at])
    // A file that is absent is not the same as an empty one.
    const isPresent = changed.every(({ before, after }) => before && after)
    const verdicts = (isPresent && states.find(isSame)) || { texts, flaws: new Map() }
    const kept = [verdicts, ...states.filter((one) => one !== verdicts)].slice(0, STATES_KEPT)
    memories.set(this.server, { files, mark: this.server.mark, states: isPresent ? kept : [] })
    return verdicts
  }

  /** Whether it got through them all. */
  async #ask(state: State, paths: readonly string[], isWanted: () => boolean): Promise<boolean> {
    const { server } = this
    const [flaws, remembered] = [this.#flaws[state], this.#verdictsOn(state).flaws]
    for (const file of state === 'before' ? paths : []) {
      const known = remembered.get(file)
      if (known && !flaws.has(file)) flaws.set(file, known)
    }
    const open = paths.filter((file) => !flaws.has(file)).sort(byProject)
    const isWide = open.length > WIDE
    const isOnDisk = (state === 'after') === this.#change.isWritten
    const { servers } = this.#change.project
    const shown = [...this.#files.values()].filter(
      (changed) => !isWide || servers.textOnDisk(changed.file) !== this.#textIn(state, changed),
    )
    for (let at = 0; at < open.length; at += FILES_AT_ONCE) {
      this.#change.signal.throwIfAborted()
      if (at > 0 && isWanted()) return false
      for (const changed of shown) {
        if (isOnDisk && changed[state] === null) server.hide(changed.file)
        else server.show(changed.file, this.#textIn(state, changed))
      }
      server.tidy(shown.length + (isWide ? FILES_AT_ONCE : server.room))
      const texts = open.slice(at, at + FILES_AT_ONCE).flatMap((file) => {
        const changed = this.#files.get(file)
        const text = changed ? this.#textIn(state, changed) : this.#graph?.read(file)?.text
        return text === undefined ? [] : { file, lines: new PlainText(text) }
      })
      for (const { file, lines } of texts) server.show(file, lines.text)
      const asking = texts.map(async ({ file, lines }) => {
        const errors = await server.errors(file).catch((error: Error) => {
          if (!server.row.unbuilt?.test(error.message)) throw error
          this.#unbuilt.add(file)
        })
        const found = errors?.map((error) => flawOf(file, lines, error))
        flaws.set(file, found ?? [])
        if (found) remembered.set(file, found)
      })
      await Promise.all(asking)
    }
    return true
  }

  /** The disk may have moved on since the change, and the server must be left with what it holds. */
  async #restore(): Promise<void> {
    for (const file of this.#files.keys()) {
      const text = this.#change.project.servers.textOnDisk(file)
      // ty loses a file that comes back before it has closed the document.
      if (text === undefined) await this.server.forget(file)
      else if (this.server.isShown(file)) this.server.show(file, text)
    }
  }

  /** Each old error accounts for one new one, matched from the most alike to the least. */
  #added(old: Flaw[], now: Flaw[]): Flaw[] {
    const linesOf = (state: State) =>
      new Set(
        [...this.#files.values()].flatMap((changed) =>
          textOf(changed[state])
            .split('\n')
            .map((line) => line.trim()),
        ),
      )
    const [oldLines, newLines] = [linesOf('before'), linesOf('after')]
    const home = ({ file }: Flaw) => (this.#files.has(file) ? '' : file)
    const isEdited = (flaw: Flaw) =>
      home(flaw) === '' && !(oldLines.has(flaw.source) && newLines.has(flaw.source))
    const keys: ((flaw: Flaw) => string | false)[] = [
      (flaw) => `${flaw.file} ${flaw.code} ${flaw.message} ${flaw.source}`,
      (flaw) => `${home(flaw)} ${flaw.code} ${flaw.source}`,
      (flaw) => isEdited(flaw) && `${flaw.code} ${flaw.message}`,
      (flaw) =>
        isEdited(flaw) &&
        !isAmong(this.server.row.uninstalled, flaw) &&
        `${flaw.file} ${flaw.code}`,
    ]
    let [unmatched, added] = [old, now]
    for (const keyOf of keys) {
      const groups = Map.groupBy(unmatched, keyOf)
      added = added.filter((flaw) => keyOf(flaw) === false || !groups.get(keyOf(flaw))?.pop())
      unmatched = [...groups.values()].flat()
    }
    return added
  }

  async #withoutUninstalled(flaws: readonly Flaw[]): Promise<Flaw[]> {
    const verdicts = await Promise.all(flaws.map((flaw) => this.#isUninstalled(flaw)))
    return flaws.filter((_, at) => !verdicts[at])
  }

  /** A package that was imported before is missing from the machine, not from the change. */
  async #isUninstalled(flaw: Flaw): Promise<boolean> {
    if (!isAmong(this.server.row.uninstalled, flaw)) return false
    const { file, line, code, message } = flaw
    if (/^25\d\d$/.test(code)) return true
    // Not every server finds a module that it was only shown, or the package around one.
    if (!this.#change.isWritten) {
      const isUnwritten = ({ to, line: own }: Edge) =>
        own === line && [file, to].some((path) => this.#files.get(path)?.before === null)
      if ((await this.#change.graphs()).after.dependencies(file).some(isUnwritten)) return true
    }
    const spec = /(?:module|import|of) [`'"]?([^\s`'".][^\s`'"]*)/.exec(message)?.[1]
    if (spec === undefined || spec.startsWith('node:')) return spec !== undefined
    this.#external ??= this.#change.graphs().then(({ before }) => {
      const unresolved = before.sources.flatMap((path) => before.unresolved(path))
      return new Set(
        unresolved.flatMap((one) => (one.reason === 'external_package' ? one.spec : [])),
      )
    })
    return (await this.#external).has(spec)
  }
}

function flawOf(file: string, lines: LineIndex, { range, code = '', message }: Diagnostic): Flaw {
  const line = range.start.line + 1
  const text = typeof message === 'string' ? message : message.value
  return {
    file,
    line,
    code: String(code),
    message: text
      .split('\n')
      .slice(0, 2)
      .map((part) => part.trim())
      .join(' '),
    source: lines.textOf(line).trim(),
  }
}
