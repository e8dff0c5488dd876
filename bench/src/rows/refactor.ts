// A wide rename and a move of a much-imported file, written and recorded through a running MCP server.
// Serena renames in a copy of its own. TypeScript's server only plans the move. All are warm.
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

/** The first whose file the corpus has. `few` has few uses. `other` tells the candidates that are no uses. */
const SUBJECTS = [
  {
    file: 'packages/core/session/src/index.ts',
    symbol: 'Session.append',
    few: 'SessionStore/fork',
    other: /^element\./,
  },
  {
    file: 'rxjs/internal/Observable.ts',
    symbol: 'Observable.subscribe',
    few: 'Observable/toPromise',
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
  const forge = await writer(bench, copyWithoutHistory(corpus, bench.scratch()), subject)
  if (bench.wants('move')) await move(bench, forge, subject)
  await forge.restore()
  if (bench.wants('rename')) await rename(bench, forge, subject, corpus)
}

type Writer = Awaited<ReturnType<typeof writer>>

async function writer(bench: Bench, root: string, { file, symbol, other }: Subject) {
  const forge = await mcpServer(bench, root)
  let isWritten = false
  return {
    root,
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
      await forge('ff_symbols', { symbol: `${file}#${symbol}`, view: 'references', limit: 1 })
      isWritten = false
    },
  }
}

async function rename(bench: Bench, forge: Writer, { file, symbol, few }: Subject, corpus: string) {
  const theirs = copyWithoutHistory(corpus, bench.scratch())
  const serena = await startSerena(bench, theirs)
  const [owner, old] = symbol.split('.')
  const peer = (from = '', to = '') =>
    serena('rename_symbol', { name_path: `${owner}/${from}`, relative_path: file, new_name: to })
  const ours = () => forge.write({ action: 'rename', symbol: `${file}#${symbol}`, to: NEW_NAME })
  const changed = async (cwd: string) =>
    (await outputOf('grep', ['-rlw', '--include=*.ts*', NEW_NAME, '.'], { cwd })).trim().split('\n')

  // A check goes on behind a wide rename, and would run into Serena's time. So Serena goes first.
  const rounds = bench.rounds ?? 3
  await peer(old, NEW_NAME)
  const listed = await changed(theirs)
  const [theirTime = 0] = await timeInTurn([() => peer(old, NEW_NAME)], rounds, async () => {
    await peer(NEW_NAME, old)
    // Like Forge, it takes in the restored files before it is timed.
    await serena('find_referencing_symbols', { name_path: few, relative_path: file })
  })
  await ours()
  const own = await changed(forge.root)
  deepStrictEqual(
    listed.filter((one) => !own.includes(one)),
    [],
  )
  const [ourTime = 0] = await timeInTurn([ours], rounds, forge.restore)

  // Forge's ticket also offers `spyOn(session, 'append')` and the stand-ins of tests.
  bench.figure(
    `Rename \`${symbol}\` in ${own.length} files, with its ticket, checked, written and recorded`,
    milliseconds(ourTime),
    {
      peer: `Serena ${milliseconds(theirTime)}, ${listed.length} files`,
      target: '2x',
      met: theirTime >= 2 * ourTime,
    },
  )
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
