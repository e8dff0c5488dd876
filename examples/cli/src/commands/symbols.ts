import { type Command, Option } from 'commander'
import { jsonFlag, wholeNumber } from '../flags.ts'
import { inert, paint } from '../output.ts'
import { readsOnly, runTool } from '../run.ts'

interface Flags {
  kind?: string
  all?: boolean
  depth?: number
  glob?: string
  limit?: number
  cursor?: string
}

/** A row's place: `12-20`, `12:5?` or `src/app.ts:12-20`, after its indentation. */
const PLACE = /^( *)((?:\S.*?:)??\d+(?:-\d+|:\d+\??)?)( .*|)$/

const RELATIONS = {
  callers: 'only the calls',
  callees: 'what it calls',
  implementations: 'the types or methods that implement or override it',
  tests: 'the tests that reach it, nearest first',
}

export function addSymbols(program: Command): void {
  const globFlag = () => new Option('-g, --glob <glob>', 'only files that match')

  view(program, 'outline', "list a file's symbols")
    .argument('<file>')
    .option('-a, --all', 'also list what is declared inside functions')
    .option('-d, --depth <levels>', 'how many levels of nesting', wholeNumber)
    .action((path: string, { all, depth }: Flags, command: Command) =>
      run(command, { view: 'outline', path, depth, scope: all ? 'all' : undefined }),
    )

  const lookup = (name: string, description: string) =>
    view(program, name, description)
      .argument('<symbol>', 'a name, such as total, Cart.total or src/cart.ts#Cart.total')
      .argument('[path]', 'the folder or file to search')
      .addOption(globFlag())

  lookup('def', 'find where a name is defined').action(
    (symbol: string, path: string | undefined, { glob }: Flags, command: Command) =>
      run(command, { view: 'definitions', symbol, path, glob }),
  )

  const refs = lookup('refs', 'find where code uses a symbol').action(
    (symbol: string, path: string | undefined, flags: Flags, command: Command) => {
      const chosen = Object.keys(RELATIONS).find((name) => name in flags) ?? 'references'
      return run(command, { view: chosen, symbol, path, glob: flags.glob })
    },
  )
  readsOnly(refs, (flags) => !flags.allowEval).option(
    '--allow-eval',
    'let language servers start that may run build scripts',
  )
  for (const [name, description] of Object.entries(RELATIONS)) {
    const others = Object.keys(RELATIONS).filter((other) => other !== name)
    refs.addOption(new Option(`--${name}`, description).conflicts(others))
  }

  view(program, 'map', "show a folder's most depended-on files and their signatures")
    .argument('[folder]')
    .action((path: string | undefined, _: Flags, command: Command) =>
      run(command, { view: 'map', path }),
    )
}

function view(program: Command, name: string, description: string): Command {
  return readsOnly(program.command(name))
    .description(description)
    .option('-k, --kind <kinds>', 'only these kinds, such as class,method')
    .option('-n, --limit <rows>', 'the most rows to show, up to 200', wholeNumber)
    .option('--cursor <cursor>', 'go on from a list that --limit cut')
    .addOption(jsonFlag())
}

function run(command: Command, args: object): Promise<void> {
  const { kind, limit, cursor } = command.opts<Flags>()
  return runTool(command, 'ff_symbols', { ...args, kind, limit, cursor }, (_, text) =>
    text.split('\n').map(colour).join('\n'),
  )
}

function colour(line: string): string {
  const [, indent = '', place, rest = ''] = PLACE.exec(line) ?? []
  return place === undefined ? inert(line) : indent + paint('green', place) + inert(rest)
}
