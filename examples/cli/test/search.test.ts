import { expect, it } from 'vitest'
import { scratchProgram } from './support.ts'

const FILES = {
  'src/session-store.ts': 'first\nconst needle = 1\n',
  'many.txt': 'hay\n'.repeat(500),
}

it.each([{}, { FORGE_INDEXER: '0' }])(
  'greps and finds for a person, with %j',
  (variables) => {
    const { run } = scratchProgram(FILES, variables)

    expect(run(['grep', 'needle', 'src', '-C', '1'])).toMatchObject({
      status: 0,
      stdout: 'src/session-store.ts-1-first\nsrc/session-store.ts:2:const needle = 1\n',
      stderr: '',
    })
    expect(run(['grep', 'hay']).stdout.trimEnd().split('\n')).toHaveLength(500)
    expect(run(['find', 'sesionstore'])).toMatchObject({
      status: 0,
      stdout: 'src/session-store.ts\n',
    })
  },
  60_000,
)

it('ranks files for a question, within the paths that follow it', () => {
  const { run } = scratchProgram({ ...FILES, 'lib/a.ts': 'const needle = 2\n' })

  expect(run(['find', '--about', 'where is the needle', 'src'])).toMatchObject({
    status: 0,
    stdout: 'src/session-store.ts#needle\n  const needle = 1\n',
  })
  expect(run(['find', '--about', 'zebra'])).toMatchObject({ status: 1, stdout: '' })
  expect(run(['grep', 'where is the zebra?']).stderr).toContain('forge find --about')
}, 60_000)

it('exits 1 on nothing found and 2 on bad usage, with nothing in the pipe', () => {
  const { run } = scratchProgram(FILES)

  expect(run(['grep', 'needle', '*.txt'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('filtered out 1 hit'),
  })
  expect(run(['grep', '--regex', 'a('])).toMatchObject({ status: 2, stdout: '' })
}, 60_000)

it('takes a value that looks like one of the program’s own flags', () => {
  const { run, read } = scratchProgram({ 'a.sh': 'cc -V --version --cwd\n' })
  for (const words of ['-e --version', '-ne -V', '--regexp --cwd', '-e -- -e -V', '-- -V']) {
    expect(run(['grep', '-c', ...words.split(' ')]).stdout, words).toBe('a.sh:1\n')
  }
  run(['replace', '-m', '--version', 'cc', 'gcc'])
  expect(read('a.sh')).toBe('gcc -V --version --cwd\n')
}, 60_000)

it('answers as ripgrep does beside its flags', () => {
  const { run } = scratchProgram({ 'a.txt': 'foo foo\nbar\n', 'b.txt': 'foo|bar\n' })
  expect(run(['grep', '-co', 'foo']).stdout).toBe('a.txt:2\nb.txt:1\n')
  for (const pattern of ['ba[rz]', 'b.r', 'bar+', '(b|c)ar', 'bars?']) {
    expect(run(['grep', '-n', pattern, 'a.txt']).stdout, pattern).toBe('a.txt:2:bar\n')
  }
  expect(run(['grep', '-c', 'foo|bar']).stdout).toBe('a.txt:2\nb.txt:1\n')
  for (const wrong of ['missing', '-tnone'])
    expect(run(['grep', '-n', 'foo', wrong]).status).toBe(2)
}, 60_000)
