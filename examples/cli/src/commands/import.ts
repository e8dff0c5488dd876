import { pipeline } from 'node:stream/promises'
import type { LogFormat } from '@forge/trace-format'
import { type Command, Option } from 'commander'
import { keepHeapSmall } from '../heap.ts'
import { EXIT_USAGE, printError } from '../output.ts'
import { outputStream } from '../standard-output.ts'

const FORMATS: LogFormat[] = ['claude', 'codex', 'codex-exec', 'gemini', 'opencode', 'pi', 'dsh']
const CHUNK_CHARACTERS = 32_768

export function addImport(program: Command): void {
  program
    .command('import')
    .description('print another agent’s log as a trace')
    .argument('<log>', 'of Claude Code, Codex, Gemini CLI, opencode, pi or DSH')
    .addOption(new Option('--format <name>', 'default: by content').choices(FORMATS))
    .option('--all-branches', 'let a replay run the calls that the user took back')
    .action(printAsTrace)
}

async function printAsTrace(log: string, flags: { format?: LogFormat; allBranches?: boolean }) {
  await keepHeapSmall()
  const { formatRecord, importLog, TraceError } = await import('@forge/trace-format')
  // A message may quote the log, and standard error is often read later, on a terminal.
  const complain = (message: string) => printError(message.replace(/\p{Cc}/gu, '?'))

  async function* chunks(): AsyncGenerator<string> {
    let chunk = ''
    for await (const record of importLog(log, { ...flags, onWarning: complain })) {
      chunk += `${formatRecord(record)}\n`
      if (chunk.length < CHUNK_CHARACTERS) continue
      yield chunk
      chunk = ''
    }
    yield chunk
  }

  await pipeline(chunks, outputStream(), { end: false }).catch((error) => {
    if (error.code === 'EPIPE') return
    if (!(error instanceof TraceError)) throw error
    complain(error.message)
    process.exitCode = EXIT_USAGE
  })
}
