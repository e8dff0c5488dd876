// `forge grep` beside ripgrep, through the native client and the background process.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { rgPath } from '@vscode/ripgrep'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { CHANGES, FILES } from '../../../packages/search/test/changes.ts'
import { REGEXES, tree, WORDS } from '../../../packages/search/test/trees.ts'
import { eventually, sharingProgram } from './support.ts'

const AS_FORGE = ['--path-separator=/', '--no-config', '--hidden', '--no-require-git', '-S', '-n']

/** Forge shows no CR before a line end, and says nothing of binary files. */
function ripgrep(cwd, args) {
  const options = { cwd, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'pipe'] }
  const { stdout } = spawnSync(rgPath, [...AS_FORGE, ...args, '--glob=!.git'], options)
  return rowsOf(
    stdout.replaceAll('\r\n', '\n').replace(/^.*(WARNING: stopped|binary file).*\n/gm, ''),
  )
}

const rowsOf = (text) => text.split('\n').filter(Boolean).sort()

async function indexed(program) {
  await program.up()
  await eventually(() => {
    const { search } = JSON.parse(program.served(['status', '--json']).stdout)
    expect([search.indexedFiles > 0, search.pendingFiles]).toEqual([true, 0])
  })
  return program
}

const oneOf = (...choices) => fc.constantFrom([], ...choices).map((flags) => [flags].flat())
const literal = fc.constantFrom(...WORDS).map((word) => ['-e', word])
const command = fc.tuple(
  fc.oneof(
    fc.array(literal, { minLength: 1, maxLength: 2 }).map((list) => ['-F', ...list.flat()]),
    // ripgrep prints nothing useful for an empty match with -o.
    fc
      .constantFrom(...REGEXES.filter((text) => !['^$', 'x*'].includes(text)))
      .map((text) => ['-e', text]),
  ),
  oneOf('-i', '-s', ['-s', '-i']),
  oneOf([], [], '-w', '-v'),
  oneOf('-l', '-c', '-o', '-A2', '-B1', '-C1', ['-A', '1', '-B', '3'], '-m2'),
  oneOf('--no-ignore', ['-g', '*.ts'], ['-g', '!src'], '-tmd', '-Tts', '--no-hidden'),
)

const seed = Number(process.env.SEED ?? 1)
const trees = await fc.sample(tree, { seed, numRuns: 3 })

it.each([...trees.entries()])('prints ripgrep’s rows on random tree %i', async (number, shape) => {
  // With a NUL, ripgrep's own -l, -c and -m disagree on where a file ends.
  const texts = shape.files.filter(
    ([, content]) => !(typeof content === 'string' && content.includes('\0')),
  )
  const files = Object.fromEntries([...texts, ...shape.ignoreFiles])
  const { served, root } = await indexed(sharingProgram(files))

  let rows = 0
  for (const parts of await fc.sample(command, { seed: seed + number, numRuns: 70 })) {
    const args = parts.flat()
    const ours = served(['grep', ...(args.includes('-F') ? [] : ['-E']), ...args])
    const expected = ripgrep(root, args)
    expect(rowsOf(ours.stdout), args.join(' ')).toEqual(expected)
    expect(ours.status).toBe(expected.length > 0 ? 0 : 1)
    rows += expected.length
  }
  expect(rows).toBeGreaterThan(200)
})

const PROJECT = {
  '.git/HEAD': 'ref: refs/heads/main\n',
  '.gitignore': 'dist\n',
  'app/Main.TS': 'retry\n  retry(1); retry(2)\nend\n',
  'app/deep/er/b.ts': 'one\ntwo\nthree\nfour\nretry\n',
  'app/none.md': 'nothing\n',
  'dist/out.js': 'retry\n',
  'lib/a.ts': 'Retry\nfoo|bar\nfoo\nx\ny\nz\nretry it\n',
  'lib/blob.bin': '\0\nretry\n',
  'top.txt': 'retry\n',
}

it('prints what ripgrep does for the flags that agents type', async () => {
  const { served, root } = await indexed(sharingProgram(PROJECT))
  const lines = [
    ...[
      '-x retry',
      '-x r.try',
      '-xF foo|bar',
      '-xi retry',
      '-w -x retry',
      '-x -w retry',
      '-xv retry',
    ],
    ...['-u retry', '-uu -l retry', '-a -c retry', '--no-ignore-vcs -l retry', '-n foo|end'],
    ...['-v foo|retry lib/a.ts', '-vc r.try', '-v o\\w+', '-l -c retry', '-c -l retry'],
    ...[
      '--files',
      '--files app lib',
      '--files -g *.ts',
      '--files -u',
      '--files -0',
      '--files -tmd',
    ],
    ...[
      '--files-without-match retry app',
      '--count-matches retry',
      '--column retry',
      '-o --column retry',
    ],
    ...['--heading retry', '--heading -C1 retry', '--heading --no-heading retry', '-I -H retry'],
    ...['-I retry', '-N retry', '-l0 retry', '-c0 retry', '-0 retry', '--trim retry', '-A1 retry'],
    ...['--color=never retry', '--color never retry', '--iglob *.ts retry', '--sort path retry'],
    ...[
      '-d1 retry',
      '--max-depth 2 retry',
      '-d1 retry app',
      '-d0 retry app top.txt',
      '--files -d2',
    ],
    ...['-U --multiline-dotall two.*four', '-M0 retry', '-n absent', '--files -g *.absent'],
  ].map((line) => ['.', line])
  const fromBelow = [
    '-n retry ../lib',
    '-l retry deep ../lib/a.ts',
    '--files ../lib',
    '-l retry ../dist',
  ]

  for (const [folder, line] of [...lines, ...fromBelow.map((line) => ['app', line])]) {
    const [args, cwd] = [line.split(' '), join(root, folder)]
    const options = { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] }
    const theirs = spawnSync(
      rgPath,
      [...AS_FORGE, '-H', '--sort=path', ...args, '-g!.git'],
      options,
    )
    const ours = served(['grep', ...args], { cwd })
    expect.soft([ours.stdout, ours.status], line).toEqual([theirs.stdout, theirs.status])
  }
  const stdout = (line) => served(['grep', ...line.split(' ')]).stdout
  expect(stdout('--color -l retry top.txt')).toBe('top.txt\n')
  expect(stdout('--color=always -l retry top.txt')).toBe('\x1b[35mtop.txt\x1b[39m\n')
  expect(stdout('-rl --include=*.ts --exclude-dir=deep retry .')).toBe('lib/a.ts\n')
  expect(served(['grep', 'retry', '../..'], { cwd: join(root, 'app') }).stderr).toContain('outside')
  expect(served(['grep', '--cwd=app', 'retry', '../lib']).stderr).toContain('outside')
})

it('streams more hits than one batch holds, in order and with their context', async () => {
  const lines = (count, step) =>
    Array.from({ length: count }, (_, at) => (at % step ? `hit ${at}\n` : 'gap\n')).join('')
  const small = Array.from({ length: 1200 }, (_, at) => [`many/${1000 + at}.txt`, lines(4, 2)])
  const { served, root } = await indexed(
    sharingProgram({
      'a.txt': lines(2500, 7),
      'b.txt': lines(45_000, 50),
      'c.bin': `hit\n${'filler\n'.repeat(20_000)}\0hit\n`,
      ...Object.fromEntries(small),
    }),
  )

  for (const flags of [[], ['-nC1'], ['-m', '2100'], ['-o'], ['-U']]) {
    const { stdout } = served(['grep', 'hit', ...flags, '-g', '!c.bin'])
    const theirs = spawnSync(
      rgPath,
      [...AS_FORGE, '--sort=path', 'hit', ...flags, '-g!c.bin', '.'],
      {
        cwd: root,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      },
    )
    expect(stdout === theirs.stdout.replace(/^\.\//gm, ''), flags.join(' ')).toBe(true)
  }
  const { items, totalMatched } = JSON.parse(served(['grep', 'hit', '--json']).stdout)
  expect(items).toHaveLength(totalMatched)
  expect(rowsOf(served(['grep', 'hit', '--limit', '30000']).stdout)).toHaveLength(30_000)
})

it('reads text that is nowhere as an expression only beside one of ripgrep’s flags', async () => {
  const { served } = await indexed(sharingProgram({ 'a.ts': 'class RetryError {\n  code\n}\n' }))

  expect(served(['grep', '-n', 'class \\w+Error'])).toMatchObject({
    status: 0,
    stdout: 'a.ts:1:class RetryError {\n',
  })
  expect(served(['grep', '-n', 'cod.']).stderr).toContain('read as with -E')
  expect(served(['grep', '-U', 'Error \\{\\n\\s+code']).stdout).toContain('a.ts:2:  code\n')
  expect(served(['grep', 'class \\w+Error']).status).toBe(1)
  expect(served(['grep', '-F', 'class \\w+Error'])).toMatchObject({ status: 1, stdout: '' })
})

it.each(Object.entries(CHANGES))('sees %s at once', async (_, { before, change }) => {
  const program = sharingProgram(FILES)
  const place = { ...program, at: (file) => join(program.root, file) }
  before?.(place)
  // A file written in the last moments is always taken as changed, which would hide a fault.
  await setTimeout(25)
  await indexed(program)
  const found = () => rowsOf(program.run(['grep', '-F', 'new text']).stdout)
  const stale = found()

  change(place)

  expect(found()).toEqual(ripgrep(program.root, ['new text']))
  expect(found()).not.toEqual(stale)
})
