// The uses of a method and the type errors of an edit, beside Serena. Each works on its own copy.
import { deepStrictEqual } from 'node:assert'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Bench, milliseconds } from '../bench.ts'
import { startSerena } from '../code/serena.ts'
import { copyWithoutHistory } from '../corpora.ts'
import { typeScriptCorpus } from '../graph/corpora.ts'
import { mcpServer } from '../interfaces.ts'

/** For each known corpus: a method with few uses, one with many. */
const SUBJECTS = [
  {
    file: 'packages/core/session/src/index.ts',
    few: 'SessionStore.fork',
    many: ['packages/core/session/src/index.ts', 'Session.append'],
  },
  {
    file: 'rxjs/internal/Subject.ts',
    few: 'Subject.asObservable',
    many: ['rxjs/internal/Observable.ts', 'Observable.subscribe'],
  },
] as const

interface Page {
  items: { file: string; confidence: string }[]
  nextCursor?: string
}

export default async function uses(bench: Bench): Promise<void> {
  const corpus = typeScriptCorpus(bench)
  const subject = SUBJECTS.find(({ file }) => existsSync(join(corpus, file)))
  if (!subject) throw new Error('This suite knows deepseek-harness and the default libraries.')
  const [ours, theirs] = [0, 1].map(() => copyWithoutHistory(corpus, bench.scratch())) as [
    string,
    string,
  ]
  const few = [subject.file, subject.few] as const
  const query = ([file, name]: readonly [string, string]) => ({
    view: 'references',
    symbol: `${file}#${name}`,
  })

  const timed = async (work: () => Promise<unknown>) => {
    const start = performance.now()
    await work()
    return performance.now() - start
  }
  const serena = await startSerena(bench, theirs)
  const peer = ([file, name]: readonly [string, string]) =>
    serena('find_referencing_symbols', {
      name_path: name.replace('.', '/'),
      relative_path: file,
      max_answer_chars: 10 ** 8,
    })
  const theirFirst = await timed(() => peer(few))
  const forge = await mcpServer(bench, ours)
  const ourFirst = await timed(() => forge('ff_symbols', query(few)))
  bench.figure(`First uses of ${subject.few}, one run`, milliseconds(ourFirst), {
    peer: `Serena ${milliseconds(theirFirst)}`,
    target: '2x',
    met: theirFirst >= 2 * ourFirst,
  })

  for (const [method, target] of [
    [few, 2],
    [subject.many, 20],
  ] as const) {
    if (!bench.wants(method[1])) continue
    const items: Page['items'] = []
    for (let cursor: string | undefined = ''; cursor !== undefined; ) {
      const { value }: { value: Page } = await forge<Page>('ff_symbols', {
        ...query(method),
        limit: 200,
        ...(cursor && { cursor }),
      })
      items.push(...value.items.filter(({ confidence }) => confidence === 'certain'))
      cursor = value.nextCursor
    }
    const answer = await peer(method)
    const others = (files: string[]) =>
      [...new Set(files)].filter((file) => file !== method[0]).sort()
    const [own, listed] = [
      others(items.map(({ file }) => file)),
      others(Object.keys(JSON.parse(answer))),
    ]
    // Serena also lists a file that means another symbol in its own project, and this one in a second.
    const extra = listed.filter((file) => !own.includes(file))
    deepStrictEqual(
      own,
      listed.filter((file) => !extra.includes(file)),
    )
    if (extra.length > 0)
      bench.figure(`Files that only Serena lists for ${method[1]}`, '', { peer: extra.join(', ') })
    const { text } = await forge('ff_symbols', query(method))
    // Their files were compared above: Forge's timed answer is the first page, with counts by file.
    await bench.compare<unknown>({
      name: `Warm uses of ${method[1]}: ${items.length}, in ${text.length} bytes against ${answer.length}`,
      forge: () => forge('ff_symbols', query(method)),
      peers: { Serena: () => peer(method) },
      essence: () => true,
      target,
      rounds: 3,
    })
  }

  // A statement with a type error goes into the method's body, and is taken out again untimed.
  const original = readFileSync(join(ours, subject.file), 'utf8')
  const header =
    new RegExp(`^  ${subject.few.split('.')[1]}\\b[^{]*\\{\\n`, 'm').exec(original)?.[0] ?? ''
  let round = 0
  const broken = () => `${header}    void ('a' satisfies ${++round})\n`
  await bench.compare({
    name: 'An edit and its new type error, warm',
    async prepare() {
      const added = (root: string) =>
        /^ +void \('a' satisfies \d+\)\n/m.exec(readFileSync(join(root, subject.file), 'utf8'))?.[0]
      const [find, needle] = [added(ours), added(theirs)]
      const { file } = subject
      if (find) await forge('ff_edit', { path: file, find, replaceWith: '', reason: 'bench' })
      if (needle)
        await serena('replace_content', { relative_path: file, needle, repl: '', mode: 'literal' })
    },
    forge: async () =>
      (
        await forge('ff_edit', {
          path: subject.file,
          find: header,
          replaceWith: broken(),
          reason: 'bench',
        })
      ).text,
    peers: {
      async Serena() {
        await serena('replace_content', {
          relative_path: subject.file,
          needle: header,
          repl: broken(),
          mode: 'literal',
        })
        return serena('get_diagnostics_for_file', { relative_path: subject.file, min_severity: 1 })
      },
    },
    essence: (text) => text.includes('does not satisfy') || text,
    target: 20,
  })
}
