// A wide rename and a move of a much-imported file, written and recorded through a running MCP server.
// Serena renames too. TypeScript's server only plans the move. All are warm.
import { deepStrictEqual } from 'node:assert'
import { spawn } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createMessageConnection } from 'vscode-jsonrpc/node'
import { type Bench, milliseconds, timeInTurn } from '../bench.ts'
import { startSerena } from '../code/serena.ts'
import { copyWithoutHistory } from '../corpora.ts'
import { typeScriptCorpus } from '../graph/corpora.ts'
import { mcpServer, outputOf } from '../interfaces.ts'
import { npmPackages } from '../packages.ts'

/** The first whose file the corpus has. `other` tells the candidates that are no uses. */
const SUBJECTS = [
  {
    file: 'packages/core/session/src/index.ts',
    symbol: 'Session.append',
    other: /^element\./,
  },
  {
    file: 'rxjs/internal/Observable.ts',
    symbol: 'Observable.subscribe',
    other: /^$/,
  },
]
const NEW_NAME = 'takeInEntry'

type Subject = (typeof SUBJECTS)[number]

interface Receipt {
  ticket?: string
  candidates?: { text: string }[]
  files?: string[]
  fileCount?: number
}

interface WorkspaceEdit {
  changes?: Record<string, unknown[]>
  documentChanges?: { textDocument?: { uri: string } }[]
}

export default async function refactor(bench: Bench): Promise<void> {
  const corpus = typeScriptCorpus(bench)
  const subject = SUBJECTS.find(({ file }) => existsSync(join(corpus, file)))
  if (!subject) throw new Error('The corpus has none of the symbols that this suite renames.')
  if (bench.wants('move'))
    await bench.scoped(async () => move(bench, await writer(bench, corpus, subject), subject))
  if (bench.wants('rename')) await rename(bench, subject, corpus)
}

type Writer = Awaited<ReturnType<typeof writer>>

async function writer(bench: Bench, corpus: string, { file, symbol, other }: Subject) {
  const root = copyWithoutHistory(corpus, bench.scratch())
  const forge = await mcpServer(bench, root)
  // As any agent does. It sets off the ledger's first checkpoint, which the write would wait for.
  await forge.listTools()
  const look = () =>
    forge('ff_symbols', { symbol: `${file}#${symbol}`, view: 'references', limit: 1 })
  let isWritten = false
  return {
    root,
    look,
    /** Both calls count, if the first gives a ticket. Gives the number of changed files. */
    async write(args: Record<string, string>): Promise<number> {
      let { value } = await forge<Receipt>('ff_refactor', { ...args, reason: 'bench' })
      const { ticket, candidates = [] } = value
      const choice = candidates.flatMap(({ text }, index) => (other.test(text) ? [] : index)).join()
      if (ticket)
        ({ value } = await forge<Receipt>('ff_refactor', {
          action: args.action,
          ticket,
          choice: choice || 'none',
        }))
      isWritten = true
      return value.files?.length ?? value.fileCount ?? 0
    },
    /** Undoes the last write, and has Forge take in the restored files. */
    async restore(): Promise<void> {
      if (!isWritten) return
      await forge('ff_rollback', { latest: true, dryRun: false, reason: 'next round' })
      await look()
      isWritten = false
    },
  }
}

/**
 * Each round has a new copy and a new server, which is asked for the references and then to rename.
 * Taking a wide rename back would cost far more: both sides' language servers load each project again.
 */
async function rename(bench: Bench, subject: Subject, corpus: string) {
  const { file, symbol } = subject
  const timed = async (root: string, work: () => Promise<unknown>) => {
    const [time = 0] = await timeInTurn([work], 1)
    const found = await outputOf('grep', ['-rnw', '--exclude-dir=.serena', NEW_NAME, '.'], {
      cwd: root,
    })
    return { time, lines: found.trim().split('\n') }
  }
  const peer = async () => {
    const root = copyWithoutHistory(corpus, bench.scratch())
    const serena = await startSerena(bench, root)
    const place = { name_path: symbol.replace('.', '/'), relative_path: file }
    await serena('find_referencing_symbols', place)
    return timed(root, () => serena('rename_symbol', { ...place, new_name: NEW_NAME }))
  }
  const own = async () => {
    const forge = await writer(bench, corpus, subject)
    // An answer does not wait for a language server that is still starting.
    for (let last = '', now = '-'; now !== last; ) [last, now] = [now, (await forge.look()).text]
    return timed(forge.root, () =>
      forge.write({ action: 'rename', symbol: `${file}#${symbol}`, to: NEW_NAME }),
    )
  }

  const rounds = []
  while (rounds.length < (bench.rounds ?? 3)) {
    const [theirs, ours] = [await bench.scoped(peer), await bench.scoped(own)]
    // Forge's ticket also offers `spyOn(session, 'append')` and the stand-ins of tests.
    const written = new Set(ours.lines)
    deepStrictEqual(
      theirs.lines.filter((line) => !written.has(line)),
      [],
    )
    rounds.push({ theirs, ours })
  }
  const [ours, theirs] = [
    median(rounds.map((one) => one.ours)),
    median(rounds.map((one) => one.theirs)),
  ]
  bench.figure(
    `Rename \`${symbol}\` on ${ours.extent}, with its ticket, checked, written and recorded`,
    milliseconds(ours.time),
    {
      peer: `Serena ${milliseconds(theirs.time)}, ${theirs.extent}, each as Forge wrote it`,
      target: '2x',
      met: theirs.time >= 2 * ours.time,
    },
  )
}

function median(runs: { time: number; lines: string[] }[]) {
  const { time = 0, lines = [] } = runs.sort((a, b) => a.time - b.time)[runs.length >> 1] ?? {}
  const files = new Set(lines.map((line) => line.split(':')[0]))
  return { time, extent: `${lines.length} lines of ${files.size} files` }
}

async function move(bench: Bench, forge: Writer, { file }: Subject) {
  const to = file.replace(/[^/]*$/, 'moved.ts')
  const [oldUri, newUri] = [file, to].map((path) => pathToFileURL(join(forge.root, path)).href)
  const server = await typeScriptServer(bench, forge.root)
  const text = readFileSync(join(forge.root, file), 'utf8')
  await server.sendNotification('textDocument/didOpen', {
    textDocument: { uri: oldUri, languageId: 'typescript', version: 1, text },
  })
  const counts = { ours: 0, theirs: 0 }
  await bench.compare({
    name: `Move \`${file}\`, written and recorded`,
    async forge() {
      counts.ours = await forge.write({ action: 'move', path: file, to })
    },
    peers: {
      async "TypeScript's server, to plan it"() {
        const { changes = {}, documentChanges = [] } = await server.sendRequest<WorkspaceEdit>(
          'workspace/willRenameFiles',
          { files: [{ oldUri, newUri }] },
        )
        const uris = documentChanges.flatMap(({ textDocument }) => textDocument?.uri ?? [])
        counts.theirs = new Set([...Object.keys(changes), ...uris]).size
      },
    },
    prepare: forge.restore,
    target: 5,
    rounds: 3,
  })
  bench.figure('Move: files changed', String(counts.ours), {
    peer: `TypeScript's server ${counts.theirs}`,
  })
}

async function typeScriptServer(bench: Bench, root: string) {
  const program = join(npmPackages('typescript@7.1.2'), 'node_modules/.bin/tsc')
  const child = spawn(program, ['--lsp', '--stdio'], {
    cwd: root,
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const connection = createMessageConnection(child.stdout, child.stdin)
  bench.defer(() => child.stdin.end())
  connection.onRequest((method) => (method === 'workspace/configuration' ? [] : null))
  connection.listen()
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: pathToFileURL(root).href,
    capabilities: {},
  })
  await connection.sendNotification('initialized', {})
  return connection
}
