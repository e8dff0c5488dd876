// A refactoring is planned on sheets, against the files as they are. Only a plan that is whole, and
// has no open question, goes into the change set.
import { ChangeError, type ChangeSet, spliceText } from '@forge/changes'
import type { Graph } from '@forge/graph'
import type { Span } from '@forge/source'
import type { Definition } from '../places.ts'
import type { Meanings } from './meanings.ts'
import { Sheet, spansOf, wordPattern } from './sheet.ts'

/** A line that a refactoring speaks of. */
export interface Site {
  file: string
  line: number
  text: string
}

/** A change that could not be proved right, or that goes beyond what was asked. */
export interface Candidate extends Site {
  col: number
  /** What including it does, where that is not simply to follow the new name. */
  action?: string
}

/** Which candidates to include, by their index. */
export type Choice = 'all' | readonly number[]

export type Chooser = (candidates: readonly Candidate[]) => Choice | undefined

export interface Planned {
  status: 'planned'
  /** Places rewritten, and the files that hold them. */
  edits: number
  edited: string[]
  moved: { from: string; to: string }[]
  /** Strings, comments, manifests and documents that still have the old name or path. */
  mentions: Site[]
  /** What was decided on the way, and what could not be proved. */
  notes: string[]
  /** False if the checks left out files, which are then worth checking once it is written. */
  isChecked?: boolean
  /** Stands for the request that would take this one back. */
  opposite: string
}

export interface Undecided {
  status: 'undecided'
  candidates: Candidate[]
  edits: number
  notes: string[]
  /** Other types' members of the same name, which a candidate may mean as well. */
  namesakes: string[]
}

interface Question extends Candidate {
  include(): void
  isOpen(): boolean
}

const MAX_LISTED = 8

export function refusal(code: string, cause: string, sites: readonly Site[] = []): ChangeError {
  const lines = sites
    .slice(0, MAX_LISTED)
    .map(({ file, line, text }) => `\n${file}:${line}: ${text}`)
  const more = sites.length > MAX_LISTED ? `\n… and ${sites.length - MAX_LISTED} more` : ''
  return new ChangeError(code, cause + lines.join('') + more)
}

export const isMember = ({ kind }: Definition) => kind === 'method' || kind === 'field'

export function siteOf(sheet: Sheet, offset: number): Site {
  const line = sheet.lines.lineOf(offset)
  return { file: sheet.file, line, text: sheet.lines.textOf(line).trim().slice(0, 160) }
}

export class Plan {
  readonly code: Meanings
  readonly graph: Graph
  /** The new path of each file that moves. */
  readonly moves = new Map<string, string>()
  readonly removals = new Set<string>()
  readonly mentions: Site[] = []
  readonly notes = new Set<string>()
  /** Lines, as `file:line`, on which the compiler errs already, so that its word there proves nothing. */
  readonly excused = new Set<string>()
  readonly #changes: ChangeSet
  readonly #sheets = new Map<string, Sheet>()
  readonly #created = new Set<string>()
  readonly #steps: Plan[] = []
  readonly #questions = new Map<string, Question>()

  constructor(changes: ChangeSet, code: Meanings) {
    this.code = code
    this.#changes = changes
    this.graph = code.graph
  }

  sheet(file: string): Sheet {
    const known = this.#sheets.get(file)
    if (known) return known
    const text = this.code.textOf(file)
    if (text === undefined) throw refusal('UNPROVED', `${file} is affected, and cannot be read.`)
    return this.#add(file, text)
  }

  /** An empty sheet for a file that does not exist yet. */
  create(file: string): Sheet {
    if (this.#created.has(file)) return this.sheet(file)
    if (this.#changes.bytes(file)) throw refusal('EEXIST', `${file} exists, and is ignored.`)
    this.#created.add(file)
    return this.#add(file, '')
  }

  /** Where a file will be. */
  placeOf(file: string): string {
    return this.moves.get(file) ?? file
  }

  /** Leaves a change to the caller. */
  ask(sheet: Sheet, at: Span, include: () => void, action?: string): void {
    const col = at.from - sheet.lines.lineStart(at.from) + 1
    const question = {
      ...siteOf(sheet, at.from),
      col,
      ...(action && { action }),
      include,
      isOpen: () => !sheet.isChanged(at),
    }
    this.#questions.set(`${sheet.file}\0${at.from}`, question)
  }

  /** Lists each place where a name still stands, now that the code has been mended. */
  mention(sheet: Sheet, name: string): void {
    for (const span of spansOf(sheet.text, wordPattern(name))) {
      if (!sheet.isChanged(span)) this.mentions.push(siteOf(sheet, span.from))
    }
  }

  /** Puts the plan into the change set, unless it has candidates and gets no choice. */
  async finish(choose: Chooser): Promise<Omit<Undecided, 'namesakes'> | undefined> {
    const questions = this.#open
    const candidates = questions.map(({ include: _, isOpen: __, ...candidate }) => candidate)
    const choice = choose(candidates)
    if (questions.length > 0 && choice === undefined) {
      return { status: 'undecided', candidates, edits: this.outcome.edits, notes: [...this.notes] }
    }
    const chosen = new Set(choice === 'all' ? questions.keys() : choice)
    const stranger = [...chosen].find((index) => !questions[index])
    if (stranger !== undefined) {
      throw refusal(
        'BAD_ARGUMENTS',
        `There is no candidate ${stranger}: there are ${questions.length}.`,
      )
    }
    for (const [index, { include }] of questions.entries()) if (chosen.has(index)) include()
    if (chosen.size < questions.length) {
      this.notes.add(
        `Left as chosen: ${questions.length - chosen.size} of ${questions.length} candidates.`,
      )
    }

    const edited = this.#edited
    for (const file of this.#created) this.#changes.create(file, '')
    // A new file takes the line ends of those that it comes from.
    const older = edited.filter(({ file }) => !this.#created.has(file))
    const isCrlf =
      this.#created.size > 0 &&
      older.some(({ file }) => this.graph.read(file)?.text.includes('\r\n'))
    for (const sheet of edited)
      await this.#write(sheet, isCrlf && this.#created.has(sheet.file) ? '\r\n' : '\n')
    for (const [from, to] of this.moves) this.#changes.move(from, to)
    for (const file of this.removals) this.#changes.remove(file)
    return undefined
  }

  /** Another plan on the same files, to try something on. */
  draft(): Plan {
    return new Plan(this.#changes, this.code)
  }

  /** Plans and finishes a further step, on the files as the change set has them by now. */
  async follow<Result>(
    step: (plan: Plan) => Promise<Result>,
    choose: Chooser = () => 'all',
  ): Promise<Result> {
    const overlay = new Map(this.#changes.files.map(({ file, after }) => [file, after]))
    const next = new Plan(this.#changes, await this.code.with(overlay))
    const result = await step(next)
    await next.finish(choose)
    this.#steps.push(next)
    this.mentions.push(...next.mentions)
    for (const note of next.notes) this.notes.add(note)
    return result
  }

  /** Asks now what a further step will ask, and gives the answers for when it follows. */
  async foresee(step: (plan: Plan) => Promise<unknown>): Promise<Chooser> {
    const draft = this.draft()
    await step(draft)
    // Lines shift in between, so a candidate is known by its rank in its file.
    const keysOf = (all: readonly Candidate[]) =>
      all.map(
        ({ file }, at) => `${this.placeOf(file)} ${at - all.findIndex((one) => one.file === file)}`,
      )
    const questions = draft.#open
    const chosen = new Set<string>()
    for (const [at, key] of keysOf(questions).entries())
      this.#questions.set(key, { ...(questions[at] as Question), include: () => chosen.add(key) })
    return (now) => keysOf(now).flatMap((key, at) => (chosen.has(key) ? at : []))
  }

  get outcome(): Omit<Planned, 'opposite'> {
    const edited = [this, ...this.#steps].flatMap((plan) => plan.#edited)
    const mentions = new Map(this.mentions.map((site) => [`${site.file}:${site.line}`, site]))
    return {
      status: 'planned',
      edits: edited.reduce((sum, { splices }) => sum + splices.length, 0),
      edited: [...new Set(edited.map(({ file }) => this.placeOf(file)))].sort(),
      moved: Array.from(this.moves, ([from, to]) => ({ from, to })),
      mentions: Array.from(mentions.values(), (site) => ({
        ...site,
        file: this.placeOf(site.file),
      })).sort(inFileOrder),
      notes: [...this.notes],
    }
  }

  /** What one symbol leaves open, another that is renamed with it may have proved. */
  get #open(): Question[] {
    return [...this.#questions.values()].filter(({ isOpen }) => isOpen()).sort(inFileOrder)
  }

  get #edited(): Sheet[] {
    return [...this.#sheets.values()].filter(({ splices }) => splices.length > 0)
  }

  #add(file: string, text: string): Sheet {
    const names = async () => {
      const found = await this.code.namesIn(file)
      if (!found) throw refusal('UNPROVED', `${file} is affected, and cannot be parsed.`)
      if (found.text !== text) throw changedMeanwhile(file)
      return found
    }
    const sheet = new Sheet(file, text, { parser: () => this.#changes.parser(), names })
    this.#sheets.set(file, sheet)
    return sheet
  }

  async #write({ file, text, splices }: Sheet, lineEnd: string): Promise<void> {
    const current = await this.#changes.read(file)
    if (current.view !== text) throw changedMeanwhile(file)
    spliceText(
      this.#changes,
      current,
      splices.map((one) => ({ ...one, text: one.text.replaceAll('\n', lineEnd) })),
    )
  }
}

export function changedMeanwhile(file: string): ChangeError {
  return refusal('STALE', `${file} changed while the refactoring was planned. Try again.`)
}

function inFileOrder(a: Site & { col?: number }, b: Site & { col?: number }): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1
  return a.line - b.line || (a.col ?? 0) - (b.col ?? 0)
}
