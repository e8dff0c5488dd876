// Random trees of awkward files, and words, expressions and globs to look for in them.
import * as fc from 'fast-check'

export const WORDS = [
  ...['alpha', 'Alpha', 'ALPHA', 'beta_gamma', 'class RetryError', 'x = !done', 'a  b', 'foo*.ts'],
  ...['école', 'ÉCOLE', 'Straße', 'ΣΊΣΥΦΟΣ', 'σίσυφος', '\u212aelvin', 'kelvin', 'ſtar', 'star'],
  ...['日本語', '😀', '404', '\t', 'ab'],
]
export const REGEXES = [
  ...['^alpha', 'alpha$', '^$', '\\bbeta_\\w+', 'class\\s+\\w+Error\\b', 'a.*a', '(?i)KELVIN'],
  ...['alph?a|star', '(beta|alpha)_gamma', '[ks]elvin|[ks]tar', '\\d{3}', '\\p{Greek}+', 'x*'],
  ...['(?-u:\\xe9)cole', '(ab)+ ab', 'al(?:p|x{2,})ha', '[^\\x00-@B-\\x{10FFFF}]lpha', 'ſtar'],
]
const RULES = ['*.log', '!b.log', 'lib/', '/a.ts', 'src/*.md', '!.hidden', '**/src/lib', 'a.*', '[']
export const GLOBS = [
  '*.ts',
  '*.{log,md}',
  'src/**',
  '**/lib/*',
  '*',
  '!src',
  'lib',
  '?.t[s]',
  '.*',
  '!*.ts',
  '/src',
  'src/l*/*',
  '{src,lib}/lib/**',
  'lib/',
]

const folder = fc.array(fc.constantFrom('src', 'lib', '.hidden', 'two words'), { maxLength: 3 })
const pathOf = (...names) =>
  fc.tuple(folder, fc.constantFrom(...names)).map(([folders, name]) => [...folders, name].join('/'))
const line = fc.array(fc.constantFrom(...WORDS), { maxLength: 4 }).map((words) => words.join(' '))
const text = fc.array(line, { maxLength: 8 }).map((lines) => lines.join('\n'))
export const FILLER = 'nothing to see here\n'.repeat(4000)

const SAVED_AS = [
  (text) => text,
  (text) => `${text}\n`,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\ufeff${text}`,
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  (text) => Buffer.from(text, 'latin1'),
  (text) => `${text}\0${text}`,
  (text) => `${text}\n${FILLER}\0${text}`,
  (text) => `\ufeff${text}\n${FILLER}${text}\n${FILLER}${text}`,
]
const content = fc.tuple(fc.constantFrom(...SAVED_AS), text).map(([save, text]) => save(text))
const rules = fc.array(fc.constantFrom(...RULES), { maxLength: 3 }).map((list) => list.join('\n'))

export const tree = fc.record({
  files: fc.array(fc.tuple(pathOf('a.ts', 'b.log', 'c.md', '.env', 'é😀.ts', '＄.ts'), content), {
    minLength: 30,
    maxLength: 40,
  }),
  ignoreFiles: fc.array(fc.tuple(pathOf('.gitignore', '.ignore', '.rgignore'), rules), {
    minLength: 3,
    maxLength: 6,
  }),
  repositories: fc.array(fc.tuple(pathOf('.git/info/exclude'), rules), { maxLength: 2 }),
})
