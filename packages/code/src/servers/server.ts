// One running language server: the documents that it has been shown, and three questions.
import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { basename, join, relative } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { languageOf } from '@forge/symbols/languages'
import {
  createMessageConnection,
  type Message,
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node'
import type {
  Diagnostic,
  InitializeResult,
  Location,
  LocationLink,
  Position,
} from 'vscode-languageserver-protocol'
import type { ServerRow } from './table.ts'

export interface Launch {
  program: string
  root: string
  scratch: string
  env: NodeJS.ProcessEnv
}

/** `path` is absolute, and undefined for what is not in a file. Lines count from 0, as on the wire. */
export interface Target {
  path: string | undefined
  start: Position
  end: Position
}

export type FileEvent = 'created' | 'changed' | 'deleted'

interface Document {
  text: string
  version: number
  /** For a server that pushes them. */
  diagnostics: PromiseWithResolvers<Diagnostic[]>
}

const MAX_OPEN = 1000
/** A server that only pushes its errors holds a syntax tree with all headers for each document. */
const MAX_OPEN_PUSHING = 16
const EVENTS = { created: 1, changed: 2, deleted: 3 }
const LANGUAGE_IDS: Record<string, string> = {
  tsx: 'typescriptreact',
  javascript: 'javascriptreact',
}
/** The server's state moved under a request, which is then to be sent again. */
const RETRY_CODES = new Set([-32801, -32802])

export class Server {
  readonly row: ServerRow
  /** Rejects if it does not start. */
  readonly started: Promise<void>
  onAnswer: (() => void) | undefined
  readonly #root: string
  readonly #process: ChildProcess
  readonly #connection: MessageConnection
  readonly #end = Promise.withResolvers<never>()
  readonly #exit = Promise.withResolvers<void>()
  /** Least recently used first. */
  readonly #open = new Map<string, Document>()
  /** When it was last told of each file. */
  readonly #told = new Map<string, number>()
  #mark = 0
  readonly #ready = Promise.withResolvers<void>()
  #capabilities: InitializeResult['capabilities'] = {}
  #version = 0
  #isAlive = true
  #isLoading = false

  constructor(row: ServerRow, { program, root, scratch, env }: Launch) {
    this.row = row
    this.#root = root
    // Windows looks for programs in the current folder first, so that is never the workspace.
    const isBatch = /\.(cmd|bat)$/i.test(program)
    const args = row.args?.(scratch) ?? []
    const child = spawn(
      isBatch ? [program, ...args].map((part) => `"${part}"`).join(' ') : program,
      isBatch ? [] : args,
      {
        cwd: scratch,
        env: { ...env, ...row.env?.(scratch) },
        stdio: ['pipe', 'pipe', 'ignore'],
        shell: isBatch,
        windowsHide: true,
      },
    )
    this.#process = child
    this.#end.promise.catch(() => undefined)
    const ended = (how: unknown) => {
      this.#exit.resolve()
      void this.stop(`it ended (${how})`)
    }
    child.on('error', (error) => ended(error.message))
    child.on('exit', (code, signal) => ended(signal ?? code))
    child.stdin.on('error', () => undefined)
    // The library leaves a failed write as an unhandled rejection. The exit tells of it anyway.
    const writer = new (class extends StreamMessageWriter {
      override write(message: Message) {
        return super.write(message).catch(() => undefined)
      }
    })(child.stdin)
    this.#connection = createMessageConnection(new StreamMessageReader(child.stdout), writer)
    this.#listen(row.settings?.(scratch) ?? {})
    this.started = this.#initialize(row.settings?.(scratch))
    this.started.catch((error) => this.stop(error.message))
  }

  get alive(): boolean {
    return this.#isAlive
  }

  /** It has answered, and is still reading the project. */
  get isLoading(): boolean {
    return this.#isLoading
  }

  /** How many documents it may be shown at once. */
  get room(): number {
    return this.#capabilities.diagnosticProvider ? MAX_OPEN : MAX_OPEN_PUSHING
  }

  get mark(): number {
    return this.#mark
  }

  /** The files that have changed on the disk since that `mark`. */
  toldSince(mark: number): string[] {
    return [...this.#told].flatMap(([file, when]) => (when > mark ? file : []))
  }

  /** An idle server does not keep its host alive. */
  hold(how: 'ref' | 'unref'): void {
    for (const part of [
      this.#process,
      this.#process.stdin as Socket,
      this.#process.stdout as Socket,
    ])
      part?.[how]()
  }

  /** From now on the server takes `text` for the file, whatever the disk holds. */
  show(file: string, text: string): void {
    const known = this.#open.get(file)
    this.#open.delete(file)
    if (known?.text === text) return void this.#open.set(file, known)
    const [uri, version] = [this.#uri(file), ++this.#version]
    this.#open.set(file, { text, version, diagnostics: Promise.withResolvers() })
    if (known) {
      this.#notify('textDocument/didChange', {
        textDocument: { uri, version },
        contentChanges: [{ text }],
      })
      return
    }
    const language = languageOf(file) ?? ''
    const languageId = LANGUAGE_IDS[language] ?? language
    this.#notify('textDocument/didOpen', { textDocument: { uri, version, languageId, text } })
  }

  isShown(file: string): boolean {
    return this.#open.has(file)
  }

  /** Back to what the disk holds. */
  hide(file: string): void {
    if (this.#open.delete(file))
      this.#notify('textDocument/didClose', { textDocument: { uri: this.#uri(file) } })
  }

  /** As `hide`, and waits until the server has taken that in. */
  async forget(file: string): Promise<void> {
    this.hide(file)
    const params = { textDocument: { uri: this.#uri(file) } }
    await this.#ask('textDocument/documentSymbol', params).catch(() => undefined)
  }

  /** Closes the documents that were used longest ago. */
  tidy(kept = this.room): void {
    for (const file of [...this.#open.keys()].slice(0, -kept)) this.hide(file)
  }

  /** `read` gives the new text of a file that the server holds open. */
  tell(events: ReadonlyMap<string, FileEvent>, read: (file: string) => string | undefined): void {
    for (const file of events.keys()) {
      this.#told.set(file, ++this.#mark)
      const text = this.#open.has(file) ? read(file) : undefined
      if (text === undefined) this.hide(file)
      else this.show(file, text)
    }
    const changes = [...events].map(([file, event]) => ({
      uri: this.#uri(file),
      type: EVENTS[event],
    }))
    if (changes.length > 0) this.#notify('workspace/didChangeWatchedFiles', { changes })
  }

  async locate(
    what: 'definition' | 'typeDefinition' | 'implementation' | 'references',
    file: string,
    position: Position,
  ): Promise<Target[]> {
    const params = {
      textDocument: { uri: this.#uri(file) },
      position,
      context: { includeDeclaration: false },
    }
    const found = await this.#ask<Location | (Location | LocationLink)[] | null>(
      `textDocument/${what}`,
      params,
    ).catch((error) => {
      // An error of the protocol is a server that does not know.
      if (this.#isAlive) return null
      throw error
    })
    return [found ?? []].flat().map((one) => {
      const [uri, range] =
        'uri' in one ? [one.uri, one.range] : [one.targetUri, one.targetSelectionRange]
      return { path: uri.startsWith('file:') ? fileURLToPath(uri) : undefined, ...range }
    })
  }

  /** The errors of a file that is shown. */
  async errors(file: string): Promise<Diagnostic[]> {
    const params = { textDocument: { uri: this.#uri(file) } }
    const all = this.#capabilities.diagnosticProvider
      ? (await this.#ask<{ items?: Diagnostic[] }>('textDocument/diagnostic', params)).items
      : await this.#pushed(file)
    return all?.filter(({ severity = 1 }) => severity === 1) ?? []
  }

  /** Servers hold nothing that would be lost, so there is no handshake to wait for. */
  stop(why = 'it was stopped'): Promise<void> {
    this.#isAlive = false
    this.#end.reject(new Error(why))
    this.#connection.dispose()
    this.#process.ref()
    // Where the process is a wrapper, the end of its input ends the server behind it.
    this.#process.stdin?.destroy()
    this.#process.stdout?.destroy()
    this.#process.kill('SIGKILL')
    return this.#exit.promise
  }

  /** Such a server speaks only of what has just been opened or changed, so the file is opened anew. */
  async #pushed(file: string): Promise<Diagnostic[]> {
    const text = this.#open.get(file)?.text ?? ''
    await this.forget(file)
    this.show(file, text)
    return Promise.race([(this.#open.get(file) as Document).diagnostics.promise, this.#end.promise])
  }

  #listen(settings: object): void {
    const connection = this.#connection
    connection.onRequest((method, params) =>
      method === 'workspace/configuration'
        ? (params as { items: unknown[] }).items.map(() => settings)
        : null,
    )
    connection.onNotification(
      'textDocument/publishDiagnostics',
      ({ uri, version, diagnostics }) => {
        if (this.#capabilities.diagnosticProvider || !uri.startsWith('file:')) return
        this.onAnswer?.()
        const path = fileURLToPath(uri)
        for (const [file, document] of this.#open) {
          const isCurrent =
            version === undefined || version === null || version === document.version
          // On Windows a server may give the drive's letter in another case.
          if (isCurrent && relative(join(this.#root, file), path) === '')
            document.diagnostics.resolve(diagnostics)
        }
      },
    )
    const { ready } = this.row
    if (!ready) this.#ready.resolve()
    else
      connection.onNotification(ready.method, (status) => {
        if (ready.test(status)) this.#ready.resolve()
      })
    connection.listen()
  }

  async #initialize(initializationOptions: object | undefined): Promise<void> {
    const uri = pathToFileURL(this.#root).href
    const { capabilities } = await this.#ask<InitializeResult>('initialize', {
      processId: process.pid,
      rootUri: uri,
      workspaceFolders: [{ uri, name: basename(this.#root) }],
      initializationOptions,
      capabilities: {
        workspace: {
          configuration: true,
          workspaceFolders: true,
          didChangeWatchedFiles: { dynamicRegistration: true },
        },
        textDocument: { diagnostic: {}, publishDiagnostics: { versionSupport: true } },
        experimental: { serverStatusNotification: true },
      },
    })
    this.#capabilities = capabilities
    this.#notify('initialized', {})
    this.#isLoading = true
    await Promise.race([this.#ready.promise, this.#end.promise])
    this.#isLoading = false
    this.onAnswer?.()
  }

  async #ask<Result>(method: string, params: object, tries = 5): Promise<Result> {
    try {
      if (!this.#isAlive) return await this.#end.promise
      return await this.#connection
        .sendRequest<Result>(method, params)
        .finally(() => this.onAnswer?.())
    } catch (error) {
      if (!this.#isAlive) return this.#end.promise
      if (tries > 1 && RETRY_CODES.has((error as { code: number }).code))
        return this.#ask(method, params, tries - 1)
      throw error
    }
  }

  #notify(method: string, params: object): void {
    if (this.#isAlive) void this.#connection.sendNotification(method, params)
  }

  #uri(file: string): string {
    return pathToFileURL(join(this.#root, file)).href
  }
}
