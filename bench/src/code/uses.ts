// Scores the uses of sampled functions, methods and fields against a language's own tool.
import { cpSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { Code, type Definition, type Place, type Uses } from '@forge/code'
import { createParser, wordOffsets } from '@forge/symbols'
import { type Oracle, oracleFor } from './oracles.ts'
import { type Sample, shuffled } from './projects.ts'

export interface Score {
  /** The tool's references, without declarations and comments. */
  uses: number
  /** How many of them Forge calls certain. */
  proved: number
  certain: number
  candidates: number
  /** Certain uses that the tool lists under an overload, an override or an alias instead. */
  related: number
  /** Certain uses of which the tool knows nothing, as in a branch that is not compiled. */
  unseen: string[]
  wrong: string[]
  missed: string[]
  /** The tool's references that are only candidates. */
  unproved: string[]
  /** TypeScript lists every class's `toString` for one of them. The others do not count. */
  siblings: number
}

const empty = (): Score => ({
  uses: 0,
  proved: 0,
  certain: 0,
  candidates: 0,
  related: 0,
  unseen: [],
  wrong: [],
  missed: [],
  unproved: [],
  siblings: 0,
})
const isLibrary = (place: string) => /^(?:\.\.|jdt:)/.test(place)
const keyOf = ({ file, from }: Place) => `${file}:${from}`

export async function scoreUses(sample: Sample, count: number, scratch: string) {
  // Some of the tools write into the project.
  const root = join(scratch, 'project')
  cpSync(sample.root(), root, { recursive: true })
  const commands = join(root, 'compile_commands.json')
  if (sample.language === 'C')
    writeFileSync(commands, readFileSync(commands, 'utf8').replaceAll(sample.root(), root))
  // Forge counts offsets in text with LF line ends.
  for (const file of globSync(sample.glob, { cwd: root }).map((one) => join(root, one)))
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\r\n', '\n'))
  // Pyright would skip the code for other platforms.
  if (sample.language === 'Python')
    writeFileSync(join(root, 'pyrightconfig.json'), '{"pythonPlatform": "All"}')
  const files = globSync(sample.glob, { cwd: root })
  await using parser = createParser()
  await using code = new Code({
    root,
    parser,
    patienceMs: 600_000,
    files: { list: async () => listed },
  })
  const listed = globSync('**/*.*', { cwd: root, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
  const texts = new Map(files.map((file) => [file, readFileSync(join(root, file), 'utf8')]))
  const definitions: Definition[] = []
  const comments = new Map<string, { from: number; to: number }[]>()
  for (const [file, text] of texts) {
    const outline = await parser.outline({ path: file, text })
    comments.set(file, [...outline.comments, ...outline.strings.filter(({ doc }) => doc)])
    for (const {
      name,
      qualifiedName,
      kind,
      startLine: line,
      nameFrom,
      local,
      forward,
    } of outline.symbols) {
      const isPlain =
        /^(?!constructor$|__\w+__$)#?[A-Za-z_]\w*$/.test(name) &&
        !qualifiedName.endsWith(`${name}.${name}`)
      if (/^(?:function|method|field)$/.test(kind) && !local && !forward && isPlain)
        definitions.push({ file, name, qualifiedName, kind, line, nameFrom })
    }
  }

  const oracle = oracleFor(sample, root, join(scratch, 'oracle'))
  const scores = { syntax: empty(), server: empty() }
  const isCode = (place: string) => {
    const [file = '', at] = place.split(':')
    return comments.get(file)?.every(({ from, to }) => Number(at) < from || Number(at) >= to)
  }
  // clangd also lists each call of a macro whose body has the name.
  const isSpelled = (place: string, name: string) => {
    const [file = '', at] = place.split(':')
    return sample.language !== 'C' || wordOffsets(texts.get(file) ?? '', name).includes(Number(at))
  }
  const show = (place: string) => {
    const [file = '', at] = place.split(':')
    const before = texts.get(file)?.slice(0, Number(at)).split('\n') ?? []
    return `${file}:${before.length} ${before.at(-1)?.trimStart().slice(-50)}‸${
      texts
        .get(file)
        ?.slice(Number(at), Number(at) + 50)
        .split('\n')[0]
    }`
  }
  const sampled = shuffled(definitions, ({ file, qualifiedName }) => file + qualifiedName).slice(
    0,
    count,
  )
  try {
    for (const definition of sampled) {
      const expected = new Set(
        (await oracle.references(definition.file, definition.nameFrom)).filter(
          (place) => isCode(place) && isSpelled(place, definition.name),
        ),
      )
      for (const [mode, score] of Object.entries(scores)) {
        const found = await code.uses(definition, {
          ask: mode === 'server',
          mayRunCode: true,
          mentions: false,
        })
        if (mode === 'server' && found.noServer) throw new Error(found.noServer)
        await add(
          score,
          found,
          expected,
          oracle,
          (place) => `${definition.qualifiedName}: ${show(place)}`,
        )
      }
    }
  } finally {
    oracle.close()
  }
  return { ...scores, symbols: sampled.length }
}

async function add(
  score: Score,
  found: Uses,
  expected: Set<string>,
  oracle: Oracle,
  show: (place: string) => string,
) {
  const declared = new Set(found.declarations.map(keyOf))
  const isOnEveryObject = found.declarations.some(({ text }) =>
    /\b(?:toString|valueOf)\(/.test(text),
  )
  const confidence = new Map(found.uses.map((use) => [keyOf(use), use.confidence]))
  for (const place of expected) {
    if (declared.has(place)) continue
    const [file = '', at] = place.split(':')
    const isProved = confidence.get(place) === 'certain'
    const homes = isProved ? [] : await oracle.definitions(file, Number(at))
    const isAll = (test: (home: string) => boolean) => homes.length > 0 && homes.every(test)
    if (isOnEveryObject && isAll((home) => !isLibrary(home) && !declared.has(home)))
      score.siblings++
    else {
      score.uses++
      if (isProved) score.proved++
      else score[confidence.has(place) ? 'unproved' : 'missed'].push(show(place))
    }
  }
  for (const use of found.uses) {
    if (use.confidence === 'candidate') score.candidates++
    else score.certain++
    if (use.confidence === 'candidate' || expected.has(keyOf(use))) continue
    const homes = await oracle.definitions(use.file, use.from)
    if (homes.length === 0) score.unseen.push(show(keyOf(use)))
    else if (
      homes.some(
        (home) => declared.has(home) || (home !== keyOf(use) && confidence.get(home) === 'certain'),
      )
    )
      score.related++
    else if ((await oracle.declarations(use.file, use.from)).some((home) => declared.has(home)))
      score.related++
    else if (await isForwarded(oracle, use, found.declarations)) score.related++
    else score.wrong.push(show(keyOf(use)))
  }
}

/**
 * For `as_ref` on a `&mut T`, rust-analyzer names the library's `impl` for references, which only
 * forwards to that of `T`. The call is ours if it means the same trait's method on the same type.
 */
async function isForwarded(oracle: Oracle, use: Place, [own]: Place[]): Promise<boolean> {
  const receiver = own && /\bfn (\w+\(&(?:mut )?)self\b/.exec(own.text)?.[1]
  if (!own || !receiver) return false
  const isSame = async (what: 'declarations' | 'types', theirs: number, ours: number) => {
    const [one, other] = [await oracle[what](use.file, theirs), await oracle[what](own.file, ours)]
    return one.length > 0 && one.join() === other.join()
  }
  return (
    (await isSame('declarations', use.from, own.from)) &&
    (await isSame('types', use.from - 2, own.from + receiver.length))
  )
}
