import { type Command, InvalidArgumentError, Option } from 'commander'

/** Parses a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value]
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.')
  return Number(value)
}

/**
 * Joins a value that starts with a dash to its flag. The program's own flags are looked for in the
 * whole line, so `grep -e --version` would otherwise print the version.
 */
export function withValuesJoined(program: Command, args: readonly string[]): string[] {
  const rest = [...args]
  const joined: string[] = []
  let command = program
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === '--') return [...joined, word, ...rest]
    command = command.commands.find((inner) => inner.name() === word) ?? command
    // As in grep, `--color` need not be followed by one of its choices.
    const { argChoices, presetArg } = command.options.find(({ long }) => long === word) ?? {}
    if (argChoices && presetArg && !argChoices.includes(rest[0] ?? '')) word += `=${presetArg}`
    const value = wantsValue([...program.options, ...command.options], word) && rest.shift()
    if (typeof value !== 'string') joined.push(word)
    else if (!value.startsWith('-')) joined.push(word, value)
    else joined.push(word + (word.startsWith('--') ? '=' : '') + value)
  }
  return joined
}

function wantsValue(options: readonly Option[], word: string): boolean {
  const takesOne = (flag: string) =>
    options.some(({ short, long, required }) => required && (short === flag || long === flag))
  if (!/^-\w/.test(word)) return takesOne(word)
  // In `-ne`, as against `-ene`, the value is the next word.
  return [...word.slice(1)].findIndex((letter) => takesOne(`-${letter}`)) === word.length - 2
}

export const jsonFlag = () => new Option('--json', 'print the structured value')

export const allowEvalFlag = () => new Option('--allow-eval', 'let ff_edit run workspace code')

export const budgetFlag = () =>
  new Option('--budget <bytes>', 'bytes of text in one result, from 8000').argParser(wholeNumber)

export const PATH_HELP = 'a folder, a file, or globs (! excludes)'
