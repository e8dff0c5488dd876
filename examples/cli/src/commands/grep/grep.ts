import { realpathSync } from 'node:fs'
import { isAbsolute, posix, resolve } from 'node:path'
import { contains, displayPath } from '@forge/source'
import { type GrepRequest, loadGrepStream, readSettings } from '@forge/tools'
import type { Command } from 'commander'
import { placeOf } from '../../background/sharing.ts'
import { caller } from '../../caller.ts'
import { PATH_HELP } from '../../flags.ts'
import { chooseColour, EXIT_NEGATIVE, EXIT_USAGE, fail } from '../../output.ts'
import { flagsOf, readsOnly, withForge } from '../../run.ts'
import { addFlags, type Flags, isLikeRipgrep, requestOf } from './flags.ts'
import { printerFor } from './output.ts'

export function addGrep(program: Command): void {
  const grep = readsOnly(program.command('grep'))
    .description('print the lines that hold some text; all-lowercase text ignores case')
    .argument('[pattern]', 'literal text')
    .argument('[path...]', PATH_HELP)
    .action(run)
  addFlags(grep)
}

function run(first: string | undefined, rest: string[], flags: Flags, command: Command) {
  const asked = requestOf(first === undefined ? [] : [first, ...rest], command)
  const { request, root, nameOf } =
    flagsOf(command).cwd === undefined ? fromAbove(asked) : inPlace(asked)
  if (flags.color && flags.color !== 'auto') chooseColour(flags.color !== 'never')
  const { before, after } = request.options
  const printer = printerFor({
    ...flags,
    nameOf,
    countsItems: (flags.count || flags.countMatches) && request.output === 'matches',
    contextSeparator: flags.contextSeparator && Boolean(before || after) && isLikeRipgrep(command),
  })
  return withForge(
    command,
    async (forge) => {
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
        if (isLikeRipgrep(command)) caller().exitCode = EXIT_USAGE
      }
    },
    { root },
  )
}

interface Placed {
  request: GrepRequest
  root?: string
  nameOf?: (file: string) => string
}

function inPlace(request: GrepRequest): Placed {
  return { request }
}

/** In a subfolder, a path such as `../lib` is searched from the repository's top, and shown from here. */
function fromAbove(request: GrepRequest): Placed {
  if (request.places.length === 0) return inPlace(request)
  const here = realpathSync.native(caller().cwd)
  const outside = request.places
    .map((place) => resolve(here, place))
    .filter((path) => !contains(here, path))
  if (outside.length === 0) return inPlace(request)
  const root = placeOf(here, readSettings(caller().env)).folder
  if (!outside.some((path) => contains(root, path))) return inPlace(request)

  const folder = displayPath(root, here)
  const rebased = (glob: string) =>
    /^(?!!?\*\*\/).*\/./.test(glob)
      ? glob.replace(/^(!?)\/?/, (_, not) => `${not}/${folder}/`)
      : glob
  const places = request.places.map((place) => {
    const [, not = '', path = ''] = /^(!?)(.*)$/s.exec(place) ?? []
    if (not && !path.includes('/')) return place
    return not + resolve(here, /^[^/]*[*?{][^/]*$/.test(path) ? `**/${path}` : path)
  })
  const overrides = request.options.overrides?.map(rebased)
  return {
    request: { ...request, places, options: { ...request.options, overrides } },
    root,
    nameOf: (file) => (isAbsolute(file) ? file : posix.relative(`/${folder}`, `/${file}`)),
  }
}
