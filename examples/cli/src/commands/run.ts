import { constants } from 'node:os'
import type { Forge } from '@forge/tools'
import type { Command } from 'commander'
import { EXIT_NEGATIVE, failWith, printError } from '../output.ts'
import { showProgress } from './checkpoint.ts'
import { fromHere, withRepository } from './history.ts'

/** As shells have it. */
const EXIT_NOT_RUNNABLE = 126
const EXIT_NOT_FOUND = 127
const EXIT_SIGNALLED = 128

export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a command, and record what it changes as one batch that undo takes back')
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the program and its arguments; no shell is involved')
    .option('-m, --reason <text>', 'why, for the log (default: the command)')
    .action((argv: string[], flags: { reason?: string }, command: Command) =>
      withRepository(command, (forge) =>
        run(forge, fromHere(command, '.'), argv, flags.reason?.trim() || undefined),
      ),
    )
}

async function run(
  forge: Forge,
  cwd: string,
  argv: string[],
  reason: string | undefined,
): Promise<void> {
  const { pid } = process
  const id = String(pid)
  // If this fails the command does not run, since it could not be undone.
  const before = await forge.perform(
    'checkpoint',
    { begins: { id, pid } },
    { onProgress: showProgress() },
  )
  if (before.isError) return failWith(before.code, `The command was not run. ${before.text}`)
  const { status, batch, session, note = '' } = before.value
  if (status === 'paused') return failWith('PAUSED', `The command was not run. ${note}`)
  if (batch) printError(`Changes from before the command are recorded apart, as b${batch}.`)
  if (note) printError(note)

  const stopShielding = shieldFromInterrupts()
  process.exitCode = await execute(argv, cwd)
  const after = await forge.perform('checkpoint', {
    reason,
    command: argv.map(quoted).join(' '),
    ends: { id },
    actor: session,
  })
  stopShielding()
  if (after.isError) {
    printError(`The command ran, but its changes are not recorded: ${after.text}`)
    process.exitCode ||= EXIT_NEGATIVE
  } else {
    printError(after.text.replace(note, '').trim().replaceAll('\n', ' '))
  }
}

/** The terminal sends Ctrl+C to the command too. Forge stays, to record what it did until then. */
function shieldFromInterrupts(): () => void {
  const ignore = () => {}
  process.on('SIGINT', ignore)
  return () => process.off('SIGINT', ignore)
}

async function execute([program = '', ...args]: string[], cwd: string): Promise<number> {
  // It also finds and starts Windows's .cmd wrappers, such as npm.
  const { spawn } = await import('cross-spawn')
  const child = spawn(program, args, { cwd, stdio: 'inherit' })
  const forward = (signal: NodeJS.Signals) => child.kill(signal)
  process.on('SIGTERM', forward).on('SIGHUP', forward)
  const exitCode = await new Promise<number>((resolve) => {
    child.once('exit', (code, signal) => {
      resolve(signal ? EXIT_SIGNALLED + constants.signals[signal] : (code ?? 0))
    })
    child.once('error', (error: NodeJS.ErrnoException) => {
      printError(`Cannot run ${program} (${error.code}). For shell syntax, use sh -c '…'.`)
      resolve(error.code === 'ENOENT' ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE)
    })
  })
  process.off('SIGTERM', forward).off('SIGHUP', forward)
  return exitCode
}

function quoted(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}
