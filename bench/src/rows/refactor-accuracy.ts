// Seeded renames and moves on real projects. Each result is built with the project's own compiler, or
// its tests are run. It is then reversed and undone, and the bytes are compared each time.
// `--rounds N` takes N renames and N/4 moves in each language; FORGE_BENCH_ONLY=go,rust chooses.
import { spawnSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { globSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { createParser } from '@forge/symbols'
import { Forge, readSettings } from '@forge/tools'
import type { Bench } from '../bench.ts'
import { PROJECTS, type Project } from '../refactor/projects.ts'

interface Sample {
  there: Record<string, string>
  back?: Record<string, string>
}

type Outcome = 'green' | 'ticket' | 'refused' | 'broken' | 'misjudged'

export default async function refactorAccuracy(bench: Bench): Promise<void> {
  const renames = bench.rounds ?? 200
  for (const id of process.env.FORGE_BENCH_ONLY?.split(',') ?? Object.keys(PROJECTS)) {
    const project = PROJECTS[id] as Project
    const trial = new Trial(bench, project)
    const { files, symbols } = await trial.survey()
    const moves = shuffled(files.flatMap((file) => movesOf(file, files)))
    const [isTop, isMovable] = [
      (name: string) => !/[.:]/.test(name),
      ['typescript', 'python', 'go'].includes(id),
    ]
    await trial.run('renames', shuffled(symbols).slice(0, renames).map(renameOf))
    await trial.run(
      'file moves',
      [...new Map(moves.map((move) => [JSON.stringify(move), move])).values()].slice(
        0,
        renames / 4,
      ),
    )
    const declarations = isMovable
      ? shuffled(symbols.filter(({ name }) => isTop(name))).slice(0, renames / 8)
      : []
    await trial.run(
      'declaration moves',
      declarations.map(({ file, name }) => ({
        there: {
          action: 'move',
          symbol: `${file}#${name}`,
          to: posix.join(posix.dirname(file), `taken${posix.extname(file)}`),
        },
      })),
    )
  }
}

function renameOf({ file, name, line }: { file: string; name: string; line: number }): Sample {
  const old = name.replace(/.*[.:]/, '')
  const renamed = `${old}${old === old.toUpperCase() && old.length > 1 ? '_NEXT' : old.includes('_') ? '_next' : 'Next'}`
  const place = file.replace(`/${name}.java`, `/${renamed}.java`)
  return {
    there: { action: 'rename', symbol: `${file}#${name}@${line}`, to: renamed },
    back: {
      action: 'rename',
      symbol: `${place}#${name.slice(0, -old.length)}${renamed}@${line}`,
      to: old,
    },
  }
}

/** A new name, a new folder below, another folder that exists, and the same for its folder. */
function movesOf(file: string, files: readonly string[]): Sample[] {
  const { dir, name, ext } = posix.parse(file)
  const others = [...new Set(files.map(posix.dirname))].filter((folder) => folder !== dir)
  const other = others[Number.parseInt(hash('sha256', file).slice(0, 4), 16) % others.length]
  const pairs = [[file, `${dir}/${name}${ext === '.java' ? 'Next' : '_next'}${ext}`]]
  // A Go file belongs to its package, so there it is the package that goes elsewhere.
  if (ext === '.go') pairs.push([dir, `lib/${dir}`])
  else pairs.push([file, `${dir}/inner/${name}${ext}`], [file, `${other}/${name}${ext}`])
  if (dir.includes('/') || ext === '.go') pairs.push([dir, `${dir}next`])
  return pairs
    .filter(
      ([path, to = '']) => !files.includes(to) && !/\/(lib|mod)\.rs$|_test\.go$/.test(path ?? ''),
    )
    .map(([path = '', to = '']) => ({
      there: { action: 'move', path, to },
      back: { action: 'move', path: to, to: path },
    }))
}

function shuffled<Item>(items: readonly Item[]): Item[] {
  const keyed = items.map((item) => ({ item, key: hash('sha256', JSON.stringify(item)) }))
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item)
}

class Trial {
  readonly #bench: Bench
  readonly #project: Project
  readonly #root: string
  readonly #scratch: string
  readonly #forge: Forge
  readonly #errors: number
  readonly #digest: string

  constructor(bench: Bench, project: Project) {
    this.#bench = bench
    this.#project = project
    this.#root = bench.scratch()
    this.#scratch = bench.scratch()
    project.fill(this.#root)
    // Rust's and Java's servers run build scripts, so they start only with FORGE_BENCH_EVAL=1.
    const settings = readSettings(process.env, {
      dataDir: bench.scratch(),
      allowEval: process.env.FORGE_BENCH_EVAL === '1',
    })
    this.#forge = new Forge({ root: this.#root, settings, person: true })
    bench.defer(() => this.#forge.dispose())
    const errors = this.#build()
    if (errors.some((line) => !/error TS/.test(line)))
      throw new Error(`${project.name} does not build: ${errors.join('\n')}`)
    this.#errors = errors.length
    this.#digest = this.#digestNow()
  }

  async survey() {
    const files = globSync(this.#project.sources, { cwd: this.#root }).sort()
    await using parser = createParser()
    const outlines = await Promise.all(
      files.map(async (file) => {
        const text = readFileSync(join(this.#root, file), 'utf8')
        const { symbols } = await parser.outline({ path: file, text })
        const isNamed = ({ name, qualifiedName }: (typeof symbols)[number]) =>
          /^\w+$/.test(name) &&
          /^[\w.:]+$/.test(qualifiedName) &&
          !/^(constructor|__\w+__|init|_)$/.test(name) &&
          !qualifiedName.endsWith(`${name}.${name}`)
        return symbols
          .filter(
            (symbol) =>
              !symbol.local && !symbol.forward && symbol.kind !== 'impl' && isNamed(symbol),
          )
          .map(({ qualifiedName: name, nameFrom }) => ({
            file,
            name,
            line: text.slice(0, nameFrom).split('\n').length,
          }))
      }),
    )
    return { files, symbols: outlines.flat() }
  }

  async run(kind: string, samples: readonly Sample[]): Promise<void> {
    if (samples.length === 0 || !kind.includes(process.env.FORGE_BENCH_KIND ?? '')) return
    const counts: Record<Outcome, number> = {
      green: 0,
      ticket: 0,
      refused: 0,
      broken: 0,
      misjudged: 0,
    }
    let reversed = 0
    let retried = 0
    for (const { there, back } of samples) {
      const { batch, wasAsked, text, errors, choice } = await this.#applyAndBuild(there)
      const isBroken = errors.length > this.#errors
      if (choice !== 'all' && batch !== undefined && !isBroken) retried++
      const outcome =
        batch === undefined
          ? 'refused'
          : isBroken
            ? wasAsked
              ? 'misjudged'
              : 'broken'
            : wasAsked
              ? 'ticket'
              : 'green'
      counts[outcome]++
      const say = (what: string, detail: string) =>
        console.error(
          `${what} ${Object.values(there).join(' ')}\n  ${detail.slice(0, 700).replaceAll('\n', '\n  ')}`,
        )
      if (outcome !== 'green' && outcome !== 'ticket')
        say(outcome, isBroken ? errors.join('\n') : text)
      if (batch === undefined) continue
      if (back && !isBroken) {
        const returned = await this.#apply(back, choice)
        if (this.#digestNow() === this.#digest) reversed++
        else say('not reversed', returned.text)
      }
      await this.#undo(batch)
    }
    const { green, ticket, refused, broken, misjudged } = counts
    const figure = `${green + ticket} of ${samples.length} green (${ticket} by ticket, ${retried} of them at a later answer), ${refused} refused, ${misjudged} broken by every answer, ${broken} broken unasked${samples[0]?.back ? `; ${reversed} reversed exactly` : ''}`
    const isMet = broken === 0 && (!samples[0]?.back || green + ticket >= 0.99 * samples.length)
    this.#bench.figure(`${this.#project.name}, ${kind}`, figure, {
      target: samples[0]?.back ? '99%, none broken' : 'none broken',
      met: isMet,
    })
  }

  /** A ticket is answered as by an agent that runs the build: it undoes an answer that breaks it, and tries another. */
  async #applyAndBuild(args: Record<string, string>) {
    const choices = args.action === 'rename' ? ['all', 'none', 'namesakes'] : ['all']
    const blamed = new Set<number>()
    for (;;) {
      const choice = choices.shift() ?? 'all'
      const applied = await this.#apply(args, choice)
      const errors = applied.batch === undefined ? [] : this.#build()
      const isGreen = applied.batch !== undefined && errors.length <= this.#errors
      if (isGreen || !applied.wasAsked || choices.length === 0)
        return { ...applied, errors, choice }
      if (applied.batch !== undefined) await this.#undo(applied.batch)
      if (choice === 'all') continue
      // The candidates on the lines that the build complains of were uses after all.
      const count = blamed.size
      for (const [index, { file, line }] of applied.candidates.entries()) {
        if (errors.some((error) => new RegExp(`${file}[:(]${line}\\b`).test(error)))
          blamed.add(index)
      }
      if (blamed.size > count) choices.unshift([...blamed].join())
    }
  }

  async #undo(batch: number): Promise<void> {
    const plan = await this.#forge.call('ff_rollback', { throughBatch: batch - 1 })
    const planId = plan.isError ? undefined : plan.value.planId
    const { text } = await this.#forge.call('ff_rollback', {
      throughBatch: batch - 1,
      planId,
      dryRun: false,
      reason: 'next sample',
    })
    if (this.#digestNow() !== this.#digest)
      throw new Error(`Undo did not give the original bytes: ${text}`)
  }

  async #apply(args: Record<string, string>, choice: string) {
    const call = (more: object) =>
      this.#forge.call('ff_refactor', { action: args.action, reason: 'sample', ...more })
    let result = await call(args)
    const ticket = result.isError ? undefined : result.value.ticket
    const listed = result.isError ? undefined : result.value.candidates
    const candidates: { file: string; line: number }[] = Array.isArray(listed) ? listed : []
    for (let next = ticket; next; next = result.isError ? undefined : result.value.ticket)
      result = await call({ ticket: next, choice })
    const batch = result.isError ? undefined : result.value.batch
    return { batch, candidates, wasAsked: ticket !== undefined, text: result.text }
  }

  /** The lines that say what is wrong. */
  #build(): string[] {
    const {
      argv: [program = '', ...args],
      env,
    } = this.#project.build(this.#root, this.#scratch)
    const { status, stdout, stderr } = spawnSync(program, args, {
      cwd: this.#root,
      env: { ...process.env, ...env },
      encoding: 'utf8',
    })
    const lines =
      status === 0 ? [] : `${stdout}${stderr}`.split('\n').filter((line) => /^\S|-->/.test(line))
    const telling = lines.filter((line) => /error|^E |-->|\.go:/i.test(line))
    return telling.length > 0 ? telling : lines
  }

  #digestNow(): string {
    const entries = globSync('**', {
      cwd: this.#root,
      withFileTypes: true,
      exclude: ['target', '**/__pycache__'],
    })
    const paths = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
    return hash(
      'sha256',
      paths
        .sort()
        .map((path) => path + hash('sha256', readFileSync(path)))
        .join(),
    )
  }
}
