// Generated edits of every form on source that no rule was written against, then two laws of symbol
// edits. FORGE_BENCH_SEED picks other files and cases, FORGE_BENCH_CASES another number of them,
// and FORGE_BENCH_SOURCE a folder of other projects.
import { spawnSync } from 'node:child_process'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { ChangeSet, editSymbol, editText, preview } from '@forge/changes'
import { addressOf, createParser, selectSymbols } from '@forge/symbols'
import { type Case, judge } from '../../../packages/changes/test/generator/case.ts'
import { generatePatch } from '../../../packages/changes/test/generator/patches.ts'
import { generateSymbolEdit } from '../../../packages/changes/test/generator/symbols.ts'
import {
  generateCase,
  type SourceFile,
} from '../../../packages/edit-engine/test/generator/cases.ts'
import type { Bench } from '../bench.ts'
import { otherSources, sourcesIn } from '../edits/sources.ts'
import { npmPackages } from '../packages.ts'

const FIRST_SEED = Number(process.env.FORGE_BENCH_SEED ?? 1_000_000)
const CASES = Number(process.env.FORGE_BENCH_CASES ?? 20_000)
const FILES_READ_BACK = 40
const DELETIONS = 500

const parser = createParser()

export default async function editAccuracy(bench: Bench): Promise<void> {
  const own = process.env.FORGE_BENCH_SOURCE
  const sources = own ? sourcesIn(own, FIRST_SEED) : otherSources(bench, FIRST_SEED)
  const root = bench.scratch()
  await generated(bench, root, Object.values(sources))
  await readBack(bench, root, sources)
  await deletions(bench, root, sources)
}

function generateTextEdit(languages: SourceFile[][], seed: number): Case {
  const { path, before, after, find, replaceWith, labels } = generateCase(languages, seed)
  const file = basename(path)
  return {
    ...{ seed, labels, request: find, before: { [file]: before } },
    ...(after !== undefined && { after: { [file]: after } }),
    run: (changes) => editText(changes, file, [{ find, replaceWith }]),
  }
}

async function generated(bench: Bench, root: string, languages: SourceFile[][]): Promise<void> {
  const kinds = {
    'text edits': generateTextEdit,
    patches: generatePatch,
    'symbol edits': generateSymbolEdit,
  }
  for (const [at, [name, generate]] of Object.entries(kinds).entries()) {
    const total = Math.floor((CASES + at) / 3)
    const counts = { right: 0, missed: 0, wrong: 0 }
    for (let seed = FIRST_SEED; seed < FIRST_SEED + total; seed++) {
      const each = await generate(languages, seed)
      const { verdict } = await judge(root, each)
      counts[verdict]++
      if (verdict === 'wrong') console.error(`wrong: ${name}, seed ${seed}: ${each.labels}`)
    }
    const share = `${((100 * counts.right) / total).toFixed(2)}%`
    bench.figure(`${total} ${name}: exactly right / wrong writes`, `${share} / ${counts.wrong}`, {
      target: '99.5% / none',
      met: counts.right >= total * 0.995 && counts.wrong === 0,
    })
  }
}

async function outlined({ path, text }: SourceFile) {
  const source = { path: basename(path), text: text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n') }
  return { ...source, symbols: (await parser.outline(source)).symbols }
}

function holding(root: string, path: string, text: string): ChangeSet {
  const changes = new ChangeSet({ root, parser: () => parser })
  changes.write(path, text)
  return changes
}

/** Each symbol as ff_read gives it: whole lines, with its comment. */
async function readBack(bench: Bench, root: string, sources: Record<string, SourceFile[]>) {
  let [total, failed] = [0, 0]
  for (const file of Object.values(sources).flatMap((files) => files.slice(0, FILES_READ_BACK))) {
    const outline = await outlined(file)
    const lines = outline.text.split('\n')
    for (const each of outline.symbols) {
      const symbol = addressOf(outline, each)
      const changes = holding(root, outline.path, file.text)
      const writeBack = async () => {
        const content = selectSymbols(outline, symbol)
          .map((found) =>
            lines.slice((found.commentStartLine ?? found.startLine) - 1, found.endLine),
          )
          .map((own) => `${own.join('\n')}\n`)
          .join('\n')
        await editSymbol(changes, outline.path, { symbol, edit: 'replace', content })
        return `${changes.bytes(outline.path)}` === file.text ? undefined : 'changed'
      }
      const failure = await writeBack().catch((error: Error) => error.message)
      total++
      if (failure && failed++ < 20) console.error(`${file.path}#${symbol}: ${failure}`)
    }
  }
  const name = `${total} symbols in ${Object.keys(sources).length} languages, read and written back`
  bench.figure(name, `${failed} changed or refused`, { target: 'none', met: failed === 0 })
}

async function deletions(bench: Bench, root: string, sources: Record<string, SourceFile[]>) {
  const prettier = createRequire(join(npmPackages('prettier@3.4.2'), 'index.js'))('prettier')
  const piped =
    (program: string, ...args: string[]) =>
    async (input: string) => {
      const { status, stdout, error } = spawnSync(program, args, { input, encoding: 'utf8' })
      if (error) throw error
      return status === 0 ? stdout : undefined
    }
  const formatters = {
    gofmt: { files: sources.Go, format: piped('gofmt') },
    rustfmt: { files: sources.Rust, format: piped('rustfmt', '--edition', '2021') },
    Prettier: {
      files: [sources.TypeScript, sources.JavaScript].flat(),
      format: (text: string) =>
        prettier.format(text, { parser: 'typescript' }).catch(() => undefined),
    },
  }
  for (const [name, { files = [], format }] of Object.entries(formatters)) {
    let [total, failed] = [0, 0]
    for (const file of files.filter((each) => each !== undefined)) {
      const text = await format(file.text)
      if (text === undefined || (await format(text)) !== text) continue
      const outline = await outlined({ ...file, text })
      const stride = Math.ceil((outline.symbols.length * files.length) / DELETIONS)
      for (const each of outline.symbols.filter((_, at) => (at + text.length) % stride === 0)) {
        const symbol = addressOf(outline, each)
        const changes = holding(root, outline.path, text)
        const isWritten = await editSymbol(changes, outline.path, { symbol, edit: 'delete' })
          .then(() => preview(changes))
          .catch(() => false)
        if (!isWritten || changes.bytes(outline.path)?.length === 0) continue
        const after = `${changes.bytes(outline.path)}`
        const formatted = (await format(after)) ?? after
        // A formatter that now joins or splits other code has more than spacing to say.
        const isSpacing = formatted.replace(/\s/g, '') === after.replace(/\s/g, '')
        total++
        if (formatted !== after && isSpacing && failed++ < 20)
          console.error(`${name}: ${file.path}#${symbol}`)
      }
    }
    bench.figure(`${total} deletions, then ${name}`, `${failed} respaced`, {
      target: 'none',
      met: failed === 0,
    })
  }
}
