import { readdir, readFile, stat } from 'node:fs/promises'
import { join, win32 } from 'node:path'
import type { CallQueue } from './call-queue.ts'
import { abandonedLines, hash } from './claude-branches.ts'
import { type Fields, fieldsOf, listOf, readEntries, stringOf, textOf } from './entries.ts'
import { collectCalls, type Importer, type ImportOptions } from './importer.ts'
import type { LoggedCall } from './logged-call.ts'

const MAX_STORED_RESULT_BYTES = 8 * 2 ** 20
const WORKTREE = /[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/
const SHELLS = ['Bash', 'PowerShell']
/** For logs from before refusals had fields. */
const REFUSAL = new RegExp(
  [
    "The user doesn't want to",
    'Request interrupted by user',
    'Permission (?:to|for) .* denied',
    "requested permissions .* haven't granted",
    'File has not been read yet',
    'File has been (?:unexpectedly )?modified',
    'Sibling tool call errored',
    'Cancelled: parallel tool call',
    'PreToolUse:.*hook',
  ].join('|'),
)

export const claude: Importer = {
  origin: 'claude-code',
  recognises: ({ type, sessionId, uuid, message }) =>
    typeof type === 'string' &&
    Boolean(sessionId ?? uuid ?? (type === 'assistant' && fieldsOf(message).content)),
  isTurn: ({ type, message }) => (type === 'user' || type === 'assistant') && message !== undefined,
  rootOf: ({ cwd }) => stringOf(cwd),
  async *calls(file, options) {
    const folder = file.replace(/\.jsonl(\.zstd?)?$/i, '')
    const logs = [{ file, start: Number.NEGATIVE_INFINITY }, ...(await subagentLogs(folder))]
    const session = { folder }
    yield* mergeByTime(logs, (log) => callsOf(log, session, options))
  },
}

interface Session {
  /** Holds its stored results and its subagents' logs. */
  folder: string
  /** Where it began. */
  checkout?: string | undefined
}

async function* callsOf(file: string, session: Session, options: ImportOptions) {
  const abandoned = options.allBranches ? new Set() : await abandonedLines(file)
  const seen = new Set<number>()
  yield* collectCalls(file, options, async ({ fields, line }, queue) => {
    const checkout = stringOf(fields.cwd) && (WORKTREE.exec(String(fields.cwd))?.[0] ?? 'main')
    session.checkout ||= checkout
    // Relative paths would lead into the replay's own checkout.
    const elsewhere = checkout && checkout !== session.checkout ? 'in another worktree' : undefined
    const notRun = abandoned.has(line) ? 'on an abandoned branch' : elsewhere
    for (const block of listOf(fieldsOf(fields.message).content)) {
      if (block.type === 'tool_result') await readResult(block, fields, session.folder, queue)
      else if (block.type === 'tool_use' && isFirst(block, fields, seen)) {
        readCall(block, fields, notRun, queue)
      }
    }
  })
}

/** A resumed session may write earlier lines again, however long ago they were first written. */
function isFirst({ id }: Fields, { uuid }: Fields, seen: Set<number>): boolean {
  // Anthropic's API never gives two calls one id. Behind a proxy, only the line's id tells.
  const isUnique = String(id).startsWith('toolu_')
  if (!isUnique && uuid === undefined) return true
  const { size } = seen
  return seen.add(hash(isUnique ? id : `${uuid} ${id}`)).size > size
}

function readCall(block: Fields, line: Fields, notRun: string | undefined, queue: CallQueue) {
  const id = stringOf(block.id) ?? ''
  const name = stringOf(block.name)
  if (!name) return
  const input = block.input ?? {}
  queue.add({ id, name, input, notRun, time: timeOf(line), cwd: stringOf(line.cwd) })
}

async function readResult(block: Fields, line: Fields, folder: string, queue: CallQueue) {
  const stored = stringOf(fieldsOf(line.toolUseResult).persistedOutputPath)
  const content = (stored && (await storedResult(folder, stored))) || textOf(block.content)
  const is_error = block.is_error === true
  const call = queue.settle(stringOf(block.tool_use_id) ?? '', { content, is_error })
  if (!call) return
  // A command's own output, which follows its exit code, may say anything.
  const hasExited = SHELLS.includes(call.name) && content.startsWith('Exit code')
  const refused =
    Boolean(line.toolDenialKind) ||
    fieldsOf(line.permissionDecision).decision === 'reject' ||
    (is_error && !hasExited && REFUSAL.test(content.slice(0, 300)))
  if (refused) call.notRun = 'refused or cancelled by the host'
  if (hasExited) call.ran = true
}

/** Only the name is taken from the log: it may have moved, and may not point at other files. */
async function storedResult(folder: string, path: string): Promise<string | undefined> {
  const file = join(folder, 'tool-results', win32.basename(path))
  const stats = await stat(file).catch(() => undefined)
  if (!stats?.isFile() || stats.size > MAX_STORED_RESULT_BYTES) return undefined
  return readFile(file, 'utf8')
}

interface Log {
  file: string
  start: number
}

async function subagentLogs(folder: string): Promise<Log[]> {
  const subagents = join(folder, 'subagents')
  const names = await readdir(subagents).catch(() => [])
  const logs: Log[] = []
  for (const name of names.filter((each) => /^agent-.*\.jsonl$/.test(each)).sort()) {
    const file = join(subagents, name)
    logs.push({ file, start: await startOf(file) })
  }
  return logs.sort((a, b) => a.start - b.start)
}

async function startOf(file: string): Promise<number> {
  for await (const { fields } of readEntries(file)) {
    const time = timeOf(fields)
    if (time !== undefined) return time
  }
  return Number.MAX_SAFE_INTEGER
}

function timeOf({ timestamp }: Fields): number | undefined {
  return Date.parse(String(timestamp)) || undefined
}

/** Interleaves logs, given by rising start. A log is opened only once its time has come. */
async function* mergeByTime(logs: Log[], open: (file: string) => AsyncGenerator<LoggedCall>) {
  const heads: { call: LoggedCall; time: number; rest: AsyncGenerator<LoggedCall> }[] = []
  async function advance(rest: AsyncGenerator<LoggedCall>, time: number): Promise<void> {
    const next = await rest.next()
    if (!next.done) heads.push({ call: next.value, time: next.value.time ?? time, rest })
    heads.sort((a, b) => a.time - b.time)
  }

  try {
    while (logs[0] || heads[0]) {
      const [log] = logs
      const [head] = heads
      if (log && (!head || log.start <= head.time)) {
        logs.shift()
        await advance(open(log.file), log.start)
      } else if (head) {
        yield head.call
        heads.shift()
        await advance(head.rest, head.time)
      }
    }
  } finally {
    for (const { rest } of heads) await rest.return(undefined)
  }
}
