// A change of some files, and the workspace without and with it. Every check compares the two, so
// that what was broken before is never blamed on the change.
import type { Graph } from '@forge/graph'
import { some } from '@forge/output-budget'
import { decode, kindOf, PlainText } from '@forge/source'
import { traitsOf } from '@forge/symbols/languages'
import type { Project } from '../project.ts'
import { type Extent, extentOf } from './extent.ts'

export interface Finding {
  kind: string
  file: string
  line: number
  attribution: 'new' | 'unknown' | 'existing'
  message: string
  /** The enclosing function. */
  symbol?: string
}

export interface CheckResult {
  findings: Finding[]
  /** What the check could not see. Any of them keeps it from passing. */
  limitations: string[]
  /** The files that the verdict rests on. */
  inputs: readonly string[]
  /** Why nothing was checked. */
  notRun?: string
}

/** `null` is absent, and `undefined` a state that nobody recorded. */
export interface ChangedFile {
  file: string
  before: Uint8Array | null | undefined
  after: Uint8Array | null
}

export interface Graphs {
  before: Graph
  after: Graph
  changed: ReadonlySet<string>
  /** Changed files that cannot be compared. */
  unseen: readonly string[]
}

export const withoutEarlierState = (files: readonly string[]) =>
  `ignored, or with no earlier state: ${some(files, 3)}`

const texts = new WeakMap<Uint8Array, string>()

export function textOf(bytes: Uint8Array | null | undefined): string {
  if (!bytes) return ''
  const text = texts.get(bytes) ?? new PlainText(decode(bytes)).text
  texts.set(bytes, text)
  return text
}

export class Change {
  readonly project: Project
  readonly files: readonly ChangedFile[]
  /** Whether the disk holds the new state, or still the old. */
  readonly isWritten: boolean
  readonly signal: AbortSignal
  readonly #extents = new Map<ChangedFile, Promise<Extent>>()
  #current: Promise<Graph> | undefined
  #graphs: Promise<Graphs> | undefined

  constructor(
    project: Project,
    files: readonly ChangedFile[],
    isWritten: boolean,
    signal = new AbortController().signal,
  ) {
    this.project = project
    this.files = files
    this.isWritten = isWritten
    this.signal = signal
  }

  extentOf(changed: ChangedFile): Promise<Extent> {
    const { file, before, after } = changed
    const extent =
      this.#extents.get(changed) ??
      extentOf(this.project.parser, file, textOf(before), textOf(after))
    this.#extents.set(changed, extent)
    return extent
  }

  /** Whether any import, export or declaration can have changed. */
  async touchesNames(): Promise<boolean> {
    for (const changed of this.files) {
      const { file, before, after } = changed
      const isData = /\.(?:json|toml|mod|work|ya?ml|cfg)$/.test(file)
      if (!traitsOf(file)?.modules && before && after && !isData) continue
      if (isData || !(await this.extentOf(changed)).keepsNames) return true
    }
    return false
  }

  /** The graph of the disk. Only a source is sure to matter to its own language alone. */
  current(): Promise<Graph> {
    const paths = this.files.map(({ file }) => file)
    const isOwn = this.files.every(
      ({ file, after }) => traitsOf(file)?.modules || (after && kindOf(file) === 'document'),
    )
    this.#current ??= this.project.graphs.current({
      signal: this.signal,
      languagesOf: isOwn ? paths : undefined,
    })
    return this.#current
  }

  graphs(): Promise<Graphs> {
    this.#graphs ??= this.#compare()
    return this.#graphs
  }

  async #compare(): Promise<Graphs> {
    const current = await this.current()
    const contents = new Map<string, Uint8Array | null>()
    const unseen: string[] = []
    for (const { file, before, after } of this.files) {
      const isIgnored = (this.isWritten ? after : before) && !current.files.has(file)
      if (before === undefined || isIgnored) unseen.push(file)
      else contents.set(file, this.isWritten ? before : after)
    }
    const other = await current.withContents(contents)
    const [before, after] = this.isWritten ? [other, current] : [current, other]
    return { before, after, changed: new Set(this.files.map(({ file }) => file)), unseen }
  }
}
