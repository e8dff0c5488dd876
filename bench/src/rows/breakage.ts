// What Forge says that an edit broke, against a whole run of the compiler. Needs ty, gopls and go.
import { spawnSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { cpSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { Code } from '@forge/code'
import { createParser } from '@forge/symbols'
import type { Bench } from '../bench.ts'
import { MUTATIONS } from '../code/mutations.ts'
import { type Language, PROJECTS, type Sample, shuffled } from '../code/projects.ts'
import { cached } from '../packages.ts'

/** Go's compiler takes the longest. `--rounds` gives another number for each. */
const BREAKING: Partial<Record<Language, number>> = { TypeScript: 180, Python: 220, Go: 100 }
const NAMES = /ajv|click|websocket/

const AS_A_RECEIPT = { skipsComments: true, maxFiles: 300 }

function typeScriptCompiler(): string {
  const manifest = `@typescript/typescript-${process.platform}-${process.arch}/package.json`
  return join(dirname(createRequire(import.meta.url).resolve(manifest)), 'lib/tsc')
}

/** The command, and its lines of the form file, then what is wrong. */
const COMPILERS: Partial<Record<Language, [() => string[], RegExp]>> = {
  TypeScript: [
    () => [typeScriptCompiler(), '--pretty', 'false', '--singleThreaded'],
    /^(.+?)\(\d+,\d+\): error (TS\d+)/gm,
  ],
  Python: [() => ['ty', 'check', '--output-format', 'concise'], /^(.+?):\d+:\d+: error(\S+)/gm],
  Go: [
    () => ['go', 'list', '-export', '-test', '-gcflags=-e -N -l'],
    /^(?:\.\/)?(\S+\.go):\d+:\d+: (\S+)/gm,
  ],
}

/** Makes the compiler read what it skips by default. Each list of arguments is for one run. */
const STRICTLY: Partial<Record<Language, (root: string) => string[][]>> = {
  Python: () => [['--python-platform=all', '--config=analysis.respect-type-ignore-comments=false']],
  // Such a file is a program of its own, which Go builds only when it is named.
  Go: (root) =>
    globSync('**/*.go', { cwd: root })
      .filter((file) => /^\/\/go:build ignore$/m.test(readFileSync(join(root, file), 'utf8')))
      .map((file) => [file]),
}

export default async function breakage(bench: Bench): Promise<void> {
  for (const sample of PROJECTS.filter(({ name }) => NAMES.test(name) && bench.wants(name)))
    await score(bench, sample)
}

async function score(bench: Bench, sample: Sample): Promise<void> {
  const root = bench.scratch()
  cpSync(sample.root(), root, { recursive: true })
  const [command, pattern] = COMPILERS[sample.language] as [() => string[], RegExp]
  /** The compiler's word on an edit never changes, so it is kept. */
  const compile = (edit: string, flags: string[]) => {
    const [program = '', ...args] = [...command(), ...flags]
    const kept = join(
      cached(`errors of ${sample.name}`, () => {}),
      hash('sha256', edit + flags),
    )
    if (!existsSync(kept)) {
      const { stdout, stderr, error } = spawnSync(program, args, { cwd: root, encoding: 'utf8' })
      if (error) throw error
      writeFileSync(kept, stdout + stderr)
    }
    const errors = readFileSync(kept, 'utf8').matchAll(pattern)
    return Map.groupBy(errors, ([, file, what]) => `${file} ${what}`)
  }
  await using parser = createParser()
  await using code = new Code({ root, parser, patienceMs: 600_000 })
  const edits = []
  for (const file of globSync(sample.glob, { cwd: root })) {
    const text = readFileSync(join(root, file), 'utf8')
    for (const symbol of (await parser.outline({ path: file, text })).symbols) {
      for (const kind of Object.keys(MUTATIONS)) edits.push({ file, text, symbol, kind })
    }
  }

  const usual = sample.language === 'Go' ? ['./...'] : []
  const strictRuns = STRICTLY[sample.language]?.(root) ?? []
  for (const flags of [usual, ...strictRuns]) compile('', flags)
  const brokenBy = (edit: string, flags = usual) => {
    const baseline = compile('', flags)
    const added = [...compile(edit, flags)].filter(
      ([key, errors]) => errors.length > (baseline.get(key)?.length ?? 0),
    )
    return new Set(added.map(([key]) => key.slice(0, key.lastIndexOf(' '))))
  }
  const counts = { breaking: 0, found: 0, whole: 0, harmless: 0, hidden: 0, blamed: 0 }
  for (const { file, text, symbol, kind } of shuffled(
    edits,
    (edit) => `${edit.file}${edit.symbol.from}${edit.kind}`,
  )) {
    if (counts.breaking >= (bench.rounds ?? BREAKING[sample.language] ?? 0)) break
    const changed = MUTATIONS[kind]?.(text, symbol, sample.language)
    if (changed === undefined) continue
    if (changed === null) rmSync(join(root, file))
    else writeFileSync(join(root, file), changed)
    const broken = brokenBy(`${file} ${changed}`)
    const change = {
      file,
      before: Buffer.from(text),
      after: changed === null ? null : Buffer.from(changed),
    }
    const problems = await code.problems([change], AS_A_RECEIPT)
    const findings = problems.findings.filter(({ attribution }) => attribution === 'new')
    const isBlamed = broken.size === 0 && findings.length > 0
    const isHidden =
      isBlamed &&
      strictRuns.some((flags) => {
        const hidden = brokenBy(`${file} ${changed}`, flags)
        return findings.some((finding) => hidden.has(finding.file))
      })
    writeFileSync(join(root, file), text)

    const told = [...broken].filter((path) => findings.some((finding) => finding.file === path))
    const what = `${kind} ${file}#${symbol.qualifiedName}`
    if (broken.size === 0) {
      counts[isHidden ? 'hidden' : 'harmless']++
      if (isBlamed && !isHidden) counts.blamed++
      if (isBlamed && !isHidden) console.error(`blamed: ${what}`, findings[0])
      continue
    }
    counts.breaking++
    if (told.length > 0) counts.found++
    if (told.length === broken.size) counts.whole++
    else
      console.error(
        `${told.length > 0 ? 'partly' : 'not'} told: ${what}`,
        [...broken].filter((path) => !told.includes(path)),
        problems.limitations,
      )
  }
  const { breaking, found, whole, harmless, hidden, blamed } = counts
  bench.figure(
    `${sample.name}: breaking edits told, with a right file`,
    `${found} of ${breaking}; ${whole} with every file`,
    { target: '99%', met: found >= 0.99 * breaking },
  )
  bench.figure(`${sample.name}: harmless edits blamed`, `${blamed} of ${harmless}`, {
    peer: `${hidden} more break code that the compiler skips by default`,
    target: 'none',
    met: blamed === 0,
  })
}
