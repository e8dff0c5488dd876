// Each language's own list of references. Where it can be, it is another program than the server
// that Forge asks: TypeScript 6's service, and Pyright.
import { spawn } from 'node:child_process'
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { LineIndex } from '@forge/source'
import ts from 'typescript'
import { createMessageConnection } from 'vscode-jsonrpc/node'
import { npmPackages } from '../packages.ts'
import type { Language, Sample } from './projects.ts'

/** Places are `file:offset`. */
export interface Oracle {
  references(file: string, offset: number): Promise<string[]>
  definitions(file: string, offset: number): Promise<string[]>
  /** In Rust, the trait's method that a call means, whichever `impl` it lands in. */
  declarations(file: string, offset: number): Promise<string[]>
  /** In Rust, the type of a value, behind any references. */
  types(file: string, offset: number): Promise<string[]>
  close(): void
}

/** A tool's answers never change, so they are kept, and it starts only for a new question. */
export function oracleFor(sample: Sample, root: string, scratch: string): Oracle {
  const store = `${sample.root()}.answers.json`
  const known: Record<string, string[]> = existsSync(store)
    ? JSON.parse(readFileSync(store, 'utf8'))
    : {}
  let started: Promise<Oracle> | undefined
  const ask = (what: Exclude<keyof Oracle, 'close'>) => async (file: string, offset: number) => {
    const key = `${what} ${file}:${offset}`
    if (known[key]) return known[key]
    started ??= start(sample, root, scratch)
    known[key] = await (await started)[what](file, offset)
    return known[key]
  }
  return {
    references: ask('references'),
    definitions: ask('definitions'),
    declarations: ask('declarations'),
    types: ask('types'),
    close() {
      writeFileSync(store, JSON.stringify(known))
      void started?.then((oracle) => oracle.close())
    },
  }
}

function start(sample: Sample, root: string, scratch: string): Promise<Oracle> {
  const commands: Record<Exclude<Language, 'TypeScript'>, () => string[]> = {
    Python: () => [
      join(npmPackages('pyright@1.1.406'), 'node_modules/.bin/pyright-langserver'),
      '--stdio',
    ],
    Go: () => ['gopls'],
    Rust: () => ['rust-analyzer'],
    Java: () => ['jdtls', '-data', scratch],
    C: () => ['clangd'],
  }
  return sample.language === 'TypeScript'
    ? Promise.resolve(typeScript(root))
    : server(commands[sample.language](), sample, root)
}

function typeScript(root: string): Oracle {
  const config = ts.parseJsonConfigFileContent(
    JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8')),
    ts.sys,
    root,
  )
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCurrentDirectory: () => root,
    getScriptFileNames: () => config.fileNames,
    getScriptVersion: () => '0',
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ''),
    getCompilationSettings: () => config.options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
  })
  const places = (entries: readonly ts.DocumentSpan[] = []) =>
    entries.map(({ fileName, textSpan }) => `${relative(root, fileName)}:${textSpan.start}`)
  return {
    references: async (file, offset) =>
      places(service.getReferencesAtPosition(join(root, file), offset)),
    definitions: async (file, offset) =>
      places(service.getDefinitionAtPosition(join(root, file), offset)),
    declarations: async () => [],
    types: async () => [],
    close: () => service.dispose(),
  }
}

interface Location {
  uri: string
  range: { start: { line: number; character: number } }
}

async function server(
  [program = '', ...args]: string[],
  { glob, language }: Sample,
  root: string,
): Promise<Oracle> {
  const child = spawn(program, args, { cwd: root, stdio: ['pipe', 'pipe', 'ignore'] })
  child.on('exit', (code) => {
    if (!child.killed) throw new Error(`${program} ended with ${code}`)
  })
  const connection = createMessageConnection(child.stdout, child.stdin)
  const ready = Promise.withResolvers<void>()
  const diagnosed = new Set<string>()
  connection.onRequest(() => null)
  connection.onNotification((method, params) => {
    const { quiescent, type, uri } = (params ?? {}) as {
      quiescent?: boolean
      type?: string
      uri: string
    }
    if (method.endsWith('publishDiagnostics')) diagnosed.add(uri)
    if (quiescent || type === 'ServiceReady') ready.resolve()
  })
  connection.listen()
  const uriOf = (file: string) => pathToFileURL(join(root, file)).href
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: uriOf(''),
    workspaceFolders: [{ uri: uriOf(''), name: 'sample' }],
    capabilities: { experimental: { serverStatusNotification: true } },
    initializationOptions: {
      checkOnSave: false,
      // It would count the calls of a getter as uses of its field.
      settings: { java: { references: { includeAccessors: false } } },
      extendedClientCapabilities: { classFileContentsSupport: true },
    },
  })
  await connection.sendNotification('initialized', {})
  if (language === 'Rust' || language === 'Java') await ready.promise
  const lines = new Map(
    globSync(glob, { cwd: root }).map((file) => [
      file,
      new LineIndex(readFileSync(join(root, file), 'utf8')),
    ]),
  )
  for (const [file, { text }] of lines) {
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri: uriOf(file), languageId: language.toLowerCase(), version: 1, text },
    })
  }
  while (language === 'C' && diagnosed.size < lines.size) await setTimeout(200)

  const ask = (method: string) => async (file: string, offset: number) => {
    const own = lines.get(file) as LineIndex
    const position = { line: own.lineOf(offset) - 1, character: offset - own.lineStart(offset) }
    const params = {
      textDocument: { uri: uriOf(file) },
      position,
      context: { includeDeclaration: true },
    }
    const found = await connection
      .sendRequest<Location[] | null>(`textDocument/${method}`, params)
      .catch(() => null)
    return [found ?? []].flat().flatMap(({ uri, range: { start } }) => {
      const path = uri.startsWith('file:') ? relative(root, fileURLToPath(uri)) : uri
      return `${path}:${(lines.get(path)?.startOf(start.line + 1) ?? 0) + start.character}`
    })
  }
  return {
    references: ask('references'),
    definitions: ask('definition'),
    declarations: language === 'Rust' ? ask('declaration') : async () => [],
    types: language === 'Rust' ? ask('typeDefinition') : async () => [],
    close() {
      connection.dispose()
      child.stdin.destroy()
      child.kill('SIGKILL')
    },
  }
}
