// A wide rename and a move of a much-imported file, written and recorded through a running MCP server.
// The peer is TypeScript's own server, which only plans them. Both are warm.
import { spawn } from 'node:child_process'
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { createMessageConnection } from 'vscode-jsonrpc/node'
import type { Bench } from '../bench.ts'
import { typeScriptCorpus } from '../graph/corpora.ts'
import { mcpServer } from '../interfaces.ts'
import { npmPackages } from '../packages.ts'

/** The first whose file the corpus has. `before` is the text up to the name. */
const SUBJECTS = [
  {
    file: 'packages/core/session/src/index.ts',
    symbol: 'Session.append',
    before: /^ {2}(?=append<)/m,
  },
  {
    file: 'rxjs/internal/Observable.ts',
    symbol: 'Observable.subscribe',
    before: /^ {2}(?=subscribe\()/m,
  },
]

interface WorkspaceEdit {
  changes?: Record<string, unknown[]>
  documentChanges?: { textDocument?: { uri: string } }[]
}

export default async function refactor(bench: Bench): Promise<void> {
  const root = join(bench.scratch(), 'copy')
  cpSync(typeScriptCorpus(bench), root, { recursive: true, verbatimSymlinks: true })
  const subject = SUBJECTS.find(({ file }) => existsSync(join(root, file)))
  if (!subject) throw new Error('The corpus has none of the symbols that this suite renames.')
  const { file, symbol, before } = subject
  const uri = pathToFileURL(join(root, file)).href
  const text = readFileSync(join(root, file), 'utf8')
  const { index = 0, 0: indent = '' } = before.exec(text) ?? {}
  const position = { line: text.slice(0, index).split('\n').length - 1, character: indent.length }

  const server = await typeScriptServer(bench, root)
  await server.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'typescript', version: 1, text },
  })
  const filesOf = ({ changes = {}, documentChanges = [] }: WorkspaceEdit) =>
    [
      ...Object.keys(changes),
      ...documentChanges.flatMap(({ textDocument }) => textDocument?.uri ?? []),
    ].map((each) => relative(root, fileURLToPath(each)))

  const forge = await mcpServer(bench, root)
  let isWritten = false
  let counts: number[] = []
  const write = async (args: Record<string, string>) => {
    type Value = { ticket?: string; files?: string[]; fileCount?: number }
    let { value } = await forge<Value>('ff_refactor', { ...args, reason: 'bench' })
    if (value.ticket)
      ({ value } = await forge<Value>('ff_refactor', {
        action: args.action,
        ticket: value.ticket,
        choice: 'none',
      }))
    isWritten = true
    counts[0] = value.files?.length ?? value.fileCount ?? 0
  }
  const plan = async (method: string, params: object) => {
    counts[1] = new Set(filesOf(await server.sendRequest<WorkspaceEdit>(method, params))).size
  }
  const prepare = async () => {
    if (isWritten) await forge('ff_rollback', { latest: true, dryRun: false, reason: 'next round' })
    isWritten = false
    // Both sides take in the restored files before they are timed.
    await forge('ff_symbols', { symbol: `${file}#${symbol}`, view: 'references', limit: 1 })
  }
  const report = (name: string) => {
    bench.figure(`${name}: files changed`, String(counts[0]), {
      peer: `TypeScript's server ${counts[1]}`,
    })
    counts = []
  }

  await bench.compare({
    name: `Rename \`${symbol}\`, type-checked, written and recorded`,
    forge: () => write({ action: 'rename', symbol: `${file}#${symbol}`, to: 'renamed' }),
    peers: {
      "TypeScript's server, to plan it": () =>
        plan('textDocument/rename', { textDocument: { uri }, position, newName: 'renamed' }),
    },
    prepare,
    rounds: 3,
  })
  report('Rename')

  const to = file.replace(/[^/]*$/, 'moved.ts')
  await bench.compare({
    name: `Move \`${file}\`, written and recorded`,
    forge: () => write({ action: 'move', path: file, to }),
    peers: {
      "TypeScript's server, to plan it": () =>
        plan('workspace/willRenameFiles', {
          files: [{ oldUri: uri, newUri: pathToFileURL(join(root, to)).href }],
        }),
    },
    prepare,
    target: 5,
    rounds: 3,
  })
  report('Move')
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
