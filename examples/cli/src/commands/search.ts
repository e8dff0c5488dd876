import { type GrepRequest, loadGrepStream } from '@forge/tools'
import { type Command, Option } from 'commander'
import { caller } from '../caller.ts'
import { collect, jsonFlag, PATH_HELP, wholeNumber } from '../flags.ts'
import { EXIT_NEGATIVE, EXIT_USAGE, fail } from '../output.ts'
import { readsOnly, withForge } from '../run.ts'
import { type Layout, printerFor } from './search-output.ts'

interface Flags extends Layout {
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
}

/** With no flag but these, text that is nowhere gives near lines, which ripgrep's users do not expect. */
const OWN_FLAGS = ['regex', 'or', 'context', 'limit', 'json']

/** They ask for what is done anyway. */
const ACCEPTED = ['-H, --with-filename', '-r, --recursive', '--no-heading', '--no-messages']

export function addGrep(program: Command): void {
  const grep = readsOnly(program.command('grep'))
    .description('print the lines that hold some text; all-lowercase text ignores case')
    .argument('[pattern]', 'literal text')
    .argument('[path...]', PATH_HELP)
    .optionsGroup('Matching:')
    .option('-E, --regex', "the pattern is a regular expression in ripgrep's syntax")
    .option('-F, --fixed-strings', 'the pattern is literal text, even if it is nowhere')
    .option('-e, --regexp <pattern>', 'in place of the argument; may be repeated', collect)
    .option('--or <pattern>', 'another pattern that may match; may be repeated', collect)
    .option('-i, --ignore-case', 'ignore letter case')
    .option('-s, --case-sensitive', 'mind letter case')
    .option('-w, --word-regexp', 'match whole words only')
    .option('-v, --invert-match', 'print the lines that do not match')
    .option('-U, --multiline', 'a match may cross line ends')
    .optionsGroup('Files:')
    .option('-g, --glob <glob>', 'only these files (! excludes); may be repeated', collect)
    .option('-t, --type <type>', "only files of one of ripgrep's types, such as ts", collect)
    .option('-T, --type-not <type>', 'no files of this type', collect)
    .option('--hidden', 'search dotfiles, as is done by default')
    .option('--no-hidden', 'skip dotfiles')
    .option('--no-ignore', 'also search ignored files')
    .optionsGroup('Output:')
    .option('-l, --files-with-matches', 'print only the files')
    .option('-c, --count', 'print each file with its number of lines')
    .option('-o, --only-matching', 'print each match without the rest of its line')
    .option('-q, --quiet', 'print nothing; the exit code answers')
    .option('-C, --context <lines>', 'lines on each side of a hit', wholeNumber)
    .option('-A, --after-context <lines>', 'lines after a hit', wholeNumber)
    .option('-B, --before-context <lines>', 'lines before a hit', wholeNumber)
    .option('-m, --max-count <lines>', 'the most hits in one file', wholeNumber)
    .option('--limit <count>', 'the most hits in all', wholeNumber)
    .option('-n, --line-number', 'print line numbers, as is done by default')
    .option('-N, --no-line-number', 'leave out line numbers')
    .option('-I, --no-filename', 'leave out file names')
    .addOption(jsonFlag())
    .action(run)
  for (const flags of [...ACCEPTED, '-P, --pcre2', '-S, --smart-case']) {
    grep.addOption(new Option(flags).hideHelp())
  }
  // As in ripgrep, the last of these wins.
  const cases = { 'ignore-case': 'ignoreCase', 'case-sensitive': 'caseSensitive', 'smart-case': '' }
  for (const [flag, chosen] of Object.entries(cases)) {
    grep.on(`option:${flag}`, () => {
      grep.setOptionValue('ignoreCase', chosen === 'ignoreCase')
      grep.setOptionValue('caseSensitive', chosen === 'caseSensitive')
    })
  }
}

function run(first: string | undefined, rest: string[], flags: Flags, command: Command) {
  const words = first === undefined ? [] : [first, ...rest]
  const patterns = [...(flags.regexp ?? words.splice(0, 1)), ...(flags.or ?? [])]
  if (first === undefined && !flags.regexp) command.error("missing required argument 'pattern'")
  const isTyped = (name: string) => command.getOptionValueSource(name) !== 'default'
  const isLikeRipgrep = Object.keys(flags).some(
    (name) => isTyped(name) && !OWN_FLAGS.includes(name),
  )
  const request: GrepRequest = {
    patterns,
    places: words,
    output: outputOf(flags),
    onMiss: flags.fixedStrings ? 'nothing' : isLikeRipgrep ? 'regex' : 'fuzzy',
    limit: flags.limit,
    options: optionsOf(flags),
  }
  return withForge(command, async (forge) => {
    const printer = printerFor({
      ...flags,
      countsItems: flags.count && request.output === 'matches',
    })
    try {
      const context = forge.context({ signal: caller().signal })
      const summary = await (await loadGrepStream())(context, request, printer.take)
      await printer.end(summary)
      if (summary.totalMatched === 0 || summary.fuzzy) caller().exitCode = EXIT_NEGATIVE
    } catch (error) {
      // `forge grep x | head` is no failure.
      if (caller().signal.aborted) return
      fail(error)
      // To ripgrep's users, 1 would say that the text is nowhere.
      if (isLikeRipgrep) caller().exitCode = EXIT_USAGE
    }
  })
}

function outputOf(flags: Flags): GrepRequest['output'] {
  if (flags.filesWithMatches || flags.quiet) return 'files'
  if (flags.count) return flags.onlyMatching && !flags.invertMatch ? 'matches' : 'count'
  return flags.onlyMatching && !flags.invertMatch ? 'matches' : 'lines'
}

function optionsOf(flags: Flags): GrepRequest['options'] {
  const types = [...(flags.type ?? []), ...(flags.typeNot ?? []).map((type) => `!${type}`)]
  const context = outputOf(flags) === 'lines' && {
    before: flags.beforeContext ?? flags.context,
    after: flags.afterContext ?? flags.context,
  }
  return {
    regex: (flags.regex || flags.pcre2) && !flags.fixedStrings,
    case: flags.ignoreCase ? 'insensitive' : flags.caseSensitive ? 'sensitive' : 'smart',
    word: flags.wordRegexp,
    invert: flags.invertMatch,
    multiline: flags.multiline,
    maxPerFile: flags.maxCount,
    overrides: flags.glob,
    types: types.length > 0 ? types : undefined,
    hidden: flags.hidden,
    ignore: flags.ignore === false ? 'never' : undefined,
    ...context,
  }
}
