// The type errors that a change added. A language server checks the files that the change can
// reach, nearest first. Where it finds errors, it is shown the old files and asked again.

import type { Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { type LineIndex, PlainText } from '@forge/source'
import { hasSymbols } from '@forge/symbols'
import { traitsOf } from '@forge/symbols/languages'
import type { Diagnostic } from 'vscode-languageserver-protocol'
import type { Server } from '../servers/server.ts'
import type { Leave } from '../servers/servers.ts'
import type { ServerRow } from '../servers/table.ts'
import { type Change, type ChangedFile, type CheckResult, type Finding, textOf } from './change.ts'
import { type Reach, reachOf } from './reach.ts'

export interface TypeOptions extends Leave {
  /** The most files that are checked beside the changed ones. Default: 5,000. */
  maxFiles?: number | undefined
  /** Is given findings as they come. */
  onFindings?: ((findings: Finding[]) => void) | undefined
  /** Is called when the nearest files are done and many others remain. */
  onNearest?: (() => void) | undefined
}

const MAX_FILES = 5000
/** So many files are checked in one turn at the server, after which another job may have it. */
const FILES_AT_ONCE = 40
/** Servers read these themselves, so there is no showing them another state. */
const CONFIGURATION = /(?:^|\/)(?:(?:[tj]sconfig[^/]*|package)\.json|go\.(?:mod|work)|Cargo\.toml)$/

const PLAIN_SCRIPT = /\.[cm]?jsx?$/

const isServed = (file: string) => traitsOf(file)?.modules !== undefined && !traitsOf(file)?.markup

export async function checkTypes(change: Change, options: TypeOptions): Promise<CheckResult> {
  const result: CheckResult = { findings: [], limitations: [], inputs: [] }
  const sources = change.files.filter(({ file }) => isServed(file))
  const others = change.files.filter(
    ({ file }) =>
      CONFIGURATION.test(file) || (!isServed(file) && (hasSymbols(file) || traitsOf(file)?.markup)),
  )
  let isChecked = false
  for (const files of Map.groupBy(sources, ({ file }) => traitsOf(file)?.modules).values()) {
    const absence = change.project.servers.absence((files[0] as ChangedFile).file, options)
    if (absence)
      result.limitations.push(
        `types of ${some(
          files.map(({ file }) => file),
          2,
        )}: ${absence}`,
      )
    else await checkLanguage(change, files, options, result)
    isChecked ||= !absence
  }
  const untyped = sources
    .filter((changed) => isChecked && isUntyped(change, changed))
    .map(({ file }) => file)
  if (untyped.length > 0)
    result.limitations.push(
      `what lies in ${some(untyped, 2)}: TypeScript needs checkJs or @ts-check, and no @ts-nocheck`,
    )
  if (
    untyped.length > 0 &&
    result.findings.length === 0 &&
    result.inputs.every((file) => untyped.includes(file) || PLAIN_SCRIPT.test(file)) &&
    untyped.length === sources.length
  )
    return { ...result, notRun: 'untyped' }
  if (sources.length + others.length === 0) return { ...result, notRun: 'no source' }
  if (others.length > 0)
    result.limitations.push(
      `what ${some(
        others.map(({ file }) => file),
        2,
      )} means for types`,
    )
  return isChecked || result.limitations.length === 0
    ? result
    : { ...result, notRun: 'no language server' }
}

/** TypeScript reads such a file for what it declares, and reports no error in it. */
function isUntyped({ project }: Change, { file, after }: ChangedFile): boolean {
  if (!after || traitsOf(file)?.modules !== 'javascript') return false
  const pragma = /^\s*\/\/\s*@ts-(no)?check\b/m.exec(textOf(after))
  if (pragma || !PLAIN_SCRIPT.test(file)) return pragma?.[1] === 'no'
  const folders = file.split('/').map((_, depth, parts) => parts.slice(0, depth))
  return !folders.some((folder) =>
    ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].some((name) =>
      /^(?!\s*\/[/*]).*"checkJs"\s*:\s*true/m.test(
        project.servers.textOnDisk([...folder, name].join('/')) ?? '',
      ),
    ),
  )
}

async function checkLanguage(
  change: Change,
  files: ChangedFile[],
  options: TypeOptions,
  result: CheckResult,
): Promise<void> {
  const { maxFiles = MAX_FILES, onNearest } = options
  const check = async (paths: readonly string[], graph?: Graph) => {
    const ask = (server: Server) => new Comparison(change, files, server, graph).run(paths)
    const served = await change.project.servers.use(
      (files[0] as ChangedFile).file,
      { ...options, signal: change.signal },
      ask,
    )
    if ('failure' in served) result.limitations.push(`types: ${served.failure}`)
    else {
      result.findings.push(...served.value.findings)
      options.onFindings?.(served.value.findings)
      result.limitations.push(...served.value.limitations)
      result.inputs = [...result.inputs, ...paths]
    }
    return 'value' in served
  }

  // The server starts on the changed files while the graph is asked what they reach.
  const own = files.filter(({ after }) => after).map(({ file }) => file)
  const [isWorking, reach]: [boolean, Reach] = await Promise.all([
    own.length === 0 || check(own),
    reachOf(change, files),
  ])
  if (!isWorking) return
  const all = [...reach.near, ...reach.far].filter(isServed)
  if (all.length > maxFiles && maxFiles > 0)
    result.limitations.push(
      `types of the ${all.length - maxFiles} farthest of ${all.length} files that depend on the change`,
    )
  const near = Math.min(maxFiles, reach.near.length)
  for (const [from, to] of [
    [0, near],
    [near, Math.min(maxFiles, all.length)],
  ] as const) {
    if (from === near && to - from > FILES_AT_ONCE) onNearest?.()
    for (let at = from; at < to; at += FILES_AT_ONCE) {
      if (!(await check(all.slice(at, Math.min(to, at + FILES_AT_ONCE)), reach.graph))) return
    }
  }
}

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

/** One turn at the server. */
class Comparison {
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
      this.#restore()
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
    const found = texts.map(async ({ file, lines }) =>
      (await server.errors(file)).map((error) => flawOf(file, lines, error)),
    )
    return (await Promise.all(found)).flat()
  }

  /** The disk may have moved on since the change, and the server must be left with what it holds. */
  #restore(): void {
    for (const { file } of this.#files) {
      const text = this.#change.project.servers.textOnDisk(file)
      if (text === undefined) this.#server.hide(file)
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
  async #isUninstalled({ code, message }: Flaw): Promise<boolean> {
    if (/^25\d\d$/.test(code)) return true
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
