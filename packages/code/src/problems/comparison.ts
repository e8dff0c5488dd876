// One turn at a language server: the errors of some files with a change, less those without it. The
// server is shown the old files only if it finds errors, and has not told of that state already.
import type { Edge, Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { type LineIndex, PlainText } from '@forge/source'
import type { Diagnostic } from 'vscode-languageserver-protocol'
import type { Server } from '../servers/server.ts'
import type { ServerRow } from '../servers/table.ts'
import { type Change, type ChangedFile, type CheckResult, type Finding, textOf } from './change.ts'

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

export class Comparison {
  readonly #change: Change
  readonly #files: readonly ChangedFile[]
  readonly #server: Server
  readonly #graph: Graph | undefined

  constructor(
    change: Change,
    files: readonly ChangedFile[],
    server: Server,
    graph: Graph | undefined,
  ) {
    this.#change = change
    this.#files = files
    this.#server = server
    this.#graph = graph
  }

  async run(paths: readonly string[]): Promise<Pick<CheckResult, 'findings' | 'limitations'>> {
    const { row } = this.#server
    try {
      const now = await this.#errors('after', paths)
      if (now.length === 0) return { findings: [], limitations: [] }
      // Code that moves takes its errors along, so the changed files count as one.
      const isOwn = now.some(({ file }) => this.#changed(file))
      const flawed = new Set([
        ...now.map(({ file }) => file),
        ...(isOwn ? this.#files.map(({ file }) => file) : []),
      ])
      const old = await this.#errors(
        'before',
        [...flawed].filter((file) => !this.#changed(file) || this.#changed(file)?.before),
      )
      const blind = new Set(old.filter((flaw) => isAmong(row.fatal, flaw)).map(({ file }) => file))
      const findings: Finding[] = []
      for (const flaw of this.#added(old, now)) {
        if (
          blind.has(flaw.file) ||
          (isAmong(row.uninstalled, flaw) && (await this.#isUninstalled(flaw)))
        )
          continue
        const { file, line, message } = flaw
        findings.push({
          kind: 'type_error',
          file,
          line,
          message,
          attribution:
            this.#changed(file)?.before === undefined && this.#changed(file) ? 'unknown' : 'new',
        })
      }
      return {
        findings,
        limitations:
          blind.size > 0
            ? [`types of ${some([...blind], 2)}: ${row.name} lacks their headers`]
            : [],
      }
    } finally {
      await this.#restore()
    }
  }

  #changed(file: string): ChangedFile | undefined {
    return this.#files.find((changed) => changed.file === file)
  }

  /** A server cannot be told that a file on the disk is absent, so it is shown one with nothing in it. */
  #textIn(state: 'before' | 'after', changed: ChangedFile): string {
    // What nobody recorded is taken not to have changed, so that nothing is blamed on a guess.
    const bytes = changed[state] === undefined ? changed.after : changed[state]
    if (bytes || !changed.file.endsWith('.go')) return textOf(bytes)
    return `${/^package \w+/m.exec(textOf(changed.before ?? changed.after))?.[0] ?? ''}\n`
  }

  async #errors(state: 'before' | 'after', paths: readonly string[]): Promise<Flaw[]> {
    const { flaws } = this.#verdictsOn(state)
    const open = paths.filter((file) => state === 'after' || !flaws.has(file))
    if (open.length > 0) await this.#ask(state, open, flaws)
    return paths.flatMap((file) => flaws.get(file) ?? [])
  }

  #verdictsOn(state: 'before' | 'after'): Verdicts {
    const server = this.#server
    const paths = this.#files.map(({ file }) => file)
    const files = paths.join('\0')
    const known = memories.get(server)
    const isCurrent =
      known?.files === files && server.toldSince(known.mark).every((file) => paths.includes(file))
    const states = isCurrent ? known.states : []
    const texts = this.#files.map((changed) => this.#textIn(state, changed))
    const isSame = (one: Verdicts) => one.texts.every((text, at) => text === texts[at])
    // A file that is absent is not the same as an empty one.
    const isPresent = this.#files.every(({ before, after }) => before && after)
    const verdicts = (isPresent && states.find(isSame)) || { texts, flaws: new Map() }
    const kept = [verdicts, ...states.filter((one) => one !== verdicts)].slice(0, STATES_KEPT)
    memories.set(server, { files, mark: server.mark, states: isPresent ? kept : [] })
    return verdicts
  }

  async #ask(state: 'before' | 'after', paths: readonly string[], flaws: Verdicts['flaws']) {
    const server = this.#server
    const isOnDisk = (state === 'after') === this.#change.isWritten
    for (const changed of this.#files) {
      if (isOnDisk && changed[state] === null) server.hide(changed.file)
      else server.show(changed.file, this.#textIn(state, changed))
    }
    const texts = paths.flatMap((file) => {
      const changed = this.#changed(file)
      const text = changed ? this.#textIn(state, changed) : this.#graph?.read(file)?.text
      return text === undefined ? [] : { file, lines: new PlainText(text) }
    })
    for (const { file, lines } of texts) server.show(file, lines.text)
    const asking = texts.map(async ({ file, lines }) => {
      const errors = await server.errors(file)
      flaws.set(
        file,
        errors.map((error) => flawOf(file, lines, error)),
      )
    })
    await Promise.all(asking)
  }

  /** The disk may have moved on since the change, and the server must be left with what it holds. */
  async #restore(): Promise<void> {
    for (const { file } of this.#files) {
      const text = this.#change.project.servers.textOnDisk(file)
      // ty loses a file that comes back before it has closed the document.
      if (text === undefined) await this.#server.forget(file)
      else this.#server.show(file, text)
    }
  }

  /** Each old error accounts for one new one, matched from the most alike to the least. */
  #added(old: Flaw[], now: Flaw[]): Flaw[] {
    const linesOf = (state: 'before' | 'after') =>
      new Set(
        this.#files.flatMap((changed) =>
          textOf(changed[state])
            .split('\n')
            .map((line) => line.trim()),
        ),
      )
    const [oldLines, newLines] = [linesOf('before'), linesOf('after')]
    const home = ({ file }: Flaw) => (this.#changed(file) ? '' : file)
    const isEdited = (flaw: Flaw) =>
      home(flaw) === '' && !(oldLines.has(flaw.source) && newLines.has(flaw.source))
    const keys: ((flaw: Flaw) => string | false)[] = [
      (flaw) => `${flaw.file} ${flaw.code} ${flaw.message} ${flaw.source}`,
      (flaw) => `${home(flaw)} ${flaw.code} ${flaw.source}`,
      (flaw) => isEdited(flaw) && `${flaw.code} ${flaw.message}`,
      (flaw) =>
        isEdited(flaw) &&
        !isAmong(this.#server.row.uninstalled, flaw) &&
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

  /** A package that other files import too is missing from the machine, not from the change. */
  async #isUninstalled({ file, line, code, message }: Flaw): Promise<boolean> {
    if (/^25\d\d$/.test(code)) return true
    // Not every server finds a module that it was only shown, or the package around one.
    if (!this.#change.isWritten) {
      const isUnwritten = ({ to, line: own }: Edge) =>
        own === line && [file, to].some((path) => this.#changed(path)?.before === null)
      if ((await this.#change.graphs()).after.dependencies(file).some(isUnwritten)) return true
    }
    const spec = /(?:module|import|of) [`'"]?([^\s`'".][^\s`'"]*)/.exec(message)?.[1]
    const graph = await this.#change.current()
    const isSame = (one: { spec: string; reason: string }) =>
      one.reason === 'external_package' && one.spec === spec
    return (
      spec !== undefined &&
      (spec.startsWith('node:') ||
        graph.sources.some((path) => !this.#changed(path) && graph.unresolved(path).some(isSame)))
    )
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
