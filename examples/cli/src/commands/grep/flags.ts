// The flags of `forge grep`, which are ripgrep's and a few of grep's, and the request that they make.
import type { GrepRequest } from '@forge/tools'
import { type Command, Option } from 'commander'
import { collect, jsonFlag, wholeNumber } from '../../flags.ts'
import type { Layout } from './output.ts'

export interface Flags extends Layout {
  regex?: boolean
  pcre2?: boolean
  fixedStrings?: boolean
  regexp?: string[]
  or?: string[]
  ignoreCase?: boolean
  caseSensitive?: boolean
  wordRegexp?: boolean
  invertMatch?: boolean
  multiline?: boolean
  glob?: string[]
  type?: string[]
  typeNot?: string[]
  ignore?: boolean
  hidden?: boolean
  filesWithMatches?: boolean
  count?: boolean
  onlyMatching?: boolean
  context?: number
  afterContext?: number
  beforeContext?: number
  maxCount?: number
  limit?: number
  lineRegexp?: boolean
  multilineDotall?: boolean
  files?: boolean
  filesWithoutMatch?: boolean
  countMatches?: boolean
  text?: boolean
  unrestricted?: number
  maxDepth?: number
  maxColumns?: number
}

/** With no flag but these, text that is nowhere gives near lines, which ripgrep's users do not expect. */
const OWN_FLAGS = ['regex', 'or', 'context', 'limit', 'json']

/** Left out of the help: they ask for what is done anyway, or are rare. */
const UNLISTED = [
  ...['-P, --pcre2', '-S, --smart-case', '-H, --with-filename', '--multiline-dotall', '--trim'],
  ...['-r, --recursive', '-R', '--no-messages', '--no-config', '--no-follow', '--line-buffered'],
  ...['--sort-files', '--max-columns-preview', '--no-require-git', '-j, --threads <count>'],
]

/** Flags that set another's value, so that the last on the line wins. */
const SYNONYMS: Record<string, (value: string, flags: Flags) => Flags> = {
  'ignore-case': () => ({ caseSensitive: false }),
  'case-sensitive': () => ({ ignoreCase: false }),
  'smart-case': () => ({ ignoreCase: false, caseSensitive: false }),
  'word-regexp': () => ({ lineRegexp: false }),
  'line-regexp': () => ({ wordRegexp: false }),
  'with-filename': () => ({ filename: true }),
  count: () => ({ filesWithMatches: false, countMatches: false }),
  'files-with-matches': () => ({ count: false, countMatches: false }),
  'no-ignore-vcs': () => ({ ignore: false }),
  binary: () => ({ text: true }),
  iglob: (glob, flags) => ({ glob: collect(inAnyCase(glob), flags.glob) }),
  include: (glob, flags) => ({ glob: collect(glob, flags.glob) }),
  exclude: (glob, flags) => ({ glob: collect(`!${glob}`, flags.glob) }),
  'exclude-dir': (name, flags) => ({ glob: collect(`!${name.replace(/\/$/, '')}/`, flags.glob) }),
}

export function addFlags(grep: Command): void {
  grep
    .optionsGroup('Matching:')
    .option('-E, --regex', "the pattern is a regular expression in ripgrep's syntax")
    .option('-F, --fixed-strings', 'the pattern is literal text, even if it is nowhere')
    .option('-e, --regexp <pattern>', 'in place of the argument; may be repeated', collect)
    .option('--or <pattern>', 'another pattern that may match; may be repeated', collect)
    .option('-i, --ignore-case', 'ignore letter case')
    .option('-s, --case-sensitive', 'mind letter case')
    .option('-w, --word-regexp', 'match whole words only')
    .option('-x, --line-regexp', 'match whole lines only')
    .option('-v, --invert-match', 'print the lines that do not match')
    .option('-U, --multiline', 'a match may cross line ends')
    .optionsGroup('Files:')
    .option('-g, --glob <glob>', 'only these files (! excludes); may be repeated', collect)
    .option('--iglob <glob>', 'the same in any letter case')
    .option('-t, --type <type>', "only files of one of ripgrep's types, such as ts", collect)
    .option('-T, --type-not <type>', 'no files of this type', collect)
    .option('-d, --max-depth <levels>', 'go no deeper below each path', wholeNumber)
    .option('--hidden', 'search dotfiles, as is done by default')
    .option('--no-hidden', 'skip dotfiles')
    .option('--no-ignore', 'also search ignored files')
    .option('-a, --text', 'also search binary files')
    .option(
      '-u, --unrestricted',
      'as --no-ignore; -uuu adds --text',
      (_, times = 0) => Number(times) + 1,
    )
    .optionsGroup('Output:')
    .option('-l, --files-with-matches', 'print only the files')
    .option('--files-without-match', 'print only the other files')
    .option('--files', 'print the files that would be searched; takes no pattern')
    .option('-c, --count', 'print each file with its number of lines')
    .option('--count-matches', 'print each file with its number of matches')
    .option('-o, --only-matching', 'print each match without the rest of its line')
    .option('-q, --quiet', 'print nothing; the exit code answers')
    .option('-C, --context <lines>', 'lines on each side of a hit', wholeNumber)
    .option('-A, --after-context <lines>', 'lines after a hit', wholeNumber)
    .option('-B, --before-context <lines>', 'lines before a hit', wholeNumber)
    .option('-m, --max-count <lines>', 'the most hits in one file', wholeNumber)
    .option('--limit <count>', 'the most hits in all', wholeNumber)
    .option(
      '-M, --max-columns <count>',
      'cut longer lines (default: 500; 0 cuts none)',
      wholeNumber,
    )
    .option('-n, --line-number', 'print line numbers, as is done by default')
    .option('-N, --no-line-number', 'leave out line numbers')
    .option('--column', "also print the column of each line's first match")
    .option('-I, --no-filename', 'leave out file names')
    .option('--heading', 'name each file once, above its lines')
    .option('--no-heading', 'name it on each line, as is done by default')
    .option('-0, --null', 'end file names with NUL')
    .addOption(
      new Option('--color [when]', 'when to colour')
        .preset('auto')
        .choices(['auto', 'always', 'ansi', 'never']),
    )
    .addOption(jsonFlag())
  const withValues = ['--include <glob>', '--exclude <glob>', '--exclude-dir <name>']
  for (const flags of [
    ...UNLISTED,
    ...withValues,
    '--no-ignore-vcs',
    '--binary',
    '--no-context-separator',
  ]) {
    grep.addOption(new Option(flags).hideHelp())
  }
  grep.addOption(new Option('--sort <order>').choices(['path', 'none']).hideHelp())
  for (const [flag, meaning] of Object.entries(SYNONYMS)) {
    grep.on(`option:${flag}`, (value: string) => {
      for (const entry of Object.entries(meaning(value, grep.opts()))) grep.setOptionValue(...entry)
    })
  }
}

export function isLikeRipgrep(command: Command): boolean {
  const isTyped = (name: string) => command.getOptionValueSource(name) !== 'default'
  return Object.keys(command.opts()).some((name) => isTyped(name) && !OWN_FLAGS.includes(name))
}

export function requestOf(words: readonly string[], command: Command): GrepRequest {
  const flags = command.opts<Flags>()
  const places = [...words]
  const patterns = flags.files
    ? []
    : [...(flags.regexp ?? places.splice(0, 1)), ...(flags.or ?? [])]
  if (words.length === 0 && !flags.regexp && !flags.files)
    command.error("missing required argument 'pattern'")
  const isDotall = flags.multiline && flags.multilineDotall && !flags.fixedStrings
  const output = outputOf(flags)
  const types = [...(flags.type ?? []), ...(flags.typeNot ?? []).map((type) => `!${type}`)]
  const { unrestricted = 0, maxColumns } = flags
  return {
    patterns: isDotall ? patterns.map((pattern) => `(?s)${pattern}`) : patterns,
    places,
    output,
    reading: flags.fixedStrings ? 'exact' : isLikeRipgrep(command) ? 'either' : 'fuzzy',
    wholeLines: flags.lineRegexp,
    limit: flags.limit,
    options: {
      regex: (flags.regex || flags.pcre2 || isDotall) && !flags.fixedStrings,
      case: flags.ignoreCase ? 'insensitive' : flags.caseSensitive ? 'sensitive' : 'smart',
      word: flags.wordRegexp,
      invert: flags.invertMatch,
      multiline: flags.multiline,
      binary: flags.text || unrestricted > 2,
      maxPerFile: flags.maxCount,
      maxDepth: flags.maxDepth,
      overrides: flags.glob,
      types: types.length > 0 ? types : undefined,
      hidden: flags.hidden,
      ignore: flags.ignore === false || unrestricted > 0 ? 'never' : undefined,
      ...(output === 'lines' && {
        before: flags.beforeContext ?? flags.context,
        after: flags.afterContext ?? flags.context,
        ...(maxColumns !== undefined && { maxLineLength: maxColumns || undefined }),
      }),
    },
  }
}

function outputOf(flags: Flags): GrepRequest['output'] {
  if (flags.files || flags.filesWithoutMatch) return 'others'
  if (flags.filesWithMatches || flags.quiet) return 'files'
  if ((flags.onlyMatching || flags.countMatches) && !flags.invertMatch) return 'matches'
  return flags.count || flags.countMatches ? 'count' : 'lines'
}

function inAnyCase(glob: string): string {
  return glob.replace(/\\.|\[.*?\]|[a-z]/gi, (part) =>
    part.length > 1 ? part : `[${part.toLowerCase()}${part.toUpperCase()}]`,
  )
}
