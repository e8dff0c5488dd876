import { pipeline } from 'node:stream/promises'
import type { LogFormat } from '@forge/trace-format'
import { type Command, Option } from 'commander'
import { keepHeapSmall } from '../heap.ts'
import { EXIT_USAGE, printError } from '../output.ts'
import { outputStream } from '../standard-output.ts'

const CHUNK_CHARACTERS = 32_768

export function addImport(program: Command): void {
  program
    .command('import')
    .description('print a Claude Code, Codex or DSH log as a trace')
    .argument('<log>', 'a .jsonl, .jsonl.zst or .jsonl.zstd file, or a DSH session’s folder')
    .addOption(
      new Option('--format <name>', 'default: by content').choices(['claude', 'codex', 'dsh']),
    )
    .option('--all-branches', 'let a replay run the calls that the user took back (Claude Code)')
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
