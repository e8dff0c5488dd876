import { Declined, type Handover } from '@forge/daemon'
import { Command, CommanderError } from 'commander'
import manifest from '../../../package.json' with { type: 'json' }
import { lending } from './background/lending.ts'
import { caller } from './caller.ts'
import { addCall } from './commands/call.ts'
import { addCheck } from './commands/check.ts'
import { addCheckpoint } from './commands/checkpoint.ts'
import { addDiff } from './commands/diff.ts'
import { addEdit } from './commands/edit.ts'
import { addFind } from './commands/find.ts'
import { addGrep } from './commands/grep/grep.ts'
import { addImport } from './commands/import.ts'
import { addLog } from './commands/log.ts'
import { addMcp } from './commands/mcp.ts'
import { addProject } from './commands/project.ts'
import { addRead } from './commands/read.ts'
import { addMove, addRename } from './commands/refactor.ts'
import { addRepl, addReplay } from './commands/repl.ts'
import { addReplace } from './commands/replace.ts'
import { addRun } from './commands/run.ts'
import { addSetup } from './commands/setup.ts'
import { addStatus } from './commands/status.ts'
import { addStop } from './commands/stop.ts'
import { addSymbols } from './commands/symbols.ts'
import { addTrace } from './commands/trace.ts'
import { addUi } from './commands/ui.ts'
import { addUndo } from './commands/undo.ts'
import { collect, withValuesJoined } from './flags.ts'
import { EXIT_USAGE, fail, printError } from './output.ts'

/** In the order that help lists them: find, read, change, undo, then the hosts. */
const COMMANDS = [
  addFind,
  addGrep,
  addSymbols,
  addRead,
  addTrace,
  addEdit,
  addReplace,
  addRename,
  addMove,
  addCheck,
  addLog,
  addDiff,
  addUndo,
  addCheckpoint,
  addRun,
  addProject,
  addStatus,
  addStop,
  addCall,
  addSetup,
  addMcp,
  addRepl,
  addReplay,
  addImport,
  addUi,
]

/** Runs a command in this process. `handover` tells what the background process did with it. */
export async function main(args: readonly string[], handover?: Handover): Promise<void> {
  const run = () => runProgram(createProgram(), args)
  lending.isProcessSilent = handover?.reason === 'silent'
  if (!handover?.input && !handover?.printed.bytes) return run()
  await (await import('./background/takeover.ts')).takeOver(handover, run)
}

export async function runProgram(program: Command, args: readonly string[]): Promise<void> {
  try {
    await program.parseAsync(withValuesJoined(program, args), { from: 'user' })
  } catch (error) {
    if (error instanceof Declined) throw error
    if (error instanceof CommanderError) caller().exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE
    else fail(error)
  }
}

export function createProgram(): Command {
  const program = new Command('forge')
    .description('Find code, read one symbol, edit without corrupting a byte, and undo it.')
    .version(manifest.version)
    .option('--cwd <dir>', 'the workspace (default: the current folder)')
    .option('--allow-read <dir>', 'also allow reading this folder; may be repeated', collect)
    .configureHelp({ showGlobalOptions: true })
    .exitOverride()
  for (const add of COMMANDS) add(program)
  addRemedyToUsageErrors(program, 'forge')
  return program
}

function addRemedyToUsageErrors(command: Command, path: string): void {
  command.configureOutput({
    writeOut: (text) => caller().write(text),
    writeErr: (text) => caller().writeError(text),
    outputError(message) {
      const cause = message
        .replace(/^error: /, '')
        .trim()
        .replaceAll('\n', ' ')
        .replace(/\.$/, '')
      printError(`${cause}. See ${path} --help.`)
    },
  })
  for (const inner of command.commands) addRemedyToUsageErrors(inner, `${path} ${inner.name()}`)
}
