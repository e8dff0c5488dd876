// A wide rename and a move of a much-imported file, written and recorded through a running MCP server.
// Serena renames in a copy of its own. TypeScript's server only plans the move. All are warm.
import { deepStrictEqual } from 'node:assert'
import { spawn } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createMessageConnection } from 'vscode-jsonrpc/node'
import type { Bench } from '../bench.ts'
import { startSerena } from '../code/serena.ts'
import { copyWithoutHistory } from '../corpora.ts'
import { typeScriptCorpus } from '../graph/corpora.ts'
import { mcpServer, outputOf } from '../interfaces.ts'
import { npmPackages } from '../packages.ts'

/** The first whose file the corpus has. `other` tells the candidates that are no uses. */
const SUBJECTS = [
  { file: 'packages/core/session/src/index.ts', symbol: 'Session.append', other: /^element\./ },
  { file: 'rxjs/internal/Observable.ts', symbol: 'Observable.subscribe', other: /^$/ },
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
  if (bench.wants('rename')) await rename(bench, forge, subject, corpus)
  if (bench.wants('move')) await move(bench, forge, subject)
}

type Writer = Awaited<ReturnType<typeof writer>>

async function writer(bench: Bench, root: string, { file, symbol, other }: Subject) {
  const forge = await mcpServer(bench, root)
  let [isWritten, isRenamed] = [false, false]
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
      isRenamed = args.action === 'rename'
      return value.files?.length ?? value.fileCount ?? 0
    },
    /** Undoes the last write, and has Forge take in the restored files. */
    async restore(): Promise<void> {
      if (!isWritten) return
      // The check that goes on behind a wide rename must not run into the peer's time.
      if (isRenamed) await forge('ff_edit', { action: 'verify' })
      await forge('ff_rollback', { latest: true, dryRun: false, reason: 'next round' })
      await forge('ff_symbols', { symbol: `${file}#${symbol}`, view: 'references', limit: 1 })
      isWritten = false
    },
  }
}

async function rename(bench: Bench, forge: Writer, { file, symbol }: Subject, corpus: string) {
  const theirs = copyWithoutHistory(corpus, bench.scratch())
  const serena = await startSerena(bench, theirs)
  const [owner, old] = symbol.split('.')
  const peer = (from = '', to = '') =>
    serena('rename_symbol', { name_path: `${owner}/${from}`, relative_path: file, new_name: to })
  const ours = () => forge.write({ action: 'rename', symbol: `${file}#${symbol}`, to: NEW_NAME })
  const changed = async (cwd: string) =>
    (await outputOf('grep', ['-rlw', '--include=*.ts*', NEW_NAME, '.'], { cwd })).trim().split('\n')

  await ours()
  await peer(old, NEW_NAME)
  const [own, listed] = [await changed(forge.root), await changed(theirs)]
  deepStrictEqual(
    listed.filter((one) => !own.includes(one)),
    [],
  )
  // Forge's ticket also offers `spyOn(session, 'append')` and the stand-ins of tests.
  bench.figure('Rename: files changed', String(own.length), { peer: `Serena ${listed.length}` })

  let isRenamed = true
  await bench.compare<unknown>({
    name: `Rename \`${symbol}\`, with its ticket, checked, written and recorded`,
    forge: ours,
    peers: { Serena: () => peer(old, NEW_NAME).then(() => (isRenamed = true)) },
    async prepare() {
      await forge.restore()
      if (!isRenamed) return
      await peer(NEW_NAME, old)
      // Like Forge, it takes in the restored files before it is timed.
      await serena('find_referencing_symbols', {
        name_path: `${owner}/${old}`,
        relative_path: file,
        max_answer_chars: 1,
      })
      isRenamed = false
    },
    essence: () => true,
    target: 2,
    rounds: 3,
  })
}

async function move(bench: Bench, forge: Writer, { file }: Subject) {
  const to = file.replace(/[^/]*$/, 'moved.ts')
  const [oldUri, newUri] = [file, to].map((path) => pathToFileURL(join(forge.root, path)).href)
  const server = await typeScriptServer(bench, forge.root)
  await forge.restore()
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
