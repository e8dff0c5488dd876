import { InvalidArgumentError, Option } from 'commander'

/** Parses a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value]
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.')
  return Number(value)
}

export const jsonFlag = () => new Option('--json', 'print the structured value')

export const allowEvalFlag = () => new Option('--allow-eval', 'let ff_edit run workspace code')

export const budgetFlag = () =>
  new Option('--budget <bytes>', 'bytes of text in one result, from 8000').argParser(wholeNumber)

export const PATH_HELP = 'a folder, a file, or globs (! excludes)'
