// Seeded renames and moves on real projects. Each result is built, then reversed, and both steps are
// undone; the bytes are compared each time. `--rounds N` takes N renames and N/4 moves in each
// language. `--only go` chooses projects, and FORGE_BENCH_MATCH=regex samples.
import { hash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { Forge, readSettings } from '@forge/tools'
import type { Bench } from '../bench.ts'
import { cached } from '../packages.ts'
import { type Candidate, findAnswer } from '../refactor/answers.ts'
import type { Build } from '../refactor/builders.ts'
import { copyOf, PROJECTS, type Project } from '../refactor/projects.ts'
import { type Call, type Sample, samplesOf } from '../refactor/samples.ts'

/** `all` and `some` are green by ticket: with every candidate, or with those that the build named. */
type Outcome = 'green' | 'all' | 'some' | 'refused' | 'broken'

export default async function refactorAccuracy(bench: Bench): Promise<void> {
  for (const project of PROJECTS.filter(({ language, name }) =>
    bench.wants(`${language} ${name}`),
  )) {
    const root = copyOf(project, bench.scratch())
    const samples = await samplesOf(project, root, bench.rounds ?? 200)
    await using trial = await Trial.start(bench, project, root)
    const row = async (kind: string, all: Sample[], least: number) => {
      const { total, green, inexact, impossible, ...count } = await trial.run(all)
      if (total === 0) return
      bench.figure(
        `${project.name}${project.isHeldOut ? ' (held out)' : ''}, ${kind}`,
        `${green} of ${total} green (by ticket: ${count.all} with all, ${count.some} with some), ${count.refused} refused (${impossible} impossible), ${count.broken} broken, ${inexact} not reversed exactly`,
        {
          target: `${least > 0 ? `${least * 100}%, ` : ''}none broken, all exact`,
          met: count.broken + inexact === 0 && green >= least * (total - impossible),
        },
      )
    }
    await row('renames', samples.renames, 0.99)
    const { total, refused } = await trial.run(samples.bound, 'refused')
    if (total > 0)
      bench.figure(
        `${project.name}, left out as the standard library fixes their names`,
        `${refused} of ${total} refused`,
        {
          target: 'all',
          met: refused === total,
        },
      )
    await row('file moves', samples.files, 0.99)
    await row('declaration moves', samples.declarations, 0)
  }
}

class Trial {
  readonly #project: Project
  readonly #root: string
  readonly #forge: Forge
  readonly #compile: Build
  /** What the build said of each state of the files, so that a second run builds only what is new. */
  readonly #verdicts: string
  #oldErrors: string[] = []

  static async start(bench: Bench, project: Project, root: string): Promise<Trial> {
    const trial = new Trial(bench, project, root)
    const errors = await trial.#compile()
    // A library's sources may predate this compiler's declarations.
    if (errors.some((line) => !line.includes('error TS')))
      throw new Error(`${project.name} does not build: ${errors.join('\n')}`)
    trial.#oldErrors = errors
    return trial
  }

  constructor(bench: Bench, project: Project, root: string) {
    // Rust's and Java's servers run build scripts, so they start only with FORGE_BENCH_EVAL=1.
    const settings = readSettings(process.env, {
      dataDir: bench.scratch(),
      allowEval: process.env.FORGE_BENCH_EVAL === '1',
    })
    this.#project = project
    this.#root = root
    this.#forge = new Forge({ root, settings, person: true })
    this.#compile = project.builder(bench, root)
    this.#verdicts = cached(`verdicts of ${project.name}`, () => undefined)
  }

  [Symbol.asyncDispose]() {
    return this.#forge.dispose()
  }

  async run(samples: readonly Sample[], expected?: Outcome) {
    const count = {
      total: 0,
      green: 0,
      all: 0,
      some: 0,
      refused: 0,
      broken: 0,
      inexact: 0,
      impossible: 0,
    }
    const original = this.#digest()
    for (const { there, back } of samples) {
      const label = Object.values(there).join(' ')
      if (!label.match(process.env.FORGE_BENCH_MATCH ?? '')) continue
      const say = (what: string, detail: string) =>
        console.error(`${what} ${label}\n  ${detail.slice(0, 900).replaceAll('\n', '\n  ')}`)
      const { outcome, batch, text } = await this.#try(there, original)
      const isGreen = outcome !== 'refused' && outcome !== 'broken'
      count.total++
      count[outcome]++
      if (isGreen && outcome !== 'green') count.green++
      const address = there.symbol?.replace(/@.*/, '') ?? `${there.path} ${there.to}`
      if (outcome === 'refused' && !expected && this.#project.impossible?.test(address))
        count.impossible++
      else if (expected ? outcome !== expected : !isGreen) say(outcome, text)
      if (isGreen) {
        const changed = this.#digest()
        const returned = await this.#apply(back, 'all')
        if (this.#digest() !== original) {
          count.inexact++
          say('not reversed', returned.text)
        }
        await this.#undo(returned.batch, changed)
      }
      await this.#undo(batch, original)
    }
    return count
  }

  /** It is broken if no answer to its ticket is green, and one was written. */
  async #try(
    call: Call,
    original: string,
  ): Promise<{ outcome: Outcome; batch?: number | undefined; text: string }> {
    let batch: number | undefined
    let candidates: Candidate[] = []
    const failures: { isWritten: boolean; text: string }[] = []
    const attempt = async (choice: string) => {
      await this.#undo(batch, original)
      const result = await this.#apply(call, choice)
      ;({ batch, candidates } = result)
      const isWritten = batch !== undefined
      const errors = isWritten ? await this.#newErrors() : result.text.split('\n')
      const how = candidates.length > 0 ? `with ${choice} of ${candidates.length}: ` : ''
      const warned = isWritten ? (result.text.match(/^Not proved(?!: types).*/gm) ?? []) : []
      failures.push({ isWritten, text: how + [...warned, ...errors].join('\n') })
      return errors
    }
    if ((await attempt('all')).length === 0)
      return { outcome: candidates.length === 0 ? 'green' : 'all', batch, text: '' }
    const address = call.symbol?.replace(/@.*/, '') ?? ''
    const name = /\w*$/.exec(address)?.[0] ?? ''
    const labelled = this.#project.answers?.[address]
    if (candidates.length > 0 && (await findAnswer(name, candidates, attempt, labelled)))
      return { outcome: 'some', batch, text: '' }
    const { isWritten, text = '' } =
      failures.filter((one) => one.isWritten).sort((a, b) => a.text.length - b.text.length)[0] ??
      failures[0] ??
      {}
    return { outcome: isWritten ? 'broken' : 'refused', batch, text }
  }

  async #apply(args: Call, choice: string) {
    const call = async (more: object) => {
      const result = await this.#forge.call('ff_refactor', {
        action: args.action,
        reason: 'sample',
        ...more,
      })
      return { ...((result.isError ? {} : result.value) as Receipt), text: result.text }
    }
    const first = await call(args)
    let last = first
    // A later ticket is for members that came to be renamed with it.
    while (last.ticket)
      last = await call({ ticket: last.ticket, choice: last === first ? choice : 'all' })
    return { batch: last.batch, candidates: first.candidates ?? [], text: last.text }
  }

  async #undo(batch: number | undefined, expected: string): Promise<void> {
    if (batch === undefined) return
    const plan = await this.#forge.call('ff_rollback', { batch })
    const planId = plan.isError ? undefined : plan.value.planId
    const { text } = await this.#forge.call('ff_rollback', {
      batch,
      planId,
      dryRun: false,
      reason: 'next',
    })
    if (this.#digest() !== expected) throw new Error(`Undo did not give the earlier bytes: ${text}`)
  }

  async #newErrors(): Promise<string[]> {
    const file = join(this.#verdicts, this.#digest())
    if (!existsSync(file)) writeFileSync(file, JSON.stringify(await this.#compile()))
    const old = this.#oldErrors.map(codeOf)
    return (JSON.parse(readFileSync(file, 'utf8')) as string[]).filter((error) => {
      const at = old.indexOf(codeOf(error))
      return at === -1 || !old.splice(at, 1)
    })
  }

  #digest(): string {
    const files = readdirSync(this.#root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((path) => relative(this.#root, path) + hash('sha1', readFileSync(path)))
    return hash('sha1', files.sort().join())
  }
}

interface Receipt {
  batch?: number
  ticket?: string
  candidates?: Candidate[]
}

/** An old error may move, and may name what was renamed. */
const codeOf = (error: string) => /error TS\d+/.exec(error)?.[0]
